"""A page that covers the screen until Escape: the help, a wide table, a sentence's source."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen

from misparse.tui.widgets.bars import Hints
from misparse.tui.widgets.lines import Drawing, Picture

PANNING: list[BindingType] = [  # for whatever has a `drawing` and this action
    ("space,J", "pan(0, 1)", "Scroll the drawing down"),
    ("b,K", "pan(0, -1)", "Scroll the drawing up"),
    ("l,right", "pan(0.5, 0)", "Scroll the drawing right"),
    ("h,left", "pan(-0.5, 0)", "Scroll the drawing left"),
]


class Sheet(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *PANNING,
        ("escape,q,question_mark,f1,i,V", "dismiss", "Close"),
        ("j", "pan(0, 0.2)", "Scroll down a little"),
        ("k", "pan(0, -0.2)", "Scroll up a little"),
        ("g", "pan(0, -1e6)", "Scroll to the top"),
        ("G", "pan(0, 1e6)", "Scroll to the end"),
        ("e", "export", "Export"),
    ]

    def __init__(
        self, title: str, picture: Picture, export: Callable[[], None] | None = None
    ) -> None:
        super().__init__()
        self.export = export
        self.hints = "Esc close · j/k scroll · Space/b page" + " · e export" * bool(export)
        self.drawing = Drawing("sheet")
        self.drawing.show(picture, title)

    def compose(self) -> ComposeResult:
        yield self.drawing
        yield Hints()

    def action_pan(self, across: float, down: float) -> None:
        self.drawing.pan(across, down)

    def action_export(self) -> None:
        if self.export:
            self.export()


class Pages(Sheet):
    """A sheet for each sentence."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("right_square_bracket,n", "turn(1)", "Next sentence in the file"),
        ("left_square_bracket,p", "turn(-1)", "Previous sentence in the file"),
    ]

    def __init__(self, number: int, last: int, page: Callable[[int], tuple[str, Picture]]) -> None:
        super().__init__(*page(number))
        self.number, self.last, self.page = number, last, page
        self.hints += " · ]/[ sentence"

    def action_turn(self, step: int) -> None:
        self.number = min(max(self.number + step, 1), self.last)
        title, picture = self.page(self.number)
        self.drawing.show(picture, title)
