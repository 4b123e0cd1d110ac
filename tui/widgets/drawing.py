"""The pane that shows a drawing, and the keys that scroll it."""

import math
from collections.abc import Callable

from rich.text import Text
from textual.binding import BindingType
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from misparse.core.render.terminal.canvas import Block, text, width_of
from misparse.tui.widgets.line_view import LineView

type Draw = Callable[[int, int], Block]  # is given the width and height available

# For a tab or dialog whose `action_pan` calls `Drawing.pan`.
PAN_BINDINGS: list[BindingType] = [
    ("space,J", "pan(0, 1)", "Scroll the drawing down"),
    ("b,K", "pan(0, -1)", "Scroll the drawing up"),
    ("l,right", "pan(0.5, 0)", "Scroll the drawing right"),
    ("h,left", "pan(-0.5, 0)", "Scroll the drawing left"),
]


class Drawing(LineView):
    """Shows lines that are drawn afresh for each size of the pane, and that scroll both ways."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.lines: Block = []
        self.caption = ""
        self.visible_since = 0.0  # by the clock of Textual's messages
        self._draw: Draw = lambda width, height: []
        self._signs = ""
        self._drawn_for = Size()

    def on_mount(self) -> None:
        self.watch(self, "scroll_x", self._update_subtitle, init=False)
        self.watch(self, "scroll_y", self._update_subtitle, init=False)

    def show(self, draw: Draw, title: str = "", caption: str = "", signs: str = "") -> None:
        """Show a new drawing, scrolled so that the first line with any of `signs` is in view."""
        self.border_title = text(title) if title else None
        self.caption = caption
        self._draw = draw
        self._signs = signs
        self._lay_out()

    def mark_unseen(self) -> None:
        """Count the drawing as not yet seen by the user, until it is next put on the screen."""
        self.visible_since = math.inf

    def pan(self, across: float, down: float) -> None:
        """Scroll by fractions of the pane's width and height."""
        width, height = self.size
        self.scroll_relative(int(across * width), int(down * (height - 2)), animate=False)

    def fit(self) -> None:
        if self._room() != self._drawn_for:
            self._lay_out()

    def render_line(self, y: int) -> Strip:
        if self.visible_since == math.inf:
            self.visible_since = Message().time
        index = y + self.scroll_offset.y
        return self.visible_part(self.lines[index] if index < len(self.lines) else Text())

    def _room(self) -> Size:
        return self.outer_size - self.styles.gutter.totals

    def _lay_out(self) -> None:
        self._drawn_for = self._room()
        width, height = self._drawn_for
        if width > 0 and height > 0:
            self.lines = self._draw(width - 1, height)  # one column is left for the scroll bar
        else:
            self.lines = []
        self.virtual_size = Size(width_of(self.lines), len(self.lines))
        self.scroll_to(0, 0, animate=False, immediate=True)
        marked = self._first_line_with_sign()
        if marked >= height:
            self.call_after_refresh(self.scroll_to, y=marked - height // 2, animate=False)
        self._update_subtitle()
        self.refresh()

    def _first_line_with_sign(self) -> int:
        for y, line in enumerate(self.lines):
            if any(sign in line.plain for sign in self._signs):
                return y
        return 0

    def _update_subtitle(self) -> None:
        """Say in the frame which way there is more to see, then as much of the caption as fits."""
        width, height = self._drawn_for
        # Each scroll bar takes a line.
        if len(self.lines) > height:
            width -= 1
        if self.virtual_size.width > width:
            height -= 1
        x, y = self.scroll_offset
        has_more = {
            "◀ h": x > 0,
            "▶ l": x + width < self.virtual_size.width,
            "▲ b": y > 0,
            "▼ Space": y + height < len(self.lines),
        }
        parts = []
        room = width - 4
        if directions := " ".join(direction for direction in has_more if has_more[direction]):
            parts.append(text(f"more {directions}", "bold yellow"))
            room -= len(f"more {directions} · ")
        facts = self.caption.split(" · ")
        while len(facts) > 1 and len(" · ".join(facts)) > room:
            del facts[0]
        parts += [text(fact) for fact in facts if fact]
        self.border_subtitle = Text(" · ").join(parts) or None
