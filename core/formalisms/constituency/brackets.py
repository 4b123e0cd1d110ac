"""The diff of two trees: which brackets and tags count, and which of them are wrong."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, compress, count
from operator import lt, ne
from typing import NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.formalisms.constituency.evalb import kept_words, refuse_traces
from misparse.core.formalisms.constituency.prm import Equated, Parameters
from misparse.core.model.items import Bracket
from misparse.core.model.labels import WRAPPERS, bare
from misparse.core.model.sentence import Sentence
from misparse.core.support.cache import memoize

# Where a bracket that starts, and one that ends, at each word boundary of one side is placed for
# scoring. Punctuation takes no room. The two differ only beside a word that this side lacks.
Places = tuple[Sequence[int], Sequence[int]]


class BracketDiff(NamedTuple):
    """Brackets are given as they are scored: by bare label, and by place instead of word."""

    gold_places: Places
    system_places: Places
    gold: list[Bracket]
    system: list[Bracket]
    missing: list[Bracket]
    extra: list[Bracket]
    wrong_tags: list[tuple[int, int]]  # gold word and system word
    correct_tags: int
    gold_tags: int
    system_tags: int


class BracketRules:
    def __init__(self, prm: Parameters, official: bool) -> None:
        self.prm = prm
        self.official = official
        self.scored_label = memoize(self._scored_label)
        self.is_word = memoize(lambda tag: tag not in prm.deleted)
        labels = prm.labels
        self._chains_labels = prm.labelled and not all(map(labels.is_closed, labels.partners))

    def _scored_label(self, label: str) -> str | None:
        """What a label is compared as; None if its bracket does not count."""
        label = bare(label)
        if label in WRAPPERS and not self.official:
            return None
        if any(self.prm.labels.match(label, deleted) for deleted in self.prm.deleted):
            return None
        return self.prm.labels.representative(label) if self.prm.labelled else "X"

    def diff(self, pair: Pair) -> BracketDiff | None:
        """None for a sentence that EVALB leaves out, if this is to be official."""
        gold_tags, system_tags = pair.gold.layer("xpos"), pair.system.layer("xpos")
        gold_places: Places
        system_places: Places
        if self.official:
            refuse_traces(pair, self.prm)
            if not (kept := kept_words(pair, self.prm)):
                return None
            golds, systems = places_of(kept[0], gold_tags), places_of(kept[1], system_tags)
            gold_places, system_places = (golds, golds), (systems, systems)
            tagged = list(zip(*kept))
            aligned = gold_words = system_words = golds[-1]
        elif pair.alignment:
            gold_places, system_places = self._character_places(pair)
            to_gold = enumerate(pair.alignment.to_gold)
            tagged = [(g, s) for s, g in to_gold if g >= 0 and self.is_word(gold_tags[g])]
            aligned = len(tagged)
            gold_words = sum(map(self.is_word, gold_tags))
            system_words = sum(map(lt, system_places[0], system_places[1][1:]))
        else:
            places = list(accumulate(map(self.is_word, gold_tags), initial=0))
            gold_places = system_places = places, places
            differing = compress(count(), map(ne, gold_tags, system_tags))
            tagged = [(word, word) for word in differing if places[word] < places[word + 1]]
            aligned = gold_words = system_words = places[-1]
        same = self.prm.labels.match
        wrong_tags = [(g, s) for g, s in tagged if not same(gold_tags[g], system_tags[s])]
        if not self.official and (is_untagged(gold_tags) or is_untagged(system_tags)):
            wrong_tags, aligned, gold_words, system_words = [], 0, 0, 0
        gold = self._scored(pair.gold, gold_places)
        system = self._scored(pair.system, system_places)
        if self._chains_labels:
            missing, extra = unmatched_from_the_top(gold, system, self.prm.labels)
        else:
            missing, extra = unmatched(gold, system)
        correct_tags = aligned - len(wrong_tags)
        return BracketDiff(
            gold_places,
            system_places,
            gold,
            system,
            missing,
            extra,
            wrong_tags,
            correct_tags,
            gold_words,
            system_words,
        )

    def _scored(self, sentence: Sentence, places: Places) -> list[Bracket]:
        scored_label = self.scored_label
        starts, ends = places
        return [
            (name, left, right)
            for label, start, end in sentence.brackets
            if (left := starts[start]) < (right := ends[end])
            and (name := scored_label(label)) is not None
        ]

    def _character_places(self, pair: Pair) -> tuple[Places, Places]:
        """With different tokens, places are characters. Gold's tags say which are punctuation."""
        assert pair.alignment
        gold, system = pair.alignment.gold_extents, pair.alignment.system_extents
        room = [0] * max(end for _, end in [(0, 0), *gold, *system])
        for extents, sentence in ((system, pair.system), (gold, pair.gold)):
            for (start, end), tag in zip(extents, sentence.layer("xpos")):
                room[start:end] = [self.is_word(tag)] * (end - start)
        before = list(accumulate(room, initial=0))

        def places(extents: list[tuple[int, int]]) -> Places:
            runs_on = before[-1] + 1
            ends = [0, *(before[end] for _, end in extents), runs_on]
            return [before[start] for start, _ in extents], ends

        return places(gold), places(system)

    def evalb_drops(self, pair: Pair, diff: BracketDiff) -> bool:
        """Whether EVALB would leave out a sentence; quick where the punctuation is the same."""
        gold, system = pair.gold, pair.system
        if not pair.alignment and pair.in_step and not gold.notes and not system.notes:
            tags, deleted = system.tags["xpos"], self.prm.deleted
            if (
                0 < diff.gold_tags == sum(map(self.is_word, tags))
                and not any(tags[word] in deleted for _, word in diff.wrong_tags)
                and " " not in "".join(gold.words)
            ):
                return False
        return not pair.in_step or not kept_words(pair, self.prm)


def places_of(kept: list[int], tags: list[str]) -> list[int]:
    """For each word boundary, how many of the kept words stand before it."""
    return [bisect_left(kept, boundary) for boundary in range(len(tags) + 1)]


def is_untagged(tags: list[str]) -> bool:
    """Whether a tree has no tags, other than those that punctuation is given by its form."""
    return "_" in tags and not any(map(str.isalpha, tags))


def unmatched(gold: list[Bracket], system: list[Bracket]) -> tuple[list[Bracket], list[Bracket]]:
    """The missing and the extra brackets. One that occurs twice needs two partners."""
    if gold == system:
        return [], []
    unclaimed = dict.fromkeys(system, 1)
    if len(unclaimed) < len(system):
        unclaimed = dict.fromkeys(system, 0)
        for bracket in system:
            unclaimed[bracket] += 1
    missing = []
    for bracket in gold:
        left = unclaimed.pop(bracket, 0)
        if not left:
            missing.append(bracket)
        elif left > 1:
            unclaimed[bracket] = left - 1
    return missing, [bracket for bracket, left in unclaimed.items() for _ in range(left)]


def unmatched_from_the_top(
    gold: list[Bracket], system: list[Bracket], labels: Equated
) -> tuple[list[Bracket], list[Bracket]]:
    """As `unmatched`, for labels that match in a chain, so that the order of matching matters.

    As in EVALB, each gold bracket from the outermost down takes the outermost that it matches.
    """
    unclaimed: dict[tuple[int, int], list[str]] = {}
    for label, start, end in reversed(system):
        unclaimed.setdefault((start, end), []).append(label)
    missing = []
    for label, start, end in reversed(gold):
        candidates = unclaimed.get((start, end), [])
        partner = next((other for other in candidates if labels.match(label, other)), None)
        if partner is None:
            missing.append((label, start, end))
        else:
            candidates.remove(partner)
    extra = [(label, *span) for span, left in unclaimed.items() for label in left]
    return missing[::-1], extra[::-1]


def crossings(missing: list[Bracket], extra: list[Bracket]) -> int:
    """How many system brackets cross a gold one. Only wrong ones can."""
    crossing = 0
    for _, start, end in extra:
        for _, gold_start, gold_end in missing:
            if gold_start < start < gold_end < end or start < gold_start < end < gold_end:
                crossing += 1
                break
    return crossing
