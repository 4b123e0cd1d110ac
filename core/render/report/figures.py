"""What a figure shows, apart from how it is drawn: trees, or words in a row with arcs and tags."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from misparse.core.render.terminal.canvas import OTHER, PLAIN, SYSTEM, Mark, drawable

Kind = Literal["plain", "word", "tag", "missing", "extra", "other"]
KINDS: dict[Mark, Kind] = {SYSTEM.gold: "missing", SYSTEM.system: "extra"}
KINDS |= dict.fromkeys(OTHER.values(), "other")
LEGEND: dict[Kind, str] = {
    "missing": "A solid box or line with a tick is what gold has and the system lacks.",
    "extra": "A dashed one with a cross is what the system has instead.",
    "other": "A star marks what belongs to another error.",
}


class Label(NamedTuple):
    text: str = ""
    kind: Kind = "plain"

    @classmethod
    def of(cls, text: str, mark: Mark = PLAIN, kind: Kind = "plain") -> Label:
        return cls(drawable(text), KINDS.get(mark, kind))


@dataclass(eq=False)
class Branch:
    label: Label
    children: list[Branch] = field(default_factory=list)
    roof: bool = False  # whether these are the words of a folded phrase

    def preorder(self) -> Iterator[tuple[Branch, int]]:
        stack = [(self, 0)]
        while stack:
            branch, depth = stack.pop()
            yield branch, depth
            stack += [(child, depth + 1) for child in reversed(branch.children)]


class Link(NamedTuple):
    """An arc between two columns. The root's has no head."""

    label: Label
    dependent: int
    head: int | None


class Group(NamedTuple):
    """A labelled box over some columns of one line."""

    label: Label
    line: int
    first: int
    last: int


@dataclass
class Strip:
    """The first line has the words."""

    lines: list[list[Label]]
    links: list[Link] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)


class Panel(NamedTuple):
    name: str
    body: Branch | Strip


class Figure(NamedTuple):
    title: str
    panels: list[Panel]

    def labels(self) -> Iterator[Label]:
        for name, body in self.panels:
            yield Label(name)
            if isinstance(body, Branch):
                yield from (branch.label for branch, _ in body.preorder())
            else:
                yield from (label for line in body.lines for label in line)
                yield from (link.label for link in body.links)
                yield from (group.label for group in body.groups)

    def legend(self) -> list[str]:
        kinds = {label.kind for label in self.labels()}
        return [meaning for kind, meaning in LEGEND.items() if kind in kinds]
