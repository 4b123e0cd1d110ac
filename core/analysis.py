"""A comparison with its errors indexed: what the browser shows and the Python API returns."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal, overload

import polars as pl

from misparse.core.comparison import Comparison, Explained
from misparse.core.corpus import Corpus
from misparse.core.explain.classes import BLAME, CLASSES
from misparse.core.explain.error import Error
from misparse.core.formalisms import FORMALISMS
from misparse.core.index import slices
from misparse.core.index.classes import UserClasses
from misparse.core.index.grammar import literal
from misparse.core.index.items import item_tables
from misparse.core.index.query import Searchable
from misparse.core.index.tables import error_tables, with_documents
from misparse.core.model import Fault, Sentence, Side
from misparse.core.score.convention import Metric
from misparse.core.score.layers import without_errors
from misparse.core.score.scoring import Progress
from misparse.core.settings import Settings
from misparse.core.totals import ClassTotal, costliest_first

if TYPE_CHECKING:
    from misparse.core.review.ledger import Ledger
    from misparse.core.review.verdict import Subject

Tables = tuple[pl.DataFrame, pl.DataFrame]
STRUCTURAL = ["construction", "predicate", "distance", "direction", "depth"]  # not all have these


class Analysis:
    """The scores and errors of one system against one gold treebank."""

    def __init__(
        self, comparison: Comparison, settings: Settings, progress: Progress | None = None
    ) -> None:
        self.comparison = comparison
        self.settings = settings
        self.score = comparison.score
        self.notes = comparison.notes
        self.progress = progress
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
        lacking += ["label"] * (FORMALISMS[self.comparison.formalism].picture == "tags")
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
        if of == "tag" and self.comparison.formalism != "labels":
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
        errors, sentences = self._tables(
            partial(error_tables, self.comparison.convention, self.comparison.scheme)
        )
        context = with_documents(sentences).rechunk()
        rows = errors.hstack(context.drop("sentence")[errors["sentence"] - 1])
        rows = rows.with_columns(base="class", word=pl.coalesce("gold.word", "system.word"))
        classes = [*CLASSES, *(self._user_classes.queries if self._user_classes else ())]
        closed = {"class": classes, "base": list(CLASSES), "direction": ["high", "low"]}
        closed["blame"] = list(BLAME)
        closed["fault"] = ["none", *map(str, Fault)]
        rows = rows if self.comparison.oracle else rows.drop("blame")
        table = Searchable(self._mark_unseen(rows), context, self._side, lambda: self.items, closed)
        if self._user_classes:
            table.rows = table.rows.with_columns(self._user_classes.column(table))
        table.marks = self._marks
        return table

    @cached_property
    def corpus(self) -> Corpus:
        """The gold side alone."""
        assert self.table.sentences is not None
        return Corpus(self.comparison.gold, lambda n: self._side(n, "gold"), self.table.sentences)

    @cached_property
    def ledger(self) -> Ledger:
        """The verdicts on this treebank. The store is opened only if they are asked for."""
        from misparse.core.review.ledger import Ledger

        return Ledger.of(self.corpus, self.settings)

    def _marks(self) -> pl.DataFrame:
        from misparse.core.review.tables import error_marks

        return error_marks(self.ledger, self.comparison)

    @cached_property
    def _items_and_tags(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        comparison = self.comparison
        items, tags = self._tables(partial(item_tables, comparison.convention, comparison.scheme))
        return self._mark_unseen(items), self._mark_unseen(tags)

    def _tables(self, make: Callable[[Explained], Tables]) -> Tables:
        firsts, seconds = zip(*self.comparison.map(make, self.progress))
        return pl.concat(firsts, rechunk=False), pl.concat(seconds, rechunk=False)

    def _mark_unseen(self, table: pl.DataFrame) -> pl.DataFrame:
        if self._vocabulary is None:
            return table
        return table.with_columns(unseen=~pl.col("word").is_in(self._vocabulary.implode()))

    def _side(self, number: int, side: Side) -> Sentence:
        pair = self.comparison.pair(number)
        return (pair.written_gold or pair.gold) if side == "gold" else pair.system

    def draw(self, error: Error, width: int = 100) -> str:
        """An error's explanation and the part of both analyses that holds it, as plain text."""
        from misparse.core.draw import draw_in

        lines = draw_in(self.comparison, error, width)
        return "\n".join(line.plain.rstrip() for line in lines)

    def trees(self, sentence: int) -> tuple[Any, Any]:
        """A sentence's gold and system analyses as `nltk.Tree`s."""
        from misparse.core.index.tgrep import nltk_tree

        return nltk_tree(self._side(sentence, "gold")), nltk_tree(self._side(sentence, "system"))

    def _summary(self) -> Any:
        from misparse.core.draw.canvas import text
        from misparse.core.draw.summary import summary

        remarks = [] if self.errors else [text(without_errors(self.comparison))]
        return summary(self.score, self.errors.by_class(), *remarks)

    def __repr__(self) -> str:
        from misparse.core.draw.summary import as_text

        return as_text(self._summary())

    def _repr_html_(self) -> str:
        from misparse.core.draw.summary import as_html

        return as_html(self._summary())


class Errors(Sequence[Error]):
    """Some of an analysis's errors. `frame` has a row for each, and a column for each field."""

    def __init__(self, analysis: Analysis, frame: pl.DataFrame, hints: Sequence[str] = ()) -> None:
        self.analysis = analysis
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
        from misparse.core.review.verdict import Subject

        comparison = self.analysis.comparison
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
        error = next(e for e in self.analysis.comparison.errors_in(sentence) if e.id == id)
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
