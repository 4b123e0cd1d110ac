"""Matches equal text. From each candidate point it follows the text for as long as it is equal."""

from collections.abc import Iterable
from typing import NamedTuple

from misparse.core.align.running_text import Match, Matching, Point

# Characters of equal text that make an anchor. A run that adjoins a match gains as many.
LONG_RUN = 40


class Evidence(NamedTuple):
    """What speaks for a match, the weightiest first."""

    # An end is sure if the free text of both sentences ends there, or the run goes on beyond it.
    sure_ends: int
    run_size: int  # characters in the run of equal text that it is part of
    size: int


def match_equal(
    matching: Matching, points: Iterable[Point], least_run: int = 0, least_part: int | None = None
) -> None:
    """Match the runs of equal text through some points, the best supported first.

    A match with an unsure end pairs a sentence with only a part of another. It is made only if
    it has `least_part` characters.
    """
    found: dict[Match, Evidence] = {}
    for point in points:
        match = equal_at(matching, point)
        if match and match not in found:
            run = [*reversed(follow(matching, match, -1)), match, *follow(matching, match, 1)]
            found.update(weigh(matching, run))
    for match in sorted(found, key=found.__getitem__, reverse=True):
        evidence = found[match]
        if evidence.sure_ends == 2:
            is_enough = evidence.run_size >= least_run
        else:
            is_enough = least_part is not None and evidence.size >= least_part
        if is_enough and evidence.sure_ends >= 0:
            matching.add(match)


def equal_at(matching: Matching, point: Point) -> Match | None:
    """The overlap of the two free stretches that are laid together at a point, if it is equal."""
    g, s = point
    ours, theirs = matching.gold.stretch_at(g), matching.system.stretch_at(s)
    if not ours or not theirs:
        return None
    left, right = min(g - ours[0], s - theirs[0]), min(ours[1] - g, theirs[1] - s)
    if matching.gold.text[g - left : g + right] != matching.system.text[s - left : s + right]:
        return None
    return Match(g - left, g + right, s - left, s + right)


def follow(matching: Matching, match: Match, step: int) -> list[Match]:
    """The matches that come straight after one or, with a step of -1, straight before it."""
    run: list[Match] = []
    while True:
        point = match.after if step > 0 else match.before
        following = equal_at(matching, point) or equal_at(
            matching, past_failures(matching, point, step)
        )
        if not following:
            return run
        run.append(following)
        match = following


def past_failures(matching: Matching, point: Point, step: int) -> Point:
    """Step over the failed parses at a point, and over a gold sentence for each of them."""
    g, s = point
    system = matching.system
    while system.text[s : s + 1] == system.placeholder and (ours := matching.gold.stretch_at(g)):
        g = ours[1] if step > 0 else ours[0] - 1
        s += step
    return g, s


def weigh(matching: Matching, run: list[Match]) -> dict[Match, Evidence]:
    gold, system = matching.gold, matching.system
    run_size = sum(match.size for match in run)
    ends = (run[0].gold_start, run[0].system_start), (run[-1].gold_end - 1, run[-1].system_end - 1)
    run_size += LONG_RUN * len(matching.neighbours.intersection(ends))
    weighed = {match: Evidence(2, run_size, match.size) for match in run}
    for match, side in ((run[0], 0), (run[-1], 1)):
        g, s = match[side], match[2 + side]
        ours, theirs = gold.stretch_at(match.gold_start), system.stretch_at(match.system_start)
        assert ours and theirs
        if (g, s) == (ours[side], theirs[side]):
            continue
        sure_ends = weighed[match].sure_ends - 1
        if not (gold.is_token_edge(g) and system.is_token_edge(s)):
            sure_ends = -1  # "no" is no part of "nothing"
        weighed[match] = Evidence(sure_ends, run_size, match.size)
    return weighed
