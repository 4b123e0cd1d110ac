"""Turns each cause of wrong brackets into an error, with its class and explanation."""

from collections.abc import Callable

from misparse.core.explain import wording
from misparse.core.explain.bracket_causes import Cause, Wrong
from misparse.core.explain.error import Direction, Error, Site
from misparse.core.explain.phrases import Joint, Phrases
from misparse.core.tree import Node

BY_UPOS = {
    **dict.fromkeys(["ADV", "ADJ", "INTJ"], "modifier-attachment"),
    **dict.fromkeys(["NOUN", "PROPN", "PRON", "NUM", "SYM", "X"], "np-attachment"),
    "VERB": "vp-attachment",
}


class Attached:
    """How one tree attaches the phrase that lies on one side of a joint."""

    def __init__(self, tree: Phrases, joint: Joint, rightward: bool) -> None:
        self.tree = tree
        self.host = joint.host
        self.phrase, self.neighbour = (joint.right, joint.left) if rightward else (joint.left, joint.right)
        head = tree.head_child(joint.host)
        # False where the phrase is the head itself, or depends on a head on its far side.
        self.depends = head.start < self.phrase.start if rightward else head.start > self.phrase.start
        self.governor = head if self.depends else self.neighbour

    def site(self) -> Site:
        word, head = (self.tree.head_leaf(node).start for node in (self.phrase, self.governor))
        return Site(self.phrase.label, word, head, self.host.label)

    def name(self) -> str:
        """The head's word; or the whole of it, if it is a coordination."""
        tree, node = self.tree, self.governor
        if tree.conjunction(self.host) and tree.is_conjunct(node) and not tree.is_conjunct(self.phrase):
            others = [c for c in self.host.children if tree.is_conjunct(c)]
            return wording.quote(tree.words, others[0].start, others[-1].end)
        while node.children and not tree.conjunction(node):
            node = tree.head_child(node)
        return wording.quote(tree.words, *tree.extent(node))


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
            rightward = cause.kind == "right"
            place = cause.start if rightward else cause.end
            error = self._attachment(cause, place, rightward, "high" if cause.raised else "low")
        error.missing = sorted(b.node.span() for b in cause.brackets if b.missing)
        error.extra = sorted(b.node.span() for b in cause.brackets if not b.missing)
        return error

    def _tree(self, bracket: Wrong) -> Phrases:
        return self.gold if bracket.missing else self.system

    def _quote(self, bracket: Wrong) -> str:
        tree = self._tree(bracket)
        return wording.quote(tree.words, *tree.extent(bracket.node))

    def _about(self, class_: str, text: str, *brackets: Wrong) -> Error:
        """An error about one bracket, or about a missing and an extra one."""
        start, end = self._tree(brackets[0]).extent(brackets[0].node)
        if not brackets[0].missing:
            start, end = self.gold_word_at(start), self.gold_word_at(end - 1) + 1
        error = Error(class_, text, start, end)
        for bracket in brackets:
            tree, node = self._tree(bracket), bracket.node
            word = tree.head_leaf(node).start
            above = tree.projection(node).parent
            site = Site(node.label, word)
            if above:
                site = Site(node.label, word, tree.head_leaf(above).start, above.label)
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
        other = self.system if bracket.missing else self.gold
        assert parent
        if any(b.start != bracket.start for b in cause.brackets):
            return self._coordination(cause, bracket, tree.conjunction(parent), tree)
        same_words = [
            n for n, (_, *span) in zip(other.nodes, other.scored) if span == [bracket.start, bracket.end]
        ]
        if same_words:
            return self._about("unary", self._unary(cause, same_words[-1].label), bracket)
        if len(node.children) == 1:
            return self._about("single-word-phrase", self._grouping(cause), bracket)
        if node.label in self.roles.parenthetical:
            return self._about("parenthetical", self._grouping(cause), bracket)
        if conjunction := tree.conjunction(node):
            return self._coordination(cause, bracket, conjunction, tree)
        head = tree.head_child(node)
        index = node.children.index(head)
        base = tree.in_premodifier(node) and not any(
            child.children and child.label not in self.roles.premodifier
            for child in node.children[index + 1 :]
        )
        if tree.is_conjunct(node) and base:
            return self._coordination(cause, bracket, tree.conjunction(parent), tree)
        layer = tree.head_child(parent) is node and parent is not tree.root
        if base and tree.in_premodifier(parent) and (not layer or node.label in self.roles.premodifier):
            if node.start <= tree.head_child(parent).start:
                return self._about("np-internal", self._grouping(cause), bracket)
        if layer and not tree.is_conjunct(node):
            return self._layer(cause, bracket)
        rightward = head is not node.children[-1]
        after = node.children[index + rightward]
        direction: Direction = "high" if bracket.missing else "low"
        return self._attachment(cause, tree.starts[tree.extent(after)[0]], rightward, direction)

    def _unary(self, cause: Cause, kept: str) -> str:
        bracket = cause.brackets[0]
        labels = wording.listing([b.node.label for b in cause.brackets])
        if bracket.missing:
            return f"{self._quote(bracket)} is {labels} as well as {kept}. The parser left out the {labels}."
        return f"{self._quote(bracket)} is just {kept}. The parser made it {labels} as well."

    def _layer(self, cause: Cause, bracket: Wrong) -> Error:
        """One side sets a head and its nearer dependents off from the others."""
        tree, node = self._tree(bracket), bracket.node
        assert node.parent
        siblings = node.parent.children
        index = siblings.index(node)
        outer = siblings[index + 1] if node is not siblings[-1] else siblings[index - 1]
        dependent = wording.quote(tree.words, *tree.extent(outer))
        inner = f"the {node.label} {self._quote(bracket)}"
        if bracket.missing:
            text = f"{dependent} stands outside {inner}. The parser put them on one level."
        else:
            text = f"{dependent} is on one level with its head. The parser set it outside {inner}."
        class_ = "adjunction-level"
        if outer.label in self.roles.parenthetical:
            class_ = "parenthetical"
        elif outer.label in self.roles.punctuation:
            class_ = "punctuation"
        elif tree.is_nominal(node.parent) and outer.start < node.start:
            class_, text = "np-internal", self._grouping(cause)
        return self._about(class_, text, bracket)

    def _crossing(self, cause: Cause) -> Error:
        """One side has [A B] C and the other A [B C]. Heads tell whether A or C was misattached."""
        first, second = min(
            ((a, b) for a in cause.brackets for b in cause.brackets if a.start < b.start and a.crosses(b)),
            key=lambda pair: pair[1].end - pair[0].start,
        )
        outside = self._tree(first).joint(first.end)
        rightward = bool(outside and Attached(self._tree(first), outside, True).depends)
        excluding = first if rightward else second
        place = first.end if rightward else second.start
        return self._attachment(cause, place, rightward, "low" if excluding.missing else "high")

    def _attachment(self, cause: Cause, place: int, rightward: bool, direction: Direction) -> Error:
        """The phrase that starts at a place (or, leftward, ends there) is on the wrong head."""
        joints = self.gold.joint(place), self.system.joint(place)
        bracket = min(cause.brackets, key=lambda b: (not b.missing, b.end - b.start))
        if not joints[0] or not joints[1]:
            return self._about("other", self._grouping(cause), bracket)
        gold = Attached(self.gold, joints[0], rightward)
        system = Attached(self.system, joints[1], rightward)
        class_ = self._class(cause, gold, system)
        start, end = self.gold.extent(gold.phrase)
        phrase = wording.quote(self.gold.words, start, end)
        if class_ == "coordination":
            side = gold if self._coordinates(gold) else system
            error = self._coordination(cause, bracket, self._conjunction(side), side.tree)
            text, start, end = error.explanation, error.start, error.end
        elif class_ in ("np-internal", "np-boundary", "other") or not (gold.depends and system.depends):
            error = self._about(class_, self._grouping(cause), bracket)
            text, start, end = error.explanation, error.start, error.end
        elif (ours := gold.name()) != (theirs := system.name()):
            text = wording.attachment(class_, phrase, ours, theirs, direction) + "."
        else:
            ours, theirs = (
                f"{side.host.label or 'top level'} {wording.quote(side.tree.words, *side.tree.extent(side.host))}"
                for side in (gold, system)
            )
            text = f"{phrase} belongs in the {ours}. The parser put it {direction}er, in the {theirs}."
        return Error(class_, text, start, end, gold.site(), system.site(), direction)

    def _coordinates(self, side: Attached) -> bool:
        return side.tree.is_conjunct(side.phrase) or side.phrase.label in self.roles.conjunction

    def _conjunction(self, side: Attached) -> Node | None:
        if side.phrase.label in self.roles.conjunction:
            return side.phrase
        return side.tree.conjunction(side.host) or side.tree.conjunction(side.neighbour)

    def _class(self, cause: Cause, gold: Attached, system: Attached) -> str:
        roles, tree, phrase = self.roles, self.gold, gold.phrase
        label = phrase.label
        if label in roles.parenthetical:
            return "parenthetical"
        if self._coordinates(gold) or self._coordinates(system):
            return "coordination"
        inside = tree.in_premodifier(gold.host), self.system.in_premodifier(system.host)
        if label in roles.punctuation and not all(inside):
            return "punctuation"
        if tree.is_relative(phrase):
            low, high = (tree.head_leaf(gold.governor), self._gold_leaf(system.governor))
            genitive = all(inside) and (tree.is_genitive_of(low, high) or tree.is_genitive_of(high, low))
            return "relative-clause-genitive" if genitive else "relative-clause"
        for role, class_ in ((roles.pp, "pp"), (roles.clause, "clause"), (roles.vp, "vp")):
            if label in role:
                return f"{class_}-attachment"
        follows_head = gold.depends and phrase.start > gold.governor.start
        if inside[0] and not (follows_head and phrase.children):
            if not follows_head and (self._conjunction(gold) or self._conjunction(system)):
                return "coordination"
            return "np-internal" if inside[1] and not self._appositive(system) else "np-boundary"
        if label in roles.np:
            if self._appositive(gold) or self._appositive(system):
                return "apposition"
            drawn_in = inside[1] and not system.phrase.children
            return "np-boundary" if drawn_in else "np-attachment"
        if label in roles.modifier:
            return "modifier-attachment"
        if label in roles.function_word:
            return "function-word"
        return BY_UPOS.get(tree.scheme.upos.get(label, ""), "other")

    def _appositive(self, side: Attached) -> bool:
        nodes = side.host, side.phrase, side.governor
        follows = side.depends and side.phrase.start > side.governor.start
        return follows and all(node.children and side.tree.is_nominal(node) for node in nodes)

    def _gold_leaf(self, system_node: Node) -> Node:
        """Gold's leaf for the head word of one of the system's phrases."""
        word = self.gold_word_at(self.system.head_leaf(system_node).start)
        return next((leaf for leaf in self.gold.leaves if leaf.start >= word), self.gold.leaves[-1])

    def _coordination(self, cause: Cause, bracket: Wrong, conjunction: Node | None, tree: Phrases) -> Error:
        """Shows what each side joins with one conjunction."""
        views = []
        if conjunction:
            place = tree.starts[tree.extent(conjunction)[0]]
            views = [conjuncts(side, place) for side in (self.gold, self.system)]
        if not views or views[0] == views[1] or not all(views):
            return self._about("coordination", self._grouping(cause), bracket)
        text = f"The coordination is {views[0]}. The parser read {views[1]}."
        return self._about("coordination", text, bracket)

    def _grouping(self, cause: Cause) -> str:
        """Says which words each side groups, by its smallest wrong brackets."""
        ordered = sorted(cause.brackets, key=lambda b: b.end - b.start)
        gold, system = (
            wording.listing([f"{self._quote(b)} as {b.node.label}" for b in ordered if b.missing == side][:2])
            for side in (True, False)
        )
        verb = "brackets" if cause.kind == "alone" and len(ordered[0].node.children) == 1 else "groups"
        if gold and system:
            return f"Gold {verb} {gold}. The parser {verb} {system} instead."
        return f"Gold {verb} {gold}; the parser does not." if gold else f"The parser {verb} {system}; gold does not."


def conjuncts(tree: Phrases, place: int) -> str:
    """The phrase that holds the conjunction at a place, with each of its parts in brackets."""
    joint = tree.joint(place)
    if not joint:
        return ""
    parts = []
    for child in joint.host.children:
        text = wording.excerpt(tree.words, *tree.extent(child), longest=5)
        parts.append(f"[{text}]" if child.children and child.label not in tree.roles.conjunction else text)
    at = joint.host.children.index(joint.right)
    start, end = max(at - 4, 0), at + 5
    return '"' + " ".join(["…"] * (start > 0) + parts[start:end] + ["…"] * (end < len(parts))) + '"'
