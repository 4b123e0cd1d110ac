"""Makes a correction in a tree's text. Traces, function tags and layout stay as they are."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from misparse.core.formats.penn.notations import SPACE
from misparse.core.formats.penn.reader import PennReader
from misparse.core.model.correction import (
    Correction,
    CorrectionError,
    LostAnnotationError,
    TreeError,
    function_tags,
    is_function_tags,
)
from misparse.core.model.items import Span, Tag
from misparse.core.model.labels import PUNCTUATION_TAGS, WRAPPERS, bare
from misparse.core.model.quoting import quote
from misparse.core.model.sentence import Sentence
from misparse.core.review.corrections import heir_of

INDEX = re.compile(r"[-=]([0-9]+)")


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


def scan(text: str, reader: PennReader) -> tuple[Written, list[Written]]:
    """The top of the tree, above its root, and its words."""
    masked = reader.masked(text)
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
            if not node.children() and node.label not in reader.empty:
                node.is_empty = False
                node.span = (
                    None if node.label in PUNCTUATION_TAGS else (len(leaves), len(leaves) + 1)
                )
                leaves.append(node)
            parent.is_empty &= node.is_empty
            if node.span:
                parent.span = (parent.span or node.span)[0], node.span[1]
            node = parent
    return top, leaves


def rewrite(text: str, correction: Correction, sentence: Sentence, reader: PennReader) -> str:
    if reader.notation:
        raise CorrectionError("corrections cannot be written into trees in this notation")
    top, leaves = scan(text, reader)
    if len(leaves) != len(sentence.words):
        raise CorrectionError("a correction cannot be written into a tree in this layout")
    adding = [item for item in correction.add if isinstance(item, Span)]
    going = removed_nodes(top, correction)
    heirs = inherit(going, adding)
    for node in going:
        if node not in heirs.values() and function_tags(node.label):
            give_up_tags(node, going, top, correction, sentence)
    contents = {node: node.children() for node in going}
    staying = {n for index, n in heirs.items() if n.span == adding[index][1:3]}
    for node in going:
        if node not in staying:
            dissolve(node)
    order = sorted(range(len(adding)), key=lambda index: adding[index].end - adding[index].start)
    for index in order:
        span, old = adding[index], heirs.get(index)
        label = span.label + (function_tags(old.label) if old else "")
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


def bracket(node: Written) -> Span | None:
    """Return a phrase as corrections name it."""
    if not node.span or not node.children() or node.label in WRAPPERS:
        return None
    return Span(bare(node.label), *node.span)


def removed_nodes(top: Written, correction: Correction) -> list[Written]:
    """Return the phrases that a correction takes out, each before those that hold it.

    Of a doubled bracket, the copy without function tags goes first, and else the inner one.
    """
    phrases = list(reversed(list(top.walk())))
    going = set()
    for span, count in Counter(correction.remove).items():
        copies = [node for node in phrases if bracket(node) == span]
        copies.sort(key=lambda node: bool(function_tags(node.label)))
        going.update(copies[:count])
    return [node for node in phrases if node in going]


def inherit(going: list[Written], adding: list[Span]) -> dict[int, Written]:
    """For each new bracket, the old one that it is: relabelled, or with an edge moved."""
    heirs: dict[int, Written] = {}
    for words in {span[1:3] for span in adding}:
        olds = [node for node in going if node.span == words]
        news = [index for index, span in enumerate(adding) if span[1:3] == words]
        renamed = sum(bare(old.label) != adding[new].label for old, new in zip(olds, news))
        if len(olds) == len(news) > 1 and renamed < 2:
            heirs.update(zip(news, olds))
    for same_label, shared_edges in ((True, 2), (False, 2), (True, 1), (True, 0)):
        # Outermost first, as that is the bracket with the function tags.
        for index, span in reversed(list(enumerate(adding))):
            fitting = [
                node
                for node in reversed(going)
                if node not in heirs.values()
                and (bare(node.label) == span.label) == same_label
                and edges_in_common(node, span) == shared_edges
            ]
            tagged = [node for node in fitting if function_tags(node.label)]
            if shared_edges == 2 or not shared_edges:
                fitting = tagged or (fitting if shared_edges else [])
            if fitting and index not in heirs:
                heirs[index] = fitting[0]
    return heirs


def edges_in_common(node: Written, span: Span) -> int | None:
    """Return how many edges two brackets share, or None if they have no word in common."""
    assert node.span
    start, end = node.span
    if end <= span.start or span.end <= start:
        return None
    return [start == span.start, end == span.end].count(True)


def give_up_tags(
    node: Written, going: list[Written], top: Written, correction: Correction, sentence: Sentence
) -> None:
    """Hand a removed bracket's function tags and index on, or check that they may go with it."""
    span, tags = bracket(node), function_tags(node.label)
    assert span
    inner = heir_of(sentence, span)
    for child in node.children():
        if inner and bracket(child) == inner and child not in going and child.label == span.label:
            child.label += tags
            return
    name = f"{node.label} over {quote(sentence.words, span.start, span.end)}"
    others = {index for other in top.walk() if other is not node for index in indices(other)}
    if shared := sorted(others.intersection(INDEX.findall(tags))):
        raise LostAnnotationError(
            f"that would remove {name}, and the rest of the tree refers to its index {shared[0]}"
        )
    if span._replace(label=tags) not in filter(is_function_tags, correction.remove):
        raise LostAnnotationError(
            f"that would delete the function tags of {name}; to do so, remove it as {node.label}"
        )


def indices(node: Written) -> list[str]:
    """Return the indices on a node's label and, for a trace such as `*T*-1`, on its text."""
    is_trace = node.is_empty and not node.children()
    return INDEX.findall(node.label + node.text() if is_trace else node.label)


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
