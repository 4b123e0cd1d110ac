"""Checks the fields that are written for trees, graphs and roles, and nests those of a tree."""

from collections.abc import Callable, Sequence

from misparse.core.formats.format import WriteError
from misparse.core.model.items import ROOT, Arc, Span
from misparse.core.model.sentence import Sentence, is_blank
from misparse.core.model.tree import Node, with_gaps


def checked(text: str, what: str, reserved: str = "") -> str:
    """Return text for one field, unless it is empty or has white space or a reserved character."""
    if text.split() != [text] or any(character in text for character in reserved):
        raise WriteError(f"the format cannot hold the {what} {text[:40]!r}")
    return text


def known_word(sentence: Sentence, word: int) -> str:
    """Return one of a sentence's words, unless no file has given it."""
    if is_blank(sentence.words[word]):
        raise WriteError("the file does not name one of the words; --text FILE gives them")
    return sentence.words[word]


def has_all_words(sentence: Sentence) -> bool:
    """Return whether all of a sentence's words are known, and in their order."""
    is_complete = not sentence.standoff or sentence.standoff.counted
    return is_complete and not any(map(is_blank, sentence.words))


def arcs_of(sentence: Sentence) -> Sequence[Arc]:
    """Return a sentence's arcs, unless a word lacks its head."""
    arcs = sentence.all_arcs()
    for arc in arcs:
        if arc.head < ROOT:
            raise WriteError(f"word {arc.dependent + 1} has no head")
    return arcs


def phrase_tree(sentence: Sentence) -> Node:
    """Return an unlabelled node above a sentence's phrases, which may have gaps."""
    phrases = sentence.all_spans()
    length = len(sentence.words)
    if not phrases and length != 1:
        raise WriteError("it has no phrases")
    # Phrases over the same words are listed innermost first, and sorting keeps that order.
    phrases = [*sorted(phrases, key=size), Span("", 0, length)]
    tags = sentence.layer("xpos")
    top = with_gaps([Node(tag, word, word + 1) for word, tag in enumerate(tags)], phrases)
    # A phrase that crosses another takes in all of that, and so gains words.
    sizes: dict[Node, int] = {}
    for node in reversed(list(top.preorder())):
        sizes[node] = sum(sizes[child] for child in node.children) or 1
    if sum(sizes.values()) != length + sum(map(size, phrases)):
        raise WriteError("its phrases are not a tree")
    return top


def size(span: Span) -> int:
    """Return how many words a span has."""
    return sum(end - start for start, end in span.pieces())


def nested_text(
    root: Node,
    opening: Callable[[Node], str],
    leaf: Callable[[Node], str],
    between: str = " ",
    closing: str = ")",
) -> str:
    """Return a tree's text: each phrase is its `opening`, its children, and then `closing`."""
    parts = []
    stack: list[Node | str] = [root]  # trees can be too deep for recursion
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            parts.append(node)
        elif not node.children:
            parts.append(leaf(node))
        else:
            parts.append(opening(node))
            stack.append(closing)
            for child in reversed(node.children[1:]):
                stack += [child, between]
            stack.append(node.children[0])
    return "".join(parts)
