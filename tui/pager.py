"""A filter over a list, with the chosen row drawn beside it."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

import polars as pl
from textual import on, work
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.worker import get_current_worker

from misparse.core.index.query import Searchable
from misparse.core.notes import MisparseError
from misparse.tui.filter_bar import FilterBar
from misparse.tui.lines import Drawing, Rows


class Pager(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "filter", "filter"),
        Binding("escape", "clear", "clear", show=False),
        Binding("w", "widen", "widen", show=False),
        Binding("space,J", "scroll_drawing(0, 1)", show=False),
        Binding("b,K", "scroll_drawing(0, -1)", show=False),
        Binding("l,right", "scroll_drawing(1, 0)", show=False),
        Binding("h,left", "scroll_drawing(-1, 0)", show=False),
    ]

    def __init__(self, table: Searchable, rows: Rows, example: str, query: str) -> None:
        super().__init__()
        self.table = table
        self.bar = FilterBar(table.complete, example)
        self.rows = rows
        self.drawing = Drawing("drawing")
        self._first_query = query

    def on_mount(self) -> None:
        self.filtered(self.table.rows)
        self.rows.focus()
        if self._first_query:
            self.apply(self._first_query)

    def filtered(self, frame: pl.DataFrame) -> None:
        """Show the rows of the table that the query has left."""
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def apply(self, query: str) -> None:
        self.bar.type(query)
        self.bar.say("searching…")
        self._search(query)

    @work(thread=True, exclusive=True, group="search")
    def _search(self, query: str) -> None:
        """In a thread, since tgrep and the first look at items take a while."""
        finish: Callable[[], None]
        try:
            condition, hints = self.table.condition(query)
            finish = partial(self._found, query, self.table.rows.filter(condition), hints)
        except MisparseError as error:
            finish = partial(self._refused, str(error))
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(finish)

    def _found(self, query: str, frame: pl.DataFrame, hints: list[str]) -> None:
        self._leave_bar()
        self.bar.applied = query
        self.bar.say("  ".join(hints), "yellow")
        self.filtered(frame)

    def _refused(self, reason: str) -> None:
        self.bar.say(reason, "bold red")
        self.bar.input.focus()

    @on(FilterBar.Applied)
    def _applied(self, event: FilterBar.Applied) -> None:
        self.apply(event.query)

    @on(FilterBar.Left)
    def _leave_bar(self) -> None:
        (self.drawing if self.has_class("wide") else self.rows).focus()

    def action_filter(self) -> None:
        self.bar.input.focus()
        self.bar.offer()

    def action_clear(self) -> None:
        self.apply("")

    def action_widen(self) -> None:
        self.toggle_class("wide")
        self._leave_bar()

    def action_step(self, step: int) -> None:
        self.rows.action_step(step)

    def action_scroll_drawing(self, across: int, down: int) -> None:
        width, height = self.drawing.size
        self.drawing.scroll_relative(across * (width // 2), down * (height - 2), animate=False)
