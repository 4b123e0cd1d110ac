"""Semantic roles: on spans as `srl-eval.pl` scores them, and on heads as `eval09.pl` does."""

import re
from collections.abc import Hashable, Sequence
from typing import ClassVar

from misparse.core.align.pairs import Pair
from misparse.core.memo import memo
from misparse.core.model import Item, Sentence, Span, Tag
from misparse.core.score.convention import Counts
from misparse.core.score.matching import Diff, Matching, match, unlabelled


@memo
def role(label: str) -> str:
    """ARG0 and ARGM-TMP in the shorter spelling, A0 and AM-TMP."""
    return re.sub(r"^([RC]-)?ARG", r"\1A", label)


def same_sense(gold: str, system: str) -> bool:
    """As far as both say: one may be a lemma, a number, or the two with a dot between."""
    if gold == system:
        return True
    parts = (
        sense.rpartition(".")[::2] if "." in sense or sense.isdecimal() else (sense, "")
        for sense in (gold, system)
    )
    lemmas, numbers = zip(*parts)
    if not all(numbers):  # the lemma of a props file is without the particle
        return not all(lemmas) or lemmas[0].split("_")[0] == lemmas[1].split("_")[0]
    return numbers[0].lstrip("0") == numbers[1].lstrip("0") and len({*lemmas} - {""}) < 2


def anchors(sentence: Sentence) -> set[int | None]:
    return {span.anchor for span in sentence.spans}


def arguments(sentence: Sentence) -> list[Span]:
    return [span for span in sentence.spans if span.label != "V"]


def anchor_of(item: Item) -> int | None:
    return item.anchor if isinstance(item, Span) else item[1]


class Roles(Matching):
    stops = True

    def key(self, item: Item) -> Hashable:
        return item if self.official else (role(item.label), *item[1:])

    def shared_predicates(self, pair: Pair) -> dict[int, int]:
        """The system's word for each gold predicate that it has too."""
        theirs, twins = anchors(pair.system), pair.to_system()
        return {g: twins[g] for g in anchors(pair.gold) if g is not None and twins[g] in theirs}

    def is_same_sense(self, gold: str, system: str) -> bool:
        return same_sense(gold, system)

    def wrong_senses(self, pair: Pair, shared: dict[int, int]) -> dict[int, int]:
        gold, system = pair.gold.layer("sense"), pair.system.layer("sense")
        return {g: s for g, s in shared.items() if not self.is_same_sense(gold[g], system[s])}

    def propositions(self, pair: Pair, diff: Diff, shared: dict[int, int]) -> int:
        """The predicates that have nothing wrong."""
        if not diff.missing and not diff.extra:
            return len(shared)
        ours, theirs = (set(map(anchor_of, items)) for items in (diff.missing, diff.extra))
        return sum(g not in ours and s not in theirs for g, s in shared.items())

    def is_spelt_differently(self, pair: Pair) -> bool:
        spellings = [{span.label for span in side.spans} for side in (pair.gold, pair.system)]
        labels = spellings[0] | spellings[1]
        return len(set(map(role, labels))) < len(labels)


class SpanRoles(Roles):
    names: ClassVar = ["roles", "unlabelled", "predicates", "senses", "propositions"]
    reference = "srl-eval.pl"
    quirks = (
        "ignores the arguments of an extra predicate, and of one with another lemma, "
        "and tells A0 from ARG0"
    )

    def shared_predicates(self, pair: Pair) -> dict[int, int]:
        shared = super().shared_predicates(pair)
        return with_same_lemma(pair, shared) if self.official else shared

    def wrong_senses(self, pair: Pair, shared: dict[int, int]) -> dict[int, int]:
        """Some layouts name a sense by its frame file, which need not be its roleset's name."""
        gold, system = pair.gold.layer("sense"), pair.system.layer("sense")
        wrong = super().wrong_senses(pair, shared)
        filed_alike = with_same_lemma(pair, wrong)
        return {
            g: s
            for g, s in wrong.items()
            if g not in filed_alike
            or len({gold[g].partition(".")[2], system[s].partition(".")[2], ""}) == 3
        }

    def _counted(self, pair: Pair) -> Sequence[Span]:
        if not self.official:
            return pair.system.spans
        known = set(self.shared_predicates(pair).values())
        return [span for span in pair.system.spans if span.anchor in known]

    def diff(self, pair: Pair) -> Diff:
        gold, system = arguments(pair.gold), [s for s in self._counted(pair) if s.label != "V"]
        if self.official:
            gold, system = innermost(gold), innermost(system)
        return match(pair, gold, system, self.key)

    def others(self, pair: Pair, diff: Diff) -> Counts:
        shared, counted = self.shared_predicates(pair), self._counted(pair)
        gold, system = ([s for s in side if s.label == "V"] for side in (pair.gold.spans, counted))
        totals = len(anchors(pair.gold)), len({span.anchor for span in counted})
        return (
            *match(pair, diff.gold, diff.system, unlabelled).tally(),
            *match(pair, gold, system, tuple).tally(),
            *(len(shared) - len(self.wrong_senses(pair, shared)), *totals),
            *(self.propositions(pair, diff, shared), *totals),
        )

    def has_quirk(self, pair: Pair, diff: Diff) -> bool:
        known = with_same_lemma(pair, super().shared_predicates(pair))
        return len(known) < len(anchors(pair.system)) or self.is_spelt_differently(pair)

    def settings(self) -> str:
        return "span-roles"


def innermost(spans: list[Span]) -> list[Span]:
    """Of two labels on just the same words, `srl-eval.pl` loses the outer one."""
    first: dict[Hashable, Span] = {}
    for span in spans:
        for piece in span.pieces() if span.gaps else [span[1:3]]:
            first.setdefault((piece, span.anchor), span)
    return [span for span in spans if span.gaps or first[span[1:3], span.anchor] is span]


def with_same_lemma(pair: Pair, shared: dict[int, int]) -> dict[int, int]:
    gold, system = pair.gold.layer("lemma"), pair.system.layer("lemma")
    return {g: s for g, s in shared.items() if gold[g] == system[s]}


class HeadRoles(Roles):
    """The main metric counts each predicate's sense as well as its arguments."""

    names: ClassVar = ["roles", "unlabelled", "arguments", "senses", "propositions", "LAS"]
    reference = "eval09.pl"
    quirks = "ignores the lemma in a sense, and tells A0 from ARG0"

    def is_same_sense(self, gold: str, system: str) -> bool:
        return numbered(gold) == numbered(system) if self.official else same_sense(gold, system)

    def diff(self, pair: Pair) -> Diff:
        if pair.gold.comment("propbank") == "no-up":  # Universal Propositions left it unannotated
            return Diff([], [], [], [])
        diff = match(pair, arguments(pair.gold), arguments(pair.system), self.key)
        shared = self.shared_predicates(pair)
        right = dict(shared.items() - self.wrong_senses(pair, shared).items())
        gold, system = senses(pair.gold), senses(pair.system)
        return Diff(
            [*diff.gold, *gold],
            [*diff.system, *system],
            diff.missing + [tag for tag in gold if tag.word not in right],
            diff.extra + [tag for tag in system if tag.word not in right.values()],
        )

    def others(self, pair: Pair, diff: Diff) -> Counts:
        spans, tags = diff.only(Span), diff.only(Tag)
        shared = self.shared_predicates(pair)
        attached = match(pair, pair.gold.all_arcs(), pair.system.all_arcs(), tuple)
        return (
            *match(pair, diff.gold, diff.system, unlabelled).tally(),
            *spans.tally(),
            *tags.tally(),
            *(self.propositions(pair, diff, shared), len(tags.gold), len(tags.system)),
            *attached.tally(),
        )

    def has_quirk(self, pair: Pair, diff: Diff) -> bool:
        gold, system = pair.gold.layer("sense"), pair.system.layer("sense")
        return self.is_spelt_differently(pair) or any(
            same_sense(gold[g], system[s]) != (numbered(gold[g]) == numbered(system[s]))
            for g, s in self.shared_predicates(pair).items()
        )

    def settings(self) -> str:
        return "head-roles"


def senses(sentence: Sentence) -> list[Tag]:
    return [
        Tag(sense, w, "sense") for w, sense in enumerate(sentence.layer("sense")) if sense != "_"
    ]


def numbered(sense: str) -> str:
    """What `eval09.pl` compares of a sense."""
    number = sense.partition(".")[2] if sense.count(".") == 1 else sense
    return number.lstrip("0") if number.isdecimal() else number
