"""What is said of scores, in sentences and tables that the terminal and reports share."""

from collections.abc import Sequence
from os.path import commonpath, relpath
from pathlib import Path

from misparse.core.model.sentence import Fault
from misparse.core.render.tables import Table
from misparse.core.scoring.convention import Metric
from misparse.core.scoring.oracle import Oracle
from misparse.core.scoring.result import Score
from misparse.core.support.text import counted

# Any other main metric is called F1 in a headline.
HEADLINE_NAMES = {"LAS": "LAS", "tags": "Tags", "supertags": "Supertags"}
PERCENTAGES = ("precision", "recall", "f1")


def headline(score: Score, corrected: Metric | None = None) -> str:
    """Return the main metric and the coverage, in one line.

    `corrected` is the main metric as it would be with the corrections made to gold.
    """
    line = f"{HEADLINE_NAMES.get(score.main_metric, 'F1')} {score.main.f1:.2f}"
    if corrected:
        line += f" ({corrected.f1:.2f} corrected)"
    return f"{line} · {coverage(score)}"


def coverage(score: Score) -> str:
    """Return how many sentences a score covers, and what became of the others."""
    sentences = score.sentences
    parts = [f"{sentences.scored:,} of {counted(sentences.gold, 'sentence')}"]
    if sentences.left_out:
        parts.append(f"{sentences.left_out:,} left out")
    elif sentences.failed:
        parts.append(f"{sentences.failed:,} failed")
    if sentences.unpaired:
        parts.append(f"{sentences.unpaired:,} unpaired")
    if score.agreed is not None:
        parts.append(f"{score.agreed:,} agreed in full")
    if score.validity.faults:
        parts.append(f"{score.validity.well_formed:,} well formed")
    if score.mismatches:
        parts.append("schemes differ")
    return " · ".join(parts)


def warnings(score: Score) -> list[str]:
    """Return what a reader must know beside a score, so as not to take it at face value."""
    found = list(score.mismatches)
    if score.validity.faults:
        found.append(validity(score))
    return found


def validity(score: Score) -> str:
    """Return a sentence on the faults of the system's outputs."""
    counts = score.validity
    faults = [f"{counts.faults[fault]:,} {fault}" for fault in Fault if counts.faults[fault]]
    line = f"{counts.well_formed:,} of {counted(counts.outputs, 'output')} well formed"
    line += f"; {', '.join(faults)}"
    if counts.repaired:
        line += f"; {counts.repaired:,} repaired"
    strict = counts.strict(score.main)
    if strict != score.main:
        line += f". With every faulty output as a failed parse, F1 is {strict.f1:.2f}"
    return f"{line}."


def shown_metrics(score: Score) -> list[str]:
    """Return the names of the metrics worth showing: mostly, those that both files have items for.

    Metrics that break a `micro` average down by label are shown if either file has the label.
    """
    is_by_label = "micro" in score.metrics
    return [
        name
        for name, metric in score.metrics.items()
        if name == score.main_metric
        or (metric.gold and metric.system)
        or (is_by_label and (metric.gold or metric.system))
    ]


def percentages(metric: Metric) -> list[float]:
    return [metric.precision, metric.recall, metric.f1]


def metrics_table(score: Score, name: str) -> Table:
    """Return the percentages and counts of each metric. `name` is the system's, for the title."""
    rows = []
    for metric_name in shown_metrics(score):
        metric = score.metrics[metric_name]
        rows.append([metric_name, *percentages(metric), metric.correct, metric.gold, metric.system])
    return Table(["metric", *PERCENTAGES, "correct", "gold", "system"], rows, f"Scores of {name}")


def f1_rows(scores: Sequence[Score]) -> list[list[object]]:
    """Return a row for each metric of the first system, with the F1 of each system that has it."""
    return [
        [name, *(score.metrics[name].f1 if name in score.metrics else None for score in scores)]
        for name in shown_metrics(scores[0])
    ]


def further_tables(score: Score, name: str) -> list[Table]:
    """Return the tables that only some scores have: statistics, files and the oracle."""
    tables = []
    if score.statistics:
        tables.append(statistics_table(score, name))
    if score.files:
        tables.append(files_table(score, name))
    if score.oracle:
        tables.append(oracle_table(score, score.oracle, name))
    return tables


def statistics_table(score: Score, name: str) -> Table:
    """Return a row for each statistic, with a column for each subset of the sentences."""
    subsets = score.statistics
    rows = [
        [statistic.replace("_", " "), *(subset[statistic] for subset in subsets.values())]
        for statistic in subsets["all"]
    ]
    return Table(["", *subsets], rows, f"Statistics of {name}")


def files_table(score: Score, name: str) -> Table:
    """Return the main metric for each file of a gold folder, and for all."""
    folder = commonpath([Path(file.name).parent for file in score.files]) or "."
    rows = []
    for file in score.files:
        main = file.metrics[score.main_metric]
        rows.append([relpath(file.name, folder), file.sentences, file.failed, *percentages(main)])
    rows.append(["all", score.sentences.gold, score.sentences.failed, *percentages(score.main)])
    columns = [f"{score.main_metric} by file", "sentences", "failed", *PERCENTAGES]
    return Table(columns, rows, f"Scores of {name} by file")


def oracle_table(score: Score, oracle: Oracle, name: str) -> Table:
    """Return the score of converted gold, and the system's where conversion loses little."""
    lossless, above_95 = oracle.lossless, oracle.above_95
    subsets = [
        ("converted gold, the upper bound", score.sentences.gold, oracle.metrics),
        ("system, on all sentences", score.sentences.gold, score.metrics),
        ("system, where conversion is lossless", lossless.sentences, lossless.metrics),
        ("system, where converted gold is above 95", above_95.sentences, above_95.metrics),
    ]
    rows = [
        [subset, sentences, *percentages(metrics[score.main_metric])]
        for subset, sentences, metrics in subsets
    ]
    columns = [score.main_metric, "sentences", *PERCENTAGES]
    return Table(columns, rows, f"The cost of conversion for {name}")
