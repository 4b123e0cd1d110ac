"""The tabs over one system's analysis."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Static

from misparse.core.analysis import Analysis
from misparse.tui.breakdowns import Confusions, Opened, Slices
from misparse.tui.errors import ErrorPager
from misparse.tui.overview import Overview


class Workbench(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(str(number + 1), f"open({number})", show=False) for number in range(4)
    ]

    def __init__(self, analysis: Analysis, inputs: list[str], query: str) -> None:
        super().__init__()
        self.pager = ErrorPager(analysis, inputs, query)
        self.pager.rows.add_class("first")
        self.tabs: dict[str, Widget] = {
            "Errors": self.pager,
            "Overview": Overview(analysis),
            "Slices": Slices(analysis),
            "Confusions": Confusions(analysis),
        }
        self.strip = TabStrip(id="tabs")

    def compose(self) -> ComposeResult:
        yield self.strip
        yield self.pager

    def on_mount(self) -> None:
        self.strip.show(list(self.tabs), 0)

    async def action_open(self, number: int) -> None:
        """A tab is mounted when it is first wanted."""
        chosen = list(self.tabs.values())[number]
        for tab in self.tabs.values():
            tab.display = tab is chosen
        if not chosen.is_mounted:
            await self.mount(chosen)
        self.strip.show(list(self.tabs), number)
        self.pager.remove_class("wide")
        (chosen if chosen.has_class("first") else chosen.query_one(".first")).focus()

    @on(Opened)
    async def open_errors(self, event: Opened) -> None:
        await self.action_open(0)
        self.pager.apply(event.query)


class TabStrip(Static):
    """One line of tabs, where Textual's own would take two."""

    def show(self, names: list[str], chosen: int) -> None:
        styles = ["reverse bold" if number == chosen else "" for number in range(len(names))]
        tabs = (
            f"[@click=open({n})][{styles[n] or 'not bold'}] {n + 1} {name} [/][/]"
            for n, name in enumerate(names)
        )
        self.update(" ".join(tabs))

    async def action_open(self, number: int) -> None:
        await self.query_ancestor(Workbench).action_open(number)
