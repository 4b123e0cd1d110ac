"""What gold says, in the form in which verdicts refer to it.

A tag names its layer. A span has a bare label and no punctuation at its edges, so that it is the
same span whichever side of a comma a bracket falls on.
"""

from collections import Counter

from misparse.core.align.pairs import Pair
from misparse.core.model import NOWHERE, Item, Sentence, Span, Tag, renumbered
from misparse.core.score.brackets import WRAPPERS, bare
from misparse.core.score.prm import COLLINS
from misparse.core.score.roles import senses


def trimmed(sentence: Sentence, span: Item) -> Item:
    """A bracket without the punctuation at its edges; any other item as it is."""
    if not isinstance(span, Span) or span.anchor is not None:
        return span
    if sentence.formalism in ("ccg", "discontinuous"):
        return span
    tags = sentence.layer("xpos")
    start, end = span.start, min(span.end, len(tags))
    while start < end and tags[start] in COLLINS.deleted:
        start += 1
    while start < end and tags[end - 1] in COLLINS.deleted:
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


def on_gold(pair: Pair, item: Item) -> Item:
    """One of the system's items, in gold's word numbers."""
    length = len(pair.system.words)
    return renumbered(item, lambda word: pair.gold_word_at(word) if word < length else NOWHERE)
