"""Writes roles as PropBank's pointers into a tree."""

from collections import Counter
from pathlib import PurePath

from misparse.core.formats.fields import checked
from misparse.core.formats.format import WriteError
from misparse.core.formats.roles.pointed_tree import (
    PointedTree,
    address,
    first_terminal,
    words_in,
    written_label,
)
from misparse.core.formats.roles.propositions import Proposition, propositions_of
from misparse.core.formats.writing import check_contents
from misparse.core.model.items import Span
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import TreeSentence


def write_pointers(sentence: Sentence, traced: TreeSentence, number: int) -> str:
    """Return a line for each proposition. `traced` is tree `number` of a file, with traces."""
    check_contents(sentence, ("xpos", "lemma", "sense", "spans"))
    tree = PointedTree(traced)
    propositions = propositions_of(sentence)
    if len(tree.terminals) != len(sentence.words):
        raise WriteError(f"it has {len(sentence.words)} words, and its tree {len(tree.terminals)}")
    file = checked(PurePath(traced.path).name, "file name")
    lines = []
    for proposition in propositions:
        predicate = proposition.predicate
        start = f"{file} {number} {tree.terminals[predicate]} gold"
        fields = [start, *roleset_fields(sentence, predicate), "-----"]
        lines.append(" ".join(fields + argument_fields(proposition, tree)))
    return "\n".join(lines)


def roleset_fields(sentence: Sentence, predicate: int) -> list[str]:
    """Return a predicate's frame file and roleset. XX is PropBank's number for an unknown sense."""
    lemma, sense = sentence.layer("lemma")[predicate], sentence.layer("sense")[predicate]
    if sense in ("_", "-"):
        return []
    roleset = checked(sense if "." in sense else f"{sense}.XX", "sense")
    return [roleset] if lemma in ("_", "") else [checked(lemma, "lemma"), roleset]


def argument_fields(proposition: Proposition, tree: PointedTree) -> list[str]:
    """Return a proposition's pointers with their labels, such as `0:1-ARG0`."""
    arguments: list[tuple[str, str]] = []  # each pointer and its label
    # A relative pronoun comes last, to join the chain of the role that it refers to.
    for span in sorted(proposition.spans, key=lambda span: span.label.startswith("R-")):
        checked(span.label, "role", "=")
        wh_phrase = wh_pointer(span, tree) if span.label.startswith("R-") else None
        if not wh_phrase:
            pointer = tree.pointer_to(words_in(span), is_predicate=span.label == "V")
            arguments.append((pointer, written_label(span)))
            continue
        role, chain = span.label.removeprefix("R-"), wh_phrase
        for pointer, label in arguments:
            if label == role and "*" not in pointer:
                arguments.remove((pointer, label))
                chain = "*".join(sorted([pointer, wh_phrase], key=first_terminal))
                break
        arguments += [(chain, role), (chain, "LINK-SLC")]
    fields = sorted((f"{pointer}-{label}" for pointer, label in arguments), key=first_terminal)
    resolved = tree.resolve(" ".join(fields))
    spans = [Span.of(label, pieces, proposition.predicate) for label, pieces in resolved]
    if not spans or Counter(spans) != Counter(proposition.spans):
        word = proposition.predicate + 1
        raise WriteError(f"pointers cannot give the roles of word {word}, as where roles overlap")
    return fields


def wh_pointer(span: Span, tree: PointedTree) -> str | None:
    """Return the pointer to a WH phrase over just a span's words, if the tree has one."""
    words = words_in(span)
    for node in tree.top.preorder():
        if node.label.startswith("WH") and set(tree.words_under(node)) == words:
            return address(node)
    return None
