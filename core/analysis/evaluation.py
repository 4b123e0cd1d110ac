"""One system evaluated against one gold treebank: its scores, errors, slices and confusions."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Literal, Protocol

lazy import polars as pl

from misparse.core.analysis.aligned import AlignedCorpus, Explained
from misparse.core.analysis.errors import Errors
from misparse.core.analysis.settings import Settings
from misparse.core.errors.classes import BLAME, CLASSES
from misparse.core.formalisms import formalism_of
from misparse.core.model.items import Side
from misparse.core.model.sentence import Fault, Sentence
from misparse.core.scoring.convention import Metric
from misparse.core.support.paths import Input, name_of
from misparse.core.support.progress import Progress
lazy from misparse.core.analysis.corpus import Corpus
lazy from misparse.core.analysis.query.classes import UserClasses
lazy from misparse.core.analysis.query.compiler import Searchable, SentenceTree
lazy from misparse.core.analysis.query.tgrep import nltk_tree
lazy from misparse.core.analysis.tables import slices
lazy from misparse.core.analysis.tables.builder import TableBuilder, with_plain_strings
lazy from misparse.core.analysis.tables.errors import error_tables
lazy from misparse.core.analysis.tables.items import item_tables
lazy from misparse.core.analysis.tables.sentences import (
    NO_FAULT,
    PARSED_SENTENCES,
    parsed_sentence_row,
    with_documents,
)

type TwoTables = tuple[pl.DataFrame, pl.DataFrame]


class VerdictFields(Protocol):
    """Supplies the fields about verdicts, for queries."""

    def on_errors(self, evaluation: Evaluation) -> pl.DataFrame:
        """Return a row for each verdict on each error of one system."""

    def on_sentences(self) -> pl.DataFrame:
        """Return a row for each verdict in each sentence."""


class Evaluation(AlignedCorpus):
    """The scores and errors of one system against one gold treebank.

    It is scored at once. Errors and tables are worked out when they are first asked for.
    """

    def __init__(
        self,
        gold: Input,
        system: Input,
        settings: Settings,
        progress: Progress | None = None,
        is_gold: bool = True,
    ) -> None:
        super().__init__(settings.scoring(gold, system, is_gold), name_of(system), progress)
        if settings.oracle:
            plain = replace(settings, oracle=None, classes=None, train=None)
            self.set_oracle(Evaluation(gold, settings.oracle, plain, progress, is_gold))
        self.settings = settings
        self.progress: Progress | None = None  # is told how far each later pass has got
        self.verdicts: VerdictFields | None = None
        # These two files are read now, so that a fault in either is reported at once.
        self._user_classes = UserClasses(settings.classes) if settings.classes else None
        self._vocabulary = training_vocabulary(settings)
        self._sentences: pl.DataFrame | None = None

    @property
    def metrics(self) -> dict[str, Metric]:
        """Each metric, by name."""
        return self.score.metrics

    @cached_property
    def errors(self) -> Errors:
        """Every error, in the order of the text."""
        return Errors(self, self.table.rows)

    def where(self, query: str) -> Errors:
        """Return the errors that a query selects."""
        return self.errors.where(query)

    @cached_property
    def items(self) -> pl.DataFrame:
        """A row for every scored tag, bracket or arc: correct, missing or extra."""
        return with_plain_strings(self.item_rows)

    @property
    def item_rows(self) -> pl.DataFrame:
        """The same as `items`, but with categorical columns."""
        items, _ = self._items_and_tags
        return items

    def by(self, field: str) -> pl.DataFrame:
        """Return the scores for each value of a field such as `label`, `len` or `Case`."""
        items, tags = self._items_and_tags
        if field in slices.OF_SENTENCE:
            items = slices.with_sentence_field(items, self.corpus.rows[field])
            tags = slices.with_sentence_field(tags, self.corpus.rows[field])
        return slices.slice_scores(field, items, tags)

    def slice_fields(self) -> list[str]:
        """Return the fields by which this data can be sliced."""
        items = self.item_rows
        applies = {name: items[name].count() > 0 for name in slices.OF_STRUCTURE}
        applies["label"] = not self.formalism.syntax().items_are_tags
        applies["genre"] = self.corpus.rows["genre"].count() > 0
        applies["file"] = bool(self.score.files)
        applies["unseen"] = self._vocabulary is not None
        return [name for name in slices.SLICES if applies.get(name, True)] + slices.features(items)

    def confusions(self, of: Literal["label", "tag"] = "label") -> pl.DataFrame:
        """Return how often each gold label or tag was taken for each other one."""
        if of == "tag" and self.formalism.syntax().has_tag_errors:
            return slices.tag_confusions(self.table.rows)
        return slices.label_confusions(self.item_rows)

    def trees(self, sentence: int) -> tuple[Any, Any]:
        """Return a sentence's gold and system analyses as `nltk.Tree`s."""
        return nltk_tree(self._tree(sentence, "gold")), nltk_tree(self._tree(sentence, "system"))

    @cached_property
    def table(self) -> Searchable:
        """The table of errors, for queries. Each row has the fields of its sentence too."""
        errors, sentences = self._make_tables(error_tables)
        self._sentences = with_documents(sentences)
        rows = errors.hstack(self._sentences.drop("sentence")[errors["sentence"] - 1])
        rows = rows.with_columns(base="class", word=pl.coalesce("gold.word", "system.word"))
        if not self.oracle:
            rows = rows.drop("blame")
        table = Searchable(
            self._with_unseen(rows),
            self._sentences,
            self._tree,
            items=lambda: self.item_rows,
            closed=self._fixed_values(),
        )
        if self._user_classes:
            table.rows = table.rows.with_columns(self._user_classes.column(table))
        if self.verdicts:  # only now, since a class may not depend on a verdict
            table.marks = partial(self.verdicts.on_errors, self)
        return table

    @cached_property
    def corpus(self) -> Corpus:
        """The gold side alone. It takes a pass of its own, unless `errors` has made its table."""
        if self._sentences is None:
            rows = TableBuilder(PARSED_SENTENCES)
            for pair in self:
                rows.append(parsed_sentence_row(pair, self.convention))
            self._sentences = with_documents(rows.frame())
        gold_sentence = partial(self._sentence, side="gold")
        return Corpus(self.gold, gold_sentence, self._sentences, self.settings.scheme)

    @cached_property
    def _items_and_tags(self) -> TwoTables:
        items, tags = self._make_tables(item_tables)
        return self._with_unseen(items), self._with_unseen(tags)

    def _make_tables(self, make: Callable[..., TwoTables]) -> TwoTables:
        """Explain every sentence, and join the tables that `make` returns for each batch."""
        of_batch: Callable[[Explained], TwoTables]
        of_batch = partial(make, self.formalism.syntax(), self.convention, self.scheme)
        firsts, seconds = zip(*self.map(of_batch, self.progress))
        return pl.concat(firsts, rechunk=False), pl.concat(seconds, rechunk=False)

    def _fixed_values(self) -> dict[str, list[str]]:
        """Return all the values that some fields of an error can have."""
        own_classes = self._user_classes.queries if self._user_classes else {}
        return {
            "class": [*CLASSES, *own_classes],
            "base": list(CLASSES),
            "direction": ["high", "low"],
            "blame": list(BLAME),
            "fault": [NO_FAULT, *map(str, Fault)],
        }

    def _with_unseen(self, table: pl.DataFrame) -> pl.DataFrame:
        """Add the column `unseen` to a table, if there is training data."""
        if self._vocabulary is None:
            return table
        return table.with_columns(unseen=~pl.col("word").is_in(self._vocabulary.implode()))

    def _sentence(self, number: int, side: Side) -> Sentence:
        pair = self.pair(number)
        if side == "system":
            return pair.system
        return pair.written_gold or pair.gold

    def _tree(self, number: int, side: Side) -> SentenceTree:
        sentence = self._sentence(number, side)
        treebank = self.gold if side == "gold" else self.system
        return SentenceTree(formalism_of(treebank).syntax().tree(sentence), sentence.words)


def training_vocabulary(settings: Settings) -> pl.Series | None:
    """Return the words of the training data, if there is any."""
    training = settings.training()
    if training is None:
        return None
    words = {word for sentence in training for word in sentence.words}
    return pl.Series(list(words), dtype=pl.String)
