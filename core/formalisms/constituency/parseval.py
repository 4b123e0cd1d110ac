"""PARSEVAL: labelled brackets, and the other figures that EVALB prints."""

from typing import NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.formalisms.constituency.brackets import BracketRules, crossings
from misparse.core.formalisms.constituency.evalb import kept_words, with_undeleted_traces
from misparse.core.formalisms.constituency.prm import COLLINS, Parameters
from misparse.core.model.labels import WRAPPERS
from misparse.core.scoring.convention import Convention, Counts, Metric, percent
from misparse.core.support.notes import Notes


class Tally(NamedTuple):
    """A sentence's counts hold these twice: the second time, only if it is within the cut-off."""

    sentences: int = 0
    correct: int = 0
    gold: int = 0
    system: int = 0
    correct_tags: int = 0
    gold_tags: int = 0
    system_tags: int = 0
    parsed: int = 0
    complete: int = 0
    crossing: int = 0
    no_crossing: int = 0
    few_crossing: int = 0
    dropped_by_evalb: int = 0
    wrapped: int = 0  # in a root that EVALB counts as a bracket


NOTHING = tuple(Tally())


class Parseval(Convention):
    main_metric = "brackets"
    reference = "EVALB"

    def __init__(self, official: bool = False, prm: Parameters = COLLINS) -> None:
        super().__init__(official)
        self.prm = prm
        self.pairs_by_line = official
        self.punctuation = frozenset(prm.deleted)
        self.rules = BracketRules(prm, official)
        self._counted_wrappers = WRAPPERS - prm.deleted
        self._lengthless = prm.deleted_for_length
        if "-NONE-" in prm.deleted:  # then traces are not among the words
            self._lengthless = prm.deleted_for_length - {"-NONE-"}

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Parseval, (self.official, self.prm)

    def compared_label(self, label: str) -> str | None:
        return self.rules.scored_label(label)

    def count(self, pair: Pair, notes: Notes) -> Counts:
        if pair.number == 1:
            notes.add(self.prm.notes)
        if self.official:
            pair = with_undeleted_traces(pair, self.prm)
        diff = self.rules.diff(pair)
        gold, system = pair.gold, pair.system
        if diff is None:
            return Tally(dropped_by_evalb=1) + NOTHING
        crossing = crossings(diff.missing, diff.extra)
        parsed = bool(system.words)
        wrappers = self._counted_wrappers
        tally = (  # a plain tuple is quicker to make than a Tally
            1,
            len(diff.gold) - len(diff.missing),
            len(diff.gold),
            len(diff.system),
            diff.correct_tags,
            diff.gold_tags,
            diff.system_tags,
            parsed,
            (parsed or not gold.words) and not diff.missing and not diff.extra,
            crossing,
            parsed and crossing == 0,
            parsed and crossing <= 2,
            not self.official and self.rules.evalb_drops(pair, diff),
            (bool(gold.brackets) and gold.brackets[-1][0] in wrappers)
            or (bool(system.brackets) and system.brackets[-1][0] in wrappers),
        )
        length = len(gold.words)
        if self._lengthless:
            length -= sum(tag in self._lengthless for tag in gold.layer("xpos"))
        if "-NONE-" not in self.prm.deleted_for_length:
            length += len(gold.empty_nodes)
        return tally + (tally if length <= self.prm.cutoff else NOTHING)

    def _tallies(self, total: Counts) -> dict[str, Tally]:
        size = len(NOTHING)
        return {"": Tally(*total[:size]), f"<={self.prm.cutoff}": Tally(*total[size:])}

    def metrics(self, total: Counts) -> dict[str, Metric]:
        metrics = {}
        for suffix, t in self._tallies(total).items():
            metrics[f"brackets{suffix}"] = Metric(t.correct, t.gold, t.system)
            metrics[f"tags{suffix}"] = Metric(t.correct_tags, t.gold_tags, t.system_tags)
        return metrics

    def main(self, counts: Counts) -> Metric:
        return Metric(*counts[1:4])

    def statistics(self, total: Counts) -> dict[str, dict[str, float]]:
        return {
            suffix or "all": {
                "sentences": t.sentences,
                "complete_match": percent(t.complete, t.sentences),
                "average_crossing": t.crossing / t.parsed if t.parsed else 0.0,
                "no_crossing": percent(t.no_crossing, t.sentences),
                "two_or_less_crossing": percent(t.few_crossing, t.sentences),
                "tag_accuracy": percent(t.correct_tags, t.gold_tags),
            }
            for suffix, t in self._tallies(total).items()
        }

    def leaves_out(self, pair: Pair) -> bool:
        return self.official and not kept_words(with_undeleted_traces(pair, self.prm), self.prm)

    def left_out(self, total: Counts) -> int:
        return self._tallies(total)[""].dropped_by_evalb if self.official else 0

    def caveat(self, total: Counts, acceptable: bool) -> str | None:
        t = self._tallies(total)[""]
        dropped = f"{t.dropped_by_evalb:,} sentence{'s' * (t.dropped_by_evalb != 1)}"
        quirks = [f"leaves out {dropped}"] if t.dropped_by_evalb else []
        quirks += ["counts the root wrapper as a bracket"] if t.wrapped else []
        if not quirks:
            return None
        who = "Like EVALB, this score" if self.official else "EVALB (--official) differs: it"
        return f"{who} {' and '.join(quirks)}."

    def settings(self) -> str:
        return f"parseval|prm:{self.prm.name}"
