"""The Errors tab: the classes, the errors in the chosen class, and the chosen error drawn."""

from functools import cached_property, partial
from typing import ClassVar

import polars as pl
from rich.text import Text

from misparse.core.analysis.errors import Errors
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.tables.figures import like, telling_fields
from misparse.core.analysis.totals import ClassTotal
from misparse.core.errors.error import Error
from misparse.core.render.terminal.canvas import padded, text
from misparse.core.render.terminal.sentences import draw_evaluated_error
from misparse.core.render.terminal.tables import bar
from misparse.core.review.corrections import correction_for
from misparse.core.review.subjects import subject_of_error
from misparse.core.scoring.layers import without_errors
from misparse.core.support.text import counted
from misparse.tui.dialogs.verdict_keys import Target
from misparse.tui.state.study import TabContext
from misparse.tui.tabs import exports
from misparse.tui.tabs.grouped_tab import ALL, GroupedTab
from misparse.tui.tabs.pictures import Picture


class ErrorsTab(GroupedTab):
    """Lists the errors of one evaluation, or else those in `table`."""

    hints = (
        "j/k row · c class · / filter · z unfold · w wide · e export · f flag · M more like this"
        " · O overlay · V source · S sort · E figure · : go to"
    )
    noun = "error"
    group_column = "class"
    example = "len>25"
    key_columns: ClassVar[list[str]] = ["id"]

    def __init__(
        self, context: TabContext, evaluation: Evaluation, table: Searchable | None = None
    ) -> None:
        classes = evaluation.errors.by_class()
        if classes and not table:
            self.example = f"class:{classes[0].class_} len>25"
        super().__init__(context, table or evaluation.table)
        self.evaluation = evaluation
        self.totals: list[ClassTotal] = []  # one for each row of the list of classes
        if not table:
            self.groups.styles.max_height = len(classes) + 3  # with "all" and the frame
        self.groups.border_title = "Classes"
        self.groups.border_subtitle = "% by conversion" if evaluation.oracle else "points lost"

    def evaluations_at(self, index: int) -> tuple[Evaluation, Evaluation | None]:
        """Return the evaluation that has a row's error, and any other to draw beside it."""
        return self.evaluation, None

    def error_at(self, index: int) -> Error:
        owner, _ = self.evaluations_at(index)
        return Errors(owner, self.listed)[index]

    def find_groups(self, rows: pl.DataFrame) -> list[str]:
        errors = Errors(self.evaluation, rows)
        classes = errors.by_class()
        self.totals = [ClassTotal("all", len(errors), cost=errors.cost), *classes]
        return [total.class_ for total in classes]

    def group_figures(self, index: int, width: int) -> Text:
        total = self.totals[index]
        digits = len(f"{self.totals[ALL].cost:.2f}")
        figures = text(f" {total.cost:{digits}.2f}")
        if width > 30:
            figures = text(f" {total.errors:,}", "dim") + figures
        if total.blame:
            by_conversion = total.blame["conversion"] / total.cost if total.cost else 0
            figures += text(f" {by_conversion:4.0%}", "magenta")
        elif self.evaluation.oracle:
            figures += Text(" " * 5)
        elif width > 40:
            share = 0 if index == ALL else total.cost / max(self.totals[1].cost, 1e-9)
            figures += padded(text(f" {bar(share, 5)}", "cyan"), 6)
        return figures

    def tally(self) -> str:
        sentences = self.listed["sentence"].n_unique()
        return f"{super().tally()} in {counted(sentences, 'sentence')}"

    def summarise(self, index: int, width: int) -> Text:
        words = text(self.listed["text"][index])
        if self.groups.cursor == ALL and width > 36:
            return text(f"{self.listed['class'][index]} ", "cyan") + words
        return words

    def query_for_similar(self, row: dict[str, object]) -> str:
        return like(row, telling_fields(row))

    def empty_advice(self) -> str:
        return f"{self._why_no_errors} 5 looks for errors in gold."

    @cached_property
    def _why_no_errors(self) -> str:
        return without_errors(self.evaluation)

    def target_at(self, index: int) -> Target:
        owner, _ = self.evaluations_at(index)
        number, id = self.listed["sentence"][index], self.listed["id"][index]
        # A verdict is stored with the built-in class, where `error_at` would give the user's own.
        error = next(error for error in owner.errors_in(number) if error.id == id)
        return Target(number, subject_of_error(owner, error), partial(correction_for, owner, error))

    def picture_at(self, index: int) -> Picture:
        owner, beside = self.evaluations_at(index)
        error = self.error_at(index)
        facts = [f"cost {error.cost:.3f}"]
        if error.linked:
            facts.append("wrong tag or token")
        if error.blame:
            facts.append(f"blame: {error.blame}")
        draw = partial(
            draw_evaluated_error,
            owner,
            error,
            unfold=self.is_unfolded,
            beside=beside,
            overlay=self.is_overlaid,
        )
        return Picture(f"Sentence {error.sentence} · {error.class_}", " · ".join(facts), draw)

    def export(self) -> exports.Export:
        what = counted(len(self.listed), "error")
        return exports.errors(self.context.shown_study(), what, "errors.csv", self.listed_query())

    def latex_export(self) -> exports.Export | None:
        if self.visiting or self.listed.is_empty():
            return super().latex_export()
        owner, beside = self.evaluations_at(self.rows.cursor)
        study = self.context.study.restricted_to([owner, beside] if beside else [owner])
        return exports.figure(study, self.error_at(self.rows.cursor))
