"""The application: loads the files in the background, then hands over to a screen for them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual import work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup
from textual.widget import Widget
from textual.widgets import Footer, ProgressBar, Static
from textual.worker import get_current_worker

from misparse.core.notes import MisparseError
from misparse.core.settings import Settings, name_of
from misparse.core.text import counted, printable

if TYPE_CHECKING:  # these bring in Polars, which the first screen does not wait for
    from misparse.tui.sources import Sources
    from misparse.tui.workbench import Workbench


class Browser(App[MisparseError]):
    """Ends with the error, if a file cannot be used."""

    TITLE = "misparse"
    CSS_PATH = "browser.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "next_system", "system", show=False),
        Binding("question_mark,f1", "help", "help"),
        Binding("q", "quit", "quit"),
        Binding("ctrl+c", "quit", show=False),
    ]

    def __init__(
        self, gold: str, systems: Sequence[str], settings: Settings, query: str = ""
    ) -> None:
        super().__init__()
        self.gold, self.systems, self.settings = gold, systems, settings
        self.first_query = query
        self.current = 0
        self.sources: Sources | None = None
        self.files = Static(id="files")
        self.headline = Static(id="headline")
        self.progress = ProgressBar(show_eta=False)
        self.body = Container(id="body")

    def compose(self) -> ComposeResult:
        with HorizontalGroup(id="title"):
            yield self.files
            yield self.headline
        yield self.progress
        yield self.body
        yield Footer(show_command_palette=False, compact=True)

    def on_mount(self) -> None:
        self.open()

    def open(self) -> None:
        files = Path(self.gold).name
        if self.systems:
            files += f" vs {Path(name_of(self.systems[self.current])).name}"
        if len(self.systems) > 1:
            files += f" ({self.current + 1}/{len(self.systems)}, s)"
        self.files.update(
            Text.assemble((" misparse" * (self.size.width >= 100), "bold"), " ", printable(files))
        )
        self.headline.update("reading… ")
        self.progress.display = True
        self.call_after_refresh(self.load, self.current)

    @work(thread=True, exclusive=True)
    def load(self, system: int) -> None:
        from misparse.core.draw.summary import headline
        from misparse.tui.sources import Sources
        from misparse.tui.workbench import Workbench

        self.sources = sources = self.sources or Sources(
            self.gold, self.systems, self.settings, self._stage
        )
        try:
            analysis = sources.analysis(system) if self.systems else None
            if analysis:
                self._tell(self.headline.update, f"{headline(analysis.score)} ")
            sources.current = system
            desk = sources.desk()
            notes = analysis.notes if analysis else list(desk.corpus.treebank.notes)
            self._tell(
                self._show, partial(Workbench, desk, analysis, sources, self.first_query), notes
            )
        except MisparseError as error:
            if not get_current_worker().is_cancelled:
                self.call_from_thread(self.exit, error)

    def on_workbench_summed(self, event: "Workbench.Summed") -> None:
        self.headline.update(f"{event.headline} ")

    def _stage(self, start: float, end: float) -> Callable[[float], None]:
        """Reports a stage's progress as its part of the whole bar."""
        return lambda share: self._tell(self._advance, start + share * (end - start))

    def _tell(self, callback: Callable[..., object], *arguments: object) -> None:
        """From a worker. Stops it if the user has quit or moved on."""
        if get_current_worker().is_cancelled:
            raise MisparseError("cancelled")
        self.call_from_thread(callback, *arguments)

    def _advance(self, share: float) -> None:
        self.progress.display = share < 1
        self.progress.update(total=1 if share else None, progress=share)

    async def _show(self, make: Callable[[], Widget], notes: Sequence[object]) -> None:
        self._advance(1)  # also ends the animation, which would go on unseen
        await self.body.remove_children()
        await self.body.mount(make())
        if notes:
            more = (
                f"\nThe Overview tab has {counted(len(notes), 'note')}."
                if self.systems and notes[1:]
                else ""
            )
            self.notify(printable(str(notes[0])) + more, severity="warning", markup=False)

    async def action_next_system(self) -> None:
        if len(self.systems) > 1:
            for bar in self.body.query("FilterBar"):
                self.first_query = getattr(bar, "applied", "")
            self.set_focus(None)  # so that no key reaches a screen that is on its way out
            await self.body.remove_children()
            self.current = (self.current + 1) % len(self.systems)
            self.open()

    def action_help(self) -> None:
        from misparse.tui.help import Help

        self.push_screen(Help())
