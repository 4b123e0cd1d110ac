"""`misparse review`: list, mark, export, import and apply."""

import sys
from pathlib import Path
from typing import Any

import click

from misparse.cli.messages import tell
from misparse.cli.options import OUTPUT, SETTINGS, WHERE, WRITING, new_study, options
from misparse.cli.output import REPORT_FORMATS, Output, format_of, open_output
from misparse.core.model.verdicts import VERDICTS
from misparse.core.review.study import ReviewedStudy
from misparse.core.support.text import counted
lazy from misparse.core.render.scores import headline
lazy from misparse.core.render.terminal.verdicts import overview
lazy from misparse.core.review import exchange
lazy from misparse.core.review.importing import import_files
lazy from misparse.core.review.ledger import Ledger
lazy from misparse.core.review.outcome import Corrections
lazy from misparse.core.review.patch import write_copy
lazy from misparse.core.review.selection import select_verdicts, withdrawals


def ledger_of(study: ReviewedStudy) -> Ledger:
    """Return the verdicts on gold or, if no gold was named, all those in the store."""
    return study.ledger if study.gold else Ledger.of(None, study.settings)


@click.group()
def review() -> None:
    """List, export, import and apply verdicts."""


@review.command("list")
@click.argument("gold", default="")
@click.argument("system", required=False)
@click.option("--all", "everything", is_flag=True, help="Also the unplaced verdicts.")
@options(WHERE, *WRITING, *SETTINGS)
def list_(
    gold: str,
    system: str | None,
    everything: bool,
    where: str,
    format: str | None,
    path: str | None,
    **settings: Any,
) -> None:
    """List the verdicts on GOLD, or all in the store. With SYSTEM, score the corrections."""
    study = new_study(gold, [system] if system else [], settings)
    with open_output(path, format, study.inputs()) as output:
        ledger = ledger_of(study)
        selection = select_verdicts(ledger, where, unplaced=everything)
        tell(selection.hints)
        if output.format == "table":
            headlines = []
            if gold and system:
                evaluation = study.evaluation()
                corrections = Corrections.of(ledger, selection.verdicts, selection.reviewers)
                tell(corrections.left_out)
                headlines.append(headline(evaluation.score, corrections.score(evaluation)))
            output.show(overview(ledger, selection.verdicts, *headlines, unplaced=everything))
        elif output.format in exchange.IMPORTED:
            exchange.write(ledger, selection.verdicts, output.format, output.file)
        else:
            output.write_records(map(exchange.record, selection.verdicts), ())


@review.command()
@click.argument("gold")
@click.argument("system")
@click.argument("verdict", type=click.Choice(list(VERDICTS)), metavar="VERDICT")
@click.option("--where", required=True, metavar="QUERY", help="The errors to give it to.")
@click.option("--note", help="A note for each.")
@options(*SETTINGS)
def mark(
    gold: str, system: str, verdict: str, where: str, note: str | None, **settings: Any
) -> None:
    """Give a VERDICT to the errors that match, except those that you have judged already.

    VERDICT is gold-wrong, parser-wrong, both-acceptable, guideline or unsure.
    """
    study = new_study(gold, [system], settings)
    errors = study.evaluation().where(where)
    tell(errors.hints)
    marked = study.mark(study.evaluation(), errors, verdict, note)
    click.echo(f"Marked {marked:,} of {counted(len(errors), 'error')}: {VERDICTS[verdict]}")


@review.command()
@click.argument("gold", default="")
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help="Also the unplaced verdicts; with no GOLD, every treebank's.",
)
@click.option(
    "--format",
    type=click.Choice(["jsonl", "csv", "markdown", "patch"]),
    help="[default: jsonl, or as -o suggests]",
)
@options(OUTPUT, WHERE, *SETTINGS)
def export(
    gold: str, everything: bool, format: str | None, path: str | None, where: str, **settings: Any
) -> None:
    """Write the verdicts on GOLD as data, as a list for an issue tracker, or as a patch."""
    if not gold and not everything:  # verdicts quote sentences, which may not be yours to share
        raise click.UsageError("name the GOLD file, or give --all")
    study = new_study(gold, [], settings)
    with open_output(path, format or export_format(path), study.inputs()) as output:
        ledger = ledger_of(study)
        selection = select_verdicts(ledger, where, unplaced=everything)
        tell(selection.hints)
        verdicts = selection.verdicts
        if output.format in REPORT_FORMATS:
            output.write_records(map(exchange.record, verdicts), ())
            return
        if output.format in exchange.IMPORTED:
            verdicts = verdicts + withdrawals(ledger, where, everything)
        tell(exchange.write(ledger, verdicts, output.format, output.file, selection.reviewers))


def export_format(path: str | None) -> str:
    """Return the format that a name suggests: one for exchange, one for a table, or JSON Lines."""
    if for_exchange := exchange.SUFFIXES.get(Path(path or "").suffix.lower()):
        return for_exchange
    return format_of(path) if format_of(path) in REPORT_FORMATS else "jsonl"


@review.command("import")
@click.argument("files", nargs=-1, required=True)
@click.option(
    "--gold",
    default="",
    metavar="GOLD",
    help="To match verdicts that were given on other releases.",
)
@options(*SETTINGS)
def import_(files: tuple[str, ...], gold: str, **settings: Any) -> None:
    """Add exported verdicts to the store, and show conflicts and agreement."""
    study = new_study(gold, [], settings)
    encoding = study.settings.encoding.split(",")[-1]  # of two, the first is gold's
    exports = [(file, exchange.read(file, encoding)) for file in files]
    ledger = ledger_of(study)
    imported = import_files(ledger.store, ledger.reviewer, exports)
    ledger.refresh()
    outcome = f"Read {counted(imported.read, 'verdict')}, {imported.new:,} new"
    if imported.outdated:
        outcome += f"; the store keeps a later version of {imported.outdated:,}"
    Output(sys.stdout, "table").show(overview(ledger, [], outcome))
    if gold:
        tell(Corrections.of(ledger, ledger.all()).left_out)


@review.command()
@click.argument("gold")
@click.option(
    "-o", "--output", required=True, metavar="PATH", help="The copy: a file, or a new folder."
)
@options(WHERE, *SETTINGS)
def apply(gold: str, output: str, where: str, **settings: Any) -> None:
    """Write a copy of GOLD with the corrections made."""
    study = new_study(gold, [], settings)
    selection = select_verdicts(study.ledger, where)
    tell(selection.hints)
    corrections = Corrections.of(study.ledger, selection.verdicts, selection.reviewers)
    write_copy(study.corpus, corrections.made, gold, output, study.inputs())
    tell(corrections.left_out)
    tell([f"{output}: {counted(len(corrections.made), 'sentence')} corrected"])
