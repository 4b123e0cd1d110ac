"""The kinds of analysis that can be compared, and the parts that serve each.

A format is a way to write one or more of these down; `read` has the table of formats. Code is
named, not imported, so that a run loads only what its files need.
"""

from importlib import import_module
from typing import Any, NamedTuple


class Formalism(NamedTuple):
    convention: str
    explainer: str
    schemes: tuple[str, ...]  # the default first
    picture: str  # tree, derivation, arcs, graph, roles or tags
    decisions: tuple[str, ...] = ()  # the kinds of suspect that are looked for in gold
    edits: tuple[str, ...] = ()  # what a correction can change


FORMALISMS = {
    "penn": Formalism(
        "score.parseval:Parseval",
        "explain.constituency.explainer:BracketExplainer",
        ("penn", "ctb"),
        "tree",
        ("tag", "bracket"),
        ("tag", "label", "add", "remove"),
    ),
    "discontinuous": Formalism(
        "score.discontinuous:Discontinuous",
        "explain.constituency.discontinuous:DiscontinuousExplainer",
        ("penn",),
        "roles",
    ),
    "conllu": Formalism(
        "score.ud:Attachment",
        "explain.dependency.explainer:ArcExplainer",
        ("ud", "stanford"),
        "arcs",
        ("tag", "label", "head"),
        ("tag", "xpos", "label", "head"),
    ),
    "tags": Formalism(
        "score.tagging:Tagging",
        "explain.tags.explainer:TagExplainer",
        ("penn", "ctb"),
        "tags",
        ("tag",),
        ("tag",),
    ),
    "labels": Formalism(
        "score.tagging:Tagging",
        "explain.tags.explainer:LabelExplainer",
        ("penn",),
        "tags",
        ("tag",),
        ("tag",),
    ),
    "supertags": Formalism(
        "score.ccg:Supertagging",
        "explain.ccg.supertags:SupertagExplainer",
        ("ccg",),
        "tags",
        ("tag",),
        ("tag",),
    ),
    "ccg": Formalism(
        "score.ccg:Derivations",
        "explain.ccg.derivations:DerivationExplainer",
        ("ccg",),
        "derivation",
        ("tag",),
    ),
    "ccg-dependencies": Formalism(
        "score.ccg:Dependencies", "explain.ccg.dependencies:DependencyExplainer", ("ccg",), "graph"
    ),
    "relations": Formalism(
        "score.relations:Hierarchy", "explain.graph.explainer:RelationExplainer", ("gr",), "graph"
    ),
    "stanford": Formalism(
        "score.relations:TypedDependencies",
        "explain.graph.stanford:StanfordExplainer",
        ("stanford", "ud"),
        "graph",
    ),
    "roles": Formalism(
        "score.roles:SpanRoles", "explain.roles.explainer:RoleExplainer", ("propbank",), "roles"
    ),
    "head-roles": Formalism(
        "score.roles:HeadRoles", "explain.roles.explainer:RoleExplainer", ("propbank",), "roles"
    ),
    # One file has trees and the other roles.
    "constituency": Formalism(
        "score.constituency:Constituency",
        "explain.roles.against_trees:ConstituencyExplainer",
        ("penn", "ctb"),
        "roles",
    ),
}


def load(name: str) -> Any:
    """The class that `module:Class` names, within the core."""
    module, _, member = name.partition(":")
    return getattr(import_module(f"misparse.core.{module}"), member)
