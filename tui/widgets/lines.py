"""Widgets that draw only the lines in view, however many there are."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from misparse.core.render.terminal.canvas import Block, text, width_of

Picture = Callable[[int, int], Block]  # is given the width and height that there are
Heading = str | Callable[[int], Text]


def fitted(line: Text, width: int) -> Text:
    """Cut or padded to just that width."""
    line.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return line


class Lines(ScrollView, can_focus=True):
    _rendered_at = Size()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Size is watched here, as a widget that is mounted in a busy moment gets no Resize."""
        if self.outer_size != self._rendered_at:
            self._rendered_at = self.outer_size
            self.call_later(self.fit)
        return super().render_lines(crop)

    def fit(self) -> None:
        raise NotImplementedError

    def strip(self, line: Text) -> Strip:
        left = self.scroll_offset.x
        strip = Strip(line.render(self.app.console)).apply_style(self.rich_style)
        return strip.crop_extend(left, left + self.size.width, self.rich_style)


class Rows(Lines):
    """A list with a cursor. Each row is asked for when it comes into view."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        ("j,down", "step(1)", "Next row"),
        ("k,up", "step(-1)", "Previous row"),
        ("pagedown,ctrl+d", "page(1)", "Next page of rows"),
        ("pageup,ctrl+u", "page(-1)", "Previous page of rows"),
        ("g,home", "jump(0)", "First row"),
        ("G,end", "jump(-1)", "Last row"),
        ("enter", "choose", "Open the row"),
    ]

    @dataclass
    class Event(Message):
        rows: Rows

        @property
        def control(self) -> Rows:
            return self.rows

    class Moved(Event):
        pass

    class Chosen(Event):
        pass

    def __init__(self, title: str, id: str, empty: str = "", clicks: int = 2) -> None:
        """`clicks` is how many it takes to choose a row."""
        super().__init__(id=id)
        self.border_title = title
        self.empty, self.clicks = empty, clicks
        self.count = 0
        self.cursor = 0
        self.parked = False  # something else is on show, and the next step returns to this row
        self.row: Callable[[int, int], Text] = lambda index, width: Text()
        self.heading: Callable[[int], Text] | None = None  # stays above the rows

    def show(self, count: int, row: Callable[[int, int], Text], cursor: int = 0) -> None:
        """`row` is given a row's index and the width that there is for it."""
        self.count, self.row = count, row
        self.virtual_size = Size(0, count + bool(self.heading))
        self.place(cursor)

    def place(self, cursor: int) -> None:
        """Move the cursor without telling anyone."""
        self.cursor, self.parked = max(min(cursor, self.count - 1), 0), False
        self.fit()
        self.refresh()

    def fit(self) -> None:
        """Keeps the cursor in view, with the row on either side of it."""
        near = Region(0, max(self.cursor - 1, 0), 1, 3 + bool(self.heading))
        self.scroll_to_region(near, animate=False, force=True, immediate=True)

    def move(self, cursor: int) -> None:
        before = self.cursor, self.parked
        self.place(cursor)
        if (self.cursor, self.parked) != before:
            self.post_message(self.Moved(self))

    def is_marked(self, index: int) -> bool:
        return index == self.cursor

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y - bool(self.heading)
        width = self.scrollable_content_region.width
        if self.heading and not y:
            return self.strip(Text(" ") + self.heading(width - 1))
        if index >= self.count:
            return self.strip(text(f" {self.empty}" if index == 0 else "", "dim"))
        chosen = self.is_marked(index)
        line = fitted(Text("▌" if chosen else " ") + self.row(index, width - 1), width)
        if chosen and not self.parked:
            line.stylize(self.get_component_rich_style("rows--cursor", partial=True))
        return self.strip(line)

    def action_step(self, step: int) -> None:
        self.move(self.cursor + step * (not self.parked))

    def action_page(self, pages: int) -> None:
        self.move(self.cursor + pages * max(self.size.height - 2, 1))

    def action_jump(self, index: int) -> None:
        self.move(index % max(self.count, 1))

    def action_choose(self) -> None:
        if self.count:
            self.post_message(self.Chosen(self))

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is None or offset.y < bool(self.heading):
            return
        if (index := offset.y + self.scroll_offset.y - bool(self.heading)) < self.count:
            self.move(index)
            if event.chain == self.clicks and self.cursor == index:
                self.action_choose()


class Sections[T](Rows):
    """A short list of things under headings, which the cursor passes over. One click chooses."""

    def __init__(self, title: str, id: str, line: Callable[[T, int], Text]) -> None:
        super().__init__(title, id, clicks=1)
        self.line = line
        self.things: dict[int, T] = {}  # by row
        self.headings: dict[int, Heading] = {}

    def fill(self, sections: Iterable[tuple[Heading, list[T]]]) -> None:
        self.things, self.headings, row = {}, {}, 0
        for heading, things in sections:
            if things:
                self.headings[row] = heading
                self.things.update(enumerate(things, row + 1))
                row += len(things) + 2
        self.show(row - 1, self._row)

    def is_marked(self, index: int) -> bool:
        return self.has_focus and index == self.cursor

    @property
    def chosen(self) -> T:
        return self.things[self.cursor]

    def _row(self, index: int, width: int) -> Text:
        if index in self.things:
            return self.line(self.things[index], width)
        heading = self.headings.get(index, "")
        line = text(heading) if isinstance(heading, str) else heading(width)
        line.stylize("dim")
        return line

    def place(self, cursor: int) -> None:
        upwards = cursor < self.cursor
        beyond = [row for row in self.things if (row <= cursor if upwards else row >= cursor)]
        super().place(min(beyond or self.things, key=lambda row: abs(row - cursor), default=0))


class Drawing(Lines):
    """Lines that are laid out afresh for the room there is, and scroll both ways."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.lines: Block = []
        self.caption = self._seek = ""
        self._draw: Picture = lambda width, height: []
        self._drawn_for = Size()
        self.visible_since = 0.0  # by the clock of Textual's messages

    def expect_new(self) -> None:
        """What is drawn next comes from the background, so note when it is first displayed."""
        self.visible_since = math.inf

    def show(self, draw: Picture, title: str = "", caption: str = "", seek: str = "") -> None:
        """Scrolls to the first line that has a sign of `seek` in it, if that is out of view."""
        self.border_title, self.caption = text(title) if title else None, caption
        self._draw, self._seek = draw, seek
        self._lay_out()

    def _lay_out(self) -> None:
        width, height = self._drawn_for = self.outer_size - self.styles.gutter.totals
        # One column is left for the scroll bar.
        self.lines = self._draw(width - 1, height) if width > 0 < height else []
        self.virtual_size = Size(width_of(self.lines), len(self.lines))
        self.scroll_to(0, 0, animate=False, immediate=True)
        marked = (y for y, line in enumerate(self.lines) for s in self._seek if s in line.plain)
        found = next(marked, 0)
        if found >= height:
            self.call_after_refresh(self.scroll_to, y=found - height // 2, animate=False)
        self._say_more()
        self.refresh()

    def on_mount(self) -> None:
        self.watch(self, "scroll_x", self._say_more, init=False)
        self.watch(self, "scroll_y", self._say_more, init=False)

    def fit(self) -> None:
        if self.outer_size - self.styles.gutter.totals != self._drawn_for:
            self._lay_out()

    def _say_more(self) -> None:
        """The ways in which there is more to see, with the keys that lead there."""
        (x, y), (width, height) = self.scroll_offset, self._drawn_for
        width -= len(self.lines) > height  # each scroll bar takes a line
        height -= self.virtual_size.width > width
        beyond = {
            "◀ h": x > 0,
            "▶ l": x + width < self.virtual_size.width,
            "▲ b": y > 0,
            "▼ Space": y + height < len(self.lines),
        }
        ways = " ".join(way for way, is_more in beyond.items() if is_more)
        more, facts = [text(f"more {ways}", "bold yellow")] * bool(ways), self.caption.split(" · ")
        while facts[1:] and len(" · ".join(facts)) + len(ways) + 8 * bool(ways) > width - 4:
            del facts[0]
        self.border_subtitle = Text(" · ").join(more + [text(f) for f in facts if f]) or None

    def pan(self, across: float, down: float) -> None:
        """By parts of the room there is."""
        width, height = self.size
        self.scroll_relative(int(across * width), int(down * (height - 2)), animate=False)

    def render_line(self, y: int) -> Strip:
        if self.visible_since == math.inf:
            self.visible_since = Message().time
        index = y + self.scroll_offset.y
        return self.strip(self.lines[index] if index < len(self.lines) else Text())
