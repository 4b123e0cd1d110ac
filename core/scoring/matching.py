"""Scoring by matching items, for the formalisms that need nothing cleverer."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import ClassVar, NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.model.items import NOWHERE, Arc, Item, Span, Tag, renumbered, words_of
from misparse.core.scoring.convention import Convention, Counts, Metric
from misparse.core.support.notes import Notes
from misparse.core.support.text import counted

Key = Callable[[Item], Hashable]


class Diff(NamedTuple):
    """Each side's items in its own word numbers, and those of them that are wrong."""

    gold: Sequence[Item]
    system: Sequence[Item]
    missing: list[Item]
    extra: list[Item]

    def only(self, shape: type[Item]) -> Diff:
        parts: list[list[Item]] = [[i for i in items if isinstance(i, shape)] for items in self]
        return Diff(*parts)

    def tally(self) -> Counts:
        return len(self.gold) - len(self.missing), len(self.gold), len(self.system)


def match(pair: Pair, gold: Sequence[Item], system: Sequence[Item], key: Key) -> Diff:
    """Items match one to one if their keys are equal, once both are on gold's words."""
    placed = [exactly_on_gold(pair, item) for item in system] if pair.alignment else system
    if gold == placed:
        return Diff(gold, system, [], [])
    ours, theirs = list(map(key, gold)), [item and key(item) for item in placed]
    return Diff(gold, system, surplus(gold, ours, theirs), surplus(system, theirs, ours))


def surplus(
    items: Sequence[Item], keys: Sequence[Hashable], other: Sequence[Hashable]
) -> list[Item]:
    partners = Counter(other)
    left = []
    for item, key in zip(items, keys):
        if partners.get(key):
            partners[key] -= 1
        else:
            left.append(item)
    return left


def exactly_on_gold(pair: Pair, item: Item) -> Item | None:
    """A span needs only its edges to be gold's. Other items need their words to be."""
    alignment = pair.alignment
    assert alignment
    to_gold, extents = alignment.to_gold, alignment.system_extents
    if max(words_of(item)) >= len(to_gold):
        return None
    if isinstance(item, Tag | Arc):
        moved = renumbered(item, to_gold.__getitem__)
        return moved if min(words_of(moved)) >= -1 else None

    def edge(word: int, side: int) -> int:
        if to_gold[word] >= 0:
            return to_gold[word]
        edges = [extent[side] for extent in alignment.gold_extents]
        return edges.index(extents[word][side]) if extents[word][side] in edges else NOWHERE

    pieces = [(edge(start, 0), edge(end - 1, 1) + 1) for start, end in item.pieces()]
    anchor = None if item.anchor is None else to_gold[item.anchor]
    is_placed = min(map(min, pieces)) >= 0 and (anchor or 0) >= 0
    return Span.of(item.label, pieces, anchor) if is_placed else None


def unlabelled(item: Item) -> Hashable:
    return item[1:3] if isinstance(item, Arc) else item[1:]


class Matching(Convention):
    """A sentence's counts are whether it is left out, whether it has a quirk, and then three for
    each metric: correct, gold and system."""

    names: ClassVar[Sequence[str]]  # of the metrics, the main one first
    drops_failures = False  # whether the reference scorer leaves out the sentences with no parse
    quirks: ClassVar[str] = ""  # what else it does that the default does not

    @property
    def main_metric(self) -> str:
        return self.names[0]

    @abstractmethod
    def diff(self, pair: Pair) -> Diff:
        """Of the main metric's items."""

    def others(self, pair: Pair, diff: Diff) -> Counts:
        """The counts of the other metrics."""
        return ()

    def has_quirk(self, pair: Pair, diff: Diff) -> bool:
        """Whether the reference scorer and the default count a sentence differently."""
        return False

    def leaves_out(self, pair: Pair) -> bool:
        return self.official and self.drops_failures and bool(pair.system.problem)

    def count(self, pair: Pair, notes: Notes) -> Counts:
        dropped = self.drops_failures and bool(pair.system.problem)
        if dropped and self.official:
            return (1, 0) + (0, 0, 0) * len(self.names)
        diff = self.diff(pair)
        return dropped, self.has_quirk(pair, diff), *diff.tally(), *self.others(pair, diff)

    def metrics(self, total: Counts) -> dict[str, Metric]:
        return {name: Metric(*total[3 * n + 2 : 3 * n + 5]) for n, name in enumerate(self.names)}

    def main(self, counts: Counts) -> Metric:
        return Metric(*counts[2:5])

    def left_out(self, total: Counts) -> int:
        return total[0] * self.official

    def caveat(self, total: Counts, acceptable: bool) -> str | None:
        habits = [f"leaves out {counted(total[0], 'failed sentence')}"] * bool(total[0])
        habits += [self.quirks] * bool(total[1])
        if self.stops and not acceptable:
            return f"{self.reference} (--official) refuses these files."
        if not habits:
            return None
        if self.official:
            return f"Like {self.reference}, this score {' and '.join(habits)}."
        return f"{self.reference} (--official) differs: it {' and '.join(habits)}."
