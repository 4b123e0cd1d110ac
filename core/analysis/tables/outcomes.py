"""Each sentence's own scores, and the queries that lead from a figure or an error to more."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import polars as pl

from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.evaluation import Evaluation, VerdictFields
from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.query.grammar import literal
from misparse.core.analysis.tables.rows import Table
from misparse.core.review.ledger import Ledger
from misparse.core.review.tables import sentence_marks
from misparse.core.scoring.convention import Convention, Counts, Metric
from misparse.core.scoring.result import Score


class Figure(NamedTuple):
    name: str
    value: Metric | float
    query: str | None  # finds the sentences behind it, among `scored_sentences`


def field_for(metric: str) -> str:
    return re.sub(r"\W+", "_", metric)


def own_scores(convention: Convention, counts: Counts) -> dict[str, float | None]:
    """None where a sentence has nothing that the metric counts."""
    metrics = convention.metrics(counts).items()
    scores = {field_for(name): m.f1 if m.gold or m.system else None for name, m in metrics}
    subsets = convention.statistics(counts)
    overall = subsets.pop("all", {})
    overall.pop("sentences", None)
    within = {field_for(f"within{name}"): part["sentences"] for name, part in subsets.items()}
    return {**overall, **within, **scores}


def plain_sentences(corpus: Corpus, verdicts: VerdictFields | Ledger) -> Searchable:
    if isinstance(verdicts, Ledger):
        return replace(corpus.table, marks=partial(sentence_marks, verdicts))
    return replace(corpus.table, marks=verdicts.on_sentences)


def scored_sentences(analysis: Evaluation) -> Searchable:
    """The table of sentences, with a column for each metric and statistic."""
    comparison, convention = analysis, analysis.convention
    names = list(own_scores(convention, comparison.counts))
    table = Table({"left_out": pl.Boolean, **dict.fromkeys(names, pl.Float64)})
    for counts in comparison.sentence_counts:
        scores = map(own_scores(convention, counts).get, names)
        table.extend([(bool(convention.left_out(counts)), *scores)])
    errors = analysis.table.rows.group_by("sentence").agg(
        errors=pl.len(), cost=pl.sum("cost"), failed=(pl.col("base") == "failed-parse").any()
    )
    rows = analysis.corpus.rows.hstack(table.frame())
    rows = rows.join(errors, on="sentence", how="left", maintain_order="left").with_columns(
        pl.col("errors", "cost").fill_null(0), pl.col("failed").fill_null(False)
    )
    if comparison.oracle:
        mains = map(convention.main, comparison.oracle.sentence_counts)
        converted = [100.0 if m.correct == m.gold == m.system else m.f1 for m in mains]
        rows = rows.with_columns(converted=pl.Series(converted))
    verdicts = analysis.verdicts or analysis.ledger
    return replace(plain_sentences(analysis.corpus, verdicts), rows=rows)


def coverage_figures(score: Score) -> Iterator[Figure]:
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
    return Figure(name, score.metrics[name], f"{field_for(name)}<100")


def further_figures(score: Score) -> dict[str, list[Figure]]:
    """By heading: the statistics of each subset of sentences, and the bounds of a conversion."""
    sections = {}
    for subset, figures in score.statistics.items():
        among = "" if subset == "all" else f"{field_for('within' + subset)}=1"
        tests = {"sentences": "", "average_crossing": "average_crossing>0"}
        sections["statistics" if subset == "all" else f"length {subset}"] = [
            Figure(name.replace("_", " "), value, f"{among} {tests.get(name, f'{name}<100')}")
            for name, value in figures.items()
        ]
    if oracle := score.oracle:
        main = score.main_metric
        sections["conversion"] = [Figure("upper bound", oracle.metrics[main], "converted<100")]
        for name, part, query in (
            ("lossless", oracle.lossless, "converted=100"),
            ("above 95", oracle.above_95, "converted>95"),
        ):
            sections["conversion"] += [
                Figure(name, part.metrics[main], f"{query} {field_for(main)}<100"),
                Figure("  sentences", part.sentences, query),
            ]
    return sections


def like(row: dict[str, Any], fields: list[str]) -> str:
    """The query for rows that have this one's values in some fields."""
    return " ".join(f"{name}={literal(str(row[name]))}" for name in fields if row.get(name))


def telling_fields(error: dict[str, Any]) -> list[str]:
    """What makes errors alike: the two kinds of head if those differ, or else the two labels."""
    if error["base"] == "tag":
        return ["class", "gold.tag", "system.tag"]
    heads = ["gold.head.upos", "system.head.upos"]
    moved = error["gold.head.word"] != error["system.head.word"]
    labels = ["gold.label", "system.label"]
    return ["class", *(heads if moved and all(map(error.get, heads)) else labels)]
