"""The formats of labelled relations between words."""

from misparse.core.formats import graph_patterns
from misparse.core.formats.format import Format
from misparse.core.formats.reader import Reader
lazy from misparse.core.formats.relations.reader import RelationReader
lazy from misparse.core.formats.relations.stanford import StanfordReader


class Relations(Format):
    """Grammatical relations, such as `(ncsubj tore net _)`."""

    name = "gr"
    telltale = graph_patterns.GR
    is_telltale_decisive = False
    may_lack_telltale = True
    separator = "\n\n"

    def reader(self, path: str, head: str) -> Reader:
        return RelationReader(path, head)


class Stanford(Format):
    """Stanford dependencies, such as `nsubj(tore-3, net-2)`."""

    name = "stanford"
    telltale = graph_patterns.STANFORD
    is_telltale_decisive = False
    separator = "\n\n"

    def reader(self, path: str, head: str) -> Reader:
        return StanfordReader(path, head)
