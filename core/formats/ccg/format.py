"""The formats of CCG derivations and dependencies."""

from misparse.core.formats import graph_patterns
from misparse.core.formats.format import Format
from misparse.core.formats.reader import Reader
lazy from misparse.core.formats.ccg.dependencies import CandcReader, PargReader
lazy from misparse.core.formats.ccg.derivations import DerivationReader


class Auto(Format):
    """CCGbank's derivations."""

    name = "auto"
    telltale = graph_patterns.AUTO

    def reader(self, path: str, head: str) -> Reader:
        return DerivationReader(path, head)


class Parg(Format):
    """CCGbank's dependencies."""

    name = "parg"
    telltale = graph_patterns.PARG

    def reader(self, path: str, head: str) -> Reader:
        return PargReader(path, head)


class Candc(Format):
    """The dependencies that the C&C parser prints."""

    name = "candc"
    telltale = graph_patterns.CANDC
    may_lack_telltale = True
    separator = "\n\n"

    def reader(self, path: str, head: str) -> Reader:
        return CandcReader(path, head)
