"""How the difference between two systems is written, in the terminal and in reports."""

from misparse.core.analysis.comparison.systems import OVERALL, Difference, Outcome

UNITS = "The change is in points of F1 overall, and otherwise in errors."


def change_and_interval(difference: Difference) -> tuple[str, str, str]:
    """Return a change and the ends of its interval, each with its sign."""
    style = "+.2f" if difference.of == OVERALL else "+.0f"
    return (
        format(difference.change, style),
        format(difference.low, style),
        format(difference.high, style),
    )


def counts_of(difference: Difference) -> list[object]:
    """Return the first cells of a row: its name, and its fixed, new and shared errors."""
    return [difference.of, difference.fixed, difference.new, difference.shared]


def significance(difference: Difference) -> str:
    """Return `better` or `worse`, or nothing if the difference may be noise."""
    return "" if difference.verdict == Outcome.SAME else difference.verdict
