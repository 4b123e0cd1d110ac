"""The screen for when no files are named: recent sessions, the file picker and the demos."""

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
from misparse.core.support.paths import path_of
from misparse.tui.dialogs.file_picker import FilePicker, describe_files, describe_folder
from misparse.tui.state.session import Session, recent_sessions
from misparse.tui.widgets.bars import HintBar
from misparse.tui.widgets.line_view import fitted
from misparse.tui.widgets.row_list import RowList, SectionList

RECENT_SHOWN = 8


class Choice(NamedTuple):
    """A row of the start screen."""

    name: str
    about: str
    session: Session | None  # None if the files have yet to be picked


def demo_choice(name: str) -> Choice:
    files = [str(path) for path in sample_data.paths(name)]
    session = Session(files[0], files[1:], Settings(**sample_data.options(name)))
    return Choice(name, describe_files(files), session)


def recent_choice(session: Session) -> Choice:
    folder = Path(path_of(session.gold)).parent
    return Choice(describe_files(session.files()), describe_folder(folder), session)


def draw_choice(choice: Choice, width: int) -> Text:
    name = text(choice.name)
    name_width = min(max(name.cell_len + 2, 22), width)
    return fitted(name, name_width) + text(choice.about, "dim")


class StartScreen(ModalScreen[Session]):
    """Offers what to open, and returns the chosen session."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("o", "pick", "Pick files"),
        ("escape", "dismiss", "Go back"),
        ("question_mark,f1", "app.help", "Help"),
        ("q", "app.quit", "Quit"),
    ]
    hints = "Enter open · j/k row · o pick files · ? help · q quit"

    def __init__(self) -> None:
        super().__init__()
        self.choices = SectionList("misparse: see what a parser got wrong", "choices", draw_choice)

    def compose(self) -> ComposeResult:
        yield self.choices
        yield HintBar()

    def on_mount(self) -> None:
        recent = [
            recent_choice(session)
            for session in recent_sessions()
            if Path(session.gold).parent != sample_data.FOLDER
        ]
        pick = Choice("Pick files…", "a gold treebank, then what a parser made of it", None)
        demos = [demo_choice(name) for name in sample_data.DEMOS]
        self.choices.fill([("Recent", recent[:RECENT_SHOWN]), ("New", [pick]), ("Demos", demos)])

    @on(RowList.Chosen)
    def _open(self) -> None:
        if session := self.choices.chosen.session:
            self.dismiss(session)
        else:
            self.action_pick()

    def action_pick(self) -> None:
        def open_files(files: list[str] | None) -> None:
            if files:
                self.dismiss(Session(files[0], files[1:], Settings()))

        self.app.push_screen(FilePicker(), open_files)
