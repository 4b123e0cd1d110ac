"""A tab whose content takes a while to work out, and so waits until the tab is opened."""

from collections.abc import Callable
from typing import Any

from textual import work
from textual.containers import Container
from textual.widget import Widget
from textual.widgets import Static
from textual.worker import get_current_worker

from misparse.core.draw.canvas import text
from misparse.core.notes import MisparseError


class Later(Container, can_focus=True):
    def __init__(self, compute: Callable[[], Any], make: Callable[[Any], Widget]) -> None:
        self.waiting = Static(" Working it out…")
        super().__init__(self.waiting, classes="first")
        self.compute, self.make = compute, make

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
            return
        self.remove_class("first")
        self.waiting.display = False
        await self.mount(self.make(result))
        self.can_focus = False
