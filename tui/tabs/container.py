"""The widget that holds all the tabs, and moves between them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

from textual import on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.message import Message

from misparse.core.analysis.tables.figures import scored_sentences
from misparse.core.model.verdicts import VerdictKind
from misparse.core.render.scores import headline
from misparse.core.review.outcome import Corrections
from misparse.core.review.placing import Status
from misparse.core.review.rules.effects import Findings
from misparse.core.support.notes import MisparseError
from misparse.core.support.text import printable
from misparse.tui.dialogs.prompts import Prompt
from misparse.tui.dialogs.verdict_keys import VerdictsChanged
from misparse.tui.state.session import START, Position, Session
from misparse.tui.state.study import TabContext
from misparse.tui.tabs.base import Jump, Tab
from misparse.tui.tabs.compare import CompareTab
from misparse.tui.tabs.confusions import ConfusionsTab
from misparse.tui.tabs.deferred import DeferredTab
from misparse.tui.tabs.drawing_tab import DrawingTab
from misparse.tui.tabs.errors import ErrorsTab
from misparse.tui.tabs.overview import OverviewTab
from misparse.tui.tabs.review import ReviewTab
from misparse.tui.tabs.rules import RulesTab
from misparse.tui.tabs.sentences import SentencesTab
from misparse.tui.tabs.slices import SlicesTab
from misparse.tui.tabs.suspects import SuspectsTab
from misparse.tui.widgets.bars import TabBar

POLL = 2  # seconds between checks for verdicts that were given in another terminal
LONGEST_NUMBER = 11  # digits in a sentence's number; anything longer can only be an id

type AnyTab = Tab | DeferredTab[Any]


class PastJump(NamedTuple):
    """A jump, with what it takes to undo it."""

    origin: str  # the tab that it was made from
    displaced: Position  # where the tab that it led to had been before
    arrival: Position


def numbered_tabs(context: TabContext) -> dict[str, Callable[[], AnyTab]]:
    """Return what makes each of the tabs that have a number, by name and in order."""
    study, evaluation = context.study, context.evaluation
    tabs: dict[str, Callable[[], AnyTab]] = {}
    if evaluation:
        tabs["Errors"] = partial(ErrorsTab, context, evaluation)
        tabs["Overview"] = partial(OverviewTab, context, evaluation)
        tabs["Slices"] = partial(SlicesTab, context, evaluation)
        tabs["Confusions"] = partial(ConfusionsTab, context, evaluation)
    else:
        tabs["Sentences"] = partial(SentencesTab, context)
    tabs["Suspects"] = lambda: DeferredTab(study.suspects, partial(SuspectsTab, context))
    tabs["Review"] = partial(ReviewTab, context)
    if len(study.systems) > 1:
        compare = partial(study.comparison, context.system)
        tabs["Compare"] = lambda: DeferredTab(compare, partial(CompareTab, context))
    if context.rulebook:
        check = partial(Findings, context.rulebook, context.corpus, evaluation)
        tabs["Rules"] = lambda: DeferredTab(check, partial(RulesTab, context))
    return tabs


def headline_of(context: TabContext) -> str:
    """Return the scores, or gold's size, and the number of flags, for the title bar."""
    verdicts = context.ledger.all()
    if context.study.is_preview:
        line = f"the first {len(context.corpus):,} sentences · reading the rest…"
    elif context.evaluation:
        corrections = Corrections.of(context.ledger, verdicts)
        corrected = corrections.score(context.evaluation) if corrections.made else None
        line = headline(context.evaluation.score, corrected)
    else:
        line = context.corpus.headline()
    flagged = [
        placed
        for placed in verdicts
        if placed.verdict.verdict == VerdictKind.GOLD_WRONG and placed.status == Status.OPEN
    ]
    return f"{line} · {len(flagged):,} flagged" if flagged else line


class TabContainer(Vertical):
    """Shows one tab at a time. Each is made when it is first opened."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "back", "Go back, or drop the class and then the filter"),
        ("colon,number_sign", "go_to_sentence", "Go to a sentence by its number or id"),
    ]

    @dataclass
    class HeadlineChanged(Message):
        """There is a new headline for the title bar."""

        headline: str

    def __init__(self, context: TabContext, session: Session) -> None:
        super().__init__()
        self.context = context
        self.session = session
        self.makers = numbered_tabs(context)
        names = list(self.makers)
        self.tab_bar = TabBar(names[:1] if context.study.is_preview else names)
        for index, name in enumerate(self.tab_bar.names):
            self._bindings.bind(str(index + 1), f"open({index})", f"Open the {name} tab")
        if context.evaluation:  # this tab has no number, and the overview leads to it
            score = partial(scored_sentences, context.evaluation)
            self.makers["Sentences"] = lambda: DeferredTab(score, partial(SentencesTab, context))
        self.current = session.tab if session.tab in self.makers else names[0]
        self.tabs: dict[str, AnyTab] = {}
        self.jumps: list[PastJump] = []
        self._store_problem = ""  # the last one that was reported
        self._serial = context.ledger.serial  # tells whether the verdicts have changed since

    def compose(self) -> ComposeResult:
        yield self.tab_bar

    async def on_mount(self) -> None:
        await self.open(self.current)
        self._update_headline()
        self.call_after_refresh(self._check_store)
        self.set_interval(POLL, self._check_store)

    def position_in(self, name: str) -> Position:
        """Return where the user is in a tab, or was in the last session."""
        if name in self.tabs:
            return self.tabs[name].position()
        return self.session.positions.get(name, START)

    def update_session(self) -> None:
        """Note the open tab, and the position in each tab, in the session."""
        positions = {name: tab.position() for name, tab in self.tabs.items()}
        self.session.tab = self.current
        self.session.positions = self.session.positions | positions

    def is_waiting(self) -> bool:
        """Return whether the open tab is still being worked out."""
        tab = self.tabs.get(self.current)
        return isinstance(tab, DeferredTab) and tab.is_working

    def has_moved(self) -> bool:
        """Return whether the user has chosen a row, a group or another filter in the open tab."""
        here = self.position_in(self.current)
        initial = self.session.positions.get(self.current, START)
        if here.group or here.query != initial.query:
            return True
        tab = self._drawing_tab()
        return tab is not None and tab.rows.cursor > 0

    async def open(self, name: str, position: Position | None = None) -> None:
        """Open a tab at a position, or else where it was left."""
        self.current = name
        self.tab_bar.chosen = name if name in self.tab_bar.names else "Overview"
        self.screen.set_focus(None)  # or hiding a tab would pass the focus to any other
        for other, tab in self.tabs.items():
            tab.display = other == name
        if name not in self.tabs:
            position = position or self.position_in(name)
            tab = self.makers[name]()
            await self.mount(tab)
            self.tabs[name] = tab
        self._show_verdicts()
        if position:
            self.tabs[name].go_to(position)
        self.tabs[name].take_focus()

    async def action_open(self, index: int) -> None:
        self.jumps.clear()
        await self.open(self.tab_bar.names[index])

    @on(Jump)
    async def _jump(self, jump: Jump) -> None:
        name = jump.tab or self.current
        self.jumps.append(PastJump(self.current, self.position_in(name), jump.position))
        await self.open(name, jump.position)

    async def action_back(self) -> None:
        """Undo one step of the way here, the latest first."""
        tab, drawing_tab = self.tabs[self.current], self._drawing_tab()
        here = tab.position()
        arrival = self.jumps[-1].arrival if self.jumps else START
        if drawing_tab and drawing_tab.is_wide:
            drawing_tab.action_widen()
        elif drawing_tab and here.visiting and not arrival.visiting:
            drawing_tab.action_step(0)  # back to the chosen row
        elif drawing_tab and here.group not in ("", arrival.group):
            drawing_tab.relist(Position(group=arrival.group))
        elif self.jumps:
            jump = self.jumps.pop()
            tab.go_to(jump.displaced)
            await self.open(jump.origin)
        elif here.query:
            tab.go_to(START)
        elif self.current not in self.tab_bar.names:
            await self.open(self.tab_bar.chosen)

    def action_go_to_sentence(self) -> None:
        ids = self.context.corpus.rows["sent_id"]
        hint = f"Give a number from 1 to {len(ids):,}"
        hint += ", or an id. Put = before an id that is a number." if ids.count() else "."

        def go_to(answer: str) -> None:
            is_number = answer.isdecimal() and len(answer) <= LONGEST_NUMBER
            if is_number and 1 <= int(answer) <= len(ids):
                number = int(answer)
            elif (index := ids.index_of(answer.removeprefix("="))) is not None:
                number = index + 1
            else:
                raise MisparseError(f"there is no sentence {answer}. {hint}")
            name = self.current if self._drawing_tab() else self.tab_bar.names[0]
            position = replace(self.position_in(name), sentence=number, row="", visiting=number)
            self.post_message(Jump(position, name))

        self.app.push_screen(Prompt("Go to sentence", go_to, hint=hint))

    def _drawing_tab(self) -> DrawingTab | None:
        """Return the open tab, if it is a list with a drawing."""
        tab = self.tabs.get(self.current)
        if isinstance(tab, DeferredTab):
            tab = tab.tab
        return tab if isinstance(tab, DrawingTab) else None

    def _check_store(self) -> None:
        """Show any verdicts that have been stored from elsewhere."""
        try:
            self.context.ledger.refresh()
        except MisparseError as error:
            if str(error) != self._store_problem:
                self._store_problem = str(error)
                self.notify(printable(str(error)), severity="error", timeout=12, markup=False)
        if self._serial != self.context.ledger.serial:
            self._show_verdicts()
            self._update_headline()

    def _show_verdicts(self) -> None:
        if tab := self._drawing_tab():
            tab.show_verdicts()

    @on(VerdictsChanged)
    def _update_headline(self) -> None:
        self._serial = self.context.ledger.serial
        self._compute_headline(self._serial)

    @work(thread=True, group="headline")
    def _compute_headline(self, serial: int) -> None:
        line = headline_of(self.context)
        if serial == self._serial:  # or else a newer headline is on its way
            self.post_message(self.HeadlineChanged(line))
