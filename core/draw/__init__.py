"""Sentences and errors as lines of styled text, for the browser and the command line alike."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

from rich.console import Console
from rich.text import Text

from misparse.core.align.pairs import Pair
from misparse.core.draw import arcs
from misparse.core.draw.canvas import SYSTEM, Block, Contrast, Marks, beside, best_fit, text
from misparse.core.draw.trees import TreeDrawing
from misparse.core.explain.error import Error
from misparse.core.explain.wording import BRACKETS
from misparse.core.model import Sentence, Side, Span, words_of

TALL = 1 << 30
CONTEXT = 8  # words on either side of an error, when there is no room for the whole sentence
CONSOLE = Console()  # wrapping text needs one; nothing is printed


def wrap(line: Text, width: int) -> Block:
    return list(line.wrap(CONSOLE, max(width, 10)))


def paragraphs(lines: Sequence[str], width: int, style: str = "") -> Block:
    return [part for line in lines for part in wrap(text(line, style), width)]


def heading(pair: Pair, error: Error) -> Text:
    place = f"{pair.gold.path}:{pair.gold.line}"
    about = f"sentence {pair.number} · {place} · cost {error.cost:.3f} · {error.id}"
    return Text.assemble("── ", text(error.class_, "bold cyan"), text(f" · {about}", "dim"))


def draw_error(
    pair: Pair,
    error: Error | None,
    others: Sequence[Error],
    width: int,
    height: int = TALL,
    unfold: bool = False,
    contrast: Contrast = SYSTEM,
) -> Block:
    """The explanation, the sentence, and the least part of both analyses that shows the error.

    `others` are all the sentence's errors, whose items get a lesser mark.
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
    layouts = arc_layouts if pair.gold.heads else tree_layouts
    marks = partial(Marks, selected=error, others=others, contrast=contrast)
    return lines + best_fit(layouts(pair, None if unfold else error, marks), width, height)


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


def arc_layouts(pair: Pair, focus: Error | None, marks: Callable[[Side], Marks]) -> Iterator[Block]:
    rows = arcs.rows_of(pair)
    if focus:
        gold, system = (
            {word for item in items for word in words_of(item) if word >= 0}
            for items in (focus.missing, focus.extra)
        )
        if len(gold) <= 1 and focus.gold.head < 0:  # a tag is judged by its neighbours
            gold |= set(range(max(focus.start - 2, 0), focus.end + 2))
        if pair.gold.heads[focus.start] == focus.gold.word:  # such as the PP's preposition
            gold.add(focus.start)
        rows = arcs.fold(rows, gold, system)
    for with_tags in (True, False):
        yield arcs.draw_pair(pair, rows, marks("gold"), marks("system"), with_tags)


def tree_layouts(
    pair: Pair, focus: Error | None, marks: Callable[[Side], Marks]
) -> Iterator[Block]:
    edges = edges_of(pair, focus) if focus else ((), ())
    trees = [
        TreeDrawing(pair.gold, marks("gold"), edges[0]),
        TreeDrawing(pair.system, marks("system"), edges[1]),
    ]
    for draw in (TreeDrawing.top_down, TreeDrawing.sideways):
        for longest, gap in ((7, 4), (4, 4), (3, 2), (2, 1)):
            gold, system = ([tree.title, *draw(tree, longest)] for tree in trees)
            yield beside(gold, system, gap)
            yield [*gold, Text(), *system]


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
