"""`misparse errors`."""

from typing import Any

import click

from misparse.cli.options import (
    READING,
    WHERE,
    WRITING,
    compared,
    destination,
    options,
    progress,
    report_format,
    tell,
)
from misparse.core.analysis.settings import Settings
from misparse.core.render.errors import write_all_errors, write_errors
from misparse.core.scoring.layers import without_errors
lazy from misparse.cli.report import report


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
    with destination(output, format, settings, gold, system) as (out, format):
        comparison = compared(settings, gold, system)
        tell([*comparison.notes, *comparison.score.mismatches])
        if not any(comparison.iter_errors()):
            tell([without_errors(comparison)])
        if not (where or settings.classes):
            write_all_errors(
                comparison, format, out, None if out.isatty() else progress("explaining")
            )
        else:
            selected = comparison.where(where)
            tell(selected.hints)
            write_errors(comparison, selected, format, out)
