"""Discontinuous trees, counted as disco-dop counts: a bracket is its label and its set of words."""

from collections.abc import Sequence
from itertools import accumulate
from typing import ClassVar, NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.formalisms.constituency.prm import COLLINS
from misparse.core.model.items import Span
from misparse.core.model.labels import WRAPPERS, bare
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.convention import Counts
from misparse.core.scoring.matching import Diff, Matching, surplus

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
    names: ClassVar = ["brackets", "discontinuous"]
    punctuation = PUNCTUATION

    def compared_label(self, label: str) -> str | None:
        return None if label in WRAPPERS else bare(label)

    def scored(self, pair: Pair) -> tuple[dict[Span, Scored], dict[Span, Scored]]:
        """What each side's phrases are compared as. Those that do not count are left out."""
        gold, system = extents(pair)
        return scored_phrases(pair.gold, gold), scored_phrases(pair.system, system)

    def diff(self, pair: Pair) -> Diff:
        ours, theirs = self.scored(pair)
        gold = [span for span in phrases(pair.gold) if span in ours]
        system = [span for span in phrases(pair.system) if span in theirs]
        gold_keys, system_keys = [ours[span] for span in gold], [theirs[span] for span in system]
        missing = surplus(gold, gold_keys, system_keys)
        return Diff(gold, system, missing, surplus(system, system_keys, gold_keys))

    def others(self, pair: Pair, diff: Diff) -> Counts:
        ours, theirs = (
            {span for span, scored in side.items() if len(scored.pieces) > 1}
            for side in self.scored(pair)
        )
        gold = sum(span in ours for span in diff.gold)
        missing = sum(span in ours for span in diff.missing)
        return gold - missing, gold, sum(span in theirs for span in diff.system)

    def settings(self) -> str:
        return "discontinuous"


def phrases(tree: Sentence) -> Sequence[Span]:
    """Those of a discontinuous tree, or of a Penn tree that is compared with one."""
    return tree.spans or [Span(*bracket) for bracket in tree.brackets]


def across_punctuation(tree: Sentence, span: Span) -> Span:
    """A phrase without those of its gaps that hold only punctuation."""
    tags = tree.layer("xpos")
    gaps = tuple(gap for gap in span.gaps if not PUNCTUATION.issuperset(tags[gap[0] : gap[1]]))
    return span._replace(gaps=gaps)


def extents(pair: Pair) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """Where each side's words lie, on one scale. Gold's tags say what is punctuation."""
    gold = system = [(word, word + 1) for word in range(len(pair.gold.words))]
    if pair.alignment:
        gold, system = pair.alignment.gold_extents, pair.alignment.system_extents
    room = [0] * max((end for _, end in [*gold, *system]), default=0)
    for side, tree in ((system, pair.system), (gold, pair.gold)):
        for (start, end), tag in zip(side, tree.layer("xpos")):
            room[start:end] = [0 if tag in PUNCTUATION else 1] * (end - start)
    before = list(accumulate(room, initial=0))
    ours, theirs = ([(before[start], before[end]) for start, end in s] for s in (gold, system))
    return ours, theirs


def scored_phrases(tree: Sentence, words: list[tuple[int, int]]) -> dict[Span, Scored]:
    scored = {}
    for span in phrases(tree):
        pieces: list[tuple[int, int]] = []
        for first, after in span.pieces():
            start = words[first][0]
            # A phrase that runs on into the next gold sentence ends where none of gold's can.
            end = words[after - 1][1] if after <= len(words) else -1
            if pieces and pieces[-1][1] == start:
                pieces[-1] = pieces[-1][0], end
            elif start != end:
                pieces.append((start, end))
        if pieces and bare(span.label) not in ROOTS:
            scored[span] = Scored(COLLINS.labels.representative(bare(span.label)), tuple(pieces))
    return scored
