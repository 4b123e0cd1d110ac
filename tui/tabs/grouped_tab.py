"""The base of the tabs whose rows fall into groups, such as classes or rules."""

from dataclasses import replace
from typing import ClassVar

import polars as pl
from rich.text import Text
from textual import on
from textual.binding import BindingType

from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.query.grammar import literal
from misparse.core.render.terminal.canvas import text
from misparse.tui.state.session import Position
from misparse.tui.state.study import TabContext
from misparse.tui.tabs.drawing_tab import DrawingTab
from misparse.tui.widgets.line_view import fitted
from misparse.tui.widgets.row_list import RowList

ALL = 0  # the index of the row "all", which comes before the groups


class GroupedTab(DrawingTab):
    """Has a list of groups above the list of rows. Choosing a group lists only its rows."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("c", "next_group(1)", "Next class or rule"),
        ("C", "next_group(-1)", "Previous class or rule"),
    ]
    group_column: ClassVar[str]

    def __init__(self, context: TabContext, table: Searchable) -> None:
        super().__init__(context, table)
        self.groups = RowList("", "groups")
        self.group_names = ["all"]
        self._grouped: pl.DataFrame | None = None  # the rows that `group_names` were found in

    def find_groups(self, rows: pl.DataFrame) -> list[str]:
        """Return the names of the groups to offer for some rows, in order."""
        raise NotImplementedError

    def group_figures(self, index: int, width: int) -> Text:
        """Return the figures at the end of a row in the list of groups."""
        raise NotImplementedError

    @property
    def group(self) -> str:
        """The name of the chosen group, which is empty if all are listed."""
        return "" if self.groups.cursor == ALL else self.group_names[self.groups.cursor]

    def lists(self) -> list[RowList]:
        return [self.groups, self.rows]

    def position(self) -> Position:
        return self.pending or replace(super().position(), group=self.group)

    def listed_query(self) -> str:
        """Return the query for just the rows that are listed."""
        query = self.filter_bar.applied
        if not self.group:
            return query
        in_group = f"{self.group_column}={literal(self.group)}"
        return f"({query}) {in_group}" if query else in_group

    def rows_to_list(self, position: Position) -> pl.DataFrame:
        if self._grouped is not self.matching:
            self._grouped = self.matching
            self.group_names = ["all", *self.find_groups(self.matching)]
        # A user's own class may be called "all" too.
        indices = {name: index for index, name in enumerate(self.group_names)}
        chosen = indices.get(position.group, ALL)
        self.groups.show(len(self.group_names), self._draw_group, chosen)
        if chosen == ALL:
            return self.matching
        return self.matching.filter(pl.col(self.group_column) == position.group)

    def _draw_group(self, index: int, width: int) -> Text:
        name = text(self.group_names[index], "bold" if index == ALL else "")
        figures = self.group_figures(index, width)
        return fitted(name, width - figures.cell_len) + figures

    @on(RowList.Moved, "#groups")
    def _list_group(self) -> None:
        self.relist(Position(group=self.group))

    @on(RowList.Chosen, "#groups")
    def _focus_rows(self) -> None:
        self.rows.focus()

    def action_next_group(self, step: int) -> None:
        self.groups.set_cursor((self.groups.cursor + step) % len(self.group_names))
        self._list_group()
