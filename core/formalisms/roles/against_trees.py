"""Explains why an argument of a proposition is not a phrase of a constituency tree."""

from itertools import accumulate

from misparse.core.align.pairs import Pair
from misparse.core.errors.base import Findings
from misparse.core.errors.classes import Direction, ErrorClass
from misparse.core.errors.classifier import Change, Difference, Kind, Reading, classify
from misparse.core.errors.error import Error, Site
from misparse.core.errors.segmentation import failed_parse
from misparse.core.formalisms.constituency.brackets import BracketRules
from misparse.core.formalisms.constituency.phrases import Phrases
from misparse.core.formalisms.constituency.prm import COLLINS
from misparse.core.formalisms.roles.against_trees_scoring import (
    PUNCTUATION,
    Clash,
    Constituency,
    clashes,
    roles_and_tree,
)
from misparse.core.model.items import Item
from misparse.core.model.quoting import quote
from misparse.core.model.sentence import Sentence
from misparse.core.model.tree import Node
from misparse.core.schemes import Scheme


class ConstituencyExplainer:
    """Explains the disagreements between a file of trees and a file of semantic roles."""

    def __init__(self, convention: Constituency, scheme: Scheme) -> None:
        self.convention = convention
        self.scheme = scheme
        self.rules = BracketRules(COLLINS, official=False)

    def explain(self, pair: Pair) -> Findings:
        """Group the arguments that are not phrases by the attachment that keeps them from it."""
        if pair.system.problem:
            return [failed_parse(pair, self.convention.diff(pair).missing)], []
        found = list(clashes(pair))
        if not found:
            return [], []
        roles, tree = roles_and_tree(pair)
        widths = [0 if tag in PUNCTUATION else 1 for tag in tree.layer("xpos")]
        places = list(accumulate(widths, initial=0))
        phrases = Phrases(tree, (places, places), self.rules, self.scheme)
        errors: dict[Node | None, Error] = {}  # arguments of several predicates may share a cause
        for clash in found:
            disagreement = Disagreement(phrases, clash)
            if disagreement.phrase not in errors:
                errors[disagreement.phrase] = disagreement.error(roles, roles is pair.gold)
            error = errors[disagreement.phrase]
            missing: Item = clash.argument if roles is pair.gold else clash.phrase
            extra: Item = clash.phrase if roles is pair.gold else clash.argument
            error.missing = [*error.missing, missing]
            error.extra = [*error.extra, extra]
        return list(errors.values()), []


class Disagreement:
    """An argument that is not a phrase of the tree.

    `phrase` is the node that only one of the two, the tree or PropBank, joins to the argument.
    """

    def __init__(self, tree: Phrases, clash: Clash) -> None:
        self.tree = tree
        self.clash = clash
        self.parts = self._cover(clash.start, clash.end)
        self.phrase = self._find_phrase()
        self.is_in_argument = self.phrase in self.parts

    def _cover(self, start: int, end: int) -> list[Node]:
        """Return the fewest nodes that make up some words."""
        parts: list[Node] = []
        for node in self.tree.between(self.tree.starts[start], self.tree.ends[end]):
            if not parts or node.start >= parts[-1].end:
                while node.parent and self._lies_within(node.parent, start, end):
                    node = node.parent
                parts.append(node)
        return parts

    def _lies_within(self, node: Node, start: int, end: int) -> bool:
        node_start, node_end = self.tree.extent(node)
        return start <= node_start and node_end <= end

    def _find_phrase(self) -> Node | None:
        if len(self.parts) < 2:
            return None
        first, last = self.parts[0], self.parts[-1]
        after, before = sister(last, 1), sister(first, -1)
        assert first.parent and last.parent
        if first.parent is last.parent:
            # If the head is among them, the argument is a phrase but for some of its dependents.
            if self.tree.head_child(first.parent) in self.parts:
                return after or before or last
            return last
        parent_start, _ = self.tree.extent(last.parent)
        if after and parent_start > self.clash.start:  # the parent crosses the argument's end
            return after
        return last

    def _host_word(self, phrase: Node) -> Node:
        """Return the leaf of the word that the tree attaches a phrase to."""
        projection = self.tree.projection(phrase)
        return self.tree.head_leaf(projection.parent or projection)

    def _difference(self, phrase: Node) -> Difference:
        """Describe the phrase for the classifier. Only the tree says what kind of phrase it is."""
        reading = self._reading(phrase)
        difference = Difference(Change.MOVED, reading, reading)
        if Kind.RELATIVE in reading.kinds:
            heads = self._host_word(phrase).start, self.tree.head_leaf(self.parts[0]).start
            difference.heads_form_genitive = self.tree.form_genitive(*heads)
        return difference

    def _reading(self, phrase: Node) -> Reading:
        tree, roles, parent = self.tree, self.tree.roles, phrase.parent
        assert parent
        if tree.is_relative(phrase):
            return Reading({Kind.RELATIVE})
        has_conjunction = any(node.label in roles.conjunction for node in (phrase, *self.parts))
        if has_conjunction or tree.is_conjunct(phrase):
            return Reading({Kind.CONJUNCT})
        if tree.is_nominal(parent):
            if not phrase.children or phrase.label in roles.premodifier:
                return Reading({Kind.PREMODIFIER}, inside_np=True)
            if tree.is_nominal(phrase) and tree.after_comma(phrase):
                return Reading({Kind.NP, Kind.APPOSITIVE})
        is_content_word = not phrase.children and phrase.label not in roles.function_word
        kind = tree.kind_of(parent.label if is_content_word else phrase.label)
        return Reading({kind} if kind else set())

    def error(self, roles: Sentence, roles_are_gold: bool) -> Error:
        """Return the error, which owns no items yet."""
        tree, argument, phrase = self.tree, self.clash.argument, self.phrase
        predicate = argument.anchor or 0
        words = quote(tree.words, self.clash.start, self.clash.end)
        text = f"PropBank has {words} as {argument.label} of {quote(roles.words, predicate)}. "
        class_, tree_site, direction = ErrorClass.OTHER, Site(), None
        if phrase:
            class_, host = classify(self._difference(phrase)), self._host_word(phrase)
            if self.is_in_argument:
                where = "outside it"
            elif self.parts[0].parent is self.parts[-1].parent:
                where = "in the same phrase"
            else:
                where = "inside it"
            text += f"The tree attaches {tree.quote(phrase)} {where}, to {tree.quote(host)}."
            tree_site = Site(phrase.label, tree.head_leaf(phrase).start, host.start)
            # The side that leaves the phrase out of the argument attaches it higher.
            system_leaves_it_out = (
                self.is_in_argument if roles_are_gold else not self.is_in_argument
            )
            direction = Direction.HIGH if system_leaves_it_out else Direction.LOW
        else:
            text += "The tree has no such phrase."
        role_site = Site(argument.label, argument.start, predicate, "V")
        if roles_are_gold:
            return Error(
                class_, text, argument.start, argument.end, role_site, tree_site, direction
            )
        return Error(
            class_, text, self.clash.start, self.clash.end, tree_site, role_site, direction
        )


def sister(node: Node, step: int) -> Node | None:
    """Return the sister after a node if `step` is 1, or the one before it if `step` is -1."""
    if not node.parent:
        return None
    sisters = node.parent.children
    index = sisters.index(node) + step
    return sisters[index] if 0 <= index < len(sisters) else None
