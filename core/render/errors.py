"""Writes a list of errors, drawn or as data."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, TextIO

lazy from rich.console import Console

from misparse.core.analysis.aligned import AlignedCorpus, Explained
from misparse.core.support.output import write_records
from misparse.core.support.progress import Progress
lazy from misparse.core.errors.error import Error
lazy from misparse.core.render.terminal import draw_in, heading


def write_all_errors(
    comparison: AlignedCorpus, format: str, out: TextIO, progress: Progress | None
) -> None:
    """As `write_errors`, with the work shared out."""
    if format == "table":
        write_errors(comparison, comparison.iter_errors(), format, out)
    else:
        records = chain.from_iterable(comparison.map(records_of, progress))
        write_records(records, error_columns(), format, out)


def records_of(explained: Explained) -> list[dict[str, Any]]:
    return [error.to_dict() for _, errors in explained for error in errors]


def error_columns() -> list[str]:

    return list(Error("", "", 0, 0).to_dict())


def write_errors(
    comparison: AlignedCorpus,
    errors: Iterable[Error],
    format: str,
    out: TextIO,
    beside: AlignedCorpus | None = None,
) -> None:
    """As data or, for `table`, drawn; with another system `beside` them, or else the oracle."""
    if format != "table":
        write_records((error.to_dict() for error in errors), error_columns(), format, out)
        return

    console = Console(file=out, width=None if out.isatty() else 100)
    for error in errors:
        pair = comparison.pair(error.sentence)
        lines = [heading(pair, error), *draw_in(comparison, error, console.width, beside=beside)]
        if console.is_terminal:
            console.print(*lines, "", sep="\n", soft_wrap=True)
        else:
            out.writelines(f"{line.plain.rstrip()}\n" for line in lines)
            out.write("\n")
