"""The three shapes that every formalism puts on words: tags, spans and arcs."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Final, Literal, NamedTuple

Side = Literal["gold", "system"]
# What stands in place of a word's number. They are negative so that a table of word numbers with
# SPECIAL_HEADS at its end maps each to itself.
ROOT: Final = -1
OUTSIDE: Final = -2  # in another gold sentence
NOWHERE: Final = -3  # not given, or with no counterpart on the other side
SPECIAL_HEADS: Final = [NOWHERE, OUTSIDE, ROOT]


class Tag(NamedTuple):
    """A label on one word."""

    label: str
    word: int
    layer: str = ""  # for other than the treebank's main tags


class Span(NamedTuple):
    """A label on the words from `start` up to, but not including, `end`."""

    label: str
    start: int
    end: int
    gaps: tuple[tuple[int, int], ...] = ()  # what a span in several pieces leaves out
    anchor: int | None = None  # the predicate, if the span is its argument

    @classmethod
    def of(cls, label: str, pieces: Sequence[tuple[int, int]], anchor: int | None) -> Span:
        gaps = tuple((before[1], after[0]) for before, after in pairwise(pieces))
        return cls(label, pieces[0][0], pieces[-1][1], gaps, anchor)

    def pieces(self) -> list[tuple[int, int]]:
        edges = [self.start, *(edge for gap in self.gaps for edge in gap), self.end]
        return list(zip(edges[::2], edges[1::2]))

    def labelled_pieces(self) -> list[tuple[str, int, int]]:
        """As PropBank's columns have them: X, and then C-X for each that continues it."""
        return [("C-" * bool(n) + self.label, *piece) for n, piece in enumerate(self.pieces())]


class Arc(NamedTuple):
    """A label on a pair of words. In a graph, a word is the dependent of several."""

    label: str
    dependent: int
    head: int
    slots: tuple[str, ...] = ()  # what else a formalism says of the arc


Item = Tag | Span | Arc


def extent(item: Item) -> tuple[int, int]:
    """The words that an item is on; for an arc, its dependent."""
    return (item.start, item.end) if isinstance(item, Span) else (item[1], item[1] + 1)


def words_of(item: Item) -> tuple[int, ...]:
    """An arc's two ends; or the first and last word of a span or tag, and then its anchor."""
    if isinstance(item, Arc):
        return item.dependent, item.head
    start, end = extent(item)
    anchor = item.anchor if isinstance(item, Span) else None
    return (start, end - 1) if anchor is None else (start, end - 1, anchor)


def unlayered(item: Item) -> Item:
    return item._replace(layer="") if isinstance(item, Tag) else item


def essentials(item: Item) -> tuple[object, ...]:
    """An item's fields, without those that only graphs and roles fill if it leaves them empty."""
    return tuple(item) if any(field not in ((), None) for field in item[3:]) else item[:3]


def renumbered(item: Item, word: Callable[[int], int]) -> Item:
    if isinstance(item, Tag):
        return item._replace(word=word(item.word))
    if isinstance(item, Arc):
        head = word(item.head) if item.head >= 0 else item.head
        return item._replace(dependent=word(item.dependent), head=head)
    pieces = [(word(start), word(end - 1) + 1) for start, end in item.pieces()]
    return Span.of(item.label, pieces, None if item.anchor is None else word(item.anchor))


# A span's first three fields. Trees have millions, and a plain tuple is much quicker to make.
Bracket = tuple[str, int, int]
