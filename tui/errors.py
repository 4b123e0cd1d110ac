"""The main screen: classes, the errors in the chosen one, and the chosen error drawn."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

import polars as pl
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.worker import get_current_worker

from misparse.core.analysis import Analysis, Errors
from misparse.core.comparison import ClassTotal, Comparison
from misparse.core.draw import draw_error, draw_in
from misparse.core.draw.canvas import Block, padded, text
from misparse.core.draw.summary import bar
from misparse.core.explain.error import Error
from misparse.core.export import format_of, output_file, write_errors
from misparse.core.index.query import Searchable
from misparse.core.notes import MisparseError
from misparse.core.review.corrections import accept
from misparse.core.review.verdict import Subject
from misparse.core.text import counted
from misparse.tui.dialogs import ExportPrompt
from misparse.tui.grouped import GroupedPager
from misparse.tui.judging import Target
from misparse.tui.pager import Desk


class ErrorPager(GroupedPager):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "sentence(1)", "sentence", key_display="n/p"),
        Binding("p", "sentence(-1)", show=False),
        Binding("right_square_bracket", "neighbour(1)", show=False),
        Binding("left_square_bracket", "neighbour(-1)", show=False),
        Binding("e", "export", "export"),
    ]
    noun = "error"
    grouped_by = "class"
    example = "class:pp-attachment len>25"

    def __init__(
        self, desk: Desk, analysis: Analysis, query: str, table: Searchable | None = None
    ) -> None:
        super().__init__(desk, table or analysis.table, query)
        self.analysis, self.comparison = analysis, analysis.comparison
        self.groups.border_title = "Classes"
        self.groups.border_subtitle = (
            "% by conversion" if self.comparison.oracle else "costliest first"
        )
        self.totals: list[ClassTotal] = []
        self.visiting: int | None = None  # a sentence shown in place of the chosen error's

    def listed(self) -> Errors:
        return Errors(self.analysis, self.frame)

    def groups_of(self, frame: pl.DataFrame) -> list[str]:
        errors = Errors(self.analysis, frame)
        self.totals = [ClassTotal("all", len(errors), cost=errors.cost), *errors.by_class()]
        return [total.class_ for total in self.totals]

    def tally(self) -> str:
        return f"{super().tally()} in {counted(self.frame['sentence'].n_unique(), 'sentence')}"

    def figures(self, index: int, width: int) -> Text:
        total = self.totals[index]
        figures = text(f" {total.errors:>{len(f'{self.totals[0].errors:,}')},}")
        if width > 30:
            figures += text(f" {total.cost:5.2f}", "dim")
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

    def target(self) -> Target | None:
        if not self.visiting:
            return super().target()
        gold = self.comparison.pair(self.visiting).gold
        return Target(self.visiting, Subject.of_words(gold, 0, len(gold.words)))

    def owner_at(self, index: int) -> tuple[Analysis, Comparison | None]:
        """Whose a row's error is, and which other system to draw beside it."""
        return self.analysis, None

    def target_at(self, index: int) -> Target:
        number, id = self.frame["sentence"][index], self.frame["id"][index]
        comparison, scheme = self.owner_at(index)[0].comparison, self.desk.scheme
        pair = comparison.pair(number)
        error = next(error for error in comparison.errors_in(number) if error.id == id)
        subject = Subject.of_error(pair, error, scheme.tag_layer)
        return Target(number, subject, partial(accept, pair, error, scheme))

    def picture(self, index: int) -> tuple[str, str, Callable[[int, int], Block]]:
        self.visiting = None
        owner, beside = self.owner_at(index)
        error = Errors(owner, self.frame)[index]
        facts = [f"cost {error.cost:.3f}", *["wrong tag or token"] * bool(error.linked)]
        facts += [f"blame: {error.blame}"] if error.blame else []
        draw = partial(draw_in, owner.comparison, error, unfold=self.unfolded, beside=beside)
        return f"Sentence {error.sentence} · {error.class_}", " · ".join(facts), draw

    def reviewed(self) -> None:
        if self.visiting:
            self.rows.refresh()
            self.action_neighbour(0)
        else:
            super().reviewed()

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

    def action_export(self) -> None:
        listed = self.listed()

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
