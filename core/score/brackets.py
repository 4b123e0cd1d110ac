"""The diff of two trees: which brackets and tags count, and which of them are wrong."""

import re
from collections.abc import Sequence
from itertools import accumulate, compress, count
from operator import lt, ne
from typing import NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.memo import memo
from misparse.core.model import Bracket, Sentence
from misparse.core.score.prm import Parameters

WRAPPERS = frozenset({"TOP", "ROOT", "S1", ""})
QUOTES = ("'", '"', "/")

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


@memo
def bare(label: str) -> str:
    """A label without its function tags and indices."""
    return re.split("[-=]", label, maxsplit=1)[0]


class BracketRules:
    def __init__(self, prm: Parameters, official: bool) -> None:
        self.prm = prm
        self.official = official
        self.scored_label = memo(self._scored_label)
        self.is_word = memo(lambda tag: tag not in prm.deleted)

    def _scored_label(self, label: str) -> str | None:
        """What a label is compared as; None if its bracket does not count."""
        label = bare(label)
        if label in self.prm.deleted or (label in WRAPPERS and not self.official):
            return None
        return self.prm.same_label.get(label, label) if self.prm.labelled else "X"

    def diff(self, pair: Pair) -> BracketDiff | None:
        """None for a sentence that EVALB leaves out, if this is to be official."""
        gold_tags, system_tags = pair.gold.layer("xpos"), pair.system.layer("xpos")
        gold_places: Places
        system_places: Places
        if self.official:
            if not (kept := self.kept_by_evalb(pair)):
                return None
            golds, systems = (list(accumulate(side, initial=0)) for side in kept)
            gold_places, system_places = (golds, golds), (systems, systems)
            tagged = list(zip(*(compress(count(), side) for side in kept)))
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
        same = self.prm.same_label
        wrong_tags = [
            (g, s)
            for g, s in tagged
            if same.get(gold_tags[g], gold_tags[g]) != same.get(system_tags[s], system_tags[s])
        ]
        gold = self._scored(pair.gold, gold_places)
        system = self._scored(pair.system, system_places)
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

    def kept_by_evalb(self, pair: Pair) -> list[list[bool]] | None:
        """Which words EVALB keeps of each side, going by that side's own tags; None if it balks."""
        sides = gold, system = pair.gold, pair.system
        if not pair.in_step or gold.notes or system.notes:
            return None
        kept = [list(map(self.is_word, side.layer("xpos"))) for side in sides]
        if self.prm.quote_tags and sum(kept[0]) != sum(kept[1]):
            for s, g in enumerate(pair.to_gold()):
                if g >= 0 and gold.words[g] in QUOTES:
                    tags = {gold.tags["xpos"][g], system.tags["xpos"][s]}
                    if tags <= self.prm.quote_tags:
                        kept[0][g] = kept[1][s] = kept[0][g] or kept[1][s]
        words = [list(compress(side.words, keep)) for side, keep in zip(sides, kept)]
        if same := self.prm.same_word:
            words = [[same.get(word, word) for word in side] for side in words]
        return kept if words[0] and words[0] == words[1] and " " not in "".join(words[0]) else None

    def evalb_drops(self, pair: Pair, diff: BracketDiff) -> bool:
        """As `not kept_by_evalb`, with a short cut where both sides have the same punctuation."""
        gold, system = pair.gold, pair.system
        if not pair.alignment and pair.in_step and not gold.notes and not system.notes:
            tags, deleted = system.tags["xpos"], self.prm.deleted
            if (
                0 < diff.gold_tags == sum(map(self.is_word, tags))
                and not any(tags[word] in deleted for _, word in diff.wrong_tags)
                and " " not in "".join(gold.words)
            ):
                return False
        return not self.kept_by_evalb(pair)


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


def crossings(missing: list[Bracket], extra: list[Bracket]) -> int:
    """How many system brackets cross a gold one. Only wrong ones can."""
    crossing = 0
    for _, start, end in extra:
        for _, gold_start, gold_end in missing:
            if gold_start < start < gold_end < end or start < gold_start < end < gold_end:
                crossing += 1
                break
    return crossing
