"""Where a command's result goes, and in which format."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import click
lazy from rich.console import Console, RenderableType

from misparse.core.support.guard import guarded
from misparse.core.support.notes import MisparseError
from misparse.core.support.output import FORMATS, output_file, write_records
lazy from misparse.core.analysis.evaluation import Evaluation
lazy from misparse.core.errors.error import Error
lazy from misparse.core.render.errors import error_columns, write_drawings
lazy from misparse.core.render.report.export import print_rows
lazy from misparse.core.render.report.stamp import Stamp

WIDTH = 120  # of tables that do not go to a terminal
REPORT_FORMATS = ("md", "tex", "html", "parquet")  # those that the code for reports writes
FIGURE_SUFFIXES = ("svg", "pdf", "png")


class Output:
    """An open file or standard output, with the format to write to it."""

    def __init__(self, file: TextIO, format: str) -> None:
        self.file = file
        self.format = format

    def show(self, *parts: RenderableType) -> None:
        """Print tables and text for people."""
        Console(file=self.file, width=None if self.file.isatty() else WIDTH).print(*parts)

    def write_records(self, records: Iterable[dict[str, Any]], columns: Sequence[str]) -> None:
        """Write rows in any format but `table`."""
        if self.format not in REPORT_FORMATS:
            write_records(records, columns, self.format, self.file)
            return
        rows = list(records)
        signature = rows[0].get("signature") if rows else None
        stamp = Stamp.of(signature, click.get_current_context().meta["arguments"])
        print_rows(rows, self.format, stamp, self.file)

    def write_errors(
        self, evaluation: Evaluation, errors: Iterable[Error], beside: Evaluation | None = None
    ) -> None:
        """Write errors as rows or, for people, as drawings that also show the system `beside`."""
        if self.format == "table":
            write_drawings(evaluation, errors, self.file, beside)
        else:
            self.write_records((error.to_dict() for error in errors), error_columns())


def format_of(path: str | None, default: str = "table") -> str:
    """Return the format that a file's name suggests, or else the default."""
    suffix = Path(path or "").suffix.lower().lstrip(".")
    if suffix in FIGURE_SUFFIXES:
        raise MisparseError(f"{path}: for a figure, see `misparse report --help`")
    return suffix if suffix in (*FORMATS, *REPORT_FORMATS) else default


@contextmanager
def open_output(path: str | None, format: str | None, inputs: Sequence[str]) -> Iterator[Output]:
    """Open the file that `-o` names, or standard output. It may be none of the `inputs`.

    Commands do this first, so that a bad name is refused before the work is done.
    """
    format = format or format_of(path)
    if path:
        with output_file(path, inputs) as file:
            yield Output(file, format)
    elif format == "parquet" and sys.stdout.isatty():
        raise MisparseError("Parquet is not text: name a file with -o")
    else:
        with guarded("standard output", Path("/dev/stdout"), inputs, is_stream=True):
            yield Output(sys.stdout, format)
            sys.stdout.flush()  # here a closed pipe is still click's to deal with
