"""Lines up the words of gold and a system for a picture, and folds away the needless ones."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.errors.views import View
from misparse.core.model.items import NOWHERE

SHORTEST_FOLD = 3  # words; to fold away fewer would save next to no room


class Position(NamedTuple):
    """A word of gold, of the system, or of both. With neither, it stands for folded words."""

    gold: int = NOWHERE
    system: int = NOWHERE


def positions_of(views: Sequence[View]) -> list[Position]:
    """Return the positions of gold's words and, if there is a system, the first system's."""
    if len(views) == 1:
        return [Position(gold=word) for word in range(len(views[0].sentence.words))]
    return aligned_positions(views[1].pair)


def aligned_positions(pair: Pair) -> list[Position]:
    """Return a position for each pair of aligned words, and one for each word that is not aligned.

    Where both sides have words that are not aligned, gold's come first.
    """
    positions: list[Position] = []
    unaligned: list[Position] = []
    next_gold = 0
    for system, gold in enumerate(pair.to_gold()):
        if gold < 0:
            unaligned.append(Position(system=system))
            continue
        positions += [Position(gold=word) for word in range(next_gold, gold)]
        positions += [*unaligned, Position(gold, system)]
        next_gold, unaligned = gold + 1, []
    positions += [Position(gold=word) for word in range(next_gold, len(pair.gold.words))]
    return positions + unaligned


def fold(
    positions: Sequence[Position], gold: Collection[int], system: Collection[int] = ()
) -> list[Position]:
    """Return the positions of some gold and system words, with the stretches between them folded.

    What lies before the first of the words or after the last is dropped.
    """
    kept: list[Position] = []
    between: list[Position] = []
    for position in positions:
        if position.gold in gold or position.system in system:
            kept += between if len(between) < SHORTEST_FOLD else [Position()]
            kept.append(position)
            between = []
        elif kept:
            between.append(position)
    return kept


def words_at(positions: Sequence[Position], views: Sequence[View]) -> list[list[int]]:
    """Return each view's word at each position, or NOWHERE where it has none."""
    gold = [position.gold for position in positions]
    words = [gold]
    if len(views) > 1:
        words.append([position.system for position in positions])
    for view in views[2:]:
        to_system = view.pair.to_system()
        words.append([to_system[word] if word >= 0 else NOWHERE for word in gold])
    return words
