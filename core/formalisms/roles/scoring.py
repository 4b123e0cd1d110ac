"""Semantic roles: on spans as `srl-eval.pl` scores them, and on heads as `eval09.pl` does."""

import re
from collections.abc import Hashable, Sequence
from operator import itemgetter
from typing import ClassVar

from misparse.core.align.pairs import Pair
from misparse.core.formats.roles import props
from misparse.core.model.facts import senses
from misparse.core.model.items import Bracket, Item, Span, Tag
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.convention import Counts
from misparse.core.scoring.matching import Diff, Key, Matching, match, surplus, unlabelled
from misparse.core.support.cache import memoize


@memoize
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
    """Return the predicates, of which one may have a sense and no span at all."""
    found = {span.anchor for span in sentence.spans}
    senses = sentence.tags.get("sense", [])
    if len(senses) - senses.count("_") > len(found):
        found.update(word for word, sense in enumerate(senses) if sense != "_")
    return found


def arguments(sentence: Sentence) -> list[Span]:
    return [span for span in sentence.spans if span.label != "V"]


def anchor_of(item: Item) -> int | None:
    return item.anchor if isinstance(item, Span) else item[1]


class Roles(Matching):
    stops = True

    def compared_label(self, label: str) -> str | None:
        return label if self.official else role(label)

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
        "ignores the arguments of an extra predicate, and of one with another lemma or none, "
        "and tells A0 from ARG0"
    )

    def shared_predicates(self, pair: Pair) -> dict[int, int]:
        if not self.official:
            return super().shared_predicates(pair)
        theirs, twins = targets(pair.system), pair.to_system()
        shared = {g: twins[g] for g in targets(pair.gold) if twins[g] in theirs}
        return with_same_lemma(pair, shared)

    def wrong_senses(self, pair: Pair, shared: dict[int, int]) -> dict[int, int]:
        """Some layouts name a sense by its frame file, which need not be its roleset's name."""
        gold, system = pair.gold.layer("sense"), pair.system.layer("sense")
        wrong = super().wrong_senses(pair, shared)
        filed_alike = with_same_lemma(pair, wrong)
        return {
            g: s
            for g, s in wrong.items()
            if "_" not in (gold[g], system[s])  # a predicate may have no lemma
            and (
                g not in filed_alike
                or len({gold[g].partition(".")[2], system[s].partition(".")[2], ""}) == 3
            )
        }

    def _as_scored(self, pair: Pair, shared: dict[int, int]) -> tuple[list[Span], list[Span]]:
        """Return the spans of each side that `srl-eval.pl` counts, V included."""
        ours, theirs = targets(pair.gold), set(shared.values())
        gold = innermost([span for span in pair.gold.spans if span.anchor in ours])
        system = innermost([span for span in pair.system.spans if span.anchor in theirs])
        return one_for_each_extent(gold), system

    def diff(self, pair: Pair) -> Diff:
        if not self.official:
            return match(pair, arguments(pair.gold), arguments(pair.system), self.key)
        gold, system = self._as_scored(pair, self.shared_predicates(pair))
        return Diff(*map(without_verbs, match_parts(pair, gold, system, tuple)))

    def others(self, pair: Pair, diff: Diff) -> Counts:
        if self.official:
            return self._official_others(pair, diff)
        shared = self.shared_predicates(pair)
        sides = pair.gold, pair.system
        gold, system = ([span for span in side.spans if span.label == "V"] for side in sides)
        totals = len(anchors(pair.gold)), len(anchors(pair.system))
        return (
            *match(pair, diff.gold, diff.system, unlabelled).tally(),
            *match(pair, gold, system, tuple).tally(),
            *(len(shared) - len(self.wrong_senses(pair, shared)), *totals),
            *(self.propositions(pair, diff, shared), *totals),
        )

    def _official_others(self, pair: Pair, diff: Diff) -> Counts:
        shared, predicates = self.shared_predicates(pair), targets(pair.gold)
        gold, system = self._as_scored(pair, shared)
        with_verbs = match_parts(pair, gold, system, tuple).tally()
        # The scorer stands an empty proposition in for one that is missing, which is perfect if
        # gold's has no arguments either.
        missing = predicates - shared.keys() - set(map(anchor_of, diff.missing))
        perfect = self.propositions(pair, diff, shared) + len(missing)
        return (
            *unlabelled_tally(pair, gold, system),
            *(everything - roles for everything, roles in zip(with_verbs, diff.tally())),
            *(len(shared) - len(self.wrong_senses(pair, shared)), len(predicates), len(shared)),
            *(perfect, len(predicates), len(predicates)),
        )

    def has_quirk(self, pair: Pair, diff: Diff) -> bool:
        known = with_same_lemma(pair, super().shared_predicates(pair))
        lemmas = pair.gold.layer("lemma")
        return (
            len(known) < len(anchors(pair.system))
            or any(lemmas[word] == "_" for word in known)
            or self.is_spelt_differently(pair)
        )

    def settings(self) -> str:
        return "span-roles"


def targets(sentence: Sentence) -> set[int]:
    """Return the predicates as `srl-eval.pl` finds them: the words that have a lemma."""
    return {word for word, lemma in enumerate(sentence.layer("lemma")) if lemma != "_"}


def without_verbs(items: Sequence[Item]) -> list[Item]:
    return [item for item in items if item.label != "V"]


def innermost(spans: list[Span]) -> list[Span]:
    """Of two labels on just the same words, `srl-eval.pl` loses the outer one."""
    extents = [(span.anchor, piece) for span in spans for piece in span.pieces()]
    if len(set(extents)) == len(extents):
        return spans
    columns: dict[int, dict[tuple[int, int], Bracket]] = {}
    for span in spans:
        assert span.anchor is not None
        for piece in span.labelled_pieces():
            columns.setdefault(span.anchor, {}).setdefault(piece[1:], piece)
    return [
        span
        for anchor, pieces in columns.items()
        for span in props.arguments(sorted(pieces.values(), key=itemgetter(1, 2)), anchor)
    ]


def one_for_each_extent(spans: list[Span]) -> list[Span]:
    """Of gold's arguments with the same first and last word, `srl-eval.pl` keeps the inner one."""
    inner: dict[Hashable, Span] = {}
    for span in spans:
        inner.setdefault((span.start, span.end, span.anchor), span)
    return list(inner.values())


def with_parts(spans: list[Span]) -> list[Span]:
    """Return spans as `srl-eval.pl` compares them, with their parts in place of their gaps.

    It takes the pieces that are nested in an argument's first piece for that piece.
    """
    pieces = [(span.anchor, *piece) for span in spans for piece in span.pieces()]
    pieces.sort(key=lambda piece: (piece[0], piece[1], -piece[2]))
    nested: dict[Hashable, list[tuple[int, int]]] = {}
    around: list[tuple[int | None, int, int]] = []
    for anchor, start, end in dict.fromkeys(pieces):
        while around and (around[-1][0] != anchor or around[-1][2] < end):
            around.pop()
        if around:
            nested.setdefault(around[-1], []).append((start, end))
        around.append((anchor, start, end))
    compared = []
    for span in spans:
        first, *rest = span.pieces()
        compared.append(span._replace(gaps=(*nested.get((span.anchor, *first), [first]), *rest)))
    return compared


def match_parts(pair: Pair, gold: list[Span], system: list[Span], key: Key) -> Diff:
    """Match spans by their parts. Files with other words, which the scorer refuses, by pieces."""
    if pair.alignment or gold == system:
        return match(pair, gold, system, key)
    ours, theirs = (list(map(key, with_parts(side))) for side in (gold, system))
    return Diff(gold, system, surplus(gold, ours, theirs), surplus(system, theirs, ours))


def unlabelled_tally(pair: Pair, gold: list[Span], system: list[Span]) -> Counts:
    """Count as `srl-eval.pl -C` does: an argument that matches a V is neither right nor wrong."""
    found = match_parts(pair, gold, system, unlabelled)
    missed, excess = len(without_verbs(found.missing)), len(without_verbs(found.extra))
    paired = [span for span in system if span not in found.extra and span.label != "V"]
    verbs = [span for span in gold if span.label == "V"]
    correct = len(match(pair, verbs, paired, lambda span: (*span[1:3], anchor_of(span))).extra)
    return correct, correct + missed, correct + excess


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


def numbered(sense: str) -> str:
    """What `eval09.pl` compares of a sense."""
    number = sense.partition(".")[2] if sense.count(".") == 1 else sense
    return number.lstrip("0") if number.isdecimal() else number
