"""The line in which queries are typed, with completion."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len
from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.message import Message
from textual.suggester import Suggester
from textual.widgets import Input, Static

from misparse.core.render.terminal.canvas import text
from misparse.core.support.text import printable

COMPLETIONS_SHOWN = 30

type Complete = Callable[[str], list[str]]  # returns the queries that a beginning may lead to


class Completer(Suggester):
    """Suggests the first completion of what has been typed."""

    def __init__(self, complete: Complete) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self.complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        completions = self.complete(value)
        return completions[0] if completions else None


class FilterBar(VerticalGroup):
    """A line for a query, with the number of matches beside it and room for a remark below."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("tab", "complete", "Complete the field or value"),
        ("escape", "cancel", "Leave the filter as it was"),
    ]
    hints = "Enter apply · Tab complete · Esc cancel · ^s save · ^u clear · f1 help"

    @dataclass
    class Submitted(Message):
        """The user wants a query applied."""

        query: str

    class Cancelled(Message):
        """The user has left the filter as it was."""

    def __init__(self, complete: Complete, example: str) -> None:
        super().__init__()
        self.complete = complete
        self.applied = ""  # the query whose rows are listed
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
        # Textual's input stays subscribed, which would keep the files in memory after a reload.
        self.screen.text_selection_started_signal.unsubscribe(self.input)

    def show_remark(self, remark: str, style: str = "dim") -> None:
        """Show a remark below the query. An empty one takes no room."""
        self.remark.update(text(remark, style))
        self.remark.display = bool(remark)

    def show_searching(self) -> None:
        """Say that a search is under way, without shifting what is below the bar."""
        if self.input.has_focus:
            self.show_remark("searching…")
        self.tally.update(" searching… ")

    def show_tally(self, tally: str) -> None:
        """Show the number of matches beside the query or, if both do not fit, below it."""
        self.tally.update(f" {tally} ")
        self.set_class(cell_len(self.input.value + tally) + 6 > self.app.size.width, "long")

    def show_query(self, query: str) -> None:
        """Put a query in the line, without applying it."""
        with self.input.prevent(Input.Changed):
            self.input.value = printable(query)
            self.input.action_end()

    def start_typing(self) -> None:
        self.screen.set_focus(self.input)
        self._show_completions()

    @on(Input.Changed)
    def _show_completions(self) -> None:
        if self.input.has_focus:
            completions = self.complete(self.input.value)[:COMPLETIONS_SHOWN]
            self.show_remark("  ".join(completion.split()[-1] for completion in completions))

    @on(Input.Submitted)
    def _submit(self, event: Input.Submitted) -> None:
        event.stop()
        self.post_message(self.Submitted(event.value.strip()))

    def action_complete(self) -> None:
        if completions := self.complete(self.input.value):
            self.input.value = completions[0]
            self.input.action_end()

    def action_cancel(self) -> None:
        self.show_query(self.applied)
        self.show_remark("")
        self.post_message(self.Cancelled())
