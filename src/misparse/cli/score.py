"""`misparse score`."""

from dataclasses import dataclass, field
from typing import Any, Literal, TextIO

import click
lazy from rich.console import RenderableType

from misparse.cli.options import (
    READING,
    WHERE,
    WRITING,
    compared,
    console,
    destination,
    options,
    progress,
    tell,
)
from misparse.core.analysis.run.scoring_run import nothing
from misparse.core.analysis.settings import Settings
from misparse.core.scoring.layers import without_errors
from misparse.core.scoring.result import Score
from misparse.core.support.output import rounded, write_json, write_records
from misparse.core.support.paths import name_of
lazy from misparse.core.analysis.totals import ClassTotal, score_with_classes
lazy from misparse.core.render.terminal import summary
lazy from misparse.core.render.terminal.canvas import text

Records = list[dict[str, Any]]


@dataclass
class Request:
    """What is wanted besides the scores."""

    where: str = ""
    by: tuple[str, ...] = ()
    confusions: tuple[Literal["label", "tag"], ...] = ()


@dataclass
class Report:
    score: Score
    classes: list[ClassTotal] | None = None
    slices: dict[str, Records] = field(default_factory=dict)
    confusions: dict[str, Records] = field(default_factory=dict)
    remark: str | None = None  # in place of the classes, if there are no errors

    def tables(self) -> dict[str, Any]:
        """What was asked for besides the scores, as data."""
        classes = None if self.classes is None else [total.to_dict() for total in self.classes]
        tables = {
            "classes": classes,
            "slices": self.slices or None,
            "confusions": self.confusions or None,
        }
        return {name: table for name, table in tables.items() if table is not None}

    def records(self) -> Records:
        """Flat rows: those of the tables that were asked for, or else one for each metric."""
        name, tables = {"name": self.score.name}, self.tables()
        rows = [{**name, "by": "class", **row} for row in tables.get("classes", ())]
        rows += [{**name, "by": by, **row} for by, table in self.slices.items() for row in table]
        rows += [
            {**name, "confused": of, **row}
            for of, table in self.confusions.items()
            for row in table
        ]
        if not tables:
            rows = [{**name, "metric": n, **m.to_dict()} for n, m in self.score.metrics.items()]
        return [{**row, "signature": self.score.signature} for row in rows]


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
@options(WHERE, *WRITING, *READING)
def score(
    gold: str,
    systems: tuple[str, ...],
    by: tuple[str, ...],
    confusions: tuple[Literal["label", "tag"], ...],
    where: str,
    format: str | None,
    output: str | None,
    **reading: Any,
) -> None:
    """Print scores, coverage and error classes."""
    print_scores(gold, systems, Settings(**reading), Request(where, by, confusions), format, output)


def print_scores(
    gold: str,
    systems: tuple[str, ...],
    settings: Settings,
    request: Request,
    format: str | None = None,
    output: str | None = None,
) -> None:
    with destination(output, format, settings, gold, *systems) as (out, format):
        with_classes = format == "table" or "class" in request.by or bool(request.where)
        reports = [report(gold, system, settings, request, with_classes) for system in systems]
        for system, each in zip(systems, reports):
            if format == "table" and not each.classes and not request.where:
                each.remark = without_errors(compared(settings, gold, system))
        write_reports(reports, request, format, out)


def write_reports(reports: list[Report], request: Request, format: str, out: TextIO) -> None:
    if format == "table":
        show(reports, request, out)
    elif format == "json":
        scores = [{**report.score.to_dict(), **report.tables()} for report in reports]
        write_json({"signature": reports[0].score.signature, "systems": scores}, out)
    else:
        tell(f"{r.score.name}: {mismatch}" for r in reports for mismatch in r.score.mismatches)
        records = [record for report in reports for record in report.records()]
        columns = list({name: None for record in records for name in record})
        write_records(records, columns, format, out)


def report(
    gold: str, system: str, settings: Settings, request: Request, with_classes: bool
) -> Report:
    """Does no more work than is asked for: counting, then explaining, then indexing."""
    by = [name for name in request.by if name != "class"]
    if not (by or request.confusions or request.where or settings.classes or settings.oracle):
        scoring, shown = settings.scoring(gold, system), progress(f"scoring {system}")
        classes = None
        if with_classes:
            classes = score_with_classes(scoring, shown)
        else:
            scoring.run(nothing, shown)
        tell(scoring.notes)
        return Report(scoring.score(name_of(system)), classes)
    comparison = compared(settings, gold, system)
    tell(comparison.notes)
    if not (with_classes or by or request.confusions):
        return Report(comparison.score)
    analysis = comparison
    selected = analysis.where(request.where)
    tell(selected.hints)
    return Report(
        comparison.score,
        selected.by_class() if with_classes else None,
        {name: list(map(rounded, analysis.by(name).to_dicts())) for name in by},
        {of: analysis.confusions(of).to_dicts() for of in request.confusions},
    )


def show(reports: list[Report], request: Request, out: TextIO) -> None:

    for number, report in enumerate(reports):
        more: list[RenderableType] = [text(report.remark)] if report.remark else []
        if request.where:
            more.append(text(f"The classes count only errors where {request.where}", "yellow"))
        for by, rows in report.slices.items():
            columns = [name for name in rows[0] if name != "query"] if rows else ["value"]
            more.append(
                summary.table([by, *columns[1:]], ([row[c] for c in columns] for row in rows))
            )
        for of, rows in report.confusions.items():
            cells = ([row["gold"], row["system"], row["count"]] for row in rows)
            more.append(summary.table([f"gold {of}", "taken for", "count"], cells, words=(0, 1)))
        console(out).print(
            *[""] * (number > 0), summary.summary(report.score, report.classes or [], *more)
        )
