"""How many errors each class has, and what they cost."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from misparse.core.analysis.run.chunk_scorer import ScoringPlan
from misparse.core.analysis.run.scoring_run import Scored, ScoringRun
from misparse.core.errors.classes import BLAME
from misparse.core.errors.explainer import Explainer
from misparse.core.schemes import Scheme
from misparse.core.scoring.convention import Metric
from misparse.core.support.progress import Progress

Kinds = Counter[tuple[str, int, int]]  # of errors: by class, and by missing and extra items


@dataclass
class ClassTotal:
    class_: str
    errors: int = 0
    items: int = 0  # missing and extra
    cost: float = 0.0
    blame: dict[str, float] = field(default_factory=dict)  # given an oracle: the cost, split

    def to_dict(self) -> dict[str, object]:
        return {
            "class": self.class_,
            "errors": self.errors,
            "items": self.items,
            "cost": round(self.cost, 4),
            **{f"cost_{who}": round(self.blame.get(who, 0.0), 4) for who in BLAME if self.blame},
        }


def score_with_classes(scoring: ScoringRun, progress: Progress | None) -> list[ClassTotal]:
    """In one pass that keeps no sentence, since costs can be worked out afterwards."""
    pieces = scoring.run(partial(kinds_in, scoring.terms, scoring.scheme), progress)
    main = scoring.terms.convention.main(scoring.total())
    totals: dict[str, ClassTotal] = {}
    for (class_, missing, extra), errors in sum(pieces, Kinds()).items():
        total = totals.setdefault(class_, ClassTotal(class_))
        total.errors += errors
        total.items += errors * (missing + extra)
        total.cost += errors * main.gain(missing, extra)
    return costliest_first(totals.values())


def kinds_in(terms: ScoringPlan, scheme: Scheme, scored: Scored) -> Kinds:
    explainer = Explainer(terms.formalism, terms.convention, scheme, Metric(0, 0, 0))
    errors = (error for _, pairs, _ in scored for pair in pairs for error in explainer.find(pair))
    return Counter((error.class_, len(error.missing), len(error.extra)) for error in errors)


def costliest_first(totals: Iterable[ClassTotal]) -> list[ClassTotal]:
    return sorted(totals, key=lambda total: (-round(total.cost, 9), -total.errors, total.class_))
