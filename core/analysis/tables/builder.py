"""Builds a Polars table from Python rows.

Columns of words, tags, labels and classes are categorical: each distinct text is stored once.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

type Row = tuple[Any, ...]
type Schema = Mapping[str, Any]

ROWS_AT_ONCE = 10_000


class TableBuilder:
    """Takes rows and packs them into columns as it goes, since a million tuples would not fit."""

    def __init__(self, schema: Schema) -> None:
        self._schema = dict(schema)
        self._rows: list[Row] = []
        self._packed: list[pl.DataFrame] = []

    def append(self, row: Row) -> None:
        self.extend([row])

    def extend(self, rows: Iterable[Row]) -> None:
        self._rows += rows
        if len(self._rows) > ROWS_AT_ONCE:
            self._pack()

    def frame(self) -> pl.DataFrame:
        """Return the table of all the rows so far."""
        self._pack()
        return pl.concat(self._packed, rechunk=False)

    def _pack(self) -> None:
        columns = dict(zip(self._schema, zip(*self._rows)))
        self._packed.append(pl.DataFrame(columns or None, schema=self._schema))
        self._rows = []


def with_plain_strings(table: pl.DataFrame) -> pl.DataFrame:
    """Return a table with strings in place of its categorical columns.

    Python users get such tables, because Polars' string methods refuse categorical columns.
    """
    return table.cast({pl.Categorical: pl.String})


def is_text(dtype: pl.DataType) -> bool:
    """Return whether a column of this type holds text."""
    return dtype in (pl.String, pl.Categorical)
