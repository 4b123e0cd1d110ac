"""`misparse suspects`."""

from typing import Any

import click

from misparse.cli.options import (
    READING,
    WHERE,
    WRITING,
    compared,
    destination,
    options,
    tell,
)
from misparse.core.analysis.settings import Settings
from misparse.core.support.output import write_records
from misparse.core.support.text import printable
lazy from misparse.cli.review import open_ledger
lazy from misparse.core.review.suspects import Suspect, Suspects


@click.command()
@click.argument("gold")
@click.argument("systems", nargs=-1, metavar="[SYSTEM]...")
@click.option("--top", default=50, type=click.IntRange(1), show_default=True, help="How many.")
@options(WHERE, *WRITING, *READING)
def suspects(
    gold: str,
    systems: tuple[str, ...],
    top: int,
    where: str,
    format: str | None,
    output: str | None,
    **reading: Any,
) -> None:
    """List likely errors in the gold standard, best first."""

    settings = Settings(**reading)
    with destination(output, format, settings, gold, *systems) as (out, format):
        ledger = open_ledger(gold, settings)
        assert ledger.corpus
        comparisons = [compared(settings, gold, system) for system in systems]
        tell(note for comparison in comparisons for note in comparison.notes if note.path != gold)
        found = Suspects(ledger.corpus, comparisons, settings)
        table = found.table(ledger)
        condition, hints = table.condition(where)
        tell(hints)
        listed = (found[rank] for rank in table.rows.filter(condition)["rank"].head(top))
        if format != "table":
            columns = list(Suspect(0, None, 0, 0, "", 0, "").to_dict())
            write_records((suspect.to_dict() for suspect in listed), columns, format, out)
            return
        for number, suspect in enumerate(listed, 1):
            name = f" ({suspect.sent_id})" if suspect.sent_id else ""
            lines = [suspect.context, suspect.reason, *suspect.support()]
            out.write(
                printable(f"{number}. Sentence {suspect.sentence}{name}, word {suspect.start + 1}")
            )
            out.write("".join(f"\n   {printable(line)}" for line in lines) + "\n\n")
