"""Lists what a sentence says, as items."""

from collections import Counter

from misparse.core.model.brackets import without_punctuation
from misparse.core.model.items import Item, Span, Tag
from misparse.core.model.labels import WRAPPERS, bare
from misparse.core.model.sentence import Sentence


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


trimmed = without_punctuation  # its old name, which formats/penn/function_tags.py imports
