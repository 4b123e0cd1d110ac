"""Finds the records of formats that have one to a line, such as a relation or a derivation.

A reader tries a line as it stands, and asks for it `unwrapped` only if that fails.
"""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import pairwise

from misparse.core.formats.cells import Table
from misparse.core.formats.reader import Reader, blocks
from misparse.core.formats.surroundings import between_backticks, is_markup
from misparse.core.model.sentence import Fault, Sentence
from misparse.core.support.notes import Note

BULLET = re.compile(r"(?:[-*•>]|\d{1,4}[.)]) ++")
TAGGED = re.compile(r"<(\w++)[^<>]*+>(.+)</\1>")
EMPTY_ROW = re.compile(r'\n(?:[ \t,;|]|"")++(?=\n)')
# Markup that ends a sentence even where no empty line follows.
DIVIDER = re.compile(r"\n[ \t]*+(?:```|-{3,}+\n|</?s[ >]|</\w++>)")


def unwrapped(line: str) -> str:
    """Return a record without what a spreadsheet, a list, backticks or a tag have put around it.

    A comment is returned as it is, whatever it quotes.
    """
    text = line.strip().rstrip(",;\t ")
    if text.startswith('"'):
        with suppress(csv.Error):
            text = ",".join(next(csv.reader([text], strict=True))).rstrip(",")
    if tagged := TAGGED.fullmatch(text):
        return tagged[2].strip()
    if is_markup(text):
        return text
    if bullet := BULLET.match(text):
        text = text[bullet.end() :]
    return between_backticks(text) or text


def table_of(head: str, is_record: Callable[[str], object]) -> Table:
    """Return how a file divides its cells, in case a spreadsheet has cut its records into some.

    The commas within records can make a short file look so. A spreadsheet would have quoted them.
    """
    table = Table.of(head)
    if table.delimiter != "\t":
        for line in head.split("\n", 500)[:500]:
            row = line.rstrip(table.delimiter)
            if table.delimiter in row and '"' not in row and is_record(row):
                return Table()
    return table


def with_empty_lines(chunk: str) -> str:
    """Return text in which lines of only spaces, or of a spreadsheet's empty cells, are empty."""
    return EMPTY_ROW.sub("\n", "\n" + chunk)[1:]


def paragraphs(chunks: Iterable[str], line: int) -> Iterator[tuple[int, str]]:
    """Yield the text between empty lines, with its first line's number."""
    return blocks(map(with_empty_lines, chunks), line)


def sentences_in(
    reader: Reader, line: int, paragraph: str, is_data: Callable[[str], object]
) -> list[tuple[int, str]]:
    """Return the first line number and text of each sentence in a paragraph. Most have one."""
    dividers = []
    if "<" in paragraph or "`" in paragraph or "---" in paragraph:  # quicker than the pattern
        dividers = [found.start() + 1 for found in DIVIDER.finditer(paragraph)]
    if not dividers:
        top, bottom = paragraph.partition("\n")[0], paragraph.rpartition("\n")[2]
        if is_data(top) and is_data(bottom):
            return [(line, paragraph)]
    sentences = []
    for start, end in pairwise([0, *dividers, len(paragraph)]):
        first, source = reader.trimmed(line, paragraph[start:end], is_data)
        if source:
            sentences.append((first, source))
        line += paragraph.count("\n", start, end)
    return sentences


def mark_repaired(sentence: Sentence, down: int, repair: str) -> None:
    """Record that --repair has balanced a sentence's brackets, `down` lines below its first."""
    note = Note(sentence.path, sentence.line + down, f"repaired: {repair}", "repaired")
    sentence.fault, sentence.notes = Fault.UNBALANCED, [*sentence.notes, note]
