"""Turns each cause of wrong brackets into an error, with its class and explanation."""

from collections.abc import Callable

from misparse.core.explain import wording
from misparse.core.explain.bracket_causes import Cause, Wrong
from misparse.core.explain.bracket_classes import Attached, attachment_class
from misparse.core.explain.error import Error, Site
from misparse.core.explain.phrases import CLOSING, OPENING, Phrases
from misparse.core.explain.wording import Direction
from misparse.core.tree import Node


class Describer:
    def __init__(self, gold: Phrases, system: Phrases, gold_word_at: Callable[[int], int]) -> None:
        self.gold = gold
        self.system = system
        self.roles = gold.roles
        self.gold_word_at = gold_word_at

    def error(self, cause: Cause) -> Error:
        if cause.kind == "label":
            error = self._relabelled(cause)
        elif cause.kind == "alone":
            error = self._alone(cause)
        elif cause.kind == "crossing":
            error = self._crossing(cause)
        else:
            error = self._move(cause, cause.start, cause.end, cause.kind == "right", cause.raised)
        error.missing = sorted([b.node.span() for b in cause.brackets if b.missing])
        error.extra = sorted([b.node.span() for b in cause.brackets if not b.missing])
        return error

    def _tree(self, bracket: Wrong) -> Phrases:
        return self.gold if bracket.missing else self.system

    def _quote(self, bracket: Wrong) -> str:
        return self._tree(bracket).quote(bracket.node)

    def _about(self, class_: str, text: str, *brackets: Wrong) -> Error:
        """An error about one bracket, or about a missing and an extra one."""
        start, end = self._tree(brackets[0]).extent(brackets[0].node)
        if not brackets[0].missing:
            start, end = self.gold_word_at(start), self.gold_word_at(end - 1) + 1
        error = Error(class_, text, start, end)
        for bracket in brackets:
            tree, node = self._tree(bracket), bracket.node
            word = tree.head_leaf(node).start
            if above := tree.projection(node).parent:
                site = Site(node.label, word, tree.head_leaf(above).start, above.label)
            else:
                site = Site(node.label, word)
            if bracket.missing:
                error.gold = site
            else:
                error.system = site
        if error.gold.word < 0:
            error.gold = Site(word=self.gold_word_at(error.system.word))
        return error

    def _relabelled(self, cause: Cause) -> Error:
        gold, system = cause.brackets[::2], cause.brackets[1::2]
        ours, theirs = (" over ".join(b.node.label for b in side[::-1]) for side in (gold, system))
        text = f"{self._quote(gold[0])} is {ours or 'unlabelled'}. The parser labelled it {theirs}."
        return self._about("label", text, gold[0], system[0])

    def _alone(self, cause: Cause) -> Error:
        """A bracket that only one side has, and that crosses nothing."""
        bracket = min(cause.brackets, key=lambda b: (b.start, len(b.node.children) == 1))
        tree, node, parent = self._tree(bracket), bracket.node, bracket.node.parent
        assert parent
        if any(b.start != bracket.start for b in cause.brackets):  # several conjuncts
            return self._coordination(cause, bracket, tree, tree.conjunction(parent))
        other = self.system if bracket.missing else self.gold
        if kept := other.label_over(bracket.start, bracket.end):
            return self._about("unary", self._unary(cause, kept), bracket)
        if len(node.children) <= 1:
            return self._about("single-word-phrase", self._grouping(cause, "brackets"), bracket)
        if node.label in self.roles.parenthetical:
            return self._about("parenthetical", self._grouping(cause), bracket)
        if conjunction := tree.conjunction(node):
            return self._coordination(cause, bracket, tree, conjunction)
        head, is_base = tree.head_child(node), tree.is_base(node)
        if tree.is_conjunct(node):
            if is_base:
                return self._coordination(cause, bracket, tree, tree.conjunction(parent))
        elif is_base and tree.in_np(parent) and tree.is_premodifier(node):
            return self._about("np-internal", self._grouping(cause), bracket)
        elif outer := tree.outer_dependent(node):
            return self._layer(cause, bracket, outer)
        elif is_base and tree.is_nominal(node) and other.is_flat(bracket.start, bracket.end):
            return self._about("np-boundary", self._grouping(cause), bracket)
        # The bracket holds a dependent to its head; without it, the dependent goes to another.
        rightward = head is not node.children[-1]
        after = node.children[node.children.index(head) + rightward]
        place = tree.starts[tree.extent(after)[0]]
        return self._attachment(cause, place, rightward, bracket.missing)

    def _unary(self, cause: Cause, kept: str) -> str:
        phrase = self._quote(cause.brackets[0])
        labels = wording.listing([bracket.node.label for bracket in cause.brackets])
        if labels == kept:
            counts = ("twice", "once") if cause.brackets[0].missing else ("once", "twice")
            return f"Gold brackets {phrase} as {kept} {counts[0]}; the parser, {counts[1]}."
        if cause.brackets[0].missing:
            return f"{phrase} is {labels} as well as {kept}. The parser left out the {labels}."
        return f"{phrase} is just {kept}. The parser made it {labels} as well."

    def _layer(self, cause: Cause, bracket: Wrong, outer: Node) -> Error:
        """One side sets a head and its nearer dependents off from an outer one."""
        tree, node = self._tree(bracket), bracket.node
        dependent, inner = tree.quote(outer), f"the {node.label} {self._quote(bracket)}"
        if bracket.missing:
            text = f"{dependent} stands outside {inner}. The parser put them on one level."
        else:
            text = f"{dependent} is on one level with its head. The parser set it outside {inner}."
        if outer.label in self.roles.parenthetical:
            return self._about("parenthetical", text, bracket)
        if node.label in self.roles.vp and not outer.children and outer.start < node.start:
            # The phrase is under an auxiliary.
            return self._about("vp-attachment", self._grouping(cause), bracket)
        if node.parent and tree.is_nominal(node.parent) and outer.start < node.start:
            return self._about("np-internal", self._grouping(cause), bracket)
        return self._about("adjunction-level", text, bracket)

    def _crossing(self, cause: Cause) -> Error:
        """One side has [A B] C and the other A [B C]. Heads tell whether A or C was misattached."""
        crossing = ((a, b) for a in cause.brackets for b in cause.brackets if a.crosses(b))
        first, second = min(
            crossing, key=lambda p: (p[0].start > p[1].start, p[1].end - p[0].start)
        )
        joint = self._tree(first).joint(first.end)
        if joint and Attached(self._tree(first), joint, True).across:
            return self._move(cause, first.end, second.end, True, not first.missing)
        return self._move(cause, first.start, second.start, False, not second.missing)

    def _move(self, cause: Cause, start: int, end: int, rightward: bool, raised: bool) -> Error:
        """One side has a stretch of words inside some brackets, and the other outside."""
        leaves = self.gold.between(start, end)
        if leaves and all(leaf.label in self.roles.punctuation for leaf in leaves):
            return self._punctuation(cause, leaves, raised)
        place = start if rightward else end
        if leaves and leaves[0 if rightward else -1].label == (CLOSING if rightward else OPENING):
            # It belongs to the neighbour, whichever side of a bracket it is on.
            place = self.gold.starts[leaves[1 if rightward else -1].start]
        return self._attachment(cause, place, rightward, raised)

    def _punctuation(self, cause: Cause, leaves: list[Node], raised: bool) -> Error:
        start, end = leaves[0].start, leaves[-1].end
        place = self.gold.starts[start]
        holders = [b for b in cause.brackets if b.missing == raised and b.start <= place < b.end]
        bracket = min(holders or cause.brackets, key=lambda b: b.end - b.start)
        marks = wording.quote(self.gold.words, start, end)
        phrase = f"the {bracket.node.label} {self._quote(bracket)}"
        if raised:
            text = f"{marks} belongs in {phrase}. The parser left it outside."
        else:
            text = f"The parser took {marks} into {phrase}; gold leaves it outside."
        in_parenthesis = leaves[0].label in (OPENING, CLOSING)
        return self._about("parenthetical" if in_parenthesis else "punctuation", text, bracket)

    def _attachment(self, cause: Cause, place: int, rightward: bool, raised: bool) -> Error:
        """The phrase that starts at a place (or, leftward, ends there) is on the wrong head."""
        joints = self.gold.joint(place), self.system.joint(place)
        bracket = min(cause.brackets, key=lambda b: (not b.missing, b.end - b.start))
        if not joints[0] or not joints[1]:
            return self._about("other", self._grouping(cause), bracket)
        gold = Attached(self.gold, joints[0], rightward)
        system = Attached(self.system, joints[1], rightward)
        system_head = self.gold_word_at(self.system.head_leaf(system.governor).start)
        class_ = attachment_class(gold, system, self.gold.leaf_near(system_head))
        direction: Direction | None = None
        if gold.across and system.across:
            direction = "high" if raised else "low"
        start, end = self.gold.unit(gold.phrase)
        phrase = self.gold.quote(gold.phrase)
        comparable = direction or (not gold.is_head and phrase == self.system.quote(system.phrase))
        if class_ == "coordination":
            side = system if system.conjunction() and not gold.coordinates() else gold
            general = self._coordination(cause, bracket, side.tree, side.conjunction())
            text, start, end = general.explanation, general.start, general.end
        elif class_ in ("np-internal", "np-boundary", "other") or not comparable:
            general = self._about(class_, self._grouping(cause), bracket)
            text, start, end = general.explanation, general.start, general.end
        elif system.is_head:
            text = f"{phrase} attaches to {gold.head_name()}. "
            text += f"The parser made it the head of the {system.host_name()}."
        elif (ours := gold.head_name()) != (theirs := system.head_name()):
            text = wording.attachment(class_, phrase, ours, theirs, direction) + "."
        else:
            text = f"{phrase} belongs in the {gold.host_name()}. The parser put it "
            text += f"{f'{direction}er, ' if direction else ''}in the {system.host_name()}."
        return Error(class_, text, start, end, gold.site(), system.site(), direction)

    def _coordination(
        self, cause: Cause, bracket: Wrong, tree: Phrases, conjunction: Node | None
    ) -> Error:
        """Shows what each side joins with one conjunction."""
        text = self._grouping(cause)
        if conjunction:
            place = tree.starts[tree.extent(conjunction)[0]]
            ours, theirs = conjuncts(self.gold, place), conjuncts(self.system, place)
            if ours and theirs and ours != theirs:
                text = f"The coordination is {ours}. The parser read {theirs}."
            elif theirs and not ours:
                text = f"Gold has no coordination at {tree.quote(conjunction)}. "
                text += f"The parser read {theirs}."
            elif ours and not theirs:
                text = f"The coordination is {ours}. The parser has none there."
        return self._about("coordination", text, bracket)

    def _grouping(self, cause: Cause, verb: str = "groups") -> str:
        """Says which words each side groups, by its smallest wrong brackets."""
        sides: tuple[list[Wrong], list[Wrong]] = [], []
        for bracket in sorted(cause.brackets, key=lambda b: b.end - b.start):
            sides[bracket.missing].append(bracket)
        system, gold = (
            " and ".join(
                [
                    f"{self._quote(b)} as {b.node.label}"
                    for b in sorted(side[:2], key=lambda b: b.end)
                ]
            )
            for side in sides
        )
        if gold and system:
            return f"Gold {verb} {gold}. The parser {verb} {system} instead."
        if gold:
            return f"Gold {verb} {gold}; the parser does not."
        return f"The parser {verb} {system}; gold does not."


def conjuncts(tree: Phrases, place: int) -> str:
    """The phrase that holds the conjunction at a place, with each of its parts in brackets."""
    joint = tree.joint(place)
    if not joint or not tree.conjunction(joint.host):
        return ""
    children = joint.host.children
    at = children.index(joint.right)
    first, last = max(at - 4, 0), at + 5
    parts = ["…"] * (first > 0)
    written = None
    for child in children[first:last]:
        start, end = tree.extent(child)
        parts += tree.words[written or start : start]  # commas
        text = wording.excerpt(tree.words, start, end, longest=5)
        is_phrase = child.children and child.label not in tree.roles.conjunction
        parts.append(f"[{text}]" if is_phrase else text)
        written = end
    return '"' + " ".join(parts + ["…"] * (last < len(children))) + '"'
