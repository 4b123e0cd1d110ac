"""Semantic roles: the words in a row, with a band under each argument."""

from collections.abc import Sequence
from itertools import pairwise

from rich.text import Text

from misparse.core.model.items import Span
from misparse.core.model.quoting import excerpt
from misparse.core.render.terminal.canvas import PLAIN, Block, Mark, padded, text, width_of
from misparse.core.render.terminal.tags import banded

# A row's name, and its spans on gold's words.
Band = tuple[str, Sequence[tuple[Span, Mark]]]
CROWDED = 5_000  # bands times words; beyond it, each predicate is drawn by itself
Piece = tuple[int, int, str, Mark]


def lanes_of(spans: Sequence[tuple[Span, Mark]]) -> list[list[Piece]]:
    """Arguments that overlap go on separate lines."""
    lanes: list[list[Piece]] = [[]]
    for span, mark in spans:
        for label, start, end in span.labelled_pieces():
            free = (lane for lane in lanes if all(b <= start or end <= a for a, b, *_ in lane))
            if (lane := next(free, None)) is None:
                lanes.append(lane := [])
            lane.append((start, end, label + mark.sign, mark))
    return lanes


def draw_roles(
    words: Sequence[str], bands: Sequence[Band], width: int, longest: int | None
) -> Block:
    """Each stretch between two edges is cut to its `longest` words, or with None shown whole."""
    each = len({name for name, _ in bands})  # the bands of one predicate
    if len(bands) > each and len(bands) * len(words) > CROWDED:
        apart = (bands[n : n + each] for n in range(0, len(bands), each))
        return [line for some in apart for line in (*draw_roles(words, some, width, 7), Text())]
    rows = [
        (name * (not n), lane) for name, spans in bands for n, lane in enumerate(lanes_of(spans))
    ]
    edges = sorted({edge for _, lane in rows for piece in lane for edge in piece[:2]})
    if longest is None or not edges:
        edges = list(range(len(words) + 1))
    columns = []
    for start, end in pairwise(edges):
        pieces = [next((p for p in lane if p[0] <= start < p[1]), None) for _, lane in rows]
        shown = excerpt(words, start, end, longest or 1) if any(pieces) or end == start + 1 else "…"
        needed = (len(piece[2]) + 2 for piece in pieces if piece and piece[0] == start)
        top = text(shown, "bold")
        top.truncate(max(width // 2, 8), overflow="ellipsis")
        room = max(top.cell_len, *needed, 1)
        columns.append(
            [padded(top, room + 1), *(cell(piece, start, end, room) for piece in pieces)]
        )
    names = [Text(), *(text(name, "bold underline") for name, _ in rows)]
    return banded([padded(name, width_of(names) + 2) for name in names], columns, width)


def cell(piece: Piece | None, start: int, end: int, room: int) -> Text:
    if not piece:
        return Text(" " * (room + 1))
    first, last, label, mark = piece
    left, line, right = "┗━┛" if mark.is_selected else "╰─╯"
    opening = left + label if first == start else ""
    closing = right + " " if last == end else line * 2
    drawn = opening + line * (room + 1 - text(opening).cell_len - 2) + closing
    return text(drawn, "cyan" if mark is PLAIN else mark.style)
