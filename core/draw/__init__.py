"""Sentences and errors as lines of styled text, for the browser and the command line alike."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import chain
from pathlib import Path
from typing import get_args

from rich.console import Console, RenderableType
from rich.text import Text

from misparse.core.align.pairs import Pair
from misparse.core.comparison import Comparison
from misparse.core.draw import arcs
from misparse.core.draw.canvas import SYSTEM, Block, Contrast, Marks, beside, best_fit, text
from misparse.core.draw.tags import draw_tags
from misparse.core.draw.trees import TreeDrawing
from misparse.core.explain.error import Error
from misparse.core.explain.matching import counterpart
from misparse.core.explain.wording import BRACKETS
from misparse.core.model import Sentence, Side, Span, words_of

Sides = list[tuple[Pair, Marks]]

TALL = 1 << 30
CONTEXT = 8  # words on either side of an error, when there is no room for the whole sentence
CONSOLE = Console()  # wrapping text needs one; nothing is printed


def wrap(line: Text, width: int) -> Block:
    return list(line.wrap(CONSOLE, max(width, 10)))


def paragraphs(lines: Sequence[str], width: int, style: str = "") -> Block:
    return [part for line in lines for part in wrap(text(line, style), width)]


def rendered(content: RenderableType, width: int) -> Block:
    lines = CONSOLE.render_lines(
        content, CONSOLE.options.update(width=width, height=None), pad=False
    )
    return [Text.assemble(*((part.text, part.style or "") for part in line)) for line in lines]


def heading(pair: Pair, error: Error) -> Text:
    place = f"{pair.gold.path}:{pair.gold.line}"
    about = f"sentence {pair.number} · {place} · cost {error.cost:.3f} · {error.id}"
    about += f" · blame: {error.blame}" if error.blame else ""
    return Text.assemble("── ", text(error.class_, "bold cyan"), text(f" · {about}", "dim"))


def draw_error(
    pair: Pair,
    error: Error | None,
    others: Sequence[Error],
    width: int,
    height: int = TALL,
    unfold: bool = False,
    contrast: Contrast = SYSTEM,
    third: tuple[str, Pair, Sequence[Error]] | None = None,
) -> Block:
    """The explanation, the sentence, and the least part of both analyses that shows the error.

    `others` are all the sentence's errors, whose items get a lesser mark. `third` is another
    analysis of the sentence, with its name and its errors.
    """
    lines = wrap(text(error.explanation, "bold"), width) if error and error.explanation else []
    sentence = wrap(running_text(pair.gold, error), width)
    if error and not unfold and len(sentence) > max(height // 8, 2):
        sentence = wrap(running_text(pair.gold, error, CONTEXT), width)
    lines += sentence
    whole = not pair.alignment or pair.alignment.same_bounds  # or else several roots are no fault
    for side in (pair.gold, pair.system)[: 1 + whole]:
        if fault := side.tree_fault():
            lines += wrap(text(str(fault), "yellow"), width)
    lines.append(Text())
    height -= len(lines)
    if pair.system.problem:
        return lines + source_lines(pair.system, width) + analysis(pair.gold, width, height)

    def sides() -> Sides:
        found = [(pair, Marks(side, error, others, contrast)) for side in get_args(Side)]
        if third and third[1].system.words:
            name, other, its_errors = third
            same = error and counterpart(pair, error, other, its_errors)
            found.append((other, Marks("system", same, its_errors, SYSTEM._replace(name=name))))
        return found

    return lines + best_fit(layouts(None if unfold else error, sides, width), width, height)


def draw_in(
    comparison: Comparison,
    error: Error,
    width: int,
    height: int = TALL,
    unfold: bool = False,
    beside: Comparison | None = None,
) -> Block:
    """One of a comparison's errors, with another system `beside` it, or else the oracle."""
    number, contrast, third = error.sentence, SYSTEM, None
    if other := beside or comparison.oracle:
        third = (
            short_name(other) if beside else "converted",
            other.pair(number),
            other.errors_in(number),
        )
        contrast = SYSTEM._replace(name=short_name(comparison)) if beside else SYSTEM
    pair, others = comparison.pair(number), comparison.errors_in(number)
    return draw_error(pair, error, others, width, height, unfold, contrast, third)


def short_name(comparison: Comparison) -> str:
    """A system's own name, or its file's without the extension."""
    name, source = comparison.score.name, comparison.system.sources[0].name
    return Path(name).stem if name == source else name


def draw_sentence(
    sentence: Sentence, width: int, height: int = TALL, about: Error | None = None
) -> Block:
    """One treebank's sentence, or what is wrong with it."""
    fault = sentence.problem or sentence.tree_fault()
    lines = wrap(text(str(fault), "bold yellow"), width) if fault else []
    if sentence.problem:
        return lines + source_lines(sentence, width)
    lines += [*wrap(running_text(sentence, about), width), Text()]
    return lines + analysis(sentence, width, height - len(lines))


def analysis(sentence: Sentence, width: int, height: int) -> Block:
    if sentence.heads:
        return arcs.draw_alone(sentence)
    if not sentence.brackets:
        pair = Pair(0, sentence, sentence)
        return draw_tags(arcs.rows_of(pair), [(pair, Marks("gold"))], width)
    tree = TreeDrawing(sentence, Marks("gold"))
    return best_fit((tree.top_down(7), tree.sideways(7)), width, height)


def source_lines(sentence: Sentence, width: int) -> Block:
    if not sentence.source:
        return []
    return [*paragraphs(sentence.source.expandtabs(2).split("\n"), width, "dim"), Text()]


def running_text(sentence: Sentence, error: Error | None = None, context: int = TALL) -> Text:
    words = list(map(BRACKETS.get, sentence.words, sentence.words))
    if not error:
        return text(" ".join(words))
    first, last = max(error.start - context, 0), error.end + context
    inside = words[error.start : error.end]
    if len(inside) > context:
        inside[context // 2 : -context // 2] = ["…"]
    before = ["…"] * (first > 0) + words[first : error.start]
    after = words[error.end : last] + ["…"] * (last < len(words))
    parts = [text(" ".join(before)), text(f"⟦{' '.join(inside)}⟧", "yellow"), text(" ".join(after))]
    return Text(" ").join(part for part in parts if part)


def layouts(focus: Error | None, sides: Callable[[], Sides], width: int) -> Iterator[Block]:
    """Ways to draw the analyses, the nicest first. `sides` gives fresh marks each time."""
    pair = sides()[0][0]
    if pair.gold.brackets or pair.system.brackets:
        yield from tree_layouts(focus, sides())
        return
    rows = arcs.rows_of(pair)
    if not pair.gold.heads:
        if focus:
            near = [
                n
                for n, row in enumerate(rows)
                if focus.start - 3 <= row.gold < focus.end + 3 and row.gold >= 0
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
        if pair.gold.heads[focus.start] == focus.gold.word:  # such as the PP's preposition
            gold.add(focus.start)
        for other, _ in sides()[2:]:  # where the third analysis attaches those words
            twins = (other.to_system()[arc[1]] for arc in focus.missing)
            heads = [other.system.heads[twin] for twin in twins if twin >= 0]
            gold |= {other.gold_word_at(head) for head in heads if head >= 0}
        rows = arcs.fold(rows, gold, system)
    for with_tags in (True, False):
        yield arcs.draw_pair(rows, sides(), with_tags)
    for other, marks in sides()[2:]:  # too wide for three, so each system gets its own drawing
        golds = {row.gold for row in rows if row.gold >= 0}
        below = arcs.draw_pair(
            arcs.fold(arcs.rows_of(other), golds, ()),
            [(other, Marks("gold")), (other, marks)],
            False,
        )
        yield [*arcs.draw_pair(rows, sides()[:2], False), Text(), *below]


def tree_layouts(focus: Error | None, sides: Sides) -> Iterator[Block]:
    (pair, gold_marks), (_, system_marks), *more = sides
    edges = edges_of(pair, focus) if focus else [set(), set()]
    trees = [
        TreeDrawing(pair.gold, gold_marks, edges[0]),
        TreeDrawing(pair.system, system_marks, edges[1]),
    ]
    for other, marks in more:
        own = {other.system_word_at(edge - 1) + 1 if edge else 0 for edge in edges[0]}
        trees.append(TreeDrawing(other.system, marks, own))
    for draw in (TreeDrawing.top_down, TreeDrawing.sideways):
        for longest, gap in ((7, 4), (4, 4), (3, 2), (2, 1)):
            blocks = [[tree.title, *draw(tree, longest)] for tree in trees]
            yield reduce(partial(beside, gap=gap), blocks)
            yield [line for block in blocks for line in (Text(), *block)][1:]


def edges_of(pair: Pair, error: Error) -> list[set[int]]:
    """The word boundaries at which an error's brackets begin and end, on each side."""
    gold, system = (
        [(span.start, min(span.end, len(side.words))) for span in items if isinstance(span, Span)]
        for items, side in ((error.missing, pair.gold), (error.extra, pair.system))
    )
    gold = gold if gold or system else [(error.start, error.end)]
    to_gold = [(pair.gold_word_at(a), pair.gold_word_at(b - 1) + 1) for a, b in system]
    to_system = [(pair.system_word_at(a), pair.system_word_at(b - 1) + 1) for a, b in gold]
    return [set(chain(*spans)) for spans in (gold + to_gold, system + to_system)]
