"""Matches text that is the same but for a few words."""

from collections.abc import Iterable
from heapq import heappop_max, heappush_max
from operator import eq

lazy from rapidfuzz import fuzz

from misparse.core.align.equal import BACKWARD, FORWARD, past_failures
from misparse.core.align.running_text import Match, Point, RunningText, Stretch, TextMatching
from misparse.core.align.sentence_text import TOKEN_END

# Likeness is out of 100. Unrelated English sentences come to about 45, and seldom pass 60.
ALIKE = 66
VERY_ALIKE = 76  # is asked of a part of a sentence, and of one that is out of its place
SHORT = 15  # a text shorter than this is like a part of too many others
LONGEST_COMPARED = 2_000  # characters; comparing takes time in proportion to the square
TAIL = 40  # characters by which the end of one text is found in another


def match_similar(
    matching: TextMatching, in_place: Iterable[Point], elsewhere: Iterable[Point]
) -> None:
    """Match similar text at some points, the most convincing first, and then beside each match.

    Points that are `in_place` are next to matches or in the gaps between them, and need less
    likeness than those `elsewhere`.
    """
    queue: list[tuple[float, Match, Point, bool]] = []

    def consider(point: Point, is_in_place: bool) -> None:
        if found := similar_at(matching, point, is_in_place):
            likeness, match = found
            # Characters that differ count against a match, so a near twin does not win by length.
            heappush_max(queue, (match.size * (likeness - ALIKE + 1), match, point, is_in_place))

    for point in in_place:
        consider(point, is_in_place=True)
    # A second copy of a gold sentence is not a changed version of its near twin.
    gold_texts, system = set(matching.gold.texts), matching.system
    for gold_at, system_at in one_for_each_pair(matching, elsewhere):
        if system.texts[system.sentence_at(system_at)] not in gold_texts:
            consider((gold_at, system_at), is_in_place=False)
    while queue:
        _, match, point, is_in_place = heappop_max(queue)
        if matching.add(match):
            if matching.gold[match.in_gold] != matching.system[match.in_system]:
                matching.has_changed_text = True
            consider(past_failures(matching, match.before, BACKWARD), is_in_place=True)
            consider(past_failures(matching, match.after, FORWARD), is_in_place=True)
        else:  # some of it may still be free
            consider(point, is_in_place)


def one_for_each_pair(matching: TextMatching, points: Iterable[Point]) -> Iterable[Point]:
    """Return the first of the points in each pair of sentences."""
    first: dict[tuple[int, int], Point] = {}
    for gold_at, system_at in points:
        first.setdefault(
            (matching.gold.sentence_at(gold_at), matching.system.sentence_at(system_at)),
            (gold_at, system_at),
        )
    return first.values()


def similar_at(
    matching: TextMatching, point: Point, is_in_place: bool
) -> tuple[float, Match] | None:
    """Return the likeness and overlap of the two free stretches at a point, if they are alike."""
    gold, system = matching.gold, matching.system
    gold_at, system_at = point
    in_gold, in_system = gold.stretch_at(gold_at), system.stretch_at(system_at)
    if not in_gold or not in_system or system[in_system] == system.placeholder:
        return None
    options = []
    whole = likeness(gold[in_gold], system[in_system])
    is_long = len(system[in_system]) >= 2 * SHORT
    if whole >= (ALIKE if is_in_place else VERY_ALIKE):
        if part := contained(matching, in_gold, in_system):
            return 100, part
        options.append((whole, Match(*in_gold, *in_system)))
    elif (is_in_place or is_long) and is_word_for_word(matching, in_gold, in_system):
        options.append((ALIKE, Match(*in_gold, *in_system)))
    starts, ends = zip(in_gold, in_system)
    gold_start, start = common_end(matching, point, starts)
    gold_end, end = common_end(matching, point, ends)
    overlap = Match(gold_start, gold_end, start, end)
    if overlap != (*in_gold, *in_system) and gold_start < gold_end and start < end:
        partial = likeness(gold[gold_start, gold_end], system[start, end])
        if partial >= VERY_ALIKE and (is_in_place or overlap.size >= SHORT):
            options.append((partial, overlap))
    return max(options, default=None)


def contained(matching: TextMatching, in_gold: Stretch, in_system: Stretch) -> Match | None:
    """Return the shorter of two stretches and its place in the longer, if it is there unchanged."""
    one, other = matching.gold[in_gold], matching.system[in_system]
    if (at := one.find(other)) >= 0:
        start = in_gold[0] + at
        return Match(start, start + len(other), *in_system)
    if (at := other.find(one)) >= 0:
        start = in_system[0] + at
        return Match(*in_gold, start, start + len(one))
    return None


def likeness(one: str, other: str) -> float:
    """Return how alike two texts are, out of 100. Of long ones only the ends are compared."""
    if min(len(one), len(other)) <= LONGEST_COMPARED:
        return fuzz.ratio(one, other, score_cutoff=ALIKE / 2)
    starts = fuzz.ratio(one[:LONGEST_COMPARED], other[:LONGEST_COMPARED])
    ends = fuzz.ratio(one[-LONGEST_COMPARED:], other[-LONGEST_COMPARED:])
    return max(starts, ends) * 2 * min(len(one), len(other)) / (len(one) + len(other))


def is_word_for_word(matching: TextMatching, in_gold: Stretch, in_system: Stretch) -> bool:
    """Return whether two sentences have most words in the same places, as where one has UNK."""
    gold, system = matching.gold, matching.system
    if not (gold.is_sentence(in_gold) and system.is_sentence(in_system)):
        return False
    one = gold.sentences[gold.sentence_at(in_gold[0])].tokens.split(TOKEN_END)
    other = system.sentences[system.sentence_at(in_system[0])].tokens.split(TOKEN_END)
    return len(one) == len(other) and 2 * sum(map(eq, one, other)) > len(one)


def common_end(matching: TextMatching, point: Point, limits: Point) -> Point:
    """Go from a point towards two limits, and return where both sides are at the nearer one."""
    (gold_at, system_at), (gold_limit, limit) = point, limits
    gold, system = matching.gold, matching.system
    if abs(gold_limit - gold_at) == abs(limit - system_at):
        return limits
    if abs(gold_limit - gold_at) < abs(limit - system_at):
        shorter = gold[min(gold_at, gold_limit), max(gold_at, gold_limit)]
        return gold_limit, end_within(system, system_at, limit, shorter)
    shorter = system[min(system_at, limit), max(system_at, limit)]
    return end_within(gold, gold_at, gold_limit, shorter), limit


def end_within(side: RunningText, origin: int, limit: int, text: str) -> int:
    """Return the token edge, between an origin and a limit, at which a shorter text best ends."""
    if not text:
        return origin
    skipped = max(len(text) - TAIL, 0)
    if origin < limit:
        start = origin + skipped
        edges = side.token_edges_in(start, min(start + 2 * TAIL, limit))
        fits = {edge: fuzz.ratio(text[-TAIL:], side[start, edge]) for edge in reversed(edges)}
    else:
        end = origin - skipped
        edges = side.token_edges_in(max(end - 2 * TAIL, limit), end)
        fits = {edge: fuzz.ratio(text[:TAIL], side[edge, end]) for edge in edges}
    return max(fits, key=fits.__getitem__, default=limit)
