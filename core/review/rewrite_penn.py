"""Makes a correction in a tree's text. Traces, function tags and layout stay as they are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from misparse.core.explain.wording import quote
from misparse.core.model import Sentence, Span, Tag
from misparse.core.read.penn import BARE_BRACKET, SPACE, TRACE
from misparse.core.review.corrections import Correction, CorrectionError, TreeError
from misparse.core.score.brackets import WRAPPERS, bare
from misparse.core.score.prm import COLLINS


@dataclass(eq=False)
class Written:
    """A node with all the text inside its brackets."""

    label: str
    pad: str = ""  # between the bracket and the label
    parts: list[Written | str] = field(default_factory=list)
    parent: Written | None = None
    span: tuple[int, int] | None = None  # of its words other than punctuation
    is_empty: bool = True  # whether it has nothing but traces

    def children(self) -> list[Written]:
        return [part for part in self.parts if isinstance(part, Written)]

    def walk(self) -> Iterator[Written]:
        stack = [self]
        while stack:
            yield (node := stack.pop())
            stack += reversed(node.children())

    def text(self) -> str:
        pieces, stack = [], list(reversed(self.parts))
        while stack:
            if isinstance(part := stack.pop(), str):
                pieces.append(part)
            else:
                pieces.append(f"({part.pad}{part.label}")
                stack += [")", *reversed(part.parts)]
        return "".join(pieces)

    def adopt(self, parts: list[Written | str]) -> None:
        self.parts = parts
        for child in self.children():
            child.parent = self


def scan(text: str, has_bare_brackets: bool) -> tuple[Written, list[Written]]:
    """The top of the tree, above its root, and its words."""
    masked = text
    if has_bare_brackets:
        masked = BARE_BRACKET.sub(lambda leaf: leaf[1] + "_" * len(leaf[2]) + ")", text)
    node = top = Written("")
    leaves: list[Written] = []
    for token in re.finditer(rf"\(([{SPACE}]*)([^{SPACE}()]*)|\)|[^()]+", masked):
        if token[0].startswith("("):
            child = Written(token[2], token[1], parent=node)
            node.parts.append(child)
            node = child
        elif token[0] != ")":
            node.parts.append(text[token.start() : token.end()])
        elif parent := node.parent:
            if not node.children() and node.label != TRACE:
                node.is_empty = False
                node.span = (
                    None if node.label in COLLINS.deleted else (len(leaves), len(leaves) + 1)
                )
                leaves.append(node)
            parent.is_empty &= node.is_empty
            if node.span:
                parent.span = (parent.span or node.span)[0], node.span[1]
            node = parent
    return top, leaves


def rewrite(text: str, correction: Correction, sentence: Sentence) -> str:
    top, leaves = scan(text, bool(sentence.notes))
    phrases = [n for n in top.walk() if n.children() and n.label not in WRAPPERS]
    adding = [item for item in correction.add if isinstance(item, Span)]
    going: list[Written] = []
    for span in correction.remove:
        if isinstance(span, Span):
            same = (
                n
                for n in phrases
                if (bare(n.label), *(n.span or ())) == span[:3] and n not in going
            )
            going += list(same)[:1]
    heirs = inherit(going, adding)
    contents = {node: node.children() for node in going}
    staying = {n for index, n in heirs.items() if n.span == adding[index][1:3]}
    for node in going:
        if node not in staying:
            dissolve(node)
    order = sorted(range(len(adding)), key=lambda index: adding[index].end - adding[index].start)
    for index in order:
        span, old = adding[index], heirs.get(index)
        label = span.label + (old.label[len(bare(old.label)) :] if old else "")
        if old and old in staying:
            old.label = label
        else:
            later = (heirs.get(n) for n in order if n > index and adding[n][1:3] == span[1:3])
            under = next((node for node in later if node in staying), None)
            wrap(under or top, Written(label, span=(span.start, span.end)), old, contents, sentence)
    for tag in correction.add:
        if isinstance(tag, Tag):
            leaves[tag.word].label = tag.label
    return top.text()


def inherit(going: list[Written], adding: list[Span]) -> dict[int, Written]:
    """For each new bracket, the old one that it is: relabelled, or with an edge moved."""
    heirs: dict[int, Written] = {}
    inner_first = sorted(going, key=lambda node: len(list(node.walk())))
    for same_label, shared_edges in ((True, 2), (False, 2), (True, 1)):
        for index, span in enumerate(adding):
            for node in inner_first:
                assert node.span
                edges = (node.span[0] == span.start) + (node.span[1] == span.end)
                fits = edges == shared_edges and (bare(node.label) == span.label) == same_label
                if fits and index not in heirs and node not in heirs.values():
                    heirs[index] = node
    return heirs


def dissolve(node: Written) -> None:
    assert node.parent
    children, parts = node.children(), node.parent.parts
    inside = node.parts[node.parts.index(children[0]) : node.parts.index(children[-1]) + 1]
    at = parts.index(node)
    node.parent.adopt([*parts[:at], *inside, *parts[at + 1 :]])


def wrap(
    host: Written,
    new: Written,
    old: Written | None,
    contents: dict[Written, list[Written]],
    sentence: Sentence,
) -> None:
    """Put a bracket round the highest nodes below `host` that its words fill."""
    assert new.span
    start, end = new.span
    while True:
        touched = [c for c in host.children() if c.span and c.span[0] < end and start < c.span[1]]
        if not touched:
            raise CorrectionError(f"{new.label} would hold nothing but punctuation")
        inner = touched[0]
        if touched[1:] or (
            inner.span == new.span and not (inner.label in WRAPPERS and inner.children())
        ):
            break
        host = inner
    for child in (touched[0], touched[-1]):
        assert child.span
        if child.span[0] < start or end < child.span[1]:
            ours, theirs = (quote(sentence.words, *span) for span in (new.span, child.span))
            raise TreeError(
                f"{new.label} over {ours} would cross {bare(child.label)} over {theirs}"
            )
    children = host.children()
    edges = [children.index(touched[0]), children.index(touched[-1])]
    for side, step in enumerate((-1, 1)):
        # A moved bracket keeps its traces, and the punctuation at the edge that stays.
        while old and old.span and 0 <= (at := edges[side] + step) < len(children):
            beside = children[at]
            stays = beside.is_empty or (not beside.span and old.span[side] == new.span[side])
            if beside not in contents[old] or not stays:
                break
            edges[side] = at
    first, last = (host.parts.index(children[edge]) for edge in edges)
    new.adopt([" ", *host.parts[first : last + 1]])
    new.is_empty = False
    host.adopt([*host.parts[:first], new, *host.parts[last + 1 :]])
