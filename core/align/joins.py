"""Matches a system sentence that joins parts of gold ones, where neither file has a boundary.

That is left when sentences were split, and their halves merged with other halves.
"""

from collections import defaultdict
from collections.abc import Iterable

lazy from rapidfuzz.distance import Postfix, Prefix

from misparse.core.align.candidates import SEARCHED, TELLING
from misparse.core.align.running_text import Match, Matching, Point, Stretch


def match_joins(matching: Matching, points: Iterable[Point], skip_copies: bool = False) -> None:
    """Match each free stretch of the system that is wholly made of parts through the points.

    With `skip_copies`, some of it may instead be a second copy of text that is matched already.
    """
    parts: dict[Stretch, list[Match]] = defaultdict(list)
    for point in points:
        ours, theirs = matching.gold.stretch_at(point[0]), matching.system.stretch_at(point[1])
        if ours and theirs:
            part = common_part(matching, point, ours, theirs)
            is_at_edge = part.gold_start == ours[0] or part.gold_end == ours[1]
            if is_at_edge or part.size >= TELLING:
                parts[theirs].append(part)
    skip_copies = skip_copies and len(parts) * len(matching.gold.text) <= SEARCHED
    for stretch, found in parts.items():
        for part in covering(matching, sorted(found, key=lambda m: m[2:]), stretch, skip_copies):
            matching.add(part)


def common_part(matching: Matching, point: Point, ours: Stretch, theirs: Stretch) -> Match:
    """The equal characters around a point, within two stretches."""
    (g, s), gold, system = point, matching.gold, matching.system
    left = Postfix.similarity(gold[ours[0], g], system[theirs[0], s])
    right = Prefix.similarity(gold[g, ours[1]], system[s, theirs[1]])
    return Match(g - left, g + right, s - left, s + right)


def covering(
    matching: Matching, parts: list[Match], stretch: Stretch, skip_copies: bool
) -> list[Match]:
    """Whole tokens of the parts that cover a stretch end to end, or none if they cannot."""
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
