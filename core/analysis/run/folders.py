"""Pairs the files of two folders by name."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from misparse.core.formats.treebank import Treebank
from misparse.core.support.notes import Note
from misparse.core.support.source import Source


class FilePair(NamedTuple):
    gold: Source | None
    system: Source | None
    name: str  # of the system's file, or of where it would be


def pair_files(gold: Treebank, system: Treebank) -> list[FilePair] | None:
    """None if the names have too little in common, so that each side is to be read as one file."""
    golds, systems = gold.sources, system.sources
    if len(golds) == len(systems) == 1:
        return [FilePair(golds[0], systems[0], systems[0].name)]
    partners = by_name(golds, systems)
    if not (golds[0].inner and systems[0].inner) or 2 * len(partners) < min(
        len(golds), len(systems)
    ):
        return None
    folder = Path(systems[0].name).parents[len(Path(systems[0].inner).parts) - 1]
    found = []
    for index, file in enumerate(golds):
        partner = systems[partners[index]] if index in partners else None
        found.append(FilePair(file, partner, partner.name if partner else str(folder / file.inner)))
    taken = set(partners.values())
    found += [FilePair(None, f, f.name) for index, f in enumerate(systems) if index not in taken]
    lone = (pair.gold or pair.system for pair in found if not (pair.gold and pair.system))
    cause = "the other folder has no file of this name"
    gold.notes.add(Note(file.name, 0, cause) for file in lone if file)
    return found


def by_name(golds: Sequence[Source], systems: Sequence[Source]) -> dict[int, int]:
    """The longest name that just one file of each side has, with or without its extensions."""
    bearers: dict[str, tuple[list[int], list[int]]] = {}
    for side, files in enumerate((golds, systems)):
        for index, file in enumerate(files):
            name = PurePosixPath(file.inner or "_")
            for _ in range(len(name.suffixes) + 1):
                bearers.setdefault(str(name), ([], []))[side].append(index)
                name = name.with_suffix("")
    partners: dict[int, int] = {}
    taken: set[int] = set()
    for _, (ours, theirs) in sorted(bearers.items(), key=lambda entry: -len(entry[0])):
        ours, theirs = [n for n in ours if n not in partners], [n for n in theirs if n not in taken]
        if len(ours) == len(theirs) == 1:
            partners[ours[0]] = theirs[0]
            taken.add(theirs[0])
    return partners
