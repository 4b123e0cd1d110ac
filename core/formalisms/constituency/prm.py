"""Reads EVALB's parameter files as EVALB reads them."""

import re
from dataclasses import dataclass, field
lazy from hashlib import sha256

from misparse.core.support.notes import InputError, Note
from misparse.core.support.source import Source

KEYWORDS = {
    *("DEBUG", "MAX_ERROR", "CUTOFF_LEN", "LABELED", "EQ_LABEL", "EQ_WORD"),
    *("DELETE_LABEL", "DELETE_LABEL_FOR_LENGTH", "QUOTE_LABEL"),
}


class Equated:
    """Pairs of labels, or of words, that match. If A matches B and B matches C, A need not C."""

    def __init__(self, *pairs: tuple[str, str]) -> None:
        self.partners: dict[str, set[str]] = {}
        for one, other in pairs:
            self.add(one, other)

    def add(self, one: str, other: str) -> None:
        self.partners.setdefault(one, {one}).add(other)
        self.partners.setdefault(other, {other}).add(one)

    def match(self, one: str, other: str) -> bool:
        return one == other or other in self.partners.get(one, ())

    def is_closed(self, name: str) -> bool:
        """Return whether all the names that match one also match each other, and no others."""
        own = self.partners.get(name, set())
        return all(self.partners[partner] == own for partner in own)

    def representative(self, name: str) -> str:
        """Return one name for all those of a closed set. Any other name stands for itself."""
        return min(self.partners.get(name, [name])) if self.is_closed(name) else name


@dataclass
class Parameters:
    """The settings of a parameter file. The defaults are EVALB's for an empty one."""

    name: str
    labelled: bool = True
    cutoff: int = 40
    deleted: set[str] = field(default_factory=set)
    deleted_for_length: set[str] = field(default_factory=set)
    quote_tags: set[str] = field(default_factory=set)
    labels: Equated = field(default_factory=Equated)
    words: Equated = field(default_factory=Equated)
    notes: list[Note] = field(default_factory=list)  # on the lines that have no effect


COLLINS = Parameters(
    "COLLINS",
    deleted={"TOP", "-NONE-", ",", ":", "``", "''", "."},
    deleted_for_length={"-NONE-"},
    labels=Equated(("ADVP", "PRT")),
)


def read_prm(path: str) -> Parameters:
    """Read a parameter file. Each line that EVALB would ignore gets a note."""
    lines = enumerate("".join(Source(path).chunks()).split("\n"), 1)
    settings = {n: line for n, line in lines if line.strip() and not line.lstrip().startswith("#")}
    if not any(line.split()[0] in KEYWORDS for line in settings.values()):
        raise InputError(Note(path, 1, "holds no settings"))
    prm = Parameters("")
    applied = []
    for number, line in settings.items():
        reason = "it is indented" if line[0].isspace() else apply_line(prm, line.split())
        if reason:
            cause = f"{line.strip()[:60]!r} has no effect, as in EVALB: {reason}"
            prm.notes.append(Note(path, number, cause))
        else:
            applied.append(line.split())
    # Two files of one name must not give one signature.
    prm.name = sha256(repr(applied).encode()).hexdigest()[:8]
    return prm


def apply_line(prm: Parameters, words: list[str]) -> str | None:
    """Apply the words of one line, or return why EVALB would not."""
    match words:
        case ["DEBUG" | "MAX_ERROR", *_]:
            pass
        case ["CUTOFF_LEN", length, *_]:
            prm.cutoff = leading_number(length)
        case ["LABELED", labelled, *_]:
            prm.labelled = leading_number(labelled) != 0
        case ["DELETE_LABEL", label]:
            prm.deleted.add(label)
        case ["DELETE_LABEL_FOR_LENGTH", label]:
            prm.deleted_for_length.add(label)
        case ["QUOTE_LABEL", label]:
            prm.quote_tags.add(label)
        case ["EQ_LABEL", one, other]:
            prm.labels.add(one, other)
        case ["EQ_WORD", one, other]:
            prm.words.add(one, other)
        case ["EQ_LABEL" | "EQ_WORD", *_]:
            return "it must have two values, and no comment after them"
        case [keyword, *_] if keyword in KEYWORDS:
            return "it must have one value, and no comment after it"
        case _:
            return "there is no such keyword"
    return None


def leading_number(text: str) -> int:
    """Return the number that a text starts with, or 0, as C's `atoi` gives."""
    digits = re.match(r"[-+]?[0-9]{1,9}", text)
    return int(digits[0]) if digits else 0
