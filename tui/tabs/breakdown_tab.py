"""The base of the tabs that break a score down by a field: Slices and Confusions."""

from contextlib import suppress
from typing import ClassVar, NamedTuple

import polars as pl
from rich.text import Text
from textual import on, work
from textual.binding import BindingType
from textual.worker import get_current_worker

from misparse.core.analysis.evaluation import Evaluation
from misparse.core.render.tables import Table
from misparse.core.render.terminal.summary import as_text
from misparse.core.render.terminal.tables import rich_table
from misparse.core.support.notes import MisparseError
from misparse.tui.state.session import START, Position
from misparse.tui.state.study import TabContext
from misparse.tui.tabs import exports
from misparse.tui.tabs.base import Jump, Tab
from misparse.tui.widgets.row_list import RowList


class Breakdown(NamedTuple):
    """The table for one of several fields."""

    fields: list[str]
    field: str
    table: pl.DataFrame  # its column `query` selects the errors behind each row


class BreakdownTab(Tab):
    """Shows a table whose every row opens the errors behind it.

    The table is made in a worker, since that takes another pass over the treebank.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        ("c", "next_field(1)", "Next field"),
        ("C", "next_field(-1)", "Previous field"),
    ]
    contents: ClassVar[str]  # what the table holds, for the name of an export
    option: ClassVar[str]  # with which `misparse score` prints the same table

    def __init__(self, context: TabContext, evaluation: Evaluation) -> None:
        super().__init__(context)
        self.evaluation = evaluation
        self.fields: list[str] = []
        self.field = ""
        self.table = pl.DataFrame({"query": []})
        self.pending: Position | None = START  # where the tab will be once its table is made
        self.rows = RowList("", "values", empty="counting…", clicks=1)
        self.rows.add_class("active", "remembered")

    def break_down(self, field: str) -> Breakdown:
        """Make the table for a field, or for the default one if there is no such field."""
        raise NotImplementedError

    def show_table(self) -> None:
        """Bring the titles and the other pane up to date with a new table."""
        raise NotImplementedError

    def draw_row(self, index: int, width: int) -> Text:
        """Draw one row of the table."""
        raise NotImplementedError

    def position(self) -> Position:
        if self.pending:
            return self.pending
        row = "" if self.table.is_empty() else self.table["query"][self.rows.cursor]
        return Position(group=self.field, row=row)

    def go_to(self, position: Position) -> None:
        self.pending = position
        self._compute(position)

    @work(thread=True, exclusive=True)
    def _compute(self, position: Position) -> None:
        with suppress(MisparseError):  # which is how a pass over the treebank is called off
            breakdown = self.break_down(position.group)
            if not get_current_worker().is_cancelled:
                self.app.call_from_thread(self._show, position, breakdown)

    def _show(self, position: Position, breakdown: Breakdown) -> None:
        self.pending = None
        self.fields, self.field, self.table = breakdown
        self.show_table()
        cursor = self.table["query"].index_of(position.row) or 0
        self.rows.show(len(self.table), self.draw_row, cursor)

    def export(self) -> exports.Export:
        study, table = self.context.shown_study(), self.table
        what = f"the {self.contents} by {self.field}"
        command = ["score", self.option, self.field]
        return exports.table(study, what, self.contents, lambda: table, command)

    def plain_text(self) -> str:
        table = self.table.drop("query")
        return as_text(rich_table(Table(table.columns, table.rows())))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Let the keys do nothing until the first table is there."""
        return bool(self.fields)

    @on(RowList.Chosen, "#values")
    def _open_errors(self) -> None:
        self.post_message(Jump(Position(self.table["query"][self.rows.cursor]), "Errors"))

    def action_next_field(self, step: int) -> None:
        index = self.fields.index(self.position().group or self.field)
        self.go_to(Position(group=self.fields[(index + step) % len(self.fields)]))
