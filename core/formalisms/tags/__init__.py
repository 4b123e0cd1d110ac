"""A tag on each word, or a label on each item."""

from misparse.core.errors.formalism import Formalism
from misparse.core.scoring.convention import Convention
lazy from misparse.core.formalisms.tags.editor import TagEditor
lazy from misparse.core.formalisms.tags.explainer import LabelExplainer, TagExplainer
lazy from misparse.core.formalisms.tags.scoring import Tagging
lazy from misparse.core.formalisms.tags.syntax import LabelSyntax, TagSyntax
lazy from misparse.core.schemes import Scheme


class TaggedText(Formalism):
    """Sentences with a tag on each word."""

    name = "tags"
    schemes = ("penn", "ctb")

    def convention(self, official: bool) -> Tagging:
        return Tagging(official)

    def explainer(self, convention: Convention, scheme: Scheme) -> TagExplainer:
        assert isinstance(convention, Tagging)
        return TagExplainer(convention, scheme)

    def editor(self) -> TagEditor:
        return TagEditor()

    def syntax(self) -> TagSyntax:
        return TagSyntax()


class LabelledItems(Formalism):
    """A list of items with one label each."""

    name = "labels"
    schemes = ("penn",)

    def convention(self, official: bool) -> Tagging:
        return Tagging(official)

    def explainer(self, convention: Convention, scheme: Scheme) -> LabelExplainer:
        assert isinstance(convention, Tagging)
        return LabelExplainer(convention, scheme)

    def editor(self) -> TagEditor:
        return TagEditor()

    def syntax(self) -> LabelSyntax:
        return LabelSyntax()
