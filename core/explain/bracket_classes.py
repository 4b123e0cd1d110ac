"""Which class a misattachment in a constituency tree belongs to."""

from misparse.core.explain import wording
from misparse.core.explain.error import Site
from misparse.core.explain.graph import NOMINAL
from misparse.core.explain.phrases import Joint, Phrases
from misparse.core.tree import Node

BY_UPOS = {
    **dict.fromkeys(["ADV", "ADJ", "INTJ"], "modifier-attachment"),
    **dict.fromkeys(NOMINAL, "np-attachment"),
    "VERB": "vp-attachment",
}


class Attached:
    """How one tree attaches the phrase that lies on one side of a joint."""

    def __init__(self, tree: Phrases, joint: Joint, rightward: bool) -> None:
        self.tree = tree
        self.host, self.neighbour, self.phrase = joint
        if not rightward:
            self.neighbour, self.phrase = self.phrase, self.neighbour
        head = tree.head_child(self.host)
        self.is_head = head is self.phrase
        self.follows_head = head.start < self.phrase.start
        self.across = not self.is_head and self.follows_head == rightward  # is its head
        self.governor = self.neighbour if self.is_head else head

    def site(self) -> Site:
        word, head = (self.tree.head_leaf(node).start for node in (self.phrase, self.governor))
        return Site(self.phrase.label, word, head, self.host.label)

    def head_name(self) -> str:
        """The word that the phrase attaches to; or all the conjuncts, if they share it."""
        tree, node = self.tree, self.governor
        if tree.is_conjunct(node) and not tree.is_conjunct(self.phrase):
            shared = [child for child in self.host.children if tree.is_conjunct(child)]
            return wording.quote(tree.words, shared[0].start, shared[-1].end)
        while node.children and not tree.conjunction(node):
            node = tree.head_child(node)
        return tree.quote(node)

    def host_name(self) -> str:
        return f"{self.host.label or 'top level'} {self.tree.quote(self.host)}"

    def coordinates(self) -> bool:
        return (
            self.tree.is_conjunct(self.phrase) or self.phrase.label in self.tree.roles.conjunction
        )

    def conjunction(self) -> Node | None:
        if self.phrase.label in self.tree.roles.conjunction:
            return self.phrase
        return self.tree.conjunction(self.host) or self.tree.conjunction(self.neighbour)

    def is_appositive(self) -> bool:
        nodes = self.host, self.phrase, self.governor
        nominal = all(node.children and self.tree.is_nominal(node) for node in nodes)
        return nominal and self.follows_head and not self.tree.has_function_tag(self.phrase)


def attachment_class(gold: Attached, system: Attached, system_head: Node) -> str:
    """`system_head` is gold's leaf for the word that the system attached the phrase to."""
    tree, phrase = gold.tree, gold.phrase
    roles, label = tree.roles, phrase.label
    if label in roles.parenthetical:
        return "parenthetical"
    if gold.coordinates():
        return "coordination"
    in_gold_np, in_system_np = tree.in_np(gold.host), system.tree.in_np(system.host)
    if tree.is_relative(phrase) and not system.coordinates():
        head = tree.head_leaf(gold.governor)
        genitive = tree.is_genitive_of(head, system_head) or tree.is_genitive_of(system_head, head)
        return "relative-clause-genitive" if genitive and in_system_np else "relative-clause"
    if system.coordinates():
        return "coordination"
    if label in roles.punctuation and not (in_gold_np and in_system_np):
        return "punctuation"
    for role, class_ in ((roles.pp, "pp"), (roles.clause, "clause"), (roles.vp, "vp")):
        if label in role:
            return f"{class_}-attachment"
    if in_gold_np and not (gold.follows_head and phrase.children):
        if not gold.follows_head and (gold.conjunction() or system.conjunction()):
            return "coordination"
        return "np-internal" if in_system_np and not system.is_appositive() else "np-boundary"
    if label in roles.np:
        set_off = system.tree.after_comma(system.phrase)
        if gold.is_appositive() or (system.is_appositive() and set_off):
            return "apposition"
        return "np-boundary" if in_system_np and not system.phrase.children else "np-attachment"
    if label in roles.modifier:
        return "modifier-attachment"
    if label in roles.function_word:
        return "function-word"
    return BY_UPOS.get(tree.scheme.upos.get(label, ""), "other")
