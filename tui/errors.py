"""The main screen: classes, the errors in the chosen one, and the chosen error drawn."""

from functools import partial
from typing import ClassVar

import polars as pl
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from misparse.core.analysis import Analysis, Errors
from misparse.core.comparison import ClassTotal
from misparse.core.draw import draw_error, wrap
from misparse.core.draw.canvas import padded, text
from misparse.core.draw.summary import bar
from misparse.core.text import counted
from misparse.tui.export import ExportDialog
from misparse.tui.lines import Rows
from misparse.tui.pager import Pager

ALL = "all"


class ErrorPager(Pager):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "step(1)", "error", key_display="j/k"),
        Binding("k", "step(-1)", show=False),
        Binding("n", "sentence(1)", "sentence", key_display="n/p"),
        Binding("p", "sentence(-1)", show=False),
        Binding("right_square_bracket", "neighbour(1)", show=False),
        Binding("left_square_bracket", "neighbour(-1)", show=False),
        Binding("c", "class(1)", "class", key_display="c/C"),
        Binding("C", "class(-1)", show=False),
        Binding("z", "unfold", "unfold"),
        Binding("e", "export", "export"),
    ]

    def __init__(self, analysis: Analysis, inputs: list[str], query: str) -> None:
        rows = Rows("Errors", "errors", empty=" none")
        super().__init__(analysis.table, rows, "class:pp-attachment len>25", query)
        self.analysis = analysis
        self.inputs = inputs
        self.class_rows = Rows("Classes", "classes")
        self.totals: list[ClassTotal] = []
        self.matching = self.listed = analysis.errors  # by the query; and by the class too
        self.unfolded = False
        self.visiting: int | None = None  # a sentence shown in place of the chosen error's

    def compose(self) -> ComposeResult:
        yield self.bar
        with Horizontal():
            with Vertical(id="lists"):
                yield self.class_rows
                yield self.rows
            yield self.drawing

    def filtered(self, frame: pl.DataFrame) -> None:
        self.matching = Errors(self.analysis, frame)
        everything = ClassTotal(ALL, len(self.matching), cost=self.matching.cost)
        self.totals = [everything, *self.matching.by_class()]
        self.class_rows.show(len(self.totals), self._class_row)
        self._list()

    @on(Rows.Moved, "#classes")
    def _list(self) -> None:
        frame = self.matching.frame
        if self.class_rows.cursor:
            frame = frame.filter(pl.col("class") == self.totals[self.class_rows.cursor].class_)
        self.listed = Errors(self.analysis, frame)
        sentences = counted(frame["sentence"].n_unique(), "sentence")
        self.bar.tally.update(f" {counted(len(frame), 'error')} in {sentences} ")
        self.rows.show(len(frame), self._error_row)
        self.draw()

    def _class_row(self, index: int, width: int) -> Text:
        total = self.totals[index]
        figures = text(f" {total.errors:>{len(f'{self.totals[0].errors:,}')},}")
        if width > 30:
            figures += text(f" {total.cost:5.2f}", "dim")
        if width > 40:
            most = max(self.totals[1].cost, 1e-9) if index else 0
            figures += padded(text(" " + (bar(total.cost / most, 5) if index else ""), "cyan"), 6)
        self.class_rows.border_subtitle = "errors, cost" if width > 30 else "costliest first"
        name = text(total.class_, "" if index else "bold")
        name.truncate(max(width - figures.cell_len, 1), overflow="ellipsis", pad=True)
        return name + figures

    def _error_row(self, index: int, width: int) -> Text:
        frame = self.listed.frame
        number = f"{frame['sentence'][index]:>{len(str(len(self.analysis.comparison)))}} "
        class_ = f"{frame['class'][index]} " if not self.class_rows.cursor and width > 30 else ""
        return Text.assemble(text(number, "dim"), text(class_, "cyan"), text(frame["text"][index]))

    @on(Rows.Moved, "#errors")
    def draw(self) -> None:
        self.visiting = None
        if not self.listed:
            self.drawing.border_title = self.drawing.border_subtitle = None
            advice = (
                "No error matches. Escape clears the filter." if self.bar.applied else "No errors."
            )
            self.drawing.show(lambda width, height: wrap(Text(advice), width))
            return
        error = self.listed[self.rows.cursor]
        pair = self.analysis.comparison.pair(error.sentence)
        others = self.analysis.comparison.errors_in(error.sentence)
        self.drawing.border_title = text(f"Sentence {error.sentence} · {error.class_}")
        place = f"{self.rows.cursor + 1:,} of {len(self.listed):,}"
        tagged = " · wrong tag or token" if error.linked else ""
        self.drawing.border_subtitle = f"cost {error.cost:.3f}{tagged} · {place}"
        self.drawing.show(partial(draw_error, pair, error, others, unfold=self.unfolded))

    @on(Rows.Chosen, "#classes")
    def _to_errors(self) -> None:
        self.rows.focus()

    def action_class(self, step: int) -> None:
        self.class_rows.move((self.class_rows.cursor + step) % self.class_rows.count)

    def action_sentence(self, step: int) -> None:
        """To the first listed error of the next or previous sentence that has one."""
        if self.listed:
            numbers = self.listed.frame["sentence"]
            beyond = numbers.search_sorted(
                numbers[self.rows.cursor], "right" if step > 0 else "left"
            )
            if 0 <= (index := beyond - (step < 0)) < len(numbers):
                self.rows.move(numbers.search_sorted(numbers[index], "left"))

    def action_neighbour(self, step: int) -> None:
        """To the next or previous sentence of the file, whether or not it has errors."""
        here = self.visiting or (self.listed[self.rows.cursor].sentence if self.listed else 0)
        if 1 <= (number := here + step) <= len(self.analysis.comparison):
            self.visiting = number
            errors = self.analysis.comparison.errors_in(number)
            self.drawing.border_title = f"Sentence {number}"
            self.drawing.border_subtitle = (
                f"{counted(len(errors), 'error')} · j returns to the list"
            )
            self.drawing.show(
                partial(draw_error, self.analysis.comparison.pair(number), None, errors)
            )

    def action_step(self, step: int) -> None:
        if self.visiting:
            self.draw()
        else:
            super().action_step(step)

    def action_clear(self) -> None:
        if self.class_rows.cursor:
            self.class_rows.move(0)
        else:
            super().action_clear()

    def action_unfold(self) -> None:
        self.unfolded = not self.unfolded
        self.draw()

    def action_export(self) -> None:
        self.app.push_screen(ExportDialog(self.listed, self.inputs))
