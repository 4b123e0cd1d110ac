"""The base of the tabs that list the rows of a table which a filter selects."""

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
from misparse.core.analysis.tables.figures import like
from misparse.core.support.notes import MisparseError
from misparse.core.support.text import counted
from misparse.tui.dialogs.prompts import Prompt
from misparse.tui.dialogs.saved_filters import SavedFilters
from misparse.tui.state.records import save_filter
from misparse.tui.state.session import START, Position
from misparse.tui.state.study import TabContext
from misparse.tui.tabs.base import Jump, Tab
from misparse.tui.widgets.filter_bar import FilterBar
from misparse.tui.widgets.row_list import RowList

BY_POSITION = "by position"
# Each order's column, and whether it descends. A table comes in the first order that it can have.
ORDERS = {
    "best first": ("rank", False),
    BY_POSITION: ("sentence", False),
    "costliest first": ("cost", True),
    "shortest first": ("len", False),
    "longest first": ("len", True),
}


class ListTab(Tab):
    """A filter bar over a list of rows, which can be sorted."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("slash", "filter", "Filter"),
        ("S", "sort", "Sort by position, cost or length"),
        ("M,asterisk", "more_like_this", "More like this"),
        ("ctrl+s", "save_filter", "Save the filter"),
        ("B", "saved_filters", "Saved filters"),
    ]
    noun: ClassVar[str]  # what a row is; saved filters are stored under it
    example: str  # of a query, for the empty filter bar
    key_columns: ClassVar[list[str]]  # which tell apart the rows of one sentence
    similar_columns: ClassVar[list[str]] = []  # in which "more like this" finds the same values

    def __init__(self, context: TabContext, table: Searchable) -> None:
        super().__init__(context)
        self.table = table
        self.matching = table.rows.clear()  # the rows that the filter selects
        self.listed = self.matching  # those of them that are in the list, in its order
        self.orders = [name for name, (column, _) in ORDERS.items() if column in table.rows]
        self.order = self.orders[0]
        self.filter_bar = FilterBar(self._complete, self.example)
        self.rows = RowList(f"{self.noun.title()}s", f"{self.noun}s", empty="none")
        self.rows.add_class("active", "listed")
        self.pending: Position | None = START  # where the tab will be once a search has ended
        self._was_submitted = False  # whether that search was started from the filter bar

    def draw_row(self, index: int, width: int) -> Text:
        """Draw one row of the list."""
        raise NotImplementedError

    def show_chosen(self) -> None:
        """Show the row under the cursor in full."""
        raise NotImplementedError

    def before_new_rows(self) -> None:
        """Prepare for a search to put other rows on the screen."""

    def rows_to_list(self, position: Position) -> pl.DataFrame:
        """Return those of the matching rows that are listed at a position."""
        return self.matching

    def tally(self) -> str:
        """Say how many rows are listed."""
        return counted(len(self.listed), self.noun)

    def query_for_similar(self, row: dict[str, object]) -> str:
        """Return the query for the rows that are like this one."""
        return like(row, self.similar_columns)

    def position(self) -> Position:
        if self.pending:
            return self.pending
        position = Position(self.filter_bar.applied, order=self.order)
        if self.listed.is_empty():
            return position
        sentence, key = self.listed[self.rows.cursor].select("sentence", self._row_key()).row(0)
        return replace(position, sentence=sentence or 0, row=key)

    def go_to(self, position: Position) -> None:
        self.workers.cancel_group(self, "search")
        self.filter_bar.show_query(position.query)
        if position.query:
            self.pending = position
            self.filter_bar.show_searching()
            self._search(position)
        else:
            self._show_matches(position, self.table.rows, [])

    def relist(self, position: Position) -> None:
        """List the matching rows, with the cursor on a position's row or else near to it."""
        if position.order in self.orders:
            self.order = position.order
        self.listed = self.rows_to_list(position)
        if self.order != self.orders[0]:
            column, descending = ORDERS[self.order]
            self.listed = self.listed.sort(
                [column, "sentence"],
                descending=[descending, False],
                nulls_last=True,
                maintain_order=True,
            )
        self.rows.border_subtitle = self.order
        self.filter_bar.show_tally(self.tally())
        self.rows.show(len(self.listed), self.draw_row, self.index_of(position))
        self.show_chosen()

    def index_of(self, position: Position) -> int:
        """Return the index of the listed row that is nearest to a position, or else 0."""
        if not 1 <= position.sentence <= len(self.context.corpus):
            return 0
        rows = self.listed.with_row_index("index")
        in_sentence = rows.filter(sentence=position.sentence)
        candidates = [in_sentence.filter(self._row_key() == position.row), in_sentence]
        if self.order == BY_POSITION:
            candidates += [rows.filter(pl.col("sentence") > position.sentence), rows.tail(1)]
        for candidate in candidates:
            if not candidate.is_empty():
                return int(candidate["index"][0])
        return 0

    def _row_key(self) -> pl.Expr:
        return pl.concat_str(self.key_columns, separator=" ", ignore_nulls=True).alias("key")

    def _complete(self, typed: str) -> list[str]:
        return self.table.complete(typed)

    @work(thread=True, exclusive=True, group="search")
    def _search(self, position: Position) -> None:
        """Run a query in a worker, since some need a pass over the whole treebank."""
        finish: Callable[[], None]
        try:
            rows, hints = self.table.where(position.query)
            finish = partial(self._show_matches, position, rows, hints)
        except MisparseError as error:
            finish = partial(self._show_refusal, str(error))
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(finish)

    def _show_matches(self, position: Position, rows: pl.DataFrame, hints: list[str]) -> None:
        # A filter that is still being typed keeps the focus, or its letters would be verdicts.
        if self.filter_bar.input.has_focus and self._was_submitted:
            self.take_focus()
        self._was_submitted = False
        self.pending = None
        self.matching = rows
        self.filter_bar.applied = position.query
        self.filter_bar.show_remark("  ".join(hints), "yellow")
        self.before_new_rows()
        self.relist(position)

    def _show_refusal(self, reason: str) -> None:
        """Say what is wrong with a query, and let the user mend it."""
        self._was_submitted = False
        self.pending = None
        if not self.filter_bar.applied:  # there may be nothing listed yet
            self.matching = self.table.rows
        self.before_new_rows()
        self.relist(self.position())
        self.filter_bar.show_remark(reason, "bold red")
        if self.is_open():
            self.filter_bar.input.focus()

    @on(FilterBar.Submitted)
    def _apply_filter(self, event: FilterBar.Submitted) -> None:
        self._was_submitted = True
        self.go_to(Position(event.query))

    @on(FilterBar.Cancelled)
    def _leave_filter(self) -> None:
        self.take_focus()

    def action_filter(self) -> None:
        self.filter_bar.start_typing()

    def action_sort(self) -> None:
        order = self.orders[(self.orders.index(self.order) + 1) % len(self.orders)]
        self.relist(Position(group=self.position().group, order=order))

    def action_more_like_this(self) -> None:
        if not self.listed.is_empty():
            query = self.query_for_similar(self.listed.row(self.rows.cursor, named=True))
            self.post_message(Jump(replace(self.position(), query=query, group="", visiting=0)))

    def action_save_filter(self) -> None:
        query = self.filter_bar.input.value.strip()

        def save(name: str) -> None:
            save_filter(self.noun, name or query, query)
            self.notify("Saved. B lists the saved filters.", timeout=3)

        if query:
            self.app.push_screen(Prompt("A name for the filter", save, hint=query))
        else:
            self.notify("There is no filter to save. Press / to type one.")

    def action_saved_filters(self) -> None:
        def apply(query: str | None) -> None:
            if query:
                self.post_message(Jump(Position(query)))

        self.app.push_screen(SavedFilters(self.noun), apply)
