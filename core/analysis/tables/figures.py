"""Each sentence's own scores, and the queries that lead from a figure or an error to more."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import polars as pl

from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.evaluation import Evaluation, VerdictFields
from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.query.grammar import literal
from misparse.core.analysis.tables.builder import TableBuilder
from misparse.core.errors.classes import ErrorClass
from misparse.core.scoring.convention import Convention, Counts, Metric
from misparse.core.scoring.result import Score


class Figure(NamedTuple):
    """A number in the summary of a score."""

    name: str
    value: Metric | float
    query: str | None  # finds the sentences behind it, among `scored_sentences`


def field_for(metric: str) -> str:
    """Return a metric's name as a field that a query can have."""
    return re.sub(r"\W+", "_", metric)


def own_scores(convention: Convention, counts: Counts) -> dict[str, float | None]:
    """Return one sentence's statistics and scores, by field.

    A score is None if the sentence has nothing that the metric counts.
    """
    subsets = convention.statistics(counts)
    fields: dict[str, float | None] = {**subsets.pop("all", {})}
    fields.pop("sentences", None)
    for name, figures in subsets.items():  # 1 if it is among the subset's sentences, or else 0
        fields[field_for(f"within{name}")] = figures["sentences"]
    for name, metric in convention.metrics(counts).items():
        fields[field_for(name)] = metric.f1 if metric.gold or metric.system else None
    return fields


def plain_sentences(corpus: Corpus, verdicts: VerdictFields | None) -> Searchable:
    """Return the table of sentences, with the fields about verdicts if there are any."""
    return replace(corpus.table, marks=verdicts.on_sentences if verdicts else None)


def scored_sentences(evaluation: Evaluation) -> Searchable:
    """Return the same table, with a column for each metric and statistic and for the errors."""
    convention = evaluation.convention
    errors = evaluation.table.rows.group_by("sentence").agg(
        errors=pl.len(),
        cost=pl.sum("cost"),
        failed=(pl.col("base") == ErrorClass.FAILED_PARSE).any(),
    )
    names = list(own_scores(convention, evaluation.counts))
    scores = TableBuilder({"left_out": pl.Boolean, **dict.fromkeys(names, pl.Float64)})
    for counts in evaluation.sentence_counts:
        own = own_scores(convention, counts)
        scores.append((bool(convention.left_out(counts)), *map(own.get, names)))
    rows = (
        evaluation.corpus.rows.hstack(scores.frame())
        .join(errors, on="sentence", how="left", maintain_order="left")
        .with_columns(pl.col("errors", "cost").fill_null(0), pl.col("failed").fill_null(False))
    )
    if evaluation.oracle:
        mains = map(convention.main, evaluation.oracle.sentence_counts)
        # A sentence with no items has an F1 of 0, but has lost nothing.
        converted = [100.0 if m.correct == m.gold == m.system else m.f1 for m in mains]
        rows = rows.with_columns(converted=pl.Series(converted))
    return replace(plain_sentences(evaluation.corpus, evaluation.verdicts), rows=rows)


def coverage_figures(score: Score) -> Iterator[Figure]:
    """Yield the numbers of sentences that were scored, that failed, and so on."""
    sentences = score.sentences
    yield Figure("in gold", sentences.gold, "")
    yield Figure("scored", sentences.scored, "failed:no left_out:no")
    yield Figure("failed", sentences.failed, "failed:yes")
    if sentences.left_out:
        yield Figure("left out", sentences.left_out, "left_out:yes")
    if sentences.unpaired:  # these have no gold sentence to open
        yield Figure("unpaired, see notes", sentences.unpaired, None)
    if faults := score.validity.faults:
        yield Figure("well formed", score.validity.well_formed, "fault:none")
        for fault, count in faults.items():
            yield Figure(f"  {fault}", count, f"fault:{fault}")
    if score.validity.repaired:
        yield Figure("repaired", score.validity.repaired, "repaired:yes")


def metric_figure(score: Score, name: str) -> Figure:
    """Return a metric, with the query for the sentences that lose some of it."""
    return Figure(name, score.metrics[name], f"{field_for(name)}<100")


def further_figures(score: Score) -> dict[str, list[Figure]]:
    """Return by heading the statistics of each subset of sentences, and those of a conversion."""
    sections = {}
    for subset, statistics in score.statistics.items():
        if subset == "all":
            heading, among = "statistics", ""
        else:
            heading, among = f"length {subset}", f"{field_for('within' + subset)}=1"
        sections[heading] = [
            Figure(name.replace("_", " "), value, f"{among} {imperfect_in(name)}")
            for name, value in statistics.items()
        ]
    if oracle := score.oracle:
        main = score.main_metric
        figures = [Figure("upper bound", oracle.metrics[main], "converted<100")]
        for name, part, query in (
            ("lossless", oracle.lossless, "converted=100"),
            ("above 95", oracle.above_95, "converted>95"),
        ):
            figures.append(Figure(name, part.metrics[main], f"{query} {field_for(main)}<100"))
            figures.append(Figure("  sentences", part.sentences, query))
        sections["conversion"] = figures
    return sections


def imperfect_in(statistic: str) -> str:
    """Return the query for the sentences that make a statistic worse than it could be."""
    if statistic == "sentences":
        return ""
    return "average_crossing>0" if statistic == "average_crossing" else f"{statistic}<100"


def like(row: dict[str, Any], fields: list[str]) -> str:
    """Return the query for the rows that have this row's values in some fields."""
    return " ".join(f"{name}={literal(str(row[name]))}" for name in fields if row.get(name))


def telling_fields(error: dict[str, Any]) -> list[str]:
    """Return the fields in which other errors must agree with one to be like it.

    They are the two tags, or the kinds of the two heads if those differ, or else the two labels.
    """
    if error["base"] == ErrorClass.TAG:
        return ["class", "gold.tag", "system.tag"]
    has_moved = error["gold.head.word"] != error["system.head.word"]
    if has_moved and error["gold.head.upos"] and error["system.head.upos"]:
        return ["class", "gold.head.upos", "system.head.upos"]
    return ["class", "gold.label", "system.label"]
