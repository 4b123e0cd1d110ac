"""The rows of a table that a filter selects, in some order."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

import polars as pl
from rich.text import Text
from textual import on, work
from textual.binding import BindingType
from textual.worker import get_current_worker

from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.tables.outcomes import like
from misparse.core.support.notes import MisparseError
from misparse.core.support.text import counted
from misparse.tui.dialogs.prompts import Prompt
from misparse.tui.state import Place, save_filter
from misparse.tui.tabs.tab import START, Jump, Tab
from misparse.tui.widgets.filter_bar import FilterBar, SavedFilters
from misparse.tui.widgets.lines import Rows

ORDERS = {  # the column to sort by, and whether downwards
    "best first": ("rank", False),
    "by position": ("sentence", False),
    "costliest first": ("cost", True),
    "shortest first": ("len", False),
    "longest first": ("len", True),
}


class Listing(Tab):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("slash", "filter", "Filter"),
        ("S", "sort", "Sort by position, cost or length"),
        ("M,asterisk", "alike", "More like this"),
        ("ctrl+s", "save_filter", "Save the filter"),
        ("B", "saved_filters", "Saved filters"),
    ]
    noun: ClassVar[str]
    example: str
    identity: ClassVar[list[str]]  # the columns that tell apart the rows of one sentence
    likeness: ClassVar[list[str]] = []  # and those in which rows that are alike agree

    def __init__(self, table: Searchable) -> None:
        super().__init__()
        self.table = table
        self.matching = self.frame = table.rows.clear()  # by the filter; and as they are listed
        self.orders = [name for name, (column, _) in ORDERS.items() if column in table.rows]
        self.order = self.orders[0]
        self.bar = FilterBar(lambda typed: self.table.complete(typed), self.example)
        self.rows = Rows(f"{self.noun.title()}s", f"{self.noun}s", empty="none")
        self.rows.add_class("first", "listed")
        self._sought: Place | None = START  # while its rows are being looked for
        self._is_submitted = False  # whether that search was started from the filter bar

    def line(self, index: int, width: int) -> Text:
        raise NotImplementedError

    def draw(self) -> None:
        """Show the chosen row."""
        raise NotImplementedError

    def list_replaced(self) -> None:
        """Called when a search is about to put other rows on the screen."""

    def place(self) -> Place:
        if self._sought:
            return self._sought
        place = Place(self.bar.applied, order=self.order)
        if self.frame.is_empty():
            return place
        row = self.frame[self.rows.cursor].select("sentence", self._identity()).row(0)
        return replace(place, sentence=row[0] or 0, row=row[1])

    def _identity(self) -> pl.Expr:
        return pl.concat_str(self.identity, separator=" ", ignore_nulls=True).alias("identity")

    def go(self, place: Place) -> None:
        self.workers.cancel_group(self, "search")
        self.bar.type(place.query)
        if place.query:
            self._sought = place
            self.bar.wait()
            self._search(place)
        else:
            self._found(place, self.table.rows, [])

    @work(thread=True, exclusive=True, group="search")
    def _search(self, place: Place) -> None:
        """In a thread, since tgrep and the first look at items take a while."""
        finish: Callable[[], None]
        table = self.table
        try:
            condition, hints = table.condition(place.query)
            finish = partial(self._found, place, table.rows.filter(condition), hints)
        except MisparseError as error:
            finish = partial(self._refused, str(error))
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(finish)

    def _found(self, place: Place, frame: pl.DataFrame, hints: list[str]) -> None:
        # A filter that is still being typed keeps the focus, or its letters would be verdicts.
        if self.bar.input.has_focus and self._is_submitted:
            self.enter()
        self._is_submitted = False
        self._sought, self.bar.applied, self.matching = None, place.query, frame
        self.bar.say("  ".join(hints), "yellow")
        self.list_replaced()
        self.relist(place)

    def _refused(self, reason: str) -> None:
        self._sought, self._is_submitted = None, False
        if not self.bar.applied:  # there may be nothing listed yet
            self.matching = self.table.rows
        self.list_replaced()
        self.relist(self.place())
        self.bar.say(reason, "bold red")
        if all(node.display for node in self.ancestors_with_self):
            self.bar.input.focus()

    def narrowed(self, place: Place) -> pl.DataFrame:
        """Those of the matching rows that are to be listed."""
        return self.matching

    def relist(self, place: Place) -> None:
        """List the matching rows, with the cursor on a place's row or else near to it."""
        self.order = place.order if place.order in self.orders else self.order
        column, down = ORDERS[self.order]
        self.frame = self.narrowed(place)
        if self.order != self.orders[0]:
            self.frame = self.frame.sort(
                column, "sentence", descending=[down, False], nulls_last=True, maintain_order=True
            )
        self.rows.border_subtitle = self.order
        self.bar.count(self.tally())
        self.rows.show(len(self.frame), self.line, self.index_of(place) or 0)
        self.draw()

    def index_of(self, place: Place) -> int | None:
        if not 0 < place.sentence <= len(self.desk.corpus):
            return None
        rows = self.frame.with_row_index("index")
        near = rows.filter(sentence=place.sentence)
        found = [near.filter(self._identity() == place.row), near]
        if self.order == "by position":
            found += [rows.filter(pl.col("sentence") > place.sentence), rows.tail(1)]
        return next((int(some["index"][0]) for some in found if len(some)), None)

    def tally(self) -> str:
        return counted(len(self.frame), self.noun)

    @on(FilterBar.Applied)
    def _applied(self, event: FilterBar.Applied) -> None:
        self._is_submitted = True
        self.go(Place(event.query))

    @on(FilterBar.Left)
    def _left(self) -> None:
        self.enter()

    def action_filter(self) -> None:
        self.bar.begin()

    def action_sort(self) -> None:
        order = self.orders[(self.orders.index(self.order) + 1) % len(self.orders)]
        self.relist(Place(group=self.place().group, order=order))

    def alike(self, row: dict[str, object]) -> str:
        return like(row, self.likeness)

    def action_alike(self) -> None:
        if len(self.frame):
            query = self.alike(self.frame.row(self.rows.cursor, named=True))
            self.post_message(Jump(replace(self.place(), query=query, group="", visiting=0)))

    def action_save_filter(self) -> None:
        def save(name: str) -> None:
            save_filter(self.noun, name or query, query)
            self.notify("Saved. B lists the saved filters.", timeout=3)

        if query := self.bar.input.value.strip():
            self.app.push_screen(Prompt("A name for the filter", "", query, save))
        else:
            self.notify("There is no filter to save. Press / to type one.")

    def action_saved_filters(self) -> None:
        def apply(query: str | None) -> None:
            if query:
                self.post_message(Jump(Place(query)))

        self.app.push_screen(SavedFilters(self.noun), apply)
