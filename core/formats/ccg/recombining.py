"""Works out a derivation's categories after a correction, and checks that its rules still apply."""

from misparse.core.model.categories import CONJ, category, featureless, rule
from misparse.core.model.combinators import matches, results
from misparse.core.model.correction import CorrectionError, TreeError
from misparse.core.model.quoting import quote
from misparse.core.model.tree import Node


def nodes_below(top: Node) -> list[Node]:
    """Return a derivation's nodes in preorder, without the unlabelled one above its root."""
    return list(top.preorder())[1:]


def child_categories(node: Node) -> list[str]:
    return [child.label for child in node.children]


def check_rules(old: Node, new: Node, words: list[str]) -> None:
    """Refuse to leave a node over two categories that no longer make it."""
    sound = {node.span() for node in nodes_below(old) if not is_stale(node)}
    for node in nodes_below(new):
        if node.span() in sound and is_stale(node):
            raise TreeError(no_rule(node, words))


def is_stale(node: Node) -> bool:
    """Return whether a binary node fits no rule, or has other features than its rule gives."""
    if len(node.children) != 2:
        return False
    found = results(*child_categories(node))
    alike = [result for result in found if featureless(result) == featureless(node.label)]
    if alike:
        return not any(matches(node.label, result) for result in alike)
    return rule(node.label, child_categories(node)).name == "?"


def no_rule(node: Node, words: list[str]) -> str:
    """Return the message for a node that its children do not make."""
    phrase = quote(words, node.start, node.end)
    parts = " and ".join(child_categories(node))
    return f"that needs another derivation: no rule makes {node.label} over {phrase} from {parts}"


def recombine(top: Node, supertags: dict[int, str], words: list[str]) -> None:
    """Give words new supertags, and each node above them the category that now follows."""
    before = {node: node.label for node in top.preorder()}
    for node in reversed(nodes_below(top)):  # children first
        if not node.children:
            node.label = supertags.get(node.start, node.label)
            continue
        old_children = [before.get(child, "") for child in node.children]
        if child_categories(node) == old_children:
            continue
        if len(node.children) == 2:
            node.label = combined_category(node, words)
        else:
            revise_unary(node, old_children[0], words)


def revise_unary(node: Node, old_child: str, words: list[str]) -> None:
    """Keep a unary node whose child has changed, or replace it by that child."""
    child = node.children[0]
    if not matches(node.label, child.label):
        if featureless(child.label) == featureless(old_child):
            return
        # A node that only made a noun a noun phrase can go. Any other rule meant something.
        if (featureless(node.label), featureless(old_child)) != ("NP", "N"):
            raise CorrectionError(no_rule(node, words))
    node.label, node.children = child.label, child.children


def combined_category(node: Node, words: list[str]) -> str:
    """Return what a node's two children make, with a bare noun made a noun phrase if need be."""
    found = results(*child_categories(node))
    for side, child in enumerate(node.children):
        if not found and featureless(child.label) == "N":
            children = list(node.children)
            children[side] = Node("NP", child.start, child.end, [child])
            if found := results(children[0].label, children[1].label):
                node.children = children
    if not found:
        raise CorrectionError(no_rule(node, words))
    if any(matches(node.label, result) for result in found):
        return node.label
    # Some files write half a coordination as X\X, and others as X[conj].
    return found[0] if node.label.endswith(CONJ) else category(found[0]).text
