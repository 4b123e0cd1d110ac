"""Discontinuous trees: the words in a row, with a band under each piece of each phrase."""

from collections.abc import Sequence

from misparse.core.align.pairs import Pair
from misparse.core.errors.error import Error
from misparse.core.formalisms.constituency.discontinuous_scoring import (
    ROOTS,
    across_punctuation,
    phrases,
)
from misparse.core.model.items import Span
from misparse.core.model.sentence import Sentence
from misparse.core.render.terminal.canvas import PLAIN, Mark, Marks
from misparse.core.render.terminal.roles import Band


def phrase_bands(focus: Error | None, sides: Sequence[tuple[Pair, Marks]]) -> list[Band]:
    """Each side's phrases around an error, or all of them. The first side is gold.

    A phrase with a gap has a line to itself, so that it is plain which pieces belong together.
    """
    bands: list[Band] = []
    for index, (pair, marks) in enumerate(sides):
        tree = pair.system if index else pair.gold
        drawn = wrong_tags(tree, marks) + [
            (across_punctuation(tree, span), marks.take(span))
            for span in phrases(tree)
            if span.label not in ROOTS
        ]
        if index:
            drawn = [(on_gold_words(pair, span), mark) for span, mark in drawn]
        if focus:
            drawn = [(span, mark) for span, mark in drawn if mark.is_selected or meets(span, focus)]
        lines = [[each for each in drawn if not each[0].gaps]]
        lines += [[each] for each in drawn if each[0].gaps]
        first, *others = [line for line in lines if line] or [[]]
        bands.append((marks.name if len(sides) > 1 else "", first))
        bands += [("", line) for line in others]
    return bands


def wrong_tags(tree: Sentence, marks: Marks) -> list[tuple[Span, Mark]]:
    tags = enumerate(tree.layer("xpos"))
    marked = [(Span(tag, word, word + 1), marks.tag(tag, word)) for word, tag in tags]
    return [(span, mark) for span, mark in marked if mark is not PLAIN]


def on_gold_words(pair: Pair, span: Span) -> Span:
    last = len(pair.system.words) - 1
    pieces = [
        (pair.gold_word_at(start), pair.gold_word_at(min(end - 1, last)) + 1)
        for start, end in span.pieces()
    ]
    return Span.of(span.label, pieces, None)


def meets(span: Span, error: Error) -> bool:
    return span.start < error.end and error.start < span.end
