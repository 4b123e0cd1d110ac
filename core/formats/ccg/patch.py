"""Makes a correction in a CCG derivation. Nodes that stay keep their heads and co-indices."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from misparse.core.formats.ccg.derivations import NODE
from misparse.core.model.categories import CONJ, category, featureless, rule
from misparse.core.model.combinators import matches, results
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


def rewrite(text: str, correction: Correction, sentence: Sentence) -> str:
    supertags = {tag.word: tag.label for tag in correction.add if isinstance(tag, Tag)}
    old_tags, old_brackets = sentence.tags["xpos"], brackets_in(text)
    if sum(bool(node["supertag"]) for node in written_nodes(text)) != len(old_tags):
        raise CorrectionError("a correction cannot be written into a derivation in this layout")
    old = derivation(old_tags, old_brackets)
    new_tags = [supertags.get(word, tag) for word, tag in enumerate(old_tags)]
    if any(isinstance(item, Span) for item in correction.remove + correction.add):
        new = derivation(new_tags, corrected_brackets(old_brackets, correction))
        check_binary(new)
        check_rules(old, new, sentence)
    else:  # supertagged text says nothing of the nodes above
        new = derivation(old_tags, old_brackets)
        derive_again(new, supertags, sentence)
    return written(with_supertags(text, supertags), old, new, sentence)


def written_nodes(text: str) -> list[re.Match[str]]:
    """Return a derivation's leaves, and the openings and ends of its phrases, in order."""
    found, at = [], max(text.find("(<"), 0)
    while node := NODE.match(text, at):
        found.append(node)
        at = node.end()
    return found


def brackets_in(text: str) -> list[Bracket]:
    """Return a derivation's phrases, which a sentence that is read as supertags does not keep."""
    brackets: list[Bracket] = []
    opened, words = [], 0
    for node in written_nodes(text):
        if node["phrase"]:
            opened.append((node["phrase"], words))
        elif node["supertag"]:
            words += 1
        elif opened:
            brackets.append((*opened.pop(), words))
    return brackets


def derivation(supertags: list[str], brackets: list[Bracket]) -> Node:
    """Return the unlabelled node above a derivation's root."""
    return build([Node(tag, word, word + 1) for word, tag in enumerate(supertags)], brackets)[-1]


def nodes(top: Node) -> list[Node]:
    return list(top.preorder())[1:]


def corrected_brackets(brackets: list[Bracket], correction: Correction) -> list[Bracket]:
    removed, kept = Counter(correction.remove), []
    for bracket in brackets:
        if removed[Span(*bracket)]:
            removed[Span(*bracket)] -= 1
        else:
            kept.append(bracket)
    added = [(s.label, s.start, s.end) for s in correction.add if isinstance(s, Span)]
    return sorted(kept + added, key=lambda bracket: (bracket[2], -bracket[1]))


def check_binary(top: Node) -> None:
    for node in top.preorder():
        children = node.children
        if not children and node.end - node.start == 1:
            continue
        if (
            not 0 < len(children) <= (2 if node.parent else 1)
            or (children[0].start, children[-1].end) != (node.start, node.end)
            or any(left.end != right.start for left, right in pairwise(children))
        ):
            raise TreeError("the result is no binary derivation")


def categories(node: Node) -> list[str]:
    return [child.label for child in node.children]


def check_rules(old: Node, new: Node, sentence: Sentence) -> None:
    """Refuse to leave a node over two categories that no longer make it."""
    sound = {node.span() for node in nodes(old) if not is_stale(node)}
    for node in nodes(new):
        if node.span() in sound and is_stale(node):
            raise TreeError(no_rule(node, sentence))


def is_stale(node: Node) -> bool:
    """Return whether a binary node fits no rule, or has other features than its rule gives."""
    if len(node.children) != 2:
        return False
    found = results(*categories(node))
    alike = [result for result in found if featureless(result) == featureless(node.label)]
    if alike:
        return not any(matches(node.label, result) for result in alike)
    return rule(node.label, categories(node)).name == "?"


def no_rule(node: Node, sentence: Sentence) -> str:
    words = quote(sentence.words, node.start, node.end)
    parts = " and ".join(categories(node))
    return f"that needs another derivation: no rule makes {node.label} over {words} from {parts}"


def derive_again(top: Node, supertags: dict[int, str], sentence: Sentence) -> None:
    """Give words new supertags, and each node above them the category that now follows."""
    before = {node: node.label for node in top.preorder()}
    for node in reversed(nodes(top)):  # children first
        if not node.children:
            node.label = supertags.get(node.start, node.label)
            continue
        old_children = [before.get(child, "") for child in node.children]
        if categories(node) == old_children:
            continue
        if len(node.children) == 2:
            node.label = combined_category(node, sentence)
        elif matches(node.label, node.children[0].label):  # the type needs no changing now
            node.label, node.children = node.children[0].label, node.children[0].children
        elif featureless(node.children[0].label) != featureless(old_children[0]):
            node.label, node.children = unchanged_type(node, old_children[0], sentence)


def unchanged_type(node: Node, old_child: str, sentence: Sentence) -> tuple[str, Sequence[Node]]:
    """Return a unary node's child in its place, if the node only made a noun a noun phrase."""
    if (featureless(node.label), featureless(old_child)) != ("NP", "N"):
        raise CorrectionError(no_rule(node, sentence))
    return node.children[0].label, node.children[0].children


def combined_category(node: Node, sentence: Sentence) -> str:
    """Return what a node's two children make, with a bare noun made a noun phrase if need be."""
    found = results(*categories(node))
    for side, child in enumerate(node.children):
        if not found and featureless(child.label) == "N":
            children = list(node.children)
            children[side] = Node("NP", child.start, child.end, [child])
            if found := results(*(each.label for each in children)):
                node.children = children
    if not found:
        raise CorrectionError(no_rule(node, sentence))
    if any(matches(node.label, result) for result in found):
        return node.label
    # Some files write half a coordination as X\X.
    is_marked = node.label.endswith(CONJ)
    return found[0] if is_marked else category(found[0]).text


def with_supertags(text: str, supertags: dict[int, str]) -> str:
    leaves = [found for found in written_nodes(text) if found["supertag"]]
    for word, tag in sorted(supertags.items(), reverse=True):
        leaf = leaves[word]
        last = leaf.end("fields")
        rest = text[text.index(">", last) :]
        text = (
            f"{text[: leaf.start('supertag')]}{tag}{text[leaf.end('supertag') : last]}{tag}{rest}"
        )
    return text


def local_tree(node: Node) -> tuple[object, ...]:
    return node.span(), *(child.span() for child in node.children)


def written(text: str, old: Node, new: Node, sentence: Sentence) -> str:
    """Return the text of the old derivation, changed into the new one."""
    found = written_nodes(text)
    leaves = [match[0] for match in found if match["supertag"]]
    openings = [match[0] for match in found if match["phrase"]]
    closers = [match[0] for match in found if match["close"]]
    old_phrases = [node for node in nodes(old) if node.children]
    kept = {local_tree(node): opening for node, opening in zip(old_phrases, openings)}
    is_extended = any(len(leaf["fields"].split()) > 3 for leaf in found if leaf["supertag"])
    parts: list[str] = []
    stack: list[Node | None] = list(reversed(new.children))
    while stack:
        node = stack.pop()
        if node is None:
            parts.append(closers.pop(0) if closers else " )")
            continue
        if node.children:
            part = kept.get(local_tree(node)) or opening_of(node, is_extended, sentence)
            stack += [None, *reversed(node.children)]
        else:
            part = leaves[node.start]
        parts.append(part if part[0].isspace() else f" {part}")
    return text[: found[0].start()] + "".join(parts).lstrip() + text[found[-1].end() :]


def opening_of(node: Node, is_extended: bool, sentence: Sentence) -> str:
    labels = categories(node)
    name, side, _ = rule(node.label, labels)
    yields_head = name in ("punct", "conj", "<Φ>") or category(labels[side]).modifies
    head = 1 - side if yields_head and len(labels) == 2 else side
    if not is_extended:
        return f"(<T {node.label} {head} {len(labels)}>"
    rule_name = ("lp", "rp")[side] if name == "punct" else RULE_NAMES.get(name)
    if not rule_name:
        words = quote(sentence.words, node.start, node.end)
        raise CorrectionError(f"the layout has no name for the rule of {node.label} over {words}")
    return f"(<T {node.label} {rule_name} {head} {len(labels)}>"
