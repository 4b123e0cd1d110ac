"""Some of a file's text with the reader for it, and the limits that every reader is held to."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from itertools import accumulate

from misparse.core.formats.reader import LONGEST, Reader, past_limit
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import Notes

DEEPEST = 2_500  # phrases, one inside another
UNBROKEN = 32_000_000  # characters in which no sentence ends


@dataclass
class Passage:
    reader: Reader
    chunks: Iterable[str]
    line: int = 1  # on which it starts

    def __call__(self, notes: Notes) -> Iterator[Sentence]:
        reader = copy(self.reader)
        reader.notes, reader.first_line = notes, self.line
        line, unbroken = self.line, 0

        def chunks() -> Iterator[str]:
            nonlocal unbroken
            for chunk in self.chunks:
                if unbroken > UNBROKEN:
                    cause = f"no sentence ends in the next {UNBROKEN:,} characters"
                    raise past_limit(reader.path, line, cause)
                unbroken += len(chunk)
                yield chunk

        for sentence in reader.read(chunks()):
            line, unbroken = sentence.line, 0
            if len(sentence.words) > LONGEST:
                raise past_limit(reader.path, line, f"the sentence has over {LONGEST:,} words")
            if len(sentence.brackets) > DEEPEST and depth(sentence) > DEEPEST:
                raise past_limit(reader.path, line, f"the tree is over {DEEPEST:,} phrases deep")
            yield sentence


def depth(tree: Sentence) -> int:
    opened = [0] * (len(tree.words) + 1)
    for _, start, end in tree.brackets:
        opened[start] += 1
        opened[end] -= 1
    return max(accumulate(opened))
