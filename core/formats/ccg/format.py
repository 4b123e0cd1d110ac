"""The formats of CCG derivations and dependencies."""

from misparse.core.formats.format import Format
from misparse.core.formats.reader import Reader
from misparse.core.formats.record_format import BEFORE_RECORD, PrintedFormat
from misparse.core.model.sentence import Sentence
lazy from misparse.core.formats.ccg.dependencies import CandcReader, PargReader
lazy from misparse.core.formats.ccg.derivations import DerivationReader
lazy from misparse.core.formats.ccg.writer import write_auto, write_candc, write_parg


class Auto(Format):
    """CCGbank's derivations."""

    name = "auto"
    telltale = rf"{BEFORE_RECORD}\(<[TL]\s|^\w[^:\n]*+: ++\(<[TL] "  # a node's opening

    def reader(self, path: str, head: str) -> Reader:
        return DerivationReader(path, head)

    def write(self, sentence: Sentence) -> str:
        return write_auto(sentence)


class Parg(Format):
    """CCGbank's dependencies."""

    name = "parg"
    # A sentence's closer, or its opener and the start of a dependency.
    telltale = r'^["`]?<\\s>|^<s id="[^"\n]*+"> *+\d++\n *+\d++\s++\d++\s'

    def reader(self, path: str, head: str) -> Reader:
        return PargReader(path, head)

    def write(self, sentence: Sentence) -> str:
        return write_parg(sentence)


class Candc(PrintedFormat):
    """The dependencies that the C&C parser prints."""

    name = "candc"
    telltale = rf"{BEFORE_RECORD}[^\s`]+_\d++[ \t]\S++[ \t]\d++[ \t]\S+_\d++(?:[ \t`\"]|$)"

    def reader(self, path: str, head: str) -> Reader:
        return CandcReader(path, head)

    def write(self, sentence: Sentence) -> str:
        return write_candc(sentence)
