"""`misparse score`."""

from collections.abc import Sequence
from typing import Any

import click

from misparse.cli.messages import tell
from misparse.cli.options import SETTINGS, WHERE, WRITING, new_study, options
from misparse.cli.output import Output, open_output
from misparse.core.analysis.study import Study
from misparse.core.analysis.summary import (
    Confused,
    Request,
    Summary,
    remaining_differences,
    summarize,
)
from misparse.core.support.output import write_json
lazy from misparse.core.render.terminal.summary import requested_summary


@click.command()
@click.argument("gold")
@click.argument("systems", nargs=-1, required=True, metavar="SYSTEM...")
@click.option(
    "--by",
    multiple=True,
    metavar="FIELD",
    help="Scores by label, tag, construction, predicate, len, distance, direction, depth, doc, "
    "file, genre, unseen or a feature such as Case; or costs by class.",
)
@click.option(
    "--confusions",
    multiple=True,
    type=click.Choice(["label", "tag"]),
    help="What was taken for what.",
)
@options(WHERE, *WRITING, *SETTINGS)
def score(
    gold: str,
    systems: tuple[str, ...],
    by: tuple[str, ...],
    confusions: tuple[Confused, ...],
    where: str,
    format: str | None,
    path: str | None,
    **settings: Any,
) -> None:
    """Print scores, coverage and error classes."""
    print_scores(new_study(gold, systems, settings), where, by, confusions, format, path)


def print_scores(
    study: Study,
    where: str,
    by: Sequence[str] = (),
    confusions: Sequence[Confused] = (),
    format: str | None = None,
    path: str | None = None,
) -> None:
    """Write the summary of each system. A table for people always has the classes of error."""
    with open_output(path, format, study.inputs()) as output:
        is_for_people = output.format == "table"
        request = Request(
            classes=is_for_people or "class" in by or bool(where),
            where=where,
            slices=[field for field in by if field != "class"],
            confusions=confusions,
        )
        summaries = []
        for system in study.systems:
            # With a study of its own, a system leaves memory before the next one is read.
            alone = type(study)(study.gold, [system], study.settings, study.progress)
            summary = summarize(alone, request)
            if is_for_people and not where and not summary.classes:
                summary.remark = remaining_differences(alone)
            summaries.append(summary)
        write_summaries(summaries, output)


def write_summaries(summaries: Sequence[Summary], output: Output) -> None:
    """Write some systems' summaries, after their notes."""
    tell(dict.fromkeys(note for summary in summaries for note in summary.notes))
    if output.format == "table":
        for index, summary in enumerate(summaries):
            if index > 0:
                output.show("")
            output.show(requested_summary(summary))
    elif output.format == "json":
        systems = [summary.to_dict() for summary in summaries]
        write_json({"signature": summaries[0].score.signature, "systems": systems}, output.file)
    else:
        records = []
        for summary in summaries:
            # Rows have no place for these warnings.
            tell(f"{summary.score.name}: {mismatch}" for mismatch in summary.score.mismatches)
            records += summary.records()
        columns = dict.fromkeys(name for record in records for name in record)
        output.write_records(records, list(columns))
