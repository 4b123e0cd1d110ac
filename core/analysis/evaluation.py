"""A comparison with its errors indexed: what the browser shows and the Python API returns."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Literal, Protocol, overload

lazy import polars as pl

from misparse.core.analysis.aligned import AlignedCorpus, Explained
from misparse.core.analysis.settings import Settings
from misparse.core.errors.classes import BLAME, CLASSES
from misparse.core.errors.error import Error
from misparse.core.formalisms.traits import TRAITS
from misparse.core.model.items import Side
from misparse.core.model.sentence import Fault, Sentence
from misparse.core.scoring.convention import Metric
from misparse.core.scoring.layers import without_errors
from misparse.core.support.paths import Input, name_of
from misparse.core.support.progress import Progress
lazy from misparse.core.analysis.corpus import Corpus
lazy from misparse.core.analysis.query.classes import UserClasses
lazy from misparse.core.analysis.query.compiler import Searchable
lazy from misparse.core.analysis.query.grammar import literal
lazy from misparse.core.analysis.query.tgrep import nltk_tree
lazy from misparse.core.analysis.tables import slices
lazy from misparse.core.analysis.tables.items import item_tables
lazy from misparse.core.analysis.tables.rows import error_tables, with_documents
lazy from misparse.core.analysis.totals import ClassTotal, costliest_first
lazy from misparse.core.render.terminal import draw_in
lazy from misparse.core.render.terminal.canvas import text
lazy from misparse.core.render.terminal.summary import as_html, as_text, summary
lazy from misparse.core.review.ledger import Ledger
lazy from misparse.core.review.tables import error_marks
lazy from misparse.core.review.verdict import Subject

type Tables = tuple[pl.DataFrame, pl.DataFrame]
STRUCTURAL = ["construction", "predicate", "distance", "direction", "depth"]  # not all have these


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
            alone = replace(settings, oracle=None, classes=None, train=None)
            self.set_oracle(Evaluation(gold, settings.oracle, alone, progress, is_gold))
        self.settings = settings
        self.progress: Progress | None = None  # is told how far each later pass has got
        self.verdicts: VerdictFields | None = None
        self._user_classes = UserClasses(settings.classes) if settings.classes else None
        self._vocabulary = vocabulary(settings) if settings.train else None

    @property
    def metrics(self) -> dict[str, Metric]:
        return self.score.metrics

    @cached_property
    def errors(self) -> Errors:
        """Every error, in the order of the text."""
        return Errors(self, self.table.rows)

    def where(self, query: str) -> Errors:
        """The errors that a query selects."""
        return self.errors.where(query)

    def by(self, field: str) -> pl.DataFrame:
        """Scores for each value of a field such as `label`, `len` or the feature `Case`."""
        return slices.slice_scores(field, *self._items_and_tags, self.corpus.rows)

    def slice_fields(self) -> list[str]:
        """The fields by which this data can be sliced."""
        lacking = ["unseen"] * (self._vocabulary is None)
        lacking += [name for name in STRUCTURAL if not self.items[name].count()]
        lacking += ["label"] * (TRAITS[self.formalism.name].picture == "tags")
        lacking += ["file"] * (not self.score.files)
        lacking += ["genre"] * self.corpus.rows["genre"].is_null().all()
        return [name for name in slices.SLICES if name not in lacking] + slices.features(self.items)

    def confusions(self, of: Literal["label", "tag"] = "label") -> pl.DataFrame:
        """How often each gold label or tag was taken for each other one."""
        if of == "tag" and (changes := self.table.rows["supertags"].drop_nulls()).len():
            sides = changes.str.split("|").explode().str.split_exact("→", 1).struct.unnest()
            found = slices.confusions(sides.rename({"field_0": "gold", "field_1": "system"}), "")
            queries = [f"supertags={literal(f'{g}→{s}')}" for g, s, *_ in found.rows()]
            return found.with_columns(query=pl.Series(queries, dtype=pl.String))
        if of == "tag" and self.formalism.name != "labels":
            tags = self.table.rows.filter(base="tag").select(gold="gold.tag", system="system.tag")
            return slices.confusions(tags, "base:tag gold.tag={} system.tag={}")
        labels = self.items.select(gold="label", system="confused_with")
        return slices.confusions(labels, "item.label={} item.confused_with={}")

    @property
    def items(self) -> pl.DataFrame:
        """Every bracket or arc: correct, missing or extra."""
        return self._items_and_tags[0]

    @cached_property
    def table(self) -> Searchable:
        errors, sentences = self._tables(partial(error_tables, self.convention, self.scheme))
        context = with_documents(sentences).rechunk()
        rows = errors.hstack(context.drop("sentence")[errors["sentence"] - 1])
        rows = rows.with_columns(base="class", word=pl.coalesce("gold.word", "system.word"))
        classes = [*CLASSES, *(self._user_classes.queries if self._user_classes else ())]
        closed = {"class": classes, "base": list(CLASSES), "direction": ["high", "low"]}
        closed["blame"] = list(BLAME)
        closed["fault"] = ["none", *map(str, Fault)]
        rows = rows if self.oracle else rows.drop("blame")
        table = Searchable(self._mark_unseen(rows), context, self._side, lambda: self.items, closed)
        if self._user_classes:
            table.rows = table.rows.with_columns(self._user_classes.column(table))
        table.marks = self._marks
        return table

    @cached_property
    def corpus(self) -> Corpus:
        """The gold side alone."""
        assert self.table.sentences is not None
        return Corpus(self.gold, lambda n: self._side(n, "gold"), self.table.sentences)

    @cached_property
    def ledger(self) -> Ledger:
        """The verdicts on this treebank. The store is opened only if they are asked for."""

        return Ledger.of(self.corpus, self.settings)

    def _marks(self) -> pl.DataFrame:

        return self.verdicts.on_errors(self) if self.verdicts else error_marks(self.ledger, self)

    @cached_property
    def _items_and_tags(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        items, tags = self._tables(partial(item_tables, self.convention, self.scheme))
        return self._mark_unseen(items), self._mark_unseen(tags)

    def _tables(self, make: Callable[[Explained], Tables]) -> Tables:
        firsts, seconds = zip(*self.map(make, self.progress))
        return pl.concat(firsts, rechunk=False), pl.concat(seconds, rechunk=False)

    def _mark_unseen(self, table: pl.DataFrame) -> pl.DataFrame:
        if self._vocabulary is None:
            return table
        return table.with_columns(unseen=~pl.col("word").is_in(self._vocabulary.implode()))

    def _side(self, number: int, side: Side) -> Sentence:
        pair = self.pair(number)
        return (pair.written_gold or pair.gold) if side == "gold" else pair.system

    def draw(self, error: Error, width: int = 100) -> str:
        """An error's explanation and the part of both analyses that holds it, as plain text."""

        lines = draw_in(self, error, width)
        return "\n".join(line.plain.rstrip() for line in lines)

    def trees(self, sentence: int) -> tuple[Any, Any]:
        """A sentence's gold and system analyses as `nltk.Tree`s."""

        return nltk_tree(self._side(sentence, "gold")), nltk_tree(self._side(sentence, "system"))

    def _summary(self) -> Any:

        remarks = [] if self.errors else [text(without_errors(self))]
        return summary(self.score, self.errors.by_class(), *remarks)

    def __repr__(self) -> str:

        return as_text(self._summary())

    def _repr_html_(self) -> str:

        return as_html(self._summary())


class Errors(Sequence[Error]):
    """Some of an analysis's errors. `frame` has a row for each, and a column for each field."""

    def __init__(
        self, analysis: Evaluation, frame: pl.DataFrame, hints: Sequence[str] = ()
    ) -> None:
        self.evaluation = self.analysis = analysis
        self.frame = frame
        self.hints = hints  # about values in the query that occur nowhere

    def where(self, query: str) -> Errors:
        condition, hints = self.analysis.table.condition(query)
        return Errors(self.analysis, self.frame.filter(condition), hints)

    @property
    def cost(self) -> float:
        return float(self.frame["cost"].sum())

    def by_class(self) -> list[ClassTotal]:
        """The number and cost of the errors in each class, the costliest first."""
        items = (pl.col("missing") + pl.col("extra")).sum()
        blame = BLAME if "blame" in self.frame else ()
        split = (pl.col("cost").filter(pl.col("blame") == who).sum().alias(who) for who in blame)
        totals = self.frame.group_by("class").agg(pl.len(), items, pl.sum("cost"), *split)
        return costliest_first(
            ClassTotal(name, errors, owned, cost, dict(zip(blame, costs)))
            for name, errors, owned, cost, *costs in totals.rows()
        )

    def subjects(self) -> Iterator[tuple[int, Subject]]:
        """Each error's sentence, and the error as the subject of a verdict."""

        comparison = self.analysis
        for error in self:
            pair = comparison.pair(error.sentence)
            yield error.sentence, Subject.of_error(pair, error, comparison.scheme.tag_layer)

    def __len__(self) -> int:
        return self.frame.height

    @overload
    def __getitem__(self, index: int) -> Error: ...
    @overload
    def __getitem__(self, index: slice) -> Errors: ...
    def __getitem__(self, index: int | slice) -> Error | Errors:
        if isinstance(index, slice):
            return Errors(self.analysis, self.frame[index])
        return self._error(*(self.frame[name][index] for name in ("sentence", "id", "class")))

    def __iter__(self) -> Iterator[Error]:
        return (
            self._error(*row) for row in self.frame.select("sentence", "id", "class").iter_rows()
        )

    def _error(self, sentence: int, id: str, class_: str) -> Error:
        error = next(e for e in self.analysis.errors_in(sentence) if e.id == id)
        return error if error.class_ == class_ else replace(error, class_=class_)

    def _brief(self) -> pl.DataFrame:
        return self.frame.select("sentence", "class", "cost", "explanation")

    def __repr__(self) -> str:
        with pl.Config(fmt_str_lengths=200, float_precision=3):
            return repr(self._brief())

    def _repr_html_(self) -> str:
        with pl.Config(fmt_str_lengths=200, float_precision=3):
            return self._brief()._repr_html_()


def vocabulary(settings: Settings) -> pl.Series:
    words = {word for sentence in settings.training() for word in sentence.words}
    return pl.Series(list(words), dtype=pl.String)
