"""The three shapes that every formalism puts on words: tags, spans and arcs."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Final, Literal, NamedTuple

Side = Literal["gold", "system"]

# These stand where a word's number would. They are negative, so a list that renumbers words leaves
# them as they are if SPECIAL_HEADS is added to its end.
ROOT: Final = -1
OUTSIDE: Final = -2  # in another gold sentence
NOWHERE: Final = -3  # not given, or with no counterpart on the other side
SPECIAL_HEADS: Final = [NOWHERE, OUTSIDE, ROOT]


class Tag(NamedTuple):
    """A label on one word."""

    label: str
    word: int
    layer: str = ""  # such as "lemma"; empty for the treebank's main tags


class Span(NamedTuple):
    """A label on the words from `start` up to, but not including, `end`."""

    label: str
    start: int
    end: int
    gaps: tuple[tuple[int, int], ...] = ()  # what a span in several pieces leaves out
    anchor: int | None = None  # the predicate, if the span is its argument

    @classmethod
    def of(cls, label: str, pieces: Sequence[tuple[int, int]], anchor: int | None) -> Span:
        """Return the span that has these runs of words, each given by its start and end."""
        gaps = tuple((before[1], after[0]) for before, after in pairwise(pieces))
        return cls(label, pieces[0][0], pieces[-1][1], gaps, anchor)

    def pieces(self) -> list[tuple[int, int]]:
        """Return the start and end of each run of the span's words."""
        edges = [self.start, *(edge for gap in self.gaps for edge in gap), self.end]
        return list(zip(edges[::2], edges[1::2]))

    def labelled_pieces(self) -> list[tuple[str, int, int]]:
        """Return the pieces as PropBank labels them: X for the first, and C-X for the others."""
        first, *others = self.pieces()
        return [(self.label, *first), *((f"C-{self.label}", *piece) for piece in others)]


class Arc(NamedTuple):
    """A label on a pair of words. In a graph, a word is the dependent of several."""

    label: str
    dependent: int
    head: int
    slots: tuple[str, ...] = ()  # what else a formalism says of the arc


Item = Tag | Span | Arc


def extent(item: Item) -> tuple[int, int]:
    """Return the start and end of the words that an item is on. An arc is on its dependent."""
    if isinstance(item, Span):
        return item.start, item.end
    word = item.dependent if isinstance(item, Arc) else item.word
    return word, word + 1


def words_of(item: Item) -> tuple[int, ...]:
    """Return an arc's two ends, or else the item's first word, last word and any anchor."""
    if isinstance(item, Arc):
        return item.dependent, item.head
    start, end = extent(item)
    anchor = item.anchor if isinstance(item, Span) else None
    return (start, end - 1) if anchor is None else (start, end - 1, anchor)


def unlayered(item: Item) -> Item:
    """Return an item without the name of its layer, so that it equals a plain tag."""
    return item._replace(layer="") if isinstance(item, Tag) else item


def essentials(item: Item) -> tuple[object, ...]:
    """Return an item's fields as they go into error ids and stored verdicts.

    Gaps, an anchor and slots are left out if all are empty. Ids depend on that, so it must stay.
    """
    basic, further = item[:3], item[3:]
    if all(field in ((), None) for field in further):
        return basic
    return tuple(item)


def renumbered(item: Item, word: Callable[[int], int]) -> Item:
    """Return an item on other words. `word` gives the new number for each old one."""
    if isinstance(item, Tag):
        return item._replace(word=word(item.word))
    if isinstance(item, Arc):
        head = word(item.head) if item.head >= 0 else item.head
        return item._replace(dependent=word(item.dependent), head=head)
    pieces = [(word(start), word(end - 1) + 1) for start, end in item.pieces()]
    return Span.of(item.label, pieces, None if item.anchor is None else word(item.anchor))


# A span's first three fields. Trees have millions, and a plain tuple is much quicker to make.
Bracket = tuple[str, int, int]
