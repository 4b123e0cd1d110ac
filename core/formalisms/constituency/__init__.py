"""Trees of phrases."""

from misparse.core.errors.formalism import Formalism
from misparse.core.scoring.convention import Convention
lazy from misparse.core.formalisms.constituency.discontinuous_explainer import (
    DiscontinuousExplainer,
)
lazy from misparse.core.formalisms.constituency.discontinuous_scoring import Discontinuous
lazy from misparse.core.formalisms.constituency.editor import DiscontinuousEditor, TreeEditor
lazy from misparse.core.formalisms.constituency.explainer import BracketExplainer
lazy from misparse.core.formalisms.constituency.layout import DiscontinuousLayout, TreeLayout
lazy from misparse.core.formalisms.constituency.parseval import Parseval
lazy from misparse.core.formalisms.constituency.prm import read_prm
lazy from misparse.core.formalisms.constituency.syntax import DiscontinuousSyntax, TreeSyntax
lazy from misparse.core.schemes import Scheme


class PhraseStructure(Formalism):
    """Trees in which each phrase is a run of words, as in the Penn Treebank."""

    name = "penn"
    schemes = ("penn", "ctb")

    def convention(self, official: bool) -> Parseval:
        return Parseval(official)

    def convention_from(self, prm: str, official: bool) -> Parseval:
        return Parseval(official, read_prm(prm))

    def explainer(self, convention: Convention, scheme: Scheme) -> BracketExplainer:
        assert isinstance(convention, Parseval)
        return BracketExplainer(convention, scheme)

    def layout(self) -> TreeLayout:
        return TreeLayout()

    def editor(self) -> TreeEditor:
        return TreeEditor()

    def syntax(self) -> TreeSyntax:
        return TreeSyntax()


class DiscontinuousTrees(Formalism):
    """Trees in which a phrase may have gaps."""

    name = "discontinuous"
    schemes = ("penn",)

    def convention(self, official: bool) -> Discontinuous:
        return Discontinuous(official)

    def explainer(self, convention: Convention, scheme: Scheme) -> DiscontinuousExplainer:
        assert isinstance(convention, Discontinuous)
        return DiscontinuousExplainer(convention, scheme)

    def layout(self) -> DiscontinuousLayout:
        return DiscontinuousLayout()

    def editor(self) -> DiscontinuousEditor:
        return DiscontinuousEditor()

    def syntax(self) -> DiscontinuousSyntax:
        return DiscontinuousSyntax()
