"""CoNLL-U, under whose name every other table of dependencies is read too."""

from misparse.core.formats.format import Format, is_one_word
from misparse.core.formats.reader import Reader
from misparse.core.model.items import ROOT, Arc, Item, Tag
from misparse.core.model.sentence import Sentence
lazy from misparse.core.formats.conllu.reader import ConlluReader
lazy from misparse.core.formats.conllu.writer import conllu_text


class Conllu(Format):
    """A word to a row, with its head and relation."""

    name = "conllu"
    telltale = r"^ *1(?:-\d+)?(?: *\t.*\t|(?: +[^\s(]\S*| +\(){6,} *$)"  # a first word's row
    is_telltale_decisive = False
    separator = "\n\n"
    is_read_back = True

    def reader(self, path: str, head: str) -> Reader:
        return ConlluReader(path, head)

    def write(self, sentence: Sentence) -> str:
        return conllu_text(sentence)

    def can_hold(self, item: Item) -> bool:
        is_tag = isinstance(item, Tag) and item.layer in ("upos", "xpos")
        is_arc = isinstance(item, Arc) and item.head >= ROOT
        return (is_tag or is_arc) and is_one_word(item.label)
