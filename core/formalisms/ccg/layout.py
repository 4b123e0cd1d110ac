"""Lays out CCG derivations and dependencies."""

from typing import override

from misparse.core.formalisms.constituency.layout import TreeLayout
from misparse.core.formalisms.graph.layout import GraphLayout
from misparse.core.model.categories import rule
from misparse.core.model.items import Arc
from misparse.core.model.tree import Node

UNNAMED_RULES = ("lex", "punct", "?")  # by custom, a derivation shows these as a bare line


class DerivationLayout(TreeLayout):
    """Lays out derivations, in which rules combine the categories of words."""

    are_derivations = True

    @override
    def category(self, label: str) -> str:
        return label

    @override
    def rule_name(self, node: Node) -> str:
        name = rule(node.label, [child.label for child in node.children]).name
        return "" if name in UNNAMED_RULES else name


class CcgDependencyLayout(GraphLayout):
    """Lays out the dependencies between predicates and their arguments."""

    @override
    def arc_label(self, arc: Arc) -> str:
        """Return the argument's slot. The label is the head's category, shown as its tag."""
        return arc.slots[0]
