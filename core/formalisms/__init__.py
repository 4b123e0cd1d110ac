"""The registry of formalisms. Each has a folder of its own."""

from misparse.core.errors.formalism import Formalism
from misparse.core.formalisms.ccg import CcgDependencies, CcgDerivations, Supertags
from misparse.core.formalisms.constituency import DiscontinuousTrees, PhraseStructure
from misparse.core.formalisms.dependency import DependencyTrees
from misparse.core.formalisms.graph import GrammaticalRelations, StanfordDependencies
from misparse.core.formalisms.roles import RolesAgainstTrees, RolesOnHeads, RolesOnSpans
from misparse.core.formalisms.tags import LabelledItems, TaggedText
from misparse.core.formats.format import Format
from misparse.core.formats.registry import FORMATS
from misparse.core.formats.treebank import Treebank
from misparse.core.support.notes import InputError, Note

# Files that hold several formalisms are compared as the first of them, which is the fullest.
FORMALISMS: list[Formalism] = [
    PhraseStructure(),
    DiscontinuousTrees(),
    RolesOnHeads(),
    DependencyTrees(),
    StanfordDependencies(),
    GrammaticalRelations(),
    CcgDerivations(),
    Supertags(),
    CcgDependencies(),
    RolesOnSpans(),
    RolesAgainstTrees(),
    TaggedText(),
    LabelledItems(),
]


def register(formalism: Formalism, *formats: Format) -> None:
    """Add a formalism that is defined elsewhere, with any file formats that it brings."""
    FORMALISMS.append(formalism)
    FORMATS.update({format.name: format for format in formats})


def formalism_of(treebank: Treebank) -> Formalism:
    """Return the formalism that a treebank is read as."""
    return next(formalism for formalism in FORMALISMS if formalism.name == treebank.formalism)


def common_formalism(gold: Treebank, system: Treebank) -> Formalism:
    """Return the fullest formalism that two treebanks share. From now on they are read as that."""
    for formalism in FORMALISMS:
        if formalism.compares(gold.reader, system.reader):
            for treebank in (gold, system):
                if formalism.name in treebank.reader.formalisms:
                    treebank.read_as(formalism.name, formalism.needs)
            return formalism
    ours, theirs = system.reader.title, gold.reader.title
    cause = f"{ours} cannot be compared with the {theirs} in {gold.sources[0].name}"
    raise InputError(Note(system.sources[0].name, 1, cause))
