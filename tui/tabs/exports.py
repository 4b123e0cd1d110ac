"""What the tabs offer to write to a file or to put on the clipboard.

A report, table or figure is about all the systems of the study that it is given.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from textual.worker import get_current_worker

from misparse.core.errors.error import Error
from misparse.core.render.errors import write_drawings
from misparse.core.render.report.contents import Report
from misparse.core.render.report.data import Rows
from misparse.core.render.report.export import (
    FIGURE_FORMATS,
    TABLE_FORMATS,
    classes_text,
    figure_text,
    suffix_of,
    table_text,
    write_figure,
    write_report,
    write_table,
)
from misparse.core.review import exchange
from misparse.core.review.outcome import Corrections
from misparse.core.review.patch import write_copy
from misparse.core.review.placing import LocatedVerdict
from misparse.core.review.selection import select_verdicts, withdrawals
from misparse.core.review.study import ReviewedStudy
from misparse.core.support.notes import MisparseError
from misparse.core.support.output import output_file
from misparse.core.support.text import counted

DATA_HINT = ".csv, .jsonl, .json or .parquet for data"


class Export(NamedTuple):
    """Something that can be written to a file, in the format that the file's name asks for."""

    what: str  # for the title of the prompt, such as "12 errors"
    name: str  # the suggested name of the file
    hint: str  # which formats there are
    write: Callable[[str], Sequence[object] | None]  # runs in a worker, and may return remarks
    latex: Callable[[], str] | None = None  # for the clipboard


def until_cancelled[T](things: Iterable[T]) -> Iterator[T]:
    """Yield some things in a worker, and stop the export if the user has called it off."""
    for thing in things:
        if get_current_worker().is_cancelled:
            raise MisparseError("cancelled")
        yield thing


def where_option(query: str) -> list[str]:
    """Return the arguments of the command line that apply a query."""
    return ["--where", query] if query else []


def table(
    study: ReviewedStudy, what: str, name: str, rows: Callable[[], Rows], command: list[str]
) -> Export:
    """Offer a table. `command` is the subcommand, with its options, that gives the same rows."""
    return Export(
        what,
        f"{name}.csv",
        f"End the name in .tex, .md or .html for a table, or {DATA_HINT}.",
        write=lambda path: write_table(path, study, rows(), command),
        latex=lambda: table_text("tex", study, rows(), command),
    )


def errors(study: ReviewedStudy, what: str, name: str, query: str = "") -> Export:
    """Offer a report on those of one system's errors that a query selects."""

    def write(path: str) -> None:
        if suffix_of(path) in (*TABLE_FORMATS, *FIGURE_FORMATS):
            write_report(path, Report(study, query))
            return
        evaluation = study.evaluation()
        with output_file(path, study.inputs()) as out:
            write_drawings(evaluation, until_cancelled(evaluation.where(query)), out)

    hint = (
        "End the name in .html or .md for a report, .tex for the score and class tables, "
        f"{DATA_HINT}, or .txt for drawings."
    )
    return Export(what, name, hint, write, latex=lambda: classes_text("tex", Report(study, query)))


def figure(study: ReviewedStudy, at: Error | int) -> Export:
    """Offer the figure of one of the first system's errors, or of the sentence with a number."""
    subject = "this error" if isinstance(at, Error) else f"sentence {at}"
    return Export(
        f"the figure of {subject}",
        "figure.tex",
        "End the name in .tex for forest or tikz-dependency source, or .svg for a picture.",
        write=lambda path: write_figure(path, study, at),
        latex=lambda: figure_text("tex", study, at),
    )


def verdicts(study: ReviewedStudy, listed: list[LocatedVerdict], query: str = "") -> Export:
    """Offer the listed verdicts, which `query` selected. Unplaced ones are never written."""
    ledger = study.ledger
    placed = ledger.on_gold(listed)
    remarks: list[object] = []
    if unplaced := len(listed) - len(placed):
        remarks.append(f"Left out {counted(unplaced, 'unplaced verdict')}")

    def write(path: str) -> Sequence[object]:
        reviewers = select_verdicts(ledger, query, unplaced=True).reviewers
        if format := exchange.SUFFIXES.get(f".{suffix_of(path)}"):
            withdrawn = withdrawals(ledger, query) if format in exchange.IMPORTED else []
            with output_file(path, study.inputs()) as out:
                left_out = exchange.write(ledger, placed + withdrawn, format, out, reviewers)
            return [*remarks, *left_out]
        if suffix_of(path) in TABLE_FORMATS:
            write_report(path, Report(study.restricted_to([]), query))
            return remarks
        corrections = Corrections.of(ledger, placed, reviewers)
        write_copy(study.corpus, corrections.made, str(study.gold), path, study.inputs())
        return [*remarks, *corrections.left_out]

    corrected = [each for each in placed if each.correction]
    what = f"{counted(len(placed), 'verdict')}, with {counted(len(corrected), 'correction')}"
    hint = (
        "End the name in .patch for the corrections; .md, .html or .tex for a list; "
        f"or {DATA_HINT}. Any other gives a corrected copy of gold."
    )
    return Export(what, "corrections.patch", hint, write)
