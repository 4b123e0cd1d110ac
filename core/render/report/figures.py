"""A figure as SVG and LaTeX both need it: panels, each with a tree or a grid of words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from rich.cells import cell_len

from misparse.core.errors.picture import HasChildren


class Kind(StrEnum):
    """What a piece of text in a figure is, which decides how it is set."""

    PLAIN = auto()
    WORD = auto()
    TAG = auto()
    MISSING = auto()
    EXTRA = auto()
    OTHER = auto()  # it belongs to another error


LEGEND = {
    Kind.MISSING: "A solid box or line with a tick is what gold has and the system lacks.",
    Kind.EXTRA: "A dashed one with a cross is what the system has instead.",
    Kind.OTHER: "A star marks what belongs to another error.",
}


class Cell(NamedTuple):
    """A piece of text in a figure."""

    text: str = ""
    kind: Kind = Kind.PLAIN

    @property
    def is_wrong(self) -> bool:
        """Whether it belongs to the error that the figure is about."""
        return self.kind in (Kind.MISSING, Kind.EXTRA)

    @property
    def is_italic(self) -> bool:
        """Whether it is set in italics. Words are, unless their script has none, like Chinese."""
        return self.kind is Kind.WORD and cell_len(self.text) <= len(self.text)


@dataclass(eq=False)
class TreeNode(HasChildren):
    """A node of a tree in which the words are nodes too."""

    label: Cell
    children: list[TreeNode] = field(default_factory=list)
    has_roof: bool = False  # as the words of a folded phrase do


class Arrow(NamedTuple):
    """An arc between two columns of a grid. The root's has no head."""

    label: Cell
    dependent: int
    head: int | None

    def ends(self) -> tuple[int, int]:
        """Return the first and the last column that the arc reaches."""
        head = self.dependent if self.head is None else self.head
        return min(self.dependent, head), max(self.dependent, head)


class Box(NamedTuple):
    """A labelled box over some columns of one line of a grid."""

    label: Cell
    line: int
    first: int
    last: int


class Grid(NamedTuple):
    """Lines of cells in columns. The first line has the words, and the arrows stand above it."""

    lines: list[list[Cell]]
    arrows: Sequence[Arrow] = ()
    boxes: Sequence[Box] = ()

    def arrow_heights(self) -> list[int]:
        """Return the height of each arrow, counted in lanes from 1.

        An arc runs above the shorter ones that it overlaps, and the root's rises above them all.
        """
        ends = [arrow.ends() for arrow in self.arrows]
        lengths = [last - first for first, last in ends]
        heights = [0] * len(ends)
        for index in sorted(range(len(ends)), key=lengths.__getitem__):
            if self.arrows[index].head is not None:
                low, high = ends[index]
                beneath = (
                    height
                    for height, (first, last) in zip(heights, ends)
                    if (first < high and low < last) or (first == last and low <= first <= high)
                )
                heights[index] = 1 + max(beneath, default=0)
        for index, (_, dependent, head) in enumerate(self.arrows):
            if head is None:
                heights[index] = 1 + max(
                    height
                    for height, (first, last) in zip(heights, ends)
                    if first <= dependent <= last
                )
        return heights


class Panel(NamedTuple):
    """One analysis under its name or, with no name, some lines that show several at once."""

    name: str
    body: TreeNode | Grid


class Figure(NamedTuple):
    """The panels that show one error or one sentence."""

    title: str
    panels: list[Panel]

    def labels(self) -> Iterator[Cell]:
        """Yield all the text in the panels."""
        for name, body in self.panels:
            yield Cell(name)
            if isinstance(body, TreeNode):
                yield from (node.label for node, _ in body.preorder())
            else:
                yield from (cell for line in body.lines for cell in line)
                yield from (arrow.label for arrow in body.arrows)
                yield from (box.label for box in body.boxes)

    def legend(self) -> list[str]:
        """Return a sentence about each kind of mark that the figure has."""
        kinds = {label.kind for label in self.labels()}
        return [meaning for kind, meaning in LEGEND.items() if kind in kinds]
