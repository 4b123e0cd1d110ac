"""Weighs each of gold's decisions against its alternatives.

A *doubt* is a row for one decision and one `alternative` to gold's `value`, with a `score`.
Each kind of evidence is a logarithm of odds, so the kinds add up:

- in each context, how often the rest of the treebank has the alternative, against gold's value;
- the share of parsers that have the alternative, less the share that side with gold;
- how seldom gold's configuration occurs at all.
"""

import polars as pl

from misparse.core.analysis.tables.builder import with_plain_strings
from misparse.core.errors.syntax import Decision
from misparse.core.review.rules.rulebook import Violations
from misparse.core.review.suspects.contexts import (
    CONTEXTS,
    PHRASE_CONFIGURATION,
    WORD_CONFIGURATION,
    Context,
)
from misparse.core.review.suspects.decisions import NEXT_WORD, PLACE, PREVIOUS_WORD

PARSERS = 4.2  # the score from parsers that all agree, in a sentence that they otherwise get right
RARE = 20  # a configuration that is seen less often than this starts to count
LEAST_FOR_RULE = 0.5  # the score from breaking a rule that the treebank seldom keeps
BROKEN_RULE = "rule"  # what stands in `decision` for a doubt that comes from a rule


def weigh(table: pl.DataFrame, decision: Decision, votes: pl.DataFrame) -> pl.DataFrame:
    """Return the doubts about one kind of decision, given its table and the votes on it.

    Sentences with negative numbers are training data: they give evidence, and are never suspected.
    For each context, numbered n, a doubt has the counts `for_n` and `against_n` its alternative.
    """
    contexts = CONTEXTS[decision]
    table = with_frequencies(table.drop_nulls(decision), decision)
    counts = [
        table.drop_nulls(context.columns).group_by(*context.columns, "value").len("n")
        for context in contexts
    ]
    gold = table.filter(pl.col("sentence") > 0)
    rows = with_alternatives(gold, decision, counts, votes)
    odds = []
    for n, context in enumerate(contexts):
        rows = with_count(rows, counts[n], context, "alternative", f"for_{n}")
        rows = with_count(rows, counts[n], context, "value", f"against_{n}")
        # The item itself is among those counted against the alternative, and stands for the prior.
        log_odds = ((pl.col(f"for_{n}") + 1) / pl.col(f"against_{n}").clip(1)).log()
        # An idiom breaks the general pattern every time, so a word's own habit outweighs that.
        odds.append(log_odds if context.is_lexical else log_odds / pl.col("habit").sqrt())
    rarity = (RARE / pl.col("rarity")).log().clip(0).fill_null(0)
    # Contexts overlap, and so count for half.
    score = pl.sum_horizontal(odds) / 2 + pl.col("parsers") + rarity
    rows = with_parsers(rows, gold, votes).with_columns(
        score=score.round(6), decision=pl.lit(decision.value)
    )
    # Rarity alone proposes nothing: something must speak for the alternative.
    is_backed = (pl.max_horizontal(odds) > 0) | (pl.col("agreeing") > 0)
    return with_plain_strings(rows.filter(pl.col("score") > 0, is_backed))


def with_frequencies(table: pl.DataFrame, decision: Decision) -> pl.DataFrame:
    """Add gold's `value`, and how often its configuration occurs.

    `rarity` counts the configuration with any words, and `habit` with the same words.
    """
    if decision == Decision.BRACKET:
        configuration: tuple[str, ...] = PHRASE_CONFIGURATION
        has_configuration = pl.col("children").is_not_null()  # or else the words are no phrase
    else:
        configuration, has_configuration = WORD_CONFIGURATION, pl.lit(True)
    return table.with_columns(
        value=pl.col(decision.value),
        rarity=pl.when(has_configuration).then(pl.len().over(configuration)),
        habit=pl.len().over("form", *configuration),
    )


def with_alternatives(
    gold: pl.DataFrame, decision: Decision, counts: list[pl.DataFrame], votes: pl.DataFrame
) -> pl.DataFrame:
    """Return a row for each other value that a system has, or that is commonest in a context."""
    alternative = pl.col("alternative")
    proposals = [votes.select(*PLACE, alternative)]
    for context, table in zip(CONTEXTS[decision], counts):
        commonest = table.sort("n", "value").unique(context.columns, keep="last")
        commonest = commonest.select(*context.columns, alternative="value")
        if decision == Decision.HEAD:  # only a neighbour is the same word in both places
            commonest = commonest.filter(alternative.is_in([PREVIOUS_WORD, NEXT_WORD]))
        proposed = gold.join(commonest, on=context.columns).filter(alternative != pl.col("value"))
        proposals.append(proposed.select(*PLACE, alternative))
    rows = gold.join(pl.concat(proposals).unique(), on=PLACE).filter(alternative != pl.col("value"))
    if decision == Decision.HEAD:  # the first and last word each lack a neighbour
        rows = rows.filter(
            (alternative != PREVIOUS_WORD) | (pl.col("before") != ""),
            (alternative != NEXT_WORD) | (pl.col("after") != ""),
        )
    return rows


def with_count(
    rows: pl.DataFrame, counts: pl.DataFrame, context: Context, of: str, name: str
) -> pl.DataFrame:
    """Add a column `name`: how often the value in the column `of` occurs in the row's context."""
    counts = counts.rename({"value": of, "n": name})
    joined = rows.join(counts, on=[*context.columns, of], how="left")
    return joined.with_columns(pl.col(name).fill_null(0))


def with_parsers(rows: pl.DataFrame, gold: pl.DataFrame, votes: pl.DataFrame) -> pl.DataFrame:
    """Add the number of parsers `agreeing` on the alternative, the first `system` among them, and
    the score from the `parsers`.

    Parsers are trusted as far as they agree with gold on the rest of the sentence.
    """
    systems = max(votes["system"].n_unique(), 1)
    agreeing = votes.group_by(*PLACE, "alternative").agg(pl.min("system"), agreeing=pl.len())
    siding_with_gold = agreeing.select(*PLACE, value="alternative", siding="agreeing")
    right = (pl.col("alternative") == pl.col("value")).sum()
    trust = (
        votes.join(gold.select(*PLACE, "value"), on=PLACE)
        .group_by("sentence")
        .agg(trust=(right + systems) / (pl.len() + systems))
    )
    rows = (
        rows.join(agreeing, on=[*PLACE, "alternative"], how="left")
        .join(siding_with_gold, on=[*PLACE, "value"], how="left")
        .join(trust, on="sentence", how="left")
        .with_columns(pl.col("agreeing", "siding", "trust").fill_null(0).cast(pl.Float64))
    )
    margin = (pl.col("agreeing") - pl.col("siding")) / systems
    return rows.with_columns(parsers=PARSERS * pl.col("trust") ** 2 * margin)


def weigh_violations(violations: Violations) -> pl.DataFrame:
    """Return a doubt for each violation, scored by the odds that the treebank keeps the rule."""
    broken = pl.len().over("rule")
    kept = pl.col("rule").replace_strict(violations.applies, return_dtype=pl.Float64) - broken
    return violations.rows.select(
        "sentence",
        "rule",
        start=pl.col("position") - 1,
        end="position",
        form=pl.col("word").str.to_lowercase(),
        value="has",
        alternative=pl.coalesce("should", "rule"),
        decision=pl.lit(BROKEN_RULE),
        score=((kept + 1) / broken).log().clip(LEAST_FOR_RULE).round(6),
    )
