"""The line in which queries are typed, with completion."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.message import Message
from textual.suggester import Suggester
from textual.widgets import Input, Static

from misparse.core.draw.canvas import text

Complete = Callable[[str], list[str]]


class Completer(Suggester):
    def __init__(self, complete: Complete) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self.complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return next(iter(self.complete(value)), None)


class FilterBar(VerticalGroup):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete", "complete"),
        Binding("escape", "leave", "cancel"),
    ]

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
        with HorizontalGroup():
            yield Static(" / ", id="slash")
            yield self.input
            yield self.tally
        yield self.remark

    def say(self, remark: str, style: str = "dim") -> None:
        self.remark.update(text(remark, style))
        self.remark.display = bool(remark)

    def type(self, query: str) -> None:
        with self.input.prevent(Input.Changed):
            self.input.value = query
            self.input.action_end()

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
