"""A convention for the formalisms that are scored by matching tags, spans or arcs one to one."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import batched
from typing import Any, ClassVar

from misparse.core.align.pairs import Alignment, Pair
from misparse.core.model.items import NOWHERE, ROOT, Arc, Item, Span, renumbered, words_of
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.convention import Convention, Counts, Metric
from misparse.core.scoring.diff import Diff
from misparse.core.support.notes import Notes
from misparse.core.support.text import counted

type Key = Callable[[Item], Hashable]  # returns what an item is compared as


def match(pair: Pair, gold: Sequence[Item], system: Sequence[Item], key: Key) -> Diff:
    """Return the diff of some items, whose keys are compared once both are on gold's words."""
    placed: Sequence[Item | None] = system
    if pair.alignment:
        placed = [exactly_on_gold(pair.alignment, item) for item in system]
    if gold == placed:
        return Diff(gold, system, [], [])
    system_keys = [None if item is None else key(item) for item in placed]
    return Diff.by_keys(gold, system, list(map(key, gold)), system_keys)


def exactly_on_gold(alignment: Alignment, item: Item) -> Item | None:
    """Return a system item in gold's word numbers, or None if gold lacks its words.

    For a span it is enough that gold has a word boundary at each of its edges.
    """
    to_gold = alignment.to_gold
    if max(words_of(item)) >= len(to_gold):
        return None
    if not isinstance(item, Span):
        moved = renumbered(item, to_gold.__getitem__)
        return moved if min(words_of(moved)) >= ROOT else None
    gold_starts = [start for start, _ in alignment.gold_extents]
    gold_ends = [end for _, end in alignment.gold_extents]

    def gold_word(word: int, edge: int, gold_edges: list[int]) -> int:
        if to_gold[word] >= 0:
            return to_gold[word]
        return gold_edges.index(edge) if edge in gold_edges else NOWHERE

    pieces = []
    for start, end in item.pieces():
        left_edge, _ = alignment.system_extents[start]
        _, right_edge = alignment.system_extents[end - 1]
        first = gold_word(start, left_edge, gold_starts)
        last = gold_word(end - 1, right_edge, gold_ends)
        if NOWHERE in (first, last):
            return None
        pieces.append((first, last + 1))
    anchor = None if item.anchor is None else to_gold[item.anchor]
    return None if anchor == NOWHERE else Span.of(item.label, pieces, anchor)


def unlabelled(item: Item) -> Hashable:
    """Return what an item is compared as when its label does not count."""
    if isinstance(item, Arc):
        return item.dependent, item.head
    if isinstance(item, Span):
        return item.start, item.end, item.gaps, item.anchor
    return item.word, item.layer


def reversed_labels(pair: Pair, gold: Iterable[Item], system: Iterable[Item]) -> list[str]:
    """Return the label of each of gold's arcs whose head and dependent the system swaps."""
    to_system = pair.to_system()
    system_arcs = {(arc.dependent, arc.head) for arc in system if isinstance(arc, Arc)}
    return [
        arc.label
        for arc in gold
        if isinstance(arc, Arc)
        and arc.head >= 0
        and (to_system[arc.head], to_system[arc.dependent]) in system_arcs
    ]


class Matching[S: Sentence = Any](Convention[S]):
    """A convention whose counts come from `diff`. A subclass gives that, `names` and `settings`.

    A sentence's counts are whether the reference scorer drops it, whether that scorer counts it
    differently in another way, and then the correct, gold and system items of each metric.
    """

    names: ClassVar[Sequence[str]]  # of the metrics, the main one first
    drops_failures = False  # whether the reference scorer leaves out the sentences with no parse
    quirks: ClassVar[str] = ""  # what else it does that the default does not, as a verb phrase

    @property
    def main_metric(self) -> str:
        return self.names[0]

    def other_counts(self, pair: Pair[S], diff: Diff) -> Counts:
        """Return the correct, gold and system items of each metric after the main one."""
        return ()

    def has_quirk(self, pair: Pair[S], diff: Diff) -> bool:
        """Return whether the reference scorer and the default count a sentence differently."""
        return False

    def leaves_out(self, pair: Pair[S]) -> bool:
        return self.official and self.drops_failures and bool(pair.system.problem)

    def count(self, pair: Pair[S], notes: Notes) -> Counts:
        is_dropped = self.drops_failures and bool(pair.system.problem)
        if is_dropped and self.official:
            no_items = (0, 0, 0) * len(self.names)
            return is_dropped, False, *no_items
        diff = self.diff(pair)
        has_quirk = self.has_quirk(pair, diff)
        return is_dropped, has_quirk, *diff.counts(), *self.other_counts(pair, diff)

    def metrics(self, total: Counts) -> dict[str, Metric]:
        _dropped, _with_quirk, *items = total
        triples = batched(items, 3, strict=True)
        return {name: Metric(*triple) for name, triple in zip(self.names, triples)}

    def main(self, counts: Counts) -> Metric:
        _dropped, _with_quirk, correct, gold, system, *_ = counts
        return Metric(correct, gold, system)

    def left_out(self, total: Counts) -> int:
        dropped, *_ = total
        return dropped if self.official else 0

    def caveat(self, total: Counts, acceptable: bool) -> str | None:
        if self.reference_is_strict and not acceptable:
            return f"{self.reference_scorer} (--official) refuses these files."
        dropped, with_quirk, *_ = total
        differences = []
        if dropped:
            differences.append(f"leaves out {counted(dropped, 'failed sentence')}")
        if with_quirk:
            differences.append(self.quirks)
        return self.describe_differences(differences)

    def reversed_relations(self, pair: Pair[S]) -> list[str]:
        diff = self.diff(pair)
        return reversed_labels(pair, diff.gold, diff.system)
