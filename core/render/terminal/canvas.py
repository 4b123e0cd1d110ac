"""What terminal drawings are made of: safe text, marked labels, and blocks of lines."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from misparse.core.errors.picture import Label, Mark
from misparse.core.support.text import printable

Block = list[Text]  # lines, from top to bottom

LONGEST_WORD = 24  # columns in a table of words; the sentence above it has the word in full
# Every line of a drawing is as wide as its words, so one of a million characters is cut short.
LONGEST_TOKEN = 2000
TOKEN = re.compile(r"[^\s\u2500-\u257f]+")  # the characters that draw lines are no part of one

# Each mark has a sign as well as a colour, for screens and readers without colour.
SIGNS = {
    Mark.PLAIN: "",
    Mark.OTHER_MISSING: "*",
    Mark.OTHER_EXTRA: "*",
    Mark.ADDED: "+",
    Mark.REMOVED: "−",
    Mark.MISSING: "✓",
    Mark.EXTRA: "✗",
}
STYLES = {
    Mark.OTHER_MISSING: "dim green",
    Mark.OTHER_EXTRA: "dim red",
    Mark.ADDED: "bold green",
    Mark.REMOVED: "bold red",
    Mark.MISSING: "bold green",
    Mark.EXTRA: "bold red",
}


class Contrast(NamedTuple):
    """The name of what gold is drawn beside, and the mark for the difference on each side."""

    name: str
    gold: Mark = Mark.MISSING
    system: Mark = Mark.EXTRA

    @classmethod
    def of_change(cls, name: str) -> Contrast:
        """Return the contrast between gold and what a correction makes of it."""
        return cls(name, Mark.REMOVED, Mark.ADDED)


SYSTEM = Contrast("system")


class Column(NamedTuple):
    """The cells of one column of a table."""

    cells: Block
    is_right_aligned: bool = False


def text(content: str, style: str = "") -> Text:
    """Return styled text that is safe to show, whatever file it came from."""
    return Text.assemble((drawable(content), style))


def drawable(content: str) -> str:
    """Return text with its control characters made visible, and very long tokens cut short."""
    if len(content) > LONGEST_TOKEN:
        content = TOKEN.sub(lambda token: shortened(token[0]), content)
    return printable(content)


def shortened(token: str) -> str:
    """Return a token, without its middle if it is very long."""
    return f"{token[:30]}…{token[-20:]}" if len(token) > LONGEST_TOKEN else token


def marked(label: Label, style: str) -> Text:
    """Return a label with its mark's sign and style. An unmarked label gets `style`."""
    return text(label.text + SIGNS[label.mark], STYLES.get(label.mark, style))


def title(name: str) -> Text:
    """Return the name of an analysis as it stands above or beside its drawing."""
    return text(name, "bold underline")


def word_cell(word: str, style: str) -> Text:
    """Return a word, cut short if it is too long for a table."""
    cell = text(word, style)
    cell.truncate(LONGEST_WORD, overflow="ellipsis")
    return cell


def padded(line: Text, width: int, right: bool = False) -> Text:
    """Return a line filled up with spaces to a width. With `right`, the spaces come first."""
    space = " " * (width - cell_len(line.plain))
    return Text.assemble(space, line) if right else Text.assemble(line, space)


def width_of(block: Sequence[Text]) -> int:
    """Return the number of columns that the widest line takes."""
    return max((cell_len(line.plain) for line in block), default=0)


def side_by_side(blocks: Sequence[Block], gap: int) -> Block:
    """Return blocks beside each other, with `gap` columns between them."""
    lines = blocks[0]
    for block in blocks[1:]:
        width = width_of(lines) + gap
        pairs = zip_longest(lines, block, fillvalue=Text())
        lines = [padded(left, width) + right for left, right in pairs]
    return lines


def stacked(blocks: Iterable[Block]) -> Block:
    """Return blocks below each other, with an empty line between them."""
    lines: Block = []
    for block in blocks:
        if lines:
            lines.append(Text())
        lines += block
    return lines


def table(columns: Sequence[Column]) -> Block:
    """Return columns of equal length side by side. An empty column takes no room."""
    lines = [Text() for _ in columns[0].cells]
    gap = ""
    for cells, is_right_aligned in columns:
        widths = [cell.cell_len for cell in cells]
        widest = max(widths, default=0)
        if widest == 0:
            continue
        for line, cell, width in zip(lines, cells, widths):
            space = " " * (widest - width)
            if is_right_aligned:
                line.append(gap + space).append_text(cell)
            else:
                line.append(gap).append_text(cell).append(space)
        gap = " "
    return lines


def wrapped_columns(margin: Block, columns: Iterable[Block], width: int) -> Block:
    """Return padded columns side by side, going on below whenever the width is used up.

    Each run of columns starts with the `margin`. Lines that would be empty are left out.
    """
    runs = []
    run = margin
    for column in columns:
        needed = max(cell_len(cell.plain.rstrip()) for cell in column)
        if run is not margin and run[0].cell_len + needed > width:
            runs.append(run)
            run = margin
        run = [line + cell for line, cell in zip(run, column)]
    runs.append(run)
    lines = stacked([line for line in run if line.plain.strip()] for run in runs)
    for line in lines:
        line.rstrip()
    return lines


def names_margin(names: Iterable[str]) -> Block:
    """Return the margin for a line of words that has these named lines beneath it."""
    lines = [Text(), *map(title, names)]
    width = width_of(lines) + 2
    return [padded(line, width) for line in lines]


def placed(pieces: Iterable[tuple[int, Text]]) -> Text:
    """Return a line that has each piece at its column. The pieces come from left to right."""
    line, reached = Text(), 0
    for column, piece in pieces:
        line.append(" " * (column - reached))
        line.append_text(piece)
        reached = max(column, reached) + cell_len(piece.plain)
    return line
