"""Scores CCG's supertags, constituents and dependencies. --official follows C&C's `evaluate`."""

from typing import ClassVar

from misparse.core.align.pairs import Pair
from misparse.core.formalisms.tags.scoring import Tagging, count_tags
from misparse.core.model.categories import comparable
from misparse.core.model.items import Item, extent, words_of
from misparse.core.model.sentence import is_blank
from misparse.core.model.shapes import GraphSentence
from misparse.core.scoring.convention import Counts
from misparse.core.scoring.diff import Diff
from misparse.core.scoring.matching import Matching, match, unlabelled

REFERENCE = "C&C's evaluate"


class Supertagging(Tagging):
    """Scores the category of each word."""

    names: ClassVar = ["supertags"]
    reference_scorer = REFERENCE
    drops_failures = True


class Derivations(Matching):
    """Scores derivations, in which every node above the supertags is a constituent."""

    names: ClassVar = ["brackets", "unlabelled", "supertags"]
    reference_scorer = REFERENCE
    drops_failures = True

    def compared_label(self, label: str) -> str | None:
        return comparable(label)

    def diff(self, pair: Pair) -> Diff:
        gold, system = pair.gold.all_spans(), pair.system.all_spans()
        return match(pair, gold, system, lambda span: (comparable(span.label), extent(span)))

    def other_counts(self, pair: Pair, diff: Diff) -> Counts:
        return *match(pair, diff.gold, diff.system, unlabelled).counts(), *count_tags(pair)

    def settings(self) -> str:
        return "ccg"


class Dependencies(Matching[GraphSentence]):
    """Scores the dependencies between predicates and their arguments, and exact matches."""

    names: ClassVar = ["dependencies", "unlabelled", "sentences"]
    reference_scorer = REFERENCE
    drops_failures = True
    quirks = "counts a dependency as wrong if the files spell its words differently"

    def diff(self, pair: Pair[GraphSentence]) -> Diff:
        diff = match(pair, pair.gold.arcs, pair.system.arcs, tuple)
        if self.official and (respelt := respelt_words(pair)):
            also_wrong: list[Item] = [
                arc
                for arc in diff.gold
                if arc not in diff.missing and respelt.intersection(words_of(arc))
            ]
            return diff._replace(missing=diff.missing + also_wrong, extra=diff.extra + also_wrong)
        return diff

    def other_counts(self, pair: Pair[GraphSentence], diff: Diff) -> Counts:
        # Two words count once, however many dependencies join them.
        gold, system = set(map(unlabelled, diff.gold)), set(map(unlabelled, diff.system))
        unlabelled_counts = len(gold & system), len(gold), len(system)
        is_parsed = not pair.system.problem
        is_exact = is_parsed and not diff.missing and not diff.extra
        return *unlabelled_counts, is_exact, 1, is_parsed

    def has_quirk(self, pair: Pair[GraphSentence], diff: Diff) -> bool:
        return bool(respelt_words(pair))

    def settings(self) -> str:
        return "ccg-dependencies"


def respelt_words(pair: Pair) -> set[int]:
    """Return the words that both files name, and spell differently."""
    gold, system = pair.gold.standoff, pair.system.standoff
    if not gold or not system:
        return set()
    return {
        word
        for word, (gold_form, system_form) in enumerate(zip(gold.words, system.words))
        if gold_form != system_form and not is_blank(gold_form) and not is_blank(system_form)
    }
