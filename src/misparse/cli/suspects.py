"""`misparse suspects`."""

from typing import Any

import click

from misparse.cli.messages import tell
from misparse.cli.options import SETTINGS, WHERE, WRITING, new_study, options
from misparse.cli.output import open_output
from misparse.core.support.text import printable
lazy from misparse.core.review.suspects.suspects import Suspect, Suspects


@click.command()
@click.argument("gold")
@click.argument("systems", nargs=-1, metavar="[SYSTEM]...")
@click.option("--top", default=50, type=click.IntRange(1), show_default=True, help="How many.")
@options(WHERE, *WRITING, *SETTINGS)
def suspects(
    gold: str,
    systems: tuple[str, ...],
    top: int,
    where: str,
    format: str | None,
    path: str | None,
    **settings: Any,
) -> None:
    """List likely errors in the gold standard, best first."""
    study = new_study(gold, systems, settings)
    with open_output(path, format, study.inputs()) as output:
        corpus = study.corpus  # first, so that all of gold is read, even what the systems lack
        evaluations = study.evaluations()
        notes = dict.fromkeys(note for evaluation in evaluations for note in evaluation.notes)
        tell(note for note in notes if note.path != gold)  # gold's faults are among the suspects
        found = Suspects(corpus, evaluations, study.settings)
        rows, hints = found.table(study.ledger).where(where)
        tell(hints)
        listed = (found[rank] for rank in rows["rank"].head(top))
        if output.format == "table":
            for number, suspect in enumerate(listed, 1):
                output.file.write(paragraph(number, suspect))
        else:
            columns = list(Suspect(0, None, 0, 0, "", 0, "").to_dict())
            output.write_records((suspect.to_dict() for suspect in listed), columns)


def paragraph(number: int, suspect: Suspect) -> str:
    """Return an entry of the list: where the suspect is, its words, and why it is suspected."""
    sent_id = f" ({suspect.sent_id})" if suspect.sent_id else ""
    place = f"{number}. Sentence {suspect.sentence}{sent_id}, word {suspect.start + 1}"
    lines = [place, suspect.context, suspect.reason, *suspect.support()]
    return "\n   ".join(map(printable, lines)) + "\n\n"
