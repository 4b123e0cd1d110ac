"""Finds the sentences in a table of dependencies, and the rows of words in a sentence."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from itertools import pairwise

from misparse.core.formats.cells import PADDING, QUOTED, Table, filled, is_markdown
from misparse.core.formats.conllu.columns import WORD_ID, header_of
from misparse.core.formats.reader import RUNS_ON, Reader
from misparse.core.formats.surroundings import is_markup
from misparse.core.support.notes import InputError, Note

FIRST_ID = re.compile(r"1|1-\d+|0\.1")
TITLE_TAG_OR_COMMENT = re.compile(r"\w:$|^<.*>$|^# .* .")


class Kind(StrEnum):
    """What a line of a table is."""

    ROW = auto()
    COMMENT = auto()
    EMPTY = auto()
    HEADER = auto()
    MARKUP = auto()
    PROSE = auto()


class Line:
    """A line of a table, with its fields and its kind.

    It is a row if it looks like one, however damaged, so that its sentence is reported as malformed
    and not cut short. `id` is empty if it has no valid ID. `is_spaced` says that no delimiter
    separates its fields, so that spaces are taken to.
    """

    __slots__ = ("fields", "id", "is_spaced", "kind", "text")

    def __init__(self, text: str, table: Table, columns: Sequence[str]) -> None:
        self.text = text
        self.fields = table.cells(text.lstrip(" \t") if columns[0] == "ID" else text)
        used = filled(self.fields)
        self.is_spaced = len(used) == 1
        if self.is_spaced:
            self.fields = table.fields(text)
        id = self.cell(columns, "ID")
        self.id = id if WORD_ID.fullmatch(id) else ""
        self.kind = self._kind(used, columns)

    def cell(self, columns: Sequence[str], name: str) -> str:
        """Return the field in the column of a name, or "" if the line has none."""
        if name in columns and (column := columns.index(name)) < len(self.fields):
            return self.fields[column]
        return ""

    def _kind(self, used: list[str], columns: Sequence[str]) -> Kind:
        """Return what the line is, taken by itself. `used` are its cells up to the last filled."""
        if not used:
            return Kind.EMPTY
        if self.id and not self.is_spaced:
            return Kind.ROW
        head = self.cell(columns, "HEAD")
        is_whole = self._is_whole_row(columns)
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
        has_most_cells = not self.is_spaced and len(used) > len(columns) / 2
        return Kind.ROW if has_most_cells else Kind.PROSE

    def _is_whole_row(self, columns: Sequence[str]) -> bool:
        """Return whether the line has a field for each column, and nothing speaks against it."""
        if not len(filled(self.fields)) <= len(columns) <= len(self.fields):
            return False
        if "HEAD" in columns:
            return self.cell(columns, "HEAD").isdigit()
        return not (self.is_spaced and TITLE_TAG_OR_COMMENT.search(self.text))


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


def rows_among(lines: list[Line]) -> dict[int, Line]:
    """Return the rows among a sentence's lines, each under how far down it stands."""
    return {lines_down: line for lines_down, line in enumerate(lines) if line.kind is Kind.ROW}


def comments_in(lines: list[Line], table: Table) -> str:
    """Return a sentence's comments as CoNLL-U has them, each with its line end."""
    comments = (line.text for line in lines if line.kind is Kind.COMMENT)
    return "".join(bare_comment(comment, table) + "\n" for comment in comments)


def bare_comment(line: str, table: Table) -> str:
    """Return a line of comment without the quotes and empty cells that a spreadsheet adds."""
    line = line.strip(PADDING + "\t")
    if quoted := QUOTED.match(line):
        return quoted[0][1:-1].replace('""', '"')
    if is_markdown(line) and not line.startswith("#"):
        return " ".join(filled(table.cells(line)))
    # The text's own commas may have cut it into cells. Any at its end fill up the row, unless
    # the row is not filled up.
    is_filled_up = line.count(table.delimiter) + 1 >= table.width
    return line.rstrip(table.delimiter) if is_filled_up else line


def follows(word_id: str, last_id: str) -> bool:
    """Return whether an ID is the next number after another."""
    are_numbers = all(each.isdigit() and len(each) < 10 for each in (word_id, last_id))
    return are_numbers and int(word_id) == int(last_id) + 1


def sentences_in(
    reader: Reader, line: int, lines: list[Line], columns: Sequence[str], ids_run_on: bool = False
) -> Iterator[tuple[int, str]]:
    """Yield each sentence's first line number and its text, from its comments to its last row.

    `lines` start on line `line`. If `ids_run_on`, an ID does not show where a sentence starts.
    """
    # These are all indices into `lines`.
    start: int | None = None  # of the sentence under way
    last_row: int | None = None  # its last row so far
    first_comment: int | None = None  # since that row
    between: list[int] = []  # the lines since that row

    def finish_sentence() -> Iterator[tuple[int, str]]:
        for index in between:
            # Prose below a comment is within the next sentence, which remarks on it.
            is_outside = first_comment is None or index < first_comment
            if lines[index].kind is Kind.PROSE and is_outside:
                reader.pass_over(line + index)
        if start is not None and last_row is not None:
            yield line + start, "\n".join(each.text for each in lines[start : last_row + 1])

    for index, current in enumerate(lines):
        if current.kind is Kind.EMPTY:
            first_comment = None
            yield from finish_sentence()
            start, last_row, between = None, None, []
        elif current.kind is not Kind.ROW:
            between.append(index)
            if current.kind is Kind.COMMENT and first_comment is None:
                first_comment = index
            elif current.kind is Kind.HEADER:
                check_header(reader, line + index, current, columns)
        else:
            is_set_off = bool(between) and ("ID" not in columns or ids_run_on)
            if last_row is None or is_set_off or starts_sentence(current, lines[last_row], columns):
                yield from finish_sentence()
                is_marked = any(lines[each].kind is not Kind.COMMENT for each in between)
                if last_row is not None and not is_marked and "SENT_ID" not in columns:
                    reader.notes.add([Note(reader.path, line + last_row + 1, RUNS_ON)])
                start = index if first_comment is None else first_comment
            last_row, first_comment, between = index, None, []
    first_comment = None
    yield from finish_sentence()


def starts_sentence(row: Line, before: Line, columns: Sequence[str]) -> bool:
    """Return whether a row's ID or sentence id puts it in another sentence than the row before."""
    name = row.cell(columns, "SENT_ID")
    if row.id == "0" or (name and before.cell(columns, "SENT_ID") not in ("", name)):
        return True
    # Word 1 goes on with the sentence after a token such as 1-2, or an empty node such as 0.1.
    return bool(FIRST_ID.fullmatch(row.id)) and not before.id.startswith(("1-", "0"))


def check_header(reader: Reader, line: int, header: Line, columns: Sequence[str]) -> None:
    """Refuse a header that puts the words or heads elsewhere than they are read from."""
    for name, expected in zip(header_of(header.fields) or (), columns):
        if name != expected and {name, expected} <= {"ID", "FORM", "HEAD", "DEPREL"}:
            cause = f"the header has {name} in the column that is read as {expected}"
            raise InputError(Note(reader.path, line, cause))
