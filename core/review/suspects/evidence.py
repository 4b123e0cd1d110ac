"""Weighs each gold decision against its alternatives.

Each kind of evidence is a logarithm of odds, so the kinds add up:

- in each context, how often the rest of the treebank has the alternative, against gold's value;
- the share of parsers that have the alternative, less the share that side with gold;
- how seldom gold's configuration occurs at all.
"""

import polars as pl

from misparse.core.review.suspects.facts import CONFIGURATION, CONTEXTS, Context

PARSERS = 4.2  # parsers that all agree, in a sentence that they otherwise get right
RARE = 20  # a configuration seen less often than this starts to count
PLACE = ["sentence", "start", "end"]


def weigh(facts: pl.DataFrame, decision: str, votes: pl.DataFrame) -> pl.DataFrame:
    """A row for each doubtful decision and `alternative` to it, with a `score`.

    `votes` has a row for each system at each place, with its `alternative`. Sentences with
    negative numbers are training data: they give evidence, and are never suspected.
    """
    contexts, configuration = CONTEXTS[decision], CONFIGURATION[decision]
    facts = facts.drop_nulls(decision).with_columns(
        value=decision,
        rarity=pl.when(pl.col(configuration[1]).is_not_null()).then(pl.len().over(configuration)),
        habit=pl.len().over("form", *configuration),
    )
    tables = [facts.drop_nulls(c.columns).group_by(*c.columns, "value").len("n") for c in contexts]
    gold = facts.filter(pl.col("sentence") > 0)
    proposals = [votes.select(*PLACE, "alternative")]
    for context, table in zip(contexts, tables):
        commonest = table.sort("n", "value").unique(context.columns, keep="last")
        if decision == "head":  # only a neighbour is the same word in both places
            commonest = commonest.filter(pl.col("value").is_in(["-1", "1"]))
        commonest = commonest.select(*context.columns, alternative="value")
        proposals.append(gold.join(commonest, on=context.columns).select(*PLACE, "alternative"))
    rows = gold.join(pl.concat(proposals).unique(), on=PLACE)
    rows = rows.filter(pl.col("alternative") != pl.col("value"))
    if decision == "head":  # the first and last word each lack a neighbour
        step = pl.col("alternative")
        rows = rows.filter(
            (step != "-1") | (pl.col("before") != ""), (step != "1") | (pl.col("after") != "")
        )
    odds = []
    for n, (context, table) in enumerate(zip(contexts, tables)):
        rows = count(rows, table, context, "alternative", f"for_{n}")
        rows = count(rows, table, context, "value", f"against_{n}")
        # The item itself is among those counted against the alternative, and stands for the prior.
        ratio = (pl.col(f"for_{n}") + 1) / pl.col(f"against_{n}").clip(1)
        # An idiom breaks the general pattern every time, so a word's own habit outweighs that.
        odds.append(ratio.log() / (1 if context.lexical else pl.col("habit").sqrt()))
    rarity = (RARE / pl.col("rarity")).log().clip(0).fill_null(0)
    # Contexts overlap, and so count for half.
    score = pl.sum_horizontal(odds) / 2 + pl.col("parsers") + rarity
    rows = with_parsers(rows, gold, votes).with_columns(
        score=score.round(6), decision=pl.lit(decision)
    )
    # Rarity alone proposes nothing: something must speak for the alternative.
    backed = pl.max_horizontal(odds) > 0
    return rows.filter(pl.col("score") > 0, backed | (pl.col("agreeing") > 0))


def count(
    rows: pl.DataFrame, table: pl.DataFrame, context: Context, of: str, name: str
) -> pl.DataFrame:
    table = table.rename({"value": of, "n": name})
    joined = rows.join(table, on=[*context.columns, of], how="left")
    return joined.with_columns(pl.col(name).fill_null(0))


def with_parsers(rows: pl.DataFrame, gold: pl.DataFrame, votes: pl.DataFrame) -> pl.DataFrame:
    """Parsers are trusted as far as they agree with gold on the rest of the sentence."""
    systems = max(votes["system"].n_unique(), 1)
    tally = votes.group_by(*PLACE, "alternative").agg(pl.min("system"), agreeing=pl.len())
    siding = tally.select(*PLACE, value="alternative", siding="agreeing")
    right = (pl.col("alternative") == pl.col("value")).sum()
    trust = votes.join(gold.select(*PLACE, "value"), on=PLACE).group_by("sentence")
    rows = (
        rows.join(tally, on=[*PLACE, "alternative"], how="left")
        .join(siding, on=[*PLACE, "value"], how="left")
        .join(trust.agg(trust=(right + systems) / (pl.len() + systems)), on="sentence", how="left")
        .with_columns(pl.col("agreeing", "siding", "trust").fill_null(0).cast(pl.Float64))
    )
    margin = (pl.col("agreeing") - pl.col("siding")) / systems
    return rows.with_columns(parsers=PARSERS * pl.col("trust") ** 2 * margin)


def weigh_violations(violations: pl.DataFrame, applies: dict[str, int]) -> pl.DataFrame:
    """A broken rule counts by the odds that the treebank keeps it, and at least a little."""
    broken = pl.len().over("rule")
    kept = pl.col("rule").replace_strict(applies, return_dtype=pl.Float64) - broken
    return violations.select(
        "sentence",
        "rule",
        start=pl.col("position") - 1,
        end="position",
        form=pl.col("word").str.to_lowercase(),
        value="has",
        alternative=pl.coalesce("should", "rule"),
        decision=pl.lit("rule"),
        score=((kept + 1) / broken).log().clip(0.5).round(6),
    )
