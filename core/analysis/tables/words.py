"""The table of words, which rules and suspects work on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

import polars as pl

from misparse.core.analysis.tables.builder import Schema, TableBuilder
from misparse.core.errors.syntax import Syntax
from misparse.core.model.items import ROOT
from misparse.core.model.sentence import Sentence
from misparse.core.schemes import Scheme


class WordColumns(NamedTuple):
    """The fields by which every table describes a word. Each has a value for each word."""

    word: Sequence[str]
    tag: Sequence[str]  # of the treebank's main layer
    upos: Sequence[str]
    xpos: Sequence[str]
    lemma: Sequence[str]
    feats: Sequence[str]

    @classmethod
    def of(cls, sentence: Sentence, scheme: Scheme) -> WordColumns:
        tags = sentence.layer(scheme.tag_layer)
        upos = [scheme.upos.get(tag, tag) for tag in tags] if scheme.upos else tags
        layer = sentence.layer
        return cls(sentence.words, tags, upos, layer("xpos"), layer("lemma"), layer("feats"))


WORD_FIELDS = ("label", *WordColumns._fields)
WORDS: Schema = {
    "sentence": pl.Int32,
    "position": pl.Int32,  # from 1
    **dict.fromkeys(WordColumns._fields, pl.Categorical),
    # The fields of WordSyntax, in its order. They are null where a formalism has no such thing.
    "label": pl.Categorical,
    "head.position": pl.Int32,  # 0 for the root
    "child.label": pl.Categorical,
    "predicate": pl.Categorical,
    "overlap": pl.Boolean,
    "outer_label": pl.Categorical,
    "ends_phrase": pl.Boolean,
}
POSITION, HEAD_POSITION = pl.col("position"), pl.col("head.position")


def word_table(sentences: Iterable[Sentence], syntax: Syntax, scheme: Scheme) -> pl.DataFrame:
    """Return a row for each word of some sentences, which are numbered from 1."""
    table = TableBuilder(WORDS)
    for number, sentence in enumerate(sentences, 1):
        length = len(sentence.words)
        place = [number] * length, range(1, length + 1)
        table.extend(
            zip_longest(*place, *WordColumns.of(sentence, scheme), *syntax.words(sentence))
        )
    # A sentence counts its heads from 0.
    head_position = pl.when(HEAD_POSITION >= ROOT).then(HEAD_POSITION + 1)
    return table.frame().with_columns(head_position).rechunk()


def of_previous(column: pl.Expr) -> pl.Expr:
    """Return a column's value for the word before, or null at the start of a sentence."""
    return pl.when(POSITION > 1).then(column.shift(1))


def of_next(column: pl.Expr) -> pl.Expr:
    """Return a column's value for the word after, or null at the end of a sentence."""
    return pl.when(POSITION.shift(-1) > 1).then(column.shift(-1))


def of_head(column: pl.Expr) -> pl.Expr:
    """Return a column's value for each word's head, or null if it has none."""
    row = pl.int_range(pl.len())
    return column.gather(pl.when(HEAD_POSITION > 0).then(row + HEAD_POSITION - POSITION))


def over_dependents(words: pl.DataFrame, summary: pl.Expr) -> pl.Series:
    """Return a summary of each word's dependents, or null for a word that has none."""
    dependents = words.filter(HEAD_POSITION > 0).group_by("sentence", position=HEAD_POSITION)
    summaries = dependents.agg(summary=summary.cast(pl.Categorical))
    places = words.select("sentence", "position")
    joined = places.join(summaries, on=["sentence", "position"], how="left", maintain_order="left")
    return joined["summary"]


def count_sisters() -> pl.Expr:
    """Return how many other dependents of each word's head have the same label."""
    return pl.len().over("sentence", "head.position", "label").cast(pl.Int32) - 1


def with_query_fields(words: pl.DataFrame, training_tags: pl.DataFrame | None) -> pl.DataFrame:
    """Return a table of words with every field that a query about words can name."""
    shared = [*WORD_FIELDS, "child.label", "predicate"]  # also under prev., next. and head.
    if training_tags is not None:
        words = words.join(training_tags, on="word", how="left", maintain_order="left")
        words = words.with_columns(unseen=pl.col("train.tag").is_null())
        shared.append("unseen")
    from_heads = over_dependents(words, pl.col("label").cast(pl.String).str.join("|"))
    words = words.with_columns(pl.col("child.label").fill_null(from_heads).fill_null(""))
    repeats = {labels: repeated_in(labels) for labels in words["child.label"].unique()}
    direction = (
        pl.when(HEAD_POSITION == 0)
        .then(pl.lit("root"))
        .when(POSITION < HEAD_POSITION)
        .then(pl.lit("left"))
        .when(POSITION > HEAD_POSITION)
        .then(pl.lit("right"))
    )
    return words.drop("outer_label", "ends_phrase").with_columns(
        of_previous(pl.col(shared)).name.prefix("prev."),
        of_next(pl.col(shared)).name.prefix("next."),
        of_head(pl.col(shared)).name.prefix("head."),
        overlap=pl.col("overlap").fill_null(False),
        sisters=count_sisters(),
        repeated=pl.col("child.label").replace_strict(repeats, return_dtype=pl.Categorical),
        direction=direction.cast(pl.Categorical),
    )


def repeated_in(labels: str) -> str:
    """Return those of some labels that occur more than once. Both lists have `|` between."""
    return "|".join(label for label, count in Counter(labels.split("|")).items() if count > 1)


def training_tag_table(sentences: Iterable[Sentence], scheme: Scheme) -> pl.DataFrame:
    """Return each word of the training data, with all the tags that it has there."""
    tags_of: dict[str, set[str]] = {}
    for sentence in sentences:
        for word, tag in zip(sentence.words, sentence.layer(scheme.tag_layer)):
            tags_of.setdefault(word, set()).add(tag)
    table = TableBuilder({"word": pl.Categorical, "train.tag": pl.Categorical})
    table.extend((word, "|".join(sorted(tags))) for word, tags in tags_of.items())
    return table.frame()
