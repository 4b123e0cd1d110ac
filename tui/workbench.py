"""The tabs, and the line above them that sums everything up."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from misparse.core.analysis import Analysis
from misparse.core.draw.summary import headline
from misparse.core.notes import MisparseError
from misparse.core.review import GOLD_WRONG
from misparse.core.review.outcome import Corrections
from misparse.core.text import printable
from misparse.tui.breakdowns import Confusions, Opened, Slices
from misparse.tui.compare import ComparePager
from misparse.tui.errors import ErrorPager
from misparse.tui.judging import Reviewed
from misparse.tui.later import Later
from misparse.tui.overview import Overview
from misparse.tui.pager import Desk, Pager
from misparse.tui.review import ReviewPager
from misparse.tui.rules import RulePager
from misparse.tui.sources import Sources
from misparse.tui.suspects import SuspectPager
from misparse.tui.treebank import TreebankPager

POLL = 2  # seconds between looks for verdicts from another terminal


class Workbench(Vertical):
    """With no analysis, it is for a treebank alone."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(str(number + 1), f"open({number})", show=False) for number in range(8)
    ]

    @dataclass
    class Summed(Message):
        headline: str

    def __init__(self, desk: Desk, analysis: Analysis | None, sources: Sources, query: str) -> None:
        super().__init__()
        self.desk, self.analysis = desk, analysis
        self.pager = ErrorPager(desk, analysis, query) if analysis else TreebankPager(desk, query)
        self.makers: dict[str, Callable[[], Widget]] = {
            f"{self.pager.noun.title()}s": lambda: self.pager
        }
        if analysis:
            self.makers["Overview"] = partial(Overview, analysis)
            self.makers["Slices"] = partial(Slices, analysis)
            self.makers["Confusions"] = partial(Confusions, analysis)
        self.makers["Suspects"] = partial(Later, sources.suspects, partial(SuspectPager, desk))
        self.makers["Review"] = partial(ReviewPager, desk)
        if len(sources.systems) > 1:
            self.makers["Compare"] = partial(Later, sources.contest, partial(ComparePager, desk))
        if desk.book:
            self.makers["Rules"] = partial(Later, sources.findings, partial(RulePager, desk))
        self.tabs: dict[int, Widget] = {0: self.pager}  # each is made when it is first wanted
        self.strip = TabStrip(id="tabs")
        self._trouble = ""
        self._serial = desk.ledger.serial

    def compose(self) -> ComposeResult:
        yield self.strip
        yield self.pager

    def on_mount(self) -> None:
        self.strip.show(list(self.makers), 0)
        self._sum_up()
        self.call_after_refresh(self._poll)
        self.set_interval(POLL, self._poll)

    async def action_open(self, number: int) -> None:
        if number >= len(self.makers):
            return
        for other, tab in self.tabs.items():
            tab.display = other == number
        if number not in self.tabs:
            self.tabs[number] = list(self.makers.values())[number]()
            await self.mount(self.tabs[number])
        self.strip.show(list(self.makers), number)
        self.query(Pager).remove_class("wide")
        self._show_verdicts()
        chosen = self.tabs[number]
        (chosen if chosen.has_class("first") else chosen.query(".first")).focus()

    @on(Opened)
    async def _open_errors(self, event: Opened) -> None:
        await self.action_open(0)
        self.pager.apply(event.query)

    def _poll(self) -> None:
        try:
            self.desk.ledger.refresh()
        except MisparseError as error:
            if str(error) != self._trouble:
                self._trouble = str(error)
                self.notify(printable(self._trouble), severity="error", timeout=12, markup=False)
        if self._serial != self.desk.ledger.serial:
            self._show_verdicts()
            self._sum_up()

    def _show_verdicts(self) -> None:
        for pager in self.query(Pager):
            if pager.display:
                pager.reviewed()

    @on(Reviewed)
    def _sum_up(self) -> None:
        self._serial = self.desk.ledger.serial
        self._compute_headline(self._serial)

    @work(thread=True, group="headline")
    def _compute_headline(self, serial: int) -> None:
        ledger, analysis = self.desk.ledger, self.analysis
        verdicts = ledger.all()
        if analysis:
            corrections = Corrections.of(ledger, verdicts)
            line = headline(
                analysis.score, corrections.score(analysis.comparison) if corrections.made else None
            )
        else:
            line = self.desk.corpus.headline()
        flagged = sum(p.verdict.verdict == GOLD_WRONG and p.status == "open" for p in verdicts)
        if serial == self._serial:
            self.post_message(self.Summed(line + f" · {flagged:,} flagged" * bool(flagged)))


class TabStrip(Static):
    """One line of tabs, where Textual's own would take two."""

    def show(self, names: list[str], chosen: int) -> None:
        styles = ["reverse bold" if n == chosen else "not bold" for n in range(len(names))]
        pad = " " * (sum(len(name) + 4 for name in names) <= self.app.size.width)
        self.update(
            (" " * (not pad)).join(
                f"[@click=open({n})][{styles[n]}]{pad}{n + 1} {name}{pad}[/][/]"
                for n, name in enumerate(names)
            )
        )

    async def action_open(self, number: int) -> None:
        await self.query_ancestor(Workbench).action_open(number)
