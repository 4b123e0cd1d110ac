"""What a report says, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from misparse.core.analysis.errors import Errors
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.totals import ClassTotal
from misparse.core.errors.error import Error
from misparse.core.render import scores
from misparse.core.render.report.data import ROW_FORMATS, frame_of
from misparse.core.render.report.panels import names_of
from misparse.core.render.report.stamp import Stamp, arguments_for, as_argument, signature_of
from misparse.core.review.exchange import record, shown_record
from misparse.core.review.placing import LocatedVerdict
from misparse.core.review.selection import select_verdicts
from misparse.core.review.study import ReviewedStudy
from misparse.core.scoring.layers import without_errors
from misparse.core.support.output import rounded
from misparse.core.support.text import counted, printable
lazy from misparse.core.analysis.comparison.systems import SystemComparison

EXAMPLES = {"html": 20, "md": 3}  # of each class, unless a number is asked for
SIDE_FIELDS = ("label", "word", "tag", "head.word", "head.tag")
ERROR_COLUMNS = [
    *("id", "sentence", "sent_id", "class", "missing", "extra", "cost", "direction", "blame"),
    *("text", "explanation"),
    *(f"gold.{field}" for field in SIDE_FIELDS),
    *(f"system.{field}" for field in SIDE_FIELDS),
    "len",
]


@dataclass
class ReportedSystem:
    """One system's part of a report."""

    name: str
    evaluation: Evaluation
    errors: Errors  # those that are reported
    verdicts: dict[str, list[LocatedVerdict]]  # on those errors, by their ids

    @cached_property
    def classes(self) -> list[ClassTotal]:
        return self.errors.by_class()

    def warnings(self) -> list[str]:
        """Return what a reader must know beside the system's score."""
        found = scores.warnings(self.evaluation.score)
        if not self.evaluation.errors:
            found.append(without_errors(self.evaluation))
        return found

    def examples(self, class_: str, most: int) -> list[Error]:
        """Return some errors of a class, taken at even steps through it.

        The costliest would all be from long, tangled sentences.
        """
        rows = self.errors.rows.filter(pl.col("class") == class_)
        count = min(most, rows.height)
        chosen = [step * rows.height // count for step in range(count)]
        return list(Errors(self.evaluation, rows[chosen]))

    def rows(self) -> pl.DataFrame:
        """Return a row for each error, with the last verdict on it."""
        rows = self.errors.rows.select(
            pl.lit(self.evaluation.score.name).alias("name"),
            *(column for column in ERROR_COLUMNS if column in self.errors.rows),
        )
        last_verdicts = []
        for id, verdicts in self.verdicts.items():
            last = verdicts[-1]
            last_verdicts.append((id, last.verdict.verdict, last.reviewer, last.verdict.note))
        schema = dict.fromkeys(["id", "verdict", "reviewer", "note"], pl.String)
        judged = pl.DataFrame(last_verdicts, schema, orient="row")
        rows = rows.join(judged, on="id", how="left", maintain_order="left")
        return rows.with_columns(pl.col("cost").round(6))


class Report:
    """A report on the systems of a study or, if it has none, on the verdicts on gold.

    `where` selects the errors, `by` names fields to slice the scores by, and `examples` is the
    most errors that are drawn of each class.
    """

    def __init__(
        self,
        study: ReviewedStudy,
        where: str = "",
        by: Sequence[str] = (),
        examples: int | None = None,
    ) -> None:
        self.study = study
        self.where = where
        self.by = [field for field in dict.fromkeys(by) if field != "class"]  # it is always there
        self.examples = examples
        evaluations = study.evaluations()
        self.systems = list(map(self._reported, names_of(evaluations), evaluations))

    def _reported(self, name: str, evaluation: Evaluation) -> ReportedSystem:
        errors = evaluation.where(self.where)
        by_error = self.study.verdicts_by_error(evaluation)
        judged = errors.rows.filter(pl.col("id").is_in(list(by_error)))["id"]
        return ReportedSystem(name, evaluation, errors, {id: by_error[id] for id in judged})

    @cached_property
    def comparison(self) -> SystemComparison | None:
        """The later systems against the first, if there are several."""
        return SystemComparison(self.study, self.where) if len(self.systems) > 1 else None

    @cached_property
    def verdicts(self) -> list[LocatedVerdict]:
        """The verdicts on gold's sentences or, under a filter, on the errors that are reported.

        With no system, the filter is about the verdicts themselves.
        """
        if not self.systems:
            return select_verdicts(self.study.ledger, self.where).verdicts
        on_gold = select_verdicts(self.study.ledger).verdicts
        if not self.where:
            return on_gold
        on_errors: set[int] = set()
        for system in self.systems:
            for verdicts in system.verdicts.values():
                on_errors.update(map(id, verdicts))
        return [placed for placed in on_gold if id(placed) in on_errors]

    def title(self) -> str:
        path = as_argument(self.study.gold)
        gold = Path(path).name or path
        names = ", ".join(system.name for system in self.systems)
        return printable(f"{names} against {gold}" if names else gold)

    def scope(self) -> str:
        """Return a sentence on what the filter narrows, or nothing if there is no filter."""
        if not self.where:
            return ""
        if not self.systems:
            return printable(f"Only the verdicts where {self.where}")
        return printable(f"Scores cover the whole file. Errors are only those where {self.where}")

    def most_examples(self, format: str) -> int:
        """Return how many errors of each class may be drawn: none if there are none to draw."""
        if not any(system.errors for system in self.systems):
            return 0
        return EXAMPLES[format] if self.examples is None else self.examples

    def sampling(self, format: str) -> str:
        """Return a sentence on how the examples were chosen."""
        most = counted(self.most_examples(format), "error")
        return (
            f"Up to {most} of each class, taken at even steps through the class. "
            "--examples N changes the number."
        )

    def hints(self) -> list[str]:
        """Return hints about the values in the filter that occur nowhere."""
        return list(dict.fromkeys(hint for system in self.systems for hint in system.errors.hints))

    def notes(self) -> list[str]:
        """Return how the reference scorer would differ, and the notes on the input files."""
        if not self.systems:
            return list(map(str, self.study.corpus.treebank.notes))
        notes = []
        for system in self.systems:
            if caveat := system.evaluation.score.caveat:
                notes.append(f"{system.name}: {caveat}")
        for system in self.systems:
            notes += map(str, system.evaluation.notes)
        return list(dict.fromkeys(notes))

    def stamp(self, path: str | None, format: str) -> Stamp:
        """Return the stamp of this report as it is written to a path in a format."""
        command = ["report"]
        if self.where:
            command += ["--where", self.where]
        for field in self.by:
            command += ["--by", field]
        if self.examples is not None:
            command += ["--examples", str(self.examples)]
        signature = signature_of(self.study)
        if format not in ROW_FORMATS and self.comparison:  # rows hold no tests of significance
            signature = self.comparison.signature()
        return Stamp.of(signature, arguments_for(self.study, command, path, format))

    def rows(self) -> pl.DataFrame:
        """Return a row for each error of each system or, with no system, for each verdict."""
        if not self.systems:
            return frame_of(map(shown_record, self.verdicts)).drop("details", strict=False)
        return pl.concat(system.rows() for system in self.systems)

    def to_dict(self) -> dict[str, Any]:
        """Return everything but the errors, as data."""
        systems = [
            {
                **system.evaluation.score.to_dict(),
                "classes": [total.to_dict() for total in system.classes],
                "slices": {
                    field: list(map(rounded, system.evaluation.by(field).to_dicts()))
                    for field in self.by
                },
            }
            for system in self.systems
        ]
        differences = self.comparison.differences if self.comparison else []
        return {
            "where": self.where,
            "systems": systems,
            "differences": [difference.to_dict() for difference in differences],
            "verdicts": list(map(record, self.verdicts)),
            "notes": self.notes(),
        }
