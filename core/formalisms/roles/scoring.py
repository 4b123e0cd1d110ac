"""Scores semantic roles: on spans as `srl-eval.pl` does, and on heads as `eval09.pl` does."""

import re
from collections.abc import Hashable, Iterable
from typing import ClassVar

from misparse.core.align.pairs import Pair
from misparse.core.formalisms.dependency.checks import differing_tree_layers, missing_head
from misparse.core.model.facts import senses
from misparse.core.model.items import Item, Span, Tag, extent
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import SpanSentence
from misparse.core.scoring.convention import Counts
from misparse.core.scoring.diff import Diff
from misparse.core.scoring.matching import Matching, match, reversed_labels, unlabelled
from misparse.core.support.cache import memoize
from misparse.core.support.notes import Note
lazy from misparse.core.formalisms.roles.srl_eval_scoring import (
    count_unlabelled,
    counted_spans,
    match_parts,
    targets,
    without_verbs,
)

type Predicates = dict[int, int]  # the system's word for each of some gold predicates


@memoize
def role(label: str) -> str:
    """Return a role in the shorter spelling: A0 for ARG0, and AM-TMP for ARGM-TMP."""
    return re.sub(r"^([RC]-)?ARG", r"\1A", label)


def lemma_and_number(sense: str) -> tuple[str, str]:
    """Split a sense, which may be a lemma, a number, or the two with a dot between."""
    if "." not in sense and not sense.isdecimal():
        return sense, ""
    lemma, _, number = sense.rpartition(".")
    return lemma, number


def same_sense(gold: str, system: str) -> bool:
    """Return whether two senses agree in the parts that both of them give."""
    if gold == system:
        return True
    gold_lemma, gold_number = lemma_and_number(gold)
    system_lemma, system_number = lemma_and_number(system)
    lacks_a_lemma = not gold_lemma or not system_lemma
    if not gold_number or not system_number:  # the lemma of a props file is without the particle
        return lacks_a_lemma or gold_lemma.split("_")[0] == system_lemma.split("_")[0]
    same_number = gold_number.lstrip("0") == system_number.lstrip("0")
    return same_number and (lacks_a_lemma or gold_lemma == system_lemma)


def anchors(sentence: SpanSentence) -> set[int | None]:
    """Return the predicates, of which one may have a sense and no span at all."""
    found = {span.anchor for span in sentence.spans}
    senses = sentence.tags.get("sense", [])
    if len(senses) - senses.count("_") > len(found):
        found.update(word for word, sense in enumerate(senses) if sense != "_")
    return found


def arguments(sentence: SpanSentence) -> list[Span]:
    """Return the arguments of all the predicates of a sentence."""
    return [span for span in sentence.spans if span.label != "V"]


def verbs(sentence: SpanSentence) -> list[Span]:
    """Return the span of each predicate itself."""
    return [span for span in sentence.spans if span.label == "V"]


def anchor_of(item: Item) -> int | None:
    """Return the predicate that an argument or a sense belongs to."""
    if isinstance(item, Span):
        return item.anchor
    word, _ = extent(item)
    return word


def with_same_lemma(pair: Pair[SpanSentence], predicates: Predicates) -> Predicates:
    """Return those of some predicates to which both sides give the same lemma."""
    gold, system = pair.gold.layer("lemma"), pair.system.layer("lemma")
    return {word: twin for word, twin in predicates.items() if gold[word] == system[twin]}


def count_perfect(diff: Diff, shared: Predicates) -> int:
    """Return the number of predicates that have no wrong item."""
    if not diff.missing and not diff.extra:
        return len(shared)
    wrong_in_gold = set(map(anchor_of, diff.missing))
    wrong_in_system = set(map(anchor_of, diff.extra))
    return sum(
        word not in wrong_in_gold and twin not in wrong_in_system for word, twin in shared.items()
    )


def mixes_spellings(pair: Pair[SpanSentence]) -> bool:
    """Return whether one role is spelt in two ways, such as A0 and ARG0."""
    labels = {span.label for side in (pair.gold, pair.system) for span in side.spans}
    return len(set(map(role, labels))) < len(labels)


class Roles(Matching[SpanSentence]):
    """What the scoring of roles on spans and on heads has in common."""

    reference_is_strict = True

    def compared_label(self, label: str) -> str | None:
        return label if self.official else role(label)

    def key(self, item: Item) -> Hashable:
        """Return what an argument is compared as."""
        return item if self.official else (role(item.label), unlabelled(item))

    def shared_predicates(self, pair: Pair[SpanSentence]) -> Predicates:
        """Return the gold predicates that the system has too."""
        in_system, to_system = anchors(pair.system), pair.to_system()
        return {
            word: to_system[word]
            for word in anchors(pair.gold)
            if word is not None and to_system[word] in in_system
        }

    def is_same_sense(self, gold: str, system: str) -> bool:
        """Return whether two senses count as the same."""
        return same_sense(gold, system)

    def wrong_senses(self, pair: Pair[SpanSentence], shared: Predicates) -> Predicates:
        """Return those of the shared predicates whose sense is wrong."""
        gold, system = pair.gold.layer("sense"), pair.system.layer("sense")
        return {
            word: twin
            for word, twin in shared.items()
            if not self.is_same_sense(gold[word], system[twin])
        }

    def reversed_relations(self, pair: Pair[SpanSentence]) -> list[str]:
        return reversed_labels(pair, pair.gold.all_arcs(), pair.system.all_arcs())


class SpanRoles(Roles):
    """Scores arguments that are spans of words."""

    names: ClassVar = ["roles", "unlabelled", "predicates", "senses", "propositions"]
    reference_scorer = "srl-eval.pl"
    quirks = (
        "ignores the arguments of an extra predicate, and of one with another lemma or none, "
        "and tells A0 from ARG0"
    )

    def shared_predicates(self, pair: Pair[SpanSentence]) -> Predicates:
        if not self.official:
            return super().shared_predicates(pair)
        in_system, to_system = targets(pair.system), pair.to_system()
        shared = {
            word: to_system[word] for word in targets(pair.gold) if to_system[word] in in_system
        }
        return with_same_lemma(pair, shared)

    def wrong_senses(self, pair: Pair[SpanSentence], shared: Predicates) -> Predicates:
        """Return those of the shared predicates whose sense is wrong.

        Some layouts name a sense by its frame file, which need not be its roleset's name. So if
        the lemmas of the predicate agree, only different numbers make a sense wrong.
        """
        gold, system = pair.gold.layer("sense"), pair.system.layer("sense")
        differing = super().wrong_senses(pair, shared)
        same_lemma = with_same_lemma(pair, differing)
        return {
            word: twin
            for word, twin in differing.items()
            if "_" not in (gold[word], system[twin])  # a predicate may have no lemma
            and (word not in same_lemma or numbers_differ(gold[word], system[twin]))
        }

    def diff(self, pair: Pair[SpanSentence]) -> Diff:
        if not self.official:
            return match(pair, arguments(pair.gold), arguments(pair.system), self.key)
        gold, system = counted_spans(pair, self.shared_predicates(pair))
        return Diff(*map(without_verbs, match_parts(pair, gold, system, tuple)))

    def other_counts(self, pair: Pair[SpanSentence], diff: Diff) -> Counts:
        if self.official:
            return self._official_counts(pair, diff)
        shared = self.shared_predicates(pair)
        in_gold, in_system = len(anchors(pair.gold)), len(anchors(pair.system))
        spans = match(pair, diff.gold, diff.system, unlabelled).counts()
        predicates = match(pair, verbs(pair.gold), verbs(pair.system), tuple).counts()
        senses = len(shared) - len(self.wrong_senses(pair, shared)), in_gold, in_system
        propositions = count_perfect(diff, shared), in_gold, in_system
        return *spans, *predicates, *senses, *propositions

    def _official_counts(self, pair: Pair[SpanSentence], diff: Diff) -> Counts:
        shared, in_gold = self.shared_predicates(pair), targets(pair.gold)
        gold, system = counted_spans(pair, shared)
        with_verbs = match_parts(pair, gold, system, tuple).counts()
        predicates = [both - roles for both, roles in zip(with_verbs, diff.counts())]
        senses = len(shared) - len(self.wrong_senses(pair, shared)), len(in_gold), len(shared)
        # The scorer stands an empty proposition in for one that is missing, which is perfect if
        # gold's has no arguments either.
        empty = in_gold - shared.keys() - set(map(anchor_of, diff.missing))
        propositions = count_perfect(diff, shared) + len(empty), len(in_gold), len(in_gold)
        return *count_unlabelled(pair, gold, system), *predicates, *senses, *propositions

    def has_quirk(self, pair: Pair[SpanSentence], diff: Diff) -> bool:
        known = with_same_lemma(pair, super().shared_predicates(pair))
        lemmas = pair.gold.layer("lemma")
        return (
            len(known) < len(anchors(pair.system))
            or any(lemmas[word] == "_" for word in known)
            or mixes_spellings(pair)
        )

    def settings(self) -> str:
        return "span-roles"


def numbers_differ(gold: str, system: str) -> bool:
    """Return whether two senses both have a number, and not the same one."""
    _, _, gold_number = gold.partition(".")
    _, _, system_number = system.partition(".")
    return bool(gold_number and system_number) and gold_number != system_number


class HeadRoles(Roles):
    """Scores arguments that are head words. The main metric also counts each predicate's sense."""

    names: ClassVar = ["roles", "unlabelled", "arguments", "senses", "propositions", "LAS"]
    reference_scorer = "eval09.pl"
    quirks = "ignores the lemma in a sense, and tells A0 from ARG0"

    def is_same_sense(self, gold: str, system: str) -> bool:
        return same_for_eval09(gold, system) if self.official else same_sense(gold, system)

    def diff(self, pair: Pair[SpanSentence]) -> Diff:
        if pair.gold.comment("propbank") == "no-up":  # Universal Propositions left it unannotated
            return Diff.empty()
        roles = match(pair, arguments(pair.gold), arguments(pair.system), self.key)
        shared = self.shared_predicates(pair)
        right = dict(shared.items() - self.wrong_senses(pair, shared).items())
        gold, system = senses(pair.gold), senses(pair.system)
        return Diff(
            [*roles.gold, *gold],
            [*roles.system, *system],
            roles.missing + [tag for tag in gold if tag.word not in right],
            roles.extra + [tag for tag in system if tag.word not in right.values()],
        )

    def other_counts(self, pair: Pair[SpanSentence], diff: Diff) -> Counts:
        roles, senses = diff.only(Span), diff.only(Tag)
        perfect = count_perfect(diff, self.shared_predicates(pair))
        propositions = perfect, len(senses.gold), len(senses.system)
        without_labels = match(pair, diff.gold, diff.system, unlabelled).counts()
        las = match(pair, pair.gold.all_arcs(), pair.system.all_arcs(), tuple).counts()
        return *without_labels, *roles.counts(), *senses.counts(), *propositions, *las

    def has_quirk(self, pair: Pair[SpanSentence], diff: Diff) -> bool:
        gold, system = pair.gold.layer("sense"), pair.system.layer("sense")
        return mixes_spellings(pair) or any(
            same_sense(gold[word], system[twin]) != same_for_eval09(gold[word], system[twin])
            for word, twin in self.shared_predicates(pair).items()
        )

    def settings(self) -> str:
        return "head-roles"

    def missing_annotation(self, sentence: Sentence) -> Note | None:
        return missing_head(sentence)

    def differing_layers(self, pair: Pair[SpanSentence]) -> Iterable[str]:
        return differing_tree_layers(pair)


def same_for_eval09(gold: str, system: str) -> bool:
    """Return whether `eval09.pl`, which compares only their numbers, takes two senses for one."""

    def compared(sense: str) -> str:
        number = sense.partition(".")[2] if sense.count(".") == 1 else sense
        return number.lstrip("0") if number.isdecimal() else number

    return compared(gold) == compared(system)
