"""Reads tagged text that has a word to a line."""

from collections.abc import Iterable, Iterator

from misparse.core.formats.cells import Table, filled, is_markdown, sample
from misparse.core.formats.conllu.columns import columns_of, header_of
from misparse.core.formats.reader import Malformed, Reader
from misparse.core.formats.surroundings import is_markup
from misparse.core.formats.tagged.layouts import (
    FULL_STOPS,
    SEPARATORS,
    is_surrounding,
    layout_of,
    pattern_of,
)
from misparse.core.formats.tagged.reader import TaggedReader, tagged_sentence
from misparse.core.model.sentence import Sentence

LONGEST_UNCUT = 1000  # words, after which a full stop ends a sentence


class TagColumnReader(TaggedReader):
    """Reads a word to a line, with its tag and perhaps other columns."""

    separator = "\n\n"

    def __init__(self, path: str, head: str, columns: list[str] | None = None) -> None:
        Reader.__init__(self, path, head)  # TaggedReader's would look for a sentence to a line
        self.table = Table.of(head)
        self.boundary = self.table.boundary
        self.has_empty_lines = "\n\n" in head
        self.columns = columns_of(head, self.table, columns) or ["FORM", "XPOS"]
        self.form_column = self.columns.index("FORM")
        self.tag_column = self.columns.index("XPOS" if "XPOS" in self.columns else "UPOS")
        rows = [self.table.cells(line) for line in sample(head)]
        spaced = [row for row in rows if len(filled(row)) == 1 and " " in row[0].strip()]
        delimited = [row for row in rows if len(filled(row)) > 1]
        self.is_spaced = len(spaced) > 3 * len(delimited)  # whether spaces separate the columns
        self.has_just_word_and_tag = (self.form_column, self.tag_column, len(self.columns)) == (
            0,
            1,
            2,
        )
        self.pattern = pattern_of("space" if self.is_spaced else "tab")
        # TreeTagger leaves no empty lines. Other files that have none are cut only to stay within
        # the limit.
        is_unbroken = all(map(filled, rows[1:-2])) and "</s>" not in head
        is_treetagger = is_unbroken and "LEMMA" in self.columns
        self.longest_uncut = 0 if is_treetagger else LONGEST_UNCUT

    def _fields(self, line: str) -> list[str]:
        if self.is_spaced:
            return filled(self.table.fields(line))
        return filled(self.table.cells(line.lstrip(" ")))

    def _is_row(self, fields: list[str]) -> bool:
        """Return whether some fields have a word and one tag, and no more than the columns."""
        if not max(self.form_column, self.tag_column) < len(fields) <= len(self.columns):
            return False
        return bool(fields[self.form_column].strip()) and len(fields[self.tag_column].split()) == 1

    def _is_data(self, line: str, fields: list[str], has_neighbour: bool) -> bool:
        """Return whether a line is a row. Beside other rows, so is one that lacks a cell."""
        if len(fields) > 1 and header_of(fields):
            return False
        is_xml = self.is_spaced and line.lstrip().startswith(("<", "```")) and is_surrounding(line)
        if is_xml or (is_markdown(line) and is_markup(line) and "---" in line):
            return False
        if self._is_row(fields):
            return not (self.is_spaced and line.rstrip().endswith(":") and fields[-1] != ":")
        if not fields or is_markup(fields[0]):
            return False
        if len(fields) > 1 and not self.is_spaced:
            return has_neighbour or len(fields) > len(self.columns)
        most = len(self.columns) + 1 if self.is_spaced else len(self.columns)
        return has_neighbour and len(line.split()) <= most and ":" not in line

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        block: list[str] = []  # the lines of the sentence under way
        last: list[str] = []  # the fields of its last row
        is_first = self.first_line == 1  # before the first row, a short line is a title
        for line, text in self.table.rough_blocks(chunks, self.first_line, self.has_empty_lines):
            if self._is_one_sentence(text) and not (sentence := self.parse(line, text)).problem:
                is_first = False
                yield sentence
                continue
            texts = text.split("\n")
            rows = list(map(self._fields, texts))
            has_rows = any(map(self._is_row, rows))
            # An empty line is added, to end the last sentence.
            for number, (row, fields) in enumerate(zip([*texts, ""], [*rows, []]), line):
                is_data = self._is_data(row, fields, has_rows and not is_first)
                if block and (not is_data or self._ends_between(last, fields, len(block))):
                    yield self.parse(number - len(block), "\n".join(block))
                    block = []
                if is_data:
                    block.append(row)
                    last, is_first = fields, False
                elif not header_of(fields):
                    self.pass_over(number, row if is_markdown(row) else " ".join(fields))

    def _is_one_sentence(self, text: str) -> bool:
        """Return whether a block is plainly a sentence, so that its lines need no closer look."""
        if not self.has_just_word_and_tag or text.count("\n") > self.longest_uncut:
            return False
        if self.is_spaced and ("<" in text or ":" in text or "```" in text):
            return False
        return "|" not in text and not header_of(self._fields(text.partition("\n")[0]))

    def _ends_between(self, last: list[str], row: list[str], length: int) -> bool:
        """Return whether a sentence ends between two rows that no empty line parts."""
        before, after = dict(zip(self.columns, last)), dict(zip(self.columns, row))
        if "SENT_ID" in self.columns:
            name = after.get("SENT_ID")
            return bool(name) and before.get("SENT_ID") not in ("", name)
        if "ID" in self.columns:
            return after.get("ID") == "1" and before.get("ID") != "0"
        return length > self.longest_uncut and before.get("FORM") in FULL_STOPS

    def build(self, line: int, source: str) -> Sentence:
        if self.has_just_word_and_tag and self.table.is_plain(source) and "|" not in source:
            pairs = self.pattern.findall(source)
            if len(pairs) == source.count("\n") + 1:
                return tagged_sentence(self, line, source, pairs)
        pairs = []
        for lines_down, text in enumerate(source.split("\n")):
            fields = self._fields(text)
            if len(fields) > len(self.columns):
                raise Malformed(
                    f"the row has {len(fields)} columns, not {len(self.columns)}", lines_down
                )
            if not self._is_row(fields):
                raise Malformed(f"{text[:40]!r} is not one word and its tag", lines_down)
            pairs.append((fields[self.form_column], fields[self.tag_column]))
        return tagged_sentence(self, line, source, pairs)

    def retag(self, text: str, tags: dict[int, str]) -> str:
        rows = text.split("\n")
        for word, tag in tags.items():
            rows[word] = self.table.with_cell(rows[word], self.tag_column, tag)
        return "\n".join(rows)


def tagged_reader(path: str, head: str) -> Reader:
    """Return the reader for a file of tagged words, by its layout."""
    table = Table.of(head)
    layout = layout_of(table.plain("\n".join(sample(head))), least=0)
    if layout in SEPARATORS and not columns_of(head, table):
        return TaggedReader(path, head)
    return TagColumnReader(path, head)
