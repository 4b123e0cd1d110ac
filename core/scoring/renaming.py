"""Renames labels and tags before they are compared, as a --map file says."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
lazy from hashlib import sha256

from misparse.core.align.pairs import Pair
from misparse.core.model.items import Side
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.convention import Convention
from misparse.core.scoring.mismatch import TAG_LAYERS
from misparse.core.support.notes import InputError, Note
lazy from misparse.core.support.toml import line_of_key, read_toml

KINDS = ("labels", "tags")
SIDES: tuple[Side, Side] = ("gold", "system")
SUBTYPE = re.compile(r"(?<=.)[-:=]")  # where a subtype, a function tag or an index begins


@dataclass
class Renaming:
    """The new names for one side's labels and tags."""

    labels: dict[str, str] = field(default_factory=dict)
    tags: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.labels or self.tags)

    def label(self, label: str) -> str:
        """Rename a whole label or, failing that, the part before its subtype or function tags."""
        if label in self.labels:
            return self.labels[label]
        base = SUBTYPE.split(label, maxsplit=1)[0]
        return self.labels.get(base, base) + label.removeprefix(base)

    def sentence(self, sentence: Sentence, convention: Convention) -> Sentence:
        """Return a copy of a sentence with the new names."""
        if not self:
            return sentence
        relabelled = convention.relabelled(sentence, self.label)
        layers = dict(relabelled.tags)
        for layer in layers.keys() & TAG_LAYERS:
            layers[layer] = [self.tags.get(tag, tag) for tag in layers[layer]]
        return replace(relabelled, tags=layers)


@dataclass
class LabelMap:
    """The contents of a --map file."""

    gold: Renaming
    system: Renaming

    def apply(self, pair: Pair, convention: Convention) -> Pair:
        """Return a pair as it is to be scored."""
        gold = self.gold.sentence(pair.gold, convention)
        renamed = pair.with_sentences(gold, self.system.sentence(pair.system, convention))
        renamed.written_gold = pair.gold if self.gold else None
        return renamed

    def digest(self) -> str:
        """Return what stands for the map in a signature: equal maps have equal digests."""
        tables = [
            sorted(names.items())
            for side in (self.gold, self.system)
            for names in (side.labels, side.tags)
        ]
        return sha256(repr(tables).encode()).hexdigest()[:8]


def read_map(path: str) -> LabelMap:
    """Read a --map file, in which a table for one side overrides the table for both."""
    tables = read_toml(path)
    own = {side: tables.pop(side, {}) for side in SIDES}
    renamings = {side: Renaming() for side in SIDES}
    for side, renaming in renamings.items():
        for names in (checked(path, tables, ""), checked(path, own[side], f"{side}.")):
            renaming.labels.update(names.get("labels", {}))
            renaming.tags.update(names.get("tags", {}))
    if not any(renamings.values()):
        raise InputError(Note(path, 1, 'expected a table such as [system.labels] of old = "new"'))
    return LabelMap(renamings["gold"], renamings["system"])


def checked(path: str, tables: object, prefix: str) -> Mapping[str, Mapping[str, str]]:
    """Return some tables of a --map file, or raise InputError for the first that is wrong."""
    advice = "the tables are [labels] and [tags], alone or after gold. or system."
    if not isinstance(tables, dict):
        raise InputError(Note(path, line_of_key(path, prefix.rstrip(".")), advice))
    for kind, names in tables.items():
        if kind not in KINDS or not isinstance(names, dict):
            raise InputError(Note(path, line_of_key(path, prefix + kind), f"{kind}: {advice}"))
        for old, new in names.items():
            if not isinstance(new, str) or not new.strip() or not new.isprintable():
                cause = f"{old}: the new name must be printable text in quotes"
                raise InputError(Note(path, line_of_key(path, old), cause))
    return tables
