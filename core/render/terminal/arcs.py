"""Dependency trees: one word to a row, gold's arcs on its left and the system's on its right."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from misparse.core.align.pairs import Pair
from misparse.core.model.items import NOWHERE, OUTSIDE, ROOT, Arc
from misparse.core.model.sentence import Sentence
from misparse.core.render.terminal.arc_lanes import ArcLanes, Link
from misparse.core.render.terminal.canvas import Block, Marks, marked, text

LONGEST_WORD = 24  # columns; the sentence above the drawing has it in full


class Row(NamedTuple):
    """A word on either side or both. With neither, it stands for words that are folded away."""

    gold: int = NOWHERE
    system: int = NOWHERE


def rows_of(pair: Pair) -> list[Row]:
    """Aligned words share a row; the others have rows of their own, gold's first."""
    rows: list[Row] = []
    gold = 0
    unaligned: list[Row] = []
    for system, twin in [*enumerate(pair.to_gold()), (NOWHERE, len(pair.gold.words))]:
        if twin < 0:
            unaligned.append(Row(system=system))
            continue
        rows += [Row(gold=word) for word in range(gold, twin)] + unaligned + [Row(twin, system)]
        gold, unaligned = twin + 1, []
    return rows[:-1]


def fold(rows: list[Row], gold: Collection[int], system: Collection[int]) -> list[Row]:
    """The rows of some words, and of the shortest stretches between them."""
    wanted = [n for n, row in enumerate(rows) if row.gold in gold or row.system in system]
    kept: list[Row] = []
    for before, n in zip([-1, *wanted], wanted):
        between = rows[before + 1 : n] if kept else []
        kept += [*(between if len(between) <= 2 else [Row()]), rows[n]]
    return kept


def arc_label(sentence: Sentence, arc: Arc) -> str:
    """In CCG an arc's label is its head's category, which stands beside that word."""
    if sentence.formalism == "ccg-dependencies":
        return arc.slots[0]
    return ":".join([arc.label, *(slot for slot in arc.slots if slot.strip("_'"))])


def arcs_shown(sentence: Sentence, words: Collection[int]) -> Iterator[tuple[Arc, str, bool]]:
    """The arcs into some words, each with its label and whether its head is there to be drawn."""
    for arc in sentence.all_arcs():
        drawn = arc.head in words or arc.head == ROOT
        if arc.dependent in words and (drawn or not sentence.arcs):
            elsewhere = {OUTSIDE: " ↗", NOWHERE: " ?"}.get(arc.head, "")
            yield arc, arc_label(sentence, arc) + elsewhere, drawn


def head_note(link: Link, head: str) -> Text:
    """Stands for an arc that there is no room to draw."""
    return word_cell(f" {'↑' if link.head < link.dependent else '↓'}{head}", "dim")


def wing_of(
    sentence: Sentence, words: list[int], marks: Marks, mirrored: bool
) -> tuple[Block, Block]:
    """One side's arcs and relations, row by row."""
    row_of = {word: row for row, word in enumerate(words) if word >= 0}
    labels, links = [Text() for _ in words], []
    for arc, label, drawn in arcs_shown(sentence, row_of):
        row, mark = row_of[arc.dependent], marks.take(arc)
        labels[row].append(" " * bool(labels[row]))
        labels[row].append(marked(label, mark, "cyan" if drawn else "dim"))
        if arc.head in row_of and arc.head != arc.dependent:
            links.append(Link(row, row_of[arc.head], mark))
    wing = ArcLanes(len(words), links)
    for link in wing.left_out:
        labels[link.dependent].append(head_note(link, sentence.words[words[link.head]]))
    return wing.lines(mirrored), labels


def tags_of(sentence: Sentence, layer_from: Sentence) -> list[str]:
    upos = layer_from.layer("upos")
    return sentence.layer("xpos" if upos.count("_") == len(upos) else "upos")


def word_cell(word: str, style: str = "") -> Text:
    cell = text(word, style)
    cell.truncate(LONGEST_WORD, overflow="ellipsis")
    return cell


def table(columns: list[tuple[Block, bool]]) -> Block:
    """Columns side by side, each set to the right or not."""
    lines = [Text() for _ in columns[0][0]]
    gap = ""
    for cells, right in columns:
        widths = [cell.cell_len for cell in cells]
        if widest := max(widths, default=0):
            for line, cell, width in zip(lines, cells, widths):
                space = " " * (widest - width)
                line.append(gap + space * right).append_text(cell).append(space * (not right))
            gap = " "
    return lines


def word_cells(rows: list[Row], pair: Pair) -> Block:
    def cell(g: int, s: int) -> Text:
        if g >= 0:
            form = pair.gold.words[g]
            return word_cell(form, "bold") if s >= 0 else word_cell(f"‹{form}", "green")
        return word_cell(f"{pair.system.words[s]}›", "red") if s >= 0 else text("⋮", "dim")

    return [cell(*row) for row in rows]


def tag_cells(
    rows: list[Row], sides: Sequence[tuple[Pair, Marks]], with_tags: bool | None
) -> Block:
    """Tags that differ are shown even without `with_tags`, unless that is None."""
    (pair, gold_marks), (_, system_marks), *_ = sides
    gold_tags, system_tags = tags_of(pair.gold, pair.gold), tags_of(pair.system, pair.gold)
    tags = []
    for g, s in rows:
        tag = Text()
        differ = min(g, s) >= 0 and len({gold_tags[g], system_tags[s], "_"}) == 3
        if differ and with_tags is not None:
            tag = marked(gold_tags[g], gold_marks.tag(gold_tags[g], g), "yellow") + text("→", "dim")
            tag += marked(system_tags[s], system_marks.tag(system_tags[s], s), "yellow")
        elif with_tags and max(g, s) >= 0:
            known = [side[w] for side, w in ((gold_tags, g), (system_tags, s)) if w >= 0]
            tag = text(next((each for each in known if each != "_"), ""), "dim")
        tags.append(tag)
    return tags


def draw_pair(
    rows: list[Row], sides: Sequence[tuple[Pair, Marks]], tagging: Iterable[bool | None]
) -> Iterator[Block]:
    """`sides` are gold, the system whose words `rows` has, and perhaps a third analysis.

    There is a drawing for each way of `tagging`; see `tag_cells`.
    """
    (pair, gold_marks), (_, system_marks), *more = sides
    gold, system = pair.gold, pair.system

    def column(cells: Block, right: bool = False, name: str = "") -> tuple[Block, bool]:
        return [text(name, "bold underline"), *cells], right

    lines, labels = wing_of(gold, [row.gold for row in rows], gold_marks, True)
    left = [column(lines, True), column(labels, name="gold"), column(word_cells(rows, pair))]
    lines, labels = wing_of(system, [row.system for row in rows], system_marks, False)
    right = [column(labels, True, system_marks.name), column(lines)]
    gold_tags, system_tags = tags_of(gold, gold), tags_of(system, gold)
    for other, marks in more:
        twins, its_tags = other.to_system(), tags_of(other.system, gold)
        words = [twins[row.gold] if row.gold >= 0 else NOWHERE for row in rows]
        disputed = [
            marked(its_tags[word], marks.tag(its_tags[word], word), "yellow")
            if word >= 0
            and {its_tags[word], system_tags[s] if s >= 0 else "_"} - {gold_tags[g], "_"}
            else Text()
            for (g, s), word in zip(rows, words)
        ]
        lines, labels = wing_of(other.system, words, marks, False)
        right += [column(disputed), column(labels, True, marks.name), column(lines)]
    for with_tags in tagging:
        yield table([*left, column(tag_cells(rows, sides, with_tags)), *right])


def draw_alone(sentence: Sentence) -> Block:
    numbers = list(range(len(sentence.words)))
    lines, labels = wing_of(sentence, numbers, Marks("gold"), True)
    columns = [
        (lines, True),
        (labels, False),
        ([text(str(word + 1), "dim") for word in numbers], True),
        ([word_cell(word, "bold") for word in sentence.words], False),
    ]
    for layer in ("upos", "xpos", "lemma", "feats"):
        columns.append(([text(tag * (tag != "_"), "dim") for tag in sentence.layer(layer)], False))
    return table(columns)
