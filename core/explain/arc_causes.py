"""Groups wrong arcs under the decisions that produced them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from misparse.core.explain.causes import Causes
from misparse.core.explain.graph import Graph, ancestors
from misparse.core.model import ROOT


@dataclass
class ArcDiff:
    """Both analyses of a sentence, by gold word."""

    gold: Graph
    heads: Sequence[int]  # the system's
    roles: Sequence[frozenset[str]]  # of the system's relations
    gold_relations: Sequence[str]  # as they are scored
    relations: Sequence[str]
    wrong: list[int]

    def moved(self, word: int) -> bool:
        return self.heads[word] != self.gold.heads[word]

    def either(self, role: str, word: int) -> bool:
        return role in self.gold.roles[word] or role in self.roles[word]

    def both(self, role: str, word: int) -> bool:
        return role in self.gold.roles[word] and role in self.roles[word]


class ArcCauses:
    """`groups` holds the wrong words of each cause."""

    def __init__(self, diff: ArcDiff) -> None:
        self.diff = diff
        self.causes = Causes(diff.wrong)
        self.usurper: dict[int, int] = {}  # for a gold head, the word below it that took its place
        # For two heads that were confused, the word to blame.
        self._stand_ins: dict[tuple[int, int], int] = {}
        if len(diff.wrong) > 1:
            self._find_inversions()
            self._find_displaced()
            self._find_moved_together()
            self._find_followers()
        self.groups = self.causes.groups()

    def _confuse(self, word: int, stand_in: int) -> None:
        self.causes.join(word, stand_in)
        self._stand_ins[word, stand_in] = self._stand_ins[stand_in, word] = word

    def _find_inversions(self) -> None:
        """A word hung below its own dependent cannot be repaired alone: that makes a cycle."""
        diff, gold, wrong = self.diff, self.diff.gold, self.causes.of
        for word in diff.wrong:
            head = diff.heads[word]
            if gold.heads[word] == ROOT:
                above = list(ancestors(diff.heads, word))[-1:]
            elif head != gold.heads[word] and gold.dominates(word, head):
                below = set(gold.below(gold.children[word]))
                above = list(takewhile(below.__contains__, ancestors(diff.heads, word)))
            else:
                continue
            if above and above[-1] in wrong and above[-1] != word:
                self.usurper[word] = above[-1]
                self._confuse(word, above[-1])
                self._stand_ins[word, head] = word

    def _find_displaced(self) -> None:
        """A word that took another's place: as the one subject, say, or as a phrase's head."""
        diff, gold = self.diff, self.diff.gold
        holders: dict[tuple[int, str], list[int]] = {}
        for word in diff.wrong:
            holders.setdefault((gold.heads[word], diff.gold_relations[word]), []).append(word)
        for word in diff.wrong:
            for holder in holders.get((diff.heads[word], diff.relations[word]), ()):
                if gold.heads[word] == holder or diff.heads[holder] == word:
                    self._confuse(holder, word)
                elif "unique" in gold.roles[holder] or self._swapped(word, holder):
                    self.causes.join(holder, word)

    def _swapped(self, word: int, other: int) -> bool:
        diff = self.diff
        same_head = not diff.moved(word) and not diff.moved(other)
        return same_head and diff.relations[other] == diff.gold_relations[word]

    def _find_moved_together(self) -> None:
        """Dependents go with a confused head; conjuncts and premodifiers with each other."""
        diff, gold = self.diff, self.diff.gold
        first: dict[tuple[object, ...], int] = {}
        inverted = {*self.usurper, *self.usurper.values()}
        for word in filter(diff.moved, diff.wrong):
            heads = gold.heads[word], diff.heads[word]
            keys: list[tuple[object, ...]] = []
            if heads in self._stand_ins:
                self.causes.join(word, self._stand_ins[heads])
            elif word in inverted:
                continue
            elif diff.both("premodifier", word):
                keys = [("noun phrase", part) for part in (word, *heads)]
            elif diff.either("conjunct", word):
                keys = [("conjuncts", *heads)]
                keys += [("gold list", heads[0])] if "conjunct" in gold.roles[word] else []
                keys += [("system list", heads[1])] if "conjunct" in diff.roles[word] else []
            elif any(diff.either(role, word) for role in ("name", "fixed", "parataxis")):
                keys = [("series", *heads)]
            for key in keys:
                self.causes.join(word, first.setdefault(key, word))

    def _find_followers(self) -> None:
        """Function words and punctuation join the error of a head, but never link two errors."""
        diff, gold, causes = self.diff, self.diff.gold, self.causes

        def is_minor(word: int) -> bool:
            return not gold.roles[word].isdisjoint(("function_word", "punctuation", "premodifier"))

        for group in causes.groups():
            if all(map(is_minor, group)):
                leaders = (self._leader(word) for word in group)
                leader = next((w for w in leaders if w is not None and w not in group), None)
                if leader is not None:
                    causes.join(group[0], leader)
        # Quotes and brackets come in pairs.
        first: dict[tuple[int, int], int] = {}
        for word in diff.wrong:
            if len(causes.of[word]) == 1 and diff.both("punctuation", word):
                causes.join(word, first.setdefault((gold.heads[word], diff.heads[word]), word))

    def _leader(self, word: int) -> int | None:
        diff, gold = self.diff, self.diff.gold
        gold_head, head = gold.heads[word], diff.heads[word]
        for leader in (gold_head, head):
            if leader not in self.causes.of:
                continue
            if "punctuation" in gold.roles[word]:
                follows = diff.moved(leader) or diff.either("conjunct", leader)
            elif diff.either("conjunction", word):
                follows = diff.either("conjunct", leader)
            elif gold_head == head:  # as `case` becomes `mark` when its noun becomes a clause
                relabelled = diff.relations[leader] != diff.gold_relations[leader]
                follows = relabelled and "function_word" in gold.roles[word]
            elif leader == head:  # torn out of a phrase, the leader took this word along
                follows = gold.heads[leader] == gold_head != diff.heads[leader]
            else:  # sunk into a phrase, the leader lost this word to the phrase's head
                follows = diff.heads[leader] == head != gold.heads[leader]
            if follows:
                return leader
        # Where a conjunction hangs on the first conjunct, it moves with the one that it announces.
        if diff.either("conjunction", word):
            for leader in diff.wrong:
                same_move = (gold.heads[leader], diff.heads[leader]) == (gold_head, head)
                if same_move and diff.either("conjunct", leader):
                    return leader
        return None
