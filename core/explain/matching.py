"""Tells which errors two analyses of one sentence have in common, by the gold items they own."""

from collections import Counter
from collections.abc import Hashable, Sequence

from misparse.core.align.pairs import Pair
from misparse.core.explain.error import Error
from misparse.core.model import Arc, Item
from misparse.core.review.facts import on_gold, trimmed


def wrong_items(pair: Pair, error: Error) -> tuple[list[Item], list[Item]]:
    """An error's missing and extra items, both in gold's word numbers."""
    missing, extra = error.missing, error.extra
    if tags := [error.tags] if error.tags else () if missing or extra else error.supertags:
        missing, extra = ([two[side] for two in tags] for side in (0, 1))
    extra = [trimmed(pair.gold, on_gold(pair, item)) for item in extra]
    return portable(pair, missing), portable(pair, extra)


def portable(pair: Pair, items: Sequence[Item]) -> list[Item]:
    """Where gold has no indices, each system places its words anew, so arcs go by their forms."""
    if not pair.gold.standoff or pair.gold.standoff.indexed:
        return list(items)
    words, arcs = pair.gold.words, (item for item in items if isinstance(item, Arc))
    return [Arc(a.label, 0, 0, (words[a.dependent], words[a.head], *a.slots)) for a in arcs]


def claims(pair: Pair, error: Error) -> set[Hashable]:
    """What an error loses of gold or, if nothing, what it adds."""
    if error.missing and not error.tags:
        return set(portable(pair, error.missing))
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
