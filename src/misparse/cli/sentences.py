"""`misparse sentences`."""

from typing import Any

import click

from misparse.cli.options import (
    READING,
    WRITING,
    compared,
    console,
    destination,
    options,
    tell,
)
from misparse.core.analysis.settings import Settings
from misparse.core.support.notes import Notes
from misparse.core.support.output import write_records
lazy from misparse.core.analysis.corpus import Corpus
lazy from misparse.core.analysis.tables.outcomes import plain_sentences, scored_sentences
lazy from misparse.core.render.terminal.summary import table
lazy from misparse.core.review.ledger import Ledger


@click.command()
@click.argument("gold")
@click.argument("system", required=False)
@click.option("--where", default="", metavar="QUERY", help="Only the sentences that match.")
@options(*WRITING, *READING)
def sentences(
    gold: str,
    system: str | None,
    where: str,
    format: str | None,
    output: str | None,
    **reading: Any,
) -> None:
    """List sentences, each with its own scores if there is a SYSTEM."""

    settings, systems = Settings(**reading), [system] if system else []
    with destination(output, format, settings, gold, *systems) as (out, format):
        if system:
            analysis = compared(settings, gold, system)
            found, notes = scored_sentences(analysis), analysis.notes
        else:
            corpus = Corpus.read(settings.treebank(gold, Notes()))
            found = plain_sentences(corpus, Ledger.of(corpus, settings))
            notes = list(corpus.treebank.notes)
        condition, hints = found.condition(where)
        tell([*notes, *hints])
        rows = found.rows.filter(condition)
        if format == "table":
            shown = ["sentence.text", "sentence", "len", *["errors", "cost"] * bool(system)]
            console(out).print(table(shown, rows.select(shown).rows()))
        else:
            write_records(rows.iter_rows(named=True), rows.columns, format, out)
