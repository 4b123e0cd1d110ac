"""Tells which errors two analyses of one sentence have in common, by the items that they own."""

from collections import Counter
from collections.abc import Hashable, Sequence

from misparse.core.align.pairs import Pair, on_gold
from misparse.core.errors.classes import Blame
from misparse.core.errors.error import Error
from misparse.core.model.items import Arc, Item, Side, Span

# Conversions move these marks in and out of phrases, which does not make another phrase.
EDGE_MARKS = ",.:;!?-–—…\"'`“”‘’"


def wrong_items(pair: Pair, error: Error) -> tuple[list[Item], list[Item]]:
    """Return an error's missing and extra items, both in gold's word numbers.

    An error of tagging stands for its tags, whether or not the main metric counts them.
    """
    missing, extra = error.missing, error.extra
    if error.tags:
        gold_tag, system_tag = error.tags
        missing, extra = [gold_tag], [system_tag]
    elif not missing and not extra:
        missing = [gold_tag for gold_tag, _ in error.supertags]
        extra = [system_tag for _, system_tag in error.supertags]
    extra = [without_edge_marks(on_gold(pair, item), pair.gold.words) for item in extra]
    return portable(pair, missing), portable(pair, extra)


def without_edge_marks(item: Item, words: Sequence[str]) -> Item:
    """Return a phrase without the punctuation at its edges, and any other item as it is."""
    if not isinstance(item, Span) or item.anchor is not None:
        return item
    start, end = item.start, min(item.end, len(words))
    while start < end and not words[start].strip(EDGE_MARKS):
        start += 1
    while start < end and not words[end - 1].strip(EDGE_MARKS):
        end -= 1
    return item._replace(start=start, end=end) if start < end else item


def portable(pair: Pair, items: Sequence[Item]) -> list[Item]:
    """Return items in a form that is the same for every system.

    Where gold names words without saying where they stand, each system places them anew. Arcs are
    then known by their words' forms.
    """
    if not pair.gold.standoff or pair.gold.standoff.indexed:
        return list(items)
    words = pair.gold.words
    return [
        Arc(arc.label, 0, 0, (words[arc.dependent], words[arc.head], *arc.slots))
        for arc in items
        if isinstance(arc, Arc)
    ]


def claims(pair: Pair, error: Error) -> set[Hashable]:
    """Return what identifies an error: the gold items that it loses, or else those that it adds."""
    if error.missing and not error.tags:
        return set(portable(pair, error.missing))
    missing, extra = wrong_items(pair, error)
    if missing:
        return set(missing)
    if extra:
        return {("extra", item) for item in extra}
    return {(str(error.class_), error.start)}


def counterpart(pair: Pair, error: Error, other: Pair, others: Sequence[Error]) -> Error | None:
    """Return the error of another system that has most in common with this one, if any does."""
    own = claims(pair, error)
    shared = [len(own & claims(other, candidate)) for candidate in others]
    if not any(shared):
        return None
    return others[shared.index(max(shared))]


def assign_blame(pair: Pair, errors: Sequence[Error], oracle: Pair, lost: Sequence[Error]) -> None:
    """Set each error's `blame`.

    `lost` holds the errors of `oracle`, which is gold after the conversion. The conversion is to
    blame for the items that are wrong there in the same way.
    """
    inevitable: Counter[tuple[Side, Item]] = Counter()
    for error in lost:
        inevitable.update(items_by_side(oracle, error))
    for error in errors:
        own = items_by_side(pair, error)
        shared = own & inevitable
        inevitable -= shared
        if not own:
            is_inevitable = counterpart(pair, error, oracle, lost) is not None
            error.blame = Blame.CONVERSION if is_inevitable else Blame.PARSER
        elif shared == own:
            error.blame = Blame.CONVERSION
        elif shared:
            error.blame = Blame.BOTH
        else:
            error.blame = Blame.PARSER


def items_by_side(pair: Pair, error: Error) -> Counter[tuple[Side, Item]]:
    """Count an error's wrong items, each with the side that has it."""
    missing, extra = wrong_items(pair, error)
    counts: Counter[tuple[Side, Item]] = Counter(("gold", item) for item in missing)
    counts.update(("system", item) for item in extra)
    return counts
