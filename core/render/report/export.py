"""Writes reports, figures and tables for use outside the terminal, each with its stamp.

    write_report("report.html", Report(study, where="class:coordination"))
    write_figure("error.svg", study, error)
    write_table("labels.tex", study, study.evaluation().by("label"), ["score", "--by", "label"])

A format is named by its suffix, without the dot. Each `write_` function takes the format from the
path, and writes the file whole or not at all, and never over an input.
"""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

lazy import polars as pl

from misparse.core.analysis.study import Study
from misparse.core.errors.error import Error
from misparse.core.render.report.contents import Report
from misparse.core.render.report.data import (
    DATA_FORMATS,
    Rows,
    frame_of,
    write_data,
    write_document,
)
from misparse.core.render.report.sections import class_tables, system_tables, verdict_table
from misparse.core.render.report.stamp import Stamp, arguments_for, signature_of
from misparse.core.render.tables import Table
from misparse.core.support.notes import MisparseError
from misparse.core.support.output import output_file
lazy from misparse.core.render.report import latex, markdown, pages, panels, svg, tikz

TABLE_FORMATS = ("html", "md", "tex", *DATA_FORMATS)  # and those of reports
FIGURE_FORMATS = ("svg", "tex")


def suffix_of(path: str) -> str:
    return Path(path).suffix.lower().lstrip(".")


def format_for(path: str | None, chosen: str | None, formats: Sequence[str], what: str) -> str:
    """Return the chosen format, or else the path's. It must be one of `formats`."""
    format = chosen or suffix_of(path or "")
    if format not in formats:
        *others, last = [f".{name}" for name in formats]
        place = f"{path}: " if path else ""
        raise MisparseError(f"{place}{what} is written as {', '.join(others)} or {last}")
    return format


def write_report(path: str, report: Report) -> None:
    """Write a report to a file."""
    format = format_for(path, None, TABLE_FORMATS, "a report")
    with output_file(path, report.study.inputs()) as out:
        print_report(report, format, path, out)


def print_report(report: Report, format: str, path: str | None, out: TextIO) -> None:
    """Write a document (html, md), the tables for a paper (tex), or a row for each error.

    `path` is only for the stamp to name.
    """
    stamp = report.stamp(path, format)
    if format == "html":
        out.writelines(pages.report_page(report, stamp))
    elif format == "md":
        out.write(markdown.report_document(report, stamp))
    elif format == "tex":
        tables = system_tables(report) or [verdict_table(report)]
        remarks = [report.title(), report.scope()] if report.where else [report.title()]
        out.write(latex.tables(tables, remarks, stamp, floating=True))
    elif format == "json":
        errors = report.rows() if report.systems else pl.DataFrame()
        write_document({**stamp._asdict(), **report.to_dict()}, "errors", errors, out)
    else:
        write_data(report.rows(), format, stamp, out)


def classes_text(format: str, report: Report) -> str:
    """Return only a report's tables of classes, as html, md or tex."""
    return typeset(list(class_tables(report)), format, report.stamp(None, format))


def write_figure(path: str, study: Study, at: Error | int) -> None:
    """Write what `figure_text` returns to a file."""
    format = format_for(path, None, FIGURE_FORMATS, "a figure")
    with output_file(path, study.inputs()) as out:
        out.write(figure_text(format, study, at, path))


def figure_text(format: str, study: Study, at: Error | int, path: str | None = None) -> str:
    """Return the figure of an error, or of the sentence with a number, as svg or tex.

    The error is the first system's, and the other systems are drawn beside it. `path` is only for
    the stamp to name.
    """
    figure = panels.figure(study.evaluations() or study.corpus, at)
    option = ["--error", at.id] if isinstance(at, Error) else ["--sentence", str(at)]
    stamp = Stamp.of(signature_of(study), arguments_for(study, ["report", *option], path, format))
    return svg.document(figure, stamp) if format == "svg" else tikz.fragment(figure, stamp)


def write_table(path: str, study: Study, rows: Rows, command: Sequence[str]) -> None:
    """Write a frame or some records to a file. `command` is as for `table_text`."""
    format = format_for(path, None, TABLE_FORMATS, "a table")
    stamp = Stamp.of(signature_of(study), arguments_for(study, command, path, format))
    with output_file(path, study.inputs()) as out:
        print_rows(rows, format, stamp, out)


def table_text(format: str, study: Study, rows: Rows, command: Sequence[str]) -> str:
    """Return a frame or some records in any format but Parquet.

    `command` is the subcommand that gives these rows, with its own options, such as
    `["score", "--by", "label"]`. The files, the settings and the format are added to it.
    """
    stamp = Stamp.of(signature_of(study), arguments_for(study, command, None, format))
    out = io.StringIO()
    print_rows(rows, format, stamp, out)
    return out.getvalue()


def print_rows(rows: Rows, format: str, stamp: Stamp, out: TextIO) -> None:
    """Write a frame or some records, as data or as tables for people."""
    frame = frame_of(rows)
    if format in DATA_FORMATS:
        write_data(frame, format, stamp, out)
    else:
        out.write(typeset(tables_in(frame), format, stamp))


def tables_in(frame: pl.DataFrame) -> list[Table]:
    """Return the tables that a frame holds.

    `misparse score` gives the rows of several at once; `by` or `confused` says which a row is in.
    """
    keys = [name for name in ("by", "confused") if name in frame.columns]
    if not keys or frame.is_empty():
        return [Table.of_frame(frame)]
    if "name" in frame.columns and frame["name"].n_unique() == 1:
        frame = frame.drop("name")
    parts = frame.partition_by(keys, as_dict=True, include_key=False)
    return [Table.of_frame(part, field=str(key[0] or "value")) for key, part in parts.items()]


def typeset(tables: Sequence[Table], format: str, stamp: Stamp) -> str:
    """Return some tables on their own, as html, md or tex."""
    if format == "html":
        return pages.table_page(tables, stamp)
    if format == "tex":
        titles = [table.title for table in tables if table.title]
        return latex.tables(tables, titles, stamp, floating=False)
    return markdown.table_document(tables, stamp)
