"""One system's scores and the tables that were asked for, with no more work than they need."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from misparse.core.analysis.run.scoring_run import collect_nothing
from misparse.core.analysis.study import Study
from misparse.core.scoring.result import Score
from misparse.core.support.notes import Note
from misparse.core.support.output import rounded
from misparse.core.support.paths import name_of
lazy from misparse.core.analysis.totals import ClassTotal, score_with_classes
lazy from misparse.core.scoring.layers import without_errors

type Records = list[dict[str, Any]]
type Confused = Literal["label", "tag"]


@dataclass
class Request:
    """What is wanted besides the scores."""

    classes: bool = False
    where: str = ""  # selects the errors that the classes count
    slices: Sequence[str] = ()  # the fields to slice the scores by
    confusions: Sequence[Confused] = ()


@dataclass
class Summary:
    """A system's scores, and the tables that were asked for."""

    score: Score
    notes: Sequence[Note | str] = ()  # on the input files and on the query
    classes: list[ClassTotal] | None = None
    where: str = ""  # selected the errors that the classes count
    slices: dict[str, Records] = field(default_factory=dict)
    confusions: dict[str, Records] = field(default_factory=dict)
    remark: str = ""  # for people, in place of the classes if there are no errors

    def to_dict(self) -> dict[str, Any]:
        data = self.score.to_dict()
        if self.classes is not None:
            data["classes"] = [total.to_dict() for total in self.classes]
        if self.slices:
            data["slices"] = self.slices
        if self.confusions:
            data["confusions"] = self.confusions
        return data

    def records(self) -> Records:
        """Return the rows of the tables that were asked for, or else a row for each metric."""
        rows = [{"by": "class", **total.to_dict()} for total in self.classes or ()]
        for by, table in self.slices.items():
            rows += [{"by": by, **row} for row in table]
        for confused, table in self.confusions.items():
            rows += [{"confused": confused, **row} for row in table]
        if self.classes is None and not self.slices and not self.confusions:
            metrics = self.score.metrics
            rows = [{"metric": name, **metric.to_dict()} for name, metric in metrics.items()]
        return [{"name": self.score.name, **row, "signature": self.score.signature} for row in rows]


def summarize(study: Study, request: Request) -> Summary:
    """Return the summary of a study's first system."""
    settings = study.settings
    needs_tables = request.where or request.slices or request.confusions or settings.classes
    if not needs_tables and not settings.oracle:
        return streamed(study, request.classes)
    evaluation = study.evaluation()
    summary = Summary(evaluation.score, evaluation.notes, where=request.where)
    if request.classes:
        errors = evaluation.where(request.where)
        summary.classes = errors.by_class()
        summary.notes = [*evaluation.notes, *errors.hints]
    for by in request.slices:
        summary.slices[by] = list(map(rounded, evaluation.by(by).to_dicts()))
    for confused in request.confusions:
        summary.confusions[confused] = evaluation.confusions(confused).to_dicts()
    return summary


def streamed(study: Study, with_classes: bool) -> Summary:
    """Score a study's first system in one pass, which keeps no sentence and loads no Polars."""
    system = study.systems[0]
    scoring = study.settings.scoring(study.gold, system, study.is_gold)
    progress = study.progress("scoring", name_of(system))
    classes = None
    if with_classes:
        classes = score_with_classes(scoring, progress)
    else:
        scoring.run(collect_nothing, progress)
    return Summary(scoring.score(name_of(system)), list(scoring.notes), classes)


def remaining_differences(study: Study) -> str:
    """Return a sentence on how a study's first system, which has no errors, differs from gold.

    If it was scored in one pass, the files are read again, this time without showing progress.
    """
    if not study.evaluated:
        study = Study(study.gold, study.systems, study.settings)
    return without_errors(study.evaluation())
