"""A list of errors that can be queried, counted and shown as a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import overload

lazy import polars as pl

from misparse.core.errors.classes import BLAME
from misparse.core.errors.error import Error
lazy from misparse.core.analysis.evaluation import Evaluation
lazy from misparse.core.analysis.tables.builder import with_plain_strings
lazy from misparse.core.analysis.totals import ClassTotal, costliest_first


class Errors(Sequence[Error]):
    """Some of an evaluation's errors. Each is a row of a table until it is asked for."""

    def __init__(
        self, evaluation: Evaluation, rows: pl.DataFrame, hints: Sequence[str] = ()
    ) -> None:
        self.evaluation = evaluation
        self.rows = rows  # as `frame`, but with categorical columns
        self.hints = hints  # about values in the query that occur nowhere

    @cached_property
    def frame(self) -> pl.DataFrame:
        """A row for each error, and a column for each field."""
        return with_plain_strings(self.rows)

    @property
    def cost(self) -> float:
        """The sum of the errors' costs."""
        return float(self.rows["cost"].sum())

    def where(self, query: str) -> Errors:
        """Return those of the errors that a query selects."""
        condition, hints = self.evaluation.table.condition(query)
        return Errors(self.evaluation, self.rows.filter(condition), hints)

    def by_class(self) -> list[ClassTotal]:
        """Return the number and the cost of the errors in each class, the costliest first."""
        blamed = BLAME if "blame" in self.rows else ()
        cost = pl.col("cost")
        totals = self.rows.group_by("class").agg(
            pl.len(),
            (pl.col("missing") + pl.col("extra")).sum(),
            cost.sum(),
            *[cost.filter(pl.col("blame") == who).sum().alias(who) for who in blamed],
        )
        return costliest_first(
            ClassTotal(class_, errors, items, total, dict(zip(blamed, shares)))
            for class_, errors, items, total, *shares in totals.rows()
        )

    def __len__(self) -> int:
        return self.rows.height

    @overload
    def __getitem__(self, index: int) -> Error: ...
    @overload
    def __getitem__(self, index: slice) -> Errors: ...
    def __getitem__(self, index: int | slice) -> Error | Errors:
        rows = self.rows
        if isinstance(index, slice):
            return Errors(self.evaluation, rows[index])
        return self._error(rows["sentence"][index], rows["id"][index], rows["class"][index])

    def __iter__(self) -> Iterator[Error]:
        for sentence, id, class_ in self.rows.select("sentence", "id", "class").iter_rows():
            yield self._error(sentence, id, class_)

    def _error(self, sentence: int, id: str, class_: str) -> Error:
        """Return the error behind a row, with the row's class, which may be the user's own."""
        error = next(error for error in self.evaluation.errors_in(sentence) if error.id == id)
        return error if error.class_ == class_ else replace(error, class_=class_)

    def _main_columns(self) -> pl.DataFrame:
        return with_plain_strings(self.rows.select("sentence", "class", "cost", "explanation"))

    def __repr__(self) -> str:
        with pl.Config(fmt_str_lengths=200, float_precision=3):
            return repr(self._main_columns())

    def _repr_html_(self) -> str:
        with pl.Config(fmt_str_lengths=200, float_precision=3):
            return self._main_columns()._repr_html_()
