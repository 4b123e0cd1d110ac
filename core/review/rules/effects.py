"""Violations in gold and in a system's output, and what obeying the rules would do to the score."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

import polars as pl

from misparse.core.align.pairs import Pair, on_gold
from misparse.core.analysis.aligned import AlignedCorpus
from misparse.core.analysis.comparison.systems import error_reduction
from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.query.compiler import Searchable
from misparse.core.model.correction import NO_CHANGE, Correction
from misparse.core.model.facts import facts, trimmed
from misparse.core.model.items import Arc, Item, Tag, words_of
from misparse.core.review.rules import Rulebook
from misparse.core.scoring.convention import Metric
from misparse.core.support.output import rounded

COLUMNS = ["rule", "side", "sentence", "sent_id", "position", "word", "has", "should", "effect"]
EFFECTS = {1: "fixes", -1: "breaks", 0: "neither"}


@dataclass
class Effect:
    """Of one rule, or of all together on one metric."""

    rule: str
    in_gold: int
    in_system: int | None = None
    metric: str | None = None
    fixes: int | None = None
    breaks: int | None = None
    before: float | None = None
    after: float | None = None
    error_reduction: float | None = None

    def to_dict(self) -> dict[str, Any]:
        return rounded(asdict(self))


class Findings:
    """`rows` has every violation; `side` says whose, and `effect` what correcting it would do."""

    def __init__(self, book: Rulebook, corpus: Corpus, comparison: AlignedCorpus | None) -> None:
        self.book, self.corpus, self.comparison = book, corpus, comparison
        self.evaluation = comparison
        sides = [
            book.check(corpus)[0].with_columns(side=pl.lit("gold"), effect=pl.lit(None, pl.String))
        ]
        if comparison:
            rows = book.check(pair.system for pair in comparison)[0].sort(
                "sentence", maintain_order=True
            )
            effects = pl.Series(list(self._effects(comparison, rows)), dtype=pl.String)
            sides.insert(0, rows.with_columns(side=pl.lit("system"), effect=effects))
        rows = pl.concat(sides).sort("sentence", "position", maintain_order=True)
        self.rows = rows.join(corpus.rows, on="sentence", maintain_order="left")

    def table(self) -> Searchable:
        closed = {
            "rule": list(self.book.rules),
            "side": ["gold", "system"],
            "effect": list(EFFECTS.values()),
        }
        return Searchable(self.rows, self.corpus.rows, self.corpus.table.tree, closed=closed)

    def _effects(self, comparison: AlignedCorpus, rows: pl.DataFrame) -> Iterator[str | None]:
        done = set()  # the words of one phrase all ask for the same change
        for name, number, position in rows.select("rule", "sentence", "position").rows():
            pair = comparison.pair(number)
            if change := self.book.correction(name, pair.system, position - 1):
                old, new = (is_right(comparison, pair, items[0]) for items in change)
                yield EFFECTS[0 if (name, number, change) in done else new - old]
                done.add((name, number, change))
            else:
                yield None

    def effects(self) -> list[Effect]:
        """Rule by rule, and then `together`, where the first rule that applies to a word wins."""
        found = [
            self._effect(name, self.rows.filter(rule=name), rule.field)
            for name, rule in self.book.rules.items()
        ]
        fields = dict.fromkeys(rule.field for rule in self.book.rules.values() if rule.field)
        for field in fields if self.comparison else ():
            names = [name for name, rule in self.book.rules.items() if rule.field == field]
            found.append(
                self._effect(
                    "together", self.rows.filter("wins", pl.col("rule").is_in(names)), field
                )
            )
        return found

    def _effect(self, name: str, rows: pl.DataFrame, field: str | None) -> Effect:
        effect = Effect(name, rows.filter(side="gold").height)
        if self.comparison:
            effect.in_system = rows.filter(side="system").height
        if self.comparison and field:
            score = self.comparison.score
            names = (
                [score.main_metric] if field == "label" else [field.upper(), "tags", "supertags"]
            )
            effect.metric = next((name for name in names if name in score.metrics), None)
        if effect.metric:
            effect.fixes, effect.breaks = (
                rows.filter(effect=what).height for what in ("fixes", "breaks")
            )
            before = score.metrics[effect.metric]
            after = Metric(
                before.correct + effect.fixes - effect.breaks, before.gold, before.system
            )
            effect.before, effect.after = before.f1, after.f1
            effect.error_reduction = error_reduction(before, after)
        return effect


def is_right(comparison: AlignedCorpus, pair: Pair, item: Item) -> bool:
    """Whether one of the system's items, or one that it might have, counts as correct."""
    to_gold, gold = pair.to_gold(), pair.gold
    if any(
        word < -1 or word >= len(to_gold) or (word >= 0 and to_gold[word] < 0)
        for word in words_of(item)
    ):
        return False
    item = on_gold(pair, item)
    if isinstance(item, Tag):
        return (
            gold.layer(item.layer)[item.word] == item.label not in comparison.convention.punctuation
        )
    if isinstance(item, Arc):
        same_relation = gold.relations[item.dependent].split(":")[0] == item.label.split(":")[0]
        return same_relation and gold.heads[item.dependent] == item.head
    return trimmed(gold, item) in facts(gold)


def corrections(book: Rulebook, corpus: Corpus) -> dict[int, Correction]:
    """For each sentence of a file, what makes it obey the rules that name a value."""
    found: dict[int, Correction] = {}
    rows = book.check(corpus)[0].filter("wins").sort("sentence", maintain_order=True)
    for (number,), group in rows.group_by("sentence", maintain_order=True):
        sentence, whole = corpus.sentence(number), NO_CHANGE
        for name, position in group.select("rule", "position").rows():
            change = book.correction(name, sentence, position - 1)
            if set(change.remove).isdisjoint(whole.remove):
                whole = whole.then(change)
        if whole:
            found[number] = whole
    return found
