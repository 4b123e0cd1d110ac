"""What all tabs have in common: a place to return to, and ways out for what they show."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from textual import work
from textual.binding import BindingType
from textual.containers import Vertical
from textual.events import DescendantFocus
from textual.message import Message
from textual.widgets import Static
from textual.worker import get_current_worker

from misparse.core.render.terminal.canvas import text
from misparse.core.support.notes import MisparseError
from misparse.core.support.text import printable
from misparse.tui.context import TabContext
from misparse.tui.dialogs.prompts import ExportPrompt
from misparse.tui.exports import Export
from misparse.tui.preview import NOT_YET
from misparse.tui.shell import Shell
from misparse.tui.state import Place

START = Place()


@dataclass
class Jump(Message):
    """Asks for a place from which Escape will lead back. With no `tab`, it is in the same one."""

    place: Place
    tab: str = ""


class Tab(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("e", "export", "Export what is listed: a report, tables, data or a patch"),
        ("y", "copy", "Copy to the clipboard as text"),
        ("Y", "copy_latex", "Copy to the clipboard as LaTeX"),
    ]
    hints = ""
    desk: TabContext

    def export(self) -> Export:
        raise NotImplementedError

    def plain(self) -> str:
        """What is on show, for the clipboard."""
        raise NotImplementedError

    def excerpt(self) -> Export | None:
        """What goes to the clipboard as LaTeX."""
        return self.export()

    def place(self) -> Place:
        raise NotImplementedError

    def go(self, place: Place) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        """Take the focus, unless another tab is open by now."""
        if all(node.display for node in self.ancestors_with_self):
            self.screen.set_focus(self.query_one(".first"))

    def on_descendant_focus(self, event: DescendantFocus) -> None:
        """A pane that is marked `home` is returned to, if it was the last to have the focus."""
        if event.widget.has_class("home"):
            self.query(".first").remove_class("first")
            event.widget.add_class("first")

    def ask_where(self, export: Callable[[], Export | None]) -> None:
        if self.desk.is_preview:
            self.notify(NOT_YET)
        elif offered := export():
            title = f"Export {offered.what}"
            self.app.push_screen(ExportPrompt(title, offered.name, offered.hint, offered.write))

    def action_export(self) -> None:
        self.ask_where(self.export)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.plain())
        self.notify("Copied as text", timeout=2)

    def action_copy_latex(self) -> None:
        if self.desk.is_preview:
            self.notify(NOT_YET)
        elif (offered := self.excerpt()) and offered.latex:
            try:
                self.app.copy_to_clipboard(offered.latex())
                self.notify("Copied as LaTeX", timeout=2)
            except MisparseError as error:
                self.notify(printable(str(error)), severity="error", markup=False)


class Later(Vertical, can_focus=True):
    """A tab whose content takes a while to work out, and so waits until the tab is opened."""

    def __init__(self, compute: Callable[[], Any], make: Callable[[Any], Tab]) -> None:
        self.waiting = Static(" Working it out. The other tabs can be used meanwhile.")
        super().__init__(self.waiting)
        self.compute, self.make = compute, make
        self.content: Tab | None = None
        self.wanted = START
        self.is_working = True

    def place(self) -> Place:
        return self.content.place() if self.content else self.wanted

    def go(self, place: Place) -> None:
        self.wanted = place
        if self.content:
            self.content.go(place)

    def enter(self) -> None:
        if self.content:
            self.content.enter()
        else:
            self.focus()

    def on_mount(self) -> None:
        self._compute()

    @work(thread=True)
    def _compute(self) -> None:
        try:
            result = self.compute()
        except MisparseError as error:
            result = error
        if not get_current_worker().is_cancelled:
            self.call_later(self._show, result)

    async def _show(self, result: object) -> None:
        if isinstance(result, MisparseError):
            self.waiting.update(text(f" {result}", "bold red"))
        else:
            await self._fill(result)
        self.is_working = False
        assert isinstance(self.app, Shell)
        self.app.call_later(self.app.release_keys)

    async def _fill(self, result: object) -> None:
        self.waiting.display = False
        await self.mount(content := self.make(result))
        self.content, self.can_focus = content, False
        content.go(self.wanted)
        content.enter()
