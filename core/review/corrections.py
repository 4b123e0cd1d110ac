"""Makes the correction that accepts a system's error, and puts corrections into words."""

from collections.abc import Sequence

from misparse.core.analysis.evaluation import Evaluation
from misparse.core.errors.error import Error
from misparse.core.model.correction import (
    Correction,
    fills_a_slot,
    is_function_tags,
    slot,
)
from misparse.core.model.items import Arc, Item, Span, extent
from misparse.core.model.quoting import quote


def correction_for(evaluation: Evaluation, error: Error) -> Correction:
    """Return the correction that gives gold the system's analysis of one error."""
    pair, errors = evaluation.pair(error.sentence), evaluation.errors_in(error.sentence)
    return evaluation.formalism.editor().accept(pair, error, errors, evaluation.scheme.tag_layer)


def describe(correction: Correction, words: Sequence[str]) -> str:
    """Return a correction in words, such as `3 "fish": VERB → NOUN; add NP over "the fish"`."""
    # A tag or an arc that is replaced is named only once, beside the new one.
    changes = [
        f"remove {describe_item(item, words)}"
        for item in correction.removed().elements()
        if not fills_a_slot(item)
    ]
    replaced = {slot(item): item for item in correction.remove}
    for item in correction.added().elements():
        if fills_a_slot(item):
            old = replaced.get(slot(item))
            before = value_of(old, words) if old else "?"
            word, _ = extent(item)
            changes.append(f"{numbered(word, words)}: {before} → {value_of(item, words)}")
        else:
            changes.append(f"add {describe_item(item, words)}")
    return "; ".join(changes)


def describe_item(item: Item, words: Sequence[str]) -> str:
    """Return an item's label together with the words that it is on."""
    start, end = extent(item)
    if is_function_tags(item):
        return f"its function tags {item.label}"
    if not isinstance(item, Span):
        return f"{numbered(start, words)} as {value_of(item, words)}"
    if item.anchor is None:
        return f"{item.label} over {quote(words, start, end)}"
    return f"{item.label} of {quote(words, item.anchor)} over {quote(words, start, end)}"


def value_of(item: Item, words: Sequence[str]) -> str:
    """Return what a tag or an arc says of its word: its label, and any head."""
    if isinstance(item, Arc) and item.head >= 0:
        return f"{item.label} of {numbered(item.head, words)}"
    return item.label


def numbered(word: int, words: Sequence[str]) -> str:
    """Return a word in quotes after its number, which counts from 1."""
    return f"{word + 1} {quote(words, word)}"
