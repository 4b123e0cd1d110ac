"""A pager with a second list above the first, which narrows it to one group."""

from collections.abc import Iterable
from typing import ClassVar

import polars as pl
from rich.text import Text
from textual import on
from textual.binding import Binding, BindingType

from misparse.core.draw.canvas import text
from misparse.core.index.query import Searchable
from misparse.tui.lines import Rows
from misparse.tui.pager import Desk, Pager


class GroupedPager(Pager):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "group(1)", "class"),
        Binding("C", "group(-1)", show=False),
    ]
    grouped_by: ClassVar[str]

    def __init__(self, desk: Desk, table: Searchable, query: str = "") -> None:
        super().__init__(desk, table, query)
        self.groups = Rows("", "groups")
        self.names: list[str] = []
        self.matching = self.frame  # by the query; `frame` is narrowed by the group too
        self.keeps_group = False  # through the next change of filter

    def groups_of(self, frame: pl.DataFrame) -> list[str]:
        """The groups' names, after one for all."""
        raise NotImplementedError

    def figures(self, index: int, width: int) -> Text:
        """What stands at the end of a group's row."""
        raise NotImplementedError

    def lists(self) -> Iterable[Rows]:
        return [self.groups, self.rows]

    def filtered(self, frame: pl.DataFrame, cursor: int = 0) -> None:
        chosen = self.names[self.groups.cursor] if self.keeps_group else None
        self.keeps_group = False
        self.matching, self.names = frame, self.groups_of(frame)
        self.groups.show(
            len(self.names),
            self._group_row,
            self.names.index(chosen) if chosen in self.names else 0,
        )
        self._narrow()

    @on(Rows.Moved, "#groups")
    def _narrow(self) -> None:
        in_group = pl.col(self.grouped_by) == self.names[self.groups.cursor]
        super().filtered(self.matching.filter(in_group) if self.groups.cursor else self.matching)

    def _group_row(self, index: int, width: int) -> Text:
        name, figures = text(self.names[index], "" if index else "bold"), self.figures(index, width)
        name.truncate(max(width - figures.cell_len, 1), overflow="ellipsis", pad=True)
        return name + figures

    @on(Rows.Chosen, "#groups")
    def _to_rows(self) -> None:
        self.rows.focus()

    def action_group(self, step: int) -> None:
        self.groups.move((self.groups.cursor + step) % self.groups.count)

    def action_clear(self) -> None:
        if self.groups.cursor:
            self.groups.move(0)
        else:
            super().action_clear()
