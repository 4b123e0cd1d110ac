"""Groups wrong arcs under the decisions that produced them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from misparse.core.errors.causes import Causes
from misparse.core.formalisms.dependency.tree import DependencyTree, ancestors
from misparse.core.model.items import ROOT

# Words in these roles go wrong when their head does, and are seldom the cause.
FOLLOWER_ROLES = frozenset({"function_word", "punctuation", "premodifier"})
AUXILIARY_ROLES = frozenset({"auxiliary", "copula"})
# A word can have one of these roles only under a head of the right part of speech.
SELECTED_ROLES = ("core", "premodifier", "function_word")


@dataclass
class ArcDiff:
    """Both analyses of a sentence. Every list goes by gold's words."""

    gold: DependencyTree
    system_heads: Sequence[int]
    system_roles: Sequence[frozenset[str]]
    gold_relations: Sequence[str]  # as they are scored
    system_relations: Sequence[str]
    wrong: list[int]  # the words with a wrong head or relation
    mistagged_verbs: set[int]  # the words that are tagged as a verb on one side only

    def heads(self, word: int) -> tuple[int, int]:
        """Return a word's head in gold and in the system."""
        return self.gold.heads[word], self.system_heads[word]

    def moved(self, word: int) -> bool:
        """Return whether a word has the wrong head."""
        return self.system_heads[word] != self.gold.heads[word]

    def relabelled(self, word: int) -> bool:
        """Return whether a word has the wrong relation."""
        return self.system_relations[word] != self.gold_relations[word]

    def either(self, role: str, word: int) -> bool:
        """Return whether a word has a role on at least one side."""
        return role in self.gold.roles[word] or role in self.system_roles[word]

    def both(self, role: str, word: int) -> bool:
        """Return whether a word has a role on both sides."""
        return role in self.gold.roles[word] and role in self.system_roles[word]

    def auxiliary_differs(self, word: int) -> bool:
        """Return whether a word is an auxiliary, or a copula, on one side only."""
        gold, system = self.gold.roles[word], self.system_roles[word]
        if gold & AUXILIARY_ROLES == system & AUXILIARY_ROLES:
            return False
        if gold & AUXILIARY_ROLES and system & AUXILIARY_ROLES:
            return True  # a copula for a passive's auxiliary, or the reverse
        # An auxiliary taken for a marker, say, is only one function word for another.
        return not self.both("function_word", word)

    def mistagged_verb_behind(self, word: int) -> int | None:
        """Return the mistagged verb that accounts for a wrong arc: its word, or one of its heads.

        An adjunct can go to the wrong head whatever the tags are, so no tag accounts for that.
        """
        if word in self.mistagged_verbs and self.relabelled(word):
            return word
        for head in self.heads(word):
            if head in self.mistagged_verbs:
                is_selected = any(self.either(role, word) for role in SELECTED_ROLES)
                return head if is_selected or not self.moved(word) else None
        return None


class ArcCauses:
    """Sorts a sentence's wrong words into `groups`, one for each cause."""

    def __init__(self, diff: ArcDiff) -> None:
        self.diff = diff
        self.causes = Causes(diff.wrong)
        # For a gold head, the word below it that the system put in its place.
        self.promoted: dict[int, int] = {}
        # For two heads that were confused, the word whose error that is.
        self._confused: dict[tuple[int, int], int] = {}
        if len(diff.wrong) > 1:
            self._join_inversions()
            self._join_displaced()
            self._join_expletives()
            self._join_around_mistagged_verbs()
            self._join_moved_together()
            self._join_followers()
            self._join_paired_punctuation()
        self.groups = self.causes.groups()

    def _confuse(self, word: int, replacement: int) -> None:
        """Record that the system took one word for another as a head."""
        self.causes.join(word, replacement)
        self._confused[word, replacement] = word
        self._confused[replacement, word] = word

    def _join_inversions(self) -> None:
        """Join a word that hangs below its own dependent to the word that took its place.

        Neither can be repaired alone, since that would make a cycle.
        """
        diff, gold = self.diff, self.diff.gold
        for word in diff.wrong:
            gold_head, system_head = diff.heads(word)
            if gold_head == ROOT:
                above = ancestors(diff.system_heads, word)
            elif system_head != gold_head and gold.dominates(word, system_head):
                below = gold.subtrees(gold.children[word])
                above = []
                for ancestor in ancestors(diff.system_heads, word):
                    if ancestor not in below:
                        break
                    above.append(ancestor)
            else:
                continue
            if above and above[-1] in self.causes and above[-1] != word:
                self.promoted[word] = above[-1]
                self._confuse(word, above[-1])
                self._confused[word, system_head] = word

    def _join_displaced(self) -> None:
        """Join a word to the one whose place it took: as the subject, say, or as a head."""
        diff, gold = self.diff, self.diff.gold
        holders: dict[tuple[int, str], list[int]] = {}
        for word in diff.wrong:
            holders.setdefault((gold.heads[word], diff.gold_relations[word]), []).append(word)
        for word in diff.wrong:
            for holder in holders.get((diff.system_heads[word], diff.system_relations[word]), ()):
                if gold.heads[word] == holder or diff.system_heads[holder] == word:
                    self._confuse(holder, word)
                elif "unique" in gold.roles[holder] or self._swapped_labels(word, holder):
                    self.causes.join(holder, word)

    def _swapped_labels(self, word: int, other: int) -> bool:
        diff = self.diff
        if diff.moved(word) or diff.moved(other):
            return False
        return diff.system_relations[other] == diff.gold_relations[word]

    def _join_expletives(self) -> None:
        """Join a relabelled expletive to the relabelled subject that it stands for."""
        diff = self.diff
        for word in diff.wrong:
            head = diff.gold.heads[word]
            if head >= 0 and head == diff.system_heads[word] and diff.either("expletive", word):
                for sister in diff.gold.children[head]:
                    is_relabelled = sister in self.causes and not diff.moved(sister)
                    if is_relabelled and diff.either("subject", sister):
                        self.causes.join(word, sister)

    def _join_around_mistagged_verbs(self) -> None:
        """Join the wrong arcs that follow from one word being a verb on one side only."""
        if not self.diff.mistagged_verbs:
            return
        first_for_verb: dict[int, int] = {}
        for word in self.diff.wrong:
            if (verb := self.diff.mistagged_verb_behind(word)) is not None:
                self.causes.join(word, first_for_verb.setdefault(verb, word))

    def _join_moved_together(self) -> None:
        """Join dependents to a confused head, and conjuncts or premodifiers to each other."""
        diff = self.diff
        first_with_key: dict[Hashable, int] = {}
        inverted = {*self.promoted, *self.promoted.values()}
        for word in filter(diff.moved, diff.wrong):
            heads = diff.heads(word)
            if heads in self._confused:
                self.causes.join(word, self._confused[heads])
            elif word not in inverted:
                for key in self._constructions(word):
                    self.causes.join(word, first_with_key.setdefault(key, word))

    def _constructions(self, word: int) -> list[Hashable]:
        """Return a key for each noun phrase, list or series that a moved word rearranges."""
        diff = self.diff
        gold_head, system_head = diff.heads(word)
        if diff.both("premodifier", word):
            return [("noun phrase", part) for part in (word, gold_head, system_head)]
        if diff.either("conjunct", word):
            keys: list[Hashable] = [("conjuncts", gold_head, system_head)]
            if "conjunct" in diff.gold.roles[word]:
                keys.append(("gold list", gold_head))
            if "conjunct" in diff.system_roles[word]:
                keys.append(("system list", system_head))
            return keys
        if any(diff.either(role, word) for role in ("name", "fixed", "parataxis")):
            return [("series", gold_head, system_head)]
        return []

    def _join_followers(self) -> None:
        """Join function words and punctuation to the error of a head, but never to two errors."""
        roles = self.diff.gold.roles
        for group in self.causes.groups():
            if any(FOLLOWER_ROLES.isdisjoint(roles[word]) for word in group):
                continue
            for word in group:
                leader = self._leader(word)
                if leader is not None and leader not in group:
                    self.causes.join(group[0], leader)
                    break

    def _join_paired_punctuation(self) -> None:
        """Join marks that moved alike, since quotes and brackets come in pairs."""
        diff = self.diff
        first_with_heads: dict[tuple[int, int], int] = {}
        for word in diff.wrong:
            if self.causes.is_alone(word) and diff.both("punctuation", word):
                self.causes.join(word, first_with_heads.setdefault(diff.heads(word), word))

    def _leader(self, word: int) -> int | None:
        """Return the wrong word whose error made this one go wrong too, if there is one."""
        diff = self.diff
        for head in diff.heads(word):
            if head in self.causes and self._follows(word, head):
                return head
        # Where a conjunction hangs on the first conjunct, it moves with the conjunct after it.
        if diff.either("conjunction", word):
            for other in diff.wrong:
                if diff.heads(other) == diff.heads(word) and diff.either("conjunct", other):
                    return other
        return None

    def _follows(self, word: int, leader: int) -> bool:
        """Return whether a word's error follows from that of its gold or system head."""
        diff, roles = self.diff, self.diff.gold.roles[word]
        gold_head, system_head = diff.heads(word)
        if "punctuation" in roles:
            return diff.moved(leader) or diff.either("conjunct", leader)
        if diff.either("conjunction", word):
            return diff.either("conjunct", leader)
        if gold_head == system_head:  # as `case` becomes `mark` when its noun becomes a clause
            return diff.relabelled(leader) and "function_word" in roles
        if leader == system_head:  # the leader left a phrase, and took this word along
            return diff.moved(leader) and diff.gold.heads[leader] == gold_head
        if diff.relabelled(leader) and "premodifier" in diff.system_roles[leader]:
            # The leader became a premodifier, so this word went to a noun above it.
            return system_head in ancestors(diff.system_heads, leader)
        # The leader became part of a phrase, and lost this word to the head of that phrase.
        return diff.moved(leader) and diff.system_heads[leader] == system_head
