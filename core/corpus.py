"""A gold treebank whose sentences can be opened by number."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice

import polars as pl

from misparse.core import schemes
from misparse.core.index.query import Searchable
from misparse.core.index.tables import SENTENCES, Table, sentence_row, with_documents
from misparse.core.model import Sentence
from misparse.core.notes import InputError, Note
from misparse.core.read import Stub, Treebank, shelve, unshelve
from misparse.core.read.penn import PennReader
from misparse.core.score.scoring import SAMPLE, Progress
from misparse.core.text import counted


class Corpus:
    def __init__(
        self, treebank: Treebank, sentence: Callable[[int], Sentence], rows: pl.DataFrame
    ) -> None:
        self.treebank = treebank
        self.sentence = sentence  # by its number, from 1
        self.rows = rows  # the table of sentences

    @classmethod
    def read(cls, treebank: Treebank, progress: Progress | None = None) -> Corpus:
        """A treebank on its own, broken sentences included."""
        kept: list[Stub | Sentence] = []
        table = Table(SENTENCES)
        for number, sentence in enumerate(treebank, 1):
            kept.append(shelve(sentence))
            table.extend([sentence_row(number, sentence)])
            treebank.notes.add(sentence.notes)
            if fault := sentence.problem or sentence.tree_fault():
                treebank.notes.add([fault])
            if progress and number % 500 == 0:
                progress(treebank.share_read())
        if not kept:
            raise InputError(Note(treebank.sources[0].name, 1, "found no sentences"))
        return cls(
            treebank,
            lambda n: unshelve(treebank.readers, kept[n - 1]),
            with_documents(table.frame()),
        )

    def __len__(self) -> int:
        return self.rows.height

    def __iter__(self) -> Iterator[Sentence]:
        return map(self.sentence, range(1, len(self) + 1))

    @cached_property
    def table(self) -> Searchable:
        return Searchable(self.rows, self.rows, lambda number, side: self.sentence(number))

    def scheme(self, name: str | None) -> schemes.Scheme:
        return schemes.load(name, self.treebank.formalism, list(islice(self, SAMPLE)))

    def headline(self) -> str:
        parts = [counted(len(self), "sentence"), counted(int(self.rows["len"].sum()), "word")]
        broken = self.rows["broken"].sum()
        return " · ".join(parts + [f"{broken:,} broken"] * bool(broken))

    def with_traces(self, sentence: Sentence) -> Sentence:
        reader = self.treebank.readers.get(sentence.path)
        if isinstance(reader, PennReader) and sentence.empty_nodes:
            return reader.with_traces(sentence)
        return sentence
