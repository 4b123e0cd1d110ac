"""Draws all the analyses in one: what they share once, and the rest under each one's name."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from misparse.core.errors.picture import (
    Band,
    Bands,
    BranchKind,
    Link,
    Mark,
    TokenRow,
    Tree,
    Trees,
)
from misparse.core.model.items import Span
from misparse.core.render.terminal.arc_lanes import ArcLanes, Route
from misparse.core.render.terminal.arcs import Tagging, head_note, link_cell, tag_cells, word_cells
from misparse.core.render.terminal.canvas import Block, Column, table, text

# The arcs from one head into one word, each with the name of the analysis that has it.
type Attachment = list[tuple[str, Link]]


def overlay_arcs(rows: Sequence[TokenRow], tagging: Tagging) -> Block:
    """Return one table of arcs, in which a word has a line for each head that it is given."""
    gold, system, *_ = rows
    words: Block = []
    tags: Block = []
    labels: Block = []
    first_lines = []  # of each position
    arcs = []  # the line of the dependent, the position of the head, and the mark
    cells = zip(word_cells(gold, system), tag_cells(gold, system, tagging), attachments_of(rows))
    for position, (word, tag, attachments) in enumerate(cells):
        first_lines.append(len(words))
        words.append(word)
        tags.append(tag)
        for _ in range(len(attachments) - 1):
            words.append(text(word.plain, "dim"))
            tags.append(Text())
        if not attachments:
            labels.append(Text())
        for attachment in attachments:
            strongest = max((link for _, link in attachment), key=mark_of)
            if strongest.head is not None and strongest.head != position:
                arcs.append((len(labels), strongest.head, mark_of(strongest)))
            labels.append(attachment_cell(attachment, len(rows)))

    routes = [Route(line, first_lines[head], mark) for line, head, mark in arcs]
    lanes = ArcLanes(len(words), routes)
    for route in lanes.left_out:
        labels[route.dependent] += head_note(route, words[route.head].plain)
    drawn = Column(lanes.lines(mirrored=True), is_right_aligned=True)
    lines = table([drawn, Column(words), Column(tags)])
    return [Text.assemble(line, " ", label) for line, label in zip(lines, labels)]


def mark_of(link: Link) -> Mark:
    return link.label.mark


def attachments_of(rows: Sequence[TokenRow]) -> list[list[Attachment]]:
    """Return the arcs of all the analyses into each position, grouped by head."""
    found: list[dict[tuple[str, int], Attachment]] = [{} for _ in rows[0].tokens]
    for row in rows:
        for link in row.links:
            head = ("word", link.gold_head) if link.head is None else ("position", link.head)
            found[link.dependent].setdefault(head, []).append((row.name, link))
    return [list(by_head.values()) for by_head in found]


def attachment_cell(attachment: Attachment, analyses: int) -> Text:
    """Return each label of an attachment, and who gives it unless all the analyses do."""
    by_label: dict[str, Attachment] = {}
    for name, link in attachment:
        by_label.setdefault(link.label.text, []).append((name, link))
    parts = []
    for named_links in by_label.values():
        parts.append(link_cell(max((link for _, link in named_links), key=mark_of)))
        if len(named_links) < analyses:
            parts.append(text(", ".join(name for name, _ in named_links), "dim"))
    return Text(" ").join(part for part in parts if part)


def overlay_trees(shape: Trees) -> Bands:
    """Return the brackets of all the trees as bands, since crossing ones fit in no single tree."""
    counts = [Counter(brackets_of(tree)) for tree in shape.trees]
    shared = counts[0].copy()
    for own in counts[1:]:
        shared &= own
    bands = [shortest_first(tree.name, own - shared) for tree, own in zip(shape.trees, counts)]
    bands.append(shortest_first("both" if len(shape.trees) == 2 else "all", shared))
    return Bands(shape.trees[0].words, [bands], shape.is_folded)


def shortest_first(name: str, brackets: Counter[tuple[Span, Mark]]) -> Band:
    """Return a band in which the shorter brackets stand nearer the words."""

    def length(bracket: tuple[Span, Mark]) -> int:
        span, _ = bracket
        return span.end - span.start

    return Band(name, sorted(brackets.elements(), key=length))


def brackets_of(tree: Tree) -> Iterator[tuple[Span, Mark]]:
    """Yield a tree's phrases and wrong tags over gold's words, children before parents."""
    for node, _ in reversed(list(tree.root.preorder())):
        is_wrong = node.label.mark is not Mark.PLAIN
        if node.category and (node.kind is BranchKind.PHRASE or is_wrong):
            first = tree.gold_words[node.start]
            last = tree.gold_words[min(node.end, len(tree.words)) - 1]
            yield Span(node.category, first, max(first, last) + 1), node.label.mark
