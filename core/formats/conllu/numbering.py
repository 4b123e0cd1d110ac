"""Reads, checks and repairs the IDs and heads of a table of dependencies.

A row here has CoNLL-U's ten columns, and is keyed by how far down its sentence it stands.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from misparse.core.formats.conllu.columns import FORM, HEAD, ID, WORD_ID
from misparse.core.formats.reader import Malformed
from misparse.core.model.items import NOWHERE
from misparse.core.support.cache import memoize

RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
NUMBER = re.compile("[0-9]{1,9}")
NO_WORD = 1 << 30  # a position past the end of any sentence


class Numbering(NamedTuple):
    """How a file counts its words, if not from 1 in each sentence."""

    runs_on: bool = False  # through a document
    from_zero: bool = False  # the root's head is then itself, or -1

    @classmethod
    def of(cls, sentences: Iterable[list[tuple[str, str]]]) -> Numbering:
        """Return how a file counts, given the ID and head of each word in its first sentences."""
        found = [words for words in sentences if words]
        if not found:
            return cls()
        first_id, _ = found[0][0]
        from_zero = first_id == "0" and cls(from_zero=True).has_root(found[0])
        numbering = cls(from_zero=from_zero)
        for first, second in pairwise(found):
            (last_id, _), (next_id, _) = first[-1], second[0]
            # A sentence that an empty line has torn in two also goes on counting, but has one root.
            are_whole = numbering.has_root(first) and numbering.has_root(second)
            if are_whole and int(next_id) == int(last_id) + 1:
                return cls(runs_on=True, from_zero=from_zero)
        return numbering

    def is_root(self, id: str, head: str) -> bool:
        return head in (id, "-1") if self.from_zero else head == "0"

    def has_root(self, words: list[tuple[str, str]]) -> bool:
        return any(self.is_root(id, head) for id, head in words)

    def offset(self, rows: Iterable[list[str]]) -> int:
        """Return by how much a sentence's IDs exceed the standard ones."""
        first = next((row[ID] for row in rows if NUMBER.fullmatch(row[ID])), "1")
        if self.runs_on:
            return int(first) - 1
        return -1 if self.from_zero else 0

    def written(self, head: int, word: int, offset: int) -> str:
        """Return a standard head as this file writes it."""
        if head == 0:
            return str(word + offset) if self.from_zero else "0"
        return str(head + offset)

    def standardise(self, rows: Sequence[list[str]]) -> None:
        """Make the rows count from 1."""
        offset = self.offset(rows)
        if not offset:
            return
        for row in rows:
            if self.is_root(row[ID], row[HEAD]):
                row[HEAD] = "0"
            elif NUMBER.fullmatch(row[HEAD]):
                head = int(row[HEAD]) - offset
                # A head before the sentence gets a space, so that `check_rows` refuses it.
                row[HEAD] = str(head) if head > 0 else f"{row[HEAD]} "
            # Both ends of 3-4 move, but only the first number of 3.1.
            row[ID] = re.sub(r"(?<![.\d])\d{1,9}", lambda n: str(int(n[0]) - offset), row[ID])


@memoize
def read_number(field: str) -> int:
    """Return an ID or HEAD as a word's position, counted from 0."""
    if field == "_":
        return NOWHERE
    return int(field) - 1 if NUMBER.fullmatch(field) else NO_WORD


def range_end(word_id: str, words_so_far: int, last_end: int) -> int | None:
    """Return the last word of a multiword token such as `3-4`, if that is a possible ID here.

    It must start at the next word, and after `last_end`, where the token before it ended.
    """
    span = RANGE.fullmatch(word_id)
    if not span:
        return None
    first, last = int(span[1]), int(span[2])
    return last if first == words_so_far + 1 and last_end < first <= last else None


def check_rows(rows: dict[int, list[str]]) -> None:
    """Raise Malformed for the first row whose ID is impossible or, if none is, whose head is."""
    total = sum(row[ID].isdigit() for row in rows.values())
    count = last_end = 0
    for lines_down, row in rows.items():
        if read_number(row[ID]) == count:
            count += 1
        elif end := range_end(row[ID], count, last_end):
            last_end = end
            if end > total:
                raise Malformed(
                    f"the multiword token {row[ID]} runs past the last word", lines_down
                )
        elif not ("." in row[ID] and row[ID][0].isdigit()):
            raise Malformed(f"ID {row[ID][:20]!r} stands where {count + 1} should", lines_down)
    if not count:
        raise Malformed("the sentence has no words")
    for lines_down, row in rows.items():
        if row[ID].isdigit() and read_number(row[HEAD]) >= total:
            raise Malformed(
                f"HEAD {row[HEAD].strip()[:20]!r} is no word of this sentence", lines_down
            )


def repaired(rows: dict[int, list[str]]) -> dict[int, list[str]]:
    """Return rows that are numbered in order, and in which each lost head is the root word.

    A row that is cut off before its word is dropped, as is a multiword token that lacks words.
    """
    rows = {lines_down: row for lines_down, row in rows.items() if row[FORM]}
    words = [row for row in rows.values() if row[ID].isdigit() or not WORD_ID.fullmatch(row[ID])]
    new_ids: dict[str, str] = {}
    for number, row in enumerate(words, 1):
        new_ids.setdefault(row[ID], str(number))
    for number in range(1, len(words) + 1):  # a word whose ID was mistyped is still pointed at
        if words[number - 1][ID] != str(number) and is_mistyped(words, number):
            new_ids.setdefault(str(number), str(number))
    new_ids["0"] = "0"
    new_ids.pop("_", None)
    root = next((str(n) for n, row in enumerate(words, 1) if row[HEAD] == "0"), None)
    for number, row in enumerate(words, 1):
        row[ID] = str(number)
        row[HEAD] = new_ids.get(row[HEAD]) or root or "0"
        if row[HEAD] == "0":
            root = root or row[ID]
    return with_sound_ranges(rows, new_ids)


def with_sound_ranges(rows: dict[int, list[str]], new_ids: dict[str, str]) -> dict[int, list[str]]:
    """Return the rows with each multiword token renumbered, or dropped if it lacks words."""
    kept = {}
    count = last_end = 0
    for lines_down, row in rows.items():
        if row[ID].isdigit():
            count += 1
        elif "-" in row[ID]:
            row[ID] = "-".join(new_ids.get(edge, "0") for edge in row[ID].split("-"))
            if not (end := range_end(row[ID], count, last_end)):
                continue
            last_end = end
        kept[lines_down] = row
    return kept


def is_mistyped(words: list[list[str]], number: int) -> bool:
    """Return whether the word after this one has the right ID again, so that none was skipped."""
    return number < len(words) and words[number][ID] == str(number + 1)
