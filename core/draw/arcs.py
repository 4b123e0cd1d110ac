"""Dependency trees: one word to a row, gold's arcs on its left and the system's on its right."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rich.text import Text

from misparse.core.align.pairs import Pair
from misparse.core.draw.canvas import PLAIN, Block, Mark, Marks, marked, padded, text, width_of
from misparse.core.model import NOWHERE, OUTSIDE, ROOT, Arc, Sentence

UP, DOWN, IN, OUT = 1, 2, 4, 8  # IN is towards the words
# By the directions in which lines leave a cell, for arcs on the right.
THIN = " ╵╷│╴╯╮┤╶╰╭├─┴┬┼"
THICK = " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"
THIN_ON_THICK = str.maketrans("┻┳╋", "┷┯┿")  # where a thin arc joins a thick one's foot
MIRROR = str.maketrans("╯╮┤╰╭├┛┓┫┗┏┣◀", "╰╭├╯╮┤┗┏┣┛┓┫▶")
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


class Wing:
    """One side's relations and arcs, row by row."""

    def __init__(self, sentence: Sentence, words: list[int], marks: Marks) -> None:
        row_of = {word: row for row, word in enumerate(words) if word >= 0}
        self.labels = [Text() for _ in words]
        arcs = []
        for arc in sentence.all_arcs():
            _, word, head, _ = arc
            drawn = head in row_of or head == ROOT
            if (row := row_of.get(word)) is None or (sentence.arcs and not drawn):
                continue
            mark = marks.take(arc)
            label = arc_label(sentence, arc) + {OUTSIDE: " ↗", NOWHERE: " ?"}.get(head, "")
            self.labels[row] += Text(" " * bool(self.labels[row]))
            self.labels[row] += marked(label, mark, "cyan" if drawn else "dim")
            if head in row_of and head != word:
                arcs.append((row, row_of[head], mark))
        self.cells: list[dict[int, tuple[int, Mark]]] = [{} for _ in words]
        self.arrows: set[tuple[int, int]] = set()
        self.thick_uprights: set[tuple[int, int]] = set()
        self.width = 0
        self._route(arcs)

    def _route(self, arcs: list[tuple[int, int, Mark]]) -> None:
        """Shorter arcs run nearer the words. Right ones from the same head share a lane."""
        lanes: list[list[tuple[int, int, int | None]]] = []
        placed = []
        for dependent, head, mark in sorted(arcs, key=lambda arc: abs(arc[0] - arc[1])):
            low, high = sorted((dependent, head))
            owner = head if mark is PLAIN else None
            lane = len(lanes)
            while lane and all(
                b < low or high < a or (owner is not None and other == owner)
                for a, b, other in lanes[lane - 1]
            ):
                lane -= 1
            if lane == len(lanes):
                lanes.append([])
            lanes[lane].append((low, high, owner))
            placed.append((low, high, dependent, 2 * lane + 1, mark))
        self.width = 2 * len(lanes)
        for low, high, dependent, x, mark in placed:
            for row in range(low, high + 1):
                self._add(
                    row, x, UP * (row > low) | DOWN * (row < high) | IN * (row in (low, high)), mark
                )
                if mark.is_selected:
                    self.thick_uprights.add((row, x))
            self.arrows.add((dependent, x - 1))
        for low, high, _, x, mark in placed:
            for row in (low, high):
                for column in range(x):
                    ways = self.cells[row].get(column, (0,))[0]
                    if ways != UP | DOWN:  # a line that is only crossed stays whole
                        self._add(row, column, IN | OUT, mark)

    def _add(self, row: int, column: int, ways: int, mark: Mark) -> None:
        old_ways, old_mark = self.cells[row].get(column, (0, PLAIN))
        self.cells[row][column] = old_ways | ways, max(old_mark, mark)

    def line(self, row: int, mirrored: bool) -> Text:
        pieces = []
        for column in range(self.width):
            ways, mark = self.cells[row].get(column, (0, PLAIN))
            glyph = (THICK if mark.is_selected else THIN)[ways]
            if (row, column) not in self.thick_uprights:
                glyph = glyph.translate(THIN_ON_THICK)
            glyph = "◀" if (row, column) in self.arrows else glyph
            pieces.append((glyph.translate(MIRROR) if mirrored else glyph, mark.style or "dim"))
        return Text.assemble(*(reversed(pieces) if mirrored else pieces))


def tags_of(sentence: Sentence, layer_from: Sentence) -> list[str]:
    upos = layer_from.layer("upos")
    return sentence.layer("xpos" if upos.count("_") == len(upos) else "upos")


def word_cell(word: str, style: str = "") -> Text:
    cell = text(word, style)
    cell.truncate(LONGEST_WORD, overflow="ellipsis")
    return cell


def table(columns: list[tuple[Block, bool]]) -> Block:
    """Columns side by side, each set to the right or not."""
    filled = [(cells, width, right) for cells, right in columns if (width := width_of(cells))]
    return [
        Text(" ").join(padded(cells[row], width, right) for cells, width, right in filled)
        for row in range(len(columns[0][0]))
    ]


def draw_pair(
    rows: list[Row], sides: Sequence[tuple[Pair, Marks]], with_tags: bool | None
) -> Block:
    """`sides` are gold, the system whose words `rows` has, and perhaps a third analysis.

    Tags that differ are shown even without `with_tags`, unless that is None.
    """
    (pair, gold_marks), (_, system_marks), *more = sides
    gold, system = pair.gold, pair.system
    left = Wing(gold, [row.gold for row in rows], gold_marks)
    right = Wing(system, [row.system for row in rows], system_marks)
    gold_tags, system_tags = tags_of(gold, gold), tags_of(system, gold)
    words, tags = [Text()], [Text()]
    for g, s in rows:
        if g >= 0 and s >= 0:
            words.append(word_cell(gold.words[g], "bold"))
        elif g >= 0:
            words.append(word_cell(f"‹{gold.words[g]}", "green"))
        else:
            words.append(word_cell(f"{system.words[s]}›", "red") if s >= 0 else text("⋮", "dim"))
        tag = Text()
        differ = min(g, s) >= 0 and len({gold_tags[g], system_tags[s], "_"}) == 3
        if differ and with_tags is not None:
            tag = marked(gold_tags[g], gold_marks.tag(gold_tags[g], g), "yellow") + text("→", "dim")
            tag += marked(system_tags[s], system_marks.tag(system_tags[s], s), "yellow")
        elif with_tags and max(g, s) >= 0:
            known = [side[w] for side, w in ((gold_tags, g), (system_tags, s)) if w >= 0]
            tag = text(next((each for each in known if each != "_"), ""), "dim")
        tags.append(tag)
    numbers = range(len(rows))
    third: list[tuple[Block, bool]] = []
    for other, marks in more:
        twins = other.to_system()
        words_there = [twins[row.gold] if row.gold >= 0 else NOWHERE for row in rows]
        wing = Wing(other.system, words_there, marks)
        its_tags, cells = tags_of(other.system, gold), [Text()]
        for (g, s), word in zip(rows, words_there):
            disputed = word >= 0 and {its_tags[word], system_tags[s] if s >= 0 else "_"} - {
                gold_tags[g],
                "_",
            }
            cells.append(
                marked(its_tags[word], marks.tag(its_tags[word], word), "yellow")
                if disputed
                else Text()
            )
        third += [(cells, False), ([text(marks.name, "bold underline"), *wing.labels], True)]
        third.append(([Text(), *(wing.line(row, False) for row in numbers)], False))
    return table(
        [
            ([Text(), *(left.line(row, True) for row in numbers)], True),
            ([text("gold", "bold underline"), *left.labels], False),
            (words, False),
            (tags, False),
            ([text(system_marks.name, "bold underline"), *right.labels], True),
            ([Text(), *(right.line(row, False) for row in numbers)], False),
            *third,
        ]
    )


def draw_alone(sentence: Sentence) -> Block:
    numbers = list(range(len(sentence.words)))
    wing = Wing(sentence, numbers, Marks("gold"))
    columns = [
        ([wing.line(row, True) for row in numbers], True),
        (wing.labels, False),
        ([text(str(word + 1), "dim") for word in numbers], True),
        ([word_cell(word, "bold") for word in sentence.words], False),
    ]
    for layer in ("upos", "xpos", "lemma", "feats"):
        columns.append(([text(tag * (tag != "_"), "dim") for tag in sentence.layer(layer)], False))
    return table(columns)
