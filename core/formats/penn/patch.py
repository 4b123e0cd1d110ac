"""Makes a correction in a tree's text. Traces, function tags and layout stay as they are."""

from collections import Counter

from misparse.core.formats.penn.function_tags import give_up_tags
from misparse.core.formats.penn.nodes import TextNode, scan
from misparse.core.formats.penn.reader import PennReader
from misparse.core.model.correction import Correction, CorrectionError, TreeError, function_tags
from misparse.core.model.items import Span, Tag
from misparse.core.model.labels import WRAPPERS, bare
from misparse.core.model.quoting import quote
from misparse.core.model.shapes import TreeSentence


def rewrite(text: str, correction: Correction, tree: TreeSentence, reader: PennReader) -> str:
    """Return a tree's text with a correction made."""
    if reader.notation:
        raise CorrectionError("corrections cannot be written into trees in this notation")
    top, leaves = scan(text, reader)
    if len(leaves) != len(tree.words):
        raise CorrectionError("a correction cannot be written into a tree in this layout")
    added = [item for item in correction.add if isinstance(item, Span)]
    removed = removed_nodes(top, correction)
    origins = origins_of(added, removed)
    for node in removed:
        if node not in origins.values() and function_tags(node.label):
            give_up_tags(node, removed, top, correction, tree)
    replace_brackets(top, removed, added, origins, tree.words)
    for item in correction.add:
        if isinstance(item, Tag):
            leaves[item.word].label = item.label
    return top.text()


def edges(span: Span) -> tuple[int, int]:
    return span.start, span.end


def removed_nodes(top: TextNode, correction: Correction) -> list[TextNode]:
    """Return the phrases that a correction takes out, each before those that hold it.

    Of a doubled bracket, the copy without function tags goes first, and else the inner one.
    """
    phrases = list(reversed(list(top.preorder())))
    removed = set()
    for span, count in Counter(correction.remove).items():
        copies = [node for node in phrases if node.bracket() == span]
        copies.sort(key=lambda node: bool(function_tags(node.label)))
        removed.update(copies[:count])
    return [node for node in phrases if node in removed]


def origins_of(added: list[Span], removed: list[TextNode]) -> dict[int, TextNode]:
    """Return the removed phrase that each added bracket was, before it was relabelled or moved.

    The keys are places in `added`. A bracket that is altogether new has no entry.
    """
    origins: dict[int, TextNode] = {}
    # A stack of brackets over the same words stays in order, if at most one is relabelled.
    for words in set(map(edges, added)):
        nodes = [node for node in removed if node.span == words]
        places = [place for place, span in enumerate(added) if edges(span) == words]
        renamed = sum(bare(node.label) != added[place].label for node, place in zip(nodes, places))
        if len(nodes) == len(places) > 1 and renamed < 2:
            origins.update(zip(places, nodes))
    for same_label, shared_edges in ((True, 2), (False, 2), (True, 1), (True, 0)):
        # Outermost first, as that is the bracket with the function tags.
        for place, span in reversed(list(enumerate(added))):
            fitting = [
                node
                for node in reversed(removed)
                if node not in origins.values()
                and (bare(node.label) == span.label) == same_label
                and edges_in_common(node, span) == shared_edges
            ]
            tagged = [node for node in fitting if function_tags(node.label)]
            # With both edges moved, only function tags are a reason to see the same phrase.
            if shared_edges == 0 or (shared_edges == 2 and tagged):
                fitting = tagged
            if fitting and place not in origins:
                origins[place] = fitting[0]
    return origins


def edges_in_common(node: TextNode, span: Span) -> int | None:
    """Return how many edges two brackets share, or None if they have no word in common."""
    assert node.span
    start, end = node.span
    if end <= span.start or span.end <= start:
        return None
    return [start == span.start, end == span.end].count(True)


def replace_brackets(
    top: TextNode,
    removed: list[TextNode],
    added: list[Span],
    origins: dict[int, TextNode],
    words: list[str],
) -> None:
    """Take phrases out of a tree and put others in. One that is only relabelled stays in place."""
    old_children = {node: node.children() for node in removed}
    staying = {place: node for place, node in origins.items() if node.span == edges(added[place])}
    for node in removed:
        if node not in staying.values():
            node.dissolve()
    for place, span in sorted(enumerate(added), key=lambda each: each[1].end - each[1].start):
        origin = origins.get(place)
        label = span.label + function_tags(origin.label) if origin else span.label
        if place in staying:
            staying[place].label = label
            continue
        # Brackets over the same words are listed innermost first.
        above = [other for other in staying if other > place and staying[other].span == edges(span)]
        new = TextNode(label, span=edges(span), is_empty=False)
        parent, first, last = place_for(new, staying[min(above)] if above else top, words)
        children = parent.children()
        if origin:
            first, last = widened(children, first, last, new, origin, old_children[origin])
        start, end = parent.parts.index(children[first]), parent.parts.index(children[last]) + 1
        new.set_parts([" ", *parent.parts[start:end]])
        parent.set_parts([*parent.parts[:start], new, *parent.parts[end:]])


def place_for(new: TextNode, parent: TextNode, words: list[str]) -> tuple[TextNode, int, int]:
    """Find the highest nodes below `parent` that a new bracket's words fill.

    Return their parent, and the places of the first and the last among its children.
    """
    assert new.span
    start, end = new.span
    while True:
        children = parent.children()
        touched = [c for c in children if c.span and c.span[0] < end and start < c.span[1]]
        if not touched:
            raise CorrectionError(f"{new.label} would hold nothing but punctuation")
        inner = touched[0]
        is_wrapper = inner.label in WRAPPERS and inner.children()
        if len(touched) > 1 or (inner.span == new.span and not is_wrapper):
            break
        parent = inner
    for child in (touched[0], touched[-1]):
        assert child.span
        if child.span[0] < start or end < child.span[1]:
            ours, theirs = quote(words, start, end), quote(words, *child.span)
            raise TreeError(
                f"{new.label} over {ours} would cross {bare(child.label)} over {theirs}"
            )
    return parent, children.index(touched[0]), children.index(touched[-1])


def widened(
    children: list[TextNode],
    first: int,
    last: int,
    new: TextNode,
    origin: TextNode,
    old_children: list[TextNode],
) -> tuple[int, int]:
    """Widen a moved bracket over its old traces, and its punctuation at an edge that stays."""
    assert new.span and origin.span

    def is_kept(child: TextNode, edge_stays: bool) -> bool:
        is_punctuation = not child.span
        return child in old_children and (child.is_empty or (is_punctuation and edge_stays))

    while first > 0 and is_kept(children[first - 1], new.span[0] == origin.span[0]):
        first -= 1
    while last + 1 < len(children) and is_kept(children[last + 1], new.span[1] == origin.span[1]):
        last += 1
    return first, last
