"""Tables for people, apart from the markup that they will be set in."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from misparse.core.render.terminal.summary import HEADINGS, figure
from misparse.core.support.text import printable

NUMBER = re.compile(r"[-+<]?[\d,]+(\.\d+)?")
ORDINALS = ("sentence", "word", "position")  # numbers that take no comma


@dataclass
class Table:
    title: str
    columns: list[str]
    rows: list[list[str]]
    note: str = ""
    bars: Sequence[tuple[float, float]] = ()  # a chart: each row's from and to, between 0 and 1

    @classmethod
    def make(
        cls, title: str, columns: Sequence[str], rows: Iterable[Sequence[object]], note: str = ""
    ) -> Table:
        headings = [printable(HEADINGS.get(name, name)) for name in columns]
        cells = [list(map(shown, columns, row)) for row in rows]
        return cls(printable(title), headings, cells, printable(note))

    @classmethod
    def of(cls, frame: pl.DataFrame, title: str, headings: Mapping[str, str]) -> Table:
        """Without the columns that are empty, or that only a program has use for."""
        names = [
            column.name
            for column in frame.drop("query", "signature", "command", strict=False)
            if not column.dtype.is_nested() and (column.count() or frame.is_empty())
        ]
        return cls.make(title, [headings.get(n, n) for n in names], frame.select(names).rows())

    @classmethod
    def copy(cls, table: Any, title: str) -> Table:
        """One of the Rich tables that the terminal shows."""
        rows = zip(*(map(str, column.cells) for column in table.columns))
        return cls.make(title, [str(column.header) for column in table.columns], rows)

    def numeric(self) -> list[bool]:
        """For each column, whether it is set to the right."""
        return [
            all(NUMBER.fullmatch(row[n]) for row in self.rows if row[n])
            for n in range(len(self.columns))
        ]


def tables_of(frame: pl.DataFrame, title: str) -> list[Table]:
    """`misparse score` gives the rows of several tables at once; `by` or `confused` says which."""
    kinds = [name for name in ("by", "confused") if name in frame.columns and frame.height]
    if not kinds:
        return [Table.of(frame, title, {})]
    if "name" in frame.columns and frame["name"].n_unique() == 1:
        frame = frame.drop("name")
    parts = frame.partition_by(kinds, as_dict=True, include_key=False)
    return [Table.of(part, title, {"value": str(key[0] or "value")}) for key, part in parts.items()]


def shown(column: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if column == "p" and isinstance(value, float):
        return f"{value:.4f}"
    return printable(str(value) if value and column in ORDINALS else figure(value))
