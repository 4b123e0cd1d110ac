"""What every way of scoring has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from misparse.core.align.pairs import Pair
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import Note, Notes

# One sentence's counts. They add up, field by field, to those of any set of sentences.
Counts = tuple[int, ...]


@dataclass(frozen=True)
class Metric:
    """Counts of items, and the percentages that follow from them."""

    correct: int
    gold: int
    system: int

    @property
    def precision(self) -> float:
        return percent(self.correct, self.system)

    @property
    def recall(self) -> float:
        return percent(self.correct, self.gold)

    @property
    def f1(self) -> float:
        return percent(2 * self.correct, self.gold + self.system)

    def gain(self, missing: int, extra: int) -> float:
        """The points of F1 won by supplying some missing items and removing some extra ones."""
        repaired = self.gold + self.system + missing - extra
        return percent(2 * (self.correct + missing), repaired) - self.f1

    def to_dict(self) -> dict[str, float]:
        names = "correct", "gold", "system", "precision", "recall", "f1"
        return {name: round(getattr(self, name), 4) for name in names}


def percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0


def add_up(rows: Sequence[Counts]) -> Counts:
    return tuple(map(sum, zip(*rows)))


class Convention(ABC):
    """Says which items count and when two are the same."""

    reference: ClassVar[str] = ""  # the scorer that --official follows
    stops = False  # whether that refuses files with differing texts, or a sentence that is no tree
    pairs_by_line = False  # whether sentences pair by their place in the file, whatever their words
    punctuation: frozenset[str] = frozenset()  # tags of the words that spans do not count

    def __init__(self, official: bool = False) -> None:
        self.official = official and bool(self.reference)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """Another process builds its caches afresh."""
        return type(self), (self.official,)

    @property
    @abstractmethod
    def main_metric(self) -> str: ...

    @abstractmethod
    def count(self, pair: Pair, notes: Notes) -> Counts: ...

    @abstractmethod
    def metrics(self, total: Counts) -> dict[str, Metric]: ...

    @abstractmethod
    def main(self, counts: Counts) -> Metric:
        """The main metric alone, quick enough to ask of every sentence."""

    def statistics(self, total: Counts) -> dict[str, dict[str, float]]:
        """Figures that are no precision and recall, for each set of sentences that has them."""
        return {}

    def compared_label(self, label: str) -> str | None:
        """Return a label in the form in which it is compared, or None if it does not count."""
        return label

    def structure_fault(self, sentence: Sentence) -> Note | None:
        """Return why a sentence that could be read is not well formed, if it is not."""
        return None

    def leaves_out(self, pair: Pair) -> bool:
        """Whether an official score does not count a sentence."""
        return False

    def left_out(self, total: Counts) -> int:
        """The number of sentences that an official score does not count."""
        return 0

    @abstractmethod
    def caveat(self, total: Counts, acceptable: bool) -> str | None:
        """How the reference scorer differs, given whether a strict one would accept the files."""

    @abstractmethod
    def settings(self) -> str:
        """For the signature."""
