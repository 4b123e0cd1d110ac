"""Decides where function tags and indices go when a correction removes their bracket."""

import re

from misparse.core.formats.penn.nodes import TextNode
from misparse.core.model.brackets import without_punctuation
from misparse.core.model.correction import (
    Correction,
    LostAnnotationError,
    function_tags,
    is_function_tags,
)
from misparse.core.model.items import Item, Span
from misparse.core.model.labels import PUNCTUATION_TAGS, bare
from misparse.core.model.quoting import quote
from misparse.core.model.shapes import TreeSentence
from misparse.core.model.tree import Node, build

INDEX = re.compile(r"[-=]([0-9]+)")


def heir_of(tree: TreeSentence, span: Item) -> Item | None:
    """Return the bracket that takes over a removed bracket's function tags, if there is one.

    That is the inner NP of `(NP-SBJ (NP the wall) (PP of stone))`. To lose the outer bracket is to
    move its edge to the inner one's.
    """
    leaves = [Node(tag, word, word + 1) for word, tag in enumerate(tree.layer("xpos"))]
    for phrase in build(leaves, tree.brackets):
        if without_punctuation(tree, Span(bare(phrase.label), phrase.start, phrase.end)) != span:
            continue
        has_words = any(
            not child.children and child.label not in PUNCTUATION_TAGS for child in phrase.children
        )
        alike = [child for child in phrase.children if bare(child.label) == span.label]
        if len(alike) == 1 and alike[0].label == span.label and not has_words:
            return without_punctuation(tree, alike[0].span())
    return None


def give_up_tags(
    node: TextNode,
    removed: list[TextNode],
    top: TextNode,
    correction: Correction,
    tree: TreeSentence,
) -> None:
    """Hand a removed bracket's function tags and index on, or check that they may go with it."""
    span, tags = node.bracket(), function_tags(node.label)
    assert span
    if heir := heir_of(tree, span):
        for child in node.children():
            if child.bracket() == heir and child not in removed and child.label == span.label:
                child.label += tags
                return
    name = f"{node.label} over {quote(tree.words, span.start, span.end)}"
    others = {index for other in top.preorder() if other is not node for index in indices(other)}
    if shared := sorted(others.intersection(INDEX.findall(tags))):
        raise LostAnnotationError(
            f"that would remove {name}, and the rest of the tree refers to its index {shared[0]}"
        )
    if span._replace(label=tags) not in filter(is_function_tags, correction.remove):
        raise LostAnnotationError(
            f"that would delete the function tags of {name}; to do so, remove it as {node.label}"
        )


def indices(node: TextNode) -> list[str]:
    """Return the indices on a node's label and, for a trace such as `*T*-1`, on its text."""
    is_trace = node.is_empty and not node.children()
    return INDEX.findall(node.label + node.text() if is_trace else node.label)
