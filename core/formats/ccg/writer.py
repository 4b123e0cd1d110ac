"""Writes CCG derivations and dependencies."""

import re
from itertools import pairwise

from misparse.core.formats.ccg.derivations import FAILED
from misparse.core.formats.fields import arcs_of, checked, known_word, nested_text, phrase_tree
from misparse.core.formats.format import WriteError
from misparse.core.formats.printer import write_block
from misparse.core.formats.writing import check_contents
from misparse.core.model.categories import category, rule
from misparse.core.model.items import Arc
from misparse.core.model.sentence import Sentence
from misparse.core.model.tree import Node


def write_auto(sentence: Sentence) -> str:
    """Return a derivation as `.auto` files have it. The categories say which child is the head."""
    check_contents(sentence, ("xpos", "pos", "phrases"))
    top = phrase_tree(sentence)
    if not is_binary(top):
        raise WriteError("it is no binary derivation")
    if sentence.words in FAILED and not sentence.all_spans():
        raise WriteError("its only word would be read as the mark of a failed parse")
    tags = sentence.layer("pos")

    def leaf(node: Node) -> str:
        supertag = checked(node.label, "category", ">")
        tag = checked(tags[node.start] or "_", "tag")
        word = checked(sentence.words[node.start], "word")
        return f"(<L {supertag} {tag} {tag} {word} {supertag}>)"

    def opening(node: Node) -> str:
        checked(node.label, "category", ">")
        return f"{phrase_opening(node)} "

    text = nested_text(top.children[0], opening, leaf, closing=" )")
    return f"ID={checked(sentence.name, 'id', ',')}\n{text}" if sentence.name else text


def is_binary(top: Node) -> bool:
    """Return whether the node above a derivation has one child, and each phrase one or two."""
    for node in top.preorder():
        children = node.children
        if not children and node.end - node.start == 1:
            continue
        most = 1 if node is top else 2
        if not 0 < len(children) <= most:
            return False
        has_gap = any(left.end != right.start for left, right in pairwise(children))
        if has_gap or (children[0].start, children[-1].end) != (node.start, node.end):
            return False
    return True


def phrase_opening(node: Node, rule_name: str = "") -> str:
    """Return a phrase's opening, such as `(<T NP 1 2>`. The extended layout also names the rule."""
    label = f"{node.label} {rule_name}" if rule_name else node.label
    return f"(<T {label} {head_child(node)} {len(node.children)}>"


def head_child(node: Node) -> int:
    """Return which child heads a phrase: the functor, unless that modifies or coordinates."""
    labels = [child.label for child in node.children]
    name, functor, _ = rule(node.label, labels)
    is_dependent = name in ("punct", "conj", "<Φ>") or category(labels[functor]).modifies
    return 1 - functor if is_dependent and len(labels) == 2 else functor


def write_parg(sentence: Sentence) -> str:
    """Return a sentence's dependencies as CCGbank's PARG files have them."""
    check_contents(sentence, ("xpos", "arcs"))
    opener = "<s>"
    if sentence.name:
        opener = f'<s id="{checked(sentence.name, "id", '"')}">'
    if not sentence.standoff or sentence.standoff.counted:
        opener += f" {len(sentence.words) - 1}"
    rows = [parg_row(arc, sentence) for arc in arcs_of(sentence)]
    return "\n".join([opener, *rows, "<\\s>"])


def write_candc(sentence: Sentence) -> str:
    """Return a sentence's dependencies as C&C prints them, without markup or rule numbers."""
    check_contents(sentence, ("xpos", "pos", "arcs"))
    rows = [candc_row(arc, sentence) for arc in arcs_of(sentence)]
    return write_block(rows, sentence, sentence.layer("pos"), sentence.layer("xpos"))


def parg_row(arc: Arc, sentence: Sentence) -> str:
    predicate, label, slot, argument = fields_of(arc, sentence)
    return f"{arc.dependent} \t {arc.head} \t {label} \t {slot} \t {argument} {predicate}"


def candc_row(arc: Arc, sentence: Sentence) -> str:
    predicate, label, slot, argument = fields_of(arc, sentence)
    return f"{predicate}_{arc.head + 1} {label} {slot} {argument}_{arc.dependent + 1}"


def fields_of(arc: Arc, sentence: Sentence) -> tuple[str, str, str, str]:
    """Return a dependency's predicate, category, slot and argument."""
    if arc.head < 0 or len(arc.slots) != 1 or not re.fullmatch(r"\d{1,2}", arc.slots[0]):
        raise WriteError(f"{arc.label[:40]} is no CCG dependency, with a category and a slot")
    predicate = checked(known_word(sentence, arc.head), "word")
    argument = checked(known_word(sentence, arc.dependent), "word")
    return predicate, checked(arc.label, "category"), arc.slots[0], argument
