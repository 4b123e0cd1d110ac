"""What all tabs have in common: a desk to work on, and a place that can be returned to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from textual import work
from textual.containers import Vertical
from textual.events import DescendantFocus
from textual.message import Message
from textual.widgets import Static
from textual.worker import get_current_worker

from misparse.core.analysis import Analysis
from misparse.core.corpus import Corpus
from misparse.core.draw.canvas import text
from misparse.core.memory import Place
from misparse.core.notes import MisparseError
from misparse.core.review.ledger import Ledger
from misparse.core.rules import Rulebook
from misparse.core.schemes import Scheme

START = Place()


@dataclass
class Desk:
    """What every tab works on."""

    gold: str
    corpus: Corpus
    scheme: Scheme
    ledger: Ledger
    inputs: list[str]  # what must not be written over
    book: Rulebook | None
    analysis: Analysis | None  # of the system being browsed


@dataclass
class Jump(Message):
    """Asks for a place from which Escape will lead back. With no `tab`, it is in the same one."""

    place: Place
    tab: str = ""


class Tab(Vertical):
    hints = ""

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


class Later(Tab, can_focus=True):
    """A tab whose content takes a while to work out, and so waits until the tab is opened."""

    def __init__(self, compute: Callable[[], Any], make: Callable[[Any], Tab]) -> None:
        self.waiting = Static(" Working it out. The other tabs can be used meanwhile.")
        super().__init__(self.waiting)
        self.compute, self.make = compute, make
        self.content: Tab | None = None
        self.wanted = START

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
            return
        self.waiting.display = False
        await self.mount(content := self.make(result))
        self.content, self.can_focus = content, False
        content.go(self.wanted)
        content.enter()
