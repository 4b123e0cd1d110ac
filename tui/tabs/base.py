"""What all tabs have in common: a position to return to, and exporting what they show."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Vertical
from textual.events import DescendantFocus
from textual.message import Message

from misparse.core.support.notes import MisparseError
from misparse.core.support.text import printable
from misparse.tui.dialogs.prompts import ExportPrompt
from misparse.tui.state.preview import NOT_YET
from misparse.tui.state.session import Position
from misparse.tui.state.study import TabContext
from misparse.tui.tabs.exports import Export


@dataclass
class Jump(Message):
    """Asks to go to a position, from which Escape will lead back."""

    position: Position
    tab: str = ""  # the open one, unless given


class Tab(Vertical):
    """The base of every tab.

    When a tab is opened, its pane with the CSS class `active` takes the focus. A pane with the
    class `remembered` becomes the active one whenever it has the focus.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        ("e", "export", "Export what is listed: a report, tables, data or a patch"),
        ("y", "copy", "Copy to the clipboard as text"),
        ("Y", "copy_latex", "Copy to the clipboard as LaTeX"),
    ]
    hints = ""  # for the foot of the screen, the most useful first

    def __init__(self, context: TabContext) -> None:
        super().__init__()
        self.context = context

    def position(self) -> Position:
        """Return where the user is in this tab."""
        raise NotImplementedError

    def go_to(self, position: Position) -> None:
        """Show a position."""
        raise NotImplementedError

    def export(self) -> Export:
        """Return what `e` writes."""
        raise NotImplementedError

    def plain_text(self) -> str:
        """Return what `y` copies."""
        raise NotImplementedError

    def latex_export(self) -> Export | None:
        """Return the export whose LaTeX `Y` copies."""
        return self.export()

    def is_open(self) -> bool:
        """Return whether this is the tab on the screen."""
        return all(node.display for node in self.ancestors_with_self)

    def take_focus(self) -> None:
        """Focus the active pane, unless another tab is open by now."""
        if self.is_open():
            self.screen.set_focus(self.query_one(".active"))

    def on_descendant_focus(self, event: DescendantFocus) -> None:
        if event.widget.has_class("remembered"):
            self.query(".active").remove_class("active")
            event.widget.add_class("active")

    def ask_for_file(self, make_export: Callable[[], Export | None]) -> None:
        """Ask for the name of a file, and write an export to it."""
        if self.context.study.is_preview:
            self.notify(NOT_YET)
        elif export := make_export():
            title = f"Export {export.what}"
            self.app.push_screen(ExportPrompt(title, export.write, export.name, export.hint))

    def action_export(self) -> None:
        self.ask_for_file(self.export)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.plain_text())
        self.notify("Copied as text", timeout=2)

    def action_copy_latex(self) -> None:
        if self.context.study.is_preview:
            self.notify(NOT_YET)
        elif (export := self.latex_export()) and export.latex:
            try:
                self.app.copy_to_clipboard(export.latex())
                self.notify("Copied as LaTeX", timeout=2)
            except MisparseError as error:
                self.notify(printable(str(error)), severity="error", markup=False)
