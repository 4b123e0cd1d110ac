"""The method by which two files are aligned: anchors, then the gaps between them, then leftovers.

It works on characters, so that tokens and sentence splits may differ. What is surer goes first,
and no match is ever taken back.
"""

from misparse.core.align import candidates
from misparse.core.align.equal import LONG_RUN, match_equal
from misparse.core.align.joins import match_joins
from misparse.core.align.marks import Mark
from misparse.core.align.running_text import Match, Matching
from misparse.core.align.similar import SHORT, match_similar

ROUNDS = 8  # times that a step is repeated, since a match may leave a rest that can be matched


def match_texts(gold: list[Mark], system: list[Mark]) -> Matching:
    matching = Matching(gold, system)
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


def anchor_on_sentences(matching: Matching) -> None:
    """Match the sentences whose id or text occurs once on each side, and the runs around them."""
    gold, system = matching.sides

    def is_same(g: int, s: int) -> bool:
        is_there = 0 <= g < len(gold.marks) and 0 <= s < len(system.marks)
        return is_there and gold.texts[g] == system.texts[s]

    same_id = list(candidates.same_id(matching))
    anchors = [(g, s) for g, s in same_id if is_same(g, s)]
    # Where a parser has numbered its sentences afresh, equal numbers have different texts.
    if len(anchors) < 0.9 * len(same_id):
        anchors = []
    anchors += [
        (g, s)
        for g, s in candidates.same_text(matching)
        if len(gold.texts[g]) >= LONG_RUN or (is_same(g - 1, s - 1) and is_same(g + 1, s + 1))
    ]
    for g, s in anchors:
        matching.add(Match(*gold.sentence(g), *system.sentence(s)))
    points = [*candidates.beside_matches(matching), *candidates.unique_stretches(matching)]
    match_equal(matching, points, least_run=LONG_RUN)


def anchor_on_phrases(matching: Matching) -> None:
    """Match the runs around rare phrases, which finds sentences that were merged or split."""
    points = [*candidates.beside_matches(matching), *candidates.unique_stretches(matching)]
    match_equal(matching, points + candidates.rare_phrases(matching, most=1))


def match_equal_in_gaps(matching: Matching) -> None:
    """Match the sentences that recur, in order between the anchors."""
    match_equal(matching, candidates.beside_matches(matching))
    match_equal(matching, candidates.equal_in_gaps(matching))


def match_equal_leftovers(matching: Matching) -> None:
    """Match equal text wherever it is: long parts of sentences, and then all that is whole."""
    phrases = candidates.rare_phrases(matching)
    # The second parse of a k-best list does not stand for a like sentence that is missing.
    repeats = 3 * len(matching.system.repeats) < len(matching.system.marks)
    for _ in range(ROUNDS):
        count = len(matching.matches)
        points = [*candidates.beside_matches(matching), *phrases]
        points += candidates.equal_leftovers(matching)
        match_equal(matching, points, least_part=SHORT)
        if count == len(matching.matches) and repeats:
            match_equal(matching, candidates.equal_leftovers(matching, repeats=True))
        if count == len(matching.matches):
            break
    match_joins(matching, phrases + candidates.rare_words(matching))
    match_equal(matching, candidates.equal_leftovers(matching))


def match_changed_text(matching: Matching) -> None:
    """Match the text in which words were changed, added or dropped."""
    gold, system = matching.sides
    starts = [(gold.starts[g], system.starts[s]) for g, s in candidates.same_id(matching)]
    elsewhere = [*candidates.rare_phrases(matching), *starts]
    match_similar(matching, candidates.beside_matches(matching), elsewhere)
    match_similar(matching, candidates.similar_in_gaps(matching), [])
    match_similar(matching, [], candidates.similar_leftovers(matching))


def match_short_leftovers(matching: Matching) -> None:
    """Match the short sentences that are found only as a part of a free stretch."""
    for _ in range(ROUNDS):
        count = len(matching.matches)
        points = [*candidates.beside_matches(matching), *candidates.contained_leftovers(matching)]
        if not matching.has_changed_text:  # so a stray word must have come from somewhere
            points += candidates.equal_leftovers(matching, least=1)
        match_equal(matching, points, least_part=1)
        match_joins(matching, candidates.rare_words(matching), skip_copies=True)
        if count == len(matching.matches):
            return
