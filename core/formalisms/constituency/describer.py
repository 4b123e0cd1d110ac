"""Turns each cause of wrong brackets into an error, with its class and explanation."""

from collections.abc import Callable

from misparse.core.errors import wording
from misparse.core.errors.classes import ErrorClass
from misparse.core.errors.classifier import classify
from misparse.core.errors.error import Error, Site
from misparse.core.formalisms.constituency.attachment import (
    Attached,
    are_both_modified,
    describe_move,
    direction_of_move,
    past_parenthesis,
)
from misparse.core.formalisms.constituency.causes import Cause, Shape, WrongBracket
from misparse.core.formalisms.constituency.consequences import changes_sentence_type
from misparse.core.formalisms.constituency.explanation import (
    can_name_heads,
    explain_heads,
    show_conjuncts,
)
from misparse.core.formalisms.constituency.phrases import CLOSING, OPENING, Phrases
from misparse.core.formalisms.constituency.relabelling import (
    describe_relabelling,
    explain_labels,
    explain_sentence_type,
)
from misparse.core.model.quoting import quote
from misparse.core.model.tree import Node

# The classes that are explained by how each side groups the words, and not by two heads.
GROUPING_CLASSES = frozenset({ErrorClass.NP_INTERNAL, ErrorClass.NP_BOUNDARY, ErrorClass.OTHER})


class Describer:
    """Describes the errors of one sentence.

    The classifier names every misattachment and relabelling. The classes named here are for
    brackets that change no word's head, and for causes that take in errors of several shapes.
    """

    def __init__(self, gold: Phrases, system: Phrases, gold_word_at: Callable[[int], int]) -> None:
        self.gold = gold
        self.system = system
        self.roles = gold.roles
        self.gold_word_at = gold_word_at

    def error(self, cause: Cause) -> Error:
        """Return the error that owns the brackets of a cause."""
        match cause.shape:
            case Shape.RELABELLED:
                error = self._relabelled(cause)
            case Shape.ALONE:
                error = self._alone(cause)
            case Shape.CROSSING:
                error = self._crossing(cause)
            case _:
                rightward = cause.shape is Shape.RIGHT_EDGE_MOVED
                error = self._move(cause, cause.start, cause.end, rightward, cause.raised)
        if error.class_ != ErrorClass.AUXILIARY:
            self._name_wider_cause(error, cause)
        error.missing = sorted([b.node.span() for b in cause.owned() if b.missing])
        error.extra = sorted([b.node.span() for b in cause.owned() if not b.missing])
        return error

    def _name_wider_cause(self, error: Error, cause: Cause) -> None:
        """Rewrite an error that comes from a verb's wrong tag, or from the type of the sentence."""
        if cause.mistagged_verb:
            gold_leaf, system_leaf = cause.mistagged_verb
            upos = self.gold.scheme.upos
            name = self.gold.quote(gold_leaf)
            text = wording.mistagged(name, upos[gold_leaf.label], upos[system_leaf.label])
            error.class_, error.direction = ErrorClass.MISTAGGED_VERB, None
            error.explanation = f"{text}. {self._grouping(cause)}"
            error.gold = error.gold._replace(word=gold_leaf.start)
            error.system = error.system._replace(word=system_leaf.start)
        elif changes_sentence_type(cause, self.gold, self.system):
            error.class_ = ErrorClass.SENTENCE_TYPE
            error.explanation = explain_sentence_type(self.gold, self.system, cause.brackets[0])

    def _tree(self, bracket: WrongBracket) -> Phrases:
        return self.gold if bracket.missing else self.system

    def _quote(self, bracket: WrongBracket) -> str:
        return self._tree(bracket).quote(bracket.node)

    def _gold_extent(self, bracket: WrongBracket) -> tuple[int, int]:
        """Return the gold words that a bracket of either side covers."""
        start, end = self._tree(bracket).extent(bracket.node)
        if bracket.missing:
            return start, end
        return self.gold_word_at(start), self.gold_word_at(end - 1) + 1

    def _site(self, bracket: WrongBracket) -> Site:
        tree, node = self._tree(bracket), bracket.node
        word = tree.head_leaf(node).start
        if above := tree.projection(node).parent:
            return Site(node.label, word, tree.head_leaf(above).start, above.label)
        return Site(node.label, word)

    def _about(self, class_: ErrorClass, text: str, bracket: WrongBracket) -> Error:
        """Return an error about one bracket."""
        start, end = self._gold_extent(bracket)
        site = self._site(bracket)
        if bracket.missing:
            return Error(class_, text, start, end, site)
        return Error(class_, text, start, end, Site(word=self.gold_word_at(site.word)), site)

    def _relabelled(self, cause: Cause) -> Error:
        """Describe brackets that both sides have, under different labels."""
        missing, extra = cause.brackets[:2]
        class_, text = describe_relabelling(self.gold, self.system, missing, extra)
        error = self._about(class_, text, missing)
        error.system = self._site(extra)
        return error

    def _alone(self, cause: Cause) -> Error:
        """Describe a bracket that only one side has, and that crosses nothing."""
        bracket = min(cause.brackets, key=lambda b: (b.start, len(b.node.children) == 1))
        tree, node, parent = self._tree(bracket), bracket.node, bracket.node.parent
        assert parent
        if any(b.start != bracket.start for b in cause.brackets):  # several conjuncts
            return self._coordination(cause, bracket, tree, tree.conjunction(parent))
        other = self.system if bracket.missing else self.gold
        if other.labels_over(bracket.start, bracket.end):
            text = explain_labels(self.gold, self.system, bracket)
            return self._about(ErrorClass.UNARY, text, bracket)
        if len(node.children) <= 1:
            text = self._grouping(cause, "brackets")
            return self._about(ErrorClass.SINGLE_WORD_PHRASE, text, bracket)
        if node.label in self.roles.parenthetical:
            return self._about(ErrorClass.PARENTHETICAL, self._grouping(cause), bracket)
        if conjunction := tree.conjunction(node):
            return self._coordination(cause, bracket, tree, conjunction)
        is_base_np = tree.is_base_np(node)
        if tree.is_conjunct(node):
            if is_base_np:
                return self._coordination(cause, bracket, tree, tree.conjunction(parent))
        elif is_base_np and tree.in_np(parent) and tree.is_premodifier(node):
            return self._about(ErrorClass.NP_INTERNAL, self._grouping(cause), bracket)
        elif outer := tree.outer_dependent(node):
            return self._layer(cause, bracket, outer)
        elif is_base_np and tree.is_nominal(node) and other.is_flat(bracket.start, bracket.end):
            return self._about(ErrorClass.NP_BOUNDARY, self._grouping(cause), bracket)
        # The bracket holds a dependent to its head. Without it, the dependent goes to another.
        head = tree.head_child(node)
        rightward = head is not node.children[-1]
        after_joint = node.children[node.children.index(head) + 1] if rightward else head
        return self._attachment(cause, tree.first_place(after_joint), rightward, bracket.missing)

    def _layer(self, cause: Cause, bracket: WrongBracket, outer: Node) -> Error:
        """Describe a bracket that sets a head and its nearer dependents off from an outer one."""
        tree, node = self._tree(bracket), bracket.node
        dependent, inner = tree.quote(outer), f"the {node.label} {self._quote(bracket)}"
        if bracket.missing:
            text = f"{dependent} stands outside {inner}. The parser put them on one level."
        else:
            text = f"{dependent} is on one level with its head. The parser set it outside {inner}."
        if outer.label in self.roles.parenthetical:
            return self._about(ErrorClass.PARENTHETICAL, text, bracket)
        if outer.start < node.start:
            is_under_auxiliary = node.label in self.roles.vp and not outer.children
            if is_under_auxiliary:
                return self._about(ErrorClass.VP_ATTACHMENT, self._grouping(cause), bracket)
            if node.parent and tree.is_nominal(node.parent):
                return self._about(ErrorClass.NP_INTERNAL, self._grouping(cause), bracket)
        return self._about(ErrorClass.ADJUNCTION_LEVEL, text, bracket)

    def _crossing(self, cause: Cause) -> Error:
        """Describe [A B] C against A [B C]. The heads tell whether A or C was misattached."""
        crossing = [(a, b) for a in cause.brackets for b in cause.brackets if a.crosses(b)]
        left, right = min(crossing, key=lambda p: (p[0].start > p[1].start, p[1].end - p[0].start))
        tree = self._tree(left)
        joint = tree.joint(left.end)
        if joint and Attached(tree, joint, rightward=True).head_is_across_joint:
            return self._move(cause, left.end, right.end, rightward=True, raised=not left.missing)
        return self._move(cause, left.start, right.start, rightward=False, raised=not right.missing)

    def _move(self, cause: Cause, start: int, end: int, rightward: bool, raised: bool) -> Error:
        """Describe words that one side has inside some brackets, and the other outside."""
        leaves = self.gold.between(start, end)
        if leaves and all(leaf.label in self.roles.punctuation for leaf in leaves):
            return self._punctuation(cause, leaves, raised)
        place = start if rightward else end
        # A round bracket belongs to the neighbouring phrase, so the phrase that moved is past it.
        if leaves and rightward and leaves[0].label == CLOSING:
            place = self.gold.starts[leaves[1].start]
        elif leaves and not rightward and leaves[-1].label == OPENING:
            place = self.gold.starts[leaves[-1].start]
        if rightward:
            place = past_parenthesis(self.gold, place, cause)
        elif leaves and leaves[-1].label in self.roles.function_word and are_both_modified(cause):
            return self._attachment(cause, cause.brackets[0].end, rightward=True, raised=not raised)
        return self._attachment(cause, place, rightward, raised)

    def _punctuation(self, cause: Cause, leaves: list[Node], raised: bool) -> Error:
        """Describe marks that are on the wrong side of a phrase's edge."""
        start, end = leaves[0].start, leaves[-1].end
        place = self.gold.starts[start]
        holders = [b for b in cause.brackets if b.missing == raised and b.start <= place < b.end]
        bracket = min(holders or cause.brackets, key=lambda b: b.end - b.start)
        marks = quote(self.gold.words, start, end)
        phrase = f"the {bracket.node.label} {self._quote(bracket)}"
        if raised:
            text = f"{marks} belongs in {phrase}. The parser left it outside."
        else:
            text = f"The parser took {marks} into {phrase}; gold leaves it outside."
        if leaves[0].label in (OPENING, CLOSING):
            return self._about(ErrorClass.PARENTHETICAL, text, bracket)
        return self._about(ErrorClass.PUNCTUATION, text, bracket)

    def _attachment(self, cause: Cause, place: int, rightward: bool, raised: bool) -> Error:
        """Describe the misattached phrase that starts at a place or, leftward, ends there."""
        bracket = min(cause.brackets, key=lambda b: (not b.missing, b.end - b.start))
        gold_joint, system_joint = self.gold.joint(place), self.system.joint(place)
        if not gold_joint or not system_joint:
            return self._about(ErrorClass.OTHER, self._grouping(cause), bracket)
        gold = Attached(self.gold, gold_joint, rightward)
        system = Attached(self.system, system_joint, rightward)
        system_head = self.gold_word_at(system.head_word())
        class_ = classify(describe_move(gold, system, system_head))
        direction = direction_of_move(gold, system, system_head, raised)
        splits_np = self._tree(bracket).is_nominal(bracket.node) and len(cause.brackets) > 1
        if class_ == ErrorClass.FUNCTION_WORD and splits_np and not direction:
            class_ = ErrorClass.NP_BOUNDARY  # the word only stands where a noun phrase was cut
        start, end = self._gold_extent(bracket)
        if class_ == ErrorClass.COORDINATION:
            side = system if system.conjunction() and not gold.coordinates() else gold
            text = self._explain_coordination(cause, side.tree, side.conjunction())
        elif class_ not in GROUPING_CLASSES and can_name_heads(gold, system, direction):
            text = explain_heads(class_, gold, system, direction)
            start, end = self.gold.quoted_extent(gold.phrase)
        else:
            text = self._grouping(cause)
        return Error(class_, text, start, end, gold.site(), system.site(), direction)

    def _coordination(
        self, cause: Cause, bracket: WrongBracket, tree: Phrases, conjunction: Node | None
    ) -> Error:
        text = self._explain_coordination(cause, tree, conjunction)
        return self._about(ErrorClass.COORDINATION, text, bracket)

    def _explain_coordination(self, cause: Cause, tree: Phrases, conjunction: Node | None) -> str:
        """Say what each side joins with a conjunction, which is a node of `tree`."""
        if conjunction:
            place = tree.first_place(conjunction)
            gold, system = show_conjuncts(self.gold, place), show_conjuncts(self.system, place)
            if gold and system and gold != system:
                return f"The coordination is {gold}. The parser read {system}."
            if system and not gold:
                truth = f"Gold has no coordination at {tree.quote(conjunction)}."
                return f"{truth} The parser read {system}."
            if gold and not system:
                return f"The coordination is {gold}. The parser has none there."
        return self._grouping(cause)

    def _grouping(self, cause: Cause, verb: str = "groups") -> str:
        """Say which words each side groups."""
        gold = self._smallest([b for b in cause.brackets if b.missing])
        system = self._smallest([b for b in cause.brackets if not b.missing])
        if gold and system:
            return f"Gold {verb} {gold}. The parser {verb} {system} instead."
        if gold:
            return f"Gold {verb} {gold}; the parser does not."
        return f"The parser {verb} {system}; gold does not."

    def _smallest(self, brackets: list[WrongBracket]) -> str:
        """Quote and label the two smallest of some brackets, from left to right."""
        if len(brackets) > 1:
            smallest = sorted(brackets, key=lambda b: b.end - b.start)[:2]
            brackets = sorted(smallest, key=lambda b: b.end)
        return " and ".join([f"{self._quote(b)} as {b.node.label}" for b in brackets])
