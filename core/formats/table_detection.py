"""Tells whether a file is a table of words, and whether it has dependencies or only tags."""

import re

from misparse.core.formats.cells import Table, filled
from misparse.core.formats.conllu.columns import (
    COLUMNS,
    are_numbered,
    columns_of,
    conll_layout,
    fit,
    has_heads,
    rows_of,
    width_of,
)

OPENING = re.compile(r"[^\s(]*+\([^*]")  # of a tree or a relation, and not of a role's span


def table_format(head: str, table: Table) -> str | None:
    """Return the format of a table of words with over two columns, if they can be told."""
    rows = word_rows(head, table)
    if not rows:
        return None
    names = columns_of(head, table)
    if names and len(names) > 2:
        return "conllu" if "HEAD" in names or "global.columns" in head else "tags"
    layout = conll_layout(rows) if are_numbered(rows) else None
    return "conllu" if layout and has_heads(rows, layout[1]) else None


def word_rows(head: str, table: Table) -> list[list[str]]:
    """Return a table's first rows, or none if its lines hold trees or relations."""
    rows = rows_of(head, table)
    return [] if sum(map(has_brackets, rows)) > len(rows) / 2 else rows


def has_brackets(row: list[str]) -> bool:
    """Return whether a row starts as a tree or relation does, or has a tree in a cell."""
    starts = any(OPENING.match(cell) for cell in row[:2])
    return starts or any(OPENING.match(cell) and " " in cell for cell in row)


def unknown_width(head: str, table: Table) -> int | None:
    """Return how many columns a table has, if hardly a row has CoNLL-U's ten."""
    rows = word_rows(head, table)
    width = width_of(map(filled, rows))
    of_that_width = sum(len(filled(row)) == width for row in rows)
    of_ten = sum(len(row) == len(COLUMNS) for row in rows)
    is_table = width > 2 and of_that_width > len(rows) / 2
    return width if is_table and of_ten < len(rows) / 10 else None


def given_columns(head: str, names: list[str], format: str | None) -> list[str] | None:
    """Return the columns of --columns, unless they describe the other side's file and not this.

    `format` is what the file would be read as without them.
    """
    rows = word_rows(head, Table.of(head))
    used, width = width_of(map(filled, rows)), width_of(rows)
    if not rows or width < len(names):
        return None
    if used > len(names):
        return None if format else names + ["_"] * (used - len(names))
    is_standard = len(names) == len(COLUMNS) and fit(COLUMNS, rows) > fit(names, rows)
    return None if is_standard else names
