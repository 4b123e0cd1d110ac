"""The base of the widgets that draw only the lines in view, however many there are."""

from rich.text import Text
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip


def fitted(line: Text, width: int) -> Text:
    """Cut or pad a line to exactly a width, and return it."""
    line.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return line


class LineView(ScrollView, can_focus=True):
    """A scrolling pane that is drawn line by line."""

    _rendered_size = Size()

    def fit(self) -> None:
        """Adapt to a new size."""
        raise NotImplementedError

    def render_lines(self, crop: Region) -> list[Strip]:
        # A widget that is mounted in a busy moment gets no Resize event, so its size is watched.
        if self.outer_size != self._rendered_size:
            self._rendered_size = self.outer_size
            self.call_later(self.fit)
        return super().render_lines(crop)

    def visible_part(self, line: Text) -> Strip:
        """Return the part of a line that is scrolled into view."""
        left = self.scroll_offset.x
        strip = Strip(line.render(self.app.console)).apply_style(self.rich_style)
        return strip.crop_extend(left, left + self.size.width, self.rich_style)
