"""One treebank, with a table of its sentences and a table of its words."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice

import polars as pl

from misparse.core import schemes
from misparse.core.analysis.query.compiler import Searchable, SentenceTree
from misparse.core.analysis.run.scoring_run import SAMPLE
from misparse.core.analysis.tables.builder import TableBuilder
from misparse.core.analysis.tables.sentences import SENTENCES, sentence_row, with_documents
from misparse.core.analysis.tables.words import word_table
from misparse.core.formalisms import formalism_of
from misparse.core.formats.treebank import SentenceRef, Treebank, from_reference, to_reference
from misparse.core.model.items import Side
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import InputError, Note
from misparse.core.support.progress import Progress
from misparse.core.support.text import counted

SENTENCES_PER_REPORT = 500  # of progress


class Corpus:
    """A treebank whose sentences can be opened by number, from 1.

    `rows` has a row for each sentence, and `words` a row for each word.
    """

    def __init__(
        self,
        treebank: Treebank,
        sentence: Callable[[int], Sentence],
        rows: pl.DataFrame,
        scheme_name: str | None = None,
    ) -> None:
        self.treebank = treebank
        self.formalism = formalism_of(treebank)
        self.sentence = sentence
        self.rows = rows
        self._scheme_name = scheme_name

    @classmethod
    def read(
        cls, treebank: Treebank, progress: Progress | None = None, scheme_name: str | None = None
    ) -> Corpus:
        """Read a treebank on its own. Broken sentences are kept, with a note for each."""
        references: list[SentenceRef | Sentence] = []
        rows = TableBuilder(SENTENCES)
        for number, sentence in enumerate(treebank, 1):
            references.append(to_reference(sentence))
            rows.append(sentence_row(number, sentence))
            treebank.notes.add(sentence.notes)
            if fault := sentence.problem or sentence.structure_fault():
                treebank.notes.add([fault])
            if progress and number % SENTENCES_PER_REPORT == 0:
                progress(treebank.share_read())
        if not references:
            raise InputError(Note(treebank.sources[0].name, 1, "found no sentences"))

        def open_sentence(number: int) -> Sentence:
            return from_reference(treebank.readers, references[number - 1])

        return cls(treebank, open_sentence, with_documents(rows.frame()), scheme_name)

    def __len__(self) -> int:
        return self.rows.height

    def __iter__(self) -> Iterator[Sentence]:
        return map(self.sentence, range(1, len(self) + 1))

    @cached_property
    def scheme(self) -> schemes.Scheme:
        """What the labels mean: the scheme that was asked for, or else the one that fits best."""
        return schemes.load(self._scheme_name, self.formalism.schemes, list(islice(self, SAMPLE)))

    @cached_property
    def words(self) -> pl.DataFrame:
        """The table of words. `tables/words.py` lists its columns."""
        return word_table(self, self.formalism.syntax(), self.scheme)

    @cached_property
    def table(self) -> Searchable:
        """The table of sentences, for queries."""
        return Searchable(self.rows, self.rows, self._tree)

    def headline(self) -> str:
        """Return the size of the treebank in one line."""
        parts = [counted(len(self), "sentence"), counted(int(self.rows["len"].sum()), "word")]
        if broken := self.rows["broken"].sum():
            parts.append(f"{broken:,} broken")
        return " · ".join(parts)

    def with_traces(self, sentence: Sentence) -> Sentence:
        """Return one of the sentences with its traces as words, if it has any."""
        reader = self.treebank.readers.get(sentence.path)
        return reader.with_traces(sentence) if reader else sentence

    def _tree(self, number: int, side: Side) -> SentenceTree:
        sentence = self.sentence(number)
        return SentenceTree(self.formalism.syntax().tree(sentence), sentence.words)
