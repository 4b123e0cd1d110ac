"""Every score, and the notes on the files."""

from typing import ClassVar

from rich.console import Group
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from misparse.core.analysis import Analysis
from misparse.core.draw.canvas import text
from misparse.core.draw.summary import summary


class Overview(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "scroll_down", "scroll", key_display="j/k"),
        Binding("k", "scroll_up", show=False),
    ]

    def __init__(self, analysis: Analysis) -> None:
        super().__init__(classes="first")
        self.analysis = analysis

    def compose(self) -> ComposeResult:
        analysis = self.analysis
        if notes := [text(str(note), "yellow") for note in analysis.notes]:
            yield Static(Group(*notes, ""))
        yield Static(summary(analysis.score, analysis.errors.by_class()))
