"""The list of saved filters."""

from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen

from misparse.core.render.terminal.canvas import text
from misparse.tui.state.records import forget_filter, saved_filters
from misparse.tui.widgets.row_list import RowList


class SavedFilters(ModalScreen[str]):
    """Lists the filters that were saved for one kind of row, and returns the chosen query."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape,q,B", "dismiss", "Close"),
        ("delete,backspace", "forget", "Forget the saved filter"),
    ]

    def __init__(self, noun: str) -> None:
        super().__init__()
        self.noun = noun
        self.filters: list[tuple[str, str]] = []  # names and queries
        advice = "None yet. Press Escape, type a filter with /, and save it with Ctrl+S."
        self.rows = RowList(f"Saved filters for {noun}s", "saved", advice, clicks=1)
        self.rows.add_class("dialog")
        self.rows.border_subtitle = "Enter applies · Delete forgets · Escape closes"

    def compose(self) -> ComposeResult:
        yield self.rows

    def on_mount(self) -> None:
        self._list_filters()

    def _list_filters(self) -> None:
        self.filters = sorted(saved_filters(self.noun).items())
        self.rows.styles.height = max(len(self.filters), 1) + 2
        self.rows.show(len(self.filters), self._draw_row, self.rows.cursor)

    def _draw_row(self, index: int, width: int) -> Text:
        name, query = self.filters[index]
        if name == query:
            return text(query, "cyan")
        return text(f"{name}  ", "bold") + text(query, "cyan")

    @on(RowList.Chosen)
    def _apply(self) -> None:
        _, query = self.filters[self.rows.cursor]
        self.dismiss(query)

    def action_forget(self) -> None:
        if self.filters:
            name, _ = self.filters[self.rows.cursor]
            forget_filter(self.noun, name)
            self._list_filters()
