"""What the formats that have one record to a line share. It is loaded in every run, so is small."""

from collections.abc import Iterable

from misparse.core.formats.format import Format
from misparse.core.model.sentence import Sentence

# A pattern for what may stand before a record: a bullet, a tag, a quote, or prose and a backtick.
BEFORE_RECORD = r'^[ \t]*+(?:[-*•] |\d++[.)] |<\w[^<>\n]*+>|"|[^`#\n]*+`++)?'


class PrintedFormat(Format):
    """A format in the layout that the C&C parser prints."""

    may_lack_telltale = True
    separator = "\n\n"

    def write_all(self, sentences: Iterable[Sentence]) -> str:
        # C&C's scripts take all that stands before the first empty line for a preface.
        return "# Written by misparse.\n\n" + super().write_all(sentences)
