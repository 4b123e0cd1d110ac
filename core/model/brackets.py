"""Finds a tree's brackets as corrections name them: by category and words.

Punctuation at a bracket's edges is left out, so that it is the same bracket whichever side of a
comma it closes on.
"""

from misparse.core.model.items import Item, Span, extent
from misparse.core.model.labels import PUNCTUATION_TAGS, WRAPPERS
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import TreeSentence


def without_punctuation(sentence: Sentence, item: Item) -> Item:
    """Return a bracket without the punctuation at its edges, and any other item as it is."""
    if not isinstance(item, Span) or item.anchor is not None:
        return item
    tags = sentence.layer("xpos")
    start, end = item.start, min(item.end, len(tags))
    while start < end and tags[start] in PUNCTUATION_TAGS:
        start += 1
    while start < end and tags[end - 1] in PUNCTUATION_TAGS:
        end -= 1
    return Span(item.label, start, end) if start < end else item


def labels_over(tree: TreeSentence, span: Item) -> list[str]:
    """Return the full labels of the brackets over a span's words, innermost first."""
    return [
        label
        for label, start, end in tree.brackets
        if label not in WRAPPERS
        and extent(without_punctuation(tree, Span(label, start, end))) == extent(span)
    ]
