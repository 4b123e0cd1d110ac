"""Chooses what to draw of each formalism, and offers ways to lay it out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial, reduce
from itertools import chain

from rich.text import Text

from misparse.core.align.pairs import Pair, on_gold
from misparse.core.errors.error import Error
from misparse.core.formalisms.roles.scoring import anchor_of
from misparse.core.formalisms.traits import TRAITS
from misparse.core.model.items import Arc, Span, words_of
from misparse.core.model.sentence import Sentence
from misparse.core.render.terminal import arcs
from misparse.core.render.terminal.canvas import Block, Mark, Marks, beside, best_fit, text
from misparse.core.render.terminal.derivations import derivation
from misparse.core.render.terminal.overlay import overlay_arcs, overlay_trees
from misparse.core.render.terminal.phrases import phrase_bands
from misparse.core.render.terminal.roles import Band, draw_roles
from misparse.core.render.terminal.tags import draw_tags
from misparse.core.render.terminal.trees import TreeDrawing

Sides = list[tuple[Pair, Marks]]
HUGE = 500  # nodes or rows; beyond it no layout would fit, so few are tried
NO_ARGUMENT = ("sense", "missing", "extra")  # classes whose error may be on the predicate alone


def analysis(sentence: Sentence, width: int, height: int) -> Block:
    pair, picture = Pair(0, sentence, sentence), picture_of(sentence)
    if picture in ("arcs", "graph"):
        return arcs.draw_alone(sentence)
    if picture == "roles":
        return draw_roles(sentence.words, bands(None, [(pair, Marks("gold"))]), width, None)
    if picture == "tags":
        return draw_tags(arcs.rows_of(pair), [(pair, Marks("gold"))], width)
    tree = TreeDrawing(sentence, Marks("gold"))
    return best_fit((draw(tree, 7) for draw in tree_styles(sentence, huge(tree))), width, height)


def picture_of(sentence: Sentence) -> str:
    return TRAITS[sentence.formalism or "tags"].picture


def huge(tree: TreeDrawing) -> bool:
    return sum(1 for _ in tree.preorder()) > HUGE


def tree_styles(sentence: Sentence, is_huge: bool) -> list[Callable[[TreeDrawing, int], Block]]:
    upright = derivation if picture_of(sentence) == "derivation" else TreeDrawing.top_down
    return [TreeDrawing.sideways] if is_huge else [upright, TreeDrawing.sideways]


def layouts(
    focus: Error | None, sides: Callable[[], Sides], width: int, overlay: bool = False
) -> Iterator[Block]:
    """Ways to draw the analyses, the nicest first. `sides` gives fresh marks each time."""
    pair = sides()[0][0]
    picture = picture_of(pair.gold)
    if "roles" in (picture, picture_of(pair.system)):
        yield from role_layouts(focus, sides, width)
        return
    if picture in ("tree", "derivation"):
        yield from tree_layouts(focus, sides(), width, overlay)
        return
    rows = arcs.rows_of(pair)
    if picture == "tags":
        if focus:
            near = [
                n
                for n, row in enumerate(rows)
                if max(focus.start - 3, 0) <= row.gold < focus.end + 3
                or row.system == focus.system.word >= 0
            ]
            rows = rows[
                near[0] * (focus.start > 3) : near[-1] + 1
                if focus.end + 3 < len(pair.gold.words)
                else None
            ]
        yield draw_tags(rows, sides(), width)
        return
    if focus:
        gold, system = (
            {word for item in items for word in words_of(item) if word >= 0}
            for items in (focus.missing, focus.extra)
        )
        if len(gold) <= 1 and focus.gold.head < 0:  # a tag is judged by its neighbours
            gold |= set(range(max(focus.start - 2, 0), focus.end + 2))
        if pair.gold.heads and pair.gold.heads[focus.start] == focus.gold.word:
            gold.add(focus.start)  # such as the PP's preposition
        for other, _ in sides()[2:]:  # where the third analysis attaches those words
            twins = {other.to_system()[arc[1]] for arc in focus.missing}
            heads = [arc.head for arc in other.system.all_arcs() if arc.dependent in twins]
            gold |= {other.gold_word_at(head) for head in heads if head >= 0}
        rows = arcs.fold(rows, gold, system)
        if picture == "graph":
            sides = partial(only_arcs_of, focus, sides)
    can_drop_tags = picture == "graph" or bool(focus and not focus.tags)
    tagging: tuple[bool | None, ...] = (True, False, None)[: 2 + can_drop_tags]
    if len(rows) > HUGE:
        tagging = (False,)
    if not overlay:
        yield from arcs.draw_pair(rows, sides(), tagging)
        for other, marks in sides()[2:]:  # too wide for three, so each system gets its own drawing
            its_rows = arcs.fold(arcs.rows_of(other), {r.gold for r in rows if r.gold >= 0}, ())
            (above,) = arcs.draw_pair(rows, sides()[:2], [False])
            (below,) = arcs.draw_pair(its_rows, [(other, Marks("gold")), (other, marks)], [False])
            yield [*above, Text(), *below]
    if (
        overlay or len(rows) <= HUGE
    ):  # it is the narrowest, so it also serves where nothing else fits
        yield from (overlay_arcs(rows, sides(), with_tags) for with_tags in tagging)


def only_arcs_of(error: Error, sides: Callable[[], Sides]) -> Sides:
    """A word in a graph has many arcs, which would hide the wrong ones."""
    (pair, gold), (_, system), *more = sides()
    ours, theirs = (
        replace(side, arcs=[a for a in items if isinstance(a, Arc)], heads=(), relations=())
        for side, items in ((pair.gold, error.missing), (pair.system, error.extra))
    )
    pair = Pair(pair.number, ours, theirs)
    return [(pair, gold), (pair, system), *more]


def tree_layouts(focus: Error | None, sides: Sides, width: int, overlay: bool) -> Iterator[Block]:
    (pair, gold_marks), (_, system_marks), *more = sides
    edges = edges_of(pair, focus) if focus else [set(), set()]
    trees = [
        TreeDrawing(pair.gold, gold_marks, edges[0]),
        TreeDrawing(pair.system, system_marks, edges[1]),
    ]
    for other, marks in more:
        own = {other.system_word_at(edge - 1) + 1 if edge else 0 for edge in edges[0]}
        trees.append(TreeDrawing(other.system, marks, own))
    is_huge = any(map(huge, trees))
    if overlay and not is_huge:
        pairs = [pair for pair, _ in sides]
        for most in (7, 4, 3) if focus else (None,):
            yield overlay_trees(trees, pairs, width, most)
        return
    for draw in tree_styles(pair.gold, is_huge):
        for longest, gap in ((7, 4), (4, 4), (3, 2), (2, 1))[: 1 if is_huge else None]:
            blocks = [[tree.title, *draw(tree, longest)] for tree in trees]
            yield reduce(partial(beside, gap=gap), blocks)
            yield [line for block in blocks for line in (Text(), *block)][1:]


def bands(focus: Error | None, sides: Sides) -> list[Band]:
    """For the predicates of an error, or else for each: one band from every side with roles."""
    if sides[0][0].gold.formalism == "discontinuous":
        return phrase_bands(focus, sides)
    found: dict[tuple[int, str], list[tuple[Span, Mark]]] = {}
    for n, (pair, marks) in enumerate(sides):
        sentence = pair.system if n else pair.gold
        for span in sentence.spans:
            mark = marks.take(span)
            placed = (
                on_gold(pair, span._replace(end=min(span.end, len(sentence.words)))) if n else span
            )
            assert (
                isinstance(placed, Span) and placed.anchor is not None and span.anchor is not None
            )
            word = placed.anchor
            if span.label == "V" and (sense := sentence.layer("sense")[span.anchor]) != "_":
                placed, mark = placed._replace(label=sense), marks.tag(sense, span.anchor)
            found.setdefault((word, marks.name), []).append((placed, mark))
    predicates = sorted({word for word, _ in found})
    if focus:
        own = [*focus.missing, *(on_gold(sides[0][0], item) for item in focus.extra)]
        chosen = {*map(anchor_of, own), *([focus.start] if focus.class_ in NO_ARGUMENT else [])}
        predicates = [word for word in predicates if word in chosen] or predicates
    names = [
        marks.name
        for n, (p, marks) in enumerate(sides)
        if "sense" in (p.system if n else p.gold).tags
    ]
    return [
        (name * (len(sides) > 1), found.get((w, name), [])) for w in predicates for name in names
    ]


def role_layouts(focus: Error | None, sides: Callable[[], Sides], width: int) -> Iterator[Block]:
    """If one side is a tree, that goes under the other's roles."""
    pair = sides()[0][0]
    for longest in (7, 4, 2) if focus else (None,):
        found = bands(focus, sides())
        if pair.gold.formalism == pair.system.formalism:
            yield draw_roles(pair.gold.words, found, width, longest)
            continue
        named = [("PropBank", spans) for _, spans in found]
        side = int(pair.system.formalism == "penn")
        edges = edges_of(pair, focus)[side] if focus else set()
        tree = TreeDrawing((pair.gold, pair.system)[side], sides()[side][1], edges)
        above = [
            *draw_roles(pair.gold.words, named, width, longest),
            Text(),
            text("tree", "bold underline"),
        ]
        yield from (above + draw(tree, longest or 7) for draw in tree_styles(pair.gold, huge(tree)))


def edges_of(pair: Pair, error: Error) -> list[set[int]]:
    """The word boundaries at which an error's brackets begin and end, on each side."""
    gold, system = (
        [(span.start, min(span.end, len(side.words))) for span in items if isinstance(span, Span)]
        for items, side in ((error.missing, pair.gold), (error.extra, pair.system))
    )
    gold += [(tag.word, tag.word + 1) for tag, _ in error.supertags]
    gold = gold if gold or system else [(error.start, error.end)]
    to_gold = [(pair.gold_word_at(a), pair.gold_word_at(b - 1) + 1) for a, b in system]
    to_system = [(pair.system_word_at(a), pair.system_word_at(b - 1) + 1) for a, b in gold]
    return [set(chain(*spans)) for spans in (gold + to_gold, system + to_system)]
