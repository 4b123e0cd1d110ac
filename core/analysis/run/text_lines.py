"""Shares the sentences of --text among the pieces of gold."""

from collections import deque
from collections.abc import Iterator
from itertools import count, islice

from misparse.core.formats.standoff import read_text
from misparse.core.model.sentence import Sentence
from misparse.core.support.source import Source


class TextLines:
    """The text, read as far as pieces need it and kept until they are done."""

    def __init__(self, text: list[Source]) -> None:
        self._unread = read_text(text)
        self._kept: deque[Sentence] = deque()
        self._first = 0  # the number of the first that is kept

    def window(self, start: int, size: int) -> list[Sentence]:
        """Return some sentences to send with a piece, with nothing but their words."""
        start = max(start, self._first)
        end = start - self._first + size
        for line in islice(self._unread, max(end - len(self._kept), 0)):
            self._kept.append(Sentence(line.path, line.line, "", line.words, {}))
        return list(islice(self._kept, start - self._first, end))

    def onward(self, start: int) -> Iterator[Sentence]:
        """Yield all from one sentence on. The pieces before that one must be done."""
        for number in count(start):
            self.forget_before(number)
            if not (lines := self.window(number, 1)):
                return
            yield lines[0]

    def forget_before(self, number: int) -> None:
        """Free the sentences before one, which no piece needs any more."""
        while self._first < number:
            if self._kept:
                self._kept.popleft()
            else:
                next(self._unread, None)
            self._first += 1
