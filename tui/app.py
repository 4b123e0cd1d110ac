"""The application. It reads the files in the background, and then shows the tabs for them."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import replace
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
from misparse.core.support.progress import Progress
from misparse.core.support.text import counted, printable
from misparse.tui.base_app import BaseApp
from misparse.tui.state.session import Position, Session
from misparse.tui.state.watcher import FileWatcher
from misparse.tui.widgets.bars import HintBar, TitleBar

# These load Polars, which the first screen must not wait for.
lazy from misparse.tui.dialogs.start import StartScreen
lazy from misparse.tui.state.preview import preview
lazy from misparse.tui.state.study import BrowserStudy, TabContext
lazy from misparse.tui.tabs.container import TabContainer

TICK = 1  # seconds between saving the session and checking the files for changes
# Where on the progress bar a stage of the work starts and ends. Any other stage has the whole bar.
STAGES = {"scoring": (0.0, 0.25), "explaining": (0.25, 1.0)}


class OpenFiles:
    """A session's files, as they were at one reading. A reload makes a new one."""

    # Not a dataclass, whose annotations would load the lazy imports.
    def __init__(self, session: Session) -> None:
        self.session = session
        self.watcher = FileWatcher([session.gold, *session.systems])
        self.study: BrowserStudy | None = None  # is made by the worker that reads the files

    def with_system(self, system: int) -> OpenFiles:
        """Return the same reading of the files, with another system shown."""
        files = OpenFiles(replace(self.session, system=system))
        files.watcher, files.study = self.watcher, self.study
        return files


class Browser(BaseApp):
    """The browser for some files. With none, it offers a choice of what to open.

    If the files that it was started with cannot be used, it exits and returns the error.
    """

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
        self.initial_session = Session(gold, systems, settings or Settings()) if gold else None
        self.initial_query = query
        self.shown: OpenFiles | None = None  # None until the first files have been read whole
        self.requested: OpenFiles | None = None  # the same, unless others are being read
        self.tab_container: TabContainer | None = None
        self._last_saved: Session | None = None
        self.title_bar = TitleBar()
        self.progress_bar = ProgressBar(show_eta=False)
        self.body = Container(id="body")

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self.progress_bar
        yield self.body
        yield HintBar("^p all · ? help · q quit")

    def on_mount(self) -> None:
        self.set_interval(TICK, self._tick)
        if not self.initial_session:
            self.action_start()
            return
        session = self.initial_session.resumed()
        if self.initial_query:
            tab = "Errors" if session.systems else "Sentences"
            session = replace(session, system=0).at(tab, Position(self.initial_query))
        self.open(OpenFiles(session))

    def is_waiting(self) -> bool:
        if self._has_dialog():
            return False
        return not self.tab_container or self.tab_container.is_waiting()

    def _has_dialog(self) -> bool:
        return len(self.screen_stack) > 1

    def open(self, files: OpenFiles) -> None:
        """Start reading some files. What is on the screen stays usable until they are ready."""
        self.requested = files
        if not self.shown:
            self.title_bar.name_files(files.session)
            self.title_bar.headline = "reading…"
        self._show_progress(0)
        self.call_after_refresh(self._read, files)

    @work(thread=True, exclusive=True)
    def _read(self, files: OpenFiles) -> None:
        def on_screen(step: Callable[[], object]) -> None:
            if not get_current_worker().is_cancelled:
                self.call_from_thread(step)

        session = files.session
        if not files.study:
            files.study = BrowserStudy(session, self._progress_of)
        if not self.tab_container and (context := preview(session)):
            # The saved rows may lie beyond the preview, so only the filters are restored.
            filters = {tab: Position(saved.query) for tab, saved in session.positions.items()}
            on_screen(partial(self._mount, context, replace(session, tab="", positions=filters)))
        try:
            on_screen(partial(self._show, files, files.study.context(session.system)))
        except MisparseError as error:
            on_screen(partial(self._show_failure, error))

    def _progress_of(self, stage: str, name: str) -> Progress:
        """Return what a worker reports one stage's progress to."""
        start, end = STAGES.get(stage, (0, 1))

        def report(share: float) -> None:
            if get_current_worker().is_cancelled:  # the user has quit or moved on
                raise MisparseError("cancelled")
            self.call_from_thread(self._show_progress, start + share * (end - start))

        return report

    def _show_progress(self, share: float) -> None:
        self.progress_bar.display = share < 1
        self.progress_bar.update(total=1, progress=share)

    async def _show(self, files: OpenFiles, context: TabContext) -> None:
        """Show files that have been read. If they were shown before, keep the user's position."""
        if files is not self.requested:
            return
        self._show_progress(1)
        if self._has_dialog() or self.is_typing():  # the user has to finish that first
            self.set_timer(0.2, partial(self._show, files, context))
            return
        self._save_session()
        old, tabs, session = self.shown, self.tab_container, files.session
        if old and tabs and old.session.files() == session.files():
            files.session = replace(session, tab=old.session.tab, positions=old.session.positions)
            if old.study is not files.study:
                context.ledger.history = tabs.context.ledger.history  # so that undo still works
                self.notify("Reloaded the files", timeout=2)
                self.set_timer(3, gc.collect)  # Python seldom collects such long-lived objects
        elif not old and tabs and tabs.has_moved():  # the user has begun to browse the preview
            files.session = session.at(tabs.current, tabs.position_in(tabs.current))
        self.shown = files
        await self._mount(context, files.session)
        self._announce_notes(context)

    async def _mount(self, context: TabContext, session: Session) -> None:
        """Replace the tabs on the screen by new ones."""
        self.tab_container = None
        self.title_bar.name_files(session)
        self.set_focus(None)  # so that no key reaches a tab that is being removed
        await self.body.remove_children()
        tabs = TabContainer(context, session)
        await self.body.mount(tabs)
        self.tab_container = tabs
        self.call_later(self.release_keys)

    def _announce_notes(self, context: TabContext) -> None:
        if context.evaluation and context.evaluation.notes:
            notes = counted(len(context.evaluation.notes), "note")
            self.notify(f"{notes} on the files: press 2", severity="warning", timeout=4)
        elif note := next(iter(context.corpus.treebank.notes), None):
            self.notify(printable(str(note)), severity="warning", markup=False)

    async def _show_failure(self, error: MisparseError) -> None:
        """Say why files could not be read, and go back to what was open before."""
        self._show_progress(1)
        if self.initial_session and not self.shown:
            self.exit(error)
            return
        message = printable(str(error))
        if self.shown:
            message += "\nWhat was read before is still shown."
        self.notify(message, severity="error", timeout=12, markup=False)
        self.requested = self.shown
        if not self.shown:
            self.tab_container = None
            await self.body.remove_children()
            self.action_start()

    def on_tab_container_headline_changed(self, event: TabContainer.HeadlineChanged) -> None:
        self.title_bar.headline = event.headline

    def _tick(self) -> None:
        self._save_session()
        if self.requested and self.shown and self.requested.watcher.has_changed():
            self.action_reload()

    def _save_session(self) -> None:
        if self.shown and self.tab_container:
            self.tab_container.update_session()
            if self.tab_container.session != self._last_saved:
                self._last_saved = replace(self.tab_container.session)
                self._last_saved.save()

    async def action_quit(self) -> None:
        self._save_session()
        self.exit()

    def action_reload(self) -> None:
        if self.requested and self.requested.watcher.has_pipe:
            self.notify("A pipe cannot be read again.")
        elif self.requested and self.shown:
            self.open(OpenFiles(self.requested.session))

    def action_next_system(self) -> None:
        if not self.requested or not self.shown:
            return
        session = self.requested.session
        if len(session.systems) > 1:
            self.open(self.requested.with_system((session.system + 1) % len(session.systems)))

    def action_start(self) -> None:
        def open_choice(session: Session | None) -> None:
            if session:
                self.initial_session = None
                self.open(OpenFiles(session.resumed()))
            elif not self.requested:
                self.exit()

        self._save_session()
        self.push_screen(StartScreen(), open_choice)
