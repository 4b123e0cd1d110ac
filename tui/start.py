"""With no files named: recent comparisons, a way to pick files, and the demos."""

import os
from pathlib import Path
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen

from misparse import sample_data
from misparse.core.analysis.settings import Settings
from misparse.core.render.terminal.canvas import text
from misparse.core.support.notes import MisparseError
from misparse.core.support.paths import name_of, path_of
from misparse.tui.dialogs.prompts import Prompt
from misparse.tui.state import Session, recent
from misparse.tui.widgets.bars import Hints
from misparse.tui.widgets.lines import Rows, Sections, fitted

SHOWN = 8  # recent comparisons


class Offer(NamedTuple):
    name: str
    about: str
    session: Session | None  # with none, the files are yet to be picked


def demo(name: str) -> Offer:
    gold, *systems = map(str, sample_data.paths(name))
    session = Session(gold, systems, Settings(**sample_data.options(name)))
    return Offer(name, offer(session).name, session)


def offer(session: Session) -> Offer:
    gold, *systems = (Path(name_of(file)).name for file in (session.gold, *session.systems))
    name = gold + f" vs {', '.join(systems)}" * bool(systems)
    return Offer(name, shortened(Path(path_of(session.gold)).parent), session)


def shortened(folder: Path) -> str:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (pathlib raises if there is none)
    return str("~" / folder.relative_to(home) if folder.is_relative_to(home) else folder)


class Start(ModalScreen[Session]):
    """Ends with what to open."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("o", "pick", "Pick files"),
        ("escape", "dismiss", "Go back"),
        ("question_mark,f1", "app.help", "Help"),
        ("q", "app.quit", "Quit"),
    ]
    hints = "Enter open · j/k row · o pick files · ? help · q quit"

    def __init__(self) -> None:
        super().__init__()
        self.offers = Sections[Offer]("misparse: see what a parser got wrong", "offers", self._row)

    def compose(self) -> ComposeResult:
        yield self.offers
        yield Hints()

    def on_mount(self) -> None:
        own = [s for s in recent() if Path(s.gold).parent != sample_data.FOLDER][:SHOWN]
        pick = Offer("Pick files…", "a gold treebank, then what a parser made of it", None)
        demos = list(map(demo, sample_data.DEMOS))
        self.offers.fill([("Recent", list(map(offer, own))), ("New", [pick]), ("Demos", demos)])

    def _row(self, offer: Offer, width: int) -> Text:
        name = text(offer.name)
        return fitted(name, min(max(name.cell_len + 2, 22), width)) + text(offer.about, "dim")

    @on(Rows.Chosen)
    def _open(self) -> None:
        if session := self.offers.chosen.session:
            self.dismiss(session)
        else:
            self.action_pick()

    def action_pick(self) -> None:
        def picked(files: list[str] | None) -> None:
            if files:
                self.dismiss(Session(files[0], files[1:], Settings()))

        self.app.push_screen(Picker(), picked)


class Picker(ModalScreen[list[str]]):
    """Gold first, then any number of systems."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "back", "Take back the last file, or leave"),
        ("h,left,backspace", "up", "The folder above"),
        ("l,right", "down", "Into the folder"),
        ("space", "take", "Pick the file or the whole folder"),
        ("slash", "type", "Type a path"),
        ("q", "app.quit", "Quit"),
    ]
    hints = "Enter pick · j/k row · h up · Space whole folder · / type a path · Esc back"

    def __init__(self) -> None:
        super().__init__()
        self.folder = Path.cwd()
        self.picked: list[str] = []
        self.entries: list[Path | None] = []  # None stands for being done
        self.rows = Rows("", "files", clicks=1)

    def compose(self) -> ComposeResult:
        yield self.rows
        yield Hints()

    def on_mount(self) -> None:
        self._list(self.folder)

    def _list(self, folder: Path, cursor: Path | None = None) -> None:
        try:
            inside = [path for path in folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            self.notify(f"That folder cannot be read: {error.strerror}", severity="error")
            return
        self.folder, self.folders = folder, set(filter(os.path.isdir, [folder.parent, *inside]))
        inside.sort(key=lambda path: (path not in self.folders, path.name.lower()))
        self.entries = [*[None] * bool(self.picked), folder.parent, *inside]
        steps = ["Pick the gold file", "Pick the system's output", "Open, or pick another system"]
        self.rows.border_title = steps[min(len(self.picked), 2)]
        self.rows.border_subtitle = text(shortened(folder))
        at = self.entries.index(cursor) if cursor in self.entries else 0
        self.rows.show(len(self.entries), self._row, at)

    def _row(self, index: int, width: int) -> Text:
        if not (path := self.entries[index]):
            name = offer(Session(self.picked[0], self.picked[1:], Settings())).name
            return text(f"Open {name}{' alone' * (len(self.picked) == 1)}", "bold green")
        if path in self.folders:
            return text("../" if path == self.folder.parent else f"{path.name}/", "cyan")
        return text(path.name) + text(" ✓" * (str(path) in self.picked), "green")

    @on(Rows.Chosen)
    def _chosen(self, event: Rows.Chosen) -> None:
        if self.entries[self.rows.cursor] in self.folders:
            self.action_down()
        else:
            self.action_take()

    def action_take(self) -> None:
        if path := self.entries[self.rows.cursor]:
            self._take(path)
        else:
            self.dismiss(self.picked)

    def _take(self, path: Path) -> None:
        self.picked.append(str(path))
        self._list(path.parent, None if self.picked[1:] else path)

    def action_down(self) -> None:
        if (path := self.entries[self.rows.cursor]) and path in self.folders:
            self._list(path, self.folder)

    def action_up(self) -> None:
        self._list(self.folder.parent, self.folder)

    def action_type(self) -> None:
        def go(answer: str) -> None:
            path = Path(os.path.abspath(self.folder / os.path.expanduser(answer)))  # noqa: PTH100, PTH111
            if not os.path.lexists(path):
                raise MisparseError(f"{path}: no such file or folder")
            (self._list if os.path.isdir(path) else self._take)(path)  # noqa: PTH112

        self.app.push_screen(Prompt("A file or folder", "", f"From {shortened(self.folder)}", go))

    def action_back(self) -> None:
        if self.picked:
            self._list(self.folder, Path(self.picked.pop()))
        else:
            self.dismiss()
