"""Draws spans: the words in a line, with a band under each span."""

from itertools import pairwise

from rich.text import Text

from misparse.core.errors.picture import Bands, Piece
from misparse.core.model.quoting import excerpt
from misparse.core.render.terminal.canvas import (
    SIGNS,
    STYLES,
    Block,
    names_margin,
    padded,
    text,
    wrapped_columns,
)

CROWDED = 5_000  # bands times words; beyond it, each group of bands is drawn by itself
LONGEST_WHEN_CROWDED = 7


def draw_bands(shape: Bands, width: int, longest: int) -> Block:
    """Return words with their bands. A folded stretch shows at most `longest` of its words."""
    bands = sum(len(group) for group in shape.groups)
    if len(shape.groups) > 1 and bands * len(shape.words) > CROWDED:
        apart: Block = []
        for group in shape.groups:
            alone = Bands(shape.words, [group], is_folded=True)
            apart += [*draw_bands(alone, width, LONGEST_WHEN_CROWDED), Text()]
        return apart

    lines = shape.lines()
    columns = []
    for start, end in pairwise(shape.boundaries()):
        pieces = [piece_over(start, line) for _, line in lines]
        is_shown = any(pieces) or end == start + 1
        words = text(excerpt(shape.words, start, end, longest) if is_shown else "…", "bold")
        words.truncate(max(width // 2, 8), overflow="ellipsis")
        labels = [wording(piece) for piece in pieces if piece and piece.start == start]
        room = max(words.cell_len, 1, *(len(label) + 2 for label in labels))
        cells = [band_cell(piece, start, end, room) for piece in pieces]
        columns.append([padded(words, room + 1), *cells])
    return wrapped_columns(names_margin(name for name, _ in lines), columns, width)


def piece_over(word: int, line: list[Piece]) -> Piece | None:
    """Return the piece in a line that covers a word, if any does."""
    return next((piece for piece in line if piece.start <= word < piece.end), None)


def wording(piece: Piece) -> str:
    """Return a piece's label with the sign of its mark."""
    return piece.label.text + SIGNS[piece.label.mark]


def band_cell(piece: Piece | None, start: int, end: int, room: int) -> Text:
    """Return the part of a piece's band under the words from `start` to `end`."""
    if piece is None:
        return Text(" " * (room + 1))
    mark = piece.label.mark
    left, line, right = "┗━┛" if mark.is_selected else "╰─╯"
    opening = left + wording(piece) if piece.start == start else ""
    closing = right + " " if piece.end == end else line * 2
    filling = line * (room + 1 - text(opening).cell_len - len(closing))
    return text(opening + filling + closing, STYLES.get(mark, "cyan"))
