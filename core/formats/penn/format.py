"""The formats of bracketed trees."""

from misparse.core.formats.format import Format, is_one_word
from misparse.core.formats.reader import Reader
from misparse.core.model.items import Item, Span, Tag
from misparse.core.model.sentence import Sentence
lazy from misparse.core.formats.penn.reader import PennReader
lazy from misparse.core.formats.penn.variants import DiscbracketReader, SinicaReader, SquareReader
lazy from misparse.core.formats.penn.writer import (
    write_discbracket,
    write_penn,
    write_sinica,
    write_square,
)

# Perhaps an id, and then a tree without spaces in which a node has a role and a colon.
SINICA_TREE: str = (
    r"^(?:#\S++ )?[^\s()|]++\((?:[^\s():|]++\()*+[^\s():|]++:[^\s():|]++[:(]\S*\)(?:#.*)?[ \t]*$"
)


class Penn(Format):
    """Trees in round brackets."""

    name = "penn"
    telltale = r"^[ \t]*\(|\([^\s()]*+\s*+\([^\s()]++\s++(?:[^\s()]++\)|\()"
    is_telltale_decisive = False

    def reader(self, path: str, head: str) -> Reader:
        return PennReader(path, head)

    def write(self, sentence: Sentence) -> str:
        return write_penn(sentence)

    def can_hold(self, item: Item) -> bool:
        is_tag = isinstance(item, Tag) and item.layer == "xpos"
        is_bracket = isinstance(item, Span) and item.start < item.end
        is_reserved = item.label == "-NONE-" or "(" in item.label or ")" in item.label
        return (is_tag or is_bracket) and is_one_word(item.label) and not is_reserved


class Discbracket(Format):
    """Trees whose words are numbered, so that a phrase can have gaps."""

    name = "discbracket"
    # Every word of the line has an index, and one of those is 0.
    telltale = r"^[^(\n]*+\((?=[^\n]* 0=)(?![^\t\n]*? (?!\d+=)[^\s()]++\))[^\s()]*+ ?\("

    def reader(self, path: str, head: str) -> Reader:
        return DiscbracketReader(path, head)

    def write(self, sentence: Sentence) -> str:
        return write_discbracket(sentence)


class Square(Format):
    """Trees in square brackets."""

    name = "square"
    # A usual root with a phrase under it, since prose has square brackets too.
    telltale = (
        r"^[^\[(\n]*+(?:\[ ?)?\[\.?(?:TOP|ROOT|S1?|SQ|SBARQ|SINV|FRAG|IP|CP|TP|NP)\s*+"
        r"\[\.?[A-Z][^\s\[\]]*+\s"
    )

    def reader(self, path: str, head: str) -> Reader:
        return SquareReader(path, head)

    def write(self, sentence: Sentence) -> str:
        return write_square(sentence)


class Sinica(Format):
    """The trees of the Sinica Treebank."""

    name = "sinica"
    telltale = SINICA_TREE

    def reader(self, path: str, head: str) -> Reader:
        return SinicaReader(path, head)

    def write(self, sentence: Sentence) -> str:
        return write_sinica(sentence)
