"""Lays out trees of phrases."""

from collections.abc import Collection, Sequence
from typing import override

from misparse.core.errors.error import Error
from misparse.core.errors.layout import Layout
from misparse.core.errors.picture import Branch, BranchKind, Label, Mark, Picture, Tree, Trees
from misparse.core.errors.views import Marks, View
from misparse.core.formalisms.constituency.discontinuous_scoring import ROOTS, across_punctuation
from misparse.core.formalisms.constituency.folding import (
    edges_of,
    grouped_children,
    open_phrases,
    top_phrase,
)
from misparse.core.model.items import Span
from misparse.core.model.labels import bare
from misparse.core.model.sentence import Sentence
from misparse.core.model.tree import Node, bracket_tree

UNLABELLED = "·"  # stands for a node that has no label
ELLIPSIS = Label("…")


class TreeLayout(Layout):
    """Lays out trees in which each phrase is a run of words, as in the Penn Treebank."""

    are_derivations = False

    @override
    def picture(self, views: Sequence[View], focus: Error | None) -> Picture:
        trees = [self.tree(view, edges) for view, edges in zip(views, edges_of(views, focus))]
        return [Trees(trees, focus is not None, self.are_derivations)]

    def tree(self, view: View, edges: Collection[int]) -> Tree:
        """Return a view's tree, folded to the edges of an error if there are any."""
        root = bracket_tree(view.sentence)
        marks = marks_of_nodes(root, Marks(view))
        top = top_phrase(root, edges, marks)
        opened = open_phrases(top, edges, marks)
        shown = self.branch(top, marks[top])
        stack = [(top, shown)]
        while stack:
            node, branch = stack.pop()
            if not node.children:
                continue
            branch.rule = self.rule_name(node)
            for group in grouped_children(node, opened, edges):
                first, last = group[0], group[-1]
                if len(group) > 1:
                    child = Branch(BranchKind.ELLIPSIS, ELLIPSIS, first.start, last.end)
                else:
                    child = self.branch(first, marks[first])
                branch.children.append(child)
                if first in opened:
                    stack.append((first, child))
        words = view.sentence.words
        return Tree(view.name, shown, words, [view.gold_word(word) for word in range(len(words))])

    def branch(self, node: Node, mark: Mark) -> Branch:
        """Return a node as it is drawn, as yet without children."""
        label = Label(node.label or UNLABELLED, mark)
        if node.children:
            return Branch(BranchKind.PHRASE, label, node.start, node.end, self.category(node.label))
        return Branch(BranchKind.TAG, label, node.start, node.end, node.label)

    def category(self, label: str) -> str:
        """Return the part of a phrase's label that two trees must agree on."""
        return bare(label)

    def rule_name(self, node: Node) -> str:
        """Return the name of the rule that combines a node's children, if rules have names."""
        return ""


class DiscontinuousLayout(Layout):
    """Lays out trees in which a phrase may have gaps, with a band under each piece of a phrase."""

    @override
    def picture(self, views: Sequence[View], focus: Error | None) -> Picture:
        return [self.bands(views, focus)]

    @override
    def shown_span(self, sentence: Sentence, span: Span) -> Span | None:
        """Leave out the root, and close the gaps that hold only punctuation, as scoring does."""
        return None if span.label in ROOTS else across_punctuation(sentence, span)


def marks_of_nodes(root: Node, marks: Marks) -> dict[Node, Mark]:
    """Return the mark of each node in a tree. Of two equal brackets, the upper is marked first."""
    found = {}
    for node in root.preorder():
        if node.children:
            found[node] = marks.take(Span(bare(node.label), node.start, node.end))
        else:
            found[node] = marks.of_tag(node.label, node.start)
    return found
