"""What the tabs offer to write to a file or to put on the clipboard."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from textual.worker import get_current_worker

from misparse.core.analysis.evaluation import Evaluation
from misparse.core.errors.error import Error
from misparse.core.render import report
from misparse.core.render.errors import write_errors
from misparse.core.render.report.data import Rows
from misparse.core.review import exchange
from misparse.core.review.ledger import Placed
from misparse.core.review.outcome import Corrections
from misparse.core.review.patch import write_copy
from misparse.core.review.tables import select, withdrawals
from misparse.core.support.notes import MisparseError
from misparse.core.support.output import output_file
from misparse.core.support.text import counted
from misparse.tui.context import TabContext

DATA = ".csv, .jsonl, .json or .parquet for data"


class Export(NamedTuple):
    what: str
    name: str  # of the file, as it is suggested
    hint: str
    write: Callable[[str], Sequence[object] | None]  # runs in a worker, and may return remarks
    latex: Callable[[], str] | None = None


def suffix(path: str) -> str:
    return Path(path).suffix.lower().lstrip(".")


def until_cancelled[T](things: Iterable[T]) -> Iterator[T]:
    for thing in things:
        if get_current_worker().is_cancelled:
            raise MisparseError("cancelled")
        yield thing


def where(query: str) -> list[str]:
    return ["--where", query] * bool(query)


def table(
    desk: TabContext,
    what: str,
    name: str,
    rows: Callable[[], Rows],
    command: list[str],
    origin: report.Origin | None = None,
) -> Export:
    """`command` gives the same rows, with the system being browsed unless `origin` has others."""
    origin = origin or desk.own_origin()
    signature = desk.analysis.score.signature if desk.analysis else None
    return Export(
        what,
        f"{name}.csv",
        f"End the name in .tex, .md or .html for a table, or {DATA}.",
        lambda path: report.write_table(path, origin, rows(), signature, command),
        lambda: report.table_text("tex", origin, rows(), signature, command),
    )


def errors(desk: TabContext, analysis: Evaluation, what: str, name: str, query: str = "") -> Export:
    """A report on the errors that a query selects. Its LaTeX is the table of classes."""
    origin = desk.own_origin()

    def write(path: str) -> None:
        if suffix(path) in (*report.TABLE_FORMATS, *report.FIGURE_FORMATS):
            report.write_report(path, report.Report(origin, [analysis], query))
            return
        with output_file(path, origin.inputs()) as out:
            write_errors(analysis, until_cancelled(analysis.where(query)), "table", out)

    def latex() -> str:
        made = report.Report(origin, [analysis], query)
        return report.documents.bare_tables(list(made.classes()), "tex", made.stamp(None, "tex"))

    hint = "End the name in .html or .md for a report, .tex for the score and class tables, "
    return Export(what, name, f"{hint}{DATA}, or .txt for drawings.", write, latex)


def figure(desk: TabContext, at: Error | int, analyses: Sequence[Evaluation] = ()) -> Export:
    """An error is the first analysis's. With none given, it is the one being browsed."""
    analyses = analyses or list(filter(None, [desk.analysis]))
    origin = desk.origin_of(analyses)
    drawn = list(analyses) or desk.corpus
    return Export(
        f"the figure of {'this error' if isinstance(at, Error) else f'sentence {at}'}",
        "figure.tex",
        "End the name in .tex for forest or tikz-dependency source, or .svg for a picture.",
        lambda path: report.write_figure(path, origin, drawn, at),
        lambda: report.figure_text("tex", origin, drawn, at),
    )


def verdicts(desk: TabContext, listed: list[Placed], query: str = "") -> Export:
    """The listed verdicts, which `query` selected. Those that are unplaced are never written."""
    inputs, ledger = desk.origin.inputs(), desk.ledger
    placed = ledger.on_gold(listed)
    remarks: list[object] = []
    if len(placed) < len(listed):
        remarks.append(f"Left out {counted(len(listed) - len(placed), 'unplaced verdict')}")

    def write(path: str) -> Sequence[object] | None:
        reviewers = select(ledger, ledger.all(), query).reviewers
        if format := exchange.SUFFIXES.get(f".{suffix(path)}"):
            withdrawn = withdrawals(ledger, query) if format in exchange.IMPORTED else []
            with output_file(path, inputs) as out:
                left_out = exchange.write(ledger, placed + withdrawn, format, out, reviewers)
            return [*remarks, *left_out]
        if suffix(path) in report.TABLE_FORMATS:
            origin = replace(desk.origin, systems=())
            report.write_report(path, report.Report(origin, [], query, ledger=ledger))
            return remarks
        corrections = Corrections.of(ledger, placed, reviewers)
        write_copy(desk.corpus, corrections.made, desk.origin.files()[0], path, inputs)
        return [*remarks, *corrections.left_out]

    corrected = sum(bool(each.correction) for each in placed)
    hint = "End the name in .patch for the corrections; .md, .html or .tex for a list; "
    return Export(
        f"{counted(len(placed), 'verdict')}, with {counted(corrected, 'correction')}",
        "corrections.patch",
        f"{hint}or {DATA}. Any other gives a corrected copy of gold.",
        write,
    )
