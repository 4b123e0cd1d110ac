"""The tables in each section of a report."""

from collections.abc import Iterator

from misparse.core.errors.classes import BLAME
from misparse.core.model.quoting import listing
from misparse.core.render.report.contents import Report
from misparse.core.render.scores import f1_rows, further_tables, metrics_table
from misparse.core.render.tables import Table
from misparse.core.review.exchange import shown_record
from misparse.core.review.outcome import Corrections
lazy from misparse.core.analysis.comparison.systems import Difference
lazy from misparse.core.render.differences import (
    UNITS,
    change_and_interval,
    counts_of,
    significance,
)

MIDDLE = 0.5  # of a chart of changes, where no change is


def system_tables(report: Report) -> list[Table]:
    """Return every table but that of the verdicts. A report on gold alone has none."""
    if not report.systems:
        return []
    return [
        *score_tables(report),
        *class_tables(report),
        *comparison_tables(report),
        *slice_tables(report),
    ]


def score_tables(report: Report) -> Iterator[Table]:
    """Yield the tables of metrics and of coverage, and any further ones that a score has."""
    names = [system.name for system in report.systems]
    scores = [system.evaluation.score for system in report.systems]
    if len(scores) > 1:
        yield Table(["metric", *names], f1_rows(scores), "F1 of each system")
    else:
        yield metrics_table(scores[0], names[0])
    yield coverage_table(report)
    for score, name in zip(scores, names):
        yield from further_tables(score, name)


def coverage_table(report: Report) -> Table:
    """Return how many sentences each system was scored on, above the warnings about its score."""
    rows = []
    warnings = []
    for system in report.systems:
        count = system.evaluation.score.sentences
        rows.append(
            [system.name, count.gold, count.scored, count.failed, count.left_out, count.unpaired]
        )
        warnings += [f"{system.name}: {warning}" for warning in system.warnings()]
    columns = ["system", "gold", "scored", "failed", "left out", "unpaired"]
    return Table(columns, rows, "Coverage, in sentences", " ".join(warnings))


def class_tables(report: Report) -> Iterator[Table]:
    """Yield each system's errors by class. The bars of all the tables share one scale."""
    costs = [total.cost for system in report.systems for total in system.classes]
    highest = max(costs, default=0) or 1
    for system in report.systems:
        blamed = BLAME if system.evaluation.oracle else ()
        rows = []
        for total in system.classes:
            shares = [total.blame.get(who, 0.0) for who in blamed]
            rows.append([total.class_, total.errors, total.items, total.cost, *shares])
        metric = system.evaluation.score.main_metric
        note = f"Cost is in points of F1 ({metric}); items are those missing or extra."
        if report.where:
            note += f" Only errors where {report.where}"
        yield Table(
            ["class", "errors", "items", "cost", *blamed],
            rows,
            f"Errors of {system.name} by class",
            note,
            bars=[(0, total.cost / highest) for total in system.classes],
        )


def comparison_tables(report: Report) -> Iterator[Table]:
    """Yield the tests of each later system against the first."""
    comparison = report.comparison
    if not comparison:
        return
    legend = (
        f"{UNITS} Its interval (low to high, {1 - comparison.alpha:.0%}) and p are corrected for "
        "the number of tests. A shared error may be of another class in each system."
    )
    baseline, *others = report.systems
    for system, changes in zip(others, comparison.changes):
        differences = comparison.differences_in(changes)
        yield Table(
            ["class", "fixed", "new", "shared", "change", "low", "high", "p", "significant"],
            [
                [*counts_of(each), *change_and_interval(each), each.p, significance(each) or "no"]
                for each in differences
            ],
            f"{system.name} against {baseline.name}",
            f"{changes.coverage(baseline.name, system.name)} {legend}".strip(),
            bars=interval_bars(differences),
        )


def interval_bars(differences: list[Difference]) -> list[tuple[float, float]]:
    """Return a bar for each interval. The overall one is in other units, so its bar is empty."""
    of_errors = differences[1:]
    scale = 2 * max((max(-each.low, each.high) for each in of_errors), default=0) or 1
    bars = [(MIDDLE + each.low / scale, MIDDLE + each.high / scale) for each in of_errors]
    return [(MIDDLE, MIDDLE), *bars]


def slice_tables(report: Report) -> Iterator[Table]:
    """Yield each system's scores by each field that was asked for."""
    for field in report.by:
        for system in report.systems:
            frame = system.evaluation.by(field)
            table = Table.of_frame(frame, f"Scores of {system.name} by {field}", field)
            table.bars = [(0, f1 / 100) for f1 in frame["f1"]]
            yield table


def verdict_table(report: Report) -> Table:
    """Return the verdicts, above what each system would score with their corrections made."""
    columns = ["sentence", "class", "text", "verdict", "status", "reviewer", "correction", "note"]
    rows = [[record[name] for name in columns] for record in map(shown_record, report.verdicts)]
    corrections = Corrections.of(report.study.ledger, report.verdicts)
    note = ""
    if corrections.made and report.systems:
        scores = [
            f"{system.name} would score {corrections.score(system.evaluation).f1:.2f}"
            for system in report.systems
        ]
        note = f"With these corrections made to gold, {listing(scores)}."
    return Table(columns, rows, "Verdicts", note)
