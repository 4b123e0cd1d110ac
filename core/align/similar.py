"""Matches text that is the same but for a few words."""

from collections.abc import Iterable
from heapq import heappop_max, heappush_max
from operator import eq

lazy from rapidfuzz import fuzz

from misparse.core.align.equal import past_failures
from misparse.core.align.marks import TOKEN_END
from misparse.core.align.running_text import Match, Matching, Point, RunningText, Stretch

# Likeness is out of 100. Unrelated English sentences come to about 45, and seldom pass 60.
ALIKE = 66
VERY_ALIKE = 76  # is asked of a part of a sentence, and of one that is out of its place
SHORT = 15  # a text shorter than this is like a part of too many others
LONGEST_COMPARED = 2_000  # characters; comparing takes time in proportion to the square
TAIL = 40  # characters by which the end of one text is found in another


def match_similar(
    matching: Matching, in_place: Iterable[Point], elsewhere: Iterable[Point]
) -> None:
    """Match similar text at some points, the most convincing first, and then beside each match."""
    queue: list[tuple[float, Match, Point, bool]] = []

    def consider(point: Point, is_in_place: bool) -> None:
        if found := similar_at(matching, point, is_in_place):
            likeness, match = found
            # Characters that differ count against a match, so a near twin does not win by length.
            heappush_max(queue, (match.size * (likeness - ALIKE + 1), match, point, is_in_place))

    for point in in_place:
        consider(point, True)
    # A second copy of a gold sentence is not a changed version of its near twin.
    gold_texts, system = set(matching.gold.texts), matching.system
    for point in one_for_each_pair(matching, elsewhere):
        if system.texts[system.sentence_at(point[1])] not in gold_texts:
            consider(point, False)
    while queue:
        _, match, point, is_in_place = heappop_max(queue)
        if matching.add(match):
            if matching.gold[match[:2]] != matching.system[match[2:]]:
                matching.has_changed_text = True
            consider(past_failures(matching, match.before, -1), True)
            consider(past_failures(matching, match.after, 1), True)
        else:  # some of it may still be free
            consider(point, is_in_place)


def one_for_each_pair(matching: Matching, points: Iterable[Point]) -> Iterable[Point]:
    """The first of the points in each two sentences."""
    first: dict[tuple[int, int], Point] = {}
    for g, s in points:
        first.setdefault((matching.gold.sentence_at(g), matching.system.sentence_at(s)), (g, s))
    return first.values()


def similar_at(matching: Matching, point: Point, is_in_place: bool) -> tuple[float, Match] | None:
    """The overlap of the two free stretches at a point with its likeness, if that is enough."""
    gold, system = matching.gold, matching.system
    g, s = point
    ours, theirs = gold.stretch_at(g), system.stretch_at(s)
    if not ours or not theirs or system[theirs] == system.placeholder:
        return None
    options = []
    whole = likeness(gold[ours], system[theirs])
    is_long = theirs[1] - theirs[0] >= 2 * SHORT
    if whole >= (ALIKE if is_in_place else VERY_ALIKE):
        if part := contained(matching, ours, theirs):
            return 100, part
        options.append((whole, Match(*ours, *theirs)))
    elif (is_in_place or is_long) and is_word_for_word(matching, ours, theirs):
        options.append((ALIKE, Match(*ours, *theirs)))
    gold_start, start = common_end(matching, point, (ours[0], theirs[0]))
    gold_end, end = common_end(matching, point, (ours[1], theirs[1]))
    overlap = Match(gold_start, gold_end, start, end)
    if overlap != (*ours, *theirs) and gold_start < gold_end and start < end:
        partial = likeness(gold[gold_start, gold_end], system[start, end])
        if partial >= VERY_ALIKE and (is_in_place or overlap.size >= SHORT):
            options.append((partial, overlap))
    return max(options, default=None)


def contained(matching: Matching, ours: Stretch, theirs: Stretch) -> Match | None:
    """The shorter of two stretches and its place in the longer, if it is there unchanged."""
    one, other = matching.gold[ours], matching.system[theirs]
    if (at := one.find(other)) >= 0:
        return Match(ours[0] + at, ours[0] + at + len(other), *theirs)
    if (at := other.find(one)) >= 0:
        return Match(*ours, theirs[0] + at, theirs[0] + at + len(one))
    return None


def likeness(one: str, other: str) -> float:
    if min(len(one), len(other)) <= LONGEST_COMPARED:
        return fuzz.ratio(one, other, score_cutoff=ALIKE / 2)
    starts = fuzz.ratio(one[:LONGEST_COMPARED], other[:LONGEST_COMPARED])
    ends = fuzz.ratio(one[-LONGEST_COMPARED:], other[-LONGEST_COMPARED:])
    return max(starts, ends) * 2 * min(len(one), len(other)) / (len(one) + len(other))


def is_word_for_word(matching: Matching, ours: Stretch, theirs: Stretch) -> bool:
    """Whether most words of two sentences are in place. The rest may be a long word and UNK."""
    gold, system = matching.gold, matching.system
    if not (gold.is_sentence(ours) and system.is_sentence(theirs)):
        return False
    one = gold.marks[gold.sentence_at(ours[0])].tokens.split(TOKEN_END)
    other = system.marks[system.sentence_at(theirs[0])].tokens.split(TOKEN_END)
    return len(one) == len(other) and 2 * sum(map(eq, one, other)) > len(one)


def common_end(matching: Matching, point: Point, limits: Point) -> Point:
    """Going from a point towards two limits: where both sides are when the first is reached."""
    (g, s), (gold_limit, limit) = point, limits
    gold, system = matching.gold, matching.system
    if abs(gold_limit - g) == abs(limit - s):
        return limits
    if abs(gold_limit - g) < abs(limit - s):
        return gold_limit, end_within(
            system, s, limit, gold[min(g, gold_limit), max(g, gold_limit)]
        )
    return end_within(gold, g, gold_limit, system[min(s, limit), max(s, limit)]), limit


def end_within(side: RunningText, origin: int, limit: int, text: str) -> int:
    """The token edge between an origin and a limit at which a shorter text is best taken to end."""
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
