"""What drawings are made of: styles, marks, and blocks of lines set beside or above each other."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from misparse.core.errors.error import Error
from misparse.core.model.items import Item, Side, Tag, unlayered
from misparse.core.support.text import printable

Block = list[Text]
# Every row of a drawing is as wide as its words, so one of a million characters is cut short.
LONGEST_TOKEN = 2000
TOKEN = re.compile(r"[^\s\u2500-\u257f]+")  # the lines of a drawing are no token


class Mark(NamedTuple):
    """A sign as well as a colour, for screens and readers without colour."""

    sign: str = ""
    style: str = ""

    @property
    def is_selected(self) -> bool:
        return "bold" in self.style


class Contrast(NamedTuple):
    """What gold is drawn beside, and how the difference is marked on each side."""

    name: str
    gold: Mark
    system: Mark

    @classmethod
    def of_change(cls, name: str) -> Contrast:
        return cls(name, Mark("−", "bold red"), Mark("+", "bold green"))


PLAIN = Mark()
SYSTEM = Contrast("system", Mark("✓", "bold green"), Mark("✗", "bold red"))
OTHER: dict[Side, Mark] = {"gold": Mark("*", "dim green"), "system": Mark("*", "dim red")}


class Marks:
    """One side's wrong items. Each is handed out once, as a tree may have a bracket twice."""

    def __init__(
        self,
        side: Side,
        selected: Error | None = None,
        others: Iterable[Error] = (),
        contrast: Contrast = SYSTEM,
    ) -> None:
        self.name, mark = (
            (side, contrast.gold) if side == "gold" else (contrast.name, contrast.system)
        )
        self._marks: dict[Item, list[Mark]] = {}
        for item in items_of(selected, side) if selected else ():
            self._marks.setdefault(unlayered(item), []).append(mark)
        for error in others:
            for item in items_of(error, side) if not selected or error.id != selected.id else ():
                self._marks.setdefault(unlayered(item), []).append(OTHER[side])

    def take(self, item: Item) -> Mark:
        marks = self._marks.get(item)
        return marks.pop(0) if marks else PLAIN

    def tag(self, label: str, word: int) -> Mark:
        return self._marks.get(Tag(label, word), [PLAIN])[0]


def items_of(error: Error, side: Side) -> list[Item]:
    if error.tags:
        return [error.tags[side == "system"]]
    supertags = [tags[side == "system"] for tags in error.supertags]
    return [*(error.missing if side == "gold" else error.extra), *supertags]


def text(content: str, style: str = "") -> Text:
    return Text.assemble((drawable(content), style))


def drawable(content: str) -> str:
    """Return text with its control characters made visible, and very long tokens cut short."""
    if len(content) > LONGEST_TOKEN:
        content = TOKEN.sub(lambda token: shortened(token[0]), content)
    return printable(content)


def shortened(token: str) -> str:
    return f"{token[:30]}…{token[-20:]}" if len(token) > LONGEST_TOKEN else token


def marked(label: str, mark: Mark, style: str = "") -> Text:
    return text(label + mark.sign, mark.style or style)


def padded(line: Text, width: int, right: bool = False) -> Text:
    space = " " * (width - cell_len(line.plain))
    return Text.assemble(space, line) if right else Text.assemble(line, space)


def width_of(block: Sequence[Text]) -> int:
    return max((cell_len(line.plain) for line in block), default=0)


def beside(left: Block, right: Block, gap: int) -> Block:
    width = width_of(left) + gap
    return [padded(a, width) + b for a, b in zip_longest(left, right, fillvalue=Text())]


def best_fit(layouts: Iterable[Block], width: int, height: int) -> Block:
    """The first layout that fits; or else the lowest that is narrow enough; or the narrowest."""
    tried: list[tuple[int, int, int, Block]] = []
    for layout in layouts:
        needed = width_of(layout)
        if needed <= width and len(layout) <= height:
            return layout
        tried.append((max(needed, width), len(layout), len(tried), layout))
    return min(tried)[-1]
