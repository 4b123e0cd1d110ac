"""Holds the text of a file while a place to cut it is sought."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, takewhile

from misparse.core.formats.passage import Passage
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import Notes

MARGIN = 2  # sentences on either side of a cut that must be readable, and the same in both files


class TextBuffer:
    """The text of a file that has been read, and is in no piece yet.

    Its sentences are found by their layout alone, which is far quicker than reading them.
    """

    def __init__(self, passage: Passage, piece_size: int) -> None:
        self.reader = passage.reader
        self.piece_size = piece_size  # in characters
        self.line = passage.line  # on which the text starts
        self.text = ""
        self.starts = [0]  # of its sentences
        self.has_ended = False  # whether the whole file has been read
        self._chunks = iter(passage.chunks)
        self._boundary = re.compile(self.reader.boundary)

    def fill(self, size: int) -> None:
        """Read on until there are `size` characters."""
        parts, length = [self.text], len(self.text)
        while length < size and not self.has_ended:
            chunk = next(self._chunks, "")
            parts.append(chunk)
            length += len(chunk)
            self.has_ended = not chunk
        self.text = "".join(parts)
        boundaries = self._boundary.finditer(self.text, self.starts[-1])
        self.starts += [boundary.end() for boundary in boundaries]

    def fill_sentences(self, wanted: float, most: int) -> None:
        """Read on until there are `wanted` sentences, or `most` characters."""
        while len(self.starts) < wanted and len(self.text) < most and not self.has_ended:
            expected = len(self.text) * wanted / len(self.starts)
            self.fill(min(int(expected) + self.piece_size // 16, most))

    def has(self, index: int, text: str) -> bool:
        """Return whether some text occurs in the source of a sentence."""
        return self.text.find(text, self.starts[index], self.starts[index + 1]) >= 0

    def read(self, start: int, end: int) -> list[Sentence]:
        """Return the sentences in a range, or none unless they are all there and readable."""
        if start < 0 or end >= len(self.starts):
            return []
        text = self.text[self.starts[start] : self.starts[end]]
        sentences = list(Passage(self.reader, [text], self.line)(Notes()))
        is_whole = len(sentences) == end - start and all(each.words for each in sentences)
        return sentences if is_whole else []

    def around(self, index: int) -> list[Sentence]:
        """Return the sentences on either side of the start of one."""
        return self.read(index - MARGIN, index + MARGIN)

    def copies(self, indices: Iterable[int]) -> Iterator[tuple[list[str], int]]:
        """Yield the words of some sentences, each with how many in a row have them."""
        readable = takewhile(bool, (self.read(index, index + 1) for index in indices))
        for words, run in groupby(sentence.words for (sentence,) in readable):
            yield words, len(list(run))

    def next_cut(self) -> int | None:
        """Return a sentence about a piece's size further on, before which the text can be cut."""
        self.fill(self.piece_size + self.piece_size // 8)
        first = bisect_left(self.starts, self.piece_size)
        return next((index for index in range(first, len(self.starts)) if self.around(index)), None)

    def take(self, index: int) -> Passage:
        """Remove and return the text before a sentence."""
        end = self.starts[index]
        taken, self.text = self.text[:end], self.text[end:]
        self.starts = [start - end for start in self.starts[index:]]
        passage = Passage(self.reader, [taken] if taken else [], self.line)
        self.line += taken.count("\n")
        return passage

    def rest(self) -> Passage:
        """Return all that is left of the file, whether it has been read or not."""
        read = [self.text] if self.text else []
        chunks = read if self.has_ended else chain(read, self._chunks)
        return Passage(self.reader, chunks, self.line)
