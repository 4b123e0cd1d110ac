"""From doubts about single decisions to a varied list of places."""

from collections.abc import Sequence

import polars as pl

from misparse.core.analysis.aligned import AlignedCorpus
from misparse.core.review.suspects.evidence import PLACE
from misparse.core.review.suspects.reasons import error_at


def best_first(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.sort(-pl.col("score"), *PLACE, "decision", "alternative")


def rank(doubts: pl.DataFrame, systems: Sequence[AlignedCorpus]) -> pl.DataFrame:
    """A word is as suspect as all its decisions together. Repeats fold behind their best."""
    place = [*PLACE, "is_phrase"]
    places = doubts.with_columns(is_phrase=pl.col("decision") == "bracket")
    places = places.with_columns(pl.sum("score").over(place).round(6))
    places = best_first(places.unique(place, keep="first", maintain_order=True))
    # The brackets that one parser error would change are one suspect.
    errors = (
        error_at(systems[system], *at) if is_phrase and system is not None else None
        for *at, is_phrase, system in places.select(*place, "system").rows()
    )
    causes = pl.Series([error and error.id for error in errors], dtype=pl.String)
    places = places.filter(causes.is_null() | causes.is_first_distinct())
    kind = ["decision", "value", "alternative"]
    repeats = pl.concat_list("sentence", pl.col("start") + 1).slice(1)
    places = places.group_by("form", *kind, maintain_order=True).agg(
        pl.first(*PLACE, "score"), repeats=repeats
    )
    # The more of one kind there are above it, the less news a suspect is.
    return places.with_columns(pl.col("score") - pl.int_range(1, pl.len() + 1).over(kind).log() / 2)
