"""Combinatory Categorial Grammar."""

from misparse.core.errors.formalism import Formalism
from misparse.core.formats.reader import Needs
from misparse.core.scoring.convention import Convention
lazy from misparse.core.formalisms.ccg.dependencies import DependencyExplainer
lazy from misparse.core.formalisms.ccg.derivations import DerivationExplainer
lazy from misparse.core.formalisms.ccg.editor import (
    DerivationEditor,
    SupertagEditor,
)
lazy from misparse.core.formalisms.ccg.layout import CcgDependencyLayout, DerivationLayout
lazy from misparse.core.formalisms.ccg.scoring import Dependencies, Derivations, Supertagging
lazy from misparse.core.formalisms.ccg.supertags import SupertagExplainer
lazy from misparse.core.formalisms.ccg.syntax import DerivationSyntax, SupertagSyntax
lazy from misparse.core.schemes import Scheme


class CcgDerivations(Formalism):
    """Derivations, in which rules combine the categories of words."""

    name = "ccg"
    schemes = ("ccg",)

    def convention(self, official: bool) -> Derivations:
        return Derivations(official)

    def explainer(self, convention: Convention, scheme: Scheme) -> DerivationExplainer:
        assert isinstance(convention, Derivations)
        return DerivationExplainer(convention, scheme)

    def layout(self) -> DerivationLayout:
        return DerivationLayout()

    def editor(self) -> DerivationEditor:
        return DerivationEditor()

    def syntax(self) -> DerivationSyntax:
        return DerivationSyntax()


class Supertags(Formalism):
    """A category for each word."""

    name = "supertags"
    needs = Needs(phrases=False)
    schemes = ("ccg",)

    def convention(self, official: bool) -> Supertagging:
        return Supertagging(official)

    def explainer(self, convention: Convention, scheme: Scheme) -> SupertagExplainer:
        assert isinstance(convention, Supertagging)
        return SupertagExplainer(convention, scheme)

    def editor(self) -> SupertagEditor:
        return SupertagEditor()

    def syntax(self) -> SupertagSyntax:
        return SupertagSyntax()


class CcgDependencies(Formalism):
    """Dependencies between predicates and their arguments."""

    name = "ccg-dependencies"
    schemes = ("ccg",)

    def convention(self, official: bool) -> Dependencies:
        return Dependencies(official)

    def explainer(self, convention: Convention, scheme: Scheme) -> DependencyExplainer:
        assert isinstance(convention, Dependencies)
        return DependencyExplainer(convention, scheme)

    def layout(self) -> CcgDependencyLayout:
        return CcgDependencyLayout()
