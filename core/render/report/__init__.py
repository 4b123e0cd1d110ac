"""Reports, figures and tables for use outside the terminal, each with a signature and a command.

    origin = Origin(gold, systems, settings)
    write_report("report.html", Report(origin, analyses, where="class:coordination"))
    write_figure("error.svg", origin, [analysis], error)
    write_table("labels.tex", origin, analysis.by("label"), signature, ["score", "--by", "label"])

A format is named by its suffix, without the dot. Each `write_` takes the format from the path
unless it is given, writes the file whole or not at all, and never over an input. Whatever the user
can put right is a `MisparseError`. Importing this loads Polars.
"""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from misparse.core.analysis.aligned import AlignedCorpus
from misparse.core.analysis.corpus import Corpus
from misparse.core.errors.error import Error
from misparse.core.render.report import documents, panels, svg, tikz
from misparse.core.render.report.contents import Report
from misparse.core.render.report.data import DATA_FORMATS, Rows, frame_of, write_data
from misparse.core.render.report.origin import Origin, Stamp
from misparse.core.render.report.tables import tables_of
from misparse.core.support.notes import MisparseError
from misparse.core.support.output import output_file

__all__ = [
    "FIGURE_FORMATS",
    "TABLE_FORMATS",
    "Origin",
    "Report",
    "figure_text",
    "table_text",
    "write_figure",
    "write_report",
    "write_table",
]

TABLE_FORMATS = ("html", "md", "tex", *DATA_FORMATS)  # and those of reports
FIGURE_FORMATS = ("svg", "tex")

Drawn = Sequence[AlignedCorpus] | Corpus


def write_report(path: str, report: Report, format: str | None = None) -> None:
    """A document (html, md), the tables for a paper (tex), or a row for each error."""
    format = format_for(path, format, TABLE_FORMATS, "a report")
    with output_file(path, report.origin.inputs()) as out:
        documents.write(report, format, report.stamp(path, format), out)


def figure_text(
    format: str, origin: Origin, drawn: Drawn, at: Error | int, path: str | None = None
) -> str:
    """The figure of an error, folded to the part that holds it, or of the sentence with a number.

    `drawn` has a comparison for each of `origin.systems`, or is gold alone. The error is the first
    system's, and the others are drawn beside it. `path` is only for the command to name.
    """
    format = format_for(path, format, FIGURE_FORMATS, "a figure")
    figure = panels.figure(drawn, at)
    option = ["--error", at.id] if isinstance(at, Error) else ["--sentence", str(at)]
    signature = None if isinstance(drawn, Corpus) else drawn[0].score.signature
    stamp = origin.stamp(signature, ["report", *option], path, format)
    return svg.document(figure, stamp) if format == "svg" else tikz.fragment(figure, stamp)


def write_figure(
    path: str, origin: Origin, drawn: Drawn, at: Error | int, format: str | None = None
) -> None:
    """See `figure_text`."""
    format = format_for(path, format, FIGURE_FORMATS, "a figure")
    with output_file(path, origin.inputs()) as out:
        out.write(figure_text(format, origin, drawn, at, path))


def table_text(
    format: str,
    origin: Origin,
    rows: Rows,
    signature: str | None,
    command: Sequence[str],
    title: str = "",
) -> str:
    """A Polars frame or a list of records, in any format but Parquet.

    `command` is the subcommand that gives these rows and its own options, such as
    `["score", "--by", "label"]`; the files, the settings and the format are added to it.
    `signature` is a score's, or None for rows that no scoring went into.
    """
    format = format_for(None, format, [f for f in TABLE_FORMATS if f != "parquet"], "a table")
    out = io.StringIO()
    write_rows(rows, format, origin.stamp(signature, command, None, format), title, out)
    return out.getvalue()


def write_table(
    path: str,
    origin: Origin,
    rows: Rows,
    signature: str | None,
    command: Sequence[str],
    title: str = "",
    format: str | None = None,
) -> None:
    """See `table_text`."""
    format = format_for(path, format, TABLE_FORMATS, "a table")
    with output_file(path, origin.inputs()) as out:
        write_rows(rows, format, origin.stamp(signature, command, path, format), title, out)


def write_rows(rows: Rows, format: str, stamp: Stamp, title: str, out: TextIO) -> None:
    frame = frame_of(rows)
    if format in DATA_FORMATS:
        write_data(frame, format, stamp, out)
    else:
        out.write(documents.bare_tables(tables_of(frame, title), format, stamp))


def format_for(path: str | None, chosen: str | None, formats: Sequence[str], what: str) -> str:
    format = chosen or Path(path or "").suffix.lower().lstrip(".")
    if format not in formats:
        *most, last = (f".{name}" for name in formats)
        place = f"{path}: " if path else ""
        raise MisparseError(f"{place}{what} is written as {', '.join(most)} or {last}")
    return format
