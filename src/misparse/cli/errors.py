"""`misparse errors`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from misparse.cli.options import (
    READING,
    WHERE,
    WRITING,
    check_inputs,
    comparing,
    destination,
    options,
    report_format,
    tell,
)
from misparse.cli.report import report
from misparse.core.export import write_errors
from misparse.core.settings import Settings

if TYPE_CHECKING:
    from misparse.core.explain.error import Error


@click.command()
@click.argument("gold")
@click.argument("system")
@options(WHERE, *WRITING, *READING)
def errors(
    gold: str, system: str, where: str, format: str | None, output: str | None, **reading: Any
) -> None:
    """List the errors, drawn or as data."""
    if report_format(output, format):
        assert report.callback
        report.callback(gold, (system,), where, format, output, **reading)
        return
    settings = Settings(**reading)
    check_inputs(*comparing(gold, [system], settings))
    with destination(output, format, settings, gold, system) as (out, format):
        comparison = settings.compare(gold, system)
        tell(comparison.notes)
        found: Iterable[Error] = comparison.errors()
        if where or settings.classes:
            from misparse.core.analysis import Analysis

            found = selected = Analysis(comparison, settings).where(where)
            tell(selected.hints)
        write_errors(comparison, found, format, out)
