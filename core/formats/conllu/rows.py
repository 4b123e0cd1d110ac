"""Finds the sentences in a table of dependencies, and the rows of words in a sentence."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise

from misparse.core.formats.cells import Table, filled
from misparse.core.formats.conllu.columns import WORD_ID, header_of
from misparse.core.formats.reader import RUNS_ON, Reader
from misparse.core.formats.surroundings import is_markup
from misparse.core.support.notes import InputError, Note

FIRST_ID = re.compile(r"1|1-\d+|0\.1")
SENT_ID = re.compile(r"# *sent_id *= *(.*)")


class Kind(Enum):
    ROW = auto()
    COMMENT = auto()
    EMPTY = auto()
    HEADER = auto()
    MARKUP = auto()
    PROSE = auto()


class Line:
    """A line of a table. It is a row if it looks like one, however damaged."""

    __slots__ = ("fields", "id", "is_spaced", "kind", "text")

    def __init__(self, text: str, table: Table, columns: Sequence[str]) -> None:
        self.text = text
        self.fields = table.cells(text.lstrip(" \t") if columns[0] == "ID" else text)
        used = filled(self.fields)
        self.is_spaced = len(used) == 1
        if self.is_spaced:
            self.fields = table.fields(text)
        self.id = self.cell(columns, "ID") if WORD_ID.fullmatch(self.cell(columns, "ID")) else ""
        self.kind = self._kind(used, columns)

    def cell(self, columns: Sequence[str], name: str) -> str:
        at = columns.index(name) if name in columns else len(self.fields)
        return self.fields[at] if at < len(self.fields) else ""

    def _kind(self, used: list[str], columns: Sequence[str]) -> Kind:
        if not used:
            return Kind.EMPTY
        if self.id and not self.is_spaced:
            return Kind.ROW
        head = self.cell(columns, "HEAD")
        is_whole = len(filled(self.fields)) <= len(columns) <= len(self.fields)
        if "HEAD" in columns:
            is_whole = is_whole and head.isdigit()
        elif self.is_spaced:
            is_whole = is_whole and not re.search(r"\w:$|^<.*>$|^# .* .", self.text)
        if used[0].lstrip().startswith("#") and (columns[0] == "ID" or not is_whole):
            return Kind.HEADER if not self.is_spaced and header_of(used) else Kind.COMMENT
        if self.id and (is_whole or head.isdigit() or head == "_"):
            return Kind.ROW
        if header_of(self.fields):
            return Kind.HEADER
        if "ID" not in columns and is_whole:
            return Kind.MARKUP if is_rule(self.text) else Kind.ROW
        if is_markup(self.text) or (self.is_spaced and is_markup(used[0])):
            return Kind.MARKUP
        return Kind.ROW if not self.is_spaced and 2 * len(used) > len(columns) else Kind.PROSE


def is_rule(text: str) -> bool:
    """Return whether a line is the rule under the header of a Markdown table."""
    return "|" in text and "-" in text and not text.strip("|-: ")


def classified(text: str, table: Table, columns: Sequence[str]) -> list[Line]:
    """Return the lines of a text, each with its kind."""
    lines = [Line(each, table, columns) for each in text.split("\n")]
    for before, after in pairwise(lines):
        # A short line that starts with a number is a row only if the count goes through it.
        if follows(after.id, before.id) and Kind.ROW in (before.kind, after.kind):
            before.kind = after.kind = Kind.ROW
        elif before.kind is Kind.ROW and not before.id and after.id == "1":
            if not any(field.isdigit() for field in before.fields):  # a header in other words
                before.kind = Kind.PROSE
        elif "ID" not in columns and Kind.ROW in (before.kind, after.kind):
            for line in (before, after):
                is_short = len(line.fields) <= len(columns) and ":" not in line.text
                if line.kind is Kind.PROSE and is_short:
                    line.kind = Kind.ROW
    return lines


def sent_id(lines: list[Line]) -> str | None:
    """Return the id in a sentence's comments, which a spreadsheet may have quoted or padded."""
    comments = (" ".join(filled(line.fields)) for line in lines if line.kind is Kind.COMMENT)
    return next((found[1] for found in map(SENT_ID.match, comments) if found), None)


def follows(word_id: str, last_id: str) -> bool:
    are_numbers = all(each.isdigit() and len(each) < 10 for each in (word_id, last_id))
    return are_numbers and int(word_id) == int(last_id) + 1


def sentences_in(
    reader: Reader, line: int, lines: list[Line], columns: Sequence[str], ids_run_on: bool = False
) -> Iterator[tuple[int, str]]:
    """Yield each sentence's first line and text: from its comments to its last row."""
    start: int | None = None  # of the sentence under way
    last: int | None = None  # its last row so far
    comments: int | None = None  # where the comments since that row start
    between: list[int] = []  # the lines since that row

    def finished() -> Iterator[tuple[int, str]]:
        for at in between:
            if lines[at].kind is Kind.PROSE and (comments is None or at < comments):
                reader.pass_over(line + at)
        if start is not None and last is not None:
            yield line + start, "\n".join(each.text for each in lines[start : last + 1])

    for at, current in enumerate(lines):
        if current.kind is Kind.EMPTY:
            comments = None
            yield from finished()
            start, last, between = None, None, []
        elif current.kind is not Kind.ROW:
            between.append(at)
            if current.kind is Kind.COMMENT and comments is None:
                comments = at
            elif current.kind is Kind.HEADER:
                check_header(reader, line + at, current, columns)
        else:
            is_set_off = bool(between) and ("ID" not in columns or ids_run_on)
            if last is None or is_set_off or starts_sentence(current, lines[last], columns):
                yield from finished()
                is_marked = any(lines[each].kind is not Kind.COMMENT for each in between)
                if last is not None and not is_marked and "SENT_ID" not in columns:
                    reader.notes.add([Note(reader.path, line + last + 1, RUNS_ON)])
                start = at if comments is None else comments
            last, comments, between = at, None, []
    comments = None
    yield from finished()


def starts_sentence(row: Line, before: Line, columns: Sequence[str]) -> bool:
    name = row.cell(columns, "SENT_ID")
    if row.id == "0" or (name and before.cell(columns, "SENT_ID") not in ("", name)):
        return True
    return bool(FIRST_ID.fullmatch(row.id)) and not re.match(r"1-|0", before.id)


def check_header(reader: Reader, line: int, header: Line, columns: Sequence[str]) -> None:
    """Refuse a header that puts the words or heads elsewhere than they are read from."""
    for name, expected in zip(header_of(header.fields) or (), columns):
        if name != expected and {name, expected} <= {"ID", "FORM", "HEAD", "DEPREL"}:
            cause = f"the header has {name} in the column that is read as {expected}"
            raise InputError(Note(reader.path, line, cause))
