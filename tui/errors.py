"""The main screen: classes, the errors in the chosen one, and the chosen error drawn."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import ClassVar

import polars as pl
from rich.text import Text
from textual import on
from textual.binding import Binding, BindingType
from textual.worker import get_current_worker

from misparse.core.analysis import Analysis, Errors
from misparse.core.comparison import ClassTotal
from misparse.core.draw import draw_error
from misparse.core.draw.canvas import Block, padded, text
from misparse.core.draw.summary import bar
from misparse.core.explain.error import Error
from misparse.core.export import format_of, output_file, write_errors
from misparse.core.notes import MisparseError
from misparse.core.review.corrections import accept
from misparse.core.review.verdict import Subject
from misparse.core.text import counted
from misparse.tui.dialogs import ExportPrompt
from misparse.tui.judging import Target
from misparse.tui.lines import Rows
from misparse.tui.pager import Desk, Pager


class ErrorPager(Pager):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "sentence(1)", "sentence", key_display="n/p"),
        Binding("p", "sentence(-1)", show=False),
        Binding("right_square_bracket", "neighbour(1)", show=False),
        Binding("left_square_bracket", "neighbour(-1)", show=False),
        Binding("c", "class(1)", "class"),
        Binding("C", "class(-1)", show=False),
        Binding("e", "export", "export"),
    ]
    noun = "error"
    example = "class:pp-attachment len>25"

    def __init__(self, desk: Desk, analysis: Analysis, query: str) -> None:
        super().__init__(desk, analysis.table, query)
        self.analysis, self.comparison = analysis, analysis.comparison
        self.class_rows = Rows("Classes", "classes")
        self.class_rows.border_subtitle = "costliest first"
        self.totals: list[ClassTotal] = []
        self.matching = self.frame  # by the query; `frame` is narrowed by the class too
        self.visiting: int | None = None  # a sentence shown in place of the chosen error's

    @property
    def listed(self) -> Errors:
        return Errors(self.analysis, self.frame)

    def lists(self) -> Iterable[Rows]:
        return [self.class_rows, self.rows]

    def filtered(self, frame: pl.DataFrame, cursor: int = 0) -> None:
        self.matching = frame
        errors = Errors(self.analysis, frame)
        self.totals = [ClassTotal("all", len(errors), cost=errors.cost), *errors.by_class()]
        self.class_rows.show(len(self.totals), self._class_row)
        self._list()

    @on(Rows.Moved, "#classes")
    def _list(self) -> None:
        chosen = self.class_rows.cursor
        in_class = pl.col("class") == self.totals[chosen].class_
        super().filtered(self.matching.filter(in_class) if chosen else self.matching)

    def tally(self) -> str:
        return f"{super().tally()} in {counted(self.frame['sentence'].n_unique(), 'sentence')}"

    def _class_row(self, index: int, width: int) -> Text:
        total = self.totals[index]
        figures = text(f" {total.errors:>{len(f'{self.totals[0].errors:,}')},}")
        if width > 30:
            figures += text(f" {total.cost:5.2f}", "dim")
        if width > 40:
            share = total.cost / max(self.totals[1].cost, 1e-9) if index else 0
            figures += padded(text(f" {bar(share, 5)}", "cyan"), 6)
        name = text(total.class_, "" if index else "bold")
        name.truncate(max(width - figures.cell_len, 1), overflow="ellipsis", pad=True)
        return name + figures

    def row(self, index: int, width: int) -> Text:
        named = not self.class_rows.cursor and width > 36
        return text(f"{self.frame['class'][index]} " * named, "cyan") + text(
            self.frame["text"][index]
        )

    def target(self) -> Target | None:
        if not self.visiting:
            return super().target()
        gold = self.comparison.pair(self.visiting).gold
        return Target(self.visiting, Subject.of_words(gold, 0, len(gold.words)))

    def target_at(self, index: int) -> Target:
        number, id, scheme = (
            self.frame["sentence"][index],
            self.frame["id"][index],
            self.desk.scheme,
        )
        pair = self.comparison.pair(number)
        error = next(error for error in self.comparison.errors_in(number) if error.id == id)
        subject = Subject.of_error(pair, error, scheme.tag_layer)
        return Target(number, subject, partial(accept, pair, error, scheme))

    def picture(self, index: int) -> tuple[str, str, Callable[[int, int], Block]]:
        self.visiting = None
        error = self.listed[index]
        pair, others = (
            self.comparison.pair(error.sentence),
            self.comparison.errors_in(error.sentence),
        )
        return (
            f"Sentence {error.sentence} · {error.class_}",
            f"cost {error.cost:.3f}" + " · wrong tag or token" * bool(error.linked),
            partial(draw_error, pair, error, others, unfold=self.unfolded),
        )

    def reviewed(self) -> None:
        if self.visiting:
            self.rows.refresh()
            self.action_neighbour(0)
        else:
            super().reviewed()

    @on(Rows.Chosen, "#classes")
    def _to_errors(self) -> None:
        self.rows.focus()

    def action_class(self, step: int) -> None:
        self.class_rows.move((self.class_rows.cursor + step) % self.class_rows.count)

    def action_sentence(self, step: int) -> None:
        """To the first listed error of the next or previous sentence that has one."""
        if len(numbers := self.frame["sentence"]):
            beyond = numbers.search_sorted(
                numbers[self.rows.cursor], "right" if step > 0 else "left"
            )
            if 0 <= (index := beyond - (step < 0)) < len(numbers):
                self.rows.move(numbers.search_sorted(numbers[index], "left"))

    def action_neighbour(self, step: int) -> None:
        """To the next or previous sentence of the file, whether or not it has errors."""
        here = target.sentence if (target := self.target()) else 0
        if 1 <= (number := here + step) <= len(self.comparison):
            self.visiting = number
            errors = self.comparison.errors_in(number)
            subtitle = f"{counted(len(errors), 'error')} · j returns to the list"
            picture = partial(draw_error, self.comparison.pair(number), None, errors)
            self.show(f"Sentence {number}", subtitle, picture)

    def action_step(self, step: int) -> None:
        if self.visiting:
            self.visiting = None
            self.draw()
        else:
            super().action_step(step)

    def action_clear(self) -> None:
        if self.class_rows.cursor:
            self.class_rows.move(0)
        else:
            super().action_clear()

    def action_export(self) -> None:
        listed = self.listed

        def unless_cancelled() -> Iterator[Error]:
            for error in listed:
                if get_current_worker().is_cancelled:
                    raise MisparseError("cancelled")
                yield error

        def write(path: str) -> str:
            with output_file(path, self.desk.inputs) as out:
                write_errors(self.comparison, unless_cancelled(), format_of(path), out)
            return f"Wrote {counted(len(listed), 'error')} to {path}"

        hint = "End the name in .csv, .jsonl or .json for data, or .txt for drawings."
        self.app.push_screen(
            ExportPrompt(f"Export {counted(len(listed), 'error')}", "errors.csv", hint, write)
        )
