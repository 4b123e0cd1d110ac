"""Counts labelled brackets (PARSEVAL), and the other figures that EVALB prints."""

from collections.abc import Iterator
from typing import NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.formalisms.constituency.brackets import BracketRules, crossings, items_for
from misparse.core.formalisms.constituency.evalb import kept_words, with_undeleted_traces
from misparse.core.formalisms.constituency.prm import COLLINS, Parameters
from misparse.core.formats.penn.notations import TRACE
from misparse.core.model.items import Item
from misparse.core.model.labels import WRAPPERS
from misparse.core.model.shapes import TreeSentence
from misparse.core.scoring.convention import Convention, Counts, Metric, percent
from misparse.core.scoring.diff import Diff
from misparse.core.support.notes import Notes
from misparse.core.support.text import counted
lazy from misparse.core.scoring.layers import labels_with_subtypes


class TreeCounts(NamedTuple):
    """The fields of a sentence's counts, which hold them twice.

    The second time they are all zero, unless the sentence is within the cut-off.
    """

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


ZEROS = tuple(TreeCounts())
FIELDS = len(ZEROS)


class Parseval(Convention[TreeSentence]):
    """Scores constituency trees under EVALB's parameters."""

    main_metric = "brackets"
    reference_scorer = "EVALB"

    def __init__(self, official: bool = False, prm: Parameters = COLLINS) -> None:
        super().__init__(official)
        self.prm = prm
        self.pairs_by_line = official
        self.punctuation = frozenset(prm.deleted)
        self.rules = BracketRules(prm, official)
        self._counted_wrappers = WRAPPERS - prm.deleted
        self._tags_without_length = prm.deleted_for_length
        if TRACE in prm.deleted:  # then traces are not among the words
            self._tags_without_length = prm.deleted_for_length - {TRACE}

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Parseval, (self.official, self.prm)

    def compared_label(self, label: str) -> str | None:
        return self.rules.scored_label(label)

    def diff(self, pair: Pair[TreeSentence]) -> Diff:
        brackets = self.rules.diff(pair)
        if brackets is None:
            return Diff.empty()
        gold: list[Item] = [*self.rules.scored_spans(pair.gold, brackets.gold_places)]
        system: list[Item] = [*self.rules.scored_spans(pair.system, brackets.system_places)]
        missing = items_for(brackets.missing, brackets.gold, gold)
        return Diff(gold, system, missing, items_for(brackets.extra, brackets.system, system))

    def count(self, pair: Pair[TreeSentence], notes: Notes) -> Counts:
        if pair.number == 1:
            notes.add(self.prm.notes)
        if self.official:
            pair = with_undeleted_traces(pair, self.prm)
        diff = self.rules.diff(pair)
        gold, system = pair.gold, pair.system
        if diff is None:
            return TreeCounts(dropped_by_evalb=1) + ZEROS
        crossing = crossings(diff.missing, diff.extra)
        is_parsed = bool(system.words)
        counts = (  # a plain tuple is quicker to make than TreeCounts
            1,
            len(diff.gold) - len(diff.missing),
            len(diff.gold),
            len(diff.system),
            diff.correct_tags,
            diff.gold_tags,
            diff.system_tags,
            is_parsed,
            (is_parsed or not gold.words) and not diff.missing and not diff.extra,
            crossing,
            is_parsed and crossing == 0,
            is_parsed and crossing <= 2,
            not self.official and self.rules.evalb_drops(pair, diff),
            self._is_wrapped(gold) or self._is_wrapped(system),
        )
        return counts + (counts if self._length(gold) <= self.prm.cutoff else ZEROS)

    def _is_wrapped(self, tree: TreeSentence) -> bool:
        """Return whether a tree's root is a wrapper that EVALB counts as a bracket."""
        if not tree.brackets:
            return False
        label, _, _ = tree.brackets[-1]
        return label in self._counted_wrappers

    def _length(self, tree: TreeSentence) -> int:
        """Return a sentence's length as EVALB measures it against the cut-off."""
        length = len(tree.words)
        if self._tags_without_length:
            length -= sum(tag in self._tags_without_length for tag in tree.layer("xpos"))
        if TRACE not in self.prm.deleted_for_length:
            length += len(tree.empty_nodes)
        return length

    def _subsets(self, total: Counts) -> dict[str, TreeCounts]:
        """Return the counts of all sentences and of the short ones, by their metrics' suffix."""
        return {"": of_all(total), f"<={self.prm.cutoff}": TreeCounts(*total[FIELDS:])}

    def metrics(self, total: Counts) -> dict[str, Metric]:
        metrics = {}
        for suffix, counts in self._subsets(total).items():
            tags = Metric(counts.correct_tags, counts.gold_tags, counts.system_tags)
            metrics[f"brackets{suffix}"] = Metric(counts.correct, counts.gold, counts.system)
            metrics[f"tags{suffix}"] = tags
        return metrics

    def main(self, counts: Counts) -> Metric:
        _sentences, correct, gold, system, *_ = counts
        return Metric(correct, gold, system)

    def statistics(self, total: Counts) -> dict[str, dict[str, float]]:
        return {
            suffix or "all": {
                "sentences": counts.sentences,
                "complete_match": percent(counts.complete, counts.sentences),
                "average_crossing": counts.crossing / counts.parsed if counts.parsed else 0.0,
                "no_crossing": percent(counts.no_crossing, counts.sentences),
                "two_or_less_crossing": percent(counts.few_crossing, counts.sentences),
                "tag_accuracy": percent(counts.correct_tags, counts.gold_tags),
            }
            for suffix, counts in self._subsets(total).items()
        }

    def leaves_out(self, pair: Pair[TreeSentence]) -> bool:
        return self.official and not kept_words(with_undeleted_traces(pair, self.prm), self.prm)

    def left_out(self, total: Counts) -> int:
        return of_all(total).dropped_by_evalb if self.official else 0

    def caveat(self, total: Counts, acceptable: bool) -> str | None:
        counts = of_all(total)
        differences = []
        if counts.dropped_by_evalb:
            differences.append(f"leaves out {counted(counts.dropped_by_evalb, 'sentence')}")
        if counts.wrapped:
            differences.append("counts the root wrapper as a bracket")
        return self.describe_differences(differences)

    def settings(self) -> str:
        return f"parseval|prm:{self.prm.name}"

    def differing_layers(self, pair: Pair[TreeSentence]) -> Iterator[str]:
        if labels_with_subtypes(pair.gold) != labels_with_subtypes(pair.system):
            yield "function tags"
        if list(pair.gold.empty_nodes) != list(pair.system.empty_nodes):
            yield "traces"


def of_all(total: Counts) -> TreeCounts:
    """Return the counts of all sentences, whatever their length."""
    return TreeCounts(*total[:FIELDS])
