"""Aligns two texts: first anchors, then the gaps between them, and then the leftovers.

The method works on characters, so that tokens and sentence splits may differ. What is surer
goes first, and no match is ever taken back.
"""

from misparse.core.align import candidates
from misparse.core.align.equal import LONG_RUN, match_equal
from misparse.core.align.joins import match_joins
from misparse.core.align.running_text import Match, TextMatching
from misparse.core.align.sentence_text import SentenceText
from misparse.core.align.similar import SHORT, match_similar

ROUNDS = 8  # times that a step is repeated, since a match may leave a rest that can be matched
TRUSTED_IDS = 0.9  # the share of equal ids that must have equal texts for ids to be anchors


def match_texts(gold: list[SentenceText], system: list[SentenceText]) -> TextMatching:
    """Match as much as possible of two files' text."""
    matching = TextMatching(gold, system)
    steps = (
        anchor_on_sentences,
        anchor_on_phrases,
        match_equal_in_gaps,
        match_equal_leftovers,
        match_changed_text,
        match_short_leftovers,
    )
    for step in steps:
        if not matching.is_finished():
            step(matching)
    return matching


def anchor_on_sentences(matching: TextMatching) -> None:
    """Match the sentences whose id or text occurs once on each side, and the runs around them."""
    gold, system = matching.sides

    def is_same(gold_at: int, system_at: int) -> bool:
        """Return whether the sentences at two indices exist, and have the same text."""
        is_there = 0 <= gold_at < len(gold.sentences) and 0 <= system_at < len(system.sentences)
        return is_there and gold.texts[gold_at] == system.texts[system_at]

    same_id = list(candidates.same_id(matching))
    anchors = [pair for pair in same_id if is_same(*pair)]
    # Where a parser has numbered its sentences afresh, equal numbers have different texts.
    if len(anchors) < TRUSTED_IDS * len(same_id):
        anchors = []
    anchors += [
        (gold_at, system_at)
        for gold_at, system_at in candidates.same_text(matching)
        if len(gold.texts[gold_at]) >= LONG_RUN
        or (is_same(gold_at - 1, system_at - 1) and is_same(gold_at + 1, system_at + 1))
    ]
    for gold_at, system_at in dict.fromkeys(anchors):
        matching.add(Match(*gold.extent(gold_at), *system.extent(system_at)))
    points = [*candidates.beside_matches(matching), *candidates.unique_stretches(matching)]
    match_equal(matching, points, least_run=LONG_RUN)


def anchor_on_phrases(matching: TextMatching) -> None:
    """Match the runs around rare phrases, which finds sentences that were merged or split."""
    points = [*candidates.beside_matches(matching), *candidates.unique_stretches(matching)]
    match_equal(matching, points + candidates.rare_phrases(matching, most=1))


def match_equal_in_gaps(matching: TextMatching) -> None:
    """Match the sentences that recur, in order between the anchors."""
    match_equal(matching, candidates.beside_matches(matching))
    match_equal(matching, candidates.equal_in_gaps(matching))


def match_equal_leftovers(matching: TextMatching) -> None:
    """Match equal text wherever it is: long parts of sentences, and then all that is whole."""
    phrases = candidates.rare_phrases(matching)
    # The second parse of a k-best list does not stand for a like sentence that is missing.
    repeats = 3 * len(matching.system.repeats) < len(matching.system.sentences)
    for _ in range(ROUNDS):
        matches_before = len(matching.matches)
        points = [*candidates.beside_matches(matching), *phrases]
        points += candidates.equal_leftovers(matching)
        match_equal(matching, points, least_part=SHORT)
        if matches_before == len(matching.matches) and repeats:
            match_equal(matching, candidates.equal_leftovers(matching, repeats=True))
        if matches_before == len(matching.matches):
            break
    match_joins(matching, phrases + candidates.rare_words(matching))
    match_equal(matching, candidates.equal_leftovers(matching))


def match_changed_text(matching: TextMatching) -> None:
    """Match the text in which words were changed, added or dropped."""
    gold, system = matching.sides
    starts = [
        (gold.starts[gold_at], system.starts[system_at])
        for gold_at, system_at in candidates.same_id(matching)
    ]
    elsewhere = [*candidates.rare_phrases(matching), *starts]
    match_similar(matching, candidates.beside_matches(matching), elsewhere)
    match_similar(matching, candidates.similar_in_gaps(matching), [])
    match_similar(matching, [], candidates.similar_leftovers(matching))


def match_short_leftovers(matching: TextMatching) -> None:
    """Match the short sentences that are found only as a part of a free stretch."""
    for _ in range(ROUNDS):
        matches_before = len(matching.matches)
        points = [*candidates.beside_matches(matching), *candidates.contained_leftovers(matching)]
        if not matching.has_changed_text:  # so a stray word must have come from somewhere
            points += candidates.equal_leftovers(matching, least=1)
        match_equal(matching, points, least_part=1)
        match_joins(matching, candidates.rare_words(matching), skip_copies=True)
        if matches_before == len(matching.matches):
            return
