"""What gold says, in the form in which verdicts refer to it.

A tag names its layer. A span has a bare label and no punctuation at its edges, so that it is the
same span whichever side of a comma a bracket falls on.
"""

from collections import Counter

from misparse.core.model.items import Item, Span, Tag
from misparse.core.model.labels import PUNCTUATION_TAGS, WRAPPERS, bare
from misparse.core.model.sentence import Sentence


def trimmed(sentence: Sentence, span: Item) -> Item:
    """A bracket without the punctuation at its edges; any other item as it is."""
    if not isinstance(span, Span) or span.anchor is not None:
        return span
    if sentence.formalism in ("ccg", "discontinuous"):
        return span
    tags = sentence.layer("xpos")
    start, end = span.start, min(span.end, len(tags))
    while start < end and tags[start] in PUNCTUATION_TAGS:
        start += 1
    while start < end and tags[end - 1] in PUNCTUATION_TAGS:
        end -= 1
    return Span(span.label, start, end) if start < end else span


def facts(sentence: Sentence, trim: bool = True) -> Counter[Item]:
    found: Counter[Item] = Counter()
    for layer in ("upos", "xpos"):
        found.update(Tag(tag, word, layer) for word, tag in enumerate(sentence.tags.get(layer, ())))
    found.update([*senses(sentence), *sentence.all_arcs(), *sentence.spans])
    spans = (Span(bare(label), a, b) for label, a, b in sentence.brackets if label not in WRAPPERS)
    found.update(trimmed(sentence, span) if trim else span for span in spans)
    return found


def items_of(sentence: Sentence) -> Counter[Item]:
    """Return a sentence's tags, spans and arcs, with how often it has each.

    Each tag names its layer, and a bracket has its category without function tags.
    """
    items: Counter[Item] = Counter()
    for layer in ("upos", "xpos"):
        items.update(Tag(tag, word, layer) for word, tag in enumerate(sentence.tags.get(layer, ())))
    items.update(senses(sentence))
    items.update(sentence.all_arcs())
    items.update(sentence.spans)
    for label, start, end in sentence.brackets:
        if label not in WRAPPERS:
            items[Span(bare(label), start, end)] += 1
    return items


def senses(sentence: Sentence) -> list[Tag]:
    """Return the sense of each predicate."""
    layer = sentence.layer("sense")
    return [Tag(sense, word, "sense") for word, sense in enumerate(layer) if sense != "_"]


def labels_over(gold: Sentence, span: Item) -> list[str]:
    """Return the full labels of the brackets over a span's words, innermost first."""
    return [
        label
        for label, start, end in gold.brackets
        if label not in WRAPPERS and trimmed(gold, Span(label, start, end))[1:3] == span[1:3]
    ]
