"""Scores grammatical relations over their hierarchy, and Stanford's typed dependencies."""

from collections import Counter
from collections.abc import Hashable, Iterable
from statistics import fmean
from typing import ClassVar

from misparse.core.align.pairs import Pair
from misparse.core.formalisms.dependency.checks import differing_tree_layers, missing_head
from misparse.core.formalisms.graph.hierarchy_scoring import ROWS, Partners, above_both, partners
from misparse.core.formats.relations.lemmas import lemma_for_word
from misparse.core.formats.standoff import is_indexed
from misparse.core.model.items import ROOT, Arc, Item
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import GraphSentence
from misparse.core.scoring.convention import Counts, Metric
from misparse.core.scoring.diff import Diff
from misparse.core.scoring.matching import Matching, match, reversed_labels, unlabelled
from misparse.core.support.notes import Note, Notes


class Hierarchy(Matching[GraphSentence]):
    """Scores grammatical relations as RASP does.

    The metric `relations` wants the very label. Each row of the hierarchy also credits a near
    miss, if it subsumes both labels, and `micro` adds the rows up.
    """

    names: ClassVar = ["relations", "micro", *ROWS]
    reference_scorer = "RASP's scorer"
    quirks = "pairs relations greedily, and takes any part of a word with _ in it for the word"

    def diff(self, pair: Pair[GraphSentence]) -> Diff:
        gold, system = pair.gold.arcs, pair.system.arcs
        by_default, as_rasp = partners(pair, self.official)
        chosen = as_rasp if self.official else by_default
        # Which relations pair is not a matter of equality, so each is compared as its partner.
        gold_keys = [(chosen.get(index), arc.label) for index, arc in enumerate(gold)]
        system_keys = [(index, arc.label) for index, arc in enumerate(system)]
        return Diff.by_keys(gold, system, gold_keys, system_keys)

    def count(self, pair: Pair[GraphSentence], notes: Notes) -> Counts:
        gold, system = pair.gold.arcs, pair.system.arcs
        note_lemmas(pair, notes)
        by_default, as_rasp = partners(pair, self.official)
        default_labels, rasp_labels = paired_labels(pair, by_default), paired_labels(pair, as_rasp)
        labels = rasp_labels if self.official else default_labels
        right = sum(gold_label == system_label for gold_label, system_label in labels)
        correct = count_by_row(labels)
        in_gold = count_by_row((arc.label, arc.label) for arc in gold)
        in_system = count_by_row((arc.label, arc.label) for arc in system)
        is_dropped, has_quirk = False, default_labels != rasp_labels
        counts = [is_dropped, has_quirk, right, len(gold), len(system)]
        counts += [correct.total(), in_gold.total(), in_system.total()]
        for row in ROWS:
            counts += [correct.get(row, 0), in_gold.get(row, 0), in_system.get(row, 0)]
        return tuple(counts)

    def statistics(self, total: Counts) -> dict[str, dict[str, float]]:
        """Return the means over the rows that gold has. F1 is that of the two means."""
        metrics = self.metrics(total)
        rows = [metrics[name] for name in ROWS if metrics[name].gold] or [Metric(0, 0, 0)]
        precision = fmean(row.precision for row in rows)
        recall = fmean(row.recall for row in rows)
        f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
        return {"all": {"macro_precision": precision, "macro_recall": recall, "macro_f1": f1}}

    def settings(self) -> str:
        return "gr|hierarchy"

    def reversed_relations(self, pair: Pair[GraphSentence]) -> list[str]:
        return reversed_labels(pair, pair.gold.arcs, pair.system.arcs)


def paired_labels(pair: Pair[GraphSentence], chosen: Partners) -> list[tuple[str, str]]:
    """Return gold's and the system's label of each pair of relations."""
    gold, system = pair.gold.arcs, pair.system.arcs
    return sorted((gold[index].label, system[partner].label) for index, partner in chosen.items())


def count_by_row(labels: Iterable[tuple[str, str]]) -> Counter[str]:
    """Count, for each relation of the hierarchy, the pairs of labels that it subsumes."""
    return Counter(row for one, other in labels for row in above_both(one, other))


def note_lemmas(pair: Pair, notes: Notes) -> None:
    """Add a note if one side has lemmas where the other has words, since those do not match."""
    for side, other in ((pair.system, pair.gold), (pair.gold, pair.system)):
        if not is_indexed(other) and (found := lemma_for_word(side, other)):
            cause = "the file has only lemmas, such as {!r}, which do not match words, as {!r}"
            notes.add([Note(side.path, side.line, cause.format(*found), "lemmas")])


class TypedDependencies(Matching):
    """Scores Stanford dependencies.

    Punctuation never counts. Roots do, unless one side gives none, as older parsers do.
    """

    names: ClassVar = ["relations", "unlabelled"]

    def diff(self, pair: Pair) -> Diff:
        gold, system = scored_arcs(pair.gold), scored_arcs(pair.system)
        if lacks_root(gold) or lacks_root(system):
            gold = [arc for arc in gold if arc.head != ROOT]
            system = [arc for arc in system if arc.head != ROOT]
        return match(pair, gold, system, typed)

    def other_counts(self, pair: Pair, diff: Diff) -> Counts:
        return match(pair, diff.gold, diff.system, unlabelled).counts()

    def settings(self) -> str:
        return "stanford|no-punct"

    def missing_annotation(self, sentence: Sentence) -> Note | None:
        return missing_head(sentence)

    def compared_label(self, label: str) -> str | None:
        return None if label == "punct" else label.lower()

    def differing_layers(self, pair: Pair) -> Iterable[str]:
        return differing_tree_layers(pair)


def typed(arc: Item) -> Hashable:
    """Return what a typed dependency is compared as.

    In the text format, slots mark the copies of a word. The arcs of a CoNLL tree have none.
    """
    assert isinstance(arc, Arc)
    return arc.label.lower(), arc.dependent, arc.head, arc.slots or ("", "")


def scored_arcs(sentence: Sentence) -> list[Arc]:
    """Return a sentence's arcs, but for those of punctuation."""
    return [arc for arc in sentence.all_arcs() if arc.label != "punct"]


def lacks_root(arcs: list[Arc]) -> bool:
    """Return whether there are arcs, and none of them is the root's."""
    return bool(arcs) and all(arc.head != ROOT for arc in arcs)
