"""Several systems, and the effects of rules, as tables for people."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from misparse.core.analysis.comparison.systems import Difference, SystemComparison
from misparse.core.render.terminal import short_name
from misparse.core.render.terminal.canvas import text
from misparse.core.render.terminal.summary import coverage, shown_metrics, table, warnings
from misparse.core.review.rules.effects import Effect


def contest_tables(contest: SystemComparison, for_screen: bool = False) -> Group:
    """A screen is read from the top and has little room, so it gets the tests first."""
    scores = [analysis.score for analysis in contest.analyses]
    short = [short_name(analysis) for analysis in contest.analyses]
    names = short if for_screen and len(set(short)) == len(short) else [s.name for s in scores]
    rows: list[list[object]] = [
        [name, *(score.metrics[name].f1 for score in scores)] for name in shown_metrics(scores[0])
    ]
    rows.append(["error reduction %", None, *(duel.error_reduction() for duel in contest.duels)])
    parts: list[RenderableType] = [table(["F1", *names], rows), Text()]
    for name, score in zip(names, scores):
        parts.append(text(f"{name}: {coverage(score)}"))
        parts += [text(warning, "yellow") for warning in warnings(score)]
    if contest.where:
        note = f"Below, all but the row overall count only errors where {contest.where}"
        parts.append(text(note, "yellow"))
    totals = [{total.class_: total for total in errors.by_class()} for errors in contest.selected]
    costs = (
        [name, *(t[name].cost if name in t else 0.0 for t in totals)] for name in contest.classes
    )
    parts += [Text(), table(["cost", *names], costs)]
    tests: list[RenderableType] = []
    for number, name in enumerate(names[1:]):
        own = contest.differences_in(number)
        columns = ["", "fixed", "new", "shared", "change", "interval", "p", ""]
        tests += [Text(), text(f"{name} against {names[0]}", "bold")]
        if lost := contest.duels[number].coverage(names[0], name):
            tests.append(text(f"{lost} F1 there is {own[0].before:.2f} → {own[0].after:.2f}."))
        tests.append(table(columns, map(difference_row, own), (0, 7)))
    if contest.duels:
        legend = (
            "The change is in points of F1 overall, and otherwise in errors. Intervals and p are"
        )
        tests += [Text(), text(f"{legend} corrected for the number of tests.", "dim")]
    parts = [*tests[1:], Text(), *parts] if for_screen else parts + tests
    return Group(*parts, text(contest.signature(), "dim"))


def difference_row(d: Difference) -> list[object]:
    change, low, high = (
        f"{x:+.{2 * (d.of == 'overall')}f}" for x in (d.after - d.before, d.low, d.high)
    )
    verdict = d.verdict if d.verdict != "same" else ""
    return [d.of, d.fixed, d.new, d.shared, change, f"{low}..{high}", f"{d.p:.4f}", verdict]


def effects_table(effects: Sequence[Effect], narrow: bool = False) -> RenderableType:
    rows = [effect.to_dict() for effect in effects]
    columns = [name for name in rows[0] if any(row[name] is not None for row in rows)]
    reduction = "red. %" if narrow else "reduction %"
    headings = [name.replace("error_reduction", reduction).replace("in_", "") for name in columns]
    made = table(headings, ([row[name] for name in columns] for row in rows))
    if narrow:
        made.padding = (0, 0, 0, 0)
    return made
