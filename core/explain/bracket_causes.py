"""Groups wrong brackets under the decisions that produced them.

A misattached phrase leaves a plain trace. Every bracket between its right and its wrong head
keeps its label and one edge, while the other edge moves across the phrase. So missing and extra
brackets are paired by label and shared edge, and pairs whose edges part at the same place are one
cause. What is left over joins the cause that it crosses, or stands alone. No tree is ever copied.
"""

from dataclasses import dataclass, field
from itertools import product
from typing import Literal, NamedTuple

from misparse.core.tree import Node


class Wrong(NamedTuple):
    """A missing or extra bracket, by its scored label and places."""

    label: str
    start: int
    end: int
    missing: bool
    node: Node
    head: int  # the place of its head word

    def crosses(self, other: Wrong) -> bool:
        return (
            self.start < other.start < self.end < other.end
            or other.start < self.start < other.end < self.end
        )

    def distance(self, other: Wrong) -> tuple[bool, int]:
        """Least for the bracket that is most likely the same phrase."""
        return self.head != other.head, abs(self.start - other.start) + abs(self.end - other.end)


@dataclass(eq=False)
class Cause:
    """`right` and `left` are moves, named for the edge of the brackets that moved."""

    kind: Literal["label", "right", "left", "crossing", "alone"]
    brackets: list[Wrong] = field(default_factory=list)
    start: int = 0  # for a move: the stretch that one side has inside and the other outside
    end: int = 0
    raised: bool = False  # whether it is the system that has the stretch outside


def find_causes(wrong: list[Wrong]) -> list[Cause]:
    if len(wrong) == 1:
        return [Cause("alone", wrong)]
    free = dict.fromkeys(wrong)
    labels = relabelled(free)
    moves = moved(free)
    return labels + moves + leftovers(free, moves)


def relabelled(free: dict[Wrong, None]) -> list[Cause]:
    """Pairs over the same words."""
    extra: dict[tuple[int, int], list[Wrong]] = {}
    for bracket in free:
        if not bracket.missing:
            extra.setdefault((bracket.start, bracket.end), []).append(bracket)
    causes: dict[tuple[int, int], Cause] = {}
    for bracket in [bracket for bracket in free if bracket.missing]:
        if partners := extra.get(span := (bracket.start, bracket.end)):
            pair = [bracket, partners.pop(0)]
            del free[pair[0]], free[pair[1]]
            causes.setdefault(span, Cause("label")).brackets += pair
    return list(causes.values())


def moved(free: dict[Wrong, None]) -> list[Cause]:
    """Pairs with one label and one edge, likeliest first, gathered by where their edges part."""
    sharing: dict[tuple[str, int], tuple[list[Wrong], list[Wrong]]] = {}
    for bracket in free:
        for edge in (bracket.start, -bracket.end):
            sharing.setdefault((bracket.label, edge), ([], []))[bracket.missing].append(bracket)
    candidates = [pair for extra, missing in sharing.values() for pair in product(missing, extra)]
    candidates.sort(key=lambda pair: pair[0].distance(pair[1]))
    moves: dict[int, Cause] = {}
    for gold, system in candidates:
        if gold not in free or system not in free:
            continue
        del free[gold], free[system]
        if gold.start == system.start:
            start, end = sorted((gold.end, system.end))
            move = moves.setdefault(start, Cause("right", [], start, end, system.end == start))
        else:
            start, end = sorted((gold.start, system.start))
            move = moves.setdefault(-end, Cause("left", [], start, end, system.start == end))
        move.brackets += [gold, system]
    rightward = [move for move in moves.values() if move.kind == "right"]
    causes = rightward.copy()
    for left in moves.values():
        if left.kind == "left":
            twin = next((right for right in rightward if changed_sides(right, left)), None)
            if twin:
                twin.brackets += left.brackets
            else:
                causes.append(left)
    return causes


def changed_sides(right: Cause, left: Cause) -> bool:
    """Whether much the same words left the phrase on one side for the phrase on the other."""
    shared = min(right.end, left.end) - max(right.start, left.start)
    longer = max(right.end - right.start, left.end - left.start)
    return right.raised != left.raised and 2 * shared >= longer


def leftovers(free: dict[Wrong, None], moves: list[Cause]) -> list[Cause]:
    """Brackets with no partner: mostly the layer that adjoins a moved phrase to its head."""
    paired = [(move, move.brackets.copy()) for move in moves]
    causes: list[Cause] = []
    for bracket in free:
        fit, move = max(
            ((belonging(bracket, move, pairs), move) for move, pairs in paired),
            key=lambda fit: fit[0],
            default=(0, None),
        )
        if move and fit:
            move.brackets.append(bracket)
            continue
        cause = Cause("alone", [bracket])
        for other in causes.copy():
            crosses = any(map(bracket.crosses, other.brackets))
            if crosses or any(b[1:4] == bracket[1:4] for b in other.brackets):
                cause.kind = "crossing" if crosses or other.kind == "crossing" else cause.kind
                cause.brackets += other.brackets
                causes.remove(other)
        causes.append(cause)
    return causes


def belonging(bracket: Wrong, move: Cause, pairs: list[Wrong]) -> int:
    """How surely a bracket is part of a move; 0 if it is not."""
    stretch = move.start, move.end
    crosses = any(map(bracket.crosses, pairs))
    if move.kind == "right":
        at_edge = bracket.end in stretch and bracket.start < move.start
    else:
        at_edge = bracket.start in stretch and bracket.end > move.end
    if crosses:
        return 2 + at_edge + (bracket.start in stretch or bracket.end in stretch)
    # A phrase that was split off needs a bracket of its own, which the other side has no use for.
    split_off = bracket.missing != move.raised and (bracket.start, bracket.end) == stretch
    return int(split_off)
