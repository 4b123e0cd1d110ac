"""Counts how many errors each class has, and what they cost."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from misparse.core.analysis.run.chunk_scorer import ScoredGroups, ScoringPlan
from misparse.core.analysis.run.scoring_run import ScoringRun
from misparse.core.scoring.convention import Metric
from misparse.core.support.progress import Progress
lazy from misparse.core.errors.classes import BLAME
lazy from misparse.core.errors.explainer import Explainer
lazy from misparse.core.schemes import Scheme

# Numbers of errors by what their cost depends on: class, missing items and extra items.
type ErrorCounts = Counter[tuple[str, int, int]]


@dataclass
class ClassTotal:
    """The errors of one class, and the points of F1 that they cost."""

    class_: str
    errors: int = 0
    items: int = 0  # missing and extra
    cost: float = 0.0
    blame: dict[str, float] = field(default_factory=dict)  # given an oracle: the cost, split

    def to_dict(self) -> dict[str, object]:
        row: dict[str, object] = {
            "class": self.class_,
            "errors": self.errors,
            "items": self.items,
            "cost": round(self.cost, 4),
        }
        if self.blame:
            for who in BLAME:
                row[f"cost_{who}"] = round(self.blame.get(who, 0.0), 4)
        return row


def score_with_classes(scoring: ScoringRun, progress: Progress | None) -> list[ClassTotal]:
    """Score two files and total their errors, in one pass that keeps no sentence.

    A cost depends on the score of the whole, so costs are worked out afterwards.
    """
    pieces = scoring.run(partial(count_errors, scoring.plan, scoring.scheme), progress)
    main = scoring.plan.convention.main(scoring.total())
    counts: ErrorCounts = sum(pieces, Counter())
    totals: dict[str, ClassTotal] = {}
    for (class_, missing, extra), errors in counts.items():
        total = totals.setdefault(class_, ClassTotal(class_))
        total.errors += errors
        total.items += errors * (missing + extra)
        total.cost += errors * main.gain(missing, extra)
    return costliest_first(totals.values())


def count_errors(plan: ScoringPlan, scheme: Scheme, groups: ScoredGroups) -> ErrorCounts:
    """Count the errors in one piece."""
    explainer = Explainer(plan.formalism, plan.convention, scheme, Metric(0, 0, 0))
    errors = (error for _, pairs, _ in groups for pair in pairs for error in explainer.find(pair))
    return Counter((error.class_, len(error.missing), len(error.extra)) for error in errors)


def costliest_first(totals: Iterable[ClassTotal]) -> list[ClassTotal]:
    """Sort classes by cost, then by their number of errors, and then by name."""
    return sorted(totals, key=lambda total: (-round(total.cost, 9), -total.errors, total.class_))
