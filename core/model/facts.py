"""Lists what a sentence says, as items."""

from collections import Counter

from misparse.core.model.items import Item, Tag
from misparse.core.model.sentence import Sentence


def items_of(sentence: Sentence) -> Counter[Item]:
    """Return a sentence's tags, spans and arcs, with how often it has each.

    Each tag names its layer, and a bracket has its category without function tags.
    """
    items: Counter[Item] = Counter()
    for layer in ("upos", "xpos"):
        items.update(Tag(tag, word, layer) for word, tag in enumerate(sentence.tags.get(layer, ())))
    items.update(senses(sentence))
    items.update(sentence.structure())
    return items


def senses(sentence: Sentence) -> list[Tag]:
    """Return the sense of each predicate."""
    layer = sentence.layer("sense")
    return [Tag(sense, word, "sense") for word, sense in enumerate(layer) if sense != "_"]
