"""Writes rows for programs and spreadsheets: CSV, JSON, JSON Lines and Parquet."""

import io
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TextIO

import polars as pl

from misparse.core.analysis.tables.builder import with_plain_strings
from misparse.core.render.report.stamp import Stamp
from misparse.core.support.output import visible, write_json
from misparse.core.support.text import cell

DATA_FORMATS = ("csv", "jsonl", "json", "parquet")
ROW_FORMATS = ("csv", "jsonl", "parquet")  # those that hold nothing but rows

type Rows = pl.DataFrame | Iterable[Mapping[str, Any]]


def frame_of(rows: Rows) -> pl.DataFrame:
    """Return a frame as it is, or make one of records."""
    if isinstance(rows, pl.DataFrame):
        return rows
    return pl.DataFrame([dict(row) for row in rows], infer_schema_length=None, strict=False)


def write_data(frame: pl.DataFrame, format: str, stamp: Stamp, out: TextIO) -> None:
    """Write a frame with its stamp.

    JSON has the stamp once. The other formats have it in each row, so that files can be joined.
    """
    frame = with_plain_strings(frame.drop(stamp._fields, strict=False))
    if format == "json":
        write_document(stamp._asdict(), "rows", frame, out)
        return
    stamped = frame.with_columns(
        pl.repeat(value, frame.height, dtype=pl.String).alias(name)
        for name, value in stamp._asdict().items()
    )
    if format == "parquet":
        packed = io.BytesIO()  # Polars would hide a full disk in an error of its own
        stamped.write_parquet(packed, metadata=stamp._asdict())
        out.flush()
        out.buffer.write(packed.getbuffer())
    elif format == "jsonl":
        out.writelines(f"{line}\n" for line in json_lines(stamped))
    else:
        safe = pl.DataFrame([safe_for_spreadsheets(column) for column in stamped])
        out.write(safe.clear().write_csv())  # the headings
        out.writelines(part.write_csv(include_header=False) for part in safe.iter_slices())


def write_document(head: dict[str, Any], key: str, frame: pl.DataFrame, out: TextIO) -> None:
    """Write a JSON object that has the keys of `head`, and then the rows, one to a line."""
    without_rows = io.StringIO()
    write_json({**head, key: []}, without_rows)
    opening, _, closing = without_rows.getvalue().rpartition("[]")
    out.write(f"{opening}[")
    separator = ""
    for line in json_lines(frame):
        out.write(f"{separator}\n    {line}")
        separator = ","
    out.write(f"\n  ]{closing}")


def json_lines(frame: pl.DataFrame) -> Iterator[str]:
    """Yield each row as a line of JSON."""
    for part in frame.iter_slices():
        # Not `splitlines`, which would also split at a line separator inside a string.
        yield from map(visible, part.write_ndjson().split("\n")[:-1])


def safe_for_spreadsheets(column: pl.Series) -> pl.Series:
    """Return a column in which no text can be taken for a formula."""
    if column.dtype.is_nested():
        return pl.Series(column.name, list(map(cell, column.to_list())), pl.String)
    if column.dtype != pl.String:
        return column
    return column.replace({text: safe for text in column.unique() if (safe := cell(text)) != text})
