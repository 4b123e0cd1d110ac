"""The application: loads the files in the background, then hands over to a screen for them."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.widgets import ProgressBar
from textual.worker import get_current_worker

from misparse.core.analysis.run.workers import prepare_to_spawn
from misparse.core.analysis.settings import Settings
from misparse.core.support.notes import MisparseError
from misparse.core.support.text import counted, printable
from misparse.tui.shell import Shell
from misparse.tui.state import Place, Session
from misparse.tui.watch import Watch
from misparse.tui.widgets.bars import Hints, Title
lazy from misparse.tui.context import TabContext
lazy from misparse.tui.preview import preview
lazy from misparse.tui.sources import Sources
lazy from misparse.tui.start import Start
lazy from misparse.tui.workbench import Workbench

TICK = 1  # seconds between looks at the files, and notes of the place


@dataclass(eq=False)
class Load:
    """One reading of a session's files."""

    session: Session
    watch: Watch
    sources: Sources | None = None

    @classmethod
    def of(cls, session: Session) -> Load:
        return cls(session, Watch([session.gold, *session.systems]))


class Browser(Shell):
    """With no gold, it offers what to open. It ends with the error if a named file is unusable."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("s", "next_system", "Next system"),
        ("R,ctrl+r", "reload", "Reload the files"),
        ("ctrl+o", "start", "Open other files"),
    ]

    def __init__(
        self,
        gold: str = "",
        systems: Sequence[str] = (),
        settings: Settings | None = None,
        query: str = "",
    ) -> None:
        super().__init__()
        prepare_to_spawn()
        self.named = Session(gold, systems, settings or Settings()) if gold else None
        self.first_query = query
        self.shown: Load | None = None
        self.wanted: Load | None = None  # the same, unless another is under way
        self.bench: Workbench | None = None
        self._saved: Session | None = None
        self.heading = Title()
        self.progress = ProgressBar(show_eta=False)
        self.body = Container(id="body")

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.progress
        yield self.body
        yield Hints("^p all · ? help · q quit")

    def on_mount(self) -> None:
        self.set_interval(TICK, self._tick)
        if not self.named:
            self.action_start()
            return
        session = self.named.resumed()
        if self.first_query:
            tab = "Errors" if session.systems else "Sentences"
            session = replace(session, system=0).at(tab, Place(self.first_query))
        self.open(Load.of(session))

    def open(self, load: Load) -> None:
        """Whatever is on the screen stays there, and usable, until this has been read."""
        self.wanted = load
        if not self.shown:
            self.heading.name_files(load.session)
            self.heading.headline = "reading…"
        self._advance(0)
        self.call_after_refresh(self._read, load)

    @work(thread=True, exclusive=True)
    def _read(self, load: Load) -> None:

        def then(step: Callable[[], object]) -> None:
            if not get_current_worker().is_cancelled:
                self.call_from_thread(step)

        session = load.session
        sources = load.sources or Sources(
            session.gold, session.systems, session.settings, self._stage
        )
        load.sources, sources.current = sources, session.system
        if not self.bench and (opening := preview(session)):
            queries = {tab: Place(place.query) for tab, place in session.places.items()}
            then(partial(self._set_up, opening, sources, replace(session, tab="", places=queries)))
        try:
            then(partial(self._show, load, sources, sources.desk()))
        except MisparseError as error:
            then(partial(self._failed, error))

    def _stage(self, start: float, end: float) -> Callable[[float], None]:
        """Reports a stage's progress as its part of the whole bar."""

        def report(share: float) -> None:
            if get_current_worker().is_cancelled:  # the user has quit or moved on
                raise MisparseError("cancelled")
            self.call_from_thread(self._advance, start + share * (end - start))

        return report

    def _advance(self, share: float) -> None:
        self.progress.display = share < 1
        self.progress.update(total=1, progress=share)

    async def _set_up(self, desk: TabContext, sources: Sources, session: Session) -> None:

        self.bench = None
        self.heading.name_files(session)
        self.set_focus(None)  # so that no key reaches a screen that is on its way out
        await self.body.remove_children()
        await self.body.mount(bench := Workbench(desk, sources, session))
        self.bench = bench
        self.call_later(self.release_keys)

    def is_waiting(self) -> bool:
        return len(self.screen_stack) == 1 and (not self.bench or self.bench.is_waiting())

    async def _show(self, load: Load, sources: Sources, desk: TabContext) -> None:
        if load is not self.wanted:
            return
        self._advance(1)
        if self.screen_stack[1:] or self.is_typing():  # not from under a dialog or a filter
            self.set_timer(0.2, partial(self._show, load, sources, desk))
            return
        self._remember()
        old, bench, session = self.shown, self.bench, load.session
        if old and bench and old.session.files() == session.files():
            load.session = replace(session, tab=old.session.tab, places=old.session.places)
            if old.sources is not sources:
                desk.ledger.history = bench.desk.ledger.history  # it is the same store
                self.notify("Reloaded the files", timeout=2)
                self.set_timer(3, gc.collect)  # the old data is too old to be looked at otherwise
        elif not old and bench and bench.has_moved():  # in the preview
            load.session = session.at(bench.current, bench.place_in(bench.current))
        self.shown = load
        await self._set_up(desk, sources, load.session)
        if desk.analysis and desk.analysis.notes:
            notes = counted(len(desk.analysis.notes), "note")
            self.notify(f"{notes} on the files: press 2", severity="warning", timeout=4)
        elif note := next(iter(desk.corpus.treebank.notes), None):
            self.notify(printable(str(note)), severity="warning", markup=False)

    async def _failed(self, error: MisparseError) -> None:
        self._advance(1)
        if self.named and not self.shown:
            self.exit(error)
            return
        kept = "\nWhat was read before is still shown." * bool(self.shown)
        self.notify(printable(str(error)) + kept, severity="error", timeout=12, markup=False)
        self.wanted = self.shown
        if self.shown and self.shown.sources:
            self.shown.sources.current = self.shown.session.system
        else:
            self.bench = None
            await self.body.remove_children()
            self.action_start()

    def on_workbench_summed(self, event: Workbench.Summed) -> None:
        self.heading.headline = event.headline

    def _tick(self) -> None:
        self._remember()
        if self.wanted and self.shown and self.wanted.watch.changed():
            self.action_reload()

    def _remember(self) -> None:
        if self.shown and self.bench:
            self.bench.note_place()
            if self.bench.session != self._saved:
                self._saved = replace(self.bench.session)
                self._saved.save()

    async def action_quit(self) -> None:
        self._remember()
        self.exit()

    def action_reload(self) -> None:
        if self.wanted and self.wanted.watch.has_pipe:
            self.notify("A pipe cannot be read again.")
        elif self.wanted and self.shown:
            self.open(Load.of(self.wanted.session))

    def action_next_system(self) -> None:
        if self.wanted and self.shown and (session := self.wanted.session).systems[1:]:
            following = (session.system + 1) % len(session.systems)
            self.open(replace(self.wanted, session=replace(session, system=following)))

    def action_start(self) -> None:

        def chosen(session: Session | None) -> None:
            if session:
                self.named = None
                self.open(Load.of(session.resumed()))
            elif not self.wanted:
                self.exit()

        self._remember()
        self.push_screen(Start(), chosen)
