"""A picture of a sentence's analyses, as plain data.

A formalism's `Layout` decides what a picture shows, folds away and marks. The renderers draw it as
text, SVG or LaTeX, and know only the four shapes defined here.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple, Self

from misparse.core.model.items import ROOT, Span


class Mark(IntEnum):
    """What a picture says about an item. Where marks share a line, the greater one shows."""

    PLAIN = auto()
    OTHER_MISSING = auto()  # gold's item, which another error of the sentence loses
    OTHER_EXTRA = auto()  # the system's item, which another error adds
    ADDED = auto()  # by a correction
    REMOVED = auto()  # by a correction
    MISSING = auto()  # gold has it and the system lacks it
    EXTRA = auto()  # the system has it and gold lacks it

    @property
    def is_selected(self) -> bool:
        """Whether the item belongs to the error or correction that the picture is about."""
        return self >= Mark.ADDED


class Label(NamedTuple):
    """The text on a word, phrase or arc, with its mark."""

    text: str
    mark: Mark = Mark.PLAIN


class BranchKind(StrEnum):
    """What a node of a tree stands for."""

    TAG = auto()  # one word
    PHRASE = auto()
    ELLIPSIS = auto()  # several sisters that are folded away together


class HasChildren:
    """A node of a tree that is to be drawn."""

    __slots__ = ()  # or a `Branch` would get a dictionary in spite of its own slots
    children: list[Self]

    def preorder(self) -> Iterator[tuple[Self, int]]:
        """Yield this node and each one below it, with its depth. Parents come before children."""
        stack = [(self, 0)]
        while stack:
            node, depth = stack.pop()
            yield node, depth
            stack += [(child, depth + 1) for child in reversed(node.children)]


@dataclass(eq=False, slots=True)
class Branch(HasChildren):
    """A node of a tree. If it has no children, its words are written beneath it."""

    kind: BranchKind
    label: Label
    start: int
    end: int
    category: str = ""  # the label as it is compared with those of another tree
    rule: str = ""  # in a derivation, the name of the rule that combines the children
    children: list[Branch] = field(default_factory=list)

    @property
    def is_folded(self) -> bool:
        """Whether the structure over its words is left out."""
        return not self.children and self.kind is not BranchKind.TAG


class Tree(NamedTuple):
    """One analysis as a tree, or the part of it that matters."""

    name: str
    root: Branch
    words: Sequence[str]  # of the whole sentence
    gold_words: Sequence[int]  # for each of them, the number of gold's word at that place


class Trees(NamedTuple):
    """The shape in which each analysis is a tree of its own. Gold's comes first."""

    trees: list[Tree]
    is_folded: bool
    are_derivations: bool = False


class Token(NamedTuple):
    """A word with its tag."""

    form: str
    tag: Label


class Link(NamedTuple):
    """An arc between two positions in a list of tokens."""

    label: Label
    dependent: int
    head: int | None  # None if the head is not among the tokens
    gold_head: int  # the head's number among gold's words, or else ROOT, OUTSIDE or NOWHERE

    @property
    def is_complete(self) -> bool:
        """Whether the picture shows what the word depends on."""
        return self.head is not None or self.gold_head == ROOT


class TokenRow(NamedTuple):
    """One analysis as a list of tokens, with any arcs between them.

    The rows of a shape are aligned, so a row has None where it lacks a word that another has. Where
    every row has None, words are folded away.
    """

    name: str
    tokens: list[Token | None]
    links: Sequence[Link] = ()
    context: Sequence[Link] = ()  # further arcs, for drawings in which they do not hide the others


class Tags(NamedTuple):
    """The shape that has words with a row of tags for each analysis. Gold's comes first."""

    rows: list[TokenRow]


class Arcs(NamedTuple):
    """The shape that has words with the arcs of each analysis. Gold's come first."""

    rows: list[TokenRow]
    needs_tags: bool = True  # whether tags that differ must be shown however little room there is
    layers: Sequence[Sequence[str]] = ()  # for gold alone: each layer of tags that is worth showing
    # `rows` has only the words of gold and the first system. So each further system is also given
    # beside gold, with its own words.
    further: Sequence[Arcs] = ()


class Piece(NamedTuple):
    """An unbroken part of a span."""

    label: Label
    start: int
    end: int


class Band(NamedTuple):
    """Some spans over gold's words, each with its mark."""

    name: str
    spans: Sequence[tuple[Span, Mark]]

    def lines(self) -> list[list[Piece]]:
        """Return the pieces of the spans, on as many lines as it takes for none to overlap."""
        lines: list[list[Piece]] = [[]]
        for span, mark in self.spans:
            for text, start, end in span.labelled_pieces():
                piece = Piece(Label(text, mark), start, end)
                for line in lines:
                    if all(other.end <= start or end <= other.start for other in line):
                        line.append(piece)
                        break
                else:
                    lines.append([piece])
        return lines


class Bands(NamedTuple):
    """The shape that has gold's words with bands of spans beneath them."""

    words: Sequence[str]
    groups: list[list[Band]]  # the bands that must stay together, such as those of one predicate
    is_folded: bool  # whether the words between the edges of the spans may be cut short
    trees: Sequence[Tree] = ()  # that the spans are set against

    def lines(self) -> list[tuple[str, list[Piece]]]:
        """Return every line of every band. Only the first line of a band has its name."""
        named = []
        for group in self.groups:
            for band in group:
                first, *others = band.lines()
                named.append((band.name, first))
                named += [("", line) for line in others]
        return named

    def boundaries(self) -> list[int]:
        """Return where the words are cut into columns: at the spans' edges, or at every word."""
        edges = {
            edge
            for group in self.groups
            for band in group
            for span, _ in band.spans
            for piece in span.pieces()
            for edge in piece
        }
        if self.is_folded and edges:
            return sorted(edges)
        return list(range(len(self.words) + 1))


type Shape = Trees | Tags | Arcs | Bands
type Picture = list[Shape]  # drawn one below another; most pictures have a single shape
