"""Pairs the files of two folders by name."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from misparse.core.formats.treebank import Treebank
from misparse.core.support.notes import Note
from misparse.core.support.source import Source


class FilePair(NamedTuple):
    """A gold file and the system's output for it. A folder may lack either."""

    gold: Source | None
    system: Source | None
    name: str  # of the system's file, or of where it would be


def pair_files(gold: Treebank, system: Treebank) -> list[FilePair] | None:
    """Pair the files of two treebanks, and note those that have no partner.

    Return None if the names have too little in common. Each side is then read as one file.
    """
    golds, systems = gold.sources, system.sources
    if len(golds) == len(systems) == 1:
        return [FilePair(golds[0], systems[0], systems[0].name)]
    partners = by_name(golds, systems)
    are_folders = golds[0].inner and systems[0].inner
    if not are_folders or 2 * len(partners) < min(len(golds), len(systems)):
        return None
    folder = Path(systems[0].name).parents[len(Path(systems[0].inner).parts) - 1]
    found = []
    for index, file in enumerate(golds):
        partner = systems[partners[index]] if index in partners else None
        found.append(FilePair(file, partner, partner.name if partner else str(folder / file.inner)))
    taken = set(partners.values())
    for index, file in enumerate(systems):
        if index not in taken:
            found.append(FilePair(None, file, file.name))
    lone = (pair.gold or pair.system for pair in found if not (pair.gold and pair.system))
    cause = "the other folder has no file of this name"
    gold.notes.add(Note(file.name, 0, cause) for file in lone if file)
    return found


def by_name(golds: Sequence[Source], systems: Sequence[Source]) -> dict[int, int]:
    """Return the index of the system's file for each gold file that has one.

    Two files pair by the longest name, with or without extensions, that no other file has.
    """
    gold_names, system_names = files_by_name(golds), files_by_name(systems)
    partners: dict[int, int] = {}
    taken: set[int] = set()
    for name in sorted(gold_names, key=len, reverse=True):
        in_gold = [index for index in gold_names[name] if index not in partners]
        in_system = [index for index in system_names.get(name, []) if index not in taken]
        if len(in_gold) == len(in_system) == 1:
            partners[in_gold[0]] = in_system[0]
            taken.add(in_system[0])
    return partners


def files_by_name(files: Sequence[Source]) -> dict[str, list[int]]:
    """Index some files by their path in the folder, with each extension removed in turn."""
    indices: dict[str, list[int]] = {}
    for index, file in enumerate(files):
        name = PurePosixPath(file.inner or "_")
        for _ in range(len(name.suffixes) + 1):
            indices.setdefault(str(name), []).append(index)
            name = name.with_suffix("")
    return indices
