"""Describes a misattached phrase of a constituency tree for the classifier."""

from misparse.core.errors.classes import Direction
from misparse.core.errors.classifier import NOMINAL_UPOS, Change, Difference, Kind, Reading
from misparse.core.errors.error import Site
from misparse.core.formalisms.constituency.causes import Cause, Shape
from misparse.core.formalisms.constituency.phrases import Joint, Phrases
from misparse.core.model.quoting import quote
from misparse.core.model.tree import Node

# A single word whose tag has no role in the scheme counts as the phrase that it would head.
KIND_OF_UPOS = {
    **dict.fromkeys(["ADV", "ADJ", "INTJ"], Kind.MODIFIER),
    **dict.fromkeys(NOMINAL_UPOS, Kind.NP),
    "VERB": Kind.VP,
}


class Attached:
    """How one tree attaches the phrase on the right of a joint or, if not `rightward`, the left."""

    def __init__(self, tree: Phrases, joint: Joint, rightward: bool) -> None:
        self.tree = tree
        self.host = joint.host
        self.in_np = tree.in_np(joint.host)
        if rightward:
            self.phrase, self.neighbour = joint.right, joint.left
        else:
            self.phrase, self.neighbour = joint.left, joint.right
        head = tree.head_child(self.host)
        self.is_head = head is self.phrase
        self.follows_head = head.start < self.phrase.start
        self.head_is_across_joint = not self.is_head and self.follows_head == rightward
        self.governor = self.neighbour if self.is_head else head

    def head_word(self) -> int:
        """Return the number of the word that the phrase attaches to."""
        return self.tree.head_leaf(self.governor).start

    def site(self) -> Site:
        """Return what this tree says of the phrase and its head."""
        word = self.tree.head_leaf(self.phrase).start
        return Site(self.phrase.label, word, self.head_word(), self.host.label)

    def head_name(self) -> str:
        """Quote the word that the phrase attaches to, or all the conjuncts if they share it."""
        tree, node = self.tree, self.governor
        if tree.is_conjunct(node) and not tree.is_conjunct(self.phrase):
            conjuncts = [child for child in self.host.children if tree.is_conjunct(child)]
            return quote(tree.words, conjuncts[0].start, conjuncts[-1].end)
        while node.children and not tree.conjunction(node):
            node = tree.head_child(node)
        return tree.quote(node)

    def host_name(self) -> str:
        """Name and quote the phrase that holds this one, as in `VP "saw the sail"`."""
        return f"{self.host.label or 'top level'} {self.tree.quote(self.host)}"

    def coordinates(self) -> bool:
        """Return whether the phrase is a conjunct or a conjunction."""
        if self.phrase.label in self.tree.roles.conjunction:
            return True
        return self.tree.is_conjunct(self.phrase)

    def conjunction(self) -> Node | None:
        """Return the conjunction at the joint, in the host or in the neighbouring phrase."""
        if self.phrase.label in self.tree.roles.conjunction:
            return self.phrase
        return self.tree.conjunction(self.host) or self.tree.conjunction(self.neighbour)

    def is_appositive(self) -> bool:
        """Return whether the phrase is a plain noun phrase that follows another within a third."""
        if not self.follows_head:
            return False
        nodes = self.host, self.phrase, self.governor
        all_nominal = all(node.children and self.tree.is_nominal(node) for node in nodes)
        return all_nominal and not self.tree.has_function_tag(self.phrase)


def describe_move(gold: Attached, system: Attached, system_head: int) -> Difference:
    """Describe a misattachment. `system_head` is the gold word that the system took as the head."""
    gold_reading = read_gold(gold, system)
    difference = Difference(Change.MOVED, gold_reading, read_system(system, gold, gold_reading))
    if Kind.RELATIVE in gold_reading.kinds and system.in_np:
        difference.heads_form_genitive = gold.tree.form_genitive(gold.head_word(), system_head)
    if gold_reading.inside_np and not gold.follows_head:
        difference.heads_are_coordinated = bool(gold.conjunction() or system.conjunction())
    return difference


def direction_of_move(
    gold: Attached, system: Attached, system_head: int, raised: bool
) -> Direction | None:
    """Return whether the system attached a phrase higher or lower, if it is on the same side.

    `raised` is what the brackets' edges suggest. It decides between two layers of one head.
    """
    if not gold.head_is_across_joint or not system.head_is_across_joint:
        return None
    if system_head != gold.head_word():
        raised = not gold.host.start <= system_head < gold.host.end
    elif gold.follows_head:
        gold_start = gold.tree.first_place(gold.host)
        system_start = system.tree.first_place(system.host)
        if gold_start != system_start:
            raised = system_start < gold_start
    return Direction.HIGH if raised else Direction.LOW


def past_parenthesis(gold: Phrases, place: int, cause: Cause) -> int:
    """Return where a relative clause starts that moved behind a parenthesis, or else `place`."""
    joint = gold.joint(place)
    if not joint or joint.right.label not in gold.roles.parenthetical:
        return place
    _, end = gold.quoted_extent(joint.right)
    after = gold.ends[end]
    next_joint = gold.joint(after)
    has_moved = any(bracket.end > after for bracket in cause.brackets)
    return after if has_moved and next_joint and gold.is_relative(next_joint.right) else place


def are_both_modified(cause: Cause) -> bool:
    """Return whether two brackets with one end hold the two heads of the phrase after them.

    Gold's "[the start site] that…" and the system's "[the use of the start site] that…" do.
    """
    if cause.shape is not Shape.LEFT_EDGE_MOVED:
        return False
    for bracket in cause.brackets[:2]:
        mother = bracket.node.parent
        if not mother or len(mother.children) == 1 or mother.children[0] is not bracket.node:
            return False
    return True


def read_gold(gold: Attached, system: Attached) -> Reading:
    """Return what gold takes the phrase for."""
    tree, phrase = gold.tree, gold.phrase
    kind = tree.kind_of(phrase.label)
    if kind == Kind.PARENTHETICAL:
        return Reading({kind})
    if gold.coordinates():
        return Reading({Kind.CONJUNCT})
    if tree.is_relative(phrase):
        return Reading({Kind.RELATIVE})
    if phrase.label in tree.roles.punctuation:
        # In a noun phrase or a coordination, a hyphen only shows where words were regrouped.
        is_between_regrouped_words = (gold.in_np and system.in_np) or system.coordinates()
        if not is_between_regrouped_words:
            return Reading({Kind.PUNCTUATION})
    if kind in (Kind.PP, Kind.CLAUSE, Kind.VP):
        return Reading({kind})
    is_postmodifier = gold.follows_head and bool(phrase.children)
    if gold.in_np and not is_postmodifier:
        return Reading({Kind.PREMODIFIER}, inside_np=True)
    if gold.is_appositive():
        return Reading({Kind.NP, Kind.APPOSITIVE})
    kind = kind or KIND_OF_UPOS.get(tree.scheme.upos.get(phrase.label, ""))
    return Reading({kind} if kind else set())


def read_system(system: Attached, gold: Attached, gold_reading: Reading) -> Reading:
    """Return what the system takes the phrase for."""
    if system.coordinates():
        return Reading({Kind.CONJUNCT})
    if system.is_appositive():
        # A parser writes no function tags, so only a comma tells an appositive from an adverbial.
        is_set_off = system.tree.after_comma(system.phrase)
        # A bare word between commas is an item of a flat list, such as a list of authors.
        return Reading({Kind.APPOSITIVE} if is_set_off and gold.phrase.children else {Kind.NP})
    # A phrase from outside has been drawn into the noun phrase only if it lost its own bracket.
    lost_bracket = bool(gold.phrase.children) and not system.phrase.children
    return Reading(inside_np=system.in_np and (gold_reading.inside_np or lost_bracket))
