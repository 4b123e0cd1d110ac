"""Draws arcs beside a column of words, each in a lane of its own where they would overlap."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from misparse.core.errors.picture import Mark
from misparse.core.render.terminal.canvas import STYLES, Block

# The directions in which lines leave a cell, as bits. IN is towards the words.
UP, DOWN, IN, OUT = 1, 2, 4, 8
# The character for each sum of directions, for arcs on the right of the words.
THIN = " ╵╷│╴╯╮┤╶╰╭├─┴┬┼"
THICK = " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"
THIN_ON_THICK = THICK.translate(str.maketrans("┻┳╋", "┷┯┿"))  # a thin arc on a thick one's foot
ARROW = "◀"
MIRROR = str.maketrans("╯╮┤╰╭├┛┓┫┗┏┣◀", "╰╭├╯╮┤┗┏┣┛┓┫▶")

LANES = 16  # the eye cannot follow more
RESERVED = 3  # the outermost lanes are kept for the arcs of the selected error


class Route(NamedTuple):
    """An arc from one line of a drawing to another."""

    dependent: int
    head: int
    mark: Mark


class ArcLanes:
    """A grid of cells with arcs drawn on it. Columns are counted from the words outwards.

    `left_out` holds the arcs for which there was no lane.
    """

    def __init__(self, lines: int, routes: Iterable[Route]) -> None:
        placed, self.left_out = assign_columns(routes)
        width = max((column + 1 for column, _ in placed), default=0)
        self._directions = [[0] * width for _ in range(lines)]
        self._marks = [[Mark.PLAIN] * width for _ in range(lines)]
        self._arrows = {(route.dependent, column - 1) for column, route in placed}
        self._thick_uprights: set[tuple[int, int]] = set()
        for column, route in placed:
            self._add_upright(column, route)
        for column, route in placed:
            self._add_feet(column, route)

    def lines(self, mirrored: bool) -> Block:
        """Return the grid as text. It is `mirrored` to stand on the left of the words."""
        return [self._line(line, mirrored) for line in range(len(self._directions))]

    def _add_upright(self, column: int, route: Route) -> None:
        """Draw the part of an arc that runs along its lane, with both corners."""
        top, bottom = sorted((route.dependent, route.head))
        self._add(top, column, DOWN | IN, route.mark)
        for line in range(top + 1, bottom):
            self._add(line, column, UP | DOWN, route.mark)
        self._add(bottom, column, UP | IN, route.mark)
        if route.mark.is_selected:
            self._thick_uprights.update((line, column) for line in range(top, bottom + 1))

    def _add_feet(self, column: int, route: Route) -> None:
        """Draw the parts of an arc that lead from its lane to its two words."""
        for line in (route.dependent, route.head):
            for inner in range(column):
                if self._directions[line][inner] != UP | DOWN:  # a crossed upright stays whole
                    self._add(line, inner, IN | OUT, route.mark)

    def _add(self, line: int, column: int, directions: int, mark: Mark) -> None:
        self._directions[line][column] |= directions
        self._marks[line][column] = max(self._marks[line][column], mark)

    def _line(self, line: int, mirrored: bool) -> Text:
        """Return one line of the grid, with one style for each run of cells that share a mark."""
        directions, marks = self._directions[line], self._marks[line]
        runs = []
        for mark, columns in groupby(range(len(marks)), key=marks.__getitem__):
            thin = THIN_ON_THICK if mark.is_selected else THIN
            characters = ""
            for column in columns:
                if (line, column) in self._arrows:
                    characters += ARROW
                elif (line, column) in self._thick_uprights:
                    characters += THICK[directions[column]]
                else:
                    characters += thin[directions[column]]
            runs.append((characters, STYLES.get(mark, "dim")))
        if mirrored:
            runs = [(run[::-1].translate(MIRROR), style) for run, style in reversed(runs)]
        return Text.assemble(*runs)


def assign_columns(routes: Iterable[Route]) -> tuple[list[tuple[int, Route]], list[Route]]:
    """Return the column of each arc that has a lane, and the arcs that have none.

    Shorter arcs run nearer the words. Unmarked arcs from the same head may share a lane.
    """
    placed, left_out = [], []
    # A set of lines is an integer with a bit for each, which keeps long sentences quick.
    taken: list[int] = []  # by lane
    shareable: dict[tuple[int, int], int] = defaultdict(int)  # by lane and head
    for route in sorted(routes, key=lambda route: abs(route.dependent - route.head)):
        top, bottom = sorted((route.dependent, route.head))
        lines = (1 << (bottom + 1)) - (1 << top)
        may_share = route.mark is Mark.PLAIN
        lane = len(taken)
        while lane > 0:
            blocked = taken[lane - 1]
            if may_share:
                blocked &= ~shareable[lane - 1, route.head]
            if lines & blocked:
                break
            lane -= 1
        if lane >= (LANES if route.mark.is_selected else LANES - RESERVED):
            left_out.append(route)
            continue
        if lane == len(taken):
            taken.append(0)
        taken[lane] |= lines
        if may_share:
            shareable[lane, route.head] |= lines
        placed.append((2 * lane + 1, route))  # the column before each lane is for its arrows
    return placed, left_out
