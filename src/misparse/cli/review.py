"""`misparse review`: list, mark, export, import and apply."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TextIO

import click

from misparse.cli.options import (
    OUTPUT,
    READING,
    WHERE,
    WRITING,
    compared,
    console,
    destination,
    options,
    tell,
)
from misparse.core.analysis.settings import Settings
from misparse.core.model.verdicts import VERDICTS
from misparse.core.support.notes import Notes
from misparse.core.support.output import write_records
from misparse.core.support.text import counted
lazy from misparse.core.analysis.corpus import Corpus
lazy from misparse.core.render.terminal.summary import headline
lazy from misparse.core.render.terminal.verdicts import overview
lazy from misparse.core.review import exchange, tables
lazy from misparse.core.review.importing import import_files
lazy from misparse.core.review.ledger import Ledger, Placed
lazy from misparse.core.review.outcome import Corrections
lazy from misparse.core.review.patch import write_copy
lazy from misparse.core.review.tables import Selection


def open_ledger(gold: str | None, settings: Settings) -> Ledger:

    corpus = Corpus.read(settings.treebank(gold, Notes())) if gold else None
    return Ledger.of(corpus, settings)


def select(ledger: Ledger, where: str, everything: bool = False) -> Selection:
    """The verdicts that a query selects: those on gold's own sentences, or `everything`."""
    ledger.refresh()
    verdicts = ledger.all()
    kept = verdicts if everything else ledger.on_gold(verdicts)
    if len(kept) < len(verdicts):
        unplaced = counted(len(verdicts) - len(kept), "unplaced verdict")
        tell([f"Left out {unplaced}; `review list GOLD --all` shows what is unplaced"])
    selection = tables.select(ledger, kept, where)
    tell(selection.hints)
    return selection


def show(
    ledger: Ledger, listed: Sequence[Placed], out: TextIO, *more: str, unplaced: bool = False
) -> None:

    console(out).print(overview(ledger, listed, *more, unplaced=unplaced))


@click.group()
def review() -> None:
    """List, export, import and apply verdicts."""


@review.command("list")
@click.argument("gold", required=False)
@click.argument("system", required=False)
@click.option("--all", "everything", is_flag=True, help="Also the unplaced verdicts.")
@options(WHERE, *WRITING, *READING)
def list_(
    gold: str | None,
    system: str | None,
    everything: bool,
    where: str,
    format: str | None,
    output: str | None,
    **reading: Any,
) -> None:
    """List the verdicts on GOLD, or all in the store. With SYSTEM, score the corrections."""

    settings = Settings(**reading)
    with destination(output, format, settings, *filter(None, (gold, system))) as (out, format):
        ledger = open_ledger(gold, settings)
        listed, reviewers, _ = select(ledger, where, everything)
        if format == "json":
            write_records(map(exchange.record, listed), (), format, out)
        elif format != "table":
            exchange.write(ledger, listed, format, out)
        elif gold and system:
            comparison, corrections = (
                compared(settings, gold, system),
                Corrections.of(ledger, listed, reviewers),
            )
            tell(corrections.left_out)
            scores = headline(comparison.score, corrections.score(comparison))
            show(ledger, listed, out, scores, unplaced=everything)
        else:
            show(ledger, listed, out, unplaced=everything)


@review.command()
@click.argument("gold")
@click.argument("system")
@click.argument("verdict", type=click.Choice(list(VERDICTS)), metavar="VERDICT")
@click.option("--where", required=True, metavar="QUERY", help="The errors to give it to.")
@click.option("--note", help="A note for each.")
@options(*READING)
def mark(
    gold: str, system: str, verdict: str, where: str, note: str | None, **reading: Any
) -> None:
    """Give a VERDICT to the errors that match, except those that you have judged already.

    VERDICT is gold-wrong, parser-wrong, both-acceptable, guideline or unsure.
    """

    settings = Settings(**reading)
    errors = compared(settings, gold, system).where(where)
    tell(errors.hints)
    marked = errors.analysis.ledger.give_to_all(errors.subjects(), verdict, note)
    click.echo(f"Marked {marked:,} of {counted(len(errors), 'error')}: {VERDICTS[verdict]}")


@review.command()
@click.argument("gold", required=False)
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
@options(OUTPUT, WHERE, *READING)
def export(
    gold: str | None,
    everything: bool,
    format: str | None,
    output: str | None,
    where: str,
    **reading: Any,
) -> None:
    """Write the verdicts on GOLD as data, as a list for an issue tracker, or as a patch."""

    if not gold and not everything:  # verdicts quote sentences, which may not be yours to share
        raise click.UsageError("name the GOLD file, or give --all")
    settings = Settings(**reading)
    format = format or exchange.SUFFIXES.get(Path(output or "").suffix.lower(), "jsonl")
    with destination(output, format, settings, *filter(None, [gold])) as (out, format):
        ledger = open_ledger(gold, settings)
        verdicts, reviewers, _ = select(ledger, where, everything)
        if format in exchange.IMPORTED:
            verdicts = verdicts + tables.withdrawals(ledger, where, everything)
        tell(exchange.write(ledger, verdicts, format, out, reviewers))


@review.command("import")
@click.argument("files", nargs=-1, required=True)
@click.option("--gold", metavar="GOLD", help="To match verdicts that were given on other releases.")
@options(*READING)
def import_(files: tuple[str, ...], gold: str | None, **reading: Any) -> None:
    """Add exported verdicts to the store, and show conflicts and agreement."""

    settings = Settings(**reading)
    read = [(file, exchange.read(file, settings.encoding.split(",")[-1])) for file in files]
    ledger = open_ledger(gold, settings)
    imported = import_files(ledger.store, ledger.reviewer, read)
    ledger.refresh()
    headline = f"Read {counted(imported.read, 'verdict')}, {imported.new:,} new"
    if imported.outdated:
        headline += f"; the store keeps a later version of {imported.outdated:,}"
    show(ledger, [], sys.stdout, headline)
    if gold:
        tell(Corrections.of(ledger, ledger.all()).left_out)


@review.command()
@click.argument("gold")
@click.option(
    "-o", "--output", required=True, metavar="PATH", help="The copy: a file, or a new folder."
)
@options(WHERE, *READING)
def apply(gold: str, output: str, where: str, **reading: Any) -> None:
    """Write a copy of GOLD with the corrections made."""

    settings = Settings(**reading)
    ledger = open_ledger(gold, settings)
    assert ledger.corpus
    verdicts, reviewers, _ = select(ledger, where)
    corrections = Corrections.of(ledger, verdicts, reviewers)
    write_copy(ledger.corpus, corrections.made, gold, output, settings.files())
    tell(
        [*corrections.left_out, f"{output}: {counted(len(corrections.made), 'sentence')} corrected"]
    )
