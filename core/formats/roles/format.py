"""The formats of semantic roles."""

from misparse.core.formats import graph_patterns
from misparse.core.formats.format import Format
from misparse.core.formats.reader import Reader
lazy from misparse.core.formats.roles.head_roles import Conll2009Reader, UniversalPropositionsReader
lazy from misparse.core.formats.roles.pointers import PointerReader
lazy from misparse.core.formats.roles.props import PropsReader

SENSE = r"(?!-?\d\.)[^\s.|=]+\.(?:\d+|[A-Z]{2})(?:\t|$)"


class Conll2009(Format):
    """Dependencies with roles on heads, as in the CoNLL-2009 shared task."""

    name = "conll2009"
    telltale = r"^1(?:[ \t]+\S+){7}(?:[ \t]+(?:\d+|_)){2}(?:[ \t]+\S+){2}[ \t]+[Y_-][ \t]+\S"
    separator = "\n\n"

    def reader(self, path: str, head: str) -> Reader:
        return Conll2009Reader(path, head)


class UniversalPropositions(Format):
    """CoNLL-U with further columns for roles on heads."""

    name = "up"
    telltale = (
        rf"^\d+\t(?:[^\t\n]*\t){{7}}(?:Y\t|[^\t\n]*\t[^\t\n]*\t){SENSE}|^#.*columns.* UP:PRED"
    )
    separator = "\n\n"

    def reader(self, path: str, head: str) -> Reader:
        return UniversalPropositionsReader(path, head)


class Pointers(Format):
    """PropBank's pointers into trees."""

    name = "pointers"
    telltale = graph_patterns.POINTERS

    def reader(self, path: str, head: str) -> Reader:
        return PointerReader(path, head)


class Props(Format):
    """A column of spans for each predicate, as in CoNLL-2005 and CoNLL-2012."""

    name = "props"
    telltale = graph_patterns.PROPS
    may_lack_telltale = True
    separator = "\n\n"

    def reader(self, path: str, head: str) -> Reader:
        return PropsReader(path, head)
