"""The application: loads the files in the background, then hands over to a screen for them."""

import asyncio
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual import events, work
from textual.app import App, ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.screen import Screen
from textual.widgets import Input, ProgressBar
from textual.worker import get_current_worker

from misparse.core.memory import Place, Session, prefer, preference
from misparse.core.notes import MisparseError
from misparse.core.settings import Settings
from misparse.core.text import counted, printable
from misparse.core.work.workers import prepare_to_spawn
from misparse.tui.bars import Hints, Title
from misparse.tui.themes import DARK, LIGHT, inks
from misparse.tui.watch import Watch

if TYPE_CHECKING:  # these bring in Polars, which the first screen does not wait for
    from misparse.tui.desk import Desk
    from misparse.tui.sources import Sources
    from misparse.tui.workbench import Workbench

TICK = 1  # seconds between looks at the files, and notes of the place


def is_ours(node: object) -> bool:
    return type(node).__module__.startswith("misparse")


class Browser(App[MisparseError]):
    """With no gold, it offers what to open. It ends with the error if a named file is unusable."""

    TITLE = "misparse"
    CSS_PATH = "browser.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("s", "next_system", "Next system"),
        ("R,ctrl+r", "reload", "Reload the files"),
        ("ctrl+o", "start", "Open other files"),
        ("question_mark,f1", "help", "Help"),
        ("q", "quit", "Quit"),
        Binding("ctrl+t", "toggle_dark", "Light or dark theme", priority=True),
        Binding("ctrl+c", "quit", priority=True),
    ]

    def __init__(
        self,
        gold: str = "",
        systems: Sequence[str] = (),
        settings: Settings | None = None,
        query: str = "",
    ) -> None:
        colourless = bool(os.environ.get("NO_COLOR"))
        super().__init__(ansi_color=colourless or None)
        prepare_to_spawn()
        self.session = Session(gold, systems, settings or Settings())
        self.was_named, self.first_query = bool(gold), query
        self.sources: Sources | None = None
        self.bench: Workbench | None = None
        self.preview: Workbench | None = None
        self.watcher: Watch | None = None
        self._saved: Session | None = None
        self.heading = Title()
        self.progress = ProgressBar(show_eta=False)
        self.body = Container(id="body")
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        self.ansi_theme_dark, self.ansi_theme_light = inks(DARK), inks(LIGHT)
        self.theme = LIGHT.name if preference("theme") == LIGHT.name else DARK.name
        if colourless:  # the terminal's own colours, not shades of grey
            self.theme = "ansi-dark"

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"cursor": "transparent"}

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.progress
        yield self.body
        yield Hints("^p all · ? help · q quit")

    def on_mount(self) -> None:
        self.set_interval(TICK, self._tick)
        if not self.was_named:
            self.action_start()
        elif self.first_query:
            session, tab = self.session.resumed(), "Errors" if self.session.systems else "Sentences"
            places = {**session.places, tab: Place(self.first_query)}
            self.open(replace(session, system=0, tab=tab, places=places))
        else:
            self.open(self.session.resumed())

    async def on_event(self, event: events.Event) -> None:
        """Each key takes effect before the next is looked at.

        Left to Textual, a filter or note typed in a burst would be taken for verdicts.
        """
        if isinstance(event, events.Key) and not event.is_forwarded and await self._obey(event.key):
            while self.screen_stack and not self.screen.is_mounted:
                await asyncio.sleep(0)
        else:
            await super().on_event(event)

    async def _obey(self, key: str) -> bool:
        if (
            not self.screen_stack
            or self.is_typing()
            or not (bound := self.active_bindings.get(key))
        ):
            return False
        return is_ours(bound.node) and await self.run_action(bound.binding.action, bound.node)

    def is_typing(self) -> bool:
        return isinstance(self.focused, Input)

    def open(self, session: Session, sources: "Sources | None" = None) -> None:
        """Whatever is on the screen stays there, and usable, until this has loaded."""
        if not self.bench:
            self.heading.name_files(session.gold, session.systems, session.system)
            self.heading.headline = "reading…"
        if not sources:
            self.watcher = Watch([session.gold, *session.systems])
        self._advance(0)
        self.call_after_refresh(self._load, session, sources)

    @work(thread=True, exclusive=True)
    def _load(self, session: Session, sources: "Sources | None") -> None:
        from misparse.tui import workbench  # noqa: F401 (here, so that the screen is not held up)
        from misparse.tui.preview import preview
        from misparse.tui.sources import Sources

        is_new = not sources
        sources = sources or Sources(session.gold, session.systems, session.settings, self._stage)
        sources.current = session.system
        finish: Callable[[], object]
        if not self.bench and (desk := preview(session)):
            show: Callable[[], object] = partial(self._show_preview, session, sources, desk)
            self.call_from_thread(show)
        try:
            finish = partial(self._show, session, sources, sources.desk(), is_new)
        except MisparseError as error:
            finish = partial(self._failed, error)
        if not get_current_worker().is_cancelled:
            self.call_from_thread(finish)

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

    async def _show_preview(self, session: Session, sources: "Sources", desk: "Desk") -> None:
        from misparse.tui.workbench import Workbench

        queries = {tab: Place(place.query) for tab, place in session.places.items()}
        self.preview = Workbench(desk, sources, replace(session, tab="", places=queries))
        await self.body.mount(self.preview)

    async def _show(self, session: Session, sources: "Sources", desk: "Desk", is_new: bool) -> None:
        from misparse.tui.workbench import Workbench

        self._advance(1)
        if self.screen_stack[1:] or self.is_typing():
            # Not from under a dialog or a half-typed filter.
            self.set_timer(0.2, partial(self._show, session, sources, desk, is_new))
            return
        self._remember()
        old, is_same = self.bench, session.files() == self.session.files()
        if old and is_same:
            session = replace(self.session, system=session.system, settings=session.settings)
            sources.current = session.system
        elif self.preview and self.preview.has_moved():  # which outweighs the remembered place
            tab = self.preview.current
            places = {**session.places, tab: self.preview.place_in(tab)}
            session = replace(session, tab=tab, places=places)
        self.session, self.sources, self.bench, self.preview = session, sources, None, None
        self.heading.name_files(session.gold, session.systems, session.system)
        self.set_focus(None)  # so that no key reaches a screen that is on its way out
        await self.body.remove_children()
        await self.body.mount(bench := Workbench(desk, sources, session))
        self.bench = bench
        notes = desk.analysis.notes if desk.analysis else list(desk.corpus.treebank.notes)
        if old and is_same and is_new:
            self.notify("Reloaded the files", timeout=3)
        if notes:
            more = f"\nThe Overview tab has {counted(len(notes), 'note')}."
            note = printable(str(notes[0])) + more * bool(desk.analysis and notes[1:])
            self.notify(note, severity="warning", markup=False)

    def _failed(self, error: MisparseError) -> None:
        self._advance(1)
        if self.was_named and not self.bench:
            self.exit(error)
            return
        kept = "\nWhat was read before is still shown." * bool(self.bench)
        self.notify(printable(str(error)) + kept, severity="error", timeout=12, markup=False)
        if not self.bench:
            self.preview = None
            self.body.remove_children()
            self.action_start()

    def on_workbench_summed(self, event: "Workbench.Summed") -> None:
        self.heading.headline = event.headline

    def _tick(self) -> None:
        self._remember()
        if self.bench and self.watcher and self.watcher.changed():
            self.action_reload()

    def _remember(self) -> None:
        if self.bench:
            self.bench.note_place()
            if self.session != self._saved:
                self._saved = replace(self.session)
                self.session.save()

    async def action_quit(self) -> None:
        self._remember()
        self.exit()

    def action_reload(self) -> None:
        if self.bench:
            self.open(self.session)

    def action_next_system(self) -> None:
        if self.bench and (systems := self.session.systems)[1:]:
            following = (self.session.system + 1) % len(systems)
            self.open(replace(self.session, system=following), self.sources)

    def action_start(self) -> None:
        from misparse.tui.start import Start

        def chosen(session: Session | None) -> None:
            if session:
                self.was_named = False
                self.open(session.resumed())
            elif not self.bench and not self.was_named:
                self.exit()

        self.push_screen(Start(), chosen)

    def action_help(self) -> None:
        from misparse.tui.help import help_sheet

        self.push_screen(help_sheet())

    def action_toggle_dark(self) -> None:
        if self.theme in (DARK.name, LIGHT.name):
            self.theme = LIGHT.name if self.theme == DARK.name else DARK.name
            prefer("theme", self.theme)

    def get_system_commands(self, screen: Screen[object]) -> Iterator[SystemCommand]:
        """For the palette: whatever a key would do here."""
        commands: dict[str, tuple[str, str]] = {}
        for key, (node, binding, *_) in screen.active_bindings.items():
            if is_ours(node) and binding.show and binding.description:
                commands.setdefault(binding.description, (key, self.get_key_display(binding)))
        if self.bench and not screen.is_modal:
            for number, name in enumerate(self.bench.strip.names, 1):
                commands[f"Open the {name} tab"] = str(number), str(number)
        for title, (key, shown) in commands.items():
            shown = shown.replace("[", "\\[")  # the palette reads markup
            yield SystemCommand(f"{title}  ({shown})", "", partial(self.simulate_key, key))
