"""A treebank on its own, broken sentences included."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from misparse.core.comparison import Progress, shelve, unshelve
from misparse.core.model import Sentence
from misparse.core.notes import InputError, Note
from misparse.core.read import Stub, Treebank
from misparse.core.read.penn import PennReader
from misparse.core.text import counted

if TYPE_CHECKING:
    from misparse.core.index.query import Searchable


class Corpus:
    def __init__(self, treebank: Treebank, progress: Progress | None = None) -> None:
        self.treebank = treebank
        self.words = 0
        self.faults: dict[int, Note] = {}  # by sentence number
        self._kept: list[Stub | Sentence] = []
        for number, sentence in enumerate(treebank, 1):
            self._kept.append(shelve(sentence))
            self.words += len(sentence.words)
            treebank.notes.add(sentence.notes)
            if fault := sentence.problem or sentence.tree_fault():
                self.faults[number] = fault
                treebank.notes.add([fault])
            if progress and number % 500 == 0:
                progress(treebank.share_read())
        if not self._kept:
            raise InputError(Note(treebank.sources[0].name, 1, "found no sentences"))

    @cached_property
    def table(self) -> "Searchable":
        import polars as pl

        from misparse.core.index.query import Searchable
        from misparse.core.index.tables import SentenceTable

        sentences = SentenceTable()
        for number, sentence in enumerate(self, 1):
            sentences.add(number, sentence)
        rows = sentences.frame().with_columns(broken=pl.col("sentence").is_in(list(self.faults)))
        return Searchable(rows, rows, lambda number, side: self.sentence(number))

    def headline(self) -> str:
        parts = [counted(len(self), "sentence"), counted(self.words, "word")]
        return " · ".join(parts + [f"{len(self.faults):,} broken"] * bool(self.faults))

    def __len__(self) -> int:
        return len(self._kept)

    def __iter__(self) -> Iterator[Sentence]:
        return map(self.sentence, range(1, len(self) + 1))

    def sentence(self, number: int) -> Sentence:
        return unshelve(self.treebank, [self._kept[number - 1]])[0]

    def with_traces(self, number: int) -> Sentence:
        sentence = self.sentence(number)
        reader = self.treebank.readers[sentence.path]
        if isinstance(reader, PennReader) and sentence.empty_nodes:
            return reader.with_traces(sentence)
        return sentence
