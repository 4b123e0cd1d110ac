"""Several systems against one gold treebank. The first is the baseline."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from misparse.core.analysis.comparison.significance import (
    Array,
    enough_resamples,
    holm,
    interval,
    resample,
)
from misparse.core.analysis.evaluation import Errors, Evaluation
from misparse.core.analysis.query.compiler import Searchable
from misparse.core.scoring.convention import Metric, add_up
from misparse.core.support.notes import MisparseError
from misparse.core.support.output import rounded
from misparse.core.support.text import counted

CHANGES = ["fixed", "new", "shared"]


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
    low: float = 0  # the interval of `after - before`
    high: float = 0
    p: float = 1
    verdict: str = "same"  # or better, or worse, if the difference is significant

    def to_dict(self) -> dict[str, Any]:
        return rounded({**asdict(self), "difference": self.after - self.before}, 6)


def error_reduction(before: Metric, after: Metric) -> float | None:
    """The percentage of what the first lacks of 100 that the second makes up."""
    return 100 * (after.f1 - before.f1) / (100 - before.f1) if before.f1 < 100 else None


def left_out(analysis: Evaluation) -> NDArray[np.bool]:
    """Return, for each gold sentence, whether the system's official score leaves it out."""
    comparison = analysis
    return np.array(list(map(comparison.convention.left_out, comparison.sentence_counts)), bool)


def within(errors: pl.DataFrame, sentences: NDArray[np.bool]) -> pl.DataFrame:
    return errors.filter(sentences[errors["sentence"].to_numpy() - 1])


class ErrorChanges:
    """Two systems' errors, each `fixed`, `new` or `shared`, in the sentences that both have.

    An official score leaves out the sentences that a system failed on. Their errors are not fixed.
    """

    def __init__(self, baseline: Evaluation, system: Evaluation) -> None:
        self.sides = baseline, system
        old, new = left_out(baseline), left_out(system)
        self.lost = int(old.sum()), int(new.sum())
        self.compared = ~(old | new)  # for each gold sentence
        self.sentences = int(self.compared.sum())
        if not self.sentences:
            names = f"{baseline.score.name} and {system.score.name}"
            raise MisparseError(f"{names}: --official scores no sentence of both; leave it out")

    def errors(self, side: int) -> pl.DataFrame:
        """Return the errors of the baseline (0) or the system (1) that are compared."""
        return within(self.sides[side].table.rows, self.compared)

    def main(self, side: int) -> Metric:
        """Return one side's main metric over the sentences that are compared."""
        comparison = self.sides[side]
        counts = list(compress(comparison.sentence_counts, self.compared))
        return comparison.convention.main(add_up(counts))

    def error_reduction(self) -> float | None:
        return error_reduction(self.main(0), self.main(1))

    def coverage(self, baseline: str, system: str) -> str:
        """Say how many sentences each side lost, under these names. Empty if neither lost any."""
        if not any(self.lost):
            return ""
        return (
            f"Compared on the {counted(self.sentences, 'sentence')} that both have: "
            f"{baseline} lost {self.lost[0]:,} and {system} lost {self.lost[1]:,}."
        )

    @cached_property
    def table(self) -> Searchable:
        """The baseline's fixed errors and all the system's. `side` says whose a row is."""
        old, new = self.errors(0), self.errors(1)
        claimed = [rows.select("id", "sentence", "claims").explode("claims") for rows in (old, new)]
        common = claimed[0].join(claimed[1], on=["sentence", "claims"])
        is_shared = [pl.col("id").is_in(common[name].implode()) for name in ("id", "id_right")]
        change = pl.when(is_shared[1]).then(pl.lit("shared")).otherwise(pl.lit("new"))
        rows = pl.concat(
            [
                old.filter(~is_shared[0]).with_columns(change=pl.lit("fixed"), side=pl.lit(0)),
                new.with_columns(change=change, side=pl.lit(1)),
            ]
        )
        table = self.sides[1].table
        return replace(
            table,
            rows=rows.sort("sentence", maintain_order=True),
            closed={**table.closed, "change": CHANGES},
            items=lambda: pl.concat(side.items for side in self.sides),
        )


class SystemComparison:
    """Each later system against the baseline, with tests of significance.

    `where` adds a test of the errors that match, and narrows those of classes and `queries` to
    them. `resamples` is raised if it is too few for so many tests.
    """

    def __init__(
        self,
        analyses: Sequence[Evaluation],
        where: str = "",
        queries: Sequence[str] = (),
        resamples: int = 10_000,
        seed: int = 0,
        alpha: float = 0.05,
    ) -> None:
        self.analyses, self.where = analyses, where.strip()
        self.queries = list(dict.fromkeys(queries))
        self.seed, self.alpha = seed, alpha
        self.duels = [ErrorChanges(analyses[0], other) for other in analyses[1:]]
        self.matching = [analysis.where(where) for analysis in analyses]
        self.classes = list({t.class_: None for errors in self.matching for t in errors.by_class()})
        # Costs stand side by side, so they are those of the sentences that every system has.
        everywhere = ~np.any([left_out(analysis) for analysis in analyses], axis=0)
        self.selected = [Errors(e.analysis, within(e.frame, everywhere)) for e in self.matching]
        self.filter_name = f"where {self.where}" if self.where else None  # that of its row
        self.kinds = [*filter(None, [self.filter_name]), *self.classes, *self.queries]
        self.tests = len(self.duels) * max(len(self.kinds), 1)  # in the larger family
        self.resamples = enough_resamples(resamples, self.tests, alpha)

    def hints(self) -> list[str]:
        """Return hints about the values in the filter and queries that no system's errors have."""
        found = []
        for query in filter(None, [self.where, *self.queries]):
            first, *others = (analysis.where(query).hints for analysis in self.analyses)
            # The advice after the semicolon may differ from system to system.
            absent = [{hint.partition("; ")[0] for hint in hints} for hints in others]
            found += [h for h in first if all(h.partition("; ")[0] in each for each in absent)]
        return found

    def signature(self) -> str:
        tests = f"resamples:{self.resamples}|seed:{self.seed}|alpha:{self.alpha}|holm"
        return f"{self.analyses[0].score.signature}|{tests}"

    @cached_property
    def differences(self) -> list[Difference]:
        """For each later system: overall, then for the filter, by class and by query.

        The overall tests are one family of comparisons, and all the others another.
        """
        counts = list(map(self._counts, self.matching))
        found: list[tuple[Difference, Array]] = []
        for duel, own in zip(self.duels, counts[1:]):
            first, second = counts[0][duel.compared], own[duel.compared]
            result = resample(first, second, statistics, self.resamples, self.seed)
            before = statistics(first.sum(axis=0, keepdims=True))[0]
            for n, (name, (fixed, new, shared)) in enumerate(self._changes(duel)):
                figures = before[n], before[n] + result.difference[n]
                old, now = (round(value) if n else float(value) for value in figures)
                difference = Difference(
                    system=duel.sides[1].score.name,
                    of=name,
                    before=old,
                    after=now,
                    fixed=fixed,
                    new=new,
                    shared=shared,
                    sentences=duel.sentences,
                    baseline_lost=duel.lost[0],
                    system_lost=duel.lost[1],
                    p=float(result.p[n]),
                )
                found.append((difference, result.bootstrap[:, n]))
        for overall in (True, False):
            family = [(d, draws) for d, draws in found if (d.of == "overall") == overall]
            for (d, draws), p in zip(family, holm([d.p for d, _ in family])):
                d.p, (d.low, d.high) = p, interval(draws, self.alpha / len(family))
                if p <= self.alpha:
                    d.verdict = "better" if (d.after > d.before) == overall else "worse"
        return [difference for difference, _ in found]

    def differences_in(self, duel: int) -> list[Difference]:
        share = len(self.differences) // len(self.duels)
        return self.differences[duel * share : (duel + 1) * share]

    def _conditions(self, table: Searchable) -> list[pl.Expr]:
        """Return what selects each of `kinds` from the errors that match the filter."""
        conditions = [pl.lit(True)] if self.where else []
        conditions += [pl.col("class") == name for name in self.classes]
        return conditions + [table.condition(query, hints=False)[0] for query in self.queries]

    def _counts(self, errors: Errors) -> Array:
        """For each sentence: correct, gold and system items, then its errors of each kind."""
        comparison = errors.analysis
        mains = map(comparison.convention.main, comparison.sentence_counts)
        kinds = [
            np.bincount(
                errors.frame.filter(condition)["sentence"].to_numpy() - 1, minlength=len(comparison)
            )
            for condition in self._conditions(errors.analysis.table)
        ]
        return np.column_stack([[(m.correct, m.gold, m.system) for m in mains], *kinds]).astype(
            float
        )

    def _changes(self, duel: ErrorChanges) -> list[tuple[str, list[int]]]:
        """Return each row's name, and its numbers of fixed, new and shared errors."""
        everything = duel.table.rows
        matching = everything.filter(duel.table.condition(self.where, hints=False)[0])
        frames = [everything, *map(matching.filter, self._conditions(duel.table))]
        return [
            (name, [frame.filter(change=change).height for change in CHANGES])
            for name, frame in zip(["overall", *self.kinds], frames)
        ]

    def to_dict(self) -> dict[str, Any]:
        baseline = self.analyses[0].score.main
        reductions = [error_reduction(baseline, baseline)]
        reductions += [duel.error_reduction() for duel in self.duels]
        systems = []
        for errors, reduction in zip(self.selected, reductions):
            score = errors.analysis.score
            classes = [total.to_dict() for total in errors.by_class()]
            systems.append(
                {
                    **score.to_dict(),
                    "error_reduction": reduction and round(reduction, 4),
                    "classes": classes,
                }
            )
        differences = [difference.to_dict() for difference in self.differences]
        return {"signature": self.signature(), "systems": systems, "differences": differences}


def statistics(totals: Array) -> Array:
    """F1, and then the numbers of errors as they are."""
    f1 = 200 * totals[:, 0] / np.maximum(totals[:, 1] + totals[:, 2], 1)
    return np.column_stack([f1, totals[:, 3:]])
