"""Draws arcs: one word to a line, with gold's arcs on its left and the system's on its right."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto

from rich.text import Text

from misparse.core.errors.picture import Arcs, Label, Link, Token, TokenRow
from misparse.core.model.items import NOWHERE, OUTSIDE
from misparse.core.render.terminal.arc_lanes import ArcLanes, Route
from misparse.core.render.terminal.canvas import (
    Block,
    Column,
    marked,
    table,
    text,
    title,
    word_cell,
)
from misparse.core.render.terminal.tags import aligned_form

NO_TAG = "_"
HEAD_SIGNS = {OUTSIDE: " ↗", NOWHERE: " ?"}  # for a head in another sentence, and for none at all


class Tagging(StrEnum):
    """Which tags are shown beside the words."""

    ALL = auto()
    DIFFERENT = auto()  # only those on which gold and the system disagree
    NONE = auto()


def arc_tables(rows: Sequence[TokenRow], taggings: Iterable[Tagging]) -> Iterator[Block]:
    """Yield a table of gold, the system and any further systems, for each way to show tags."""
    gold, system, *further = rows

    def column(cells: Block, name: str = "", right: bool = False) -> Column:
        return Column([title(name), *cells], right)

    lanes, labels = lanes_and_labels(gold, mirrored=True)
    words = word_cells(gold, system)
    before_tags = [column(lanes, right=True), column(labels, gold.name), column(words)]
    lanes, labels = lanes_and_labels(system, mirrored=False)
    after_tags = [column(labels, system.name, right=True), column(lanes)]
    for row in further:
        lanes, labels = lanes_and_labels(row, mirrored=False)
        tags = list(map(disputed_tag, gold.tokens, system.tokens, row.tokens))
        after_tags += [column(tags), column(labels, row.name, right=True), column(lanes)]
    for tagging in taggings:
        yield table([*before_tags, column(tag_cells(gold, system, tagging)), *after_tags])


def draw_arcs_alone(shape: Arcs) -> Block:
    """Return a table of one analysis, with its words' numbers and all their layers of tags."""
    (row,) = shape.rows
    lanes, labels = lanes_and_labels(row, mirrored=True)
    numbers = [text(str(number), "dim") for number in range(1, len(row.tokens) + 1)]
    columns = [
        Column(lanes, is_right_aligned=True),
        Column(labels),
        Column(numbers, is_right_aligned=True),
        Column(word_cells(row, row)),
    ]
    for layer in shape.layers:
        columns.append(Column([Text() if tag == NO_TAG else text(tag, "dim") for tag in layer]))
    return table(columns)


def lanes_and_labels(row: TokenRow, mirrored: bool) -> tuple[Block, Block]:
    """Return the lines that draw an analysis's arcs, and the labels of the arcs into each word."""
    labels = [Text() for _ in row.tokens]
    routes = []
    for link in row.links:
        cell = labels[link.dependent]
        if cell:
            cell.append(" ")
        cell.append(link_cell(link))
        if link.head is not None and link.head != link.dependent:
            routes.append(Route(link.dependent, link.head, link.label.mark))
    lanes = ArcLanes(len(row.tokens), routes)
    for route in lanes.left_out:
        head = row.tokens[route.head]
        assert head
        labels[route.dependent].append(head_note(route, head.form))
    return lanes.lines(mirrored), labels


def link_cell(link: Link) -> Text:
    """Return an arc's label, which is dim if the picture does not show its head."""
    label = Label(link.label.text + HEAD_SIGNS.get(link.gold_head, ""), link.label.mark)
    return marked(label, "cyan" if link.is_complete else "dim")


def head_note(route: Route, head: str) -> Text:
    """Return what stands for an arc that there is no room to draw: an arrow, and its head word."""
    arrow = "↑" if route.head < route.dependent else "↓"
    return word_cell(f" {arrow}{head}", "dim")


def word_cells(gold: TokenRow, system: TokenRow) -> Block:
    """Return the word at each position, in the colour of a side if only that side has it."""
    cells = []
    for ours, theirs in zip(gold.tokens, system.tokens):
        if ours and theirs:
            style = "bold"
        elif ours:
            style = "green"
        elif theirs:
            style = "red"
        else:
            style = "dim"
        cells.append(word_cell(aligned_form(ours, theirs), style))
    return cells


def tag_cells(gold: TokenRow, system: TokenRow, tagging: Tagging) -> Block:
    """Return the tag at each position. Where the two differ, gold's points to the system's."""
    cells = []
    for ours, theirs in zip(gold.tokens, system.tokens):
        if ours and theirs and tagging is not Tagging.NONE and differ(ours.tag, theirs.tag):
            cell = marked(ours.tag, "yellow") + text("→", "dim") + marked(theirs.tag, "yellow")
        elif tagging is Tagging.ALL:
            tags = (token.tag.text for token in (ours, theirs) if token)
            cell = text(next((tag for tag in tags if tag != NO_TAG), ""), "dim")
        else:
            cell = Text()
        cells.append(cell)
    return cells


def differ(one: Label, other: Label) -> bool:
    """Return whether two tags are both given, and not the same."""
    return one.text != other.text and NO_TAG not in (one.text, other.text)


def disputed_tag(gold: Token | None, system: Token | None, further: Token | None) -> Text:
    """Return a further system's tag, if it or the first system gives another tag than gold."""
    if gold and further:
        for token in (system, further):
            if token and token.tag.text not in (gold.tag.text, NO_TAG):
                return marked(further.tag, "yellow")
    return Text()
