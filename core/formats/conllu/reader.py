"""Reads CoNLL-U, and any other table of dependencies by bringing it into those ten columns."""

import re
from collections.abc import Iterable, Iterator

from misparse.core.formats.cells import Table, has_invisible
from misparse.core.formats.conllu.columns import (
    COLUMNS,
    DEPREL,
    DEPS,
    FEATS,
    FORM,
    HEAD,
    ID,
    LEMMA,
    MISC,
    UPOS,
    XPOS,
    columns_of,
    conll_layout,
)
from misparse.core.formats.conllu.numbering import (
    Numbering,
    check_rows,
    range_end,
    read_number,
    repaired,
)
from misparse.core.formats.reader import Malformed, Reader
from misparse.core.model.sentence import EmptyNode, Multiword
from misparse.core.model.shapes import DependencySentence
from misparse.core.support.cache import memoize
from misparse.core.support.notes import Note
lazy from misparse.core.formats.conllu.patch import patched
lazy from misparse.core.formats.conllu.rows import (
    Line,
    classified,
    comments_in,
    rows_among,
    sentences_in,
)
lazy from misparse.core.formats.conllu.standardising import (
    numbering_of,
    slips,
    standard_row,
    wrong_width,
)
lazy from misparse.core.model.correction import Correction

IDS = [str(number) for number in range(1, 300)]
COMMENTS = re.compile(r"(?:#.*\n)*+")
NUMBERING_SAMPLE = 1 << 15  # characters from which it is told how a file counts its words


class ConlluReader(Reader[DependencySentence]):
    """Reads a clean sentence in one go, and any other row by row."""

    title = "CoNLL-U dependencies"
    composes = False
    separator = "\n\n"
    boundary = r"\n\n\n*(?=[#1])"
    shape = DependencySentence
    formalisms = ("conllu", "stanford")

    def __init__(self, path: str, head: str, columns: list[str] | None = None) -> None:
        super().__init__(path, head)
        self.table = Table.of(head)
        self.columns = columns_of(head, self.table, columns) or COLUMNS
        self.has_standard_columns = self.columns == COLUMNS
        self.has_empty_lines = "\n\n" in head
        if not (self.has_empty_lines and self.has_standard_columns):
            self.boundary = self.table.boundary
        self._may_be_clean = self.has_standard_columns and self.table.delimiter == "\t"
        self._head = head[:NUMBERING_SAMPLE]

    @property
    def numbering(self) -> Numbering:
        """How the file counts its words. A clean file never needs to work it out."""
        return numbering_of(self._head, self.table, tuple(self.columns))

    def read(self, chunks: Iterable[str]) -> Iterator[DependencySentence]:
        # Looking for invisible characters is quicker in a whole chunk. Once a chunk has had one,
        # each sentence is looked at.
        has_met_invisible = False

        def watched() -> Iterator[str]:
            nonlocal has_met_invisible
            for chunk in chunks:
                has_met_invisible = has_met_invisible or has_invisible(chunk)
                yield chunk

        blocks = self.table.rough_blocks(watched(), self.first_line, self.has_empty_lines)
        for line, block in blocks:
            if sentence := self._build_clean(line, block, has_met_invisible):
                yield sentence
                continue
            lines = classified(block, self.table, self.columns)
            for found in sentences_in(self, line, lines, self.columns, self.numbering.runs_on):
                yield self.parse(*found)

    def build(self, line: int, source: str) -> DependencySentence:
        if sentence := self._build_clean(line, source, may_have_invisible=True):
            return sentence
        lines = classified(source, self.table, self.columns)
        rows = rows_among(lines)
        title, names = self.layout(rows.values())
        standard = {lines_down: standard_row(row, names) for lines_down, row in rows.items()}
        if "ID" not in names:
            for number, fields in enumerate(standard.values(), 1):
                fields[ID] = str(number)
        self.numbering.standardise(list(standard.values()))
        sentence = self.from_rows(line, source, standard, wrong_width(rows, names))
        first_row = next(iter(rows.values()))
        sentence.name = first_row.cell(names, "SENT_ID") or None
        sentence.comments = comments_in(lines, self.table)
        remarks = slips(lines, title, len(names))
        notes = [Note(self.path, line + lines_down, text) for text, lines_down in remarks.items()]
        sentence.notes = [*sentence.notes, *notes]
        return sentence

    def from_rows(
        self, line: int, source: str, rows: dict[int, list[str]], fault: Malformed | None = None
    ) -> DependencySentence:
        """Return the sentence of some rows of ten columns, repaired if that is asked for.

        The rows are keyed by how far down the sentence they stand. `fault` is one that has already
        been found in them.
        """
        if not fault:
            try:
                check_rows(rows)
            except Malformed as found:
                fault = found
        if fault:
            if not self.repair:
                raise fault
            rows = repaired(rows)
            if not any(row[ID].isdigit() for row in rows.values()):
                raise fault
        fields = [field or "_" for row in rows.values() for field in row]
        sentence = self._from_fields(line, source, leading_comments(source), fields)
        assert sentence, "the rows have been checked or repaired"
        if fault:
            sentence.fault = fault.fault
            cause = f"repaired: {fault.cause}"
            sentence.notes = [Note(self.path, line + fault.lines_down, cause, "repaired")]
        return sentence

    def layout(self, rows: Iterable[Line]) -> tuple[str, list[str]]:
        """Return the title and the columns of one sentence's rows. The file's own have no title."""
        if self.has_standard_columns and (found := conll_layout([row.fields for row in rows])):
            return found
        return "", self.columns

    def _build_clean(
        self, line: int, source: str, may_have_invisible: bool
    ) -> DependencySentence | None:
        """Return a sentence that is standard CoNLL-U, or else None.

        Splitting it in one go is several times quicker than going row by row.
        """
        if not self._may_be_clean:
            return None
        comments = leading_comments(source)
        rows = source[len(comments) :]
        text = rows.replace("\n", "\t")
        fields = text.split("\t")
        if len(fields) != 10 * rows.count("\n") + 10:
            return None
        if "\t\t" in text or not fields[-1]:
            return None
        if " " in text and (" \t" in text or "\t " in text):
            return None
        if '"' in text and self.table.may_have_quoted_cell(text):
            return None
        if may_have_invisible and has_invisible(text):
            return None
        return self._from_fields(line, source, comments, fields)

    def _from_fields(
        self, line: int, source: str, comments: str, fields: list[str]
    ) -> DependencySentence | None:
        """Return the sentence of ten fields a row, or None if an ID or a head is impossible."""
        multiwords: list[Multiword] = []
        empty_nodes: list[EmptyNode] = []
        extra_rows: list[list[str]] = []
        ids = fields[ID::10]
        if ids != IDS[: len(ids)]:
            word = 0
            for row_id in ids:
                if read_number(row_id) == word:
                    word += 1
                    continue
                # The row is no word, so it is taken out from among the words' fields.
                row = fields[word * 10 : word * 10 + 10]
                del fields[word * 10 : word * 10 + 10]
                extra_rows.append(row)
                if "." in row_id and row_id[0].isdigit():
                    empty_nodes.append(EmptyNode(row[FORM], row[UPOS], word))
                elif end := range_end(row_id, word, multiwords[-1].end if multiwords else 0):
                    multiwords.append(Multiword(row[FORM], word, end))
                else:
                    return None
            if word == 0 or (multiwords and multiwords[-1].end > word):
                return None
        words = fields[FORM::10]
        heads = list(map(read_number, fields[HEAD::10]))
        if max(heads) >= len(words):
            return None
        tags = {
            "lemma": fields[LEMMA::10],
            "upos": fields[UPOS::10],
            "xpos": fields[XPOS::10],
            "feats": fields[FEATS::10],
            "deps": fields[DEPS::10],
            "misc": fields[MISC::10],
        }
        relations = fields[DEPREL::10]
        sentence = self.shape(self.path, line, source, words, tags, heads, relations)
        sentence.multiwords, sentence.empty_nodes = multiwords, empty_nodes
        sentence.comments, sentence.extra_rows = comments, extra_rows
        return sentence

    def patch(
        self, sentence: DependencySentence, correction: Correction, file_text: str = ""
    ) -> str:
        return patched(sentence, correction, self, file_text)


def leading_comments(source: str) -> str:
    """Return the lines of comment with which a sentence's text starts."""
    found = COMMENTS.match(source)
    return found[0] if found else ""


@memoize
def enhanced_arcs(deps: str) -> tuple[tuple[int, str], ...]:
    """Return the head and relation of each arc in a DEPS field, except those from empty nodes."""
    arcs = (arc.partition(":") for arc in deps.split("|"))
    return tuple((read_number(head), label) for head, _, label in arcs if label and head.isdigit())
