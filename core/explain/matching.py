"""Tells which errors two analyses of one sentence have in common, by the gold items they own."""

from collections import Counter
from collections.abc import Hashable, Sequence

from misparse.core.align.pairs import Pair
from misparse.core.explain.error import Error
from misparse.core.model import Item
from misparse.core.review.facts import on_gold, trimmed


def wrong_items(pair: Pair, error: Error) -> tuple[list[Item], list[Item]]:
    """An error's missing and extra items, both in gold's word numbers."""
    missing, extra = ([tag] for tag in error.tags) if error.tags else (error.missing, error.extra)
    return list(missing), [trimmed(pair.gold, on_gold(pair, item)) for item in extra]


def claims(pair: Pair, error: Error) -> set[Hashable]:
    """What an error loses of gold or, if nothing, what it adds."""
    if error.missing and not error.tags:
        return set(error.missing)
    missing, extra = wrong_items(pair, error)
    return {*missing} or {("extra", item) for item in extra} or {(error.class_, error.start)}


def counterpart(pair: Pair, error: Error, other: Pair, others: Sequence[Error]) -> Error | None:
    """The error of another system that has most in common with one, if any has anything."""
    ours = claims(pair, error)
    shared = [len(ours & claims(other, candidate)) for candidate in others]
    return others[shared.index(max(shared))] if any(shared) else None


def assign_blame(pair: Pair, errors: Sequence[Error], oracle: Pair, lost: Sequence[Error]) -> None:
    """The conversion is to blame for the items that converted gold has wrong in the same way."""
    inevitable: Counter[tuple[int, Item]] = Counter()
    for error in lost:
        inevitable.update(
            (n, item) for n, side in enumerate(wrong_items(oracle, error)) for item in side
        )
    for error in errors:
        own = Counter((n, item) for n, side in enumerate(wrong_items(pair, error)) for item in side)
        shared = own & inevitable
        inevitable -= shared
        if not own:
            error.blame = "conversion" if counterpart(pair, error, oracle, lost) else "parser"
        else:
            error.blame = "conversion" if shared == own else "both" if shared else "parser"
