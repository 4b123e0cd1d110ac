"""A constituency tree seen through a scheme: heads, coordinations, relatives and genitives."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from misparse.core.explain import wording
from misparse.core.model import Bracket, Sentence
from misparse.core.schemes import Scheme
from misparse.core.score.brackets import BracketRules, Places, bare
from misparse.core.tree import Node, build

OPENING, CLOSING = "-LRB-", "-RRB-"


class Joint(NamedTuple):
    """The lowest phrase that holds two neighbouring words, and its children on either side."""

    host: Node
    left: Node
    right: Node


class Phrases:
    """A tree as it is scored: no function tags, deleted punctuation or uncounted brackets."""

    def __init__(
        self, sentence: Sentence, places: Places, rules: BracketRules, scheme: Scheme
    ) -> None:
        self.sentence = sentence
        self.words = sentence.words
        self.scheme = scheme
        self.roles = scheme.roles
        self.starts, self.ends = starts, ends = places
        tags = sentence.layer("xpos")
        self.leaves = [
            Node(tag, word, word + 1)
            for word, tag in enumerate(tags)
            if starts[word] < ends[word + 1]
        ]
        self._leaf_places = [starts[leaf.start] for leaf in self.leaves]
        scored: list[Bracket] = []
        kept: list[Bracket] = []
        for label, start, end in sentence.brackets:
            if starts[start] < ends[end] and (name := rules.scored_label(label)) is not None:
                scored.append((name, starts[start], ends[end]))
                kept.append((bare(label), start, end))
        *self.nodes, self.root = build(self.leaves, kept)
        self.scored = scored  # for each of `nodes`

    def nodes_for(self, brackets: Sequence[Bracket]) -> list[Node]:
        """The nodes of some scored brackets; of two that are equal, the outer one first."""
        unclaimed: dict[Bracket, list[Node]] = {bracket: [] for bracket in brackets}
        for bracket, node in zip(self.scored, self.nodes):
            if bracket in unclaimed:
                unclaimed[bracket].append(node)
        return [unclaimed[bracket].pop() for bracket in brackets]

    def joint(self, place: int) -> Joint | None:
        """Where the words on either side of a place meet."""
        index = bisect_left(self._leaf_places, place)
        if not 0 < index < len(self.leaves):
            return None
        right = self.leaves[index]
        while right.parent and right.parent.children[0] is right:
            right = right.parent
        host = right.parent
        assert host
        return Joint(host, host.children[host.children.index(right) - 1], right)

    def extent(self, node: Node) -> tuple[int, int]:
        """The words of a node, without the deleted punctuation at its edges."""
        first = last = node
        while first.children:
            first = first.children[0]
        while last.children:
            last = last.children[-1]
        return first.start, last.end

    def quote(self, node: Node) -> str:
        return wording.quote(self.words, *self.unit(node))

    def unit(self, node: Node) -> tuple[int, int]:
        """As `extent`; but an opening bracket stands for all that it encloses."""
        if node.label != OPENING:
            return self.extent(node)
        depth = 0
        for leaf in self.leaves[self.leaves.index(node) :]:
            depth += (leaf.label == OPENING) - (leaf.label == CLOSING)
            if not depth:
                return node.start, leaf.end
        return node.start, node.end

    def between(self, start: int, end: int) -> list[Node]:
        """The leaves from one place up to another."""
        places = self._leaf_places
        return self.leaves[bisect_left(places, start) : bisect_left(places, end)]

    def is_flat(self, start: int, end: int) -> bool:
        """Whether the words from one place up to another are all sisters."""
        return len({leaf.parent for leaf in self.between(start, end)}) == 1

    def leaf_near(self, word: int) -> Node:
        return self.leaves[
            min(bisect_left(self._leaf_places, self.starts[word]), len(self.leaves) - 1)
        ]

    def label_over(self, start: int, end: int) -> str | None:
        """The label of the highest bracket from one place to another."""
        for (_, left, right), node in zip(reversed(self.scored), reversed(self.nodes)):
            if left == start and right == end:
                return node.label or None
        return None

    def head_child(self, phrase: Node) -> Node:
        if not phrase.head:
            phrase.head = self._find_head(phrase)
        return phrase.head

    def _find_head(self, phrase: Node) -> Node:
        children = phrase.children
        if len(children) > 1:
            heads = self.scheme.heads
            for from_right, labels in heads.get(phrase.label) or heads.get("*", []):
                for child in reversed(children) if from_right else children:
                    if child.label in labels or not labels:
                        return child
        punctuation = self.roles.punctuation
        return next((child for child in children if child.label not in punctuation), children[0])

    def head_leaf(self, node: Node) -> Node:
        while node.children:
            node = node.head or self.head_child(node)
        return node

    def projection(self, node: Node) -> Node:
        """The highest phrase with the same head."""
        while node.parent and self.head_child(node.parent) is node:
            node = node.parent
        return node

    def conjunction(self, phrase: Node) -> Node | None:
        """The last conjunction among a phrase's children, if it stands between two of them."""
        conjunctions = self.roles.conjunction
        return next((c for c in phrase.children[-2:0:-1] if c.label in conjunctions), None)

    def is_conjunct(self, node: Node) -> bool:
        """Whether a node is beside its parent's conjunction, or earlier in the same list."""
        if not node.parent or not (conjunction := self.conjunction(node.parent)):
            return False
        siblings = node.parent.children
        index, at = siblings.index(node), siblings.index(conjunction)
        if index >= at or node.label in self.roles.parenthetical:
            return index - at in (0, 1)
        return index == at - 1 or node.label in (siblings[at - 1].label, siblings[at + 1].label)

    def is_nominal(self, node: Node) -> bool:
        return node.label in self.roles.np

    def in_np(self, node: Node) -> bool:
        """Whether a node is a noun phrase, or a modifier that stands before the noun in one."""
        while node.label in self.roles.modifier and node.parent:
            if self.is_nominal(node.parent) and node.start > self.head_child(node.parent).start:
                return False
            node = node.parent
        return self.is_nominal(node)

    def is_base(self, node: Node) -> bool:
        """Whether a node is (part of) a noun phrase with no phrase after its head."""
        after = node.children[node.children.index(self.head_child(node)) + 1 :]
        premodifiers = self.roles.premodifier
        return self.in_np(node) and not any(
            c.children and c.label not in premodifiers for c in after
        )

    def is_premodifier(self, node: Node) -> bool:
        head = self.head_child(node.parent) if node.parent else node
        return node.start < head.start or (node is head and node.label in self.roles.premodifier)

    def outer_dependent(self, node: Node) -> Node | None:
        """If a node heads its parent, the nearest other dependent there; a later one first."""
        if not node.parent or node.parent is self.root or self.head_child(node.parent) is not node:
            return None
        siblings, marks = node.parent.children, self.roles.punctuation
        index = siblings.index(node)
        later = [s for s in siblings[index + 1 :] if s.label == OPENING or s.label not in marks]
        earlier = [s for s in siblings[:index] if s.label not in marks]
        return later[0] if later else earlier[-1] if earlier else None

    def is_relative(self, node: Node) -> bool:
        """A full or reduced clause on a noun, or one elsewhere with a relative pronoun."""
        on_noun = bool(node.parent and self.is_nominal(node.parent))
        if node.label not in self.roles.maybe_relative:
            return on_noun and node.label in self.roles.relative
        first = node.children[0]
        while first.label == node.label and first.children:  # coordinated clauses
            first = first.children[0]
        if on_noun:
            return first.label not in self.roles.complementizer
        return first.label in self.roles.relative_marker and self.after_comma(node)

    def has_function_tag(self, node: Node) -> bool:
        """As "last night" has in "the storm last night"."""
        labels = (
            label for label, *span in self.sentence.brackets if span == [node.start, node.end]
        )
        return any(re.search("-[A-Z]", label) for label in labels)

    def after_comma(self, node: Node) -> bool:
        return self.words[self.extent(node)[0] - 1] == ","

    def is_genitive_of(self, low: Node, high: Node) -> bool:
        """Whether a chain of one or more genitives leads from one noun's leaf up to another's."""
        while parent := (noun := self.projection(low)).parent:
            if parent.label in self.roles.pp:
                preposition = self.words[self.head_leaf(parent).start].lower()
                marked, parent = preposition in self.scheme.genitive_words, parent.parent
            else:
                marked = any(c.label in self.roles.genitive for c in noun.children)
            if not marked or not parent or not self.is_nominal(parent):
                break
            if (above := self.head_leaf(parent)) is high or above is low:
                return above is high
            low = above
        return False
