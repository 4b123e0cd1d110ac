"""Turns each group of wrong arcs into an error, with its class and explanation."""

from misparse.core.align.pairs import Pair
from misparse.core.errors import wording
from misparse.core.errors.classes import Direction, ErrorClass
from misparse.core.errors.classifier import Change, Difference, Kind, Reading, classify
from misparse.core.errors.error import Error, Site
from misparse.core.formalisms.dependency.causes import ArcDiff
from misparse.core.formalisms.dependency.tree import ancestors
from misparse.core.model.items import NOWHERE, ROOT, Arc
from misparse.core.model.quoting import quote
from misparse.core.model.shapes import DependencySentence

MINOR_ROLES = frozenset({"function_word", "punctuation"})
# The classes that are about one word, and not about its whole phrase.
ONE_WORD_CLASSES = frozenset(
    {ErrorClass.PUNCTUATION, ErrorClass.FUNCTION_WORD, ErrorClass.FIXED_EXPRESSION}
)
# The classes whose explanation names the two heads, and need not say what the relation is.
PLAIN_CLASSES = wording.MODIFYING | {ErrorClass.PP_ATTACHMENT, ErrorClass.PUNCTUATION}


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
        direction = None
        start, end = word, word + 1
        if word in self.promoted:
            promoted = self.promoted[word]
            class_ = classify(self._inversion(word, promoted))
            text = self._explain_inversion(word, promoted)
            start, end = min(word, promoted), max(word, promoted) + 1
        elif self.diff.moved(word):
            class_ = classify(self._move(word))
            direction = self._direction(word)
            if class_ not in ONE_WORD_CLASSES:
                is_conjunct = "conjunct" in self.gold.roles[word]
                start, end = self.gold.phrase(word, ["conjunction"] if is_conjunct else [])
            phrase = quote(gold.words, start, end)
            text = self._explain_move(class_, word, phrase, direction)
        else:
            class_ = classify(self._relabelling(word))
            text = self._explain_relabelling(group)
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
        return Difference(
            Change.MOVED,
            gold,
            system,
            heads_form_genitive=is_relative and tree.form_genitive(gold_head, system_head),
            heads_are_coordinated=tree.are_coordinated(gold_head, system_head),
        )

    def _inversion(self, word: int, promoted: int) -> Difference:
        """Describe for the classifier a head whose place a word below it took."""
        heads = self.gold.heads
        roles, system_roles = self.gold.roles[promoted], self.diff.system_roles[word]
        parent = heads[promoted]
        is_near = parent == word or (parent >= 0 and heads[parent] == word)
        return Difference(
            Change.INVERTED,
            Reading(roles, inside_np=is_near and "premodifier" in roles),
            Reading(system_roles, "premodifier" in system_roles, is_root=heads[word] == ROOT),
        )

    def _relabelling(self, word: int) -> Difference:
        """Describe a word with the wrong relation for the classifier."""
        gold, system = Reading(self.gold.roles[word]), Reading(self.diff.system_roles[word])
        return Difference(Change.RELABELLED, gold, system)

    def _name(self, word: int) -> str:
        return quote(self.pair.gold.words, word)

    def _system_head_name(self, word: int) -> str:
        system = self.pair.system
        return quote(system.words, system.heads[self.to_system[word]])

    def _system_label(self, word: int) -> str:
        return self.pair.system.relations[self.to_system[word]]

    def _gloss(self, relation: str, with_label: bool) -> str:
        """Return a relation in words, as in "the subject" or "the subject (nsubj)"."""
        glosses = self.gold.scheme.glosses
        gloss = glosses.get(relation) or glosses.get(relation.split(":")[0])
        if not gloss:
            return relation
        return f"{gloss} ({relation})" if with_label else gloss

    def _explain_relabelling(self, group: list[int]) -> str:
        """Explain the wrong relations of one or two dependents of the same head."""
        tree, labels = self.gold, self.pair.gold.relations
        major = [word for word in group if MINOR_ROLES.isdisjoint(tree.roles[word])] or group
        words = [word for word in major if not self.diff.moved(word)][:2]
        head = tree.heads[words[0]]
        words = [word for word in words if tree.heads[word] == head]
        truth = " and ".join(
            f"{self._name(word)} is {self._gloss(labels[word], with_label=True)}" for word in words
        )
        if head >= 0:
            truth += f" of {self._name(head)}"
        pronoun = "them" if len(words) > 1 else "it"
        given = " and ".join(self._system_label(word) for word in words)
        return f"{truth}. The parser labelled {pronoun} {given}."

    def _explain_inversion(self, word: int, promoted: int) -> str:
        if self.gold.heads[word] == ROOT:
            phrase = "the sentence"
        else:
            start, end = self.gold.phrase(word, without=["conjunction", "case"])
            phrase = quote(self.pair.gold.words, start, end)
        name = self._name(word)
        relation = self._gloss(self._system_label(word), with_label=False)
        return (
            f"{name} heads {phrase}. The parser chose {self._name(promoted)}, "
            f"and made {name} {relation} of {self._system_head_name(word)}."
        )

    def _explain_move(
        self, class_: ErrorClass, word: int, phrase: str, direction: Direction | None
    ) -> str:
        gold_head, system_head = self.diff.heads(word)
        gold_name = self._name(gold_head) if gold_head >= 0 else ""
        system_name = self._system_head_name(word) if system_head >= 0 else ""
        label, relabelled = self._system_label(word), self.diff.relabelled(word)
        if gold_name and system_name:
            gold_name, system_name = wording.told_apart(
                gold_name, gold_head, system_name, system_head
            )
            if class_ in PLAIN_CLASSES:
                text = wording.attachment(class_, phrase, gold_name, system_name, direction)
                # A PP's relation follows from its head, so it is not worth a mention.
                if relabelled and class_ != ErrorClass.PP_ATTACHMENT:
                    text += f", as {label}"
                return f"{text}."

        if not gold_name:
            truth = f"{self._name(word)} heads the sentence"
        elif "conjunct" in self.gold.roles[word]:
            truth = f"{phrase} is coordinated with {gold_name}"
        else:
            relation = self._gloss(self.pair.gold.relations[word], with_label=relabelled)
            truth = f"{phrase} is {relation} of {gold_name}"

        if system_head == ROOT:
            mistake = "made it a root"
        elif not system_name:
            mistake = "gave it no head"
        elif "conjunct" in self.diff.system_roles[word]:
            mistake = f"coordinated it with {system_name}"
        elif relabelled:
            mistake = f"made it {self._gloss(label, with_label=True)} of {system_name}"
        else:
            mistake = wording.attached_to(system_name, direction)
        return f"{truth}. The parser {mistake}."
