"""The single lines at the top and foot of the screen. Each says as much as there is room for."""

from pathlib import Path

from rich.cells import cell_len
from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Input

from misparse.core.support.paths import name_of
from misparse.core.support.text import printable
from misparse.tui.state.session import Session

SEPARATOR = " · "
KEY_NAMES = {  # Textual's name for each key that a hint spells differently
    "Esc": "escape",
    "Enter": "enter",
    "Tab": "tab",
    "Space": "space",
    "Del": "delete",
    "/": "slash",
    "?": "question_mark",
    ":": "colon",
    "]": "right_square_bracket",
}


def clickable(content: Content, key: str) -> Content:
    """Return text on which a click does the same as a key."""
    return content.stylize(Style.from_meta({"@click": f"app.simulate_key({key!r})"}))


class OneLineBar(Widget):
    """A line of text, parts of which can be clicked."""

    def on_mount(self) -> None:
        self.auto_links = False  # so that what can be clicked keeps its own style


class TitleBar(OneLineBar):
    """Shows the files on the left and their scores on the right."""

    headline = reactive("")
    titles: reactive[tuple[str, ...]] = reactive(("misparse",))  # alternatives, the longest first

    def name_files(self, session: Session) -> None:
        """Show the names of gold and of the system that is being browsed."""
        gold = Path(session.gold).name or session.gold
        if session.systems:
            system = Path(name_of(session.systems[session.system])).name
            if len(session.systems) > 1:
                system += f" ({session.system + 1}/{len(session.systems)})"
            titles = [f"misparse  {gold} vs {system}", f"{gold} vs {system}", system]
        else:
            titles = [f"misparse  {gold}", gold]
        self.titles = tuple(printable(title) for title in titles)

    def render(self) -> Content:
        width = self.size.width - 4  # less the gaps
        shortest = self.titles[-1]
        parts = self.headline.split(SEPARATOR)
        while len(parts) > 1 and cell_len(SEPARATOR.join(parts) + shortest) > width:
            del parts[1]  # the main score stays, and the overview has the rest
        headline = SEPARATOR.join(parts)
        room = width - cell_len(headline)
        title = next((title for title in self.titles if cell_len(title) <= room), shortest)
        left = Content(title).truncate(max(room, 12), ellipsis=True, pad=True)
        return Content.assemble(" ", left, "  ", clickable(Content.styled(headline, "bold"), "2"))


class TabBar(OneLineBar):
    """Shows the numbers and names of the tabs in one line, where Textual's own would take two."""

    chosen = reactive("")

    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.names = names

    def render(self) -> Content:
        has_room = sum(len(name) + 4 for name in self.names) <= self.size.width
        padding, gap = (" ", "") if has_room else ("", " ")
        tabs = []
        for number, name in enumerate(self.names, 1):
            if name == self.chosen:
                tab = Content.styled(f"{padding}{number} {name}{padding}", "reverse bold")
            else:
                tab = Content.assemble(padding, (f"{number} ", "dim"), name, padding)
            tabs.append(clickable(tab, str(number)))
        return Content(gap).join(tabs)


class HintBar(OneLineBar):
    """Shows the `hints` of what has the focus, such as "e export · q quit", as far as they fit.

    `general` are hints that always follow those. Textual's footer would run off a narrow screen,
    and take the key for help with it.
    """

    def __init__(self, general: str = "") -> None:
        super().__init__()
        self.general = general

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        hints = self._hints_of_focus()
        general = []
        if self.general and not isinstance(self.screen.focused, Input):
            general = self.general.split(SEPARATOR)
        while hints and len("  ".join(hints + general)) >= self.size.width:
            hints.pop()
        return Content(" ") + Content("  ").join(map(draw_hint, hints + general))

    def _hints_of_focus(self) -> list[str]:
        """Return the hints of the focused widget, or of the nearest one around it that has any."""
        for widget in (self.screen.focused or self.screen).ancestors_with_self:
            hints: str = getattr(widget, "hints", "")
            if hints:
                return hints.split(SEPARATOR)
        return []


def draw_hint(hint: str) -> Content:
    """Draw a hint such as "j/k row". A click on it presses its first key."""
    keys, _, meaning = hint.partition(" ")
    key = keys if keys == "/" else keys.partition("/")[0]
    drawn = Content.assemble((keys, "bold $footer-key-foreground"), f" {meaning}")
    return clickable(drawn, KEY_NAMES.get(key) or key.replace("^", "ctrl+"))
