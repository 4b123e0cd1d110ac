"""The main screen: classes, the errors in the chosen one, and the chosen error drawn."""

from functools import cached_property, partial
from typing import ClassVar

import polars as pl
from rich.text import Text

from misparse.core.analysis.evaluation import Errors, Evaluation
from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.tables.outcomes import like, telling_fields
from misparse.core.analysis.totals import ClassTotal
from misparse.core.render.terminal import draw_in
from misparse.core.render.terminal.canvas import padded, text
from misparse.core.render.terminal.summary import bar
from misparse.core.review.corrections import accept
from misparse.core.review.verdict import Subject
from misparse.core.scoring.layers import without_errors
from misparse.core.support.text import counted
from misparse.tui import exports
from misparse.tui.context import TabContext
from misparse.tui.tabs.grouped import GroupedPager
from misparse.tui.tabs.judging import Target
from misparse.tui.tabs.pager import Shown


class ErrorPager(GroupedPager):
    hints = (
        "j/k row · c class · / filter · z unfold · w wide · e export · f flag · M more like this"
        " · O overlay · V source · S sort · E figure · : go to"
    )
    noun = "error"
    grouped_by = "class"
    example = "len>25"
    identity: ClassVar[list[str]] = ["id"]

    def __init__(
        self, desk: TabContext, analysis: Evaluation, table: Searchable | None = None
    ) -> None:
        classes = analysis.errors.by_class()
        if classes and not table:
            self.example = f"class:{classes[0].class_} len>25"
        super().__init__(desk, table or analysis.table)
        self.groups.styles.max_height = None if table else len(classes) + 3
        self.analysis, self.comparison = analysis, analysis
        self.groups.border_title = "Classes"
        self.groups.border_subtitle = "% by conversion" if self.comparison.oracle else "points lost"
        self.totals: list[ClassTotal] = []

    def groups_of(self, frame: pl.DataFrame) -> list[str]:
        errors = Errors(self.analysis, frame)
        self.totals = [ClassTotal("all", len(errors), cost=errors.cost), *errors.by_class()]
        return [total.class_ for total in self.totals]

    def tally(self) -> str:
        return f"{super().tally()} in {counted(self.frame['sentence'].n_unique(), 'sentence')}"

    def figures(self, index: int, width: int) -> Text:
        total = self.totals[index]
        figures = text(f" {total.cost:{len(f'{self.totals[0].cost:.2f}')}.2f}")
        if width > 30:
            figures = text(f" {total.errors:,}", "dim") + figures
        if total.blame:  # the conversion's part of the cost
            share = (total.blame["conversion"] / total.cost) if total.cost else 0
            figures += text(f" {share:4.0%}", "magenta")
        elif self.comparison.oracle:
            figures += Text(" " * 5)
        elif width > 40:
            share = total.cost / max(self.totals[1].cost, 1e-9) if index else 0
            figures += padded(text(f" {bar(share, 5)}", "cyan"), 6)
        return figures

    def row(self, index: int, width: int) -> Text:
        named = not self.groups.cursor and width > 36
        return text(f"{self.frame['class'][index]} " * named, "cyan") + text(
            self.frame["text"][index]
        )

    def alike(self, row: dict[str, object]) -> str:
        return like(row, telling_fields(row))

    @cached_property
    def _without_errors(self) -> str:
        return without_errors(self.comparison)

    def nothing(self) -> str:
        return f"{self._without_errors} 5 looks for errors in gold."

    def owner_at(self, index: int) -> tuple[Evaluation, Evaluation | None]:
        """Whose a row's error is, and which other system to draw beside it."""
        return self.analysis, None

    def target_at(self, index: int) -> Target:
        number, id = self.frame["sentence"][index], self.frame["id"][index]
        comparison, scheme = self.owner_at(index)[0], self.desk.scheme
        pair = comparison.pair(number)
        error = next(error for error in comparison.errors_in(number) if error.id == id)
        subject = Subject.of_error(pair, error, scheme.tag_layer)
        return Target(number, subject, partial(accept, pair, error, scheme))

    def picture(self, index: int) -> Shown:
        owner, beside = self.owner_at(index)
        error = Errors(owner, self.frame)[index]
        facts = [f"cost {error.cost:.3f}", *["wrong tag or token"] * bool(error.linked)]
        facts += [f"blame: {error.blame}"] if error.blame else []
        draw = partial(
            draw_in,
            owner,
            error,
            unfold=self.unfolded,
            beside=beside if beside else None,
            overlay=self.overlaid,
        )
        return f"Sentence {error.sentence} · {error.class_}", " · ".join(facts), draw

    def export(self) -> exports.Export:
        what = counted(len(self.frame), "error")
        return exports.errors(self.desk, self.analysis, what, "errors.csv", self.selection())

    def excerpt(self) -> exports.Export | None:
        if self.visiting or self.frame.is_empty():
            return super().excerpt()
        owner, beside = self.owner_at(self.rows.cursor)
        error = Errors(owner, self.frame)[self.rows.cursor]
        return exports.figure(self.desk, error, [owner, beside] if beside else [owner])
