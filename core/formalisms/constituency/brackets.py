"""Says which brackets and tags of two trees count, and which of them are wrong."""

from bisect import bisect_left
from collections.abc import Container, Sequence
from itertools import accumulate
from operator import lt
from typing import NamedTuple

from misparse.core.align.pairs import Alignment, Pair
from misparse.core.formalisms.constituency.evalb import kept_words, refuse_traces
from misparse.core.formalisms.constituency.prm import Equated, Parameters
from misparse.core.model.items import Bracket, Span
from misparse.core.model.labels import WRAPPERS, bare
from misparse.core.model.shapes import TreeSentence
from misparse.core.scoring.diff import differing, unmatched
from misparse.core.support.cache import memoize

# Brackets are compared by place, which is a position on a scale where punctuation takes no room.
# For each word boundary of one side, these are the places of a bracket that starts there, and of
# one that ends there. The two differ only beside a word that this side lacks.
type Places = tuple[Sequence[int], Sequence[int]]


class BracketDiff(NamedTuple):
    """The diff of two trees. Brackets are given as they are compared: by bare label and place."""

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
    """Compares trees under some parameters of EVALB."""

    def __init__(self, prm: Parameters, official: bool) -> None:
        self.prm = prm
        self.official = official
        self.scored_label = memoize(self._scored_label)
        self.is_word = memoize(lambda tag: tag not in prm.deleted)  # and not punctuation
        labels = prm.labels
        self._chains_labels = prm.labelled and not all(map(labels.is_closed, labels.partners))

    def _scored_label(self, label: str) -> str | None:
        """Return what a label is compared as, or None if its bracket does not count."""
        label = bare(label)
        if label in WRAPPERS and not self.official:
            return None
        if any(self.prm.labels.match(label, deleted) for deleted in self.prm.deleted):
            return None
        return self.prm.labels.representative(label) if self.prm.labelled else "X"

    def diff(self, pair: Pair[TreeSentence]) -> BracketDiff | None:
        """Compare two trees. Return None if the score is official and EVALB leaves them out."""
        gold_tags, system_tags = pair.gold.layer("xpos"), pair.system.layer("xpos")
        gold_places: Places
        system_places: Places
        to_compare: list[tuple[int, int]]  # the gold and system words whose tags may differ
        if self.official:
            refuse_traces(pair, self.prm)
            if not (kept := kept_words(pair, self.prm)):
                return None
            kept_in_gold, kept_in_system = kept
            golds = places_of(kept_in_gold, gold_tags)
            systems = places_of(kept_in_system, system_tags)
            gold_places, system_places = (golds, golds), (systems, systems)
            to_compare = list(zip(kept_in_gold, kept_in_system))
            aligned = gold_words = system_words = len(kept_in_gold)
        elif pair.alignment:
            gold_places, system_places = self._character_places(pair, pair.alignment)
            to_compare = [
                (word, system_word)
                for system_word, word in enumerate(pair.alignment.to_gold)
                if word >= 0 and self.is_word(gold_tags[word])
            ]
            aligned = len(to_compare)
            gold_words = sum(map(self.is_word, gold_tags))
            starts, ends = system_places
            system_words = sum(map(lt, starts, ends[1:]))  # those that take some room
        else:
            places = list(accumulate(map(self.is_word, gold_tags), initial=0))
            gold_places = system_places = places, places
            to_compare = []
            if gold_tags != system_tags:
                words = differing(gold_tags, system_tags)
                to_compare = [(word, word) for word in words if places[word] < places[word + 1]]
            aligned = gold_words = system_words = places[-1]
        wrong_tags = [
            (word, system_word)
            for word, system_word in to_compare
            if not self.prm.labels.match(gold_tags[word], system_tags[system_word])
        ]
        if not self.official and (is_untagged(gold_tags) or is_untagged(system_tags)):
            wrong_tags, aligned, gold_words, system_words = [], 0, 0, 0
        gold = self._scored(pair.gold, gold_places)
        system = self._scored(pair.system, system_places)
        if self._chains_labels:
            missing, extra = unmatched_from_the_top(gold, system, self.prm.labels)
        else:
            missing, extra = unmatched(gold, system, gold, system)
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

    def _scored(self, tree: TreeSentence, places: Places) -> list[Bracket]:
        """Return the brackets of a tree that count, as they are compared."""
        scored_label = self.scored_label
        starts, ends = places
        return [
            (name, left, right)
            for label, start, end in tree.brackets
            if (left := starts[start]) < (right := ends[end])
            and (name := scored_label(label)) is not None
        ]

    def scored_spans(self, tree: TreeSentence, places: Places) -> list[Span]:
        """Return the brackets of a tree that count, in its own word numbers."""
        starts, ends = places
        return [
            Span(bare(label), start, end)
            for label, start, end in tree.brackets
            if starts[start] < ends[end] and self.scored_label(label) is not None
        ]

    def _character_places(
        self, pair: Pair[TreeSentence], alignment: Alignment
    ) -> tuple[Places, Places]:
        """Return the places of two trees with different tokens, counted in characters."""
        before = characters_before(pair, alignment, self.prm.deleted)
        past_the_end = before[-1] + 1  # for a bracket that runs on into the next gold sentence

        def places(extents: list[tuple[int, int]]) -> Places:
            starts = [before[start] for start, _ in extents]
            return starts, [0, *(before[end] for _, end in extents), past_the_end]

        return places(alignment.gold_extents), places(alignment.system_extents)

    def evalb_drops(self, pair: Pair[TreeSentence], diff: BracketDiff) -> bool:
        """Return whether EVALB would leave out a sentence."""
        if not pair.in_step:
            return True
        gold, system = pair.gold, pair.system
        # A shortcut for the usual sentence, in which both sides delete the same words.
        if not pair.alignment and not gold.notes and not system.notes:
            tags = system.tags["xpos"]
            deletes_the_same = tags == gold.tags["xpos"] or (
                diff.gold_tags == sum(map(self.is_word, tags))
                and self.prm.deleted.isdisjoint([tags[word] for _, word in diff.wrong_tags])
            )
            if deletes_the_same and diff.gold_tags > 0 and " " not in "".join(gold.words):
                return False
        return not kept_words(pair, self.prm)


def characters_before(pair: Pair, alignment: Alignment, punctuation: Container[str]) -> list[int]:
    """Return, for each offset in a pair's text, how many characters before it are in words.

    Gold's tags say what is punctuation. The system's count only for text that gold lacks.
    """
    gold, system = alignment.gold_extents, alignment.system_extents
    room = [0] * max((end for _, end in [*gold, *system]), default=0)
    for extents, tree in ((system, pair.system), (gold, pair.gold)):
        for (start, end), tag in zip(extents, tree.layer("xpos")):
            room[start:end] = [0 if tag in punctuation else 1] * (end - start)
    return list(accumulate(room, initial=0))


def items_for[T](
    wrong: Sequence[Bracket], scored: Sequence[Bracket], items: Sequence[T]
) -> list[T]:
    """Return the item for each wrong bracket, given one for each scored bracket of a tree.

    Of two brackets that are compared as the same, the outer is the wrong one.
    """
    unclaimed: dict[Bracket, list[T]] = {bracket: [] for bracket in wrong}
    for bracket, item in zip(scored, items):
        if bracket in unclaimed:
            unclaimed[bracket].append(item)
    return [unclaimed[bracket].pop() for bracket in wrong]


def places_of(kept: list[int], tags: list[str]) -> list[int]:
    """Return, for each word boundary, how many of the kept words stand before it."""
    return [bisect_left(kept, boundary) for boundary in range(len(tags) + 1)]


def is_untagged(tags: list[str]) -> bool:
    """Return whether a tree has no tags, other than those that punctuation is given by its form."""
    return "_" in tags and not any(map(str.isalpha, tags))


def unmatched_from_the_top(
    gold: list[Bracket], system: list[Bracket], labels: Equated
) -> tuple[list[Bracket], list[Bracket]]:
    """Return the missing and the extra brackets, where A matches B and B matches C but A not C.

    Such labels have no key to be compared by, and the order of matching matters. As in EVALB,
    each gold bracket from the outermost down takes the outermost that it matches.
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
    extra = [(label, *span) for span, span_labels in unclaimed.items() for label in span_labels]
    return missing[::-1], extra[::-1]


def crossings(missing: list[Bracket], extra: list[Bracket]) -> int:
    """Return how many system brackets cross a gold one. Only wrong ones can."""
    crossing = 0
    for _, start, end in extra:
        for _, gold_start, gold_end in missing:
            if gold_start < start < gold_end < end or start < gold_start < end < gold_end:
                crossing += 1
                break
    return crossing
