"""Splits the rows of a table into cells, as a tool, spreadsheet or language model wrote them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
lazy import csv

from misparse.core.formats.reader import blocks, lines_of
from misparse.core.formats.surroundings import is_markup

SAMPLE = 300  # lines by which a table is judged
# Direction marks, and spaces that are not the plain one. They are ignored at a cell's edges.
INVISIBLE = "\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200b\xa0"
PADDING = " " + INVISIBLE
QUOTED = re.compile(r'"(?:[^"]|"")*+"')
TWO_QUOTES = re.compile(r'"[^"\t\n]*+"')  # in one cell
# In Markdown a bar with no space beside it is part of its cell, as in Case=Nom|Number=Sing.
SPACED_BAR = re.compile(r"(?<= )\||(?<!\\)\|(?= )|^\||(?<!\\)\|(?=\r?$)")
BAR = re.compile(r"(?<!\\)\|")
EMPHASIS = re.compile(r"`([^`]+)`|\*\*([^*]+)\*\*")
# A line is unlike a log's if it has a tab, bracket or bar, a number first, few words, or tags.
UNLIKE_LOG = re.compile(
    r"[^\t|]*+[\t|]|[^(]*+\(\S*+ *+\(| *+\(|\d++[ ,;]"
    r"|\S++(?: ++\S++)? *+$|(?:(?=\S+[/_])\S++ ++){2}"
)
ROW_IN_BACKTICKS = re.compile(r" *+`++(\d[^\t]*+\t.*[^`])`+ *")


@dataclass(frozen=True)
class Table:
    """How one file separates and quotes its cells. Any line may also be a row of Markdown."""

    delimiter: str = "\t"
    # Between tabs, a quote is as a rule part of the word. These say where it is not.
    may_quote: bool = True  # no cell has been seen with a quote that a spreadsheet would escape
    quotes_all: bool = False  # even the cells that need no quotes have them
    width: int = 0  # the usual number of cells, if commas or semicolons separate them

    @classmethod
    def of(cls, head: str) -> Table:
        """Return how a file separates and quotes its cells, judging by its start."""
        if 3 * head.count("\t") < head.count("\n"):
            lines = [line for line in sample(head) if line.strip() and not is_markup(line)]
            counts = {each: sum(cls(each)._is_row(line) for line in lines) for each in ";,"}
            delimiter = max(counts, key=counts.__getitem__)
            if 2 * counts[delimiter] > len(lines):
                widths = [len(cls(delimiter)._split(line)) for line in lines]
                return cls(delimiter, width=max(widths, key=widths.count))
        if '"' not in head:
            return cls()
        rows = [line for line in sample(head) if "\t" in line.strip() and line[0] != "#"]
        cells_with_quotes = [
            [cell.strip() for cell in row.split("\t") if '"' in cell] for row in rows if '"' in row
        ]
        quoting_rows = sum(any(map(QUOTED.fullmatch, cells)) for cells in cells_with_quotes)
        if quoting_rows > 0.9 * len(rows):
            return cls(quotes_all=True)
        return cls(may_quote=all(map(QUOTED.fullmatch, chain.from_iterable(cells_with_quotes))))

    def _is_row(self, line: str) -> bool:
        """Return whether a line's commas or semicolons look unlike those of prose or trees."""
        if self.delimiter not in line:
            return False
        cells = self._split(line.rstrip())
        if len(cells) > 3 and cells[0].isdigit():
            return True
        if len(cells) == 2:
            has_space_after = f"{self.delimiter} {cells[1].lstrip()}" in line
            if not has_space_after and not cells[0].endswith(" "):
                return True
        return len(cells) > 1 and " " not in cells[-1]

    def cells(self, line: str) -> list[str]:
        """Return a line's cells without quotes or padding. Empty ones at its end are kept."""
        if line.isascii() and not (" " in line or '"' in line or line.startswith(("|", "`"))):
            return line.split(self.delimiter)
        if is_markdown(line):
            return [unmarked(line[start:end]) for start, end in self._spans(line)]
        if "`" in line and (inside := ROW_IN_BACKTICKS.fullmatch(line)):
            line = inside[1]
        return list(map(unpadded, self._split(line)))

    def fields(self, line: str) -> list[str]:
        """Return a line's cells. If it has only one, return what spaces separate in that."""
        cells = self.cells(line)
        if len(filled(cells)) > 1 or " " not in cells[0].strip():
            return cells
        return [field.strip(INVISIBLE) or field for field in cells[0].split(" ") if field]

    def _split(self, line: str) -> list[str]:
        """Return a line's cells without quotes, but with their padding."""
        if '"' not in line or self._has_bare_quote(line):
            return line.split(self.delimiter)
        if self.delimiter != "\t":
            return self._unquoted(line)
        cells = line.split("\t")
        return [self._unquoted(cell)[0] if self._is_quoted(cell) else cell for cell in cells]

    def _has_bare_quote(self, line: str) -> bool:
        """Return whether a row has the table's width only if its quotes are ordinary characters.

        A script that joins cells with commas leaves a word such as `"` as it is.
        """
        if line.count(self.delimiter) + 1 != self.width:
            return False
        return len(self._unquoted(line)) != self.width

    def _is_quoted(self, cell: str) -> bool:
        """Return whether the quotes around a cell between tabs are a spreadsheet's."""
        if not (self.may_quote and QUOTED.fullmatch(cell.strip())):
            return False
        return self.quotes_all or any(mark in cell.strip()[1:-1] for mark in '",;')

    def _unquoted(self, text: str) -> list[str]:
        """Return the cells of a text by the rules of CSV."""
        try:
            rows = csv.reader([text], delimiter=self.delimiter, skipinitialspace=True)
            return next(rows)
        except csv.Error:  # a cell is past the module's limit
            return text.split(self.delimiter)

    def is_plain(self, text: str) -> bool:
        """Return whether splitting at tabs gives the cells of these lines, but for spaces."""
        if self.delimiter != "\t" or ('"' in text and self.may_have_quoted_cell(text)):
            return False
        return not has_invisible(text)

    def may_have_quoted_cell(self, text: str) -> bool:
        return self.may_quote and bool(TWO_QUOTES.search(text))

    def plain(self, text: str) -> str:
        """Return the same lines with tabs between bare cells, and no empty cells at their ends."""
        return "\n".join("\t".join(filled(self.cells(line))) for line in text.split("\n"))

    def is_empty(self, line: str) -> bool:
        """Return whether a line is empty, or a row of empty cells."""
        rest = line.strip(f'\t"|{self.delimiter}{PADDING}')
        return not rest and not filled(self.cells(line))

    def blocks(self, chunks: Iterable[str], first_line: int) -> Iterator[tuple[int, str]]:
        """Yield each stretch of text between empty rows, with its first line's number."""
        lines = lines_of(chain(chunks, ["\n"]), first_line)
        for is_empty, run in groupby(lines, lambda numbered: self.is_empty(numbered[1])):
            if not is_empty:
                numbers, texts = zip(*run)
                yield numbers[0], "\n".join(texts)

    def rough_blocks(
        self, chunks: Iterable[str], first_line: int, has_empty_lines: bool
    ) -> Iterator[tuple[int, str]]:
        """Yield the stretches of text between empty lines or, in a file with none, empty rows.

        Splitting at empty lines is far quicker. Its blocks may still have rows of empty cells.
        """
        return blocks(chunks, first_line) if has_empty_lines else self.blocks(chunks, first_line)

    @property
    def boundary(self) -> str:
        """The pattern of the empty rows before a sentence."""
        return rf"\n(?:[ {self.delimiter}]*+\n)++(?=\S)"

    def with_cell(self, line: str, column: int, value: str) -> str:
        """Return a row of the file with one of its `fields` replaced, and all else as it is."""
        start, end = self._spans(line)[column]
        old = line[start:end]
        if bare := old.strip(PADDING + "\r\ufeff"):
            start += old.index(bare)
            end = start + len(bare)
        if is_markdown(line):
            value = value.replace("|", r"\|")
        elif self.quotes_all or (self.delimiter != "\t" and re.search('[",;]', value)):
            value = quoted(value)
        return line[:start] + value + line[end:]

    def _spans(self, line: str) -> list[tuple[int, int]]:
        """Return where each of a line's fields starts and ends, with its quotes and padding."""
        if is_markdown(line):
            bars = [bar.start() for bar in (SPACED_BAR if " | " in line else BAR).finditer(line)]
            spans = list(zip([0, *(bar + 1 for bar in bars)], [*bars, len(line)]))
            if line.lstrip().startswith("|"):
                del spans[0]
            if line.rstrip().endswith("|"):
                del spans[-1]
            return spans
        if len(filled(self.cells(line))) < 2:
            return [field.span() for field in re.finditer(r"[^ \t\r]+", line)]
        quotes_join_cells = self.delimiter != "\t" and not self._has_bare_quote(line)
        opening = f"(?: *{QUOTED.pattern})?" if quotes_join_cells else ""
        cell = f"(?:^|{self.delimiter})({opening}[^{self.delimiter}\r]*)"
        return [found.span(1) for found in re.finditer(cell, line)]


def sample(head: str) -> list[str]:
    """Return the first lines of a table, which a long log may stand above."""
    lines = head.split("\n", SAMPLE)[:SAMPLE]
    if any(map(UNLIKE_LOG.match, lines[:10])):
        return lines
    lines = head.split("\n")
    first_row = next((index for index, line in enumerate(lines) if UNLIKE_LOG.match(line)), 0)
    start = max(first_row - 2, 0)  # a header may look like a line of the log
    return lines[start : start + SAMPLE]


def has_invisible(text: str) -> bool:
    """Return whether a text has a direction mark or an unusual space."""
    if text.isascii():
        return False
    # An emoji makes Python keep the text in four bytes a character. Searching that is several times
    # quicker than searching two bytes a character, and far quicker than matching a pattern.
    wide_text = text + "\N{GRINNING FACE}"
    return any(map(wide_text.__contains__, INVISIBLE))


def filled(cells: list[str]) -> list[str]:
    """Return a row without the empty cells at its end."""
    if cells and cells[-1].strip(PADDING):
        return cells
    end = len(cells)
    while end and not cells[end - 1].strip(PADDING):
        end -= 1
    return cells[:end]


def quoted(value: str) -> str:
    """Return a value in quotes, as a spreadsheet writes it."""
    return '"' + value.replace('"', '""') + '"'


def unpadded(cell: str) -> str:
    """Return a cell without padding.

    A space stays if it is all that the cell has, or the value of `SpacesAfter=`.
    """
    bare = cell.strip(PADDING)
    if bare.endswith(("SpacesAfter=", "SpacesBefore=")):
        return cell.strip(" ")
    return bare or cell.strip(" ") or cell


def is_markdown(line: str) -> bool:
    """Return whether a line is a row of a Markdown table."""
    if "|" not in line or "\t" in line.strip():
        return False
    row = line.strip()
    if row.startswith("|"):
        return row.count(" | ") > 1 or (row.endswith("|") and row.count("|") > 2)
    return row.count(" | ") > 2 and not row.startswith(("#", '"#'))


def unmarked(cell: str) -> str:
    """Return the text of a Markdown cell."""
    cell = cell.strip(PADDING)
    if emphasis := EMPHASIS.fullmatch(cell):
        cell = emphasis[1] or emphasis[2]
    return cell.replace(r"\|", "|").replace(r"\_", "_")
