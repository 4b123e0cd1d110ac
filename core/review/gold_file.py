"""Carries a change in a sentence's text over to the bytes of its file.

A reader sees plain lines. The file may have other line ends, byte order marks and any encoding, and
all of those must stay as they are.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Indel

from misparse.core.formats.surroundings import FLAT_COMMENT
from misparse.core.formats.treebank import Treebank
from misparse.core.model.correction import CorrectionError
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import InputError, Notes
from misparse.core.support.source import Source

LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|$)")
NEWLINE = re.compile(r"\r\n|\r|\n")
PLAIN_CHARACTER = re.compile(r"\r\n|[^\ufeff]")  # what a reader sees as one character
TOKEN = re.compile(r"\w+|\W")


class TextEdit(NamedTuple):
    """New text for a stretch of a file's characters."""

    start: int
    end: int
    text: str


class GoldFile:
    """One file of a treebank, as text that can be turned back into the same bytes."""

    def __init__(self, treebank: Treebank, source: Source) -> None:
        self.treebank, self.source = treebank, source
        self.data = source.whole()
        self.encoding = replace(source, data=self.data).actual_encoding()
        self.text = self.data.decode(self.encoding, errors="replace")
        self.is_reversible = self.text.encode(self.encoding, errors="replace") == self.data
        self.line_starts = list(accumulate(map(len, LINE.findall(self.text)), initial=0))

    def offset(self, line: int) -> int:
        """Return where a line starts. Lines count from 1."""
        return self.line_starts[min(line, len(self.line_starts)) - 1]

    def lines(self, first: int, last: int) -> str:
        """Return the text of the lines from `first` to `last`, with their line ends."""
        return self.text[self.offset(first) : self.offset(last + 1)]

    def edits(self, sentence: Sentence, new: str, before: Sequence[str] = ()) -> list[TextEdit]:
        """Return the edits that give a sentence a new text.

        `before` has the ends of the sentences that share its first line.
        """
        self.encode(new)  # which raises if the encoding lacks a character
        edits = self._verbatim_edits(sentence, new, before)
        if edits is None:
            edits = self._scattered_edits(sentence, new)
        return edits

    def _verbatim_edits(
        self, sentence: Sentence, new: str, before: Sequence[str]
    ) -> list[TextEdit] | None:
        """Return the edits for a sentence that stands in the file as it was read, or else None."""
        raw = self.lines(sentence.line, last_line(sentence))
        plain = NEWLINE.sub("\n", raw).replace("\ufeff", "")
        start = 0
        for text in before:
            start = plain.find(text, start) + len(text)
        start = plain.find(sentence.source, start)
        if start < 0:
            return None
        # Where each character of the sentence's plain text starts and ends in the file.
        offset = self.offset(sentence.line)
        characters = list(PLAIN_CHARACTER.finditer(raw))[start:]
        starts = [offset + character.start() for character in characters]
        ends = [offset + character.end() for character in characters]
        line_end = NEWLINE.search(raw) or NEWLINE.search(self.text)
        newline = line_end[0] if line_end else "\n"
        edits = []
        for change in changes(sentence.source, new):
            text = change.text.replace("\n", newline)
            if change.start < change.end:
                edits.append(TextEdit(starts[change.start], ends[change.end - 1], text))
            else:  # an insertion goes straight after the character before it
                at = ends[change.start - 1] if change.start else starts[0]
                edits.append(TextEdit(at, at, text))
        return edits

    def _scattered_edits(self, sentence: Sentence, new: str) -> list[TextEdit]:
        """Return the edits for a sentence that has other lines between its own."""
        old_rows, new_rows = sentence.source.split("\n"), new.split("\n")
        if len(old_rows) != len(new_rows):
            raise unwritable()
        edits = []
        line = sentence.line
        for old_row, new_row in zip(old_rows, new_rows):
            # A comment that the reader has flattened is not in the file in that form.
            while old_row != FLAT_COMMENT and self._row(line) != old_row:
                line += 1
                if line >= len(self.line_starts):
                    raise unwritable()
            if new_row != old_row:
                start = self.offset(line) + self.lines(line, line).index(old_row)
                edits.append(TextEdit(start, start + len(old_row), new_row))
            line += 1
        return edits

    def _row(self, line: int) -> str:
        """Return a line as a reader sees it."""
        return self.lines(line, line).rstrip("\r\n").lstrip("\ufeff")

    def encode(self, text: str) -> bytes:
        """Return text in the file's encoding, or raise CorrectionError if any would be lost."""
        if not self.is_reversible:
            raise CorrectionError(f"the file cannot be written back unchanged as {self.encoding}")
        try:
            return text.encode(self.encoding)
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            raise CorrectionError(
                f"{character!r} cannot be written in the file's encoding, {self.encoding}"
            ) from None

    def edited(self, edits: Iterable[TextEdit]) -> str:
        """Return the file's text with some edits made."""
        pieces = []
        done = 0
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
            pieces += [self.text[done : edit.start], edit.text]
            done = edit.end
        return "".join([*pieces, self.text[done:]])

    def read(self, data: bytes) -> Iterator[Sentence]:
        """Read other bytes as this file was read."""
        treebank = copy(self.treebank)
        treebank.sources = [replace(self.source, data=data)]
        if treebank.takes_text and not treebank.points_at_trees:
            # The text gives words by position in the whole treebank, so it fits no single file.
            treebank.text = []
        try:
            yield from treebank.again(Notes())
        except InputError as error:
            raise CorrectionError(f"the corrected file would not be readable: {error}") from None


def last_line(sentence: Sentence) -> int:
    """Return the number of the line on which a sentence ends."""
    return sentence.line + sentence.source.count("\n")


def changes(old: str, new: str) -> Iterator[TextEdit]:
    """Yield the edits that turn one text into another, in whole words."""
    old_tokens, new_tokens = TOKEN.findall(old), TOKEN.findall(new)
    starts = list(accumulate(map(len, old_tokens), initial=0))
    for change in Indel.opcodes(old_tokens, new_tokens):
        if change.tag != "equal":
            text = "".join(new_tokens[change.dest_start : change.dest_end])
            yield TextEdit(starts[change.src_start], starts[change.src_end], text)


def unwritable() -> CorrectionError:
    """Return the error for a change that cannot be carried over to the file."""
    return CorrectionError(
        "that cannot be written in this file's layout, or the file has changed since it was read"
    )
