"""What a file format provides: it is detected, read and written. Its reader patches files."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from misparse.core.formats.reader import Reader
from misparse.core.model.items import Arc, Item
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import MisparseError
lazy from misparse.core.formats.writing import check_read_back


class WriteError(MisparseError):
    """A sentence has something that a format cannot hold, or lacks something that it needs."""


class Format(ABC):
    """A file format, such as CoNLL-U.

    Each folder defines its formats in `format.py`, and imports their readers and writers lazily,
    so that a run loads the code only of the formats that it meets.
    """

    name: ClassVar[str]  # as `--input-format` and stored verdicts have it
    telltale: ClassVar[str] = ""  # a pattern for a line by which its files are recognised
    # Whether the telltale settles the matter. If not, files in other formats can have such lines.
    is_telltale_decisive: ClassVar[bool] = True
    # Whether a system's file can be all failed parses, and so have no telltale.
    may_lack_telltale: ClassVar[bool] = False
    points_into: ClassVar[str] = ""  # the format of the trees that its files only point into
    separator: ClassVar[str] = "\n"  # what `write_all` puts after each sentence
    is_read_back: ClassVar[bool] = False  # whether `write_all` checks its text by reading it

    @abstractmethod
    def reader(self, path: str, head: str) -> Reader:
        """Return the reader for a file whose text starts with `head`."""

    def write(self, sentence: Sentence) -> str:
        """Return a sentence's text in this format, without the final line end.

        The text is made from the words and their analysis, and not from `sentence.source`, so the
        sentence may come from any format. Raises WriteError with the reason if it does not fit.
        """
        raise WriteError("this format is only read")

    def write_all(self, sentences: Iterable[Sentence]) -> str:
        """Return the text of a file of sentences. A WriteError says which one does not fit."""
        sentences = list(sentences)
        texts = []
        for sentence in sentences:
            if sentence.problem:
                raise self.refusal(sentence, f"it is malformed: {sentence.problem.message}")
            try:
                texts.append(self.write(sentence) + self.separator)
            except WriteError as error:
                raise self.refusal(sentence, str(error)) from None
        text = "".join(texts)
        if text and self.is_read_back:
            check_read_back(self, text, sentences)
        return text

    def refusal(self, sentence: Sentence, reason: str) -> WriteError:
        """Return the error that names a sentence which cannot be written."""
        place = f"{sentence.path}:{sentence.line}"
        return WriteError(f"{place}: the sentence cannot be written as {self.name}: {reason}")

    def can_hold(self, item: Item) -> bool:
        """Return whether an item can be put into a file and leave it a file of the same words.

        This is a first check, for when the file is not at hand. A patch is also read back.
        """
        return is_printable(item)


def is_printable(item: Item) -> bool:
    """Return whether an item's text is free of tabs, line ends and other control characters."""
    slots = item.slots if isinstance(item, Arc) else ()
    return all(text.isprintable() for text in (item.label, *slots))


def is_one_word(label: str) -> bool:
    """Return whether a label is printable, not empty, and without spaces."""
    return bool(label) and label.isprintable() and " " not in label
