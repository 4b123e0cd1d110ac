"""Describes the words and brackets of trees of phrases."""

from collections.abc import Iterable, Iterator, Sequence

from misparse.core.align.pairs import Pair
from misparse.core.errors.error import Error
from misparse.core.errors.scored_items import Owners, ScoredItem, Status
from misparse.core.errors.syntax import Chains, Decision, Syntax, WordSyntax
from misparse.core.formalisms.constituency.parseval import Parseval
from misparse.core.formalisms.constituency.phrases import Phrases
from misparse.core.model.items import Bracket
from misparse.core.model.labels import PUNCTUATION_TAGS, WRAPPERS, bare
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import SpanSentence, TreeSentence
from misparse.core.model.tree import Node, build, leaves_of, with_gaps
from misparse.core.schemes import Scheme
from misparse.core.scoring.convention import Convention


class BracketSyntax(Syntax):
    """For any formalism with brackets. A word's label is that of the phrase directly above it."""

    def words(self, sentence: Sentence) -> WordSyntax:
        if not isinstance(sentence, TreeSentence) or not sentence.brackets:
            return WordSyntax()
        leaves = leaves_of(sentence)
        root = build(leaves, sentence.brackets)[-1]
        labels, outer_labels, ends_phrase = [], [], []
        for leaf in leaves:
            phrase = leaf.parent or root
            outer = phrase.parent or root
            labels.append(None if phrase is root else bare(phrase.label))
            outer_labels.append("" if outer.label in WRAPPERS else bare(outer.label))
            ends_phrase.append(leaf.end == phrase.end)
        return WordSyntax(labels, outer_labels=outer_labels, ends_phrase=ends_phrase)


class TreeSyntax(BracketSyntax):
    """Each scored bracket is an item, and stands on its head word."""

    decisions = (Decision.TAG, Decision.BRACKET)

    def chains(self, sentence: TreeSentence) -> Chains:
        return chains_of(sentence, sentence.brackets)

    def system_chains(self, pair: Pair[TreeSentence]) -> Chains:
        brackets = [
            (label, pair.gold_word_at(start), pair.gold_word_at(end - 1) + 1)
            for label, start, end in pair.system.brackets
            if end <= len(pair.system.words)
        ]
        return chains_of(pair.gold, brackets)

    def items(
        self, pair: Pair[TreeSentence], errors: list[Error], convention: Convention, scheme: Scheme
    ) -> Iterator[ScoredItem]:
        assert isinstance(convention, Parseval)
        diff = convention.rules.diff(pair)
        if not diff:
            return
        owners = Owners(errors)
        gold = Phrases(pair.gold, diff.gold_places, convention.rules, scheme)
        yield from scored_brackets(pair, gold, Status.MISSING, owners, diff.extra)
        if diff.extra:
            system = Phrases(pair.system, diff.system_places, convention.rules, scheme)
            yield from scored_brackets(pair, system, Status.EXTRA, owners, diff.extra)


class DiscontinuousSyntax(BracketSyntax):
    """For trees in which a phrase may have gaps."""

    def tree(self, sentence: Sentence) -> Node:
        """Return a tree in which a phrase's children stand in the order of their first words."""
        if not isinstance(sentence, SpanSentence):  # an ordinary tree, compared with such a one
            return super().tree(sentence)
        return with_gaps(leaves_of(sentence), sentence.spans)


def scored_brackets(
    pair: Pair, tree: Phrases, status: Status, owners: Owners, extra: Sequence[Bracket]
) -> Iterator[ScoredItem]:
    """Yield all of gold's brackets or the system's wrong ones, from the top of the tree down.

    `status` is what a wrong bracket of this tree is. `extra` are the system's wrong brackets.
    """
    extra_labels: dict[tuple[int, int], list[str]] = {}
    for label, left, right in extra:
        extra_labels.setdefault((left, right), []).append(label)
    is_gold = status is Status.MISSING
    depth = {tree.root: 0}
    for (label, left, right), node in zip(reversed(tree.scored), reversed(tree.nodes)):
        assert node.parent
        depth[node] = depth[node.parent] + 1
        owner = owners.take(status, node.span())
        if not owner and not is_gold:
            continue
        system_label = None
        if is_gold and owner and (labels := extra_labels.get((left, right))):
            system_label = labels.pop()
        head_word = tree.head_leaf(node).start
        start, end = tree.extent(node)
        yield ScoredItem(
            head_word if is_gold else pair.gold_word_at(head_word),
            status if owner else Status.CORRECT,
            owner.id if owner else None,
            label,
            system_label,
            end - start,
            direction_of(tree, node),
            depth[node],
            f"{node.label} → {' '.join(child.label for child in node.children)}",
        )


def direction_of(tree: Phrases, node: Node) -> str:
    """Return whether a phrase is the `root`, its parent's `head`, or `left` or `right` of that."""
    if not node.parent or node.parent is tree.root:
        return "root"
    head = tree.head_child(node.parent)
    if head is node:
        return "head"
    return "left" if node.start < head.start else "right"


def chains_of(sentence: Sentence, brackets: Iterable[Bracket]) -> Chains:
    """Return the phrases that some brackets make, without function tags or punctuation."""
    leaves = [
        Node(tag, word, word + 1)
        for word, tag in enumerate(sentence.layer("xpos"))
        if tag not in PUNCTUATION_TAGS
    ]
    kept = [(bare(label), start, end) for label, start, end in brackets if label not in WRAPPERS]
    *phrases, _ = build(leaves, kept)
    chains: Chains = {}
    for phrase in phrases:
        phrase.children = [child for child in phrase.children if child.start < child.end]
        if phrase.children:
            phrase.start, phrase.end = phrase.children[0].start, phrase.children[-1].end
            chains.setdefault((phrase.start, phrase.end), []).append(phrase)
        else:  # it held only punctuation; its parent drops it for being empty
            phrase.end = phrase.start
    return chains
