"""Reads lists of labelled items, and tells them from tagged words."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from misparse.core.formats.cells import Table, filled, is_markdown, sample
from misparse.core.formats.conllu.columns import header_of
from misparse.core.formats.reader import Malformed, Reader, lines_of
from misparse.core.formats.surroundings import is_markup
from misparse.core.formats.tagged.layouts import FULL_STOPS, is_surrounding
from misparse.core.model.items import Tag
from misparse.core.model.sentence import Sentence
lazy from misparse.core.model.correction import Correction

ITEM = re.compile(r" *+([^\t]*\S) *+\t *+([^\t]*\S)\s*+")


def is_one_label_an_item(head: str) -> bool:
    """Return whether a text has two columns, and is one list and not sentences of tagged words."""
    lines = head.rstrip().split("\n")[:500]
    if any(line.startswith(("<s>", "<s ", "</s>")) for line in lines):
        return False
    rows = [index for index, line in enumerate(lines) if ITEM.fullmatch(line)]
    if len(rows) <= len(lines) / 4:
        return False
    lines = [line for line in lines[rows[0] : rows[-1] + 1] if not is_surrounding(line)]
    items = [found.groups() for found in map(ITEM.fullmatch, lines) if found]
    if len(items) <= len(lines) / 2 or any(item in FULL_STOPS for item, _ in items):
        return False
    # A list may have a stray empty row. Sentences are parted by many, and their tags recur.
    gaps = sum(1 for line, following in pairwise(lines) if line and not following)
    do_labels_recur = len({label for _, label in items}) < len(items)
    most_gaps = len(items) // 100 if do_labels_recur else 1 + len(items) // 100
    if gaps > most_gaps:
        return False
    unlike_tags = [label for _, label in items if re.search("[a-z0-9 ]", label)]
    return len(items) > 200 or len(unlike_tags) > len(items) / 2


class LabelReader(Reader[Sentence]):
    """Reads an item and its label to a line, or the labels alone. Each line is a sentence."""

    title = "labelled items"
    shape = Sentence
    formalisms = ("labels",)
    boundary = "\n"
    has_words = False  # items are too short to be aligned by their characters

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.table = Table.of(head)
        lines = sample(head)
        self.titles = set(takewhile(self._is_one_cell, lines))  # the lines above the first row
        first_row = next((line for line in lines if not self._is_one_cell(line)), "")
        self.names_items = bool(first_row)  # or else it has the labels alone
        self.header = first_row if header_of(self.table.cells(first_row)) else None

    def _is_one_cell(self, line: str) -> bool:
        return len(filled(self.table.cells(line))) < 2

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        for number, line in lines_of(chunks, self.first_line):
            if not self.names_items:
                if not line.startswith("```"):
                    yield self.parse(number, line)
                continue
            cells = self.table.cells(line)
            is_rule = is_markdown(line) and is_markup(line)
            if len(cells) < 2 or not filled(cells) or is_rule or line in self.titles:
                self.pass_over(number, line if filled(cells) else "")
            elif line != self.header:
                yield self.parse(number, line)

    def build(self, line: int, source: str) -> Sentence:
        if not self.names_items:
            if not source.strip():
                raise Malformed("the line has no label")
            return self.standoff(line, source, {}, 1, tags={"xpos": [source.strip()]})
        cells = filled(self.table.cells(source))
        if len(cells) != 2 or not cells[0].strip():
            raise Malformed("the line is not one item and its label")
        return self.standoff(line, source, {0: cells[0]}, 1, tags={"xpos": [cells[1]]})

    def patch(self, sentence: Sentence, correction: Correction, file_text: str = "") -> str:
        labels = [item.label for item in correction.add if isinstance(item, Tag)]
        return self.relabel(sentence.source, labels[-1]) if labels else sentence.source

    def relabel(self, text: str, label: str) -> str:
        """Return an item's line with another label."""
        if self.names_items:
            return self.table.with_cell(text, 1, label)
        return text.replace(text.strip(), label, 1)
