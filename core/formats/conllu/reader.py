"""CoNLL-U, and every other table of dependencies, which is brought into its ten columns."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from misparse.core.formats.cells import Table, filled, sample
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
    NUMBER,
    Numbering,
    check_rows,
    range_end,
    read_number,
    repaired,
)
from misparse.core.formats.conllu.rows import Kind, Line, classified, sent_id, sentences_in
from misparse.core.formats.reader import Malformed, Reader
from misparse.core.model.sentence import EmptyNode, Multiword, Sentence
from misparse.core.support.cache import memoize
from misparse.core.support.notes import Note
from misparse.core.support.text import counted
lazy from misparse.core.formats.conllu.patch import patched
lazy from misparse.core.model.correction import Correction

IDS = [str(number) for number in range(1, 300)]
COMMENTS = re.compile(r"(?:#.*\n)*")
OPTIONAL = {"DEPS", "MISC", "_"}  # the columns that a row may leave off its end


class ConlluReader(Reader):
    title = "CoNLL-U dependencies"
    composes = False
    separator = "\n\n"
    boundary = r"\n\n\n*(?=[#1])"
    formalisms = ("conllu", "stanford")

    def __init__(self, path: str, head: str, columns: list[str] | None = None) -> None:
        super().__init__(path, head)
        self.table = Table.of(head)
        self.columns = columns_of(head, self.table, columns) or COLUMNS
        self.standard = self.columns == COLUMNS
        self._head = head[: 1 << 15]
        self.has_empty_lines = "\n\n" in head
        if not (self.has_empty_lines and self.standard):
            self.boundary = self.table.boundary

    @property
    def numbering(self) -> Numbering:
        return numbering_of(self._head, self.table, tuple(self.columns))

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        for line, block in self.table.rough_blocks(chunks, self.first_line, self.has_empty_lines):
            if sentence := self._parse_clean(line, block):
                yield sentence
                continue
            lines = classified(block, self.table, self.columns)
            for found in sentences_in(self, line, lines, self.columns, self.numbering.runs_on):
                yield self.parse(*found)

    def build(self, line: int, source: str) -> Sentence:
        if sentence := self._parse_clean(line, source):
            return sentence
        lines = classified(source, self.table, self.columns)
        rows = {down: row for down, row in enumerate(lines) if row.kind is Kind.ROW}
        title, names = self._layout(list(rows.values()))
        standard = {down: standard_row(row, names) for down, row in rows.items()}
        if "ID" not in names:
            for number, row in enumerate(standard.values(), 1):
                row[ID] = str(number)
        self.numbering.standardise(list(standard.values()))
        sentence = self.from_rows(line, source, standard, wrong_width(rows, names))
        sentence.name = next(iter(rows.values())).cell(names, "SENT_ID") or sent_id(lines)
        sentence.notes = [*sentence.notes, *self._remarks(line, lines, title, len(names))]
        return sentence

    def from_rows(
        self, line: int, source: str, rows: dict[int, list[str]], fault: Malformed | None = None
    ) -> Sentence:
        """Build a sentence from rows of ten columns. `fault` is one that has been found in them."""
        try:
            if fault:
                raise fault
            check_rows(rows)
        except Malformed as found:
            if not self.repair:
                raise
            fault, rows = found, repaired(rows)
            if not any(row[ID].isdigit() for row in rows.values()):
                raise
        fields = [field or "_" for row in rows.values() for field in row]
        sentence = self._build(line, source, fields)
        assert sentence, "the rows have been checked or repaired"
        if fault:
            sentence.fault = fault.fault
            cause = f"repaired: {fault.cause}"
            sentence.notes = [Note(self.path, line + fault.lines_down, cause, "repaired")]
        return sentence

    def _layout(self, rows: list[Line]) -> tuple[str, list[str]]:
        """The columns of one sentence's rows, with a title if they are worth a note."""
        layout = conll_layout([row.fields for row in rows]) if self.standard else None
        return layout or ("", self.columns)

    def _remarks(self, line: int, lines: list[Line], title: str, width: int) -> list[Note]:
        """A note on the first line of each slip that has only one reading."""
        first: dict[str, int] = {}
        for number, row in enumerate(lines, line):
            if row.kind is Kind.PROSE:
                first.setdefault("text outside a sentence is passed over", number)
            elif row.kind is Kind.ROW:
                if row.is_spaced and len(row.fields) > 1:
                    first.setdefault("spaces read as column separators", number)
                if title:
                    first.setdefault(f"read as {title}", number)
                elif len(row.fields) < min(width, 10):
                    first.setdefault("the cells that a row lacks at its end are read as _", number)
        return [Note(self.path, number, message) for message, number in first.items()]

    def _parse_clean(self, line: int, source: str) -> Sentence | None:
        """Split a well-kept sentence in one go, which is several times quicker than by rows."""
        comments = COMMENTS.match(source)
        body = source[comments.end() :] if comments else source
        table = body.replace("\n", "\t")
        fields = table.split("\t")
        padded = " " in table and (" \t" in table or "\t " in table)
        if len(fields) != 10 * body.count("\n") + 10 or padded or not self.standard:
            return None
        if "\t\t" in table or not fields[-1]:
            return None
        if ('"' in table or not table.isascii()) and not self.table.is_plain(table):
            return None
        return self._build(line, source, fields)

    def _build(self, line: int, source: str, fields: list[str]) -> Sentence | None:
        """A sentence from ten fields a row, or None if its IDs or heads are out of order."""
        multiwords: list[Multiword] = []
        empty_nodes: list[EmptyNode] = []
        ids = fields[ID::10]
        if ids != IDS[: len(ids)]:
            count = 0
            for word_id in ids:
                if read_number(word_id) == count:
                    count += 1
                    continue
                row = fields[count * 10 : count * 10 + 10]
                del fields[count * 10 : count * 10 + 10]
                if "." in word_id and word_id[0].isdigit():
                    empty_nodes.append(EmptyNode(row[FORM], row[UPOS], count))
                elif end := range_end(word_id, count, multiwords[-1].end if multiwords else 0):
                    multiwords.append(Multiword(row[FORM], count, end))
                else:
                    return None
            if not fields or (multiwords and multiwords[-1].end * 10 > len(fields)):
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
        sentence = Sentence(
            self.path, line, source, words, tags, (), heads, relations, multiwords, empty_nodes
        )
        sentence.formalism = self.formalism
        return sentence

    def patch(self, sentence: Sentence, correction: Correction, file_text: str = "") -> str:
        return patched(sentence, correction, self, file_text)

    def with_fields(self, text: str, word: int, values: dict[str, str]) -> str:
        """Return a sentence's text with some of one word's fields replaced, and all else as it is.

        `values` go by CoNLL-U's names and numbering. Raises KeyError for a missing column.
        """
        parts = re.split(r"(\r\n|\r|\n)", text)
        lines = classified("\n".join(parts[::2]).replace("\ufeff", ""), self.table, self.columns)
        rows = {down: row for down, row in enumerate(lines) if row.kind is Kind.ROW}
        names = self._layout(list(rows.values()))[1]
        down = [down for down, row in rows.items() if row.id.isdigit() or not row.id][word]
        indent = re.match(r"[ \t\ufeff]*" if names[0] == "ID" else "", parts[2 * down])
        assert indent
        row = parts[2 * down][indent.end() :]
        for name, value in values.items():
            if name not in names[: len(rows[down].fields)]:
                raise KeyError(name)
            if name == "HEAD":
                offset = self.numbering.offset(standard_row(each, names) for each in rows.values())
                value = self.numbering.written(int(value), word + 1, offset)
            row = self.table.with_cell(row, names.index(name), value)
        parts[2 * down] = indent[0] + row
        return "".join(parts)


@lru_cache(maxsize=8)  # each passage of a file has its own copy of the reader
def numbering_of(head: str, table: Table, columns: tuple[str, ...]) -> Numbering:
    """Return how a file counts its words."""
    lines = classified("\n".join(sample(head)), table, columns)
    names = list(columns)
    if names == COLUMNS:
        layout = conll_layout([line.fields for line in lines if line.kind is Kind.ROW])
        names = layout[1] if layout else names
    sentences: list[list[tuple[str, str]]] = [[]]
    for line in lines:
        if line.kind is not Kind.ROW:
            sentences.append([])
        elif NUMBER.fullmatch(line.id):
            sentences[-1].append((line.id, line.cell(names, "HEAD")))
    return Numbering.of(sentences)


def standard_row(row: Line, names: list[str]) -> list[str]:
    """Return a row in the ten standard columns. FORM is empty if it is cut off before that."""
    named = dict(zip(names, row.fields))
    if len(row.fields) != len(names) and "HEAD" in names and not named.get("HEAD", "").isdigit():
        # For a repair: with a cell more or fewer, the head is still the number before the relation.
        for head, relation in zip(row.fields[2:], row.fields[3:]):
            if head.isdigit() and relation[:1].isalpha():
                named |= {"HEAD": head, "DEPREL": relation, "DEPS": "_", "MISC": "_"}
    standard = [named.get(name) or "_" for name in COLUMNS]
    if "FORM" in names and names.index("FORM") >= len(filled(row.fields)):
        standard[FORM] = ""
    return standard


def wrong_width(rows: dict[int, Line], names: list[str]) -> Malformed | None:
    """Return the fault of the first row that has too many or too few columns."""
    for down, row in rows.items():
        width, used = len(row.fields), len(filled(row.fields))
        head = row.cell(names, "HEAD")
        if used > len(names):
            is_right = names[-1] == "_" and head.isdigit()
        elif width >= len(names):
            # A spreadsheet fills up a row that has lost a cell.
            is_right = used == len(names) or head.isdigit() or head in ("_", "", "-1")
        elif row.is_spaced:  # the cell could as well be missing from its middle
            is_right = False
        elif row.id and not row.id.isdigit():
            is_right = used > 1
        else:
            has_arc = head.isdigit() and row.cell(names, "DEPREL") != "_"
            is_right = has_arc and OPTIONAL.issuperset(names[width:])
        if not is_right:
            shown = width if width < len(names) else used
            return Malformed(f"the row has {counted(shown, 'column')}, not {len(names)}", down)
    return None


@memoize
def enhanced_arcs(deps: str) -> tuple[tuple[int, str], ...]:
    """Head and relation of each arc in a DEPS field, except those from empty nodes."""
    arcs = (arc.partition(":") for arc in deps.split("|"))
    return tuple((read_number(head), label) for head, _, label in arcs if label and head.isdigit())
