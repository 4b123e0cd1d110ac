"""What is recorded about each tag, bracket or arc that counts towards the main metric."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from misparse.core.errors.error import Error
from misparse.core.model.items import ROOT, Item, unlayered


class Status(StrEnum):
    """Whether both sides have an item, only gold has it, or only the system has it."""

    CORRECT = "correct"
    MISSING = "missing"
    EXTRA = "extra"


class ScoredItem(NamedTuple):
    """One row of the table of items.

    A correct item has one row, with gold's values. A wrong item has the values of its own side.
    """

    gold_word: int  # the dependent, the tagged word, or the word that stands for a span
    status: Status
    error: str | None  # the id of the error that owns it
    label: str
    confused_with: str | None = None  # the system's label on the words of a missing item
    distance: int | None = None  # words from dependent to head, or words in the span
    direction: str | None = None  # the side of its head that it is on
    depth: int | None = None
    construction: str | None = None
    predicate: str | None = None


class Owners:
    """Finds the error that owns each wrong item of one sentence."""

    def __init__(self, errors: Iterable[Error]) -> None:
        self._owners: dict[tuple[Status, Item], list[Error]] = {}
        for error in errors:
            for item in error.missing:
                self._owners.setdefault((Status.MISSING, unlayered(item)), []).append(error)
            for item in error.extra:
                self._owners.setdefault((Status.EXTRA, unlayered(item)), []).append(error)

    def take(self, status: Status, item: Item) -> Error | None:
        """Return the owner of a missing or extra item, or None if the item is correct.

        A side may have the same item twice, so each owner is given out only once.
        """
        owners = self._owners.get((status, unlayered(item)))
        return owners.pop() if owners else None


def side_of_head(word: int, head: int) -> str | None:
    """Return whether a word is `left` or `right` of its head, or is the `root`."""
    if head == ROOT:
        return "root"
    if head < 0:
        return None
    return "left" if word < head else "right"
