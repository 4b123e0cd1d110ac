"""Rows for programs and spreadsheets."""

from collections.abc import Iterable, Mapping
from typing import Any, TextIO

import polars as pl

from misparse.core.export import write_json, write_records
from misparse.core.report.origin import Stamp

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
        write_json({**stamp._asdict(), "rows": frame.to_dicts()}, out)
        return
    stamped = frame.with_columns(
        pl.repeat(value, frame.height, dtype=pl.String).alias(name)
        for name, value in stamp._asdict().items()
    )
    if format == "parquet":
        out.flush()
        stamped.write_parquet(out.buffer, metadata=stamp._asdict())
    else:
        write_records(stamped.iter_rows(named=True), stamped.columns, format, out)
