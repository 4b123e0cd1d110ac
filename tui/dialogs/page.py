"""A page that covers the screen until Escape: the help, a wide table, or a sentence's source."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen

from misparse.tui.widgets.bars import HintBar
from misparse.tui.widgets.drawing import PAN_BINDINGS, Draw, Drawing


class Page(ModalScreen[None]):
    """A scrolling page. If it is given `export`, the key `e` calls that."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *PAN_BINDINGS,
        ("escape,q,question_mark,f1,i,V", "dismiss", "Close"),
        ("j", "pan(0, 0.2)", "Scroll down a little"),
        ("k", "pan(0, -0.2)", "Scroll up a little"),
        ("g", "pan(0, -1e6)", "Scroll to the top"),
        ("G", "pan(0, 1e6)", "Scroll to the end"),
        ("e", "export", "Export"),
    ]

    def __init__(self, title: str, draw: Draw, export: Callable[[], None] | None = None) -> None:
        super().__init__()
        self.export = export
        self.hints = "Esc close · j/k scroll · Space/b page"
        if export:
            self.hints += " · e export"
        self.drawing = Drawing("page")
        self.drawing.show(draw, title)

    def compose(self) -> ComposeResult:
        yield self.drawing
        yield HintBar()

    def action_pan(self, across: float, down: float) -> None:
        self.drawing.pan(across, down)

    def action_export(self) -> None:
        if self.export:
            self.export()


class SentencePage(Page):
    """A page about one sentence, with keys for the next and the previous one.

    `page_of` is given a sentence's number, from 1 to `last`, and returns its title and drawing.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        ("right_square_bracket,n", "turn(1)", "Next sentence in the file"),
        ("left_square_bracket,p", "turn(-1)", "Previous sentence in the file"),
    ]

    def __init__(self, number: int, last: int, page_of: Callable[[int], tuple[str, Draw]]) -> None:
        title, draw = page_of(number)
        super().__init__(title, draw)
        self.number = number
        self.last = last
        self.page_of = page_of
        self.hints += " · ]/[ sentence"

    def action_turn(self, step: int) -> None:
        self.number = min(max(self.number + step, 1), self.last)
        title, draw = self.page_of(self.number)
        self.drawing.show(draw, title)
