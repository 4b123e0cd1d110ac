"""Lists with a cursor."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip

from misparse.core.render.terminal.canvas import text
from misparse.tui.widgets.line_view import LineView, fitted

type DrawRow = Callable[[int, int], Text]  # is given a row's index and the width available
type DrawHeading = Callable[[int], Text]  # is given the width available
type Heading = str | DrawHeading


class RowList(LineView):
    """A list with a cursor. Each row is drawn only when it comes into view.

    `empty` is shown if there are no rows. `clicks` is how many it takes to choose a row.
    """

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
        """Something has happened in a list."""

        rows: RowList

        @property
        def control(self) -> RowList:
            return self.rows

    class Moved(Event):
        """The user has moved the cursor."""

    class Chosen(Event):
        """The user has opened the row under the cursor."""

    def __init__(self, title: str, id: str, empty: str = "", clicks: int = 2) -> None:
        super().__init__(id=id)
        self.border_title = title
        self.empty = empty
        self.clicks = clicks
        self.count = 0
        self.cursor = 0
        self.is_suspended = False  # something else is shown, and the next step returns to this row
        self.draw_row: DrawRow = lambda index, width: Text()
        self.heading: DrawHeading | None = None  # stays above the rows

    @property
    def _heading_height(self) -> int:
        return 1 if self.heading else 0

    def show(self, count: int, draw_row: DrawRow, cursor: int = 0) -> None:
        """Replace the rows."""
        self.count = count
        self.draw_row = draw_row
        self.virtual_size = Size(0, count + self._heading_height)
        self.set_cursor(cursor)

    def set_cursor(self, cursor: int) -> None:
        """Move the cursor without posting a message."""
        self.cursor = max(min(cursor, self.count - 1), 0)
        self.is_suspended = False
        self.fit()
        self.refresh()

    def move(self, cursor: int) -> None:
        """Move the cursor, and post `Moved` if that changes anything."""
        before, was_suspended = self.cursor, self.is_suspended
        self.set_cursor(cursor)
        if was_suspended or self.cursor != before:
            self.post_message(self.Moved(self))

    def fit(self) -> None:
        """Scroll the cursor into view, with the row on either side of it."""
        near = Region(0, max(self.cursor - 1, 0), 1, 3 + self._heading_height)
        self.scroll_to_region(near, animate=False, force=True, immediate=True)

    def has_cursor(self, index: int) -> bool:
        """Return whether the cursor is drawn on a row."""
        return index == self.cursor

    def _index_at(self, y: int) -> int:
        """Return the index of the row on a line of the pane."""
        return y + self.scroll_offset.y - self._heading_height

    def render_line(self, y: int) -> Strip:
        index = self._index_at(y)
        width = self.scrollable_content_region.width
        if self.heading and y == 0:
            return self.visible_part(Text(" ") + self.heading(width - 1))
        if index >= self.count:
            return self.visible_part(text(f" {self.empty}" if index == 0 else "", "dim"))
        has_cursor = self.has_cursor(index)
        line = fitted(Text("▌" if has_cursor else " ") + self.draw_row(index, width - 1), width)
        if has_cursor and not self.is_suspended:
            line.stylize(self.get_component_rich_style("rows--cursor", partial=True))
        return self.visible_part(line)

    def action_step(self, step: int) -> None:
        self.move(self.cursor if self.is_suspended else self.cursor + step)

    def action_page(self, pages: int) -> None:
        self.move(self.cursor + pages * max(self.size.height - 2, 1))

    def action_jump(self, index: int) -> None:
        """Go to a row. A negative index counts from the end."""
        self.move(index if index >= 0 else self.count + index)

    def action_choose(self) -> None:
        if self.count:
            self.post_message(self.Chosen(self))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y < self._heading_height:
            return
        index = self._index_at(offset.y)
        if index < self.count:
            self.move(index)
            if event.chain == self.clicks and self.cursor == index:
                self.action_choose()


class SectionList[T](RowList):
    """A short list of entries under headings. The cursor skips the headings."""

    def __init__(self, title: str, id: str, draw_entry: Callable[[T, int], Text]) -> None:
        super().__init__(title, id, clicks=1)
        self.draw_entry = draw_entry
        self.entries: dict[int, T] = {}  # by row
        self.headings: dict[int, Heading] = {}  # by row

    @property
    def chosen(self) -> T:
        """The entry under the cursor."""
        return self.entries[self.cursor]

    def fill(self, sections: Iterable[tuple[Heading, list[T]]]) -> None:
        """Show each section that has entries, with an empty row between sections."""
        self.entries, self.headings = {}, {}
        row = 0
        for heading, entries in sections:
            if entries:
                self.headings[row] = heading
                self.entries.update(enumerate(entries, row + 1))
                row += len(entries) + 2
        self.show(row - 1, self._draw_row)

    def has_cursor(self, index: int) -> bool:
        return self.has_focus and index == self.cursor

    def set_cursor(self, cursor: int) -> None:
        """Move the cursor to the nearest entry, in the direction of the move if there is one."""
        if cursor < self.cursor:
            onward = [row for row in self.entries if row <= cursor]
        else:
            onward = [row for row in self.entries if row >= cursor]
        nearest = min(onward or self.entries, key=lambda row: abs(row - cursor), default=0)
        super().set_cursor(nearest)

    def _draw_row(self, index: int, width: int) -> Text:
        if index in self.entries:
            return self.draw_entry(self.entries[index], width)
        heading = self.headings.get(index, "")
        line = text(heading) if isinstance(heading, str) else heading(width)
        line.stylize("dim")
        return line
