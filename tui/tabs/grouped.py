"""A pager with a second list above the first, which narrows it to one group."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

import polars as pl
from rich.text import Text
from textual import on
from textual.binding import BindingType

from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.query.grammar import literal
from misparse.core.render.terminal.canvas import text
from misparse.tui.context import TabContext
from misparse.tui.state import Place
from misparse.tui.tabs.pager import Pager
from misparse.tui.widgets.lines import Rows, fitted


class GroupedPager(Pager):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("c", "group(1)", "Next class or rule"),
        ("C", "group(-1)", "Previous class or rule"),
    ]
    grouped_by: ClassVar[str]

    def __init__(self, desk: TabContext, table: Searchable) -> None:
        super().__init__(desk, table)
        self.groups = Rows("", "groups")
        self.names = ["all"]
        self._grouped: pl.DataFrame | None = None  # the rows that `names` are of

    def groups_of(self, frame: pl.DataFrame) -> list[str]:
        """The groups' names, after one for all."""
        raise NotImplementedError

    def figures(self, index: int, width: int) -> Text:
        """What stands at the end of a group's row."""
        raise NotImplementedError

    def lists(self) -> Iterable[Rows]:
        return [self.groups, self.rows]

    @property
    def group(self) -> str:
        return self.names[self.groups.cursor] if self.groups.cursor else ""

    def place(self) -> Place:
        return self._sought or replace(super().place(), group=self.group)

    def selection(self) -> str:
        """The query for just the rows that are listed."""
        query = self.bar.applied
        if not self.group:
            return query
        return f"({query}) " * bool(query) + f"{self.grouped_by}={literal(self.group)}"

    def narrowed(self, place: Place) -> pl.DataFrame:
        if self._grouped is not self.matching:
            self._grouped, self.names = self.matching, self.groups_of(self.matching)
        chosen = self.names.index(place.group, 1) if place.group in self.names[1:] else 0
        self.groups.show(len(self.names), self._group_row, chosen)
        return self.matching.filter(**{self.grouped_by: place.group}) if chosen else self.matching

    @on(Rows.Moved, "#groups")
    def _narrow(self) -> None:
        self.relist(Place(group=self.group))

    def _group_row(self, index: int, width: int) -> Text:
        name, figures = text(self.names[index], "" if index else "bold"), self.figures(index, width)
        return fitted(name, width - figures.cell_len) + figures

    @on(Rows.Chosen, "#groups")
    def _to_rows(self) -> None:
        self.rows.focus()

    def action_group(self, step: int) -> None:
        self.groups.place((self.groups.cursor + step) % len(self.names))
        self._narrow()
