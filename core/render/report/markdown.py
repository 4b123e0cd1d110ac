"""Reports and tables in Markdown."""

from collections.abc import Iterable, Iterator, Sequence

from misparse.core.render.report.contents import Report, ReportedSystem
from misparse.core.render.report.sections import system_tables, verdict_table
from misparse.core.render.report.stamp import Stamp
from misparse.core.render.scores import headline
from misparse.core.render.tables import NUMBER, Table
from misparse.core.render.terminal.sentences import draw_evaluated_error
from misparse.core.render.terminal.verdicts import verdict_line
from misparse.core.review.exchange import code, prose

DRAWING_WIDTH = 96
NARROWEST, WIDEST = 3, 30  # characters that a column of a table is padded to


def report_document(report: Report, stamp: Stamp) -> str:
    return document(report_paragraphs(report), stamp)


def table_document(tables: Sequence[Table], stamp: Stamp) -> str:
    return document((paragraph for table in tables for paragraph in table_paragraphs(table)), stamp)


def document(paragraphs: Iterable[str], stamp: Stamp) -> str:
    """Join paragraphs, and end them with the stamp."""
    ending = [f"Signature: {code(stamp.signature)}", fenced(stamp.command, "sh")]
    return "\n\n".join([*paragraphs, *ending]) + "\n"


def report_paragraphs(report: Report) -> Iterator[str]:
    yield f"# {prose(report.title())}"
    if report.systems:
        yield bullets(f"{each.name}: {headline(each.evaluation.score)}" for each in report.systems)
    else:
        yield bullets([report.study.corpus.headline()])
    if report.where:
        yield prose(report.scope())
    for table in system_tables(report):
        yield from table_paragraphs(table)
    if report.verdicts or not report.systems:
        yield from table_paragraphs(verdict_table(report))
    if most := report.most_examples("md"):
        yield "## Examples"
        yield prose(report.sampling("md"))
        for system in report.systems:
            yield from example_paragraphs(system, most)
    if notes := report.notes():
        yield "## Notes"
        yield bullets(notes)


def example_paragraphs(system: ReportedSystem, most: int) -> Iterator[str]:
    """Yield some errors of each class, as the terminal draws them, with the verdicts on them."""
    for total in system.classes:
        yield f"### {prose(system.name)}: {prose(total.class_)}"
        for error in system.examples(total.class_, most):
            yield f"Sentence {error.sentence}, error {code(error.id)}, cost {error.cost:.3f}"
            lines = draw_evaluated_error(system.evaluation, error, DRAWING_WIDTH)
            yield fenced("\n".join(line.plain.rstrip() for line in lines))
            for placed in system.verdicts.get(error.id, ()):
                yield f"> {prose(verdict_line(placed))}"


def table_paragraphs(table: Table) -> Iterator[str]:
    """Yield a table's title, its rows and its note."""
    if table.title:
        yield f"## {prose(table.title)}"
    if not table.rows:
        yield "None."
        return
    columns = zip(table.headings(), *table.cells())
    padded = map(padded_column, columns, table.numeric())
    yield "\n".join(f"| {' | '.join(row)} |" for row in zip(*padded))
    if table.note:
        yield prose(table.note)


def padded_column(column: Sequence[str], is_numeric: bool) -> list[str]:
    """Return a column's heading, the rule beneath it, and its cells, all equally wide."""
    texts = [text if NUMBER.fullmatch(text) else prose(text) for text in column]
    width = min(max(NARROWEST, *map(len, texts)), WIDEST)
    if is_numeric:
        heading, *cells = [text.rjust(width) for text in texts]
        return [heading, ":".rjust(width, "-"), *cells]
    heading, *cells = [text.ljust(width) for text in texts]
    return [heading, "-" * width, *cells]


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {prose(line)}" for line in lines)


def fenced(text: str, language: str = "text") -> str:
    """Return text as a block of code, with a fence that does not occur in it."""
    fence = "```"
    while fence in text:
        fence += "`"
    return f"{fence}{language}\n{text}\n{fence}"
