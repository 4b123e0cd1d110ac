"""Violations in gold and in a system's output, and what obeying the rules would do to the score."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

import polars as pl

from misparse.core.align.pairs import Pair, on_gold
from misparse.core.analysis.comparison.changes import error_reduction
from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.tables.words import word_table
from misparse.core.formalisms import formalism_of
from misparse.core.model.correction import NO_CHANGE, Correction
from misparse.core.model.items import ROOT, Arc, Item, Tag, words_of
from misparse.core.review.rules.rulebook import Rulebook
from misparse.core.scoring.convention import Metric
from misparse.core.support.output import rounded

# The columns of a violation that are shown and exported.
COLUMNS = ["rule", "side", "sentence", "sent_id", "position", "word", "has", "should", "effect"]


class Outcome(StrEnum):
    """What correcting one of the system's violations would do to its item."""

    FIXES = "fixes"
    BREAKS = "breaks"
    NEITHER = "neither"


@dataclass
class Effect:
    """The violations of one rule, or of several together, and what correcting them would do."""

    rule: str
    in_gold: int
    in_system: int | None = None
    metric: str | None = None  # the rest is known only if there is a metric that would change
    fixes: int | None = None
    breaks: int | None = None
    before: float | None = None
    after: float | None = None
    error_reduction: float | None = None

    def to_dict(self) -> dict[str, Any]:
        return rounded(asdict(self))


class Findings:
    """Every violation in gold and, if there is one, in a system's output.

    In `rows`, `side` says whose a violation is, and `effect` has the Outcome of correcting it.
    """

    def __init__(self, book: Rulebook, corpus: Corpus, evaluation: Evaluation | None) -> None:
        self.book = book
        self.corpus = corpus
        self.evaluation = evaluation
        in_gold = book.check(corpus.words).rows
        rows = in_gold.with_columns(side=pl.lit("gold"), effect=pl.lit(None, pl.String))
        if evaluation:
            rows = pl.concat([self._in_system(evaluation), rows])
        rows = rows.sort("sentence", "position", maintain_order=True)
        self.rows = rows.join(corpus.rows, on="sentence", maintain_order="left")

    def table(self) -> Searchable:
        """Return the violations as a table for queries."""
        closed = {
            "rule": list(self.book.rules),
            "side": ["gold", "system"],
            "effect": [outcome.value for outcome in Outcome],
        }
        return Searchable(self.rows, self.corpus.rows, self.corpus.table.tree, closed=closed)

    def effects(self) -> list[Effect]:
        """Return the effect of each rule, and then for each field that of its rules together."""
        effects = []
        rules_by_field: dict[str, list[str]] = {}
        for name, remedy in self.book.remedies.items():
            field = remedy.field if remedy else None
            effects.append(self._effect(name, self.rows.filter(rule=name), field))
            if field:
                rules_by_field.setdefault(field, []).append(name)
        if self.evaluation:
            for field, names in rules_by_field.items():
                winning = self.rows.filter("wins", pl.col("rule").is_in(names))
                effects.append(self._effect("together", winning, field))
        return effects

    def _in_system(self, evaluation: Evaluation) -> pl.DataFrame:
        syntax = formalism_of(evaluation.system).syntax()
        words = word_table((pair.system for pair in evaluation), syntax, self.book.scheme)
        rows = self.book.check(words).rows.sort("sentence", maintain_order=True)
        outcomes = pl.Series(list(self._outcomes(evaluation, rows)), dtype=pl.String)
        return rows.with_columns(side=pl.lit("system"), effect=outcomes)

    def _outcomes(self, evaluation: Evaluation, rows: pl.DataFrame) -> Iterator[Outcome | None]:
        """Yield the outcome of correcting each violation, or None if the rule cannot correct it."""
        counted = set()  # all the words of one phrase ask for the same change, which counts once
        for name, number, position in rows.select("rule", "sentence", "position").rows():
            pair = evaluation.pair(number)
            change = self.book.correction(name, pair.system, position - 1)
            if not change:
                yield None
                continue
            was_right = is_right(evaluation, pair, change.remove[0])
            will_be_right = is_right(evaluation, pair, change.add[0])
            if was_right == will_be_right or (name, number, change) in counted:
                yield Outcome.NEITHER
            else:
                yield Outcome.FIXES if will_be_right else Outcome.BREAKS
            counted.add((name, number, change))

    def _effect(self, name: str, rows: pl.DataFrame, field: str | None) -> Effect:
        effect = Effect(name, rows.filter(side="gold").height)
        if not self.evaluation:
            return effect
        effect.in_system = rows.filter(side="system").height
        effect.metric = metric_for(self.evaluation, field) if field else None
        if effect.metric:
            effect.fixes = rows.filter(effect=Outcome.FIXES).height
            effect.breaks = rows.filter(effect=Outcome.BREAKS).height
            before = self.evaluation.metrics[effect.metric]
            correct = before.correct + effect.fixes - effect.breaks
            after = Metric(correct, before.gold, before.system)
            effect.before, effect.after = before.f1, after.f1
            effect.error_reduction = error_reduction(before, after)
        return effect


def metric_for(evaluation: Evaluation, field: str) -> str | None:
    """Return the name of the metric that scores labels, or a layer of tags, if there is one."""
    if field == "label":
        return evaluation.score.main_metric
    for name in (field.upper(), "tags", "supertags"):
        if name in evaluation.metrics:
            return name
    return None


def is_right(evaluation: Evaluation, pair: Pair, item: Item) -> bool:
    """Return whether one of the system's items, or one that it might have, counts as correct."""
    gold, to_gold = pair.gold, pair.to_gold()
    for word in words_of(item):
        is_aligned = 0 <= word < len(to_gold) and to_gold[word] >= 0
        if not is_aligned and word != ROOT:
            return False
    item = on_gold(pair, item)
    if isinstance(item, Tag):
        is_scored = item.label not in evaluation.convention.punctuation
        return is_scored and gold.layer(item.layer)[item.word] == item.label
    if isinstance(item, Arc):
        return without_subtype(item) in map(without_subtype, gold.all_arcs())
    editor = evaluation.formalism.editor()
    return editor.normalised(gold, item) in editor.items(gold)


def without_subtype(arc: Arc) -> tuple[str, int, int]:
    relation, _, _ = arc.label.partition(":")
    return relation, arc.dependent, arc.head


def corrections(book: Rulebook, corpus: Corpus) -> dict[int, Correction]:
    """Return by sentence the corrections that make a file obey the rules that name a value.

    The file may be a system's, and so it is read by the rules' scheme and not by its own.
    """
    words = word_table(corpus, corpus.formalism.syntax(), book.scheme)
    rows = book.check(words).rows.filter("wins").sort("sentence", maintain_order=True)
    found: dict[int, Correction] = {}
    for (number,), violations in rows.group_by("sentence", maintain_order=True):
        sentence = corpus.sentence(number)
        whole = NO_CHANGE
        for name, position in violations.select("rule", "position").rows():
            change = book.correction(name, sentence, position - 1)
            if set(change.remove).isdisjoint(whole.remove):  # or else an earlier rule has won
                whole = whole.then(change)
        if whole:
            found[number] = whole
    return found
