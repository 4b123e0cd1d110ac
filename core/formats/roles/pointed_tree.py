"""Turns PropBank's pointers into words, and words into pointers.

A pointer `t:h` is the node `h` levels above terminal `t`. Terminals include traces; words do not.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from misparse.core.formats.penn.notations import TRACE
from misparse.core.model.items import Span
from misparse.core.model.shapes import TreeSentence
from misparse.core.model.tree import Node, build

ARGUMENT = re.compile(
    r"(?P<pointer>\d{1,9}:\d{1,9}(?:[*,;]\d{1,9}:\d{1,9})*)-(?P<label>[^\s=]+)\S*"
)


class PointedTree:
    """A tree that has its traces as leaves. A pointer that lies outside it raises IndexError."""

    def __init__(self, traced: TreeSentence) -> None:
        self.leaves = [Node(tag, n, n + 1) for n, tag in enumerate(traced.layer("xpos"))]
        self.top = build(self.leaves, traced.brackets)[-1]
        self.terminals: list[int] = []  # of each word
        self.words_before = [0]  # each terminal, and the end
        for leaf in self.leaves:
            if leaf.label != TRACE:
                self.terminals.append(leaf.start)
            self.words_before.append(len(self.terminals))

    def word_at(self, terminal: int) -> int | None:
        """Return a terminal's number as a word, or None if it is a trace."""
        return None if self.leaves[terminal].label == TRACE else self.words_before[terminal]

    def words_under(self, node: Node) -> range:
        return range(self.words_before[node.start], self.words_before[node.end])

    def nodes_at(self, pointer: str) -> Iterator[Node]:
        """Yield a pointer's nodes. Chains of traces, pieces and extrapositions are all alike."""
        for terminal, height in re.findall(r"(\d+):(\d+)", pointer):
            node = self.leaves[int(terminal)]
            for _ in range(int(height)):
                if not node.parent:
                    raise IndexError
                node = node.parent
            yield node

    def words_at(self, pointer: str) -> set[int]:
        return {word for node in self.nodes_at(pointer) for word in self.words_under(node)}

    def resolve(self, line: str) -> list[tuple[str, list[tuple[int, int]]]]:
        """Return a proposition's labels, each with its runs of words, as CoNLL's columns have."""
        arguments = filter(None, map(ARGUMENT.fullmatch, line.split()))
        roles = [(label_of(arg["label"]), list(self.nodes_at(arg["pointer"]))) for arg in arguments]
        linked = {node for label, nodes in roles if label == "LINK-SLC" for node in nodes}
        roles = [(label, nodes) for label, nodes in roles if not label.startswith("LINK")]
        # Where they overlap, the later wins. Direct speech yields to all, the predicate to none.
        roles.sort(key=lambda role: (role[0] == "V", not role[0].endswith("-DSP")))
        owners: dict[int, tuple[int, str]] = {}
        for index, (label, nodes) in enumerate(roles):
            for node in nodes:
                is_relative = node in linked and node.label.startswith("WH")
                owner = index, f"R-{label}" if is_relative else label
                owners.update(dict.fromkeys(self.words_under(node), owner))
        runs: dict[tuple[int, str], list[tuple[int, int]]] = {}
        for run_owner, run in groupby(range(len(self.terminals)), owners.get):
            if run_owner:
                words = list(run)
                runs.setdefault(run_owner, []).append((words[0], words[-1] + 1))
        return [(label, pieces) for (_, label), pieces in runs.items()]

    def pointer_to(self, words: set[int], is_predicate: bool) -> str:
        """Return a pointer to the highest nodes that some words fill; a predicate's are leaves."""
        pointers, stack = [], list(reversed(self.top.children))
        while stack:
            node = stack.pop()
            covered = set(self.words_under(node))
            if covered and covered <= words and not (is_predicate and node.children):
                pointers.append(address(node))
            elif covered & words:
                stack += reversed(node.children)
        return ",".join(pointers)


def address(node: Node) -> str:
    """Return the pointer to one node."""
    height, below = 0, node
    while below.children:
        height, below = height + 1, below.children[0]
    return f"{node.start}:{height}"


def first_terminal(pointer: str) -> int:
    return int(pointer.partition(":")[0])


def label_of(written: str) -> str:
    """Return a pointer's role, without the preposition that PropBank I adds, as in ARG2-to."""
    return "V" if written == "rel" else re.sub(r"(?<=\d)-[a-z].*", "", written)


def written_label(span: Span) -> str:
    return "rel" if span.label == "V" else span.label


def words_in(span: Span) -> set[int]:
    return {word for start, end in span.pieces() for word in range(start, end)}
