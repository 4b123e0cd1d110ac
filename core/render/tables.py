"""Tables for people, apart from how they are set: in the terminal, HTML, Markdown or LaTeX."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

lazy import polars as pl

from misparse.core.support.text import printable

HEADINGS = {"f1": "F1", "tag_accuracy": "tags"}  # of the columns that are not shown by their names
ORDINALS = ("sentence", "word", "position")  # columns whose numbers take no comma
FOR_PROGRAMS = ("query", "signature", "command")  # columns that people have no use for
NUMBER = re.compile(r"[-+<]?[\d,]+(\.\d+)?")


@dataclass
class Table:
    """Rows of values under the names of their columns."""

    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    title: str = ""
    note: str = ""
    bars: Sequence[tuple[float, float]] = ()  # where each row's bar starts and ends, from 0 to 1

    def __post_init__(self) -> None:
        self.title = printable(self.title)
        self.note = printable(self.note)

    @classmethod
    def of_frame(cls, frame: pl.DataFrame, title: str = "", field: str = "value") -> Self:
        """Make a table of a frame, without the columns that are empty or only for programs.

        `field` is the heading for the column `value`, which a slice has.
        """
        names = [
            column.name
            for column in frame.drop(FOR_PROGRAMS, strict=False)
            if not column.dtype.is_nested() and (column.count() or frame.is_empty())
        ]
        columns = [field if name == "value" else name for name in names]
        return cls(columns, frame.select(names).rows(), title)

    def headings(self) -> list[str]:
        return [printable(HEADINGS.get(name, name)) for name in self.columns]

    def cells(self) -> list[list[str]]:
        """Return the rows as printable text."""
        return [list(map(cell_text, self.columns, row)) for row in self.rows]

    def numeric(self) -> list[bool]:
        """Return, for each column, whether it holds only numbers."""
        cells = self.cells()
        return [
            all(NUMBER.fullmatch(row[index]) for row in cells if row[index])
            for index in range(len(self.columns))
        ]


def formatted(value: object) -> str:
    """Return a value as text: a count with commas, and any other number with two decimals."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:.2f}"
        case _:
            return str(value)


def cell_text(column: str, value: object) -> str:
    if column == "p" and isinstance(value, int | float):
        return f"{value:.4f}"
    if column in ORDINALS and isinstance(value, int):
        return str(value)
    return printable(formatted(value))
