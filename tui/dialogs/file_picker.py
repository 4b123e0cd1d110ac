"""The dialog in which gold and the systems are picked from folders."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen

from misparse.core.render.terminal.canvas import text
from misparse.core.support.notes import MisparseError
from misparse.core.support.paths import name_of
from misparse.tui.dialogs.prompts import Prompt
from misparse.tui.widgets.bars import HintBar
from misparse.tui.widgets.row_list import RowList

TITLES = ["Pick the gold file", "Pick the system's output", "Open, or pick another system"]


def describe_files(files: Sequence[str]) -> str:
    """Return a name for gold and some systems, such as "gold.mrg vs a.mrg, b.mrg"."""
    gold, *systems = [Path(name_of(file)).name for file in files]
    return f"{gold} vs {', '.join(systems)}" if systems else gold


def describe_folder(folder: Path) -> str:
    """Return a folder's path, with `~` for the home folder."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (pathlib raises if there is none)
    if folder.is_relative_to(home):
        return str("~" / folder.relative_to(home))
    return str(folder)


class FilePicker(ModalScreen[list[str]]):
    """Lets the user pick gold and then any number of systems, and returns their paths."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "back", "Take back the last file, or leave"),
        ("h,left,backspace", "up", "The folder above"),
        ("l,right", "down", "Into the folder"),
        ("space", "pick", "Pick the file or the whole folder"),
        ("slash", "type_path", "Type a path"),
        ("q", "app.quit", "Quit"),
    ]
    hints = "Enter pick · j/k row · h up · Space whole folder · / type a path · Esc back"

    def __init__(self) -> None:
        super().__init__()
        self.folder = Path.cwd()
        self.picked: list[str] = []
        self.entries: list[Path | None] = []  # None is the row that opens what has been picked
        self.folders: set[Path] = set()  # those of the entries that are folders
        self.rows = RowList("", "files", clicks=1)

    def compose(self) -> ComposeResult:
        yield self.rows
        yield HintBar()

    def on_mount(self) -> None:
        self._list(self.folder)

    def _list(self, folder: Path, chosen: Path | None = None) -> None:
        """List a folder, with the cursor on `chosen` or else on the first row."""
        try:
            contents = [path for path in folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            self.notify(f"That folder cannot be read: {error.strerror}", severity="error")
            return
        self.folder = folder
        self.folders = {path for path in [folder.parent, *contents] if path.is_dir()}
        contents.sort(key=lambda path: (path not in self.folders, path.name.lower()))
        self.entries = [folder.parent, *contents]
        if self.picked:
            self.entries.insert(0, None)
        self.rows.border_title = TITLES[min(len(self.picked), len(TITLES) - 1)]
        self.rows.border_subtitle = text(describe_folder(folder))
        cursor = self.entries.index(chosen) if chosen in self.entries else 0
        self.rows.show(len(self.entries), self._draw_row, cursor)

    def _draw_row(self, index: int, width: int) -> Text:
        path = self.entries[index]
        if path is None:
            alone = " alone" if len(self.picked) == 1 else ""
            return text(f"Open {describe_files(self.picked)}{alone}", "bold green")
        if path in self.folders:
            return text("../" if path == self.folder.parent else f"{path.name}/", "cyan")
        if str(path) in self.picked:
            return text(path.name) + text(" ✓", "green")
        return text(path.name)

    def _pick(self, path: Path) -> None:
        self.picked.append(str(path))
        # After gold the user will want a system, and after a system to open them.
        self._list(path.parent, path if len(self.picked) == 1 else None)

    @on(RowList.Chosen)
    def _open_row(self) -> None:
        if self.entries[self.rows.cursor] in self.folders:
            self.action_down()
        else:
            self.action_pick()

    def action_pick(self) -> None:
        if path := self.entries[self.rows.cursor]:
            self._pick(path)
        else:
            self.dismiss(self.picked)

    def action_down(self) -> None:
        path = self.entries[self.rows.cursor]
        if path and path in self.folders:
            self._list(path, self.folder)

    def action_up(self) -> None:
        self._list(self.folder.parent, self.folder)

    def action_type_path(self) -> None:
        def go_to(answer: str) -> None:
            # pathlib would raise for an unknown `~user`, and follow symbolic links.
            path = Path(os.path.abspath(self.folder / os.path.expanduser(answer)))  # noqa: PTH100, PTH111
            if not os.path.lexists(path):
                raise MisparseError(f"{path}: no such file or folder")
            if path.is_dir():
                self._list(path)
            else:
                self._pick(path)

        hint = f"From {describe_folder(self.folder)}"
        self.app.push_screen(Prompt("A file or folder", go_to, hint=hint))

    def action_back(self) -> None:
        if self.picked:
            self._list(self.folder, Path(self.picked.pop()))
        else:
            self.dismiss()
