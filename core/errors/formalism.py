"""What a formalism provides. Nothing outside its folder needs to know which one it has."""

from abc import ABC, abstractmethod
from typing import ClassVar

from misparse.core.formats.reader import Needs, Reader
from misparse.core.formats.treebank import Treebank
from misparse.core.scoring.convention import Convention
from misparse.core.support.notes import MisparseError
lazy from misparse.core.errors.base import FormalismExplainer
lazy from misparse.core.errors.editor import Editor
lazy from misparse.core.errors.layout import Layout
lazy from misparse.core.errors.syntax import Syntax
lazy from misparse.core.schemes import Scheme


class Formalism(ABC):
    """A kind of analysis, such as trees of phrases or semantic roles.

    Each method makes one part when it is needed, so that a plain score loads only the convention.
    """

    name: ClassVar[str]  # by which a reader says that its files hold such analyses
    schemes: ClassVar[tuple[str, ...]]  # the built-in schemes that may apply, the default first
    needs: ClassVar[Needs] = Needs()  # of a file that also holds another formalism

    @abstractmethod
    def convention(self, official: bool) -> Convention:
        """Return the rules by which two analyses are scored."""

    def convention_from(self, prm: str, official: bool) -> Convention:
        """Return the rules that a parameter file of the reference scorer gives."""
        raise MisparseError("--prm is for Penn trees, and these files are not compared as such")

    @abstractmethod
    def explainer(self, convention: Convention, scheme: Scheme) -> FormalismExplainer:
        """Return what groups the wrong items into errors. `convention` is this formalism's."""

    def layout(self) -> Layout:
        """Return what lays analyses out as pictures."""
        return Layout()

    def editor(self) -> Editor:
        """Return what makes corrections to an analysis."""
        return Editor()

    def syntax(self) -> Syntax:
        """Return what describes words and items for tables and queries."""
        return Syntax()

    def compares(self, gold: Reader, system: Reader) -> bool:
        """Return whether two files can be compared as this formalism."""
        return self.name in gold.formalisms and self.name in system.formalisms

    def labelled_side(self, gold: Treebank, system: Treebank) -> Treebank:
        """Return the treebank whose labels the scheme is about."""
        return gold
