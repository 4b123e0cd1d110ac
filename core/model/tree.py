"""A sentence's brackets as linked nodes, for code that walks or draws a tree."""

from collections.abc import Iterable, Iterator, Sequence

from misparse.core.model.items import Bracket, Span
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import TreeSentence

PAST_EVERY_WORD = 1 << 30


class Node:
    """A phrase or, if it has no children, a word under its tag.

    Trees can be deeper than Python's limit on recursion, so they are walked with a stack.
    """

    __slots__ = ("children", "end", "head", "label", "parent", "start")

    def __init__(self, label: str, start: int, end: int, children: Sequence[Node] = ()) -> None:
        self.label = label
        self.start = start
        self.end = end
        self.children = children
        self.parent: Node | None = None
        self.head: Node | None = None  # the head child, once head rules have been applied

    def span(self) -> Span:
        """Return the node's label and extent as a span."""
        return Span(self.label, self.start, self.end)

    def preorder(self) -> Iterator[Node]:
        """Yield this node and each one below it, from left to right with parents first."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += reversed(node.children)


def build(leaves: Sequence[Node], brackets: Iterable[Bracket]) -> list[Node]:
    """Return a linked node for each bracket, and after them an unlabelled root over everything.

    The brackets come in the order in which they close. The leaves may skip words.
    """
    phrases = []
    orphans: list[Node] = []  # the nodes so far that have no parent yet
    waiting = list(reversed(leaves))
    for label, start, end in [*brackets, ("", 0, PAST_EVERY_WORD)]:
        while waiting and waiting[-1].start < end:
            orphans.append(waiting.pop())
        phrase = Node(label, start, end)
        first = len(orphans)
        while first > 0 and orphans[first - 1].start >= start:
            first -= 1
            orphans[first].parent = phrase
        phrase.children = orphans[first:]
        orphans[first:] = [phrase]
        phrases.append(phrase)
    phrases[-1].end = leaves[-1].end if leaves else 0
    return phrases


def main_layer(sentence: Sentence) -> str:
    """Return the layer that has a sentence's main tags: `upos` if it is filled, or else `xpos`."""
    upos = sentence.layer("upos")
    return "xpos" if upos.count("_") == len(upos) else "upos"


def leaves_of(sentence: Sentence) -> list[Node]:
    """Return a node for each word, labelled with its tag."""
    tags = sentence.layer(main_layer(sentence))
    return [Node(tag, word, word + 1) for word, tag in enumerate(tags)]


def bracket_tree(sentence: Sentence) -> Node:
    """Return the tree of a sentence's brackets. An unlabelled root joins what they leave apart."""
    brackets = sentence.brackets if isinstance(sentence, TreeSentence) else ()
    root = build(leaves_of(sentence), brackets)[-1]
    return root.children[0] if len(root.children) == 1 else root


def with_gaps(leaves: Sequence[Node], spans: Iterable[Span]) -> Node:
    """Return the tree of phrases that may have gaps, given in the order in which they close.

    A phrase's children stand in the order of their first words.
    """
    topmost = list(leaves)  # for each word, the highest node above it so far
    for span in spans:
        words = [
            word for start, end in span.pieces() for word in range(start, min(end, len(leaves)))
        ]
        children = list(dict.fromkeys(topmost[word] for word in words))
        phrase = Node(span.label, span.start, span.end, children)
        for child in children:
            child.parent = phrase
        for word in words:
            topmost[word] = phrase
    roots = list(dict.fromkeys(topmost))
    return roots[0] if len(roots) == 1 else Node("", 0, len(leaves), roots)
