"""The summary of one system for the terminal and for notebooks: its scores and error classes."""

import io
from collections.abc import Sequence

from rich.console import Console, Group, RenderableType
from rich.text import Text

from misparse.core.errors.classes import BLAME
from misparse.core.render.scores import further_tables, headline, metrics_table, warnings
from misparse.core.render.tables import Table
from misparse.core.render.terminal.canvas import text
from misparse.core.render.terminal.tables import bar, rich_table
from misparse.core.scoring.result import Score
lazy from misparse.core.analysis.evaluation import Evaluation
lazy from misparse.core.analysis.summary import Summary
lazy from misparse.core.analysis.totals import ClassTotal
lazy from misparse.core.scoring.layers import without_errors

WIDTH = 88  # of a summary as text or HTML


def summary(score: Score, totals: Sequence[ClassTotal], *more: RenderableType) -> Group:
    """Return a system's scores, its classes of error and `more`, above the signature."""
    sections: list[RenderableType] = [rich_table(metrics_table(score, score.name))]
    sections += map(rich_table, further_tables(score, score.name))
    if totals:
        sections.append(class_chart(totals))
    sections += more

    parts: list[RenderableType] = [text(score.name, "bold"), text(headline(score), "bold")]
    parts += [text(warning, "yellow") for warning in warnings(score)]
    for section in sections:
        parts += [Text(), section]
    parts.append(Text())
    if score.caveat:
        parts.append(text(score.caveat, "yellow"))
    return Group(*parts, text(score.signature, "dim"))


def requested_summary(requested: Summary) -> Group:
    """Return a system's summary, with the slices and confusions that were asked for."""
    more: list[RenderableType] = []
    if requested.remark:
        more.append(text(requested.remark))
    if requested.where:
        more.append(text(f"The classes count only errors where {requested.where}", "yellow"))
    for field, records in requested.slices.items():
        keys = [key for key in records[0] if key != "query"] if records else ["value"]
        columns = [field if key == "value" else key for key in keys]
        more.append(rich_table(Table(columns, [[row[key] for key in keys] for row in records])))
    for confused, records in requested.confusions.items():
        rows = [[row["gold"], row["system"], row["count"]] for row in records]
        table = Table([f"gold {confused}", "taken for", "count"], rows)
        more.append(rich_table(table, left=(0, 1)))
    return summary(requested.score, requested.classes or [], *more)


def evaluation_summary(evaluation: Evaluation) -> Group:
    """Return the summary of an evaluation, with all its errors by class."""
    if not evaluation.errors:
        return summary(evaluation.score, [], text(without_errors(evaluation)))
    return summary(evaluation.score, evaluation.errors.by_class())


def class_chart(totals: Sequence[ClassTotal]) -> RenderableType:
    """Return the number and cost of the errors in each class, with a bar for the cost."""
    highest = max(total.cost for total in totals) or 1
    blamed = BLAME if any(total.blame for total in totals) else ()
    bar_width = 12 if blamed else 24
    rows = []
    for total in totals:
        shares = [total.blame.get(who, 0.0) for who in blamed]
        chart = bar(total.cost / highest, bar_width)
        rows.append([total.class_, total.errors, total.cost, *shares, chart])
    columns = ["class", "errors", "cost", *blamed, ""]
    return rich_table(Table(columns, rows), left=(0, len(columns) - 1))


def as_text(content: RenderableType) -> str:
    """Return what the terminal would show, as plain text."""
    return "\n".join(line.rstrip() for line in recorded(content).export_text().splitlines())


def as_html(content: RenderableType) -> str:
    """Return what the terminal would show, as an element for a notebook."""
    return recorded(content).export_html(inline_styles=True, code_format="<pre>{code}</pre>")


def recorded(content: RenderableType) -> Console:
    """Return a console that has printed the content to nowhere, and can export it."""
    console = Console(file=io.StringIO(), record=True, width=WIDTH, force_jupyter=False)
    console.print(content)
    return console
