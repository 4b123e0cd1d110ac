"""Graphs of dependencies, in which a word may have several heads."""

from misparse.core.errors.formalism import Formalism
from misparse.core.scoring.convention import Convention
lazy from misparse.core.formalisms.dependency.syntax import HeadedSyntax
lazy from misparse.core.formalisms.graph.editor import StanfordEditor
lazy from misparse.core.formalisms.graph.explainer import RelationExplainer
lazy from misparse.core.formalisms.graph.layout import GraphLayout
lazy from misparse.core.formalisms.graph.scoring import Hierarchy, TypedDependencies
lazy from misparse.core.formalisms.graph.stanford import StanfordExplainer
lazy from misparse.core.schemes import Scheme


class GrammaticalRelations(Formalism):
    """The grammatical relations of RASP and DepBank."""

    name = "relations"
    schemes = ("gr",)

    def convention(self, official: bool) -> Hierarchy:
        return Hierarchy(official)

    def explainer(self, convention: Convention, scheme: Scheme) -> RelationExplainer:
        assert isinstance(convention, Hierarchy)
        return RelationExplainer(convention, scheme)

    def layout(self) -> GraphLayout:
        return GraphLayout()


class StanfordDependencies(Formalism):
    """Stanford's typed dependencies, basic or collapsed."""

    name = "stanford"
    schemes = ("stanford", "ud")

    def convention(self, official: bool) -> TypedDependencies:
        return TypedDependencies(official)

    def explainer(self, convention: Convention, scheme: Scheme) -> StanfordExplainer:
        assert isinstance(convention, TypedDependencies)
        return StanfordExplainer(convention, scheme)

    def layout(self) -> GraphLayout:
        return GraphLayout()

    def editor(self) -> StanfordEditor:
        return StanfordEditor()

    def syntax(self) -> HeadedSyntax:
        return HeadedSyntax()
