"""Tables for the terminal that compare several systems, or show the effects of rules."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from misparse.core.render.scores import coverage, f1_rows, warnings
from misparse.core.render.tables import Table
from misparse.core.render.terminal.canvas import text
from misparse.core.render.terminal.tables import rich_table
lazy from misparse.core.analysis.comparison.systems import SystemComparison
lazy from misparse.core.render.differences import (
    UNITS,
    change_and_interval,
    counts_of,
    significance,
)
lazy from misparse.core.render.report.panels import names_of
lazy from misparse.core.review.rules.effects import Effect


def comparison_tables(comparison: SystemComparison, for_screen: bool = False) -> Group:
    """Return the systems' scores and costs side by side, and the tests of their differences.

    A screen is read from the top and has little room, so it gets short names and the tests first.
    """
    if for_screen:
        names = names_of(comparison.evaluations)
    else:
        names = [evaluation.score.name for evaluation in comparison.evaluations]
    parts = [*score_section(comparison, names), Text(), cost_table(comparison, names)]
    if comparison.changes:
        tests = test_section(comparison, names)
        parts = [*tests, Text(), *parts] if for_screen else [*parts, Text(), *tests]
    return Group(*parts, text(comparison.signature(), "dim"))


def score_section(comparison: SystemComparison, names: list[str]) -> list[RenderableType]:
    """Return each system's F1 by every metric, its error reduction and its coverage."""
    scores = [evaluation.score for evaluation in comparison.evaluations]
    reductions = [changes.error_reduction() for changes in comparison.changes]
    rows = f1_rows(scores)
    rows.append(["error reduction %", None, *reductions])
    parts: list[RenderableType] = [rich_table(Table(["F1", *names], rows)), Text()]
    for name, score in zip(names, scores):
        parts.append(text(f"{name}: {coverage(score)}"))
        parts += [text(warning, "yellow") for warning in warnings(score)]
    if comparison.where:
        note = f"Below, all but the row overall count only errors where {comparison.where}"
        parts.append(text(note, "yellow"))
    return parts


def cost_table(comparison: SystemComparison, names: list[str]) -> RenderableType:
    """Return what each class of error costs each system."""
    costs = [
        {total.class_: total.cost for total in errors.by_class()} for errors in comparison.selected
    ]
    rows = [[name, *(own.get(name, 0.0) for own in costs)] for name in comparison.classes]
    return rich_table(Table(["cost", *names], rows))


def test_section(comparison: SystemComparison, names: list[str]) -> list[RenderableType]:
    """Return a table of tests for each system but the baseline."""
    baseline = names[0]
    parts: list[RenderableType] = []
    for name, changes in zip(names[1:], comparison.changes):
        differences = comparison.differences_in(changes)
        parts.append(text(f"{name} against {baseline}", "bold"))
        if lost := changes.coverage(baseline, name):
            overall = differences[0]
            parts.append(text(f"{lost} F1 there is {overall.before:.2f} → {overall.after:.2f}."))
        rows = []
        for difference in differences:
            change, low, high = change_and_interval(difference)
            test = [f"{low}..{high}", difference.p, significance(difference)]
            rows.append([*counts_of(difference), change, *test])
        columns = ["", "fixed", "new", "shared", "change", "interval", "p", ""]
        parts += [rich_table(Table(columns, rows), left=(0, len(columns) - 1)), Text()]
    parts.append(text(f"{UNITS} Intervals and p are corrected for the number of tests.", "dim"))
    return parts


def effects_table(effects: Sequence[Effect], narrow: bool = False) -> RenderableType:
    """Return what each rule would fix and break, without the columns that are empty."""
    records = [effect.to_dict() for effect in effects]
    keys = [key for key in records[0] if any(record[key] is not None for record in records)]
    reduction = "red. %" if narrow else "reduction %"
    headings = [key.replace("error_reduction", reduction).removeprefix("in_") for key in keys]
    table = rich_table(Table(headings, [[record[key] for key in keys] for record in records]))
    if narrow:
        table.padding = (0, 0, 0, 0)
    return table
