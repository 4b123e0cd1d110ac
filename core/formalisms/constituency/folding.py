"""Chooses the part of a tree that shows an error.

The error is given as its edges: the boundaries between words at which its brackets begin and end.
Whatever lies wholly between two edges is folded away.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from misparse.core.errors.error import Error
from misparse.core.errors.picture import Mark
from misparse.core.errors.views import View
from misparse.core.model.items import Item, Span
from misparse.core.model.labels import WRAPPERS
from misparse.core.model.tree import Node


def edges_of(views: Sequence[View], focus: Error | None) -> list[set[int]]:
    """Return an error's edges in each view's own word numbers. With no error there are none."""
    if focus is None:
        return [set() for _ in views]
    pair = views[0].pair
    gold = extents_of(focus.missing, len(pair.gold.words))
    gold += [(tag.word, tag.word + 1) for tag, _ in focus.supertags]
    system = extents_of(focus.extra, len(pair.system.words))
    if not gold and not system:
        gold = [(focus.start, focus.end)]

    gold_edges: set[int] = set()
    system_edges: set[int] = set()
    for start, end in gold:
        gold_edges |= {start, end}
        system_edges |= {pair.system_word_at(start), pair.system_word_at(end - 1) + 1}
    for start, end in system:
        system_edges |= {start, end}
        gold_edges |= {pair.gold_word_at(start), pair.gold_word_at(end - 1) + 1}
    further = [
        {view.pair.system_word_at(edge - 1) + 1 if edge > 0 else 0 for edge in gold_edges}
        for view in views[2:]
    ]
    return [gold_edges, system_edges, *further]


def extents_of(items: Sequence[Item], length: int) -> list[tuple[int, int]]:
    """Return where the spans among some items start and end, within a sentence of that length."""
    return [(item.start, min(item.end, length)) for item in items if isinstance(item, Span)]


def top_phrase(root: Node, edges: Collection[int], marks: Mapping[Node, Mark]) -> Node:
    """Return the lowest phrase that holds every edge and stands above all the error's brackets."""
    node = root
    if len(node.children) == 1 and node.label in WRAPPERS and marks[node] is Mark.PLAIN:
        node = node.children[0]
    if not edges:
        return node
    first, last = min(edges), max(edges)
    while not marks[node].is_selected:
        holders = (child for child in node.children if child.start <= first and last <= child.end)
        inner = next(holders, None)
        if inner is None or not inner.children or marks[inner].is_selected:
            break
        node = inner
    return node


def open_phrases(top: Node, edges: Collection[int], marks: Mapping[Node, Mark]) -> set[Node]:
    """Return the nodes whose children are shown.

    They are those that are wrong or have an edge inside them, and all the nodes above these.
    """
    if not edges:
        return set(marks)
    ordered = sorted(edges)
    opened = {top}
    for node, mark in marks.items():
        has_edge_inside = bisect_right(ordered, node.start) < bisect_left(ordered, node.end)
        if has_edge_inside or mark.is_selected:
            above = node
            while above not in opened and above.parent:
                opened.add(above)
                above = above.parent
    return opened


def grouped_children(
    node: Node, opened: Collection[Node], edges: Collection[int]
) -> list[list[Node]]:
    """Return a node's children in groups: each run that touches no edge, and the others singly."""

    def is_near(child: Node) -> bool:
        return child in opened or child.start in edges or child.end in edges

    groups = []
    for near, run in groupby(node.children, is_near):
        if near:
            groups += [[child] for child in run]
        else:
            groups.append(list(run))
    return groups
