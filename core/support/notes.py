"""What there is to say about an input file, and where."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Note(NamedTuple):
    """A remark on one line of a file. Line 0 stands for the whole file."""

    path: str
    line: int
    message: str
    kind: str = ""  # shared by notes that differ only in their details

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}" if self.line else self.path
        return f"{place}: {self.message}"


class MisparseError(Exception):
    """Something that the user can put right. The message says what."""


class InputError(MisparseError):
    """A file that cannot be used."""

    def __init__(self, note: Note) -> None:
        super().__init__(note)
        self.note = note


class Unrelated(InputError):
    """Two files whose sentences cannot be paired, at least in the order in which they stand."""


class Notes:
    """Collects notes, folding repeats so that a habit of a whole file takes one line."""

    SHOWN = 10  # notes of one kind

    def __init__(self) -> None:
        self._kept: dict[tuple[str, str], list[Note]] = {}
        self._counts: Counter[tuple[str, str]] = Counter()

    def add(self, notes: Iterable[Note]) -> None:
        """Add some notes. Only the first few of a kind are kept, and the rest are counted."""
        for note in notes:
            key = note.path, note.kind or note.message
            self._counts[key] += 1
            most = self.SHOWN if note.kind else 1
            if self._counts[key] <= most:
                self._kept.setdefault(key, []).append(note)

    def merge(self, other: Notes) -> None:
        """Add all the notes of another collection, those that it only counted too."""
        for key, notes in other._kept.items():
            self.add(notes)
            self._counts[key] += other._counts[key] - len(notes)

    def __iter__(self) -> Iterator[Note]:
        for key, (*notes, last) in self._kept.items():
            yield from notes
            more = self._counts[key] - len(notes) - 1
            tail = f" (and {more:,} more like it)" if more else ""
            yield last._replace(message=last.message + tail)
