"""Scores for parts of the data, and confusions. Each row has the query that finds its errors."""

from collections.abc import Callable
from itertools import pairwise

import polars as pl

from misparse.core.analysis.query.grammar import QueryError, literal
from misparse.core.analysis.tables.builder import with_plain_strings
from misparse.core.errors.scored_items import Status
from misparse.core.support.text import did_you_mean

# What each field slices by. Any feature, such as Case, is a field too.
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
# The fields that an item has only in some formalisms.
OF_STRUCTURE = ("construction", "predicate", "distance", "direction", "depth")
# Numbers are grouped into ranges, which start at these.
BINS = {
    "len": [1, 11, 21, 31, 41, 61],
    "distance": [1, 2, 3, 4, 7, 11, 21],
    "depth": [1, 2, 3, 4, 5, 6, 7, 8, 11],
}


def features(items: pl.DataFrame) -> list[str]:
    """Return the names of the features that the items' words have."""
    feats = items["feats"].unique().cast(pl.String)
    names = feats.str.extract_all(r"[^|=]+=").explode().drop_nulls()
    return sorted(names.str.strip_suffix("=").unique())


def with_sentence_field(table: pl.DataFrame, field: pl.Series) -> pl.DataFrame:
    """Return a table of items or tags with one more column, from the table of sentences."""
    return table.with_columns(field.gather(table["sentence"] - 1))


def slice_scores(by: str, items: pl.DataFrame, tags: pl.DataFrame) -> pl.DataFrame:
    """Return the main metric for each value of a field, with tag accuracy where it applies."""
    check_field(by, items)
    status, correct = pl.col("status"), pl.col("correct")
    table = items.group_by(value=value_of(by)).agg(
        correct=(status == Status.CORRECT).sum(),
        gold=(status != Status.EXTRA).sum(),
        system=(status != Status.MISSING).sum(),
    )
    table = table.drop_nulls("value").with_columns(
        precision=(100 * correct / pl.col("system")).fill_nan(0),
        recall=(100 * correct / pl.col("gold")).fill_nan(0),
        f1=200 * correct / (pl.col("gold") + pl.col("system")),
    )
    is_feature = by not in SLICES
    if is_feature or by in tags.columns:
        accuracy = tags.group_by(value=value_of(by)).agg(tag_accuracy=100 * pl.col("right").mean())
        table = table.join(accuracy, on="value", how="left")
    table = in_order(by, table.cast({"value": pl.String}))
    queries = [query_for(by, value) for value in table["value"]]
    return table.with_columns(query=pl.Series(queries, dtype=pl.String))


def check_field(by: str, items: pl.DataFrame) -> None:
    """Raise QueryError unless the items can be sliced by a field."""
    if by == "unseen" and by not in items.columns:
        raise QueryError("unseen needs the training data: give it with --train")
    if by in SLICES:
        return
    choices = [*SLICES, *features(items)]
    if by not in choices:
        advice = did_you_mean(by, choices) or f"; try {', '.join(choices)}"
        raise QueryError(f"cannot slice by {by}{advice}")


def value_of(by: str) -> pl.Expr:
    """Return the name of the slice that each row belongs to."""
    if by in BINS:
        value = pl.lit(None, pl.String)
        for start, name in bin_names(BINS[by]).items():
            value = pl.when(pl.col(by) >= start).then(pl.lit(name)).otherwise(value)
        return value
    if by == "unseen":
        return pl.when(pl.col(by)).then(pl.lit("yes")).otherwise(pl.lit("no"))
    if by in SLICES:
        return pl.col(by)
    return pl.col("feats").cast(pl.String).str.extract(f"(?:^|\\|){pl.escape_regex(by)}=([^|]+)")


def bin_names(starts: list[int]) -> dict[int, str]:
    """Return each range as a query writes it, such as `3`, `4..6` or `21..`, by its start."""
    names = {}
    for start, after in pairwise(starts):
        names[start] = str(start) if after == start + 1 else f"{start}..{after - 1}"
    names[starts[-1]] = f"{starts[-1]}.."
    return names


def in_order(by: str, table: pl.DataFrame) -> pl.DataFrame:
    """Sort slices: ranges from the lowest, constructions by their losses, and the rest by size."""
    if by in BINS:
        return table.sort(pl.col("value").str.extract(r"(\d+)").cast(int))
    if by == "construction":
        return table.sort(pl.col("gold") - pl.col("correct"), "value", descending=[True, False])
    return table.sort("gold", "value", descending=[True, False])


def query_for(by: str, value: str) -> str:
    """Return the query for the errors of one slice."""
    if by not in SLICES:
        feature = pl.escape_regex(f"{by}={value}").replace("/", "\\/")
        return f"item.feats:/(^|\\|){feature}($|\\|)/"
    field = by if by in OF_SENTENCE else f"item.{by}"
    return f"{field}:{value}" if by in BINS else f"{field}={literal(value)}"


def label_confusions(items: pl.DataFrame) -> pl.DataFrame:
    """Return how often each gold label was taken for each other one."""
    return confusions(
        items.select(gold="label", system="confused_with"),
        lambda gold, system: f"item.label={literal(gold)} item.confused_with={literal(system)}",
    )


def tag_confusions(errors: pl.DataFrame) -> pl.DataFrame:
    """Return the same for tags or, if any errors follow from wrong supertags, for those."""
    changes = errors["supertags"].drop_nulls().cast(pl.String)
    if changes.is_empty():
        return confusions(
            errors.filter(base="tag").select(gold="gold.tag", system="system.tag"),
            lambda gold, system: f"base:tag gold.tag={literal(gold)} system.tag={literal(system)}",
        )
    sides = changes.str.split("|").explode().str.split_exact("→", 1)
    return confusions(
        sides.struct.rename_fields(["gold", "system"]).struct.unnest(),
        lambda gold, system: f"supertags={literal(f'{gold}→{system}')}",
    )


def confusions(pairs: pl.DataFrame, query_of: Callable[[str, str], str]) -> pl.DataFrame:
    """Count the pairs of values in a `gold` and a `system` column, the commonest first."""
    table = with_plain_strings(pairs.drop_nulls().group_by("gold", "system").len("count"))
    table = table.sort("count", "gold", "system", descending=[True, False, False])
    queries = [query_of(gold, system) for gold, system, _ in table.rows()]
    return table.with_columns(query=pl.Series(queries, dtype=pl.String))
