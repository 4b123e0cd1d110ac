"""Cuts gold and system into pieces that can be scored apart.

The cuts depend on the files alone, so the result is the same however many processes share them.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, product

from misparse.core.analysis.run.folders import pair_files
from misparse.core.formats.passage import Passage
from misparse.core.formats.treebank import Treebank
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import Notes
lazy from misparse.core.align.plan import Link
lazy from misparse.core.align.positions import fits

SIZE = 1 << 20  # characters of gold in a piece
# To find a cut: how many sizes of gold to take, and how many system sentences for each of gold's.
ATTEMPTS = (1, 1.25), (1, 2.5), (4, 2.5)
TRIES = 20  # gold sentences before which a cut is tried
MARGIN = 2  # sentences on either side of a cut that must have the same words in both files

Reading = Callable[[Notes], Iterable[Sentence]]


@dataclass(frozen=True)
class Piece:
    """Some of gold, and what the system has for it."""

    gold: Reading
    system: Reading
    start: tuple[str, int]  # the system's file and line
    # Roughly how many sentences each side has; None for a piece that is still to be read, and so
    # cannot be sent to another process.
    sentences: tuple[int, int] | None = None
    before: tuple[int, int] = (0, 0)  # how many each side has in the pieces before it
    links: list[Link] | None = None  # how its sentences pair, if that has been worked out
    text: Iterable[Sentence] | None = None  # gold's words from its first sentence on, by --text


def pieces(gold: Treebank, system: Treebank, may_cut: bool = True) -> Iterator[Piece]:
    files = pair_files(gold, system)
    if files is None:
        yield Piece(in_turn(gold), in_turn(system), (system.sources[0].name, 1))
        return
    for gold_file, system_file, name in files:
        ours, theirs = gold_file and gold.open(gold_file), system_file and system.open(system_file)
        if may_cut and ours and theirs and ours.reader.boundary and theirs.reader.boundary:
            yield from cut(Feed(ours), Feed(theirs))
        elif ours or theirs:
            yield Piece(ours or (lambda _: ()), theirs or (lambda _: ()), (name, 1))


def in_turn(treebank: Treebank) -> Reading:
    """A treebank's files, one after another."""
    files = filter(None, map(treebank.open, treebank.sources))
    return lambda notes: chain.from_iterable(file(notes) for file in files)


def passages(treebank: Treebank) -> Iterator[tuple[Reading, bool]]:
    """A treebank cut on its own. With each passage, whether it can be sent to another process."""
    if treebank.takes_text:
        yield (lambda _: treebank), False
        return
    for file in filter(None, map(treebank.open, treebank.sources)):
        if not file.reader.boundary:
            yield file, False
            continue
        feed = Feed(file)
        while index := feed.next_cut():
            yield feed.take(index), True
        yield feed.rest(), feed.has_ended


class Feed:
    """The text of a file that is in no piece yet, as far as it has been read."""

    def __init__(self, passage: Passage) -> None:
        self.reader, self.chunks, self.line = passage.reader, iter(passage.chunks), passage.line
        self.boundary = re.compile(self.reader.boundary)
        self.text = ""
        self.starts = [0]  # of its sentences, as far as their layout tells
        self.has_ended = False

    def fill(self, size: int) -> None:
        parts, length = [self.text], len(self.text)
        while length < size and not self.has_ended:
            parts.append(next(self.chunks, ""))
            length, self.has_ended = length + len(parts[-1]), not parts[-1]
        self.text = "".join(parts)
        self.starts += [found.end() for found in self.boundary.finditer(self.text, self.starts[-1])]

    def fill_sentences(self, wanted: float, most: int) -> None:
        while len(self.starts) < wanted and len(self.text) < most and not self.has_ended:
            expected = len(self.text) * wanted / len(self.starts)
            self.fill(min(int(expected) + SIZE // 16, most))

    def around(self, index: int) -> list[Sentence]:
        """The sentences around the start of one, or none if they are not all there."""
        if not MARGIN <= index < len(self.starts) - MARGIN:
            return []
        text = self.text[self.starts[index - MARGIN] : self.starts[index + MARGIN]]
        found = list(Passage(self.reader, [text], self.line)(Notes()))
        return found if len(found) == 2 * MARGIN and all(s.words for s in found) else []

    def next_cut(self) -> int | None:
        """A sentence about a piece's size further on, before which the text can be cut."""
        self.fill(SIZE + SIZE // 8)
        first = bisect_left(self.starts, SIZE)
        return next((index for index in range(first, len(self.starts)) if self.around(index)), None)

    def rest(self) -> Passage:
        """All that is left, whether it has been read or not."""
        passage = self.take(None)
        if not self.has_ended:
            passage.chunks = chain(passage.chunks, self.chunks)
        return passage

    def take(self, index: int | None) -> Passage:
        """The text before a sentence, or with None all of it."""
        end = len(self.text) if index is None else self.starts[index]
        taken, self.text = self.text[:end], self.text[end:]
        self.starts = [start - end for start in self.starts[index:]]
        line, self.line = self.line, self.line + taken.count("\n")
        return Passage(self.reader, [taken] if taken else [], line)


def cut(gold: Feed, system: Feed) -> Iterator[Piece]:
    while seam := find_seam(gold, system):
        start = system.reader.path, system.line
        yield Piece(gold.take(seam[0]), system.take(seam[1]), start, seam)
    system.fill(4 * SIZE)
    start, sentences = (system.reader.path, system.line), (len(gold.starts), len(system.starts))
    # Files that have too little in common to be cut are streamed.
    is_read = gold.has_ended and system.has_ended
    yield Piece(gold.rest(), system.rest(), start, sentences if is_read else None)


def find_seam(gold: Feed, system: Feed) -> tuple[int, int] | None:
    """A sentence of each file, such that both have the same words before and after its start."""
    for sizes, ratio in ATTEMPTS:
        gold.fill(sizes * SIZE + SIZE // 8)
        if gold.has_ended:
            return None
        first = sum(start < sizes * SIZE for start in gold.starts)
        system.fill_sentences(first * ratio + TRIES, 8 * sizes * SIZE)
        # Near places go first, since a text that repeats itself also fits further off.
        for reach, index in product((TRIES, len(system.starts)), range(first, first + TRIES)):
            if (ours := gold.around(index)) and (other := find(ours, system, index, reach)):
                return index, other
    return None


def find(gold: list[Sentence], system: Feed, index: int, reach: int) -> int | None:
    """The system's sentence nearest to `index` around which it has gold's sentences."""
    starts = system.starts
    others = range(max(index - reach, 0), min(index + reach, len(starts) - 1))
    nearest = sorted(others, key=lambda other: abs(other - index))
    if gold[0].standoff or not system.reader.has_words:

        def is_there(theirs: list[Sentence]) -> bool:
            return bool(theirs) and all(map(fits, gold, theirs))

        return next((n for n in nearest[:TRIES] if is_there(system.around(n))), None)
    if len(gold[MARGIN].words) <= 3:  # a short one's words are everywhere
        return None
    clues = [max(sentence.words, key=len) for sentence in gold]
    if is_withheld := not clues[MARGIN].strip("_"):
        clues[MARGIN] = gold[MARGIN].sent_id or ""
        if not clues[MARGIN] or clues[MARGIN].isdecimal():  # it cannot be told from the others
            return None
    # Looking for a word of each sentence is far quicker than reading them.
    nearest = [other for other in nearest if MARGIN <= other < len(starts) - MARGIN]
    for step, clue in enumerate(clues, -MARGIN):
        nearest = [
            other
            for other in nearest
            if system.text.find(clue, starts[other + step], starts[other + step + 1]) >= 0
        ]
    for other in nearest[:TRIES]:
        theirs = system.around(other)
        is_same = [each.words for each in theirs] == [each.words for each in gold]
        if is_same and (not is_withheld or theirs[MARGIN].sent_id == clues[MARGIN]):
            return other
    return None
