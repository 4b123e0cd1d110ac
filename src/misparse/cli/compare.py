"""`misparse compare`."""

import sys
from contextlib import nullcontext
from typing import Any, TextIO

import click

from misparse.cli.options import (
    READING,
    WHERE,
    WRITING,
    compared,
    console,
    destination,
    opened,
    options,
    tell,
)
from misparse.core.analysis.settings import Settings
from misparse.core.support.output import write_json, write_records
lazy from misparse.cli.score import Report, Request, write_reports
lazy from misparse.core.analysis.comparison.agreed import agreed
lazy from misparse.core.analysis.comparison.gate import failures, queries_among
lazy from misparse.core.analysis.comparison.systems import SystemComparison
lazy from misparse.core.analysis.evaluation import Errors
lazy from misparse.core.render.errors import write_errors
lazy from misparse.core.render.terminal.comparison import contest_tables


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="GOLD [NAME=]SYSTEM...")
@click.option(
    "--list",
    "listed",
    type=click.Choice(["fixed", "new", "shared"]),
    help="List these errors instead.",
)
@click.option(
    "--min", "floors", multiple=True, metavar="[METRIC=]F1", help="Exit with 1 below this score."
)
@click.option(
    "--not-worse",
    "guarded",
    multiple=True,
    metavar="WHAT",
    help="Exit with 1 if this got significantly worse: overall, classes, one class, or a query.",
)
@click.option(
    "--resamples",
    default=10_000,
    type=click.IntRange(100, 1_000_000),
    show_default=True,
    help="Raised if too few for the level.",
)
@click.option("--seed", default=0, type=click.IntRange(0), show_default=True)
@click.option(
    "--alpha", default=0.05, type=click.FloatRange(0, 0.5, min_open=True), show_default=True
)
@click.option("--no-gold", is_flag=True, help="Set two parsers' outputs against each other.")
@click.option("--agreed", metavar="FILE", help="With --no-gold: write the sentences they agree on.")
@options(WHERE, *WRITING, *READING)
def compare(
    files: tuple[str, ...],
    listed: str | None,
    floors: tuple[str, ...],
    guarded: tuple[str, ...],
    resamples: int,
    seed: int,
    alpha: float,
    no_gold: bool,
    agreed: str | None,
    where: str,
    format: str | None,
    output: str | None,
    **reading: Any,
) -> None:
    """Compare systems with the first: errors fixed and made, and whether that is chance."""

    gold, *systems = files
    settings = Settings(**reading)
    if no_gold or agreed:
        if not no_gold or len(files) != 2 or listed or floors or guarded:
            raise click.UsageError("give --no-gold with two outputs, and without --list or a gate")
        compare_without_gold(files, settings, where, agreed, format, output)
        return
    if len(systems) < (2 if guarded or listed else 1) or (listed and len(systems) > 2):
        raise click.UsageError("give GOLD, then the baseline, then the system to set against it")
    with destination(output, format, settings, *files) as (out, format):
        analyses = [compared(settings, gold, system) for system in systems]
        tell(dict.fromkeys(note for analysis in analyses for note in analysis.notes))
        queries = queries_among(guarded, analyses[0])
        contest = SystemComparison(analyses, where, queries, resamples, seed, alpha)
        reasons = failures(contest, floors, guarded)
        tell(contest.hints())
        if contest.resamples > resamples:
            tell(
                [f"using {contest.resamples:,} resamples: {resamples:,} are too few at this level"]
            )
        if listed:
            list_errors(contest, listed, format, out)
        else:
            show(contest, format, out)
    tell(reasons)
    sys.exit(bool(reasons))


def show(contest: SystemComparison, format: str, out: TextIO) -> None:

    if format == "table":
        console(out).print(contest_tables(contest))
    elif format == "json":
        write_json(contest.to_dict(), out)
    else:
        rows = [{**d.to_dict(), "signature": contest.signature()} for d in contest.differences]
        write_records(rows, list(rows[0]) if rows else [], format, out)


def list_errors(contest: SystemComparison, change: str, format: str, out: TextIO) -> None:

    (duel,) = contest.duels
    if coverage := duel.coverage(*(side.score.name for side in duel.sides)):
        tell([coverage])
    rows = duel.table.rows.filter(duel.table.condition(contest.where)[0], change=change)
    other, owner = duel.sides[::-1] if change == "fixed" else duel.sides
    write_errors(owner, Errors(owner, rows), format, out, other)


def compare_without_gold(
    files: tuple[str, ...],
    settings: Settings,
    where: str,
    path: str | None,
    format: str | None,
    output: str | None,
) -> None:

    with (
        destination(output, format, settings, *files) as (out, format),
        opened(path, [*files, *settings.files()]) if path else nullcontext() as sentences,
    ):
        comparison = compared(settings, files[0], files[1], is_gold=False)
        tell(comparison.notes)
        totals = comparison.where(where).by_class()
        count = 0
        for text in agreed(comparison):
            count += 1
            if sentences:
                sentences.write(text)
        comparison.score.agreed = count
        comparison.score.caveat = (
            f"There is no gold: {files[0]} stands in for it, so errors are only differences."
        )
        write_reports([Report(comparison.score, totals)], Request(where), format, out)
