"""Tagged text in columns: a word to a line."""

import re
from collections.abc import Iterable, Iterator

from misparse.core.formats.cells import Table, filled, is_markdown, sample
from misparse.core.formats.conllu.columns import columns_of, header_of
from misparse.core.formats.reader import Malformed, Reader
from misparse.core.formats.surroundings import is_markup
from misparse.core.formats.tagged.reader import (
    FULL_STOPS,
    SEPARATORS,
    TaggedReader,
    is_surrounding,
    layout_of,
    pattern_of,
)
from misparse.core.model.sentence import Sentence


class TagColumnReader(TaggedReader):
    """A word to a line, with its tag and perhaps other columns."""

    separator = "\n\n"

    def __init__(self, path: str, head: str, columns: list[str] | None = None) -> None:
        Reader.__init__(self, path, head)
        self.table = Table.of(head)
        self.boundary, self.has_empty_lines = self.table.boundary, "\n\n" in head
        self.columns = columns_of(head, self.table, columns) or ["FORM", "XPOS"]
        self.form = self.columns.index("FORM")
        self.tag = self.columns.index("XPOS" if "XPOS" in self.columns else "UPOS")
        rows = [self.table.cells(line) for line in sample(head)]
        spaced = [row for row in rows if len(filled(row)) == 1 and " " in row[0].strip()]
        self.is_spaced = 3 * sum(len(filled(row)) > 1 for row in rows) < len(spaced)
        self.is_simple = (self.form, self.tag, len(self.columns)) == (0, 1, 2)
        self.pattern = pattern_of("space" if self.is_spaced else "tab")
        # TreeTagger leaves no empty lines. Other files that have none are cut only to stay within
        # the limit.
        is_unbroken = all(map(filled, rows[1:-2])) and "</s>" not in head
        self.least_words = 1 if is_unbroken and "LEMMA" in self.columns else 1001

    def _fields(self, line: str) -> list[str]:
        if self.is_spaced:
            return filled(self.table.fields(line))
        return filled(self.table.cells(line.lstrip(" ")))

    def _is_row(self, fields: list[str]) -> bool:
        if not max(self.form, self.tag) < len(fields) <= len(self.columns):
            return False
        return bool(fields[self.form].strip()) and len(fields[self.tag].split()) == 1

    def _is_data(self, line: str, fields: list[str], has_neighbour: bool) -> bool:
        """Return whether a line is a row. Beside other rows, so is one that lacks a cell."""
        if len(fields) > 1 and header_of(fields):
            return False
        is_tag = self.is_spaced and line.lstrip().startswith(("<", "```")) and is_surrounding(line)
        if is_tag or (is_markdown(line) and is_markup(line) and "---" in line):
            return False
        if self._is_row(fields):
            return not (self.is_spaced and line.rstrip().endswith(":") and fields[-1] != ":")
        if not fields or is_markup(fields[0]):
            return False
        if len(fields) > 1 and not self.is_spaced:
            return has_neighbour or len(fields) > len(self.columns)
        most = len(self.columns) + (1 if self.is_spaced else 0)
        return has_neighbour and len(line.split()) <= most and ":" not in line

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        block: list[str] = []
        last: list[str] = []
        is_first = self.first_line == 1
        for line, text in self.table.rough_blocks(chunks, self.first_line, self.has_empty_lines):
            if self._is_one_sentence(text) and not (sentence := self.parse(line, text)).problem:
                is_first = False
                yield sentence
                continue
            texts = text.split("\n")
            rows = list(map(self._fields, texts))
            has_rows = any(map(self._is_row, rows))
            for number, (row, fields) in enumerate(zip([*texts, ""], [*rows, []]), line):
                is_data = self._is_data(row, fields, has_rows and not is_first)
                if block and (not is_data or self._ends(last, fields, len(block))):
                    yield self.parse(number - len(block), "\n".join(block))
                    block = []
                if is_data:
                    block.append(row)
                    last, is_first = fields, False
                elif not header_of(fields):
                    self.pass_over(number, row if is_markdown(row) else " ".join(fields))

    def _is_one_sentence(self, text: str) -> bool:
        """Return whether a block is plainly a sentence, so that its lines need no closer look."""
        if not self.is_simple or text.count("\n") >= self.least_words:
            return False
        if self.is_spaced and ("<" in text or ":" in text or "```" in text):
            return False
        return "|" not in text and not header_of(self._fields(text.partition("\n")[0]))

    def _ends(self, last: list[str], row: list[str], length: int) -> bool:
        """Return whether a sentence ends between two rows that no empty line parts."""
        before, after = dict(zip(self.columns, last)), dict(zip(self.columns, row))
        if "SENT_ID" in self.columns:
            return bool(after.get("SENT_ID")) and before.get("SENT_ID") not in (
                "",
                after["SENT_ID"],
            )
        if "ID" in self.columns:
            return after.get("ID") == "1" and before.get("ID") != "0"
        return length >= self.least_words and before.get("FORM") in FULL_STOPS

    def build(self, line: int, source: str) -> Sentence:
        if self.is_simple and self.table.is_plain(source) and "|" not in source:
            pairs = self.pattern.findall(source)
            if len(pairs) == source.count("\n") + 1:
                words, tags = map(list, zip(*pairs))
                return self.sentence(line, source, words, tags={"xpos": tags})
        rows = []
        for down, text in enumerate(source.split("\n")):
            fields = self._fields(text)
            if len(fields) > len(self.columns):
                raise Malformed(f"the row has {len(fields)} columns, not {len(self.columns)}", down)
            if not self._is_row(fields):
                raise Malformed(f"{text[:40]!r} is not one word and its tag", down)
            rows.append(fields)
        words, tags = ([row[column] for row in rows] for column in (self.form, self.tag))
        return self.sentence(line, source, words, tags={"xpos": tags})

    def retag(self, text: str, tags: dict[int, str]) -> str:
        parts = re.split(r"(\r\n|\r|\n)", text)
        for word, tag in tags.items():
            parts[2 * word] = self.table.with_cell(parts[2 * word], self.tag, tag)
        return "".join(parts)


def tagged_reader(path: str, head: str, columns: list[str] | None = None) -> Reader:
    """Return the reader for a file of tagged words, by its layout."""
    table = Table.of(head)
    layout = layout_of(table.plain("\n".join(sample(head))), least=0)
    if layout in SEPARATORS and not columns and not columns_of(head, table):
        return TaggedReader(path, head)
    return TagColumnReader(path, head, columns)
