"""Lists of labelled items."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from misparse.core.formats.cells import Table, filled, is_markdown, sample
from misparse.core.formats.conllu.columns import header_of
from misparse.core.formats.reader import Malformed, Reader, lines_of
from misparse.core.formats.surroundings import is_markup
from misparse.core.formats.tagged.reader import FULL_STOPS, is_surrounding
from misparse.core.model.items import Tag
from misparse.core.model.sentence import Sentence
lazy from misparse.core.model.correction import Correction

ITEM = re.compile(r" *+([^\t]*\S) *+\t *+([^\t]*\S)\s*+")


def is_one_label_an_item(head: str) -> bool:
    """Two columns with nothing that ends a sentence, and unlike one sentence's tags."""
    lines = head.rstrip().split("\n")[:500]
    if any(line.startswith(("<s>", "<s ", "</s>")) for line in lines):
        return False
    rows = [at for at, line in enumerate(lines) if ITEM.fullmatch(line)]
    if 4 * len(rows) <= len(lines):
        return False
    lines = [line for line in lines[rows[0] : rows[-1] + 1] if not is_surrounding(line)]
    items = [item for item in map(ITEM.fullmatch, lines) if item]
    if "" in lines or len(items) <= len(lines) / 2 or any(i[1] in FULL_STOPS for i in items):
        return False
    unlike_tags = sum(bool(re.search("[a-z0-9 ]", item[2])) for item in items)
    return len(items) > 200 or 2 * unlike_tags > len(items)


class LabelReader(Reader):
    """An item and its label to a line; or the labels alone. Each line is a sentence."""

    title = "labelled items"
    formalisms = ("labels",)
    boundary = "\n"
    has_words = False  # items are too short to be aligned by their characters

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.table = Table.of(head)
        rows = [(line, filled(self.table.cells(line))) for line in sample(head)]
        pairs = [(line, cells) for line, cells in rows if len(cells) > 1]
        self.names_items = bool(pairs)
        self.titles = {line for line, _ in takewhile(lambda row: len(row[1]) < 2, rows)}
        self.header = pairs[0][0] if pairs and header_of(pairs[0][1]) else None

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
