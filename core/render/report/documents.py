"""Reports and tables in each format."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

lazy from jinja2 import Environment, FileSystemLoader, StrictUndefined

from misparse.core.errors.classes import CLASSES
from misparse.core.model.quoting import in_context
from misparse.core.render.report import figures, latex, panels, svg
from misparse.core.render.report.contents import Report, System
from misparse.core.render.report.data import frame_of, write_data, write_document
from misparse.core.render.report.origin import Stamp
from misparse.core.render.report.tables import NUMBER, Table
from misparse.core.render.terminal import draw_in
from misparse.core.render.terminal.summary import coverage, headline
from misparse.core.render.terminal.verdicts import said
from misparse.core.review.exchange import code, prose
from misparse.core.support.text import counted, printable

WIDTH = 96  # of a drawing in Markdown


def write(report: Report, format: str, stamp: Stamp, out: TextIO) -> None:
    if format == "html":
        out.writelines(page("report.html", stamp, report=report, title=title(report)))
    elif format == "md":
        out.write("\n\n".join([*markdown(report), *markdown_stamp(stamp)]) + "\n")
    elif format == "tex":
        remarks = [title(report), *filter(None, [scope(report)])]
        out.write(latex.tables(report.tables() or [report.review()], True, remarks, stamp))
    elif format == "json":
        errors = report.rows() if report.systems else frame_of(())
        write_document({**stamp._asdict(), **report.to_dict()}, "errors", errors, out)
    else:
        write_data(report.rows(), format, stamp, out)


def bare_tables(tables: list[Table], format: str, stamp: Stamp) -> str:
    titles = [table.title for table in tables if table.title]
    if format == "html":
        return "".join(page("table.html", stamp, tables=tables, title=[*titles, "misparse"][0]))
    if format == "tex":
        return latex.tables(tables, False, titles, stamp)
    paragraphs = [paragraph for table in tables for paragraph in markdown_table(table)]
    return "\n\n".join([*paragraphs, *markdown_stamp(stamp)]) + "\n"


def title(report: Report) -> str:
    names = ", ".join(system.name for system in report.systems)
    gold = Path(report.origin.files()[0]).name or report.origin.files()[0]
    return printable(f"{names} against {gold}" if names else gold)


def scope(report: Report) -> str:
    """What the filter does and does not narrow."""
    if not report.where:
        return ""
    if not report.systems:
        return printable(f"Only the verdicts where {report.where}")
    return printable(f"Scores cover the whole file. Errors are only those where {report.where}")


def sampling(most: int) -> str:
    return (
        f"Up to {counted(most, 'error')} of each class, taken at even steps through the class. "
        "--examples N changes the number."
    )


def page(name: str, stamp: Stamp, **context: Any) -> Iterator[str]:

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    helpers: list[Any] = [coverage, counted, in_context, said, sampling, scope, zip]
    environment.globals |= {helper.__name__: helper for helper in helpers}
    environment.globals |= {"CLASSES": CLASSES, "LEGEND": figures.LEGEND}
    environment.globals["draw"] = lambda *what: svg.element(panels.figure(*what), room=svg.SCREEN)
    return environment.get_template(name).generate(stamp=stamp, **context)


def markdown(report: Report) -> Iterator[str]:
    """Paragraph by paragraph."""
    yield f"# {prose(title(report))}"
    lines = [f"{system.name}: {headline(system.analysis.score)}" for system in report.systems]
    yield "\n".join(f"- {prose(line)}" for line in lines or [report.gold.headline()])
    yield from [prose(scope(report))] * bool(report.where)
    for table in report.tables() + [report.review()] * bool(report.verdicts or not report.systems):
        yield from markdown_table(table)
    if (most := report.most_examples("md")) and any(s.classes for s in report.systems):
        yield from ("## Examples", prose(sampling(most)))
        for system in report.systems:
            yield from markdown_examples(system, most)
    if notes := report.notes():
        yield from ("## Notes", "\n".join(f"- {prose(note)}" for note in notes))


def markdown_examples(system: System, most: int) -> Iterator[str]:
    for total in system.classes:
        yield f"### {prose(system.name)}: {prose(total.class_)}"
        for error in system.examples(total.class_, most):
            yield f"Sentence {error.sentence}, error {code(error.id)}, cost {error.cost:.3f}"
            lines = draw_in(system.analysis, error, WIDTH)
            yield fenced("\n".join(line.plain.rstrip() for line in lines))
            yield from (f"> {prose(said(p))}" for p in system.verdicts.get(error.id, ()))


def markdown_table(table: Table) -> Iterator[str]:
    yield from [f"## {prose(table.title)}"] * bool(table.title)
    if not table.rows:
        yield "None."
        return
    numeric = table.numeric()
    rows = [
        [text if NUMBER.fullmatch(text) else prose(text) for text in row]
        for row in (table.columns, *table.rows)
    ]
    widths = [min(max(3, *map(len, column)), 30) for column in zip(*rows)]
    rows.insert(1, [":".rjust(w, "-") if right else "-" * w for w, right in zip(widths, numeric)])
    cells = ([t.rjust(w) if r else t.ljust(w) for t, w, r in zip(x, widths, numeric)] for x in rows)
    yield "\n".join(f"| {' | '.join(row)} |" for row in cells)
    yield from [prose(table.note)] * bool(table.note)


def markdown_stamp(stamp: Stamp) -> list[str]:
    return [f"Signature: {code(stamp.signature)}", fenced(stamp.command, "sh")]


def fenced(text: str, language: str = "text") -> str:
    fence = "```"
    while fence in text:
        fence += "`"
    return f"{fence}{language}\n{text}\n{fence}"
