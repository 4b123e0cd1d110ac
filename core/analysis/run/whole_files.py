"""Aligns two treebanks as wholes, for when they cannot be aligned a piece at a time.

Workers read both for their marks, this process makes the plan, and the plan is cut into pieces
for workers to score. Meanwhile the sentences wait in a temporary file.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import accumulate, batched, groupby
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from misparse.core.align.marks import Mark, mark_of
from misparse.core.align.plan import Link, Plan
from misparse.core.analysis.run import pieces
from misparse.core.analysis.run.pieces import Piece, Reading
from misparse.core.analysis.run.workers import WORTH_IT, Workers
from misparse.core.formats.reader import Reader
from misparse.core.formats.treebank import Treebank, from_reference, to_reference
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import Note, Notes

BATCH = 1_000  # sentences of a file that cannot be cut, which are surveyed together

# Is given sentences, and passes on those that are to be aligned.
Check = Callable[[Iterable[Sentence], Notes], Iterable[Sentence]]


class Entry(NamedTuple):
    """What is kept in memory of a sentence."""

    mark: Mark
    path: str
    line: int


class Survey(NamedTuple):
    entries: list[Entry]
    pickles: list[bytes]
    notes: Notes


def survey(sentences: Iterable[Sentence], notes: Notes) -> Survey:
    found = Survey([], [], notes)
    known: dict[Mark, Mark] = {}  # the parses of a k-best list share one
    for sentence in sentences:
        mark = mark_of(sentence)
        found.entries.append(Entry(known.setdefault(mark, mark), sentence.path, sentence.line))
        found.pickles.append(pickle.dumps(sentence if sentence.notes else to_reference(sentence)))
    return found


def survey_passage(check: Check, passage: Reading) -> Survey:
    notes = Notes()
    return survey(check(passage(notes), notes), notes)


def surveys(treebank: Treebank, check: Check, workers: Workers) -> Iterator[Survey]:
    for can_travel, run in groupby(pieces.passages(treebank), lambda each: each[1]):
        passages = (passage for passage, _ in run)
        if can_travel:
            yield from (found for _, found in workers.map(partial(survey_passage, check), passages))
            continue
        for passage in passages:
            sentences = check(passage(treebank.notes), treebank.notes)
            yield from (survey(batch, Notes()) for batch in batched(sentences, BATCH, strict=False))


class StoredTreebank:
    """A treebank's sentences in a file, from which they can be had in any order."""

    def __init__(self, treebank: Treebank, file: IO[bytes]) -> None:
        self.treebank, self.file = treebank, file
        self.entries: list[Entry] = []
        self.offsets = [0]

    def add(self, found: Survey) -> None:
        self.entries += found.entries
        self.offsets[-1:] = accumulate(map(len, found.pickles), initial=self.offsets[-1])
        self.file.write(b"".join(found.pickles))
        self.treebank.notes.merge(found.notes)

    def marks(self) -> list[Mark]:
        return [entry.mark for entry in self.entries]

    def note(self, number: int, message: str) -> Note:
        return Note(self.entries[number].path, self.entries[number].line, message)

    def size(self, number: int) -> int:
        return self.offsets[number + 1] - self.offsets[number]

    def reading(self, numbers: list[int]) -> Reading:
        pickles = []
        for number in numbers:
            self.file.seek(self.offsets[number])
            pickles.append(self.file.read(self.size(number)))
        paths = {self.entries[number].path for number in numbers} & self.treebank.readers.keys()
        return partial(reopened, {path: self.treebank.readers[path] for path in paths}, pickles)


def reopened(readers: dict[str, Reader], pickles: list[bytes], notes: Notes) -> Iterator[Sentence]:
    return (from_reference(readers, pickle.loads(each)) for each in pickles)


@contextmanager
def stored(treebank: Treebank, check: Check, workers: Workers) -> Iterator[StoredTreebank]:
    with SpooledTemporaryFile(WORTH_IT) as file:
        store = StoredTreebank(treebank, file)
        for found in surveys(treebank, check, workers):
            store.add(found)
        yield store


def planned_pieces(plan: Plan, gold: StoredTreebank, system: StoredTreebank) -> Iterator[Piece]:
    start = system.treebank.sources[0].name, 1
    for links in runs_of_links(plan.links, gold, system):
        golds = [number for link in links for number in link.gold]
        parts = [part for link in links for part in link.system]
        systems = sorted({part.sentence for part in parts})
        opened = sum(not part.tokens or part.tokens[0] == 0 for part in parts)
        readings = gold.reading(golds), system.reading(systems)
        yield Piece(*readings, start, (len(golds), opened), links=links)
        if parts:
            _, path, line = system.entries[parts[-1].sentence]
            start = path, line


def runs_of_links(
    links: list[Link], gold: StoredTreebank, system: StoredTreebank
) -> Iterator[list[Link]]:
    """Runs of about a piece's size. Each starts with a pair, unless there is none for long."""
    run: list[Link] = []
    size = 0
    for link in links:
        if size > 2 * pieces.SIZE and ((link.gold and link.system) or size > 16 * pieces.SIZE):
            yield run
            run, size = [], 0
        run.append(link)
        size += sum(map(gold.size, link.gold)) + sum(system.size(n) for n, _ in link.system)
    yield run
