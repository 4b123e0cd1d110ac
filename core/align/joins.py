"""Matches a system sentence that joins parts of gold ones, where neither file has a boundary.

This happens when sentences were split, and their halves merged with other halves.
"""

from collections import defaultdict
from collections.abc import Iterable

lazy from rapidfuzz.distance import Postfix, Prefix

from misparse.core.align.candidates import DISTINCTIVE, SEARCHED
from misparse.core.align.running_text import Match, Point, Stretch, TextMatching


def match_joins(matching: TextMatching, points: Iterable[Point], skip_copies: bool = False) -> None:
    """Match each free stretch of the system that is wholly made of parts through the points.

    With `skip_copies`, some of it may instead be a second copy of text that is matched already.
    """
    parts: dict[Stretch, list[Match]] = defaultdict(list)
    for point in points:
        gold_at, system_at = point
        in_gold, in_system = (
            matching.gold.stretch_at(gold_at),
            matching.system.stretch_at(system_at),
        )
        if in_gold and in_system:
            part = common_part(matching, point, in_gold, in_system)
            start, end = in_gold
            is_at_edge = part.gold_start == start or part.gold_end == end
            if is_at_edge or part.size >= DISTINCTIVE:
                parts[in_system].append(part)
    skip_copies = skip_copies and len(parts) * len(matching.gold.text) <= SEARCHED
    for stretch, found in parts.items():
        found.sort(key=lambda part: part.in_system)
        for part in covering(matching, found, stretch, skip_copies):
            matching.add(part)


def common_part(
    matching: TextMatching, point: Point, in_gold: Stretch, in_system: Stretch
) -> Match:
    """Return the equal characters around a point, within two stretches."""
    gold, system = matching.sides
    gold_at, system_at = point
    (gold_start, gold_end), (system_start, system_end) = in_gold, in_system
    left = Postfix.similarity(gold[gold_start, gold_at], system[system_start, system_at])
    right = Prefix.similarity(gold[gold_at, gold_end], system[system_at, system_end])
    return Match(gold_at - left, gold_at + right, system_at - left, system_at + right)


def covering(
    matching: TextMatching, parts: list[Match], stretch: Stretch, skip_copies: bool
) -> list[Match]:
    """Return the parts, cut to whole tokens, that cover a stretch, or none if they cannot."""
    system = matching.system

    def can_skip(start: int, end: int) -> bool:
        return start == end or (skip_copies and matching.is_copy((start, end)))

    chosen = []
    covered, limit = stretch
    for part in parts:
        if part.system_end <= covered:
            continue
        edges = system.token_edges_in(max(covered, part.system_start), part.system_end)
        if len(edges) > 1 and can_skip(covered, edges[0]):
            start, covered = edges[0], edges[-1]
            shift = part.gold_start - part.system_start
            chosen.append(Match(start + shift, covered + shift, start, covered))
    return chosen if can_skip(covered, limit) else []
