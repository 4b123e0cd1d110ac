"""The line in which queries are typed, with completion, and the list of saved ones."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.message import Message
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widgets import Input, Static

from misparse.core.render.terminal.canvas import text
from misparse.core.support.text import printable
from misparse.tui.state import forget_filter, saved_filters
from misparse.tui.widgets.lines import Rows

Complete = Callable[[str], list[str]]


class Completer(Suggester):
    def __init__(self, complete: Complete) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self.complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return next(iter(self.complete(value)), None)


class FilterBar(VerticalGroup):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("tab", "complete", "Complete the field or value"),
        ("escape", "leave", "Leave the filter as it was"),
    ]
    hints = "Enter apply · Tab complete · Esc cancel · ^s save · ^u clear · f1 help"

    @dataclass
    class Applied(Message):
        query: str

    class Left(Message):
        pass

    def __init__(self, complete: Complete, example: str) -> None:
        super().__init__()
        self.complete = complete
        self.applied = ""
        self.input = Input(
            placeholder=f"filter, such as {example}",
            suggester=Completer(complete),
            select_on_focus=False,
            compact=True,
        )
        self.tally = Static(id="tally")
        self.remark = Static(id="remark")

    def compose(self) -> ComposeResult:
        with HorizontalGroup(id="line"):
            yield Static(" / ", id="slash")
            yield self.input
            yield self.tally
        yield self.remark

    def on_unmount(self) -> None:
        """Textual's input stays subscribed, which would keep the files in memory after a reload."""
        self.screen.text_selection_started_signal.unsubscribe(self.input)

    def say(self, remark: str, style: str = "dim") -> None:
        self.remark.update(text(remark, style))
        self.remark.display = bool(remark)

    def wait(self) -> None:
        """Says so where that does not shift what is below."""
        if self.input.has_focus:
            self.say("searching…")
        self.tally.update(" searching… ")

    def count(self, tally: str) -> None:
        """Beside the query or, if there is no room for both, below it."""
        self.tally.update(f" {tally} ")
        self.set_class(cell_len(self.input.value + tally) + 6 > self.app.size.width, "long")

    def type(self, query: str) -> None:
        with self.input.prevent(Input.Changed):
            self.input.value = printable(query)
            self.input.action_end()

    def begin(self) -> None:
        self.screen.set_focus(self.input)
        self.offer()

    @on(Input.Changed)
    def offer(self) -> None:
        if self.input.has_focus:
            options = self.complete(self.input.value)[:30]
            self.say("  ".join(option.split()[-1] for option in options))

    @on(Input.Submitted)
    def submit(self, event: Input.Submitted) -> None:
        event.stop()
        self.post_message(self.Applied(event.value.strip()))

    def action_complete(self) -> None:
        if options := self.complete(self.input.value):
            self.input.value = options[0]
            self.input.action_end()

    def action_leave(self) -> None:
        self.type(self.applied)
        self.say("")
        self.post_message(self.Left())


class SavedFilters(ModalScreen[str]):
    """Ends with the chosen query."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape,q,B", "dismiss", "Close"),
        ("delete,backspace", "forget", "Forget the saved filter"),
    ]

    def __init__(self, noun: str) -> None:
        super().__init__()
        self.noun = noun
        advice = "None yet. Press Escape, type a filter with /, and save it with Ctrl+S."
        self.rows = Rows(f"Saved filters for {noun}s", "saved", advice, clicks=1)
        self.rows.add_class("dialog")
        self.rows.border_subtitle = "Enter applies · Delete forgets · Escape closes"

    def compose(self) -> ComposeResult:
        yield self.rows

    def on_mount(self) -> None:
        self.saved = sorted(saved_filters(self.noun).items())
        self.rows.styles.height = max(len(self.saved), 1) + 2
        self.rows.show(len(self.saved), self._row, self.rows.cursor)

    def _row(self, index: int, width: int) -> Text:
        name, query = self.saved[index]
        return text(f"{name}  " * (name != query), "bold") + text(query, "cyan")

    @on(Rows.Chosen)
    def _apply(self) -> None:
        self.dismiss(self.saved[self.rows.cursor][1])

    def action_forget(self) -> None:
        if self.saved:
            forget_filter(self.noun, self.saved[self.rows.cursor][0])
            self.on_mount()
