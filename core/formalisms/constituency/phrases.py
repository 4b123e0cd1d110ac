"""A constituency tree seen through a scheme: heads, coordinations, relatives and genitives."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from misparse.core.errors.classifier import Kind
from misparse.core.errors.genitives import NounAttachment, form_genitive
from misparse.core.formalisms.constituency.brackets import BracketRules, Places, items_for
from misparse.core.model.items import Bracket
from misparse.core.model.labels import bare
from misparse.core.model.quoting import quote
from misparse.core.model.shapes import TreeSentence
from misparse.core.model.tree import Node, build
from misparse.core.schemes import Scheme

OPENING, CLOSING = "-LRB-", "-RRB-"
FUNCTION_TAG = re.compile("-[A-Z]")
# The kinds that a label alone gives a phrase. Each is the name of a role in the scheme.
KINDS_BY_LABEL = (
    Kind.PARENTHETICAL,
    Kind.PP,
    Kind.CLAUSE,
    Kind.VP,
    Kind.NP,
    Kind.MODIFIER,
    Kind.FUNCTION_WORD,
)


class Joint(NamedTuple):
    """The lowest phrase that holds two neighbouring words, and its children on either side."""

    host: Node
    left: Node
    right: Node


class Phrases:
    """A tree as it is scored: with no function tags, deleted punctuation or uncounted brackets.

    Nodes start and end at this sentence's word numbers. A *place* is a position between scored
    words, numbered alike in gold and in the system; `starts` and `ends` give each word's.
    """

    def __init__(
        self, sentence: TreeSentence, places: Places, rules: BracketRules, scheme: Scheme
    ) -> None:
        self.sentence = sentence
        self.words = sentence.words
        self.scheme = scheme
        self.roles = scheme.roles
        starts, ends = places
        self.starts, self.ends = starts, ends
        self.leaves = [
            Node(tag, word, word + 1)
            for word, tag in enumerate(sentence.layer("xpos"))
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
        self.scored = scored  # each of `nodes` as the scorer sees it

    def nodes_for(self, brackets: Sequence[Bracket]) -> list[Node]:
        """Return the nodes of some scored brackets. Of two equal brackets, the outer is first."""
        return items_for(brackets, self.scored, self.nodes)

    def joint(self, place: int) -> Joint | None:
        """Return where the words on either side of a place meet, unless it is at an end."""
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
        """Return where a node starts and ends, without the deleted punctuation at its edges."""
        first = last = node
        while first.children:
            first = first.children[0]
        while last.children:
            last = last.children[-1]
        return first.start, last.end

    def first_place(self, node: Node) -> int:
        """Return the place at which a node starts."""
        start, _ = self.extent(node)
        return self.starts[start]

    def quoted_extent(self, node: Node) -> tuple[int, int]:
        """Return a node's extent or, for an opening bracket, that of the whole parenthesis."""
        if node.label != OPENING:
            return self.extent(node)
        depth = 0
        for leaf in self.leaves[self.leaves.index(node) :]:
            if leaf.label == OPENING:
                depth += 1
            elif leaf.label == CLOSING:
                depth -= 1
            if depth == 0:
                return node.start, leaf.end
        return node.start, node.end

    def quote(self, node: Node) -> str:
        """Return a node's words in quotation marks."""
        return quote(self.words, *self.quoted_extent(node))

    def between(self, start: int, end: int) -> list[Node]:
        """Return the leaves from one place up to another."""
        places = self._leaf_places
        return self.leaves[bisect_left(places, start) : bisect_left(places, end)]

    def is_flat(self, start: int, end: int) -> bool:
        """Return whether the words from one place up to another are all sisters."""
        return len({leaf.parent for leaf in self.between(start, end)}) == 1

    def leaf_near(self, word: int) -> Node:
        """Return a word's leaf or, if the word is not scored, its neighbour's."""
        index = bisect_left(self._leaf_places, self.starts[word])
        return self.leaves[min(index, len(self.leaves) - 1)]

    def labels_over(self, start: int, end: int) -> list[str]:
        """Return the labels of the brackets from one place to another, from the highest down."""
        return [
            node.label or "unlabelled"
            for (_, left, right), node in zip(reversed(self.scored), reversed(self.nodes))
            if left == start and right == end
        ]

    def is_whole(self, node: Node) -> bool:
        """Return whether a node covers the whole sentence."""
        while node.parent and len(node.parent.children) == 1:
            node = node.parent
        return node is self.root

    def follows_preposition(self, node: Node) -> bool:
        """Return whether a node comes straight after the function word that opens its mother."""
        if not node.parent or self.in_np(node.parent) or len(node.parent.children) < 2:
            return False
        first, second, *_ = node.parent.children
        return second is node and first.label in self.roles.function_word

    def copula_before(self, node: Node) -> Node | None:
        """Return the form of the copula that stands before a node in its verb phrase, if any."""
        if not node.parent or node.parent.label not in self.roles.vp:
            return None
        for sister in node.parent.children[: node.parent.children.index(node)]:
            if not sister.children and self.words[sister.start].lower() in self.roles.copula:
                return sister
        return None

    def head_child(self, phrase: Node) -> Node:
        """Return the child that heads a phrase, by the scheme's head rules."""
        if not phrase.head:
            phrase.head = self._find_head(phrase)
        return phrase.head

    def _find_head(self, phrase: Node) -> Node:
        children = phrase.children
        if len(children) == 1:
            return children[0]
        rules = self.scheme.heads
        for from_right, labels in rules.get(phrase.label) or rules.get("*", []):
            for child in reversed(children) if from_right else children:
                if child.label in labels or not labels:
                    return child
        for child in children:
            if child.label not in self.roles.punctuation:
                return child
        return children[0]

    def head_leaf(self, node: Node) -> Node:
        """Return the leaf of a node's head word."""
        while node.children:
            node = node.head or self.head_child(node)
        return node

    def projection(self, node: Node) -> Node:
        """Return the highest phrase that has the same head as a node."""
        while node.parent and self.head_child(node.parent) is node:
            node = node.parent
        return node

    def kind_of(self, label: str) -> Kind | None:
        """Return the kind of phrase or word that a label stands for."""
        for kind in KINDS_BY_LABEL:
            if label in getattr(self.roles, kind):
                return kind
        return None

    def conjunction(self, phrase: Node) -> Node | None:
        """Return the last conjunction that stands between two children of a phrase."""
        for child in reversed(phrase.children[1:-1]):
            if child.label in self.roles.conjunction:
                return child
        return None

    def is_conjunct(self, node: Node) -> bool:
        """Return whether a node is beside its parent's conjunction, or earlier in the same list."""
        if not node.parent or not (conjunction := self.conjunction(node.parent)):
            return False
        sisters = node.parent.children
        index, middle = sisters.index(node), sisters.index(conjunction)
        if index >= middle:
            return index <= middle + 1
        if node.label in self.roles.parenthetical:
            return False
        before, after = sisters[middle - 1], sisters[middle + 1]
        return node is before or node.label in (before.label, after.label)

    def is_nominal(self, node: Node) -> bool:
        """Return whether a node is a noun phrase."""
        return node.label in self.roles.np

    def in_np(self, node: Node) -> bool:
        """Return whether a node is a noun phrase, or a modifier before the noun in one."""
        while node.label in self.roles.modifier and node.parent:
            if self.is_nominal(node.parent) and node.start > self.head_child(node.parent).start:
                return False
            node = node.parent
        return self.is_nominal(node)

    def is_base_np(self, node: Node) -> bool:
        """Return whether a node is a noun phrase, or part of one, with no phrase after its head."""
        if not self.in_np(node):
            return False
        after_head = node.children[node.children.index(self.head_child(node)) + 1 :]
        return all(not c.children or c.label in self.roles.premodifier for c in after_head)

    def is_premodifier(self, node: Node) -> bool:
        """Return whether a node precedes its parent's head, or has a premodifier's label."""
        head = self.head_child(node.parent) if node.parent else node
        return node.start < head.start or (node is head and node.label in self.roles.premodifier)

    def outer_dependent(self, node: Node) -> Node | None:
        """If a node heads its parent, return its nearest sister, preferring a later one."""
        if not node.parent or node.parent is self.root or self.head_child(node.parent) is not node:
            return None
        sisters, punctuation = node.parent.children, self.roles.punctuation
        index = sisters.index(node)
        for sister in sisters[index + 1 :]:
            if sister.label == OPENING or sister.label not in punctuation:
                return sister
        for sister in reversed(sisters[:index]):
            if sister.label not in punctuation:
                return sister
        return None

    def is_relative(self, node: Node) -> bool:
        """Return whether a node is a clause on a noun, or one elsewhere with a relative pronoun."""
        on_noun = node.parent is not None and self.is_nominal(node.parent)
        if node.label not in self.roles.maybe_relative:
            return on_noun and node.label in self.roles.relative
        first = node.children[0]
        while first.label == node.label and first.children:  # coordinated clauses
            first = first.children[0]
        if on_noun:
            return first.label not in self.roles.complementizer
        return first.label in self.roles.relative_marker and self.after_comma(node)

    def has_function_tag(self, node: Node) -> bool:
        """Return whether a node has a function tag, like the TMP of "the storm last night"."""
        return (node.start, node.end) in self._spans_with_function_tags

    @cached_property
    def _spans_with_function_tags(self) -> set[tuple[int, int]]:
        brackets = self.sentence.brackets
        return {(start, end) for label, start, end in brackets if FUNCTION_TAG.search(label)}

    def after_comma(self, node: Node) -> bool:
        """Return whether a comma stands just before a node."""
        start, _ = self.extent(node)
        return self.words[start - 1] == ","

    def form_genitive(self, one: int, other: int) -> bool:
        """Return whether either of two nouns is a genitive of the other."""
        one, other = self.leaf_near(one).start, self.leaf_near(other).start
        return form_genitive(one, other, self._noun_attachments, self.scheme.genitive_words)

    def _noun_attachments(self, word: int) -> Iterator[NounAttachment]:
        """Yield how the phrase that a word heads is attached."""
        phrase = self.projection(self.leaf_near(word))
        host = phrase.parent
        if host and self.is_nominal(host) and self.is_conjunct(phrase):
            yield NounAttachment(self.head_leaf(host).start, is_conjunct=True)
        adpositions = []
        is_possessor = False
        if host and host.label in self.roles.pp:
            adpositions = [self.words[self.head_leaf(host).start]]
            host = host.parent
        else:
            is_possessor = any(child.label in self.roles.genitive for child in phrase.children)
        if host:
            head = self.head_leaf(host).start
            yield NounAttachment(
                head, adpositions, is_possessor, head_is_noun=self.is_nominal(host)
            )
