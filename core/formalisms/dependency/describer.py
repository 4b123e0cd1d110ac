"""Turns each group of wrong arcs into an error, with its class and explanation."""

from misparse.core.align.pairs import Pair
from misparse.core.errors.classes import Direction, ErrorClass
from misparse.core.errors.classifier import LINKS, Change, Difference, Kind, Reading, classify
from misparse.core.errors.error import Error, Site
from misparse.core.formalisms.dependency.causes import ArcDiff
from misparse.core.formalisms.dependency.explanation import MINOR_ROLES, Explanation
from misparse.core.formalisms.dependency.tree import ancestors
from misparse.core.model.items import NOWHERE, ROOT, Arc
from misparse.core.model.shapes import DependencySentence

# The classes that are about one word, and not about its whole phrase.
ONE_WORD_CLASSES = frozenset(
    {ErrorClass.PUNCTUATION, ErrorClass.FUNCTION_WORD, ErrorClass.FIXED_EXPRESSION}
)


def arc_of(sentence: DependencySentence, word: int) -> Arc:
    """Return the arc from a word to its head."""
    return Arc(sentence.relations[word], word, sentence.heads[word])


def site_of(sentence: DependencySentence, word: int) -> Site:
    """Return what a sentence says of a word and its head."""
    head = sentence.heads[word]
    head_label = sentence.relations[head] if head >= 0 else None
    return Site(sentence.relations[word], word, head, head_label)


class Describer:
    """Describes the errors of one sentence. `promoted` is that of `ArcCauses`."""

    def __init__(
        self,
        pair: Pair[DependencySentence],
        to_system: list[int],
        diff: ArcDiff,
        promoted: dict[int, int],
    ) -> None:
        self.pair = pair
        self.to_system = to_system
        self.diff = diff
        self.gold = diff.gold
        self.promoted = promoted

    def error(self, group: list[int]) -> Error:
        """Return the error that owns the arcs of a group of wrong words."""
        gold, system, to_system = self.pair.gold, self.pair.system, self.to_system
        word = group[0] if len(group) == 1 else min(group, key=self._precedence)
        promoted = self.promoted.get(word)
        if promoted is not None:
            difference = self._inversion(word, promoted)
        elif self.diff.moved(word):
            difference = self._move(word)
        else:
            difference = self._relabelling(word)
        heart = [word] if promoted is None else [word, promoted]
        auxiliary = self._misread_auxiliary(heart, group)
        verb = self._mistagged_verb(heart)
        swaps_copula = promoted is not None and self._swaps_around_copula(word, promoted)
        difference.auxiliary_differs = auxiliary is not None or swaps_copula
        difference.verb_differs = verb is not None
        class_ = classify(difference)

        explanation = Explanation(self.pair, to_system, self.diff)
        direction = None
        start, end = min(heart), max(heart) + 1
        if auxiliary is not None:
            text = explanation.of_auxiliary(auxiliary, word)
        elif swaps_copula:
            text = explanation.of_swapped_predicate(*heart)
        elif verb is not None:
            text = explanation.of_mistagged_verb(verb, verb if verb in group else word)
        elif promoted is not None:
            text = explanation.of_inversion(class_, word, promoted)
        elif self.diff.moved(word):
            direction = self._direction(word)
            if class_ not in ONE_WORD_CLASSES:
                is_conjunct = "conjunct" in self.gold.roles[word]
                start, end = self.gold.phrase(word, ["conjunction"] if is_conjunct else [])
            text = explanation.of_move(class_, word, start, end, direction)
        else:
            text = explanation.of_relabelling(word, group)
        return Error(
            class_,
            text,
            start,
            end,
            site_of(gold, word),
            site_of(system, to_system[word]),
            direction,
            [arc_of(gold, member) for member in group],
            [arc_of(system, to_system[member]) for member in group],
        )

    def _precedence(self, word: int) -> tuple[int, ...]:
        """Return a sort key that puts first the word most likely to have caused the rest."""
        depth = len(ancestors(self.gold.heads, word))
        return (
            word not in self.promoted,
            not MINOR_ROLES.isdisjoint(self.gold.roles[word]),
            not self.diff.moved(word),
            not self.diff.either("conjunct", word),
            not self.diff.either("expletive", word),
            depth,
        )

    def _direction(self, word: int) -> Direction | None:
        gold_head, system_head = self.diff.heads(word)
        if self.gold.dominates(system_head, gold_head):
            return Direction.HIGH
        if self.gold.dominates(gold_head, system_head):
            return Direction.LOW
        return None

    def _move(self, word: int) -> Difference:
        """Describe a word on the wrong head for the classifier."""
        tree = self.gold
        gold_head, system_head = self.diff.heads(word)
        roles, system_roles = tree.roles[word], self.diff.system_roles[word]
        kinds = set(roles)
        if tree.is_pp(word):
            kinds.add(Kind.PP)
        is_relative = tree.is_relative(word)
        if is_relative:
            kinds.add(Kind.RELATIVE)
        else:
            kinds.discard(Kind.RELATIVE)
        gold = Reading(
            kinds,
            inside_np=tree.would_be_inside_np(word, roles, gold_head),
            is_root=gold_head == ROOT,
            upos=tree.upos(word),
        )
        system = Reading(
            system_roles,
            inside_np=tree.would_be_inside_np(word, system_roles, system_head),
            is_root=system_head == ROOT,
            has_head=system_head != NOWHERE,
        )
        if Kind.PP in kinds and not tree.is_nominal(system_head):
            system.inside_np = False
        return Difference(
            Change.MOVED,
            gold,
            system,
            heads_form_genitive=is_relative and tree.form_genitive(gold_head, system_head),
            heads_are_coordinated=tree.are_coordinated(gold_head, system_head),
        )

    def _inversion(self, word: int, promoted: int) -> Difference:
        """Describe for the classifier a head whose place a word below it took."""
        tree = self.gold
        path = tree.path_up(promoted, word)
        gold, system = self._inverted(promoted), self._inverted(word)
        system.is_root = tree.heads[word] == ROOT
        if "peripheral" in tree.roles[path[-1]]:
            # An interjection or a vocative forms no phrase with its head.
            return Difference(Change.INVERTED, Reading(), Reading(is_root=system.is_root))
        # A relation says how the two words are joined only if it leads from one to the other.
        gold.kinds |= tree.roles[path[-1]] if len(path) == 1 else tree.roles[path[-1]] & LINKS
        gold.inside_np = len(path) <= 2 and "premodifier" in tree.roles[promoted]
        system.inside_np = "premodifier" in self.diff.system_roles[word]
        if self.diff.system_heads[word] == promoted:
            system.kinds |= self.diff.system_roles[word]
        return Difference(Change.INVERTED, gold, system)

    def _inverted(self, word: int) -> Reading:
        """Describe one word of an inverted pair as a predicate, a noun or neither."""
        upos = self.gold.upos(word)
        if self.gold.is_predicate(word):
            return Reading({Kind.PREDICATE}, upos=upos)
        stands_for_noun = upos in ("DET", "ADJ") and "np" in self.gold.roles[word]
        return Reading(upos="NOUN" if stands_for_noun else upos)

    def _misread_auxiliary(self, heart: list[int], group: list[int]) -> int | None:
        """Return a word at or just below an error's heart that is an auxiliary on one side."""
        for word in heart:
            if self.diff.auxiliary_differs(word):
                return word
        for word in group:
            if self.gold.heads[word] in heart and self.diff.auxiliary_differs(word):
                return word
        return None

    def _mistagged_verb(self, heart: list[int]) -> int | None:
        """Return the mistagged verb that accounts for the words at the heart of an error."""
        if not self.diff.mistagged_verbs:
            return None
        if len(heart) == 1:
            return self.diff.mistagged_verb_behind(heart[0])
        return next((word for word in heart if word in self.diff.mistagged_verbs), None)

    def _swaps_around_copula(self, word: int, promoted: int) -> bool:
        """Return whether the subject and the predicate of a copula changed places."""
        return (
            promoted in self.gold.children_with("subject", word)
            and "subject" in self.diff.system_roles[word]
            and self.diff.system_heads[word] == promoted
            and bool(self.gold.children_with("copula", word))
        )

    def _relabelling(self, word: int) -> Difference:
        """Describe a word with the wrong relation for the classifier."""
        gold, system = Reading(self.gold.roles[word]), Reading(self.diff.system_roles[word])
        return Difference(Change.RELABELLED, gold, system)
