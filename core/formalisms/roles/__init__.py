"""Semantic roles."""

from misparse.core.errors.formalism import Formalism
from misparse.core.formats.reader import Reader
from misparse.core.formats.treebank import Treebank
from misparse.core.scoring.convention import Convention
lazy from misparse.core.formalisms.roles.against_trees import ConstituencyExplainer
lazy from misparse.core.formalisms.roles.against_trees_scoring import Constituency
lazy from misparse.core.formalisms.roles.editor import (
    AgainstTreesEditor,
    RoleEditor,
)
lazy from misparse.core.formalisms.roles.explainer import RoleExplainer
lazy from misparse.core.formalisms.roles.layout import AgainstTreesLayout, RoleLayout
lazy from misparse.core.formalisms.roles.scoring import HeadRoles, SpanRoles
lazy from misparse.core.formalisms.roles.syntax import (
    AgainstTreesSyntax,
    HeadRoleSyntax,
    RoleSyntax,
)
lazy from misparse.core.schemes import Scheme


class RolesOnSpans(Formalism):
    """Arguments that are spans of words, as in CoNLL-2005."""

    name = "roles"
    schemes = ("propbank",)

    def convention(self, official: bool) -> SpanRoles:
        return SpanRoles(official)

    def explainer(self, convention: Convention, scheme: Scheme) -> RoleExplainer:
        assert isinstance(convention, SpanRoles)
        return RoleExplainer(convention, scheme)

    def layout(self) -> RoleLayout:
        return RoleLayout()

    def editor(self) -> RoleEditor:
        return RoleEditor()

    def syntax(self) -> RoleSyntax:
        return RoleSyntax()


class RolesOnHeads(Formalism):
    """Arguments that are head words, as in CoNLL-2009."""

    name = "head-roles"
    schemes = ("propbank",)

    def convention(self, official: bool) -> HeadRoles:
        return HeadRoles(official)

    def explainer(self, convention: Convention, scheme: Scheme) -> RoleExplainer:
        assert isinstance(convention, HeadRoles)
        return RoleExplainer(convention, scheme)

    def layout(self) -> RoleLayout:
        return RoleLayout()

    def editor(self) -> RoleEditor:
        return RoleEditor()

    def syntax(self) -> HeadRoleSyntax:
        return HeadRoleSyntax()


class RolesAgainstTrees(Formalism):
    """The arguments of one file set against the phrases of the other."""

    name = "roles-against-trees"
    schemes = ("penn", "ctb")

    def convention(self, official: bool) -> Constituency:
        return Constituency(official)

    def explainer(self, convention: Convention, scheme: Scheme) -> ConstituencyExplainer:
        assert isinstance(convention, Constituency)
        return ConstituencyExplainer(convention, scheme)

    def layout(self) -> AgainstTreesLayout:
        return AgainstTreesLayout()

    def editor(self) -> AgainstTreesEditor:
        return AgainstTreesEditor()

    def syntax(self) -> AgainstTreesSyntax:
        return AgainstTreesSyntax()

    def compares(self, gold: Reader, system: Reader) -> bool:
        return {gold.formalisms[0], system.formalisms[0]} == {"penn", "roles"}

    def labelled_side(self, gold: Treebank, system: Treebank) -> Treebank:
        return gold if "penn" in gold.reader.formalisms else system
