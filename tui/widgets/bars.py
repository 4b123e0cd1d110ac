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
from misparse.tui.state import Session

KEY_NAMES = {"Esc": "escape", "Enter": "enter", "Tab": "tab", "Space": "space", "Del": "delete"}
KEY_NAMES |= {"/": "slash", "?": "question_mark", ":": "colon", "]": "right_square_bracket"}


def link(content: Content, action: str) -> Content:
    return content.stylize(Style.from_meta({"@click": action}))


class Line(Widget):
    def on_mount(self) -> None:
        self.auto_links = False  # what can be clicked keeps its own style


class Title(Line):
    """The files on the left and their scores on the right."""

    headline = reactive("")
    wordings: reactive[tuple[str, ...]] = reactive(("misparse",))  # the fullest first

    def name_files(self, session: Session) -> None:
        gold, systems, current = session.gold, session.systems, session.system
        names = [Path(gold).name or gold]
        if systems:
            system = Path(name_of(systems[current])).name
            system += f" ({current + 1}/{len(systems)})" * bool(systems[1:])
            names = [f"{names[0]} vs {system}", system]
        self.wordings = tuple(map(printable, (f"misparse  {names[0]}", *names)))

    def render(self) -> Content:
        parts = self.headline.split(" · ")
        while parts[1:] and cell_len(" · ".join(parts) + self.wordings[-1]) + 4 > self.size.width:
            del parts[1]  # the overview has the coverage too
        headline = " · ".join(parts)
        room = self.size.width - cell_len(headline) - 4
        files = next((w for w in self.wordings if cell_len(w) <= room), self.wordings[-1])
        left = Content(files).truncate(max(room, 12), ellipsis=True, pad=True)
        scores = link(Content.styled(headline, "bold"), "app.simulate_key('2')")
        return Content.assemble(" ", left, "  ", scores)


class TabStrip(Line):
    """One line of tabs, where Textual's own would take two."""

    chosen = reactive("")

    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.names = names

    def render(self) -> Content:
        pad = " " * (sum(len(name) + 4 for name in self.names) <= self.size.width)
        tabs = (
            link(
                Content.assemble(pad, (f"{n} ", "dim" * (name != self.chosen)), name, pad).stylize(
                    "reverse bold" * (name == self.chosen)
                ),
                f"app.simulate_key('{n}')",
            )
            for n, name in enumerate(self.names, 1)
        )
        return Content(" " * (not pad)).join(tabs)


class Hints(Line):
    """Shows the `hints` of what has the focus, such as "e export · q quit", the chief ones first.

    Textual's footer would run off a narrow screen, and take the key for help with it.
    """

    def __init__(self, last: str = "") -> None:
        super().__init__()
        self.last = last

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        owners = (self.screen.focused or self.screen).ancestors_with_self
        own: str = next(filter(None, (getattr(owner, "hints", "") for owner in owners)), "")
        typing = isinstance(self.screen.focused, Input)
        hints, last = (
            [hint for hint in line.split(" · ") if hint] for line in (own, self.last * (not typing))
        )
        while hints and len("  ".join(hints + last)) >= self.size.width:
            hints.pop()
        return Content(" ") + Content("  ").join(map(self._hint, hints + last))

    def _hint(self, hint: str) -> Content:
        keys, _, meaning = hint.partition(" ")
        key = keys.partition("/")[0] or keys
        key = KEY_NAMES.get(key) or key.replace("^", "ctrl+")
        shown = Content.assemble((keys, "bold $footer-key-foreground"), f" {meaning}")
        return link(shown, f"app.simulate_key({key!r})")
