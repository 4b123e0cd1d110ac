"""Several systems against one gold treebank. The first is the baseline."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from misparse.core.analysis import Analysis, Errors
from misparse.core.export import rounded
from misparse.core.index.query import Searchable
from misparse.core.score.convention import Metric
from misparse.core.versus.significance import Array, holm, interval, resample

CHANGES = ["fixed", "new", "shared"]


@dataclass
class Difference:
    """A system against the baseline: in F1 overall, or in its number of some kind of error."""

    system: str
    of: str  # "overall", a class, or a query
    before: float
    after: float
    fixed: int
    new: int
    shared: int
    low: float = 0  # the interval of `after - before`
    high: float = 0
    p: float = 1
    verdict: str = "same"  # or better, or worse, if the difference is significant

    def to_dict(self) -> dict[str, Any]:
        return rounded({**asdict(self), "difference": self.after - self.before}, 6)


def error_reduction(before: Metric, after: Metric) -> float | None:
    """The percentage of what the first lacks of 100 that the second makes up."""
    return 100 * (after.f1 - before.f1) / (100 - before.f1) if before.f1 < 100 else None


class Duel:
    """Two systems' errors, each `fixed`, `new` or `shared`."""

    def __init__(self, baseline: Analysis, system: Analysis) -> None:
        self.sides = baseline, system

    @cached_property
    def table(self) -> Searchable:
        """The baseline's fixed errors and all the system's. `side` says whose a row is."""
        old, new = (side.table.rows for side in self.sides)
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


class Contest:
    """`where` narrows the errors that are counted; each of `queries` is tested like a class."""

    def __init__(
        self,
        analyses: Sequence[Analysis],
        where: str = "",
        queries: Sequence[str] = (),
        resamples: int = 10_000,
        seed: int = 0,
        alpha: float = 0.05,
    ) -> None:
        self.analyses, self.where, self.queries = analyses, where, queries
        self.resamples, self.seed, self.alpha = resamples, seed, alpha
        self.duels = [Duel(analyses[0], other) for other in analyses[1:]]
        self.selected = [analysis.where(where) for analysis in analyses]
        self.classes = list({t.class_: None for errors in self.selected for t in errors.by_class()})

    def signature(self) -> str:
        tests = f"resamples:{self.resamples}|seed:{self.seed}|alpha:{self.alpha}|holm"
        return f"{self.analyses[0].score.signature}|{tests}"

    @cached_property
    def differences(self) -> list[Difference]:
        """For each later system: overall, then by class, then by query.

        The overall tests are one family of comparisons, and all the others another.
        """
        counts = list(map(self._counts, self.selected))
        found: list[tuple[Difference, Array]] = []
        for duel, own in zip(self.duels, counts[1:]):
            result = resample(counts[0], own, statistics, self.resamples, self.seed)
            before = statistics(counts[0].sum(axis=0, keepdims=True))[0]
            for n, (name, changes) in enumerate(self._changes(duel).items()):
                figures = before[n], before[n] + result.difference[n]
                values = [round(value) if n else float(value) for value in figures]
                difference = Difference(duel.sides[1].score.name, name, *values, *changes)  # type: ignore[arg-type]
                difference.p = float(result.p[n])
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

    def _conditions(self, table: Searchable) -> dict[str, pl.Expr]:
        by_class = {name: pl.col("class") == name for name in self.classes}
        return {**by_class, **{query: table.condition(query)[0] for query in self.queries}}

    def _counts(self, errors: Errors) -> Array:
        """For each sentence: correct, gold and system items, then its errors of each kind."""
        comparison = errors.analysis.comparison
        mains = map(comparison.convention.main, comparison.sentence_counts)
        kinds = [
            np.bincount(
                errors.frame.filter(condition)["sentence"].to_numpy() - 1, minlength=len(comparison)
            )
            for condition in self._conditions(errors.analysis.table).values()
        ]
        return np.column_stack([[(m.correct, m.gold, m.system) for m in mains], *kinds]).astype(
            float
        )

    def _changes(self, duel: Duel) -> dict[str, list[int]]:
        rows = duel.table.rows.filter(duel.table.condition(self.where)[0])
        conditions = {"overall": pl.lit(True), **self._conditions(duel.table)}
        return {
            name: [rows.filter(condition, change=change).height for change in CHANGES]
            for name, condition in conditions.items()
        }

    def to_dict(self) -> dict[str, Any]:
        baseline = self.analyses[0].score
        systems = []
        for errors in self.selected:
            score = errors.analysis.score
            reduction = error_reduction(baseline.main, score.main)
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
