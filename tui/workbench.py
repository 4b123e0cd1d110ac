"""The tabs, the ways between them, and the line above them that sums everything up."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, NamedTuple

from textual import on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.message import Message

from misparse.core.analysis.tables.outcomes import scored_sentences
from misparse.core.model.verdicts import GOLD_WRONG
from misparse.core.render.terminal.summary import headline
from misparse.core.review.outcome import Corrections
from misparse.core.support.notes import MisparseError
from misparse.core.support.text import printable
from misparse.tui.context import TabContext
from misparse.tui.dialogs.prompts import Prompt
from misparse.tui.sources import Sources
from misparse.tui.state import Place, Session
from misparse.tui.tabs.breakdowns import Confusions, Slices
from misparse.tui.tabs.compare import ComparePager
from misparse.tui.tabs.errors import ErrorPager
from misparse.tui.tabs.judging import Reviewed
from misparse.tui.tabs.overview import Overview
from misparse.tui.tabs.pager import Pager
from misparse.tui.tabs.review import ReviewPager
from misparse.tui.tabs.rules import RulePager
from misparse.tui.tabs.sentences import SentencePager
from misparse.tui.tabs.suspects import SuspectPager
from misparse.tui.tabs.tab import START, Jump, Later, Tab
from misparse.tui.widgets.bars import TabStrip

POLL = 2  # seconds between looks for verdicts from another terminal


class Step(NamedTuple):
    """A jump, and what it takes to undo it."""

    origin: str  # the tab that it was made from
    displaced: Place  # where the tab that it led to had been
    arrival: Place


class Workbench(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "back", "Go back, or drop the class and then the filter"),
        ("colon,number_sign", "go_to", "Go to a sentence by its number or id"),
    ]

    @dataclass
    class Summed(Message):
        headline: str

    def __init__(self, desk: TabContext, sources: Sources, session: Session) -> None:
        super().__init__()
        self.desk, self.session = desk, session
        self.makers: dict[str, Callable[[], Tab | Later]] = {}
        if analysis := desk.analysis:
            self.makers["Errors"] = partial(ErrorPager, desk, analysis)
            self.makers["Overview"] = partial(Overview, desk, analysis)
            self.makers["Slices"] = partial(Slices, desk, analysis)
            self.makers["Confusions"] = partial(Confusions, desk, analysis)
        else:
            self.makers["Sentences"] = partial(SentencePager, desk)
        self.makers["Suspects"] = partial(Later, sources.suspects, partial(SuspectPager, desk))
        self.makers["Review"] = partial(ReviewPager, desk)
        if len(session.systems) > 1:
            self.makers["Compare"] = partial(Later, sources.contest, partial(ComparePager, desk))
        if desk.book:
            self.makers["Rules"] = partial(Later, sources.findings, partial(RulePager, desk))
        self.strip = TabStrip(list(self.makers)[: 1 if desk.is_preview else None])
        for number, name in enumerate(self.strip.names):
            self._bindings.bind(str(number + 1), f"open({number})", f"Open the {name} tab")
        if analysis:  # has no number: the overview leads to it
            scored = partial(scored_sentences, analysis)
            self.makers["Sentences"] = partial(Later, scored, partial(SentencePager, desk))
        self.current = session.tab if session.tab in self.makers else self.strip.names[0]
        self.tabs: dict[str, Tab | Later] = {}  # each is made when it is first wanted
        self.history: list[Step] = []
        self._trouble = ""
        self._serial = desk.ledger.serial

    def compose(self) -> ComposeResult:
        yield self.strip

    async def on_mount(self) -> None:
        await self.open(self.current)
        self._sum_up()
        self.call_after_refresh(self._poll)
        self.set_interval(POLL, self._poll)

    def place_in(self, name: str) -> Place:
        return (
            self.tabs[name].place() if name in self.tabs else self.session.places.get(name, START)
        )

    def note_place(self) -> None:
        """Bring the session up to date."""
        self.session.tab = self.current
        self.session.places = {**self.session.places, **{n: self.place_in(n) for n in self.tabs}}

    def is_waiting(self) -> bool:
        """Whether the open tab is still being worked out."""
        tab = self.tabs.get(self.current)
        return isinstance(tab, Later) and tab.is_working

    def has_moved(self) -> bool:
        here, pager = self.place_in(self.current), self._pager()
        first = self.session.places.get(self.current, START)
        return bool((pager and pager.rows.cursor) or here.group or here.query != first.query)

    async def open(self, name: str, place: Place | None = None) -> None:
        self.current = name
        self.strip.chosen = name if name in self.strip.names else "Overview"
        self.screen.set_focus(None)  # or hiding a tab would pass the focus to any other
        for other, tab in self.tabs.items():
            tab.display = other == name
        if name not in self.tabs:
            place = place or self.place_in(name)
            await self.mount(tab := self.makers[name]())
            self.tabs[name] = tab
        self._show_verdicts()
        if place:
            self.tabs[name].go(place)
        self.tabs[name].enter()

    async def action_open(self, number: int) -> None:
        self.history.clear()
        await self.open(self.strip.names[number])

    @on(Jump)
    async def _jump(self, jump: Jump) -> None:
        name = jump.tab or self.current
        self.history.append(Step(self.current, self.place_in(name), jump.place))
        await self.open(name, jump.place)

    async def action_back(self) -> None:
        """Undoes one thing at a time, the latest first."""
        tab, here = self.tabs[self.current], self.place_in(self.current)
        arrival = self.history[-1].arrival if self.history else START
        pager = self._pager()
        if pager and pager.has_class("wide"):
            pager.action_widen()
        elif pager and here.visiting and not arrival.visiting:
            pager.action_step(0)
        elif pager and here.group not in ("", arrival.group):
            pager.relist(Place(group=arrival.group))
        elif self.history:
            origin, displaced, _ = self.history.pop()
            tab.go(displaced)
            await self.open(origin)
        elif here.query:
            tab.go(START)
        elif self.current not in self.strip.names:
            await self.open(self.strip.chosen)

    def action_go_to(self) -> None:
        ids = self.desk.corpus.rows["sent_id"]

        def go(answer: str) -> None:
            if answer.isdecimal() and len(answer) < 12 and 1 <= int(answer) <= len(ids):
                number = int(answer)
            elif (index := ids.index_of(answer.removeprefix("="))) is not None:
                number = index + 1
            else:
                raise MisparseError(f"there is no sentence {answer}. {hint}")
            name = self.current if self._pager() else self.strip.names[0]
            place = replace(self.place_in(name), sentence=number, row="", visiting=number)
            self.post_message(Jump(place, name))

        hint = f"Give a number from 1 to {len(ids):,}"
        hint += ", or an id. Put = before an id that is a number." if ids.count() else "."
        self.app.push_screen(Prompt("Go to sentence", "", hint, go))

    def _pager(self) -> Pager | None:
        """The open tab, if it is a list with a drawing."""
        tab = self.tabs.get(self.current)
        content = tab.content if isinstance(tab, Later) else tab
        return content if isinstance(content, Pager) else None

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
        if pager := self._pager():
            pager.reviewed()

    @on(Reviewed)
    def _sum_up(self) -> None:
        self._serial = self.desk.ledger.serial
        self._compute_headline(self._serial)

    @work(thread=True, group="headline")
    def _compute_headline(self, serial: int) -> None:
        ledger, analysis = self.desk.ledger, self.desk.analysis
        verdicts = ledger.all()
        if self.desk.is_preview:
            line = f"the first {len(self.desk.corpus):,} sentences · reading the rest…"
        elif analysis:
            corrections = Corrections.of(ledger, verdicts)
            line = headline(
                analysis.score, corrections.score(analysis) if corrections.made else None
            )
        else:
            line = self.desk.corpus.headline()
        flagged = sum(p.verdict.verdict == GOLD_WRONG and p.status == "open" for p in verdicts)
        if serial == self._serial:
            self.post_message(self.Summed(line + f" · {flagged:,} flagged" * bool(flagged)))
