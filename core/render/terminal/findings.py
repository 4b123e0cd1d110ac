"""Says in a line or two what changed between two systems, and whether that may be noise."""

from collections.abc import Iterable

from rich.text import Text

from misparse.core.analysis.comparison.systems import Difference, Outcome, SystemComparison
from misparse.core.render.terminal.canvas import text
from misparse.core.render.terminal.sentences import short_name

WORDS_AND_STYLES = {
    Outcome.BETTER: ("▲ better, not noise", "bold green"),
    Outcome.WORSE: ("▼ worse, not noise", "bold red"),
    Outcome.SAME: ("may be noise", "bold yellow"),
}


def finding(comparison: SystemComparison, class_: str = "") -> Text:
    """Return the overall change between two systems, and that of a class: by default the worst."""
    (changes,) = comparison.changes
    baseline, system = short_name(changes.baseline), short_name(changes.system)
    overall, *by_class = comparison.differences
    scores = f"{changes.baseline.score.main_metric} {overall.before:.2f} → {overall.after:.2f}"
    lines = [text(f"{baseline} → {system}: {scores}, ") + outcome(overall)]
    lines.append(class_finding(by_class, class_))
    if coverage := changes.coverage(baseline, system):
        lines.append(text(coverage, "yellow"))
    return Text("\n").join(lines)


def class_finding(by_class: list[Difference], class_: str) -> Text:
    """Return the change in a class or, if none is named, in the worst of those that grew."""
    if class_:
        candidates = [difference for difference in by_class if difference.of == class_]
    else:
        candidates = [difference for difference in by_class if difference.change > 0]
    if not candidates:
        return text("No class of errors grew.")
    worst = worst_first(candidates)[0]
    counts = f" {worst.before:,.0f} → {worst.after:,.0f} errors, {worst.new:,} new, "
    opening = "" if class_ else "Worst: "
    return text(opening) + text(worst.of, "bold") + text(counts) + outcome(worst)


def worst_first(differences: Iterable[Difference]) -> list[Difference]:
    """Sort the classes that are significantly worse first, and then by how much they grew."""
    return sorted(
        differences, key=lambda each: (each.verdict != Outcome.WORSE, -each.change, each.of)
    )


def outcome(difference: Difference) -> Text:
    """Return whether a difference may be noise, with its p."""
    if difference.p < 0.001:
        p = "p<0.001"
    elif difference.p < 0.1:
        p = f"p={difference.p:.3f}"
    else:
        p = f"p={difference.p:.2f}"
    return text(*WORDS_AND_STYLES[difference.verdict]) + text(f" ({p})", "dim")
