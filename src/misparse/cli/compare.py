"""`misparse compare`."""

import sys
from contextlib import ExitStack
from typing import Any

import click

from misparse.cli.messages import tell, tell_notes
from misparse.cli.options import SETTINGS, WHERE, WRITING, new_study, options
from misparse.cli.output import Output, open_output
from misparse.core.analysis.comparison.changes import Change
from misparse.core.analysis.errors import Errors
from misparse.core.analysis.study import Study
from misparse.core.support.output import write_json
lazy from misparse.cli.score import write_summaries
lazy from misparse.core.analysis.comparison.agreed import agreed_sentences
lazy from misparse.core.analysis.comparison.gate import empty_classes, failures, queries_among
lazy from misparse.core.analysis.comparison.systems import SystemComparison
lazy from misparse.core.analysis.summary import Summary
lazy from misparse.core.render.terminal.comparison import comparison_tables


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="GOLD [NAME=]SYSTEM...")
@click.option(
    "--list",
    "listed",
    type=click.Choice(list(map(str, Change))),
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
@options(WHERE, *WRITING, *SETTINGS)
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
    path: str | None,
    **settings: Any,
) -> None:
    """Compare systems with the first: errors fixed and made, and whether that is chance."""
    gold, *systems = files
    study = new_study(gold, systems, settings, is_gold=not no_gold)
    if no_gold or agreed:
        if not no_gold or len(files) != 2 or listed or floors or guarded:
            raise click.UsageError("give --no-gold with two outputs, and without --list or a gate")
        with open_output(path, format, study.inputs()) as output:
            write_agreement(study, where, agreed, output)
        return
    fewest = 2 if guarded or listed else 1
    if len(systems) < fewest or (listed and len(systems) > 2):
        raise click.UsageError("give GOLD, then the baseline, then the system to set against it")

    with open_output(path, format, study.inputs()) as output:
        tell_notes(study)
        queries = queries_among(guarded, study)
        comparison = SystemComparison(study, where, queries, resamples, seed, alpha)
        reasons = failures(comparison, floors, guarded)
        tell(comparison.hints())
        tell(empty_classes(comparison, guarded))
        if comparison.resamples > resamples:
            used = f"using {comparison.resamples:,} resamples"
            tell([f"{used}: {resamples:,} are too few at this level"])
        if listed:
            write_changed_errors(comparison, listed, output)
        else:
            write_comparison(comparison, output)
    if reasons:
        tell(reasons)
        sys.exit(1)


def write_comparison(comparison: SystemComparison, output: Output) -> None:
    if output.format == "table":
        output.show(comparison_tables(comparison))
    elif output.format == "json":
        write_json(comparison.to_dict(), output.file)
    else:
        signature = comparison.signature()
        rows = [{**each.to_dict(), "signature": signature} for each in comparison.differences]
        output.write_records(rows, list(rows[0]) if rows else [])


def write_changed_errors(comparison: SystemComparison, change: str, output: Output) -> None:
    """Write the errors that the second of two systems fixed, made, or shares with the first."""
    (changes,) = comparison.changes
    if coverage := changes.coverage(changes.baseline.score.name, changes.system.score.name):
        tell([coverage])
    rows, _ = changes.table.where(comparison.where)
    owner, other = changes.owners(change)
    output.write_errors(owner, Errors(owner, rows.filter(change=change)), beside=other)


def write_agreement(study: Study, where: str, agreed_path: str | None, output: Output) -> None:
    """Write how two parsers differ and, given a path, the sentences on which they agree."""
    with ExitStack() as stack:
        agreed = None
        if agreed_path:
            path = None if agreed_path == "-" else agreed_path
            agreed = stack.enter_context(open_output(path, "table", study.inputs()))
        evaluation = study.evaluation()
        classes = evaluation.where(where).by_class()
        score = evaluation.score
        score.agreed = 0
        for sentence in agreed_sentences(evaluation):
            score.agreed += 1
            if agreed:
                agreed.file.write(sentence)
        score.caveat = (
            f"There is no gold: {study.gold} stands in for it, so errors are only differences."
        )
        write_summaries([Summary(score, evaluation.notes, classes, where)], output)
