"""Turns doubts about single decisions into a ranked and varied list of places."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import polars as pl

from misparse.core.analysis.evaluation import Evaluation
from misparse.core.errors.syntax import Decision
from misparse.core.review.suspects.decisions import PLACE
from misparse.core.review.suspects.proposals import errors_by_words


def best_first(rows: pl.DataFrame) -> pl.DataFrame:
    """Sort by score. Ties are broken so that the order is always the same."""
    return rows.sort(-pl.col("score"), *PLACE, "decision", "alternative")


def rank(doubts: pl.DataFrame, evaluations: Sequence[Evaluation]) -> pl.DataFrame:
    """Return a row for each suspect, given the best doubt about each decision, best first."""
    # A word is as suspect as all its decisions together.
    place = [*PLACE, "is_phrase"]
    places = doubts.with_columns(is_phrase=pl.col("decision") == Decision.BRACKET)
    places = places.with_columns(pl.sum("score").over(place).round(6))
    places = best_first(places.unique(place, keep="first", maintain_order=True))
    # The brackets that one parser error would change are one suspect.
    causes = parser_errors(places, evaluations)
    places = places.filter(causes.is_null() | causes.is_first_distinct())
    # Repeats of one change to one word fold behind the best of them.
    change = ["decision", "value", "alternative"]
    repeats = pl.concat_list("sentence", pl.col("start") + 1).slice(1)
    places = places.group_by("form", *change, maintain_order=True).agg(
        pl.first(*PLACE, "score"), repeats=repeats
    )
    # A change counts for less each time that it recurs with another word.
    occurrence = pl.int_range(1, pl.len() + 1).over(change)
    return places.with_columns(pl.col("score") - occurrence.log() / 2)


def parser_errors(places: pl.DataFrame, evaluations: Sequence[Evaluation]) -> pl.Series:
    """Return for each phrase that a parser disputes the id of that parser's error."""
    ids: list[str | None] = [None] * places.height
    disputed = places.with_row_index().filter("is_phrase", pl.col("system").is_not_null())
    rows = disputed.sort("system", "sentence").select("system", "sentence", "start", "end", "index")
    # Each sentence is explained only once.
    for (system, number), in_sentence in groupby(rows.iter_rows(), key=itemgetter(0, 1)):
        errors = errors_by_words(evaluations[system], number)
        for _, _, start, end, index in in_sentence:
            if error := errors.get((start, end)):
                ids[index] = error.id
    return pl.Series(ids, dtype=pl.String)
