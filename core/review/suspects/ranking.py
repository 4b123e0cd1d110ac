"""Turns doubts about single decisions into a ranked and varied list of places."""

from collections.abc import Sequence

import polars as pl

from misparse.core.analysis.evaluation import Evaluation
from misparse.core.errors.syntax import Decision
from misparse.core.review.suspects.decisions import PLACE
from misparse.core.review.suspects.proposals import error_at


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
    ids = []
    rows = places.select(*PLACE, "is_phrase", "system").rows()
    for number, start, end, is_phrase, system in rows:
        error = None
        if is_phrase and system is not None:
            error = error_at(evaluations[system], number, start, end)
        ids.append(error.id if error else None)
    return pl.Series(ids, dtype=pl.String)
