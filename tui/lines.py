"""Widgets that draw only the lines in view, however many there are."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from misparse.core.draw.canvas import Block, width_of


class Lines(ScrollView, can_focus=True):
    def strip(self, line: Text) -> Strip:
        left = self.scroll_offset.x
        strip = Strip(line.render(self.app.console)).apply_style(self.rich_style)
        return strip.crop_extend(left, left + self.size.width, self.rich_style)


class Rows(Lines):
    """A list with a cursor. Each row is asked for when it comes into view."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)", show=False),
        Binding("up", "step(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("home,g", "jump(0)", show=False),
        Binding("end,G", "jump(-1)", show=False),
        Binding("enter", "choose", show=False),
    ]

    @dataclass
    class Event(Message):
        rows: "Rows"

        @property
        def control(self) -> "Rows":
            return self.rows

    class Moved(Event):
        pass

    class Chosen(Event):
        pass

    def __init__(self, title: str, id: str, empty: str = "") -> None:
        super().__init__(id=id)
        self.border_title = title
        self.empty = empty
        self.count = 0
        self.cursor = 0
        self.row: Callable[[int, int], Text] = lambda index, width: Text()

    def show(self, count: int, row: Callable[[int, int], Text], cursor: int = 0) -> None:
        """`row` is given a row's index and the width that there is for it."""
        self.count, self.row = count, row
        self.virtual_size = Size(0, count)
        self.place(cursor)

    def place(self, cursor: int) -> None:
        """Move the cursor without telling anyone."""
        self.cursor = max(min(cursor, self.count - 1), 0)
        self.scroll_to_region(
            Region(0, self.cursor, 1, 1), animate=False, force=True, immediate=True
        )
        self.refresh()

    def move(self, cursor: int) -> None:
        before = self.cursor
        self.place(cursor)
        if self.cursor != before:
            self.post_message(self.Moved(self))

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        width = self.scrollable_content_region.width
        if index >= self.count:
            return self.strip(Text.assemble((self.empty if index == 0 else "", "dim")))
        line = Text("▌" if index == self.cursor else " ") + self.row(index, width - 1)
        line.truncate(width, overflow="ellipsis", pad=True)
        if index == self.cursor:
            line.stylize(self.get_component_rich_style("rows--cursor", partial=True))
        return self.strip(line)

    def action_step(self, step: int) -> None:
        self.move(self.cursor + step)

    def action_page(self, pages: int) -> None:
        self.move(self.cursor + pages * max(self.size.height - 1, 1))

    def action_jump(self, index: int) -> None:
        self.move(index % max(self.count, 1))

    def action_choose(self) -> None:
        if self.count:
            self.post_message(self.Chosen(self))

    def on_click(self, event: events.Click) -> None:
        if (
            offset := event.get_content_offset(self)
        ) and offset.y + self.scroll_offset.y < self.count:
            self.move(offset.y + self.scroll_offset.y)
            if event.chain > 1:
                self.action_choose()


class Drawing(Lines):
    """Lines that are laid out afresh for the room there is, and scroll both ways."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.lines: Block = []
        self._draw: Callable[[int, int], Block] = lambda width, height: []
        self._drawn_for = Size()

    def show(self, draw: Callable[[int, int], Block]) -> None:
        self._draw, self._drawn_for = draw, self.size
        # One column is left for the scroll bar.
        self.lines = draw(self.size.width - 1, self.size.height) if self.size.area else []
        self.virtual_size = Size(width_of(self.lines), len(self.lines))
        self.scroll_to(0, 0, animate=False, immediate=True)
        self.refresh()

    def on_resize(self) -> None:
        if self.size != self._drawn_for:
            self.show(self._draw)

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        return self.strip(self.lines[index] if index < len(self.lines) else Text())
