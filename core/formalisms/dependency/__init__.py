"""Trees of dependencies."""

from misparse.core.errors.formalism import Formalism
from misparse.core.formats.reader import Needs
from misparse.core.scoring.convention import Convention
lazy from misparse.core.formalisms.dependency.editor import DependencyEditor
lazy from misparse.core.formalisms.dependency.explainer import ArcExplainer
lazy from misparse.core.formalisms.dependency.layout import DependencyLayout
lazy from misparse.core.formalisms.dependency.scoring import Attachment
lazy from misparse.core.formalisms.dependency.syntax import DependencySyntax
lazy from misparse.core.schemes import Scheme


class DependencyTrees(Formalism):
    """Trees in which each word has one head and one relation."""

    name = "conllu"
    needs = Needs(heads=True)
    schemes = ("ud", "stanford")

    def convention(self, official: bool) -> Attachment:
        return Attachment(official)

    def explainer(self, convention: Convention, scheme: Scheme) -> ArcExplainer:
        assert isinstance(convention, Attachment)
        return ArcExplainer(convention, scheme)

    def layout(self) -> DependencyLayout:
        return DependencyLayout()

    def editor(self) -> DependencyEditor:
        return DependencyEditor()

    def syntax(self) -> DependencySyntax:
        return DependencySyntax()
