"""Scores for parts of the data, and confusions. Each row has the query for its errors."""

import polars as pl

from misparse.core.analysis.query.grammar import QueryError, literal
from misparse.core.support.text import did_you_mean

SLICES = {
    "label": "relation or phrase label",
    "tag": "gold tag of the dependent, or of the phrase's head word",
    "construction": "construction, the most often lost first",
    "predicate": "predicate's lemma",
    "len": "sentence length",
    "distance": "arc length, or words in the bracket",
    "direction": "the side of its head that the word or phrase is on",
    "depth": "depth in the tree",
    "doc": "document",
    "genre": "genre",
    "file": "gold file",
    "unseen": "whether the training data lacks the word",
}
OF_SENTENCE = ("len", "doc", "genre", "file")
BINS = {
    "len": [1, 11, 21, 31, 41, 61],
    "distance": [1, 2, 3, 4, 7, 11, 21],
    "depth": [*range(1, 9), 11],
}


def features(items: pl.DataFrame) -> list[str]:
    names = items["feats"].unique().str.extract_all(r"[^|=]+=").explode().drop_nulls()
    return sorted(names.str.strip_suffix("=").unique())


def slice_scores(
    by: str, items: pl.DataFrame, tags: pl.DataFrame, sentences: pl.DataFrame
) -> pl.DataFrame:
    """The main metric for each value of a field; tag accuracy too, where words have the field."""
    if by == "unseen" and by not in items.columns:
        raise QueryError("unseen needs the training data: give it with --train")
    if by not in SLICES and by not in (names := features(items)):
        choices = [*SLICES, *names]
        advice = did_you_mean(by, choices) or f"; try {', '.join(choices)}"
        raise QueryError(f"cannot slice by {by}{advice}")
    if by in OF_SENTENCE:
        values = sentences[by]
        items, tags = (t.with_columns(values.gather(t["sentence"] - 1)) for t in (items, tags))
    status, correct = pl.col("status"), pl.col("correct")
    table = (
        items.select(status, value=value_of(by))
        .group_by("value")
        .agg(
            correct=(status == "correct").sum(),
            gold=(status != "extra").sum(),
            system=(status != "missing").sum(),
        )
    )
    table = table.with_columns(
        precision=(100 * correct / pl.col("system")).fill_nan(0),
        recall=(100 * correct / pl.col("gold")).fill_nan(0),
        f1=200 * correct / (pl.col("gold") + pl.col("system")),
    )
    if by in tags.columns or by not in SLICES:
        accuracy = (
            tags.select("right", value=value_of(by))
            .group_by("value")
            .agg(tag_accuracy=100 * pl.col("right").mean())
        )
        table = table.join(accuracy, on="value", how="left")
    table = table.drop_nulls("value")
    if by in BINS:
        table = table.sort(pl.col("value").str.extract(r"(\d+)").cast(int))
    elif by == "construction":
        table = table.sort(pl.col("correct").cast(int) - pl.col("gold"), "value")
    else:
        table = table.sort("gold", "value", descending=[True, False])
    queries = [query_for(by, value) for value in table["value"]]
    return table.with_columns(query=pl.Series(queries, dtype=pl.String))


def value_of(by: str) -> pl.Expr:
    if by in BINS:
        starts = BINS[by]
        value = pl.lit(None, pl.String)
        for start, after in zip(starts, [*starts[1:], None]):
            name = str(start) if after == start + 1 else f"{start}..{after - 1 if after else ''}"
            value = pl.when(pl.col(by) >= start).then(pl.lit(name)).otherwise(value)
        return value
    if by == "unseen":
        return pl.when(pl.col(by)).then(pl.lit("yes")).otherwise(pl.lit("no"))
    if by in SLICES:
        return pl.col(by)
    return pl.col("feats").str.extract(f"(?:^|\\|){pl.escape_regex(by)}=([^|]+)")


def query_for(by: str, value: str) -> str:
    field = by if by in OF_SENTENCE else f"item.{by}"
    if by not in SLICES:
        feature = pl.escape_regex(f"{by}={value}").replace("/", "\\/")
        return f"item.feats:/(^|\\|){feature}($|\\|)/"
    return f"{field}:{value}" if by in BINS else f"{field}={literal(value)}"


def confusions(pairs: pl.DataFrame, template: str) -> pl.DataFrame:
    """Counts of the pairs in a gold and a system column, the commonest first."""
    table = pairs.drop_nulls().group_by("gold", "system").len("count")
    table = table.sort("count", "gold", "system", descending=[True, False, False])
    queries = [template.format(literal(gold), literal(system)) for gold, system, _ in table.rows()]
    return table.with_columns(query=pl.Series(queries, dtype=pl.String))
