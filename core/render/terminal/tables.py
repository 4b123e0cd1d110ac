"""Sets tables and bars for the terminal."""

from collections.abc import Container

import rich.table
from rich import box

from misparse.core.render.tables import Table
from misparse.core.render.terminal.canvas import text

EIGHTHS = ("", "▏", "▎", "▍", "▌", "▋", "▊", "▉")  # of a character's width


def rich_table(table: Table, left: Container[int] = (0,)) -> rich.table.Table:
    """Return a table as Rich prints it. `left` has the indices of the columns to set left."""
    result = rich.table.Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
    )
    for index, heading in enumerate(table.headings()):
        result.add_column(
            text(heading), justify="left" if index in left else "right", overflow="fold"
        )
    for row in table.cells():
        result.add_row(*map(text, row))
    return result


def bar(share: float, width: int) -> str:
    """Return a bar that fills a share, from 0 to 1, of `width` characters."""
    whole, eighths = divmod(round(share * width * 8), 8)
    return "█" * whole + EIGHTHS[eighths]
