"""Reads a stretch of a file, within the limits that hold for every format."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from itertools import accumulate

from misparse.core.formats.reader import LONGEST, Reader, past_limit
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import TreeSentence
from misparse.core.support.notes import Notes

DEEPEST = 2_500  # phrases, one inside another
UNBROKEN = 32_000_000  # characters in which no sentence ends


@dataclass
class Passage:
    """A file's text, or some of it, with the reader for it. It can be sent to another process."""

    reader: Reader
    chunks: Iterable[str]  # runs of whole lines
    line: int = 1  # the number of its first line in the file

    def __call__(self, notes: Notes) -> Iterator[Sentence]:
        """Yield the sentences. Remarks on the text between them are added to `notes`."""
        reader = copy(self.reader)  # since all the passages of a file share one
        reader.notes, reader.first_line = notes, self.line
        line = self.line  # of the latest sentence
        characters_since = 0

        def limited_chunks() -> Iterator[str]:
            nonlocal characters_since
            for chunk in self.chunks:
                if characters_since > UNBROKEN:
                    cause = f"no sentence ends in the next {UNBROKEN:,} characters"
                    raise past_limit(reader.path, line, cause)
                characters_since += len(chunk)
                yield chunk

        for sentence in reader.read(limited_chunks()):
            line, characters_since = sentence.line, 0
            if len(sentence.words) > LONGEST:
                raise past_limit(reader.path, line, f"the sentence has over {LONGEST:,} words")
            if isinstance(sentence, TreeSentence) and is_too_deep(sentence):
                raise past_limit(reader.path, line, f"the tree is over {DEEPEST:,} phrases deep")
            yield sentence


def is_too_deep(tree: TreeSentence) -> bool:
    """Return whether any one word is in more phrases than the limit."""
    if len(tree.brackets) <= DEEPEST:
        return False
    change_in_depth = [0] * (len(tree.words) + 1)
    for _, start, end in tree.brackets:
        change_in_depth[start] += 1
        change_in_depth[end] -= 1
    return max(accumulate(change_in_depth)) > DEEPEST
