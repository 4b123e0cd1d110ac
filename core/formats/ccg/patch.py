"""Makes a correction in a CCG derivation. Nodes that stay keep their heads and co-indices."""

import re
from collections import Counter

from misparse.core.formats.ccg.derivations import NODE, read_nodes
from misparse.core.formats.ccg.recombining import (
    check_rules,
    child_categories,
    nodes_below,
    recombine,
)
from misparse.core.formats.ccg.writer import is_binary, phrase_opening
from misparse.core.formats.reader import Malformed
from misparse.core.model.categories import rule
from misparse.core.model.correction import Correction, CorrectionError, TreeError
from misparse.core.model.items import Bracket, Span, Tag
from misparse.core.model.quoting import quote
from misparse.core.model.sentence import Sentence
from misparse.core.model.tree import Node, build

# As the extended layout names them.
RULE_NAMES = {
    ">": "fa",
    "<": "ba",
    ">B": "fc",
    "<B×": "bx",
    ">B²": "gfc",
    "<B×²": "gbx",
    "conj": "conj",
    "<Φ>": "ba",
    "lex": "lex",
    ">T": "tr",
    "<T": "tr",
}
OTHER_LAYOUT = "a correction cannot be written into a derivation in this layout"


def rewrite(text: str, correction: Correction, sentence: Sentence) -> str:
    """Return a derivation's text with a correction made."""
    # From the text, since a sentence that is compared by its supertags has no brackets.
    try:
        words, tags, old_brackets = read_nodes("".join(node[0] for node in nodes_in(text)), 0)
    except Malformed:
        raise CorrectionError(OTHER_LAYOUT) from None
    if len(words) != len(sentence.words):
        raise CorrectionError(OTHER_LAYOUT)
    old_tags = tags["xpos"]
    supertags = {tag.word: tag.label for tag in correction.add if isinstance(tag, Tag)}
    old = derivation(old_tags, old_brackets)
    if any(isinstance(item, Span) for item in correction.remove + correction.add):
        new_tags = [supertags.get(word, tag) for word, tag in enumerate(old_tags)]
        new = derivation(new_tags, corrected_brackets(old_brackets, correction))
        if not is_binary(new):
            raise TreeError("the result is no binary derivation")
        check_rules(old, new, sentence.words)
    else:  # supertagged text says nothing of the nodes above
        new = derivation(old_tags, old_brackets)
        recombine(new, supertags, sentence.words)
    return with_phrases(with_supertags(text, supertags), old, new, sentence.words)


def nodes_in(text: str) -> list[re.Match[str]]:
    """Return a derivation's leaves, and the openings and ends of its phrases, in order."""
    found, at = [], max(text.find("(<"), 0)
    while node := NODE.match(text, at):
        found.append(node)
        at = node.end()
    return found


def derivation(supertags: list[str], brackets: list[Bracket]) -> Node:
    """Return the unlabelled node above a derivation's root."""
    return build([Node(tag, word, word + 1) for word, tag in enumerate(supertags)], brackets)[-1]


def corrected_brackets(brackets: list[Bracket], correction: Correction) -> list[Bracket]:
    """Return a derivation's phrases after a correction, in the order in which they close."""
    to_remove = Counter(correction.remove)
    spans = []
    for bracket in brackets:
        span = Span(*bracket)
        if to_remove[span]:
            to_remove[span] -= 1
        else:
            spans.append(span)
    spans += [item for item in correction.add if isinstance(item, Span)]
    spans.sort(key=lambda span: (span.end, -span.start))
    return [(span.label, span.start, span.end) for span in spans]


def with_supertags(text: str, supertags: dict[int, str]) -> str:
    """Return a derivation's text with new categories in the first and last field of some leaves."""
    leaves = [node for node in nodes_in(text) if node["supertag"]]
    for word, tag in sorted(supertags.items(), reverse=True):  # so that earlier offsets stay true
        leaf = leaves[word]
        before = text[: leaf.start("supertag")]
        between = text[leaf.end("supertag") : leaf.end("fields")]
        after = text[text.index(">", leaf.end("fields")) :]
        text = before + tag + between + tag + after
    return text


def local_tree(node: Node) -> tuple[Span, ...]:
    """Return a phrase and its children, which decide its head and its rule."""
    return node.span(), *(child.span() for child in node.children)


def with_phrases(text: str, old: Node, new: Node, words: list[str]) -> str:
    """Return the text of the old derivation with the phrases of the new, spaced as it was."""
    found = nodes_in(text)
    leaves = [node for node in found if node["supertag"]]
    openings = [node[0] for node in found if node["phrase"]]
    closers = [node[0] for node in found if node["close"]]
    old_phrases = [node for node in nodes_below(old) if node.children]
    old_openings = dict(zip(map(local_tree, old_phrases), openings))
    is_extended = any(len(leaf["fields"].split()) > 3 for leaf in leaves)
    parts: list[str] = []
    stack: list[Node | None] = list(reversed(new.children))  # None stands for a phrase's end
    while stack:
        node = stack.pop()
        if node is None:
            parts.append(closers.pop(0) if closers else " )")
            continue
        if not node.children:
            part = leaves[node.start][0]
        elif local_tree(node) in old_openings:
            part = old_openings[local_tree(node)]
        else:
            part = phrase_opening(node, rule_name(node, words) if is_extended else "")
        parts.append(part if part[0].isspace() else f" {part}")
        if node.children:
            stack += [None, *reversed(node.children)]
    return text[: found[0].start()] + "".join(parts).lstrip() + text[found[-1].end() :]


def rule_name(node: Node, words: list[str]) -> str:
    """Return the extended layout's name for the rule that makes a phrase."""
    found = rule(node.label, child_categories(node))
    if found.name == "punct":
        return "lp" if found.functor == 0 else "rp"
    if found.name not in RULE_NAMES:
        phrase = quote(words, node.start, node.end)
        raise CorrectionError(f"the layout has no name for the rule of {node.label} over {phrase}")
    return RULE_NAMES[found.name]
