"""Works out the dependencies of a CCG derivation.

They serve only to explain errors. They lack the long-range dependencies, which would need
CCGbank's co-indexing.
"""

from typing import NamedTuple

from misparse.core.model.categories import CONJ, category, functor, rule
from misparse.core.model.items import Arc
from misparse.core.model.sentence import Sentence
from misparse.core.model.tree import Node, bracket_tree


class Slot(NamedTuple):
    """An argument that a word still needs."""

    predicate: int
    label: str  # the predicate's category
    number: int


class Sign(NamedTuple):
    """What is known of a constituent while its derivation is followed upwards."""

    head: int
    slots: list[Slot]  # the last is filled first
    modifies: bool = False
    is_raised: bool = False
    conjuncts: tuple[int, ...] = ()  # the heads besides its own, which share its dependencies

    @classmethod
    def of_word(cls, word: int, label: str, arity: int | None = None) -> Sign:
        """Return the sign of a word. With `arity`, only that many of its slots are open."""
        spine = category(label).spine()
        if arity is not None:
            spine = spine[: arity + 1]
        slots = [Slot(word, label, number) for number in range(1, len(spine))]
        return cls(word, slots, spine[-1].modifies)


def dependencies(sentence: Sentence) -> list[Arc]:
    """Return the dependencies that a sentence's derivation makes."""
    arcs: list[Arc] = []
    signs: dict[Node, Sign] = {}
    for node in reversed(list(bracket_tree(sentence).preorder())):
        if node.children:
            signs[node] = combine(node, [signs[child] for child in node.children], arcs)
        else:
            signs[node] = Sign.of_word(node.start, node.label)
    return arcs


def combine(node: Node, children: list[Sign], arcs: list[Arc]) -> Sign:
    """Return the sign of a node, and add to `arcs` the dependencies that its rule makes."""
    name, functor_index, degree = rule(node.label, [child.label for child in node.children])
    main = children[functor_index]
    other = children[-1] if functor_index == 0 else children[0]
    result = category(node.label)
    if name == "lex" and result.modifies:  # as if a silent word had made the phrase an adjunct
        silent_word = functor(result, "/", category(node.children[0].label))
        return Sign.of_word(main.head, silent_word.text, result.arity)
    if name == "conj":
        slots = [Slot(other.head, "conj", 1)]
        return Sign(other.head, slots, modifies=True, conjuncts=other.conjuncts)
    if name == "punct":
        return other
    is_type_raising = name.endswith("T")
    if name in ("lex", "?") or is_type_raising:
        return main._replace(is_raised=is_type_raising)

    skipped = 0  # the outer slots that stay open while an inner one is filled
    if main.is_raised:  # a type-raised functor is really the argument
        main, other = other, main
        skipped, degree = degree, 0
    slots = main.slots.copy()
    if len(slots) > skipped:
        slot = slots.pop(len(slots) - 1 - skipped)
        if slot.label == "conj":
            arcs.append(Arc("conj", other.head, slot.predicate, ("1",)))
            other = other._replace(conjuncts=(main.head, *main.conjuncts))
        else:
            for head in (other.head, *other.conjuncts):
                arcs.append(Arc(slot.label, head, slot.predicate, (str(slot.number),)))
    if main.modifies and skipped == 0:
        return other._replace(is_raised=False)
    if degree > 0:  # composition passes the argument's own open slots up
        slots += other.slots[-degree:]
    return Sign(main.head, slots, modifies=result.modifies and not node.label.endswith(CONJ))
