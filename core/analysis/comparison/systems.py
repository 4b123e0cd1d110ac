"""Compares the systems of a study with the first, which is the baseline."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import polars as pl

from misparse.core.analysis.comparison.changes import (
    Change,
    ErrorChanges,
    error_reduction,
    left_out,
    within,
)
from misparse.core.analysis.comparison.significance import (
    Array,
    enough_resamples,
    holm,
    interval,
    resample,
)
from misparse.core.analysis.errors import Errors
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.study import Study
from misparse.core.support.output import rounded

OVERALL = "overall"  # the name of the test of F1


class Outcome(StrEnum):
    """What a test finds. `same` means only that the difference is not significant."""

    BETTER = "better"
    WORSE = "worse"
    SAME = "same"


@dataclass
class Difference:
    """A system against the baseline: in F1 overall, or in its number of some kind of error."""

    system: str
    of: str  # "overall", "where" and the filter, a class, or a query
    before: float
    after: float
    fixed: int
    new: int
    shared: int
    sentences: int  # that both have, and on which they are compared
    baseline_lost: int  # sentences that the baseline's official score leaves out
    system_lost: int
    low: float = 0  # the interval of the change
    high: float = 0
    p: float = 1
    verdict: Outcome = Outcome.SAME

    @property
    def change(self) -> float:
        return self.after - self.before

    @property
    def is_gain(self) -> bool:
        """Whether the change is for the better: a higher F1, or fewer errors."""
        return self.change > 0 if self.of == OVERALL else self.change < 0

    def to_dict(self) -> dict[str, Any]:
        return rounded({**asdict(self), "verdict": str(self.verdict), "difference": self.change}, 6)


type Test = tuple[Difference, Array]  # a difference, and its change in each bootstrap sample


class SystemComparison:
    """Each later system of a study against the baseline, with tests of significance.

    F1 is tested, and so is the number of errors of each class and of each of `queries`. `where`
    narrows those to the errors that match it, and adds a test of all that do. `resamples` is
    raised if it is too few for so many tests.
    """

    def __init__(
        self,
        study: Study,
        where: str = "",
        queries: Sequence[str] = (),
        resamples: int = 10_000,
        seed: int = 0,
        alpha: float = 0.05,
    ) -> None:
        self.evaluations = study.evaluations()
        self.where = where.strip()
        self.queries = list(dict.fromkeys(queries))
        self.seed = seed
        self.alpha = alpha
        self.baseline, *others = self.evaluations
        self.changes = [ErrorChanges(self.baseline, other) for other in others]
        self.matching = [evaluation.where(where) for evaluation in self.evaluations]
        totals = chain.from_iterable(errors.by_class() for errors in self.matching)
        self.classes = list(dict.fromkeys(total.class_ for total in totals))
        self.filter_name = f"where {self.where}" if self.where else None  # that of its test
        self.kinds = [*self.classes, *self.queries]  # of error, each of which has a test
        if self.filter_name:
            self.kinds.insert(0, self.filter_name)
        self.tests = len(self.changes) * max(len(self.kinds), 1)  # in the larger family
        self.resamples = enough_resamples(resamples, self.tests, alpha)

    @cached_property
    def selected(self) -> list[Errors]:
        """Each system's matching errors in the sentences that all have, so that costs compare."""
        in_all = ~np.any([left_out(evaluation) for evaluation in self.evaluations], axis=0)
        return [
            Errors(evaluation, within(errors.rows, in_all))
            for evaluation, errors in zip(self.evaluations, self.matching)
        ]

    def hints(self) -> list[str]:
        """Return hints about the values in the filter and queries that no system's errors have."""
        found = []
        for query in filter(None, [self.where, *self.queries]):
            first, *others = [evaluation.where(query).hints for evaluation in self.evaluations]
            for hint in first:
                if all(without_advice(hint) in map(without_advice, hints) for hints in others):
                    found.append(hint)
        return found

    def signature(self) -> str:
        tests = f"resamples:{self.resamples}|seed:{self.seed}|alpha:{self.alpha}|holm"
        return f"{self.baseline.score.signature}|{tests}"

    @cached_property
    def differences(self) -> list[Difference]:
        """For each later system: the difference overall, and then in each of `kinds`.

        The overall tests are one family of comparisons, and all the others another.
        """
        baseline_counts, *other_counts = map(self._counts, self.evaluations, self.matching)
        tests: list[Test] = []
        for changes, counts in zip(self.changes, other_counts):
            tests += self._test(
                changes, baseline_counts[changes.compared], counts[changes.compared]
            )
        self._judge([test for test in tests if test[0].of == OVERALL])
        self._judge([test for test in tests if test[0].of != OVERALL])
        return [difference for difference, _ in tests]

    def differences_in(self, changes: ErrorChanges) -> list[Difference]:
        """Return the differences of one system, the overall one first."""
        count = 1 + len(self.kinds)
        start = self.changes.index(changes) * count
        return self.differences[start : start + count]

    def _test(self, changes: ErrorChanges, baseline_counts: Array, counts: Array) -> list[Test]:
        """Test one system against the baseline. The p-values are not yet corrected."""
        result = resample(baseline_counts, counts, statistics, self.resamples, self.seed)
        baseline_values = statistics(baseline_counts.sum(axis=0, keepdims=True))[0]
        table = changes.table
        matching = table.rows.filter(table.condition(self.where, hints=False)[0])
        frames = [table.rows, *map(matching.filter, self._conditions(table))]
        tests = []
        for column, (name, errors) in enumerate(zip([OVERALL, *self.kinds], frames)):
            before = float(baseline_values[column])
            after = before + float(result.difference[column])
            if column > 0:  # a number of errors
                before, after = round(before), round(after)
            difference = Difference(
                system=changes.system.score.name,
                of=name,
                before=before,
                after=after,
                fixed=errors.filter(change=Change.FIXED).height,
                new=errors.filter(change=Change.NEW).height,
                shared=errors.filter(change=Change.SHARED).height,
                sentences=changes.sentences,
                baseline_lost=changes.baseline_lost,
                system_lost=changes.system_lost,
                p=float(result.p[column]),
            )
            tests.append((difference, result.bootstrap[:, column]))
        return tests

    def _judge(self, family: list[Test]) -> None:
        """Give each difference its p, interval and verdict, corrected for the whole family."""
        corrected = holm([difference.p for difference, _ in family])
        for (difference, bootstrap), p in zip(family, corrected):
            difference.p = p
            difference.low, difference.high = interval(bootstrap, self.alpha / len(family))
            if p <= self.alpha:
                difference.verdict = Outcome.BETTER if difference.is_gain else Outcome.WORSE

    def _conditions(self, table: Searchable) -> list[pl.Expr]:
        """Return what selects each of `kinds` from the errors that match the filter."""
        conditions = [pl.lit(True)] if self.where else []
        conditions += [pl.col("class") == name for name in self.classes]
        return conditions + [table.condition(query, hints=False)[0] for query in self.queries]

    def _counts(self, evaluation: Evaluation, matching: Errors) -> Array:
        """Return a row for each sentence: correct, gold and system items, then errors by kind."""
        metrics = map(evaluation.convention.main, evaluation.sentence_counts)
        items = [(metric.correct, metric.gold, metric.system) for metric in metrics]
        errors = []
        for condition in self._conditions(evaluation.table):
            sentences = matching.rows.filter(condition)["sentence"].to_numpy()
            errors.append(np.bincount(sentences - 1, minlength=len(evaluation)))
        return np.column_stack([items, *errors]).astype(float)

    def to_dict(self) -> dict[str, Any]:
        reductions = [error_reduction(self.baseline.score.main, self.baseline.score.main)]
        reductions += [changes.error_reduction() for changes in self.changes]
        systems = [
            {
                **evaluation.score.to_dict(),
                "error_reduction": None if reduction is None else round(reduction, 4),
                "classes": [total.to_dict() for total in errors.by_class()],
            }
            for evaluation, errors, reduction in zip(self.evaluations, self.selected, reductions)
        ]
        differences = [difference.to_dict() for difference in self.differences]
        return {"signature": self.signature(), "systems": systems, "differences": differences}


def statistics(totals: Array) -> Array:
    """Return F1 and the numbers of errors, from rows of totals with the columns of `_counts`."""
    correct, gold, system = totals[:, 0], totals[:, 1], totals[:, 2]
    f1 = 200 * correct / np.maximum(gold + system, 1)
    return np.column_stack([f1, totals[:, 3:]])


def without_advice(hint: str) -> str:
    """Return a hint without its "did you mean", which may differ from system to system."""
    return hint.partition("; ")[0]
