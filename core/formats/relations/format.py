"""The formats of labelled relations between words."""

from misparse.core.formats.format import Format
from misparse.core.formats.reader import Reader
from misparse.core.formats.record_format import BEFORE_RECORD, PrintedFormat
from misparse.core.model.sentence import Sentence
lazy from misparse.core.formats.relations.reader import RelationReader
lazy from misparse.core.formats.relations.stanford import StanfordReader
lazy from misparse.core.formats.relations.writer import write_relations, write_stanford

RASP_HEADER = r"\((?>.*\) -?\d++ ;)(?: *+\([-\d. ]*+\))?"  # (|Owls| |hoot|) 1 ; (-2.5)
RELATION = (
    r"(?:rasp\(\s*+)?(?:[\d.]++ ++)?\(\|?[a-z][\w:]*+\|?"
    r"(?: ++[^\s(]\S*| ++\(_\d+){1,4} ?\)[ \t]*+(?:;.*|<!--.*)?"
)


class Relations(PrintedFormat):
    """Grammatical relations, such as `(ncsubj tore net _)`."""

    name = "gr"
    telltale = (
        rf'{BEFORE_RECORD}(?:{RASP_HEADER}|{RELATION})(?:`.*|</\w++>|[",;\t ]*+)$|^rasp\($'
        # These come first where the first sentence has failed, or its first bracket is not closed.
        r"|^\d++\n\(X [^\s()]++ [^\s(]|^\((?:ncsubj|ncmod|dobj|det|aux|conj) [^\s()]++ [^\s()]"
    )
    is_telltale_decisive = False

    def reader(self, path: str, head: str) -> Reader:
        return RelationReader(path, head)

    def write(self, sentence: Sentence) -> str:
        return write_relations(sentence)


class Stanford(Format):
    """Stanford dependencies, such as `nsubj(tore-3, net-2)`."""

    name = "stanford"
    telltale = rf"{BEFORE_RECORD}\[?[^\s(`]++\(\S+-\d++'*+[,;\t] \S+-\d++'*+\)"
    is_telltale_decisive = False
    separator = "\n\n"

    def reader(self, path: str, head: str) -> Reader:
        return StanfordReader(path, head)

    def write(self, sentence: Sentence) -> str:
        return write_stanford(sentence)
