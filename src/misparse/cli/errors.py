"""`misparse errors`."""

from typing import Any

import click

from misparse.cli.messages import tell, tell_notes
from misparse.cli.options import SETTINGS, WHERE, WRITING, new_study, options
from misparse.cli.output import REPORT_FORMATS, open_output
from misparse.core.render.errors import all_records, error_columns
lazy from misparse.core.render.report.contents import Report
lazy from misparse.core.render.report.export import print_report
lazy from misparse.core.scoring.layers import without_errors


@click.command()
@click.argument("gold")
@click.argument("system")
@options(WHERE, *WRITING, *SETTINGS)
def errors(
    gold: str, system: str, where: str, format: str | None, path: str | None, **settings: Any
) -> None:
    """List the errors, drawn or as data."""
    study = new_study(gold, [system], settings)
    with open_output(path, format, study.inputs()) as output:
        evaluation = study.evaluation()
        tell_notes(study)
        tell(evaluation.score.mismatches)
        if not any(evaluation.iter_errors()):
            tell([without_errors(evaluation)])

        if output.format in REPORT_FORMATS:
            report = Report(study, where)
            tell(report.hints())
            print_report(report, output.format, path, output.file)
        elif where or study.settings.classes:  # only queries need the table of errors, and Polars
            selected = evaluation.where(where)
            tell(selected.hints)
            output.write_errors(evaluation, selected)
        elif output.format == "table":
            output.write_errors(evaluation, evaluation.iter_errors())
        else:
            # On a terminal, a line of progress would run into the records.
            progress = None if output.file.isatty() else evaluation.progress
            output.write_records(all_records(evaluation, progress), error_columns())
