"""Scores and tables for people."""

import io
from collections.abc import Iterable, Sequence
from os.path import commonpath, relpath
from pathlib import Path

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from misparse.core.analysis.totals import ClassTotal
from misparse.core.errors.classes import BLAME
from misparse.core.model.sentence import Fault
from misparse.core.render.terminal.canvas import text
from misparse.core.scoring.convention import Metric
from misparse.core.scoring.result import Score
from misparse.core.support.text import counted
lazy from misparse.core.analysis.evaluation import Evaluation
lazy from misparse.core.scoring.layers import without_errors

HEADINGS = {"f1": "F1", "tag_accuracy": "tags"}


def figure(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else "" if value is None else str(value)


def bar(share: float, width: int) -> str:
    whole, part = divmod(round(share * width * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[part].strip()


def table(
    columns: Sequence[str], rows: Iterable[Sequence[object]], words: Sequence[int] = (0,)
) -> Table:
    """`words` are the columns to set to the left."""
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for number, name in enumerate(columns):
        heading = text(HEADINGS.get(name, name))
        made.add_column(heading, justify="left" if number in words else "right", overflow="fold")
    for row in rows:
        made.add_row(*(text(figure(value)) for value in row))
    return made


def coverage(score: Score) -> str:
    sentences = score.sentences
    parts = [f"{sentences.scored:,} of {counted(sentences.gold, 'sentence')}"]
    if sentences.left_out:
        parts.append(f"{sentences.left_out:,} left out")
    elif sentences.failed:
        parts.append(f"{sentences.failed:,} failed")
    parts += [f"{sentences.unpaired:,} unpaired"] if sentences.unpaired else []
    parts += [] if score.agreed is None else [f"{score.agreed:,} agreed in full"]
    if score.validity.faults:
        parts.append(f"{score.validity.well_formed:,} well formed")
    if score.mismatches:
        parts.append("schemes differ")
    return " · ".join(parts)


def validity(score: Score) -> str | None:
    """Return a sentence on the faults of the system's outputs, if it has any."""
    counts = score.validity
    if not counts.faults:
        return None
    faults = [f"{n:,} {fault}" for fault in Fault if (n := counts.faults[fault])]
    line = f"{counts.well_formed:,} of {counted(counts.outputs, 'output')} well formed"
    line += f"; {', '.join(faults)}"
    if counts.repaired:
        line += f"; {counts.repaired:,} repaired"
    strict = counts.strict(score.main)
    if strict != score.main:
        line += f". With every faulty output as a failed parse, F1 is {strict.f1:.2f}"
    return f"{line}."


def warnings(score: Score) -> list[str]:
    """Return what a reader must know beside a score, so as not to take it at face value."""
    return [*score.mismatches, *filter(None, [validity(score)])]


def headline(score: Score, corrected: Metric | None = None) -> str:
    """`corrected` is the main metric as it would be with gold's corrections made."""
    name = {"LAS": "LAS", "tags": "Tags", "supertags": "Supertags"}.get(score.main_metric, "F1")
    also = f" ({corrected.f1:.2f} corrected)" if corrected else ""
    return f"{name} {score.main.f1:.2f}{also} · {coverage(score)}"


def shown_metrics(score: Score) -> list[str]:
    return [
        name
        for name, m in score.metrics.items()
        if (m.gold and m.system)
        or name == score.main_metric
        or ((m.gold or m.system) and "micro" in score.metrics)
    ]


def scores(score: Score) -> list[RenderableType]:
    columns = ["precision", "recall", "f1", "correct", "gold", "system"]
    rows = [
        [name, *(getattr(score.metrics[name], c) for c in columns)] for name in shown_metrics(score)
    ]
    parts: list[RenderableType] = [table(["metric", *columns], rows)]
    if subsets := score.statistics:
        figures = [
            [name.replace("_", " "), *(subset[name] for subset in subsets.values())]
            for name in subsets["all"]
        ]
        parts += [Text(), table(["", *subsets], figures)]
    if score.files:
        parts += [Text(), files(score)]
    if oracle := score.oracle:
        bounds = [
            ("converted gold, the upper bound", score.sentences.gold, oracle.metrics),
            ("system, on all sentences", score.sentences.gold, score.metrics),
            (
                "system, where conversion is lossless",
                oracle.lossless.sentences,
                oracle.lossless.metrics,
            ),
            (
                "system, where converted gold is above 95",
                oracle.above_95.sentences,
                oracle.above_95.metrics,
            ),
        ]
        rows = [
            [name, count, *(getattr(m[score.main_metric], c) for c in columns[:3])]
            for name, count, m in bounds
        ]
        parts += [Text(), table([score.main_metric, "sentences", *columns[:3]], rows)]
    return parts


def files(score: Score) -> Table:
    folder = commonpath([Path(file.name).parent for file in score.files])
    rows = [(relpath(f.name, folder or "."), f.sentences, f.failed, f.metrics) for f in score.files]
    rows.append(("all", score.sentences.gold, score.sentences.failed, score.metrics))
    columns = ["precision", "recall", "f1"]
    figures = ([*row, *(getattr(m[score.main_metric], c) for c in columns)] for *row, m in rows)
    return table([f"{score.main_metric} by file", "sentences", "failed", *columns], figures)


def classes(totals: Sequence[ClassTotal]) -> Table:
    most = max((total.cost for total in totals), default=0) or 1
    blame = BLAME if any(total.blame for total in totals) else ()
    rows = [
        (
            t.class_,
            t.errors,
            t.cost,
            *(t.blame.get(who, 0.0) for who in blame),
            bar(t.cost / most, 12 if blame else 24),
        )
        for t in totals
    ]
    return table(["class", "errors", "cost", *blame, ""], rows, words=(0, 3 + len(blame)))


def summary(score: Score, totals: Sequence[ClassTotal], *more: RenderableType) -> Group:
    parts: list[RenderableType] = [text(score.name, "bold"), text(headline(score), "bold")]
    parts += [text(warning, "yellow") for warning in warnings(score)]
    parts += [Text(), *scores(score)]
    for part in [*([classes(totals)] if totals else []), *more]:
        parts += [Text(), part]
    parts += [Text(), *([text(score.caveat, "yellow")] if score.caveat else [])]
    return Group(*parts, text(score.signature, "dim"))


def evaluation_summary(evaluation: Evaluation) -> Group:
    """Return the summary of an evaluation, with all its errors by class."""
    remarks = [] if evaluation.errors else [text(without_errors(evaluation))]
    return summary(evaluation.score, evaluation.errors.by_class(), *remarks)


def recorded(content: RenderableType) -> Console:
    console = Console(file=io.StringIO(), record=True, width=88, force_jupyter=False)
    console.print(content)
    return console


def as_text(content: RenderableType) -> str:
    return "\n".join(line.rstrip() for line in recorded(content).export_text().splitlines())


def as_html(content: RenderableType) -> str:
    return recorded(content).export_html(inline_styles=True, code_format="<pre>{code}</pre>")
