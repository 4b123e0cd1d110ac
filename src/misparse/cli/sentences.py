"""`misparse sentences`."""

from typing import Any

import click

from misparse.cli.messages import tell, tell_notes
from misparse.cli.options import SETTINGS, WRITING, new_study, options
from misparse.cli.output import open_output
lazy from misparse.core.analysis.tables.figures import plain_sentences, scored_sentences
lazy from misparse.core.render.tables import Table
lazy from misparse.core.render.terminal.tables import rich_table


@click.command()
@click.argument("gold")
@click.argument("system", required=False)
@click.option("--where", default="", metavar="QUERY", help="Only the sentences that match.")
@options(*WRITING, *SETTINGS)
def sentences(
    gold: str, system: str | None, where: str, format: str | None, path: str | None, **settings: Any
) -> None:
    """List sentences, each with its own scores if there is a SYSTEM."""
    study = new_study(gold, [system] if system else [], settings)
    with open_output(path, format, study.inputs()) as output:
        tell_notes(study)
        shown = ["sentence.text", "sentence", "len"]
        if system:
            table = scored_sentences(study.evaluation())
            shown += ["errors", "cost"]
        else:
            table = plain_sentences(study.corpus, study)
        rows, hints = table.where(where)
        tell(hints)
        if output.format == "table":
            output.show(rich_table(Table(shown, rows.select(shown).rows())))
        else:
            output.write_records(rows.iter_rows(named=True), rows.columns)
