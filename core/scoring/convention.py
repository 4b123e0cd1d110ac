"""What every way of scoring has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from misparse.core.align.pairs import Pair
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.diff import Diff
from misparse.core.support.notes import Note, Notes

# One sentence's counts, in an order that its convention chooses. They add up, field by field, to
# those of any set of sentences. A plain tuple is the quickest to make and to send to a process.
type Counts = tuple[int, ...]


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
        """Return the points of F1 won by supplying some missing items and removing extra ones."""
        items_after = self.gold + self.system + missing - extra
        return percent(2 * (self.correct + missing), items_after) - self.f1

    def to_dict(self) -> dict[str, float]:
        names = "correct", "gold", "system", "precision", "recall", "f1"
        return {name: round(getattr(self, name), 4) for name in names}


def metrics_to_dict(metrics: dict[str, Metric]) -> dict[str, dict[str, float]]:
    """Return some metrics as JSON has them."""
    return {name: metric.to_dict() for name, metric in metrics.items()}


def percent(part: int, whole: int) -> float:
    """Return a percentage, which is 0 of nothing."""
    return 100 * part / whole if whole else 0.0


def add_up(rows: Sequence[Counts]) -> Counts:
    """Return the sum of some sentences' counts, field by field."""
    return tuple(map(sum, zip(*rows)))


class Convention[S: Sentence = Any](ABC):
    """The rules of scoring: which items count, and when two of them are the same.

    `S` is the shape of the sentences, which the readers of the convention's formalism all make.
    """

    reference_scorer: ClassVar[str] = ""  # the program that --official follows
    # Whether that program refuses files whose texts differ, or a sentence that is not well formed.
    reference_is_strict = False
    pairs_by_line = False  # whether sentences pair by their place in the file, whatever their words
    punctuation: frozenset[str] = frozenset()  # the tags of the words that spans do not count

    def __init__(self, official: bool = False) -> None:
        self.official = official and bool(self.reference_scorer)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """Pickle only the settings, since caches cannot be sent to another process."""
        return type(self), (self.official,)

    @property
    @abstractmethod
    def main_metric(self) -> str:
        """The name of the metric in whose items errors are found."""

    @abstractmethod
    def diff(self, pair: Pair[S]) -> Diff:
        """Return the main metric's items in one sentence, and those that are wrong."""

    @abstractmethod
    def count(self, pair: Pair[S], notes: Notes) -> Counts:
        """Return one sentence's counts. Anything that the user should know goes to `notes`."""

    @abstractmethod
    def metrics(self, total: Counts) -> dict[str, Metric]:
        """Return every metric by name."""

    @abstractmethod
    def main(self, counts: Counts) -> Metric:
        """Return the main metric alone. This is quick enough to ask of every sentence."""

    def statistics(self, total: Counts) -> dict[str, dict[str, float]]:
        """Return the figures other than precision and recall, for each set of sentences."""
        return {}

    def leaves_out(self, pair: Pair[S]) -> bool:
        """Return whether an official score does not count a sentence."""
        return False

    def left_out(self, total: Counts) -> int:
        """Return the number of sentences that an official score does not count."""
        return 0

    @abstractmethod
    def caveat(self, total: Counts, acceptable: bool) -> str | None:
        """Say how the reference scorer differs from the default on these files, if it does.

        `acceptable` is whether a strict reference scorer would accept the files.
        """

    def describe_differences(self, differences: list[str]) -> str | None:
        """Return a caveat, given what the reference scorer does and the default does not."""
        if not differences:
            return None
        if self.official:
            return f"Like {self.reference_scorer}, this score {' and '.join(differences)}."
        return f"{self.reference_scorer} (--official) differs: it {' and '.join(differences)}."

    @abstractmethod
    def settings(self) -> str:
        """Return this convention's part of a score's signature."""

    def missing_annotation(self, sentence: Sentence) -> Note | None:
        """Return what a sentence lacks that gold must have, such as the head of a word."""
        return None

    def structure_fault(self, sentence: Sentence) -> Note | None:
        """Return why a sentence that could be read is not well formed, if it is not."""
        return None

    def compared_label(self, label: str) -> str | None:
        """Return a label in the form in which it is compared, or None if it does not count."""
        return label

    def relabelled(self, sentence: Sentence, rename: Callable[[str], str]) -> Sentence:
        """Return a copy of a sentence in which each label that is scored has a new name."""
        return sentence.relabelled(rename)

    def reversed_relations(self, pair: Pair[S]) -> list[str]:
        """Return the label of each gold arc that the system has the other way round."""
        return []

    def differing_layers(self, pair: Pair[S]) -> Iterable[str]:
        """Name the parts of the structure that differ, though the main metric ignores them."""
        return ()
