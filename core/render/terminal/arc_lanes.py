"""Arcs beside a column of words: which lane each runs in, and the characters that draw it."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from misparse.core.render.terminal.canvas import PLAIN, Block, Mark

UP, DOWN, IN, OUT = 1, 2, 4, 8  # IN is towards the words
# By the directions in which lines leave a cell, for arcs on the right.
THIN = " ╵╷│╴╯╮┤╶╰╭├─┴┬┼"
THICK = " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"
THIN_ON_THICK = THICK.translate(str.maketrans("┻┳╋", "┷┯┿"))  # a thin arc on a thick one's foot
MIRROR = str.maketrans("╯╮┤╰╭├┛┓┫┗┏┣◀", "╰╭├╯╮┤┗┏┣┛┓┫▶")
LANES = 16  # the eye cannot follow more
RESERVED = 3  # the outermost lanes are for the chosen error's arcs


class Link(NamedTuple):
    """An arc, from row to row."""

    dependent: int
    head: int
    mark: Mark


class ArcLanes:
    """`left_out` are the links for which there is no lane."""

    def __init__(self, rows: int, links: Iterable[Link]) -> None:
        self.left_out: list[Link] = []
        placed = list(self._route(links))
        width = max((x + 1 for x, _ in placed), default=0)
        self._ways = [[0] * width for _ in range(rows)]
        self._marks = [[PLAIN] * width for _ in range(rows)]
        self._arrows = {(link.dependent, x - 1) for x, link in placed}
        self._thick: set[tuple[int, int]] = set()  # uprights
        for x, (dependent, head, mark) in placed:
            low, high = sorted((dependent, head))
            for row in range(low, high + 1):
                ways = UP * (row > low) | DOWN * (row < high) | IN * (row in (low, high))
                self._add(row, x, ways, mark)
                if mark.is_selected:
                    self._thick.add((row, x))
        for x, (dependent, head, mark) in placed:
            for row in (dependent, head):
                for column in range(x):
                    if self._ways[row][column] != UP | DOWN:  # a line that is crossed stays whole
                        self._add(row, column, IN | OUT, mark)

    def _route(self, links: Iterable[Link]) -> Iterable[tuple[int, Link]]:
        """Shorter arcs run nearer the words. Right ones from the same head share a lane."""
        taken: list[int] = []  # each lane's rows, as bits
        shared: dict[tuple[int, int], int] = {}  # those of one head's right arcs, by lane and head
        for link in sorted(links, key=lambda link: abs(link.dependent - link.head)):
            low, high = sorted(link[:2])
            rows, owner = (2 << high) - (1 << low), link.head if link.mark is PLAIN else -1
            lane = len(taken)
            while lane and not rows & taken[lane - 1] & ~shared.get((lane - 1, owner), 0):
                lane -= 1
            if lane >= LANES - RESERVED * (not link.mark.is_selected):
                self.left_out.append(link)
                continue
            taken += [0] * (lane == len(taken))
            taken[lane] |= rows
            if owner >= 0:
                shared[lane, owner] = shared.get((lane, owner), 0) | rows
            yield 2 * lane + 1, link

    def _add(self, row: int, column: int, ways: int, mark: Mark) -> None:
        self._ways[row][column] |= ways
        self._marks[row][column] = max(self._marks[row][column], mark)

    def lines(self, mirrored: bool) -> Block:
        return [self._line(row, mirrored) for row in range(len(self._ways))]

    def _line(self, row: int, mirrored: bool) -> Text:
        ways, marks = self._ways[row], self._marks[row]
        pieces = []
        for mark, columns in groupby(range(len(ways)), marks.__getitem__):
            thin = THIN_ON_THICK if mark.is_selected else THIN
            glyphs = "".join(
                "◀"
                if (row, x) in self._arrows
                else (THICK if (row, x) in self._thick else thin)[ways[x]]
                for x in columns
            )
            pieces.append(
                (glyphs[::-1].translate(MIRROR) if mirrored else glyphs, mark.style or "dim")
            )
        return Text.assemble(*(reversed(pieces) if mirrored else pieces))
