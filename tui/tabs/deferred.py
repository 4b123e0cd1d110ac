"""A stand-in for a tab whose data takes a while to work out."""

from collections.abc import Callable

from textual import work
from textual.containers import Vertical
from textual.widgets import Static
from textual.worker import get_current_worker

from misparse.core.render.terminal.canvas import text
from misparse.core.support.notes import MisparseError
from misparse.tui.state.session import START, Position
from misparse.tui.tabs.base import Tab
from misparse.tui.widgets.keyboard import keyboard_of


class DeferredTab[T](Vertical, can_focus=True):
    """Runs `compute` in a worker, and then holds the tab that `make_tab` makes of the result."""

    def __init__(self, compute: Callable[[], T], make_tab: Callable[[T], Tab]) -> None:
        self.notice = Static(" Working it out. The other tabs can be used meanwhile.")
        super().__init__(self.notice)
        self.compute = compute
        self.make_tab = make_tab
        self.tab: Tab | None = None
        self.requested = START
        self.is_working = True

    def position(self) -> Position:
        return self.tab.position() if self.tab else self.requested

    def go_to(self, position: Position) -> None:
        self.requested = position
        if self.tab:
            self.tab.go_to(position)

    def take_focus(self) -> None:
        if self.tab:
            self.tab.take_focus()
        else:
            self.focus()

    def on_mount(self) -> None:
        self._compute()

    @work(thread=True)
    def _compute(self) -> None:
        result: T | MisparseError
        try:
            result = self.compute()
        except MisparseError as error:
            result = error
        if not get_current_worker().is_cancelled:
            self.call_later(self._show, result)

    async def _show(self, result: T | MisparseError) -> None:
        if isinstance(result, MisparseError):
            self.notice.update(text(f" {result}", "bold red"))
        else:
            self.notice.display = False
            tab = self.make_tab(result)
            await self.mount(tab)
            self.tab = tab
            self.can_focus = False
            tab.go_to(self.requested)
            tab.take_focus()
        self.is_working = False
        self.app.call_later(keyboard_of(self).release_keys)
