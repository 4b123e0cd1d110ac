"""Names the attachment on which a tree and a proposition disagree."""

from itertools import accumulate

from misparse.core.align.pairs import Pair
from misparse.core.explain.error import Error, Site
from misparse.core.explain.phrases import Phrases
from misparse.core.explain.segmentation import failed_parse
from misparse.core.explain.wording import Direction, quote
from misparse.core.model import Item, Sentence
from misparse.core.schemes import Scheme
from misparse.core.score.brackets import BracketRules
from misparse.core.score.constituency import (
    PUNCTUATION,
    Clash,
    Constituency,
    clashes,
    roles_and_tree,
)
from misparse.core.score.prm import COLLINS
from misparse.core.tree import Node

BY_ROLE = {
    "pp": "pp-attachment",
    "parenthetical": "parenthetical",
    "clause": "clause-attachment",
    "modifier": "modifier-attachment",
    "vp": "vp-attachment",
    "np": "np-attachment",
    "function_word": "function-word",
}


class ConstituencyExplainer:
    def __init__(self, convention: Constituency, scheme: Scheme) -> None:
        self.convention, self.scheme = convention, scheme
        self.rules = BracketRules(COLLINS, official=False)

    def explain(self, pair: Pair) -> tuple[list[Error], list[tuple[int, int]]]:
        if pair.system.problem:
            return [failed_parse(pair, self.convention.diff(pair).missing)], []
        if not (found := list(clashes(pair))):
            return [], []
        roles, tree = roles_and_tree(pair)
        places = list(accumulate((tag not in PUNCTUATION for tag in tree.layer("xpos")), initial=0))
        phrases = Phrases(tree, (places, places), self.rules, self.scheme)
        errors: dict[Node | None, Error] = {}  # arguments of several predicates may share a cause
        for clash in found:
            dispute = Dispute(phrases, clash)
            error = errors.setdefault(dispute.phrase, dispute.error(pair, roles))
            items: tuple[Item, Item] = clash.argument, clash.phrase
            ours, theirs = items if roles is pair.gold else items[::-1]
            error.missing, error.extra = [*error.missing, ours], [*error.extra, theirs]
        return list(errors.values()), []


class Dispute:
    """`phrase` is the one that the tree joins to the argument and PropBank does not, or the
    reverse."""

    def __init__(self, tree: Phrases, clash: Clash) -> None:
        self.tree, self.clash = tree, clash
        self.parts = parts = self._cover(clash.start, clash.end)
        self.phrase: Node | None = None
        self.inside = True  # whether the phrase is part of the argument
        if len(parts) < 2:
            return
        first, last = parts[0], parts[-1]
        after, before = self._sister(last, 1), self._sister(first, -1)
        siblings = first.parent is last.parent
        if after and ((not siblings and self._sticks_out(last)) or self._holds_head(siblings)):
            self.phrase, self.inside = after, False
        elif before and self._holds_head(siblings):
            self.phrase, self.inside = before, False
        else:
            self.phrase = last

    def _cover(self, start: int, end: int) -> list[Node]:
        """The fewest nodes that make up some words."""
        parts: list[Node] = []
        for node in self.tree.between(self.tree.starts[start], self.tree.ends[end]):
            if not parts or node.start >= parts[-1].end:
                while node.parent and self._within(node.parent, start, end):
                    node = node.parent
                parts.append(node)
        return parts

    def _within(self, node: Node, start: int, end: int) -> bool:
        first, after = self.tree.extent(node)
        return start <= first and after <= end

    def _sticks_out(self, node: Node) -> bool:
        """Whether a node's parent begins inside the argument, and so ends outside it."""
        return bool(node.parent) and self.tree.extent(node.parent or node)[0] > self.clash.start

    def _holds_head(self, siblings: bool) -> bool:
        """Whether the argument is a phrase but for some of its dependents."""
        parent = self.parts[0].parent
        return (
            siblings
            and bool(parent)
            and self.tree.head_child(parent or self.parts[0]) in self.parts
        )

    @staticmethod
    def _sister(node: Node, step: int) -> Node | None:
        sisters = node.parent.children if node.parent else [node]
        at = sisters.index(node) + step
        return sisters[at] if 0 <= at < len(sisters) else None

    def _heads(self, phrase: Node) -> tuple[Node, Node]:
        """The word that the tree attaches the phrase to, and the argument's own head."""
        tree = self.tree
        host = phrase.parent or phrase
        while tree.head_leaf(host) is tree.head_leaf(phrase) and host.parent:
            host = host.parent
        return tree.head_leaf(host), tree.head_leaf(self.parts[0])

    def _class(self, phrase: Node) -> str:
        tree, roles = self.tree, self.tree.roles
        if tree.is_relative(phrase):
            nouns = self._heads(phrase)
            is_genitive = tree.is_genitive_of(*nouns) or tree.is_genitive_of(*nouns[::-1])
            return "relative-clause-genitive" if is_genitive else "relative-clause"
        if tree.is_conjunct(phrase) or any(
            node.label in roles.conjunction for node in (phrase, *self.parts)
        ):
            return "coordination"
        if phrase.parent and tree.is_nominal(phrase.parent):
            if not phrase.children or phrase.label in roles.premodifier:
                return "np-internal"
            if phrase.label in roles.np and tree.after_comma(phrase):
                return "apposition"
        label = phrase.label if phrase.children or phrase.label in roles.function_word else None
        label = label or (phrase.parent.label if phrase.parent else "")
        return next(
            (name for role, name in BY_ROLE.items() if label in getattr(roles, role)), "other"
        )

    def error(self, pair: Pair, roles: Sentence) -> Error:
        tree, argument = self.tree, self.clash.argument
        anchor = argument.anchor or 0
        words = quote(tree.words, self.clash.start, self.clash.end)
        text = f"PropBank has {words} as {argument.label} of {quote(roles.words, anchor)}. "
        class_, site, direction = "other", Site(), None
        if phrase := self.phrase:
            class_, host = self._class(phrase), self._heads(phrase)[0]
            where = "outside it" if self.inside else "inside it"
            if not self.inside and self.parts[0].parent is self.parts[-1].parent:
                where = "in the same phrase"
            text += f"The tree attaches {tree.quote(phrase)} {where}, to {tree.quote(host)}."
            site = Site(phrase.label, tree.head_leaf(phrase).start, host.start)
            in_tree: Direction = "high" if self.inside else "low"
            opposite: Direction = "low" if self.inside else "high"
            direction = in_tree if roles is pair.gold else opposite
        else:
            text += "The tree has no such phrase."
        own = Site(argument.label, argument.start, anchor, "V")
        if roles is pair.gold:
            return Error(class_, text, argument.start, argument.end, own, site, direction)
        return Error(class_, text, self.clash.start, self.clash.end, site, own, direction)
