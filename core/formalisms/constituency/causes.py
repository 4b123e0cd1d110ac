"""Groups wrong brackets under the decisions that produced them.

When a phrase is misattached, every bracket between its right and its wrong head keeps its label
and one edge, while the other edge moves across the phrase. So missing and extra brackets are
paired by label and shared edge, and the pairs whose other edges part at the same place are one
cause. A bracket that is left over joins a cause that it crosses, or stands alone.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from misparse.core.model.tree import Node


class WrongBracket(NamedTuple):
    """A missing or extra bracket, with its scored label and the places of its edges."""

    label: str
    start: int
    end: int
    missing: bool
    node: Node
    head: int  # the place of its head word
    follows_preposition: bool  # it is the complement of a preposition or a complementizer

    def crosses(self, other: WrongBracket) -> bool:
        """Return whether two brackets overlap, and neither holds the other."""
        return (
            self.start < other.start < self.end < other.end
            or other.start < self.start < other.end < self.end
        )

    def stacks_on(self, other: WrongBracket) -> bool:
        """Return whether one side has both brackets, over the same words."""
        return self.start == other.start and self.end == other.end and self.missing == other.missing

    def distance(self, other: WrongBracket) -> tuple[bool, int]:
        """Return a sort key that is least for the bracket most likely to be the same phrase."""
        return self.head != other.head, abs(self.start - other.start) + abs(self.end - other.end)


class Shape(Enum):
    """How the wrong brackets of one cause lie."""

    RELABELLED = auto()  # in pairs over the same words
    RIGHT_EDGE_MOVED = auto()
    LEFT_EDGE_MOVED = auto()
    CROSSING = auto()  # with no partners, but across each other
    ALONE = auto()


@dataclass(eq=False)
class Cause:
    """Wrong brackets that follow from one decision."""

    shape: Shape
    brackets: list[WrongBracket] = field(default_factory=list)
    # Where an edge moved: the words that one side has inside the brackets and the other outside.
    start: int = 0
    end: int = 0
    raised: bool = False  # whether it is the system that has those words outside
    # Brackets that are wrong only because these are. They have no say in the class.
    consequences: list[WrongBracket] = field(default_factory=list)
    mistagged_verb: tuple[Node, Node] | None = None  # its leaves in gold and in the system

    def owned(self) -> list[WrongBracket]:
        """Return all the brackets that the cause made wrong."""
        return self.brackets + self.consequences


type Ungrouped = dict[WrongBracket, None]  # a set that keeps its order


def find_causes(wrong: list[WrongBracket]) -> list[Cause]:
    """Group the wrong brackets of one sentence."""
    if len(wrong) == 1:
        return [Cause(Shape.ALONE, wrong)]
    ungrouped = dict.fromkeys(wrong)
    relabellings = take_relabellings(ungrouped)
    moves = merge_opposite_moves(take_moves(ungrouped))
    return relabellings + moves + group_leftovers(ungrouped, moves)


def take_relabellings(ungrouped: Ungrouped) -> list[Cause]:
    """Remove the pairs of a missing and an extra bracket over the same words, and return them."""
    extra: dict[tuple[int, int], list[WrongBracket]] = {}
    for bracket in ungrouped:
        if not bracket.missing:
            extra.setdefault((bracket.start, bracket.end), []).append(bracket)
    causes: dict[tuple[int, int], Cause] = {}
    for gold in [bracket for bracket in ungrouped if bracket.missing]:
        span = gold.start, gold.end
        if partners := extra.get(span):
            system = partners.pop(0)
            del ungrouped[gold], ungrouped[system]
            causes.setdefault(span, Cause(Shape.RELABELLED)).brackets += [gold, system]
    return list(causes.values())


def take_moves(ungrouped: Ungrouped) -> list[Cause]:
    """Remove the pairs that share a label and an edge, and group them by where they part."""
    sharing: dict[tuple[str, str, int], tuple[list[WrongBracket], list[WrongBracket]]] = {}
    for bracket in ungrouped:
        for key in ((bracket.label, "start", bracket.start), (bracket.label, "end", bracket.end)):
            missing, extra = sharing.setdefault(key, ([], []))
            if bracket.missing:
                missing.append(bracket)
            else:
                extra.append(bracket)
    candidates = [pair for missing, extra in sharing.values() for pair in product(missing, extra)]
    candidates.sort(key=lambda pair: pair[0].distance(pair[1]))
    moves: dict[tuple[str, int], Cause] = {}
    for gold, system in candidates:
        if gold not in ungrouped or system not in ungrouped:
            continue
        if share_end_by_chance(gold, system):
            continue
        del ungrouped[gold], ungrouped[system]
        if gold.start == system.start:
            start, end = sorted((gold.end, system.end))
            move = Cause(Shape.RIGHT_EDGE_MOVED, [], start, end, raised=system.end == start)
            move = moves.setdefault(("right", start), move)
        else:
            start, end = sorted((gold.start, system.start))
            move = Cause(Shape.LEFT_EDGE_MOVED, [], start, end, raised=system.start == end)
            move = moves.setdefault(("left", end), move)
        move.brackets += [gold, system]
    return list(moves.values())


def share_end_by_chance(gold: WrongBracket, system: WrongBracket) -> bool:
    """Return whether two brackets are different phrases, of which one is in a PP of the other.

    The words between their starts end in a preposition, so they are no phrase that could move.
    """
    if gold.start == system.start or gold.head == system.head:
        return False
    inner = gold if gold.start > system.start else system
    return inner.follows_preposition


def merge_opposite_moves(moves: list[Cause]) -> list[Cause]:
    """Merge two moves that pass the same words from one phrase to its neighbour."""
    rightward = [move for move in moves if move.shape is Shape.RIGHT_EDGE_MOVED]
    leftward = [move for move in moves if move.shape is Shape.LEFT_EDGE_MOVED]
    merged = rightward.copy()
    for left in leftward:
        right = next((right for right in rightward if changed_sides(right, left)), None)
        if right:
            right.brackets += left.brackets
        else:
            merged.append(left)
    return merged


def changed_sides(right: Cause, left: Cause) -> bool:
    """Return whether one move takes in at least half of the words that the other lets go."""
    shared = min(right.end, left.end) - max(right.start, left.start)
    longer = max(right.end - right.start, left.end - left.start)
    return right.raised != left.raised and 2 * shared >= longer


def group_leftovers(ungrouped: Ungrouped, moves: list[Cause]) -> list[Cause]:
    """Add each bracket with no partner to its move, and return the causes of those with none.

    Most are the layer that adjoins a moved phrase to its head.
    """
    paired = [(move, move.brackets.copy()) for move in moves]
    causes: list[Cause] = []
    for bracket in ungrouped:
        best_move, best_fit = None, 0
        for move, pairs in paired:
            if (fit := fit_to_move(bracket, move, pairs)) > best_fit:
                best_move, best_fit = move, fit
        if best_move:
            best_move.brackets.append(bracket)
            continue
        cause = Cause(Shape.ALONE, [bracket])
        for other in causes.copy():
            crosses = any(map(bracket.crosses, other.brackets))
            if crosses or any(map(bracket.stacks_on, other.brackets)):
                if crosses or other.shape is Shape.CROSSING:
                    cause.shape = Shape.CROSSING
                cause.brackets += other.brackets
                causes.remove(other)
        causes.append(cause)
    return causes


def fit_to_move(bracket: WrongBracket, move: Cause, pairs: list[WrongBracket]) -> int:
    """Return how surely a bracket is part of a move, from 0 (it is not) to 4."""
    edges = move.start, move.end
    if not any(map(bracket.crosses, pairs)):
        # A phrase that was split off needs a bracket of its own, which the other side lacks.
        is_split_off = bracket.missing != move.raised and (bracket.start, bracket.end) == edges
        return 1 if is_split_off else 0
    if move.shape is Shape.RIGHT_EDGE_MOVED:
        adjoins = bracket.end in edges and bracket.start < move.start
    else:
        adjoins = bracket.start in edges and bracket.end > move.end
    if adjoins:
        return 4
    return 3 if bracket.start in edges or bracket.end in edges else 2
