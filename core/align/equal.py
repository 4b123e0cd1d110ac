"""Matches equal text. From each candidate point it follows the text for as long as it is equal."""

from collections.abc import Iterable
from typing import NamedTuple

from misparse.core.align.running_text import Match, Point, TextMatching

# Characters of equal text that make an anchor. A run that adjoins a match gains as many.
LONG_RUN = 40
BOTH_ENDS = 2
WITHIN_A_WORD = -1  # rules a match out, since "no" is not a part of "nothing"
FORWARD, BACKWARD = 1, -1


class Evidence(NamedTuple):
    """What supports a match, the most important first."""

    # An end is sure if the free text of both sentences ends there, or the run goes on beyond it.
    sure_ends: int
    run_size: int  # characters in the run of equal text that it is part of
    size: int


def match_equal(
    matching: TextMatching,
    points: Iterable[Point],
    least_run: int = 0,
    least_part: int | None = None,
) -> None:
    """Match the runs of equal text through some points, the best supported first.

    A match with an unsure end pairs a sentence with only a part of another. It is made only if
    it has `least_part` characters.
    """
    found: dict[Match, Evidence] = {}
    for point in points:
        match = equal_at(matching, point)
        if match and match not in found:
            before = follow(matching, match, BACKWARD)
            run = [*reversed(before), match, *follow(matching, match, FORWARD)]
            found.update(weigh(matching, run))
    for match in sorted(found, key=found.__getitem__, reverse=True):
        evidence = found[match]
        if evidence.sure_ends == BOTH_ENDS:
            is_enough = evidence.run_size >= least_run
        else:
            is_enough = least_part is not None and evidence.size >= least_part
        if is_enough and evidence.sure_ends > WITHIN_A_WORD:
            matching.add(match)


def equal_at(matching: TextMatching, point: Point) -> Match | None:
    """Return the overlap of the two free stretches that meet at a point, if it is equal."""
    gold_at, system_at = point
    in_gold, in_system = matching.gold.stretch_at(gold_at), matching.system.stretch_at(system_at)
    if not in_gold or not in_system:
        return None
    (gold_start, gold_end), (system_start, system_end) = in_gold, in_system
    left = min(gold_at - gold_start, system_at - system_start)
    right = min(gold_end - gold_at, system_end - system_at)
    match = Match(gold_at - left, gold_at + right, system_at - left, system_at + right)
    return match if matching.gold[match.in_gold] == matching.system[match.in_system] else None


def follow(matching: TextMatching, match: Match, step: int) -> list[Match]:
    """Return the matches that come straight after one or, going backward, straight before it."""
    run: list[Match] = []
    while True:
        point = match.after if step == FORWARD else match.before
        following = equal_at(matching, point)
        if not following:
            following = equal_at(matching, past_failures(matching, point, step))
        if not following:
            return run
        run.append(following)
        match = following


def past_failures(matching: TextMatching, point: Point, step: int) -> Point:
    """Step over the failed parses at a point, and over a gold sentence for each of them."""
    gold_at, system_at = point
    system = matching.system
    while system[system_at, system_at + 1] == system.placeholder:
        if not (in_gold := matching.gold.stretch_at(gold_at)):
            break
        start, end = in_gold
        gold_at = end if step == FORWARD else start - 1
        system_at += step
    return gold_at, system_at


def weigh(matching: TextMatching, run: list[Match]) -> dict[Match, Evidence]:
    """Return the evidence for each match of a run of equal text."""
    first, last = run[0], run[-1]
    first_point = first.gold_start, first.system_start
    last_point = last.gold_end - 1, last.system_end - 1
    adjoining = matching.neighbours.intersection([first_point, last_point])
    run_size = sum(match.size for match in run) + LONG_RUN * len(adjoining)
    sure_ends = dict.fromkeys(run, BOTH_ENDS)
    gold, system = matching.sides
    for match, (gold_at, system_at) in ((first, first_point), (last, last.after)):
        in_gold = gold.stretch_at(match.gold_start)
        in_system = system.stretch_at(match.system_start)
        assert in_gold and in_system
        if gold_at in in_gold and system_at in in_system:  # the free text of both ends there
            continue
        sure_ends[match] -= 1
        if not (gold.is_token_edge(gold_at) and system.is_token_edge(system_at)):
            sure_ends[match] = WITHIN_A_WORD
    return {match: Evidence(sure_ends[match], run_size, match.size) for match in run}
