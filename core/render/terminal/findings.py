"""What changed between two systems, and whether that is noise, in a sentence or two."""

from collections.abc import Iterable

from rich.text import Text

from misparse.core.analysis.comparison.systems import Difference, SystemComparison
from misparse.core.render.terminal import short_name
from misparse.core.render.terminal.canvas import text

VERDICTS = {
    "better": ("▲ better, not noise", "bold green"),
    "worse": ("▼ worse, not noise", "bold red"),
    "same": ("may be noise", "bold yellow"),
}


def worst_first(tests: Iterable[Difference]) -> list[Difference]:
    """Those that are significantly worse, and then by how much they grew."""
    return sorted(
        tests, key=lambda test: (test.verdict != "worse", test.before - test.after, test.of)
    )


def finding(contest: SystemComparison, class_: str = "") -> Text:
    """Overall, and then for one class, or else for the worst."""
    overall, *classes = contest.differences
    first, second = contest.analyses[:2]
    names = f"{short_name(first)} → {short_name(second)}"
    scores = f"{names}: {first.score.main_metric} {overall.before:.2f} → {overall.after:.2f}, "
    chosen = [d for d in classes if (d.of == class_ if class_ else d.after > d.before)]
    second_line = text("No class of errors grew.")
    for test in worst_first(chosen)[:1]:
        counts = f" {test.before:,.0f} → {test.after:,.0f} errors, {test.new:,} new, "
        name = text("" if class_ else "Worst: ") + text(test.of, "bold")
        second_line = name + text(counts) + judged(test)
    lines = [text(scores) + judged(overall), second_line]
    both = short_name(first), short_name(second)
    if coverage := contest.duels[0].coverage(*both):
        lines.append(text(coverage, "yellow"))
    return Text("\n").join(lines)


def judged(test: Difference) -> Text:
    p = "p<0.001" if test.p < 0.001 else f"p={test.p:.{2 + (test.p < 0.1)}f}"
    return text(*VERDICTS[test.verdict]) + text(f" ({p})", "dim")
