"""What a report says, whatever its format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import polars as pl

from misparse.core.analysis.comparison.systems import SystemComparison
from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.evaluation import Errors, Evaluation
from misparse.core.analysis.totals import ClassTotal
from misparse.core.errors.classes import BLAME
from misparse.core.errors.error import Error
from misparse.core.model.quoting import listing
from misparse.core.render.report.data import frame_of
from misparse.core.render.report.origin import Origin, Stamp
from misparse.core.render.report.panels import names_of
from misparse.core.render.report.tables import Table
from misparse.core.render.terminal import summary
from misparse.core.render.terminal.comparison import difference_row
from misparse.core.render.terminal.summary import shown_metrics
from misparse.core.review.exchange import record, shown_record
from misparse.core.review.ledger import Ledger, Placed
from misparse.core.review.outcome import Corrections
from misparse.core.review.tables import select
from misparse.core.scoring.layers import without_errors
from misparse.core.support.output import rounded

EXAMPLES = {"html": 20, "md": 3}  # of each class, unless a number is asked for
COLUMNS = ["id", "sentence", "sent_id", "class", "missing", "extra", "cost", "direction", "blame"]
COLUMNS += ["text", "explanation"]
COLUMNS += [
    f"{side}.{field}"
    for side in ("gold", "system")
    for field in ("label", "word", "tag", "head.word", "head.tag")
]
COLUMNS += ["len"]


class System(NamedTuple):
    name: str
    errors: Errors  # those that are reported
    classes: list[ClassTotal]
    verdicts: dict[str, list[Placed]]  # by error id

    @property
    def analysis(self) -> Evaluation:
        return self.errors.analysis

    def warnings(self) -> list[str]:
        """Return what a reader must know beside the system's score."""
        found = summary.warnings(self.analysis.score)
        if not self.analysis.errors:
            found.append(without_errors(self.analysis))
        return found

    def examples(self, class_: str, most: int) -> list[Error]:
        """At even steps through the class: the costliest would all be long, tangled sentences."""
        frame = self.errors.frame.filter(pl.col("class") == class_)
        count = min(most, frame.height)
        return list(Errors(self.analysis, frame[[n * frame.height // count for n in range(count)]]))


@dataclass
class Report:
    """`analyses` has one for each of `origin.systems`; with none, `ledger` stands for gold.

    `where` selects the errors, `by` adds slices, and `examples` is the most that are drawn of each
    class. To report other errors than `where` selects, or in another order, give each analysis's
    as `listed`, and the subcommand and options that list them as `command`.
    """

    origin: Origin
    analyses: Sequence[Evaluation]
    where: str = ""
    by: Sequence[str] = ()
    examples: int | None = None
    listed: Sequence[Errors] | None = None
    command: Sequence[str] | None = None
    ledger: Ledger | None = None

    def stamp(self, path: str | None, format: str) -> Stamp:
        command = ["report", *["--where", self.where] * bool(self.where)]
        command += [word for field in self.by for word in ("--by", field)]
        command += [] if self.examples is None else ["--examples", str(self.examples)]
        signature = self.analyses[0].score.signature if self.analyses else None
        if format not in ("csv", "jsonl", "parquet") and self.contest:
            signature = self.contest.signature()
        return self.origin.stamp(signature, self.command or command, path, format)

    def most_examples(self, format: str) -> int:
        return EXAMPLES[format] if self.examples is None else self.examples

    @cached_property
    def store(self) -> Ledger:
        ledger = self.ledger or self.analyses[0].ledger
        ledger.refresh()
        return ledger

    @property
    def gold(self) -> Corpus:
        assert self.store.corpus
        return self.store.corpus

    @cached_property
    def systems(self) -> list[System]:
        names = names_of(list(self.analyses))
        listed = self.listed or [analysis.where(self.where) for analysis in self.analyses]
        return [
            System(name, errors, errors.by_class(), self._judged(errors))
            for name, errors in zip(names, listed)
        ]

    def _judged(self, errors: Errors) -> dict[str, list[Placed]]:
        numbers = [placed.sentence for placed in self.store.all() if placed.sentence]
        near = Errors(errors.analysis, errors.frame.filter(pl.col("sentence").is_in(numbers)))
        found = (self.store.on(number, subject) for number, subject in near.subjects())
        return {id: verdicts for id, verdicts in zip(near.frame["id"], found) if verdicts}

    @cached_property
    def contest(self) -> SystemComparison | None:
        several = len(self.analyses) > 1 and not self.listed
        return SystemComparison(self.analyses, self.where) if several else None

    @cached_property
    def verdicts(self) -> list[Placed]:
        """All on this treebank or, under a filter, those on the errors that are reported."""
        everything = self.store.on_gold(self.store.all())
        if not (self.where or self.listed):
            return everything
        if not self.analyses:  # so the query is about the verdicts themselves
            return select(self.store, everything, self.where).verdicts
        kept = {id(p) for s in self.systems for found in s.verdicts.values() for p in found}
        return [placed for placed in everything if id(placed) in kept]

    def notes(self) -> list[str]:
        """What reading the files gave cause to say, and how the reference scorer differs."""
        if not self.analyses:
            return list(map(str, self.gold.treebank.notes))
        notes = [f"{s.name}: {c}" for s in self.systems if (c := s.analysis.score.caveat)]
        return list(dict.fromkeys(notes + [str(n) for a in self.analyses for n in a.notes]))

    def rows(self) -> pl.DataFrame:
        """A row for each error, with the last verdict on it; for gold alone, each verdict."""
        if not self.analyses:
            return frame_of(map(shown_record, self.verdicts)).drop("details", strict=False)
        frames = []
        for system in self.systems:
            last = [
                (id, found[-1].verdict.verdict, found[-1].reviewer, found[-1].verdict.note)
                for id, found in system.verdicts.items()
            ]
            schema = dict.fromkeys(["id", "verdict", "reviewer", "note"], pl.String)
            frame = system.errors.frame.select(
                pl.lit(system.analysis.score.name).alias("name"),
                *(name for name in COLUMNS if name in system.errors.frame),
            )
            verdicts = pl.DataFrame(last, schema, orient="row")
            frames.append(frame.join(verdicts, on="id", how="left", maintain_order="left"))
        return pl.concat(frames).with_columns(pl.col("cost").round(6))

    def to_dict(self) -> dict[str, Any]:
        """All but the errors."""
        systems = [
            {
                **s.analysis.score.to_dict(),
                "classes": [total.to_dict() for total in s.classes],
                "slices": {by: list(map(rounded, s.analysis.by(by).to_dicts())) for by in self.by},
            }
            for s in self.systems
        ]
        differences = self.contest.differences if self.contest else []
        return {
            "where": self.where,
            "systems": systems,
            "differences": [difference.to_dict() for difference in differences],
            "verdicts": list(map(record, self.verdicts)),
            "notes": self.notes(),
        }

    def tables(self) -> list[Table]:
        return [*self.scores(), *self.classes(), *self.comparison(), *self.slices()]

    def scores(self) -> Iterator[Table]:
        if not self.systems:
            return
        names, scores = [s.name for s in self.systems], [a.score for a in self.analyses]
        if scores[1:]:
            rows = (
                [name, *(m.f1 if (m := score.metrics.get(name)) else None for score in scores)]
                for name in shown_metrics(scores[0])
            )
            yield Table.make("F1 of each system", ["metric", *names], rows)
        else:
            yield Table.copy(summary.scores(scores[0])[0], f"Scores of {names[0]}")
        counts = ["gold", "scored", "failed", "left_out", "unpaired"]
        yield Table.make(
            "Coverage, in sentences",
            ["system", *(count.replace("_", " ") for count in counts)],
            ([name, *(getattr(s.sentences, c) for c in counts)] for name, s in zip(names, scores)),
            " ".join(f"{s.name}: {w}" for s in self.systems for w in s.warnings()),
        )
        for name, score in zip(names, scores):
            if score.statistics:
                yield Table.copy(summary.scores(score)[2], f"Statistics of {name}")
            if score.files:
                yield Table.copy(summary.files(score), f"Scores of {name} by file")
            if score.oracle:
                yield Table.copy(summary.scores(score)[-1], f"The cost of conversion for {name}")

    def classes(self) -> Iterator[Table]:
        most = max((t.cost for system in self.systems for t in system.classes), default=0) or 1
        for system in self.systems:
            blame = BLAME if system.analysis.oracle else ()
            rows = (
                [t.class_, t.errors, t.items, t.cost, *(t.blame.get(who, 0.0) for who in blame)]
                for t in system.classes
            )
            metric = system.analysis.score.main_metric
            note = f"Cost is in points of F1 ({metric}); items are those missing or extra."
            note += f" Only errors where {self.where}" * bool(self.where)
            title = f"Errors of {system.name} by class"
            table = Table.make(title, ["class", "errors", "items", "cost", *blame], rows, note)
            yield replace(table, bars=[(0, total.cost / most) for total in system.classes])

    def comparison(self) -> Iterator[Table]:
        if not self.contest:
            return
        note = (
            "The change is in points of F1 overall, and otherwise in errors. Its interval (low to "
            f"high, {1 - self.contest.alpha:.0%}) and p are corrected for the number of tests. "
            "A shared error may be of another class in each system."
        )
        columns = ["class", "fixed", "new", "shared", "change", "low", "high", "p", "significant"]
        for number, system in enumerate(self.systems[1:]):
            own = self.contest.differences_in(number)
            rows = (
                [*cells, *str(interval).split(".."), p, verdict or "no"]
                for *cells, interval, p, verdict in map(difference_row, own)
            )
            baseline = self.systems[0].name
            lost = self.contest.duels[number].coverage(baseline, system.name)
            title = f"{system.name} against {baseline}"
            table = Table.make(title, columns, rows, f"{lost} {note}".strip())
            # The overall change is in other units, so it has no place on the classes' scale.
            scale = 2 * max((max(-d.low, d.high) for d in own[1:]), default=0) or 1
            bars = [(0.5 + d.low / scale, 0.5 + d.high / scale) for d in own[1:]]
            yield replace(table, bars=[(0.5, 0.5), *bars])

    def slices(self) -> Iterator[Table]:
        for by in self.by:
            for system in self.systems:
                frame = system.analysis.by(by)
                table = Table.of(frame, f"Scores of {system.name} by {by}", {"value": by})
                yield replace(table, bars=[(0, f1 / 100) for f1 in frame["f1"]])

    def review(self) -> Table:
        columns = ["sentence", "class", "text", "verdict", "status", "reviewer"]
        columns += ["correction", "note"]
        rows = ([row[name] for name in columns] for row in map(shown_record, self.verdicts))
        corrections = Corrections.of(self.store, self.verdicts)
        scores = [
            f"{s.name} would score {corrections.score(s.analysis).f1:.2f}"
            for s in self.systems
            if corrections.made
        ]
        note = f"With these corrections made to gold, {listing(scores)}." * bool(scores)
        return Table.make("Verdicts", columns, rows, note)
