"""Reads Stanford dependencies as text: `nsubj(ate-2, I-1)`.

An arc has two slots, for the apostrophes that mark its head and its dependent as copies.
"""

import re
from collections.abc import Iterable, Iterator

from misparse.core.formats.reader import K_BEST, Malformed, Reader
from misparse.core.formats.records import mark_repaired, paragraphs, sentences_in, unwrapped
from misparse.core.formats.surroundings import is_markup
from misparse.core.model.items import ROOT, Arc
from misparse.core.model.sentence import Fault
from misparse.core.model.shapes import GraphSentence
from misparse.core.support.notes import Note
lazy from misparse.core.formats.patch_records import patch_records
lazy from misparse.core.formats.relations.writer import stanford_row
lazy from misparse.core.model.correction import Correction

# Words have hyphens and commas in them, so each index follows the last hyphen of its half.
# They may also have no-break spaces.
ARC = re.compile(
    r"[\s\[]*+([^\s(`\"<#]++)\(([^ \t]+)-(\d{1,9})('*+)[,;\t] ([^ \t]+?)-(\d{1,9})('*+)\)"
    r"(?:, |[\]\s]*+$|\s++(?:#|<!--|;;|//).*)"
)
OPENING = re.compile(r"[\s\[]*+\w[^\s(`]*+\(|\s*+\[\]\s*+$")
RANK = re.compile(r"^# Parse (\d{1,9}) ", re.MULTILINE)
TREE = re.compile(r"\s*+\(")


def is_data(row: str) -> object:
    """Return whether a row starts as a dependency does, even if it is damaged."""
    return OPENING.match(row) or OPENING.match(unwrapped(row))


class StanfordReader(Reader[GraphSentence]):
    """Reads dependencies that stand one to a line, or in a list as Java prints it."""

    title = "Stanford dependencies"
    shape = GraphSentence
    formalisms = ("stanford",)
    has_words = False
    separator = "\n\n"
    boundary = r"\n\n\n*(?=\S)"

    def read(self, chunks: Iterable[str]) -> Iterator[GraphSentence]:
        rank = 1  # in a k-best list
        for line, block in paragraphs(chunks, self.first_line):
            if "# Parse " in block and (ranks := RANK.findall(block)):
                rank = int(ranks[-1])
            if rank > 1:
                self.notes.add([Note(self.path, line, K_BEST)])
                continue
            if "\n(" in block or TREE.match(block):  # a tree may stand above its dependencies
                rows = block.split("\n")
                first = next((down for down, row in enumerate(rows) if is_data(row)), len(rows))
                line, block = line + first, "\n".join(rows[first:])
            for sentence in sentences_in(self, line, block, is_data):
                yield self.parse(*sentence)

    def patch(self, sentence: GraphSentence, correction: Correction, file_text: str = "") -> str:
        return patch_records(sentence.source, correction, sentence, self, stanford_row)

    def build(self, line: int, source: str) -> GraphSentence:
        named, arcs = {}, []
        unclosed = None
        for down, row in enumerate(source.split("\n")):
            if not (found := ARC.match(row)):
                row = unwrapped(row)
                found = ARC.match(row)
            at = 0
            if not found and (closed := ARC.fullmatch(row + ")")):
                if not self.repair:
                    cause = "the dependency's bracket is not closed"
                    raise Malformed(cause, down, Fault.UNBALANCED)
                found, unclosed = closed, down
            while found:
                label, head_form, head, head_copy, form, word, copy = found.groups()
                if not int(word):
                    raise Malformed("a dependent has the index 0, which is the root's", down)
                named[int(word) - 1], named[int(head) - 1] = form, head_form
                arcs.append(Arc(label, int(word) - 1, int(head) - 1, (head_copy, copy)))
                at = found.end()
                found = ARC.match(row, at) if at < len(row) else None
            if (rest := row[at:].strip(", \t")) and rest != "[]" and not is_markup(rest):
                raise Malformed(f"{rest[:40]!r} is no relation(head-2, word-1)", down)
        named.pop(ROOT, None)
        sentence = self.standoff(line, source, named, None, arcs=list(dict.fromkeys(arcs)))
        if unclosed is not None:
            mark_repaired(sentence, unclosed, "the dependency's bracket is closed")
        return sentence
