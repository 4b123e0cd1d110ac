"""Rows for programs and spreadsheets."""

import io
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TextIO

import polars as pl

from misparse.core.render.report.origin import Stamp
from misparse.core.support.output import visible, write_json
from misparse.core.support.text import cell

DATA_FORMATS = ("csv", "jsonl", "json", "parquet")

Rows = pl.DataFrame | Iterable[Mapping[str, Any]]


def frame_of(rows: Rows) -> pl.DataFrame:
    if isinstance(rows, pl.DataFrame):
        return rows
    return pl.DataFrame([dict(row) for row in rows], infer_schema_length=None, strict=False)


def write_data(frame: pl.DataFrame, format: str, stamp: Stamp, out: TextIO) -> None:
    """JSON has the stamp once. The others have it in each row, so that files can be joined."""
    frame = frame.drop(stamp._fields, strict=False)
    if format == "json":
        write_document(stamp._asdict(), "rows", frame, out)
        return
    stamped = frame.with_columns(
        pl.repeat(value, frame.height, dtype=pl.String).alias(name)
        for name, value in stamp._asdict().items()
    )
    if format == "parquet":
        out.flush()
        packed = io.BytesIO()  # Polars would hide a full disk in an error of its own
        stamped.write_parquet(packed, metadata=stamp._asdict())
        out.buffer.write(packed.getbuffer())
    elif format == "jsonl":
        out.writelines(f"{line}\n" for line in json_lines(stamped))
    else:
        safe = pl.DataFrame([cells(column) for column in stamped])
        out.write(safe.clear().write_csv())
        out.writelines(part.write_csv(include_header=False) for part in safe.iter_slices())


def write_document(head: dict[str, Any], key: str, frame: pl.DataFrame, out: TextIO) -> None:
    """A JSON object whose last key has the rows, one to a line."""
    write_json({**head, key: []}, whole := io.StringIO())
    opening, _, closing = whole.getvalue().rpartition("[]")
    out.write(f"{opening}[")
    out.writelines(f"{',' * (n > 0)}\n    {line}" for n, line in enumerate(json_lines(frame)))
    out.write(f"\n  ]{closing}")


def json_lines(frame: pl.DataFrame) -> Iterator[str]:
    for part in frame.iter_slices():
        yield from map(visible, part.write_ndjson().split("\n")[:-1])


def cells(column: pl.Series) -> pl.Series:
    """A column as a spreadsheet may safely show it."""
    if column.dtype.is_nested():
        return pl.Series(column.name, list(map(cell, column.to_list())), pl.String)
    if column.dtype != pl.String:
        return column
    return column.replace({text: safe for text in column.unique() if (safe := cell(text)) != text})
