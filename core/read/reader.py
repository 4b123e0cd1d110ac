"""What a reader of one format must do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import ClassVar

from misparse.core.model import Sentence
from misparse.core.notes import Note, Notes


class Malformed(Exception):
    """Raised inside a reader, which turns it into a broken sentence."""

    def __init__(self, cause: str, lines_down: int = 0) -> None:
        self.cause = cause
        self.lines_down = lines_down


class Reader(ABC):
    """Reads one file. `head` is the start of its text, for what holds throughout the file."""

    title: ClassVar[str]
    separator = "\n"  # what follows each sentence in a file

    def __init__(self, path: str, head: str, notes: Notes) -> None:
        self.path = path
        self.notes = notes  # for remarks on text that belongs to no sentence

    @abstractmethod
    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        """Every sentence of the file, broken ones included."""

    @abstractmethod
    def parse(self, line: int, source: str) -> Sentence:
        """One sentence from its `source`. Keeping that takes far less memory than a Sentence."""

    def broken(self, line: int, source: str, fault: Malformed) -> Sentence:
        note = Note(self.path, line + fault.lines_down, fault.cause, "malformed")
        return Sentence.broken(line, source, note)
