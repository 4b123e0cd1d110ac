"""Merges the causes of wrong brackets that could not be repaired one without the other."""

from collections.abc import Sequence

from misparse.core.errors.classifier import is_verb_on_one_side
from misparse.core.formalisms.constituency.causes import Cause, Shape, WrongBracket
from misparse.core.formalisms.constituency.phrases import Phrases
from misparse.core.formalisms.constituency.relabelling import first_different_labels
from misparse.core.model.tree import Node


def changes_sentence_type(cause: Cause, gold: Phrases, system: Phrases) -> bool:
    """Return whether a cause gives the whole sentence another label, as a heading for a clause."""
    if cause.shape not in (Shape.RELABELLED, Shape.ALONE):
        return False
    bracket = cause.brackets[0]
    tree = gold if bracket.missing else system
    if not tree.is_whole(bracket.node):
        return False
    labels = first_different_labels(gold, system, bracket)
    return labels is not None and not gold.roles.sentence.isdisjoint(labels)


class Consequences:
    """Gives each cause the other causes that follow from it. Those that remain are `causes`."""

    def __init__(
        self,
        causes: list[Cause],
        gold: Phrases,
        system: Phrases,
        wrong_tags: Sequence[tuple[int, int]],
    ) -> None:
        self.causes = causes
        self.gold = gold
        self.system = system
        if len(causes) == 1 and not wrong_tags:
            return
        self.owner = {bracket.node: cause for cause in causes for bracket in cause.brackets}
        self._merge_stacks()
        for word, system_word in wrong_tags:
            self._merge_around_verb(gold.leaf_near(word), system.leaf_near(system_word))
        for cause in causes.copy():
            if self._is_fragment(cause) and (owner := self._neighbour_behind(cause)):
                self._absorb(owner, cause)

    def _tree(self, bracket: WrongBracket) -> Phrases:
        return self.gold if bracket.missing else self.system

    def _absorb(self, owner: Cause, consequence: Cause) -> None:
        self.causes.remove(consequence)
        for bracket in consequence.owned():
            owner.consequences.append(bracket)
            self.owner[bracket.node] = owner

    def _merge_stacks(self) -> None:
        """Add each lone bracket to the relabelling of the same words."""
        relabelled = {
            (cause.brackets[0].start, cause.brackets[0].end): cause
            for cause in self.causes
            if cause.shape is Shape.RELABELLED
        }
        for cause in self.causes.copy():
            first = cause.brackets[0]
            owner = relabelled.get((first.start, first.end))
            if owner and cause.shape is Shape.ALONE and all(map(first.stacks_on, cause.brackets)):
                self._absorb(owner, cause)

    def _merge_around_verb(self, gold_leaf: Node, system_leaf: Node) -> None:
        """If a wrong tag made or lost a verb phrase, merge the causes around its word."""
        upos, roles = self.gold.scheme.upos, self.gold.roles
        gold_upos, system_upos = upos.get(gold_leaf.label, "_"), upos.get(system_leaf.label, "_")
        if not is_verb_on_one_side(gold_upos, system_upos):
            return
        verb, other = (gold_leaf, system_leaf) if gold_upos == "VERB" else (system_leaf, gold_leaf)
        phrase = verb.parent
        if not phrase or phrase.label not in roles.vp or phrase not in self.owner:
            return
        owner = self.owner[phrase]
        if owner.mistagged_verb:
            return
        owner.mistagged_verb = gold_leaf, system_leaf
        place = self.gold.starts[gold_leaf.start]
        for cause in self.causes.copy():
            if cause.mistagged_verb:
                continue
            holds_word = any(bracket.node is other.parent for bracket in cause.brackets)
            is_headed_by_word = cause.shape in (Shape.RELABELLED, Shape.ALONE) and any(
                bracket.head == place and not self._is_heading(bracket)
                for bracket in cause.brackets
            )
            # The verb's subject or object may have been run together with it.
            is_run_together = cause.shape is Shape.ALONE and all(
                bracket.node.parent in (phrase, phrase.parent)
                and self._is_flat_in(bracket, other.parent)
                for bracket in cause.brackets
            )
            if holds_word or is_headed_by_word or is_run_together:
                self._absorb(owner, cause)

    def _is_flat_in(self, bracket: WrongBracket, phrase: Node | None) -> bool:
        """Return whether the other side has all of a bracket's words directly under a phrase."""
        other = self.system if bracket.missing else self.gold
        return all(leaf.parent is phrase for leaf in other.between(bracket.start, bracket.end))

    def _is_heading(self, bracket: WrongBracket) -> bool:
        """Return whether a bracket marks a heading or the like, which need have no verb."""
        label, roles = bracket.node.label, self.gold.roles
        return label in roles.sentence and label not in roles.clause

    def _is_fragment(self, cause: Cause) -> bool:
        """Return whether a cause regroups no words: it is a label, or a bracket over one thing."""
        if cause.mistagged_verb or changes_sentence_type(cause, self.gold, self.system):
            return False
        if cause.shape is Shape.RELABELLED:
            return True
        first = cause.brackets[0]
        if cause.shape is not Shape.ALONE or not all(map(first.stacks_on, cause.brackets)):
            return False
        other = self.system if first.missing else self.gold
        return len(first.node.children) == 1 or bool(other.labels_over(first.start, first.end))

    def _neighbour_behind(self, fragment: Cause) -> Cause | None:
        """Return the cause that made both a fragment and its mother wrong, if there is one."""
        for bracket in fragment.brackets:
            mother = bracket.node.parent
            while mother and mother not in self.owner and len(mother.children) == 1:
                mother = mother.parent
            owner = self.owner.get(mother) if mother else None
            if mother and owner and owner is not fragment and self._follows(bracket, mother, owner):
                return owner
        return None

    def _follows(self, bracket: WrongBracket, mother: Node, cause: Cause) -> bool:
        """Return whether a bracket is wrong for the reason that its mother is."""
        tree = self._tree(bracket)
        is_head = tree.head_leaf(mother) is tree.head_leaf(bracket.node)
        if changes_sentence_type(cause, self.gold, self.system):
            # A sentence's parts keep their labels whatever its type, except for its head.
            return is_head or len(bracket.node.children) == 1
        if cause.shape in (Shape.RIGHT_EDGE_MOVED, Shape.LEFT_EDGE_MOVED):
            # A long phrase may have lost words at one end, and have another error at the other.
            return bracket.start <= cause.end and cause.start <= bracket.end
        if cause.shape is Shape.RELABELLED:
            return is_head or len(mother.children) <= 2
        return True
