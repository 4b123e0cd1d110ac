"""Scores discontinuous trees as disco-dop does: a bracket is its label and its set of words."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import ClassVar, NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.formalisms.constituency.brackets import characters_before
from misparse.core.formalisms.constituency.prm import COLLINS
from misparse.core.model.items import Item, Span
from misparse.core.model.labels import WRAPPERS, bare
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.convention import Counts
from misparse.core.scoring.diff import Diff
from misparse.core.scoring.matching import Matching

ROOTS = WRAPPERS | {"VROOT", "NOPARSE"}
# The tags of the Penn, Negra and Tiger, Alpino and Lassy, and Universal treebanks.
PUNCTUATION = frozenset(
    COLLINS.deleted
    | {"$,", "$.", "$(", "$[", "$-LRB-", "$LRB", "$*LRB*"}
    | {"let", "LET", "let[]", "LET[]", "punct", "PUNCT"}
)


class Scored(NamedTuple):
    """A bracket as it is compared. Punctuation takes no room, so it makes no gap."""

    label: str
    pieces: tuple[tuple[int, int], ...]


class Discontinuous(Matching):
    """Counts all brackets, and then those that have a gap."""

    names: ClassVar = ["brackets", "discontinuous"]
    punctuation = PUNCTUATION

    def compared_label(self, label: str) -> str | None:
        return None if label in WRAPPERS else bare(label)

    def scored(self, pair: Pair) -> tuple[dict[Span, Scored], dict[Span, Scored]]:
        """Return what each side's phrases are compared as, without those that do not count."""
        gold, system = word_places(pair)
        return scored_phrases(pair.gold, gold), scored_phrases(pair.system, system)

    def diff(self, pair: Pair) -> Diff:
        gold_scored, system_scored = self.scored(pair)
        gold = [span for span in pair.gold.all_spans() if span in gold_scored]
        system = [span for span in pair.system.all_spans() if span in system_scored]
        gold_keys = [gold_scored[span] for span in gold]
        return Diff.by_keys(gold, system, gold_keys, [system_scored[span] for span in system])

    def other_counts(self, pair: Pair, diff: Diff) -> Counts:
        gold_scored, system_scored = self.scored(pair)
        gold = count_with_gaps(diff.gold, gold_scored)
        missing = count_with_gaps(diff.missing, gold_scored)
        return gold - missing, gold, count_with_gaps(diff.system, system_scored)

    def settings(self) -> str:
        return "discontinuous"


def across_punctuation(tree: Sentence, span: Span) -> Span:
    """Return a phrase without those of its gaps that hold only punctuation."""
    tags = tree.layer("xpos")
    gaps = [(start, end) for start, end in span.gaps if not PUNCTUATION.issuperset(tags[start:end])]
    return span._replace(gaps=tuple(gaps))


def count_with_gaps(items: Sequence[Item], scored: dict[Span, Scored]) -> int:
    """Return how many of some phrases are in several pieces, punctuation aside."""
    return sum(isinstance(item, Span) and len(scored[item].pieces) > 1 for item in items)


def word_places(pair: Pair) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """Return where each side's words start and end, on a scale that skips punctuation."""
    alignment = pair.alignment
    if not alignment:
        sizes = [0 if tag in PUNCTUATION else 1 for tag in pair.gold.layer("xpos")]
        places = list(pairwise(accumulate(sizes, initial=0)))
        return places, places
    before = characters_before(pair, alignment, PUNCTUATION)
    gold = [(before[start], before[end]) for start, end in alignment.gold_extents]
    return gold, [(before[start], before[end]) for start, end in alignment.system_extents]


def scored_phrases(tree: Sentence, places: list[tuple[int, int]]) -> dict[Span, Scored]:
    """Return what each phrase of a tree that counts is compared as, given its words' places."""
    scored = {}
    for span in tree.all_spans():
        pieces: list[tuple[int, int]] = []
        for first, after in span.pieces():
            start, _ = places[first]
            # A phrase that runs on into the next gold sentence ends where none of gold's can.
            end = places[after - 1][1] if after <= len(places) else -1
            if pieces and pieces[-1][1] == start:  # only punctuation is in the gap
                previous_start, _ = pieces.pop()
                pieces.append((previous_start, end))
            elif start != end:
                pieces.append((start, end))
        if pieces and bare(span.label) not in ROOTS:
            scored[span] = Scored(COLLINS.labels.representative(bare(span.label)), tuple(pieces))
    return scored
