"""A tree's text as linked nodes, which can be changed and then written back to the letter."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from misparse.core.formats.penn.notations import SPACE
from misparse.core.formats.penn.reader import PennReader
from misparse.core.model.items import Span
from misparse.core.model.labels import PUNCTUATION_TAGS, WRAPPERS, bare

PART = re.compile(rf"\((?P<padding>[{SPACE}]*)(?P<label>[^{SPACE}()]*)|\)|[^()]+")


@dataclass(eq=False)
class TextNode:
    """A node with all the text inside its brackets: its children, its word and white space."""

    label: str
    padding: str = ""  # between the bracket and the label
    parts: list[TextNode | str] = field(default_factory=list)
    parent: TextNode | None = None
    span: tuple[int, int] | None = None  # of its words other than punctuation
    is_empty: bool = True  # whether it has nothing but traces

    def children(self) -> list[TextNode]:
        return [part for part in self.parts if isinstance(part, TextNode)]

    def preorder(self) -> Iterator[TextNode]:
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += reversed(node.children())

    def bracket(self) -> Span | None:
        """Return the phrase as corrections name it, or None if they cannot name it."""
        if not self.span or not self.children() or self.label in WRAPPERS:
            return None
        return Span(bare(self.label), *self.span)

    def text(self) -> str:
        """Return what stands between the node's label and its closing bracket."""
        pieces = []
        stack = list(reversed(self.parts))
        while stack:
            part = stack.pop()
            if isinstance(part, str):
                pieces.append(part)
            else:
                pieces.append(f"({part.padding}{part.label}")
                stack += [")", *reversed(part.parts)]
        return "".join(pieces)

    def set_parts(self, parts: list[TextNode | str]) -> None:
        """Replace the node's content, and become the parent of the nodes in it."""
        self.parts = parts
        for child in self.children():
            child.parent = self

    def dissolve(self) -> None:
        """Take the node out of its tree, and leave its children in its place."""
        assert self.parent
        children, siblings = self.children(), self.parent.parts
        first, last = self.parts.index(children[0]), self.parts.index(children[-1])
        at = siblings.index(self)
        self.parent.set_parts(siblings[:at] + self.parts[first : last + 1] + siblings[at + 1 :])


def scan(text: str, reader: PennReader) -> tuple[TextNode, list[TextNode]]:
    """Return an unlabelled node above a tree's root, and the nodes of its words."""
    node = top = TextNode("")
    leaves: list[TextNode] = []
    for part in PART.finditer(reader.masked(text)):
        if part[0].startswith("("):
            child = TextNode(part["label"], part["padding"], parent=node)
            node.parts.append(child)
            node = child
        elif part[0] != ")":
            node.parts.append(text[part.start() : part.end()])
        elif parent := node.parent:
            if not node.children() and node.label not in reader.empty_tags:
                node.is_empty = False
                if node.label not in PUNCTUATION_TAGS:
                    node.span = len(leaves), len(leaves) + 1
                leaves.append(node)
            if not node.is_empty:
                parent.is_empty = False
            if node.span:
                start, _ = parent.span or node.span
                parent.span = start, node.span[1]
            node = parent
    return top, leaves
