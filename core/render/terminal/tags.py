"""Tagged text: the words in a row, with each side's tags beneath them."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from misparse.core.align.pairs import Pair
from misparse.core.render.terminal.arcs import Row, word_cell
from misparse.core.render.terminal.canvas import Block, Marks, marked, padded, text, width_of


def draw_tags(rows: Sequence[Row], sides: Sequence[tuple[Pair, Marks]], width: int) -> Block:
    """The first of `sides` is gold's, the second that of the system whose words `rows` has."""
    (pair, gold_marks), *systems = sides
    twins = [other.to_system() for other, _ in systems]
    columns: list[Block] = []
    for g, s in rows:
        form = pair.gold.words[g] if g >= 0 else pair.system.words[s]
        column = [
            word_cell(
                form if min(g, s) >= 0 or not systems else f"‹{form}" if g >= 0 else f"{form}›",
                "bold",
            )
        ]
        tags = [(pair.gold, g, gold_marks)]
        for n, (other, marks) in enumerate(systems):
            tags.append((other.system, s if n == 0 else twins[n][g] if g >= 0 else g, marks))
        for sentence, word, marks in tags:
            tag = sentence.layer("xpos")[word] if word >= 0 else ""
            column.append(marked(tag, marks.tag(tag, word), "cyan"))
        columns.append(column)
    names = [Text(), *(text(marks.name, "bold underline") for _, marks in sides)]
    margin = [padded(name, width_of(names) + 2) if systems else Text() for name in names]
    return banded(margin, [[padded(cell, width_of(c) + 2) for cell in c] for c in columns], width)


def banded(margin: Block, columns: Sequence[Block], width: int) -> Block:
    """Columns side by side, going on below when the width is used up."""
    lines: Block = []
    band = margin
    for column in columns:
        needed = max(cell_len(cell.plain.rstrip()) for cell in column)
        if band is not margin and band[0].cell_len + needed > width:
            lines += [*(line for line in band if line.plain.strip()), Text()]
            band = margin
        band = [line + cell for line, cell in zip(band, column)]
    for line in (lines := lines + [line for line in band if line.plain.strip()]):
        line.rstrip()
    return lines
