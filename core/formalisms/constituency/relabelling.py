"""Classifies and explains words that both trees bracket, but under different labels."""

from misparse.core.errors.classes import ErrorClass
from misparse.core.errors.classifier import Change, Difference, Kind, Reading, classify
from misparse.core.formalisms.constituency.causes import WrongBracket
from misparse.core.formalisms.constituency.phrases import Phrases
from misparse.core.model.tree import Node


def describe_relabelling(
    gold: Phrases, system: Phrases, missing: WrongBracket, extra: WrongBracket
) -> tuple[ErrorClass, str]:
    """Return the class and the explanation of one bracket in place of another."""
    difference = Difference(
        Change.RELABELLED, read_label(gold, missing.node), read_label(system, extra.node)
    )
    is_before_noun = modifies_noun(gold, missing.node) and modifies_noun(system, extra.node)
    if is_before_noun and difference.opposes(Kind.NP, Kind.MODIFIER):
        difference.gold.kinds = difference.system.kinds = {Kind.PREMODIFIER}
    text = explain_labels(gold, system, missing)
    copula = gold.copula_before(missing.node)
    if copula and system.copula_before(extra.node) and difference.opposes(Kind.VP, Kind.MODIFIER):
        difference.auxiliary_differs = True
        truth, mistake = "a copula", "an auxiliary"
        if Kind.VP in difference.gold.kinds:
            truth, mistake = mistake, truth
        text = f"{gold.quote(copula)} is {truth}, which the parser took for {mistake}. {text}"
    return classify(difference), text


def read_label(tree: Phrases, node: Node) -> Reading:
    """Return what one side takes a phrase for, by the highest label over its words."""
    while node.parent and node.parent is not tree.root and len(node.parent.children) == 1:
        node = node.parent
    if node.label in tree.roles.conjunct:
        return Reading({Kind.CONJUNCT})
    kind = tree.kind_of(node.label)
    return Reading({kind} if kind else set())


def modifies_noun(tree: Phrases, node: Node) -> bool:
    """Return whether a phrase stands before the head of a noun phrase."""
    mother = node.parent
    if not mother or not tree.is_nominal(mother):
        return False
    return node.start < tree.head_child(mother).start


def explain_labels(gold: Phrases, system: Phrases, bracket: WrongBracket) -> str:
    """Give all the labels that each side has over a bracket's words."""
    tree = gold if bracket.missing else system
    gold_labels = gold.labels_over(bracket.start, bracket.end)
    system_labels = system.labels_over(bracket.start, bracket.end)
    truth = f"{tree.quote(bracket.node)} is {' over '.join(gold_labels)}."
    return f"{truth} The parser labelled it {' over '.join(system_labels)}."


def first_different_labels(
    gold: Phrases, system: Phrases, bracket: WrongBracket
) -> tuple[str, str] | None:
    """Return the highest labels over a bracket's words at which the two sides part, if they do."""
    gold_labels = gold.labels_over(bracket.start, bracket.end)
    system_labels = system.labels_over(bracket.start, bracket.end)
    for gold_label, system_label in zip(gold_labels, system_labels):
        if gold_label != system_label:
            return gold_label, system_label
    return None


def explain_sentence_type(gold: Phrases, system: Phrases, bracket: WrongBracket) -> str:
    """Say what kind of thing each side takes the whole sentence for."""

    def name(tree: Phrases, label: str) -> str:
        labels = " over ".join(tree.labels_over(bracket.start, bracket.end))
        gloss = tree.scheme.glosses.get(label)
        return f"{gloss} ({labels})" if gloss else labels

    labels = first_different_labels(gold, system, bracket)
    assert labels
    gold_label, system_label = labels
    truth = f"The sentence is {name(gold, gold_label)}."
    return f"{truth} The parser took it for {name(system, system_label)}."
