"""Writes trees in Penn brackets, square brackets, discbracket and Sinica's notation."""

from collections.abc import Callable

from misparse.core.formats.fields import checked, nested_text, phrase_tree
from misparse.core.formats.format import WriteError
from misparse.core.formats.penn.escaping import escaped
from misparse.core.formats.penn.layout import name_in
from misparse.core.formats.penn.notations import SPACE, TRACE
from misparse.core.formats.writing import check_contents
from misparse.core.model.labels import WRAPPERS
from misparse.core.model.sentence import Sentence
from misparse.core.model.tree import Node

TREE = ("xpos", "phrases", "spans")  # what all these formats hold
SINICA_RESERVED = "():|"


def write_penn(tree: Sentence) -> str:
    """Return a tree in Penn brackets, on one line.

    A tree as it is read lacks the phrases that hold only traces. To write those too, pass what its
    reader's `with_traces` gives.
    """
    return bracketed(tree, "()", lambda label: checked(label, "label", "()"), escaped)


def write_square(tree: Sentence) -> str:
    """Return a tree in square brackets, on one line."""

    def write_label(label: str) -> str:
        checked(label, "label", "()[]")
        # The reader takes off one dot, which qtree puts before every label.
        return f".{label}" if label.startswith(".") and label != "." else label

    def write_word(word: str) -> str:
        return escaped(word).replace("[", "-LSB-").replace("]", "-RSB-")

    return bracketed(tree, "[]", write_label, write_word)


def write_discbracket(tree: Sentence) -> str:
    """Return a tree whose words are written `index=word`, so that its phrases can have gaps."""
    check_contents(tree, TREE)

    def opening(phrase: Node) -> str:
        return f"({checked(phrase.label, 'label', '()')} " if phrase.label else "( "

    def leaf(node: Node) -> str:
        word = escaped(leaf_word(tree.words[node.start]))
        return f"({checked(node.label, 'tag', '()')} {node.start}={word})"

    return id_cell(tree, "()") + nested_text(root_of(tree), opening, leaf)


def write_sinica(tree: Sentence) -> str:
    """Return a tree as the Sinica Treebank writes it. Function tags become roles."""
    check_contents(tree, (*TREE, "role"))
    refuse_gaps(tree)
    roles = tree.layer("role")

    def opening(phrase: Node) -> str:
        parts = (phrase.label or "ROOT").split("-")
        return ":".join(checked(part, "label", SINICA_RESERVED) for part in reversed(parts)) + "("

    def leaf(node: Node) -> str:
        role = checked(roles[node.start], "role", "()|")
        tag = checked(node.label, "tag", SINICA_RESERVED)
        word = checked(escaped(tree.words[node.start]), "word", SINICA_RESERVED)
        return f"{role}:{tag}:{word}"

    root = root_of(tree)
    if not root.children:
        raise WriteError("it has no phrases")
    text = nested_text(root, opening, leaf, between="|")
    return f"#{tree.name} {text}" if tree.name and " " not in tree.name else text


def bracketed(
    tree: Sentence, pair: str, write_label: Callable[[str], str], write_word: Callable[[str], str]
) -> str:
    """Return a tree with its traces, in one pair of brackets such as `()`."""
    check_contents(tree, (*TREE, "empty nodes"))
    refuse_gaps(tree)
    left, right = pair[0], pair[1]
    root = root_of(tree)
    traces = insert_traces(root, tree)

    def opening(phrase: Node) -> str:
        return f"{left}{write_label(phrase.label)} " if phrase.label else f"{left} "

    def leaf(node: Node) -> str:
        word = traces[node] if node in traces else tree.words[node.start]
        return f"{left}{write_label(node.label)} {write_word(leaf_word(word))}{right}"

    return id_cell(tree, pair) + nested_text(root, opening, leaf, closing=right)


def root_of(tree: Sentence) -> Node:
    """Return a tree's root. Fragments get an unlabelled one, so that they stay one sentence."""
    top = phrase_tree(tree)
    only_child = top.children[0]
    if len(top.children) > 1 or (tree.all_empty_nodes() and not only_child.children):
        return top
    return only_child


def insert_traces(root: Node, tree: Sentence) -> dict[Node, str]:
    """Put each trace under the lowest phrase with words on both its sides, or else the clause.

    Return the new leaves, each with its form.
    """
    clause = root
    # CorpusSearch's ID and CODE nodes belong right under the root.
    if all(trace.tag == TRACE for trace in tree.all_empty_nodes()):
        while clause.label in WRAPPERS and len(clause.children) == 1:
            if not clause.children[0].children:
                break
            clause = clause.children[0]
    forms = {}
    for form, tag, position in tree.all_empty_nodes():
        parent = clause
        while inner := [child for child in parent.children if child.start < position < child.end]:
            parent = inner[0]
        trace = Node(tag, position, position)
        before = [child for child in parent.children if child.end <= position]
        parent.children = [*before, trace, *parent.children[len(before) :]]
        forms[trace] = form
    return forms


def leaf_word(word: str) -> str:
    """Return a word for a `(TAG word)` pair, where it may have spaces inside it."""
    if not word.strip(SPACE) or word != word.strip(SPACE) or "\t" in word or "\n" in word:
        raise WriteError(f"the format cannot hold the word {word[:40]!r}")
    return word


def id_cell(tree: Sentence, brackets: str) -> str:
    """Return a tree's id and a tab, unless the id is in a node or would be misread."""
    if not tree.name or any(bracket in tree.name for bracket in "()" + brackets):
        return ""
    has_id_node = any(node.tag == "ID" for node in tree.all_empty_nodes()) or (
        tree.layer("xpos")[-1] == "ID" and tree.words[-1] == tree.name
    )
    cell = f"{tree.name}\t"
    return cell if name_in(cell) == tree.name and not has_id_node else ""


def refuse_gaps(tree: Sentence) -> None:
    for span in tree.all_spans():
        if span.gaps:
            raise WriteError(f"its {span.label} has a gap, which only discbracket can hold")
