"""Gold and system in one drawing: what they share once, and what they do not under each name."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from misparse.core.align.pairs import Pair
from misparse.core.model.items import NOWHERE, Span
from misparse.core.model.labels import bare
from misparse.core.render.terminal.arc_lanes import ArcLanes, Link
from misparse.core.render.terminal.arcs import (
    Row,
    arcs_shown,
    head_note,
    table,
    tag_cells,
    word_cells,
)
from misparse.core.render.terminal.canvas import PLAIN, Block, Mark, Marks, marked, text
from misparse.core.render.terminal.roles import Band, draw_roles
from misparse.core.render.terminal.trees import TreeDrawing

Claims = dict[str, list[tuple[str, Mark]]]  # by label: the sides that have it, with their marks


def overlay_arcs(
    rows: list[Row], sides: Sequence[tuple[Pair, Marks]], with_tags: bool | None
) -> Block:
    """A word has a line for each head that any side gives it."""
    heads = claims_by_head(rows, sides)
    first = [0]  # each row's first line
    for claims in heads:
        first.append(first[-1] + max(len(claims), 1))
    forms, tags = word_cells(rows, sides[0][0]), tag_cells(rows, sides, with_tags)
    words: Block = []
    labels: Block = []
    links = []
    for row, claims in enumerate(heads):
        words += [forms[row], *(text(forms[row].plain, "dim") for _ in range(len(claims) - 1))]
        labels += [Text()] * (not claims)
        for line, (head, labelled) in enumerate(claims.items(), first[row]):
            labels.append(claimed(labelled, len(sides), isinstance(head, int)))
            if isinstance(head, int) and 0 <= head != row:
                mark = max(mark for owners in labelled.values() for _, mark in owners)
                links.append(Link(line, first[head], mark))
    wing, tag_at = ArcLanes(len(words), links), dict(zip(first, tags))
    for link in wing.left_out:
        labels[link.dependent] += head_note(link, words[link.head].plain)
    tag_column = [tag_at.get(line, Text()) for line in range(len(words))]
    columns = [(wing.lines(True), True), (words, False), (tag_column, False)]
    return [Text.assemble(line, " ", label) for line, label in zip(table(columns), labels)]


def claims_by_head(
    rows: list[Row], sides: Sequence[tuple[Pair, Marks]]
) -> list[dict[object, Claims]]:
    """For each row. A head is known by its row, or by a name if it is folded away."""
    heads: list[dict[object, Claims]] = [{} for _ in rows]
    for n, (pair, marks) in enumerate(sides):
        twins = pair.to_system()
        words = [(g, s, twins[g] if g >= 0 else NOWHERE)[min(n, 2)] for g, s in rows]
        row_of = {word: row for row, word in enumerate(words) if word >= 0}
        for arc, label, drawn in arcs_shown(pair.system if n else pair.gold, row_of):
            away = pair.gold_word_at(arc.head) if n and arc.head >= 0 else arc.head
            head = row_of.get(arc.head, arc.head) if drawn else f"word {away}"
            owners = heads[row_of[arc.dependent]].setdefault(head, {}).setdefault(label, [])
            owners.append((marks.name, marks.take(arc)))
    return heads


def claimed(claims: Claims, sides: int, drawn: bool) -> Text:
    parts = []
    for label, owners in claims.items():
        mark = max(mark for _, mark in owners)
        names = ", ".join(name for name, _ in owners) * (len(owners) < sides)
        parts += [marked(label, mark, "cyan" if drawn else "dim"), text(names, "dim")]
    return Text(" ").join(filter(None, parts))


def overlay_trees(
    trees: Sequence[TreeDrawing], pairs: Sequence[Pair], width: int, longest: int | None
) -> Block:
    """Brackets under the words, since crossing ones fit in no single tree."""
    sides = [
        Counter(brackets(tree, pair, n > 0)) for n, (tree, pair) in enumerate(zip(trees, pairs))
    ]
    shared = sides[0] & sides[1]
    for side in sides[2:]:
        shared &= side
    named = [(tree.title.plain, side - shared) for tree, side in zip(trees, sides)]
    bands: list[Band] = [
        (name, sorted(found.elements(), key=lambda bracket: bracket[0].end - bracket[0].start))
        for name, found in [*named, ("both" if len(trees) == 2 else "all", shared)]
    ]
    return draw_roles(pairs[0].gold.words, bands, width, longest)


def brackets(tree: TreeDrawing, pair: Pair, is_system: bool) -> Iterator[tuple[Span, Mark]]:
    """On gold's words, the inner of two equal ones first. Of the tags, only the wrong ones."""
    for shown, _ in reversed(list(tree.preorder())):
        if (node := shown.node) and node.label and (node.children or tree.marks[node] is not PLAIN):
            first, last = node.start, min(node.end, len(tree.words)) - 1
            if is_system:
                first, last = pair.gold_word_at(first), pair.gold_word_at(last)
            label = node.label if pair.gold.formalism == "ccg" else bare(node.label)
            yield Span(label, first, max(first, last) + 1), tree.marks[node]
