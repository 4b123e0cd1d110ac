"""The formats of bracketed trees."""

from misparse.core.formats.format import Format, is_one_word
from misparse.core.formats.penn import patterns
from misparse.core.formats.reader import Reader
from misparse.core.model.items import Item, Span, Tag
lazy from misparse.core.formats.penn.reader import PennReader
lazy from misparse.core.formats.penn.variants import DiscbracketReader, SinicaReader, SquareReader


class Penn(Format):
    """Trees in round brackets."""

    name = "penn"
    telltale = patterns.PENN
    is_telltale_decisive = False

    def reader(self, path: str, head: str) -> Reader:
        return PennReader(path, head)

    def can_hold(self, item: Item) -> bool:
        is_tag = isinstance(item, Tag) and item.layer == "xpos"
        is_bracket = isinstance(item, Span) and item.start < item.end
        is_reserved = item.label == "-NONE-" or "(" in item.label or ")" in item.label
        return (is_tag or is_bracket) and is_one_word(item.label) and not is_reserved


class Discbracket(Format):
    """Trees whose words are numbered, so that a phrase can have gaps."""

    name = "discbracket"
    telltale = patterns.DISCBRACKET

    def reader(self, path: str, head: str) -> Reader:
        return DiscbracketReader(path, head)


class Square(Format):
    """Trees in square brackets."""

    name = "square"
    telltale = patterns.SQUARE

    def reader(self, path: str, head: str) -> Reader:
        return SquareReader(path, head)


class Sinica(Format):
    """The trees of the Sinica Treebank."""

    name = "sinica"
    telltale = patterns.SINICA

    def reader(self, path: str, head: str) -> Reader:
        return SinicaReader(path, head)
