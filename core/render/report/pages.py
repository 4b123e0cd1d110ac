"""Reports and tables as HTML pages, from the templates in this folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from misparse.core.analysis.evaluation import Evaluation
from misparse.core.errors.classes import CLASSES
from misparse.core.errors.error import Error
from misparse.core.model.quoting import in_context
from misparse.core.render.report import figures, panels, sections, svg
from misparse.core.render.report.contents import Report
from misparse.core.render.report.stamp import Stamp
from misparse.core.render.scores import coverage
from misparse.core.render.tables import Table
from misparse.core.render.terminal.verdicts import verdict_line
from misparse.core.support.text import counted, printable


def report_page(report: Report, stamp: Stamp) -> Iterator[str]:
    """Return a report's page, piece by piece."""
    return page(
        "report.html",
        stamp=stamp,
        title=report.title(),
        report=report,
        sections=sections,
        CLASSES=CLASSES,
        LEGEND=figures.LEGEND,
        counted=counted,
        coverage=coverage,
        draw=draw,
        in_context=in_context,
        verdict_line=verdict_line,
    )


def table_page(tables: Sequence[Table], stamp: Stamp) -> str:
    return "".join(page("table.html", stamp=stamp, title="misparse", tables=tables))


def draw(evaluation: Evaluation, error: Error) -> str:
    """Return the figure of an error as an SVG element."""
    return svg.element(panels.figure([evaluation], error), room=svg.SCREEN)


def page(template: str, **variables: Any) -> Iterator[str]:
    """Fill a template. Any plain text that goes into it is escaped and made printable."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # Markup, which is a subclass of `str`, must keep its type and its line breaks.
        finalize=lambda value: value if hasattr(value, "__html__") else printable(str(value)),
    )
    environment.globals |= {"zip": zip, **variables}  # globals reach imported macros too
    return environment.get_template(template).generate()
