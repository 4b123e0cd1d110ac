"""The cells of a table, as a tool, a spreadsheet or a language model writes them."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby

from misparse.core.formats.reader import blocks, lines_of
from misparse.core.formats.surroundings import is_markup

SAMPLE = 300  # lines by which a table is judged
# Direction marks, and spaces that are not the plain one. They are ignored at a cell's edges.
INVISIBLE = "\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200b\xa0"
INVISIBLE_CHARACTERS = tuple(INVISIBLE)  # quicker to go through
PADDING = " " + INVISIBLE
QUOTED = re.compile(r'"(?:[^"]|"")*+"')
TWO_QUOTES = re.compile(r'"[^"\t\n]*+"')  # in one cell
# In Markdown a bar with no space beside it is part of its cell, as in Case=Nom|Number=Sing.
SPACED_BAR = re.compile(r"(?<= )\||(?<!\\)\|(?= )|^\||(?<!\\)\|(?=\r?$)")
BAR = re.compile(r"(?<!\\)\|")
EMPHASIS = re.compile(r"`([^`]+)`|\*\*([^*]+)\*\*")
# A line with a tab, bracket or bar, a number first, few words, or tagged words.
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

    @classmethod
    def of(cls, head: str) -> Table:
        """Judge a table by the start of its file."""
        if 3 * head.count("\t") < head.count("\n"):
            lines = [line for line in sample(head) if line.strip() and not is_markup(line)]
            counts = {each: sum(cls(each)._is_row(line) for line in lines) for each in ";,"}
            delimiter = max(counts, key=counts.__getitem__)
            if 2 * counts[delimiter] > len(lines):
                return cls(delimiter)
        if '"' not in head:
            return cls()
        rows = [line for line in sample(head) if "\t" in line.strip() and line[0] != "#"]
        quoting = [row for row in rows if '"' in row]
        cells = (cell.strip() for row in quoting for cell in row.split("\t") if '"' in cell)
        may_quote = all(map(QUOTED.fullmatch, cells))
        return cls("\t", may_quote, may_quote and 10 * len(quoting) > 9 * len(rows))

    def _is_row(self, line: str) -> bool:
        """Return whether a line's commas or semicolons look unlike those of prose or trees."""
        if self.delimiter not in line:
            return False
        cells = self._split(line.rstrip())
        is_numbered = len(cells) > 3 and cells[0].isdigit()
        is_pair = len(cells) == 2 and f"{self.delimiter} {cells[1].lstrip()}" not in line
        is_pair = is_pair and not cells[0].endswith(" ")
        return is_numbered or is_pair or (len(cells) > 1 and " " not in cells[-1])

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
        """Return a line's cells or, if nothing else separates them, what spaces do."""
        cells = self.cells(line)
        if len(filled(cells)) > 1 or " " not in cells[0].strip():
            return cells
        return [field.strip(INVISIBLE) or field for field in cells[0].split(" ") if field]

    def _split(self, line: str) -> list[str]:
        if '"' not in line:
            return line.split(self.delimiter)
        if self.delimiter != "\t":
            return self._unquoted(line)
        return [self._unquoted(c)[0] if self._is_quoted(c) else c for c in line.split("\t")]

    def _is_quoted(self, cell: str) -> bool:
        if not (self.may_quote and QUOTED.fullmatch(cell.strip())):
            return False
        return self.quotes_all or any(mark in cell.strip()[1:-1] for mark in '",;')

    def _unquoted(self, text: str) -> list[str]:
        try:
            rows = csv.reader([text], delimiter=self.delimiter, skipinitialspace=True)
            return next(rows)
        except csv.Error:  # a cell is past the module's limit
            return text.split(self.delimiter)

    def is_plain(self, text: str) -> bool:
        """Return whether splitting at tabs gives the cells of these lines, but for spaces."""
        if self.delimiter != "\t" or (self.may_quote and '"' in text and TWO_QUOTES.search(text)):
            return False
        return text.isascii() or not any(map(text.__contains__, INVISIBLE_CHARACTERS))

    def plain(self, text: str) -> str:
        """Return the same lines with tabs between bare cells, and no empty cells at their ends."""
        return "\n".join("\t".join(filled(self.cells(line))) for line in text.split("\n"))

    def is_empty(self, line: str) -> bool:
        """Return whether a line is empty, or a row of empty cells."""
        rest = line.strip(f'\t"|{self.delimiter}{PADDING}')
        return not rest and not filled(self.cells(line))

    def blocks(self, chunks: Iterable[str], first_line: int) -> Iterator[tuple[int, str]]:
        """Each stretch of the file's own text between empty rows, with its first line's number."""
        lines = lines_of(chain(chunks, ["\n"]), first_line)
        for is_empty, run in groupby(lines, lambda numbered: self.is_empty(numbered[1])):
            if not is_empty:
                numbers, texts = zip(*run)
                yield numbers[0], "\n".join(texts)

    def rough_blocks(
        self, chunks: Iterable[str], first_line: int, has_empty_lines: bool
    ) -> Iterator[tuple[int, str]]:
        """As `blocks`, but quicker in a file with truly empty lines, which it alone splits at."""
        return blocks(chunks, first_line) if has_empty_lines else self.blocks(chunks, first_line)

    @property
    def boundary(self) -> str:
        """A pattern for the empty rows before a sentence."""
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
        """Where each of a line's fields starts and ends, with its quotes and padding."""
        if is_markdown(line):
            bars = [bar.start() for bar in (SPACED_BAR if " | " in line else BAR).finditer(line)]
            spans = list(zip([0, *(bar + 1 for bar in bars)], [*bars, len(line)]))
            first = 1 if line.lstrip().startswith("|") else 0
            return spans[first:-1] if line.rstrip().endswith("|") else spans[first:]
        if len(filled(self.cells(line))) < 2:
            return [field.span() for field in re.finditer(r"[^ \t\r]+", line)]
        opening = "" if self.delimiter == "\t" else f"(?: *{QUOTED.pattern})?"
        cell = f"(?:^|{self.delimiter})({opening}[^{self.delimiter}\r]*)"
        return [found.span(1) for found in re.finditer(cell, line)]


def sample(head: str) -> list[str]:
    """Return the first lines of a table, which a long log may stand above."""
    lines = head.split("\n", SAMPLE)[:SAMPLE]
    if any(map(UNLIKE_LOG.match, lines[:10])):
        return lines
    lines = head.split("\n")
    first = next((at for at, line in enumerate(lines) if UNLIKE_LOG.match(line)), 0)
    return lines[max(first - 2, 0) :][:SAMPLE]


def filled(cells: list[str]) -> list[str]:
    """Return a row without the empty cells at its end."""
    if cells and cells[-1].strip(PADDING):
        return cells
    end = len(cells)
    while end and not cells[end - 1].strip(PADDING):
        end -= 1
    return cells[:end]


def quoted(value: str) -> str:
    return '"' + value.replace('"', '""') + '"'


def unpadded(cell: str) -> str:
    """Return a cell without padding, unless that is its value, as in `SpacesAfter=` it may be."""
    bare = cell.strip(PADDING)
    if bare.endswith(("SpacesAfter=", "SpacesBefore=")):
        return cell.strip(" ")
    return bare or cell.strip(" ") or cell


def is_markdown(line: str) -> bool:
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
