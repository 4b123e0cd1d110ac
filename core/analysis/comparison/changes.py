"""Sorts the errors of two systems into those that were fixed, are new, or are shared."""

from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from itertools import compress

lazy import numpy as np
lazy import polars as pl
lazy from numpy.typing import NDArray

from misparse.core.analysis.evaluation import Evaluation
from misparse.core.scoring.convention import Metric, add_up
from misparse.core.support.notes import MisparseError
from misparse.core.support.text import counted
lazy from misparse.core.analysis.query.compiler import Searchable


class Change(StrEnum):
    """What became of an error, from the baseline to the other system."""

    FIXED = "fixed"
    NEW = "new"
    SHARED = "shared"


class ErrorChanges:
    """The errors of a baseline and of another system, in the sentences that both have.

    An official score may leave out the sentences that a system failed on. Those are not compared,
    since their errors would seem to be fixed.
    """

    def __init__(self, baseline: Evaluation, system: Evaluation) -> None:
        self.baseline = baseline
        self.system = system
        self.compared = ~(left_out(baseline) | left_out(system))  # a truth for each gold sentence
        self.sentences = int(self.compared.sum())
        self.baseline_lost = baseline.score.sentences.left_out
        self.system_lost = system.score.sentences.left_out
        if not self.sentences:
            names = f"{baseline.score.name} and {system.score.name}"
            raise MisparseError(f"{names}: --official scores no sentence of both; leave it out")

    def errors(self, evaluation: Evaluation) -> pl.DataFrame:
        """Return the baseline's or the system's errors in the sentences that are compared."""
        return within(evaluation.table.rows, self.compared)

    def owners(self, change: str) -> tuple[Evaluation, Evaluation]:
        """Return the evaluation whose errors are listed for a change, and then the other one."""
        if change == Change.FIXED:
            return self.baseline, self.system
        return self.system, self.baseline

    def error_reduction(self) -> float | None:
        """Return the system's error reduction in the sentences that are compared."""
        return error_reduction(self._main_metric(self.baseline), self._main_metric(self.system))

    def _main_metric(self, evaluation: Evaluation) -> Metric:
        counts = list(compress(evaluation.sentence_counts, self.compared))
        return evaluation.convention.main(add_up(counts))

    def coverage(self, baseline_name: str, system_name: str) -> str:
        """Return a sentence on how many sentences each side lost, or nothing if none is lost."""
        if not self.baseline_lost and not self.system_lost:
            return ""
        return (
            f"Compared on the {counted(self.sentences, 'sentence')} that both have: "
            f"{baseline_name} lost {self.baseline_lost:,} and "
            f"{system_name} lost {self.system_lost:,}."
        )

    @cached_property
    def table(self) -> Searchable:
        """The baseline's fixed errors and all the system's, with the column `change`."""
        old, new = self.errors(self.baseline), self.errors(self.system)
        # Two errors are shared if they claim the same gold item.
        shared = claims(old).join(claims(new), on=["sentence", "claims"], suffix="_new")
        fixed = old.filter(~pl.col("id").is_in(shared["id"].implode()))
        is_shared = pl.col("id").is_in(shared["id_new"].implode())
        change = pl.when(is_shared).then(pl.lit(Change.SHARED)).otherwise(pl.lit(Change.NEW))
        rows = pl.concat(
            [fixed.with_columns(change=pl.lit(Change.FIXED)), new.with_columns(change=change)]
        )
        return replace(
            self.system.table,
            rows=rows.sort("sentence", maintain_order=True),
            closed={**self.system.table.closed, "change": list(map(str, Change))},
            items=lambda: pl.concat([self.baseline.items, self.system.items]),
        )


def error_reduction(before: Metric, after: Metric) -> float | None:
    """Return the percentage of the gap between `before` and 100 that `after` closes."""
    if before.f1 >= 100:
        return None
    return 100 * (after.f1 - before.f1) / (100 - before.f1)


def left_out(evaluation: Evaluation) -> NDArray[np.bool]:
    """Return, for each gold sentence, whether the system's official score leaves it out."""
    return np.array(list(map(evaluation.convention.left_out, evaluation.sentence_counts)), bool)


def within(errors: pl.DataFrame, is_kept: NDArray[np.bool]) -> pl.DataFrame:
    """Return the errors in some sentences. `is_kept` has a truth for each gold sentence."""
    return errors.filter(is_kept[errors["sentence"].to_numpy() - 1])


def claims(errors: pl.DataFrame) -> pl.DataFrame:
    """Return a row for each item that each error claims."""
    return errors.select("id", "sentence", "claims").explode("claims")
