"""Keeps two treebanks at hand while they are aligned as wholes.

Workers read both files. Only the words of each sentence stay in memory, and the sentences wait in
a temporary file. Once the aligner has linked them, they are cut into pieces for workers to score.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import batched, groupby
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from misparse.core.align.links import Link
from misparse.core.align.sentence_text import SentenceText, text_of
from misparse.core.analysis.run import pieces
from misparse.core.analysis.run.pieces import Piece, Reading
from misparse.core.analysis.run.workers import LARGE_INPUT, Workers
from misparse.core.formats.reader import Reader
from misparse.core.formats.treebank import Treebank, from_reference, to_reference
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import Note, Notes

BATCH_SIZE = 1_000  # sentences that are stored together, of a file that cannot be cut

# Is given sentences, and passes on those that are to be aligned.
type Filter = Callable[[Iterable[Sentence], Notes], Iterable[Sentence]]


class Entry(NamedTuple):
    """What is kept in memory of a sentence."""

    text: SentenceText
    path: str
    line: int


class Batch(NamedTuple):
    """Some sentences, ready to be stored, with the notes from reading them."""

    entries: list[Entry]
    pickles: list[bytes]
    notes: Notes


class StoredTreebank:
    """A treebank's sentences in a file, from which they can be had in any order."""

    def __init__(self, treebank: Treebank, file: IO[bytes]) -> None:
        self.treebank, self.file = treebank, file
        self.entries: list[Entry] = []
        self.offsets = [0]  # of each sentence in the file, and of the file's end

    def __len__(self) -> int:
        return len(self.entries)

    def add(self, batch: Batch) -> None:
        self.entries += batch.entries
        for pickled in batch.pickles:
            self.offsets.append(self.offsets[-1] + len(pickled))
        self.file.write(b"".join(batch.pickles))
        self.treebank.notes.merge(batch.notes)

    def texts(self) -> list[SentenceText]:
        """Return what the aligner needs of each sentence."""
        return [entry.text for entry in self.entries]

    def note(self, index: int, message: str) -> Note:
        """Return a note about a sentence."""
        return Note(self.entries[index].path, self.entries[index].line, message)

    def size(self, index: int) -> int:
        """Return the number of bytes that a sentence takes in the file."""
        return self.offsets[index + 1] - self.offsets[index]

    def reading(self, indices: list[int]) -> Reading:
        """Return what reads some of the sentences, in this process or another."""
        pickles = []
        for index in indices:
            self.file.seek(self.offsets[index])
            pickles.append(self.file.read(self.size(index)))
        paths = {self.entries[index].path for index in indices} & self.treebank.readers.keys()
        return partial(unpickled, {path: self.treebank.readers[path] for path in paths}, pickles)


def unpickled(readers: dict[str, Reader], pickles: list[bytes], notes: Notes) -> Iterator[Sentence]:
    return (from_reference(readers, pickle.loads(pickled)) for pickled in pickles)


def all_sentences(sentences: Iterable[Sentence], notes: Notes) -> Iterable[Sentence]:
    return sentences


@contextmanager
def stored(
    treebank: Treebank, workers: Workers, usable: Filter = all_sentences
) -> Iterator[StoredTreebank]:
    """Read the usable sentences of a treebank into a temporary file."""
    with SpooledTemporaryFile(LARGE_INPUT) as file:
        store = StoredTreebank(treebank, file)
        for batch in batches(treebank, usable, workers):
            store.add(batch)
        yield store


def batches(treebank: Treebank, usable: Filter, workers: Workers) -> Iterator[Batch]:
    """Read a treebank, in other processes as far as it can be cut."""
    for can_be_sent, run in groupby(pieces.passages(treebank), lambda passage: passage[1]):
        passages = (passage for passage, _ in run)
        if can_be_sent:
            for _, batch in workers.map(partial(read_batch, usable), passages):
                yield batch
            continue
        for passage in passages:
            sentences = usable(passage(treebank.notes), treebank.notes)
            for some in batched(sentences, BATCH_SIZE, strict=False):
                yield make_batch(some, Notes())


def read_batch(usable: Filter, passage: Reading) -> Batch:
    notes = Notes()
    return make_batch(usable(passage(notes), notes), notes)


def make_batch(sentences: Iterable[Sentence], notes: Notes) -> Batch:
    batch = Batch([], [], notes)
    known: dict[SentenceText, SentenceText] = {}  # the parses of a k-best list share one
    for sentence in sentences:
        text = text_of(sentence)
        batch.entries.append(Entry(known.setdefault(text, text), sentence.path, sentence.line))
        batch.pickles.append(pickle.dumps(sentence if sentence.notes else to_reference(sentence)))
    return batch


def planned_pieces(
    links: list[Link], gold: StoredTreebank, system: StoredTreebank
) -> Iterator[Piece]:
    """Cut two aligned treebanks into pieces, each of which knows how its sentences pair."""
    start = system.treebank.sources[0].name, 1
    for run in runs_of_links(links, gold, system):
        gold_indices = [index for link in run for index in link.gold]
        parts = [part for link in run for part in link.system]
        system_indices = sorted({part.sentence for part in parts})
        # A system sentence that was taken apart counts in the piece that has its first part.
        first_parts = [part for part in parts if not part.tokens or part.tokens[0] == 0]
        sentences = len(gold_indices), len(first_parts)
        yield Piece(
            gold.reading(gold_indices), system.reading(system_indices), start, sentences, links=run
        )
        if parts:
            last = system.entries[parts[-1].sentence]
            start = last.path, last.line


def runs_of_links(
    links: list[Link], gold: StoredTreebank, system: StoredTreebank
) -> Iterator[list[Link]]:
    """Yield runs of about a piece's size. Each starts with a pair, unless none comes for long."""
    run: list[Link] = []
    size = 0
    for link in links:
        if size > 2 * pieces.SIZE and ((link.gold and link.system) or size > 16 * pieces.SIZE):
            yield run
            run, size = [], 0
        run.append(link)
        size += sum(map(gold.size, link.gold))
        size += sum(system.size(part.sentence) for part in link.system)
    yield run
