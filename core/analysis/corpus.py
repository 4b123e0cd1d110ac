"""A gold treebank whose sentences can be opened by number."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice

import polars as pl

from misparse.core import schemes
from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.run.scoring_run import SAMPLE
from misparse.core.analysis.tables.rows import SENTENCES, Table, sentence_row, with_documents
from misparse.core.formalisms import formalism_of
from misparse.core.formats.penn.reader import PennReader
from misparse.core.formats.treebank import SentenceRef, Treebank, from_reference, to_reference
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import InputError, Note
from misparse.core.support.progress import Progress
from misparse.core.support.text import counted


class Corpus:
    def __init__(
        self, treebank: Treebank, sentence: Callable[[int], Sentence], rows: pl.DataFrame
    ) -> None:
        self.treebank = treebank
        self.formalism = formalism_of(treebank)
        self.sentence = sentence  # by its number, from 1
        self.rows = rows  # the table of sentences

    @classmethod
    def read(cls, treebank: Treebank, progress: Progress | None = None) -> Corpus:
        """A treebank on its own, broken sentences included."""
        kept: list[SentenceRef | Sentence] = []
        table = Table(SENTENCES)
        for number, sentence in enumerate(treebank, 1):
            kept.append(to_reference(sentence))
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
            lambda n: from_reference(treebank.readers, kept[n - 1]),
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
        return schemes.load(name, self.formalism.schemes, list(islice(self, SAMPLE)))

    def headline(self) -> str:
        parts = [counted(len(self), "sentence"), counted(int(self.rows["len"].sum()), "word")]
        broken = self.rows["broken"].sum()
        return " · ".join(parts + [f"{broken:,} broken"] * bool(broken))

    def with_traces(self, sentence: Sentence) -> Sentence:
        reader = self.treebank.readers.get(sentence.path)
        if isinstance(reader, PennReader) and sentence.empty_nodes:
            return reader.with_traces(sentence)
        return sentence
