"""CCG's supertags, constituents and dependencies. --official follows C&C's `evaluate`."""

from typing import ClassVar

from misparse.core.align.pairs import Pair
from misparse.core.formalisms.tags.scoring import Tagging, count_tags
from misparse.core.model.categories import comparable
from misparse.core.model.items import Span
from misparse.core.model.sentence import Sentence, is_blank
from misparse.core.scoring.convention import Counts
from misparse.core.scoring.matching import Diff, Matching, match, unlabelled

REFERENCE = "C&C's evaluate"


class Supertagging(Tagging):
    names: ClassVar = ["supertags"]
    reference = REFERENCE
    drops_failures = True


class Derivations(Matching):
    """Every node above the supertags is a constituent."""

    names: ClassVar = ["brackets", "unlabelled", "supertags"]
    reference = REFERENCE
    drops_failures = True

    def compared_label(self, label: str) -> str | None:
        return comparable(label)

    def diff(self, pair: Pair) -> Diff:
        gold, system = ([Span(*b) for b in side.brackets] for side in (pair.gold, pair.system))
        return match(pair, gold, system, lambda span: (comparable(span.label), *span[1:3]))

    def others(self, pair: Pair, diff: Diff) -> Counts:
        return *match(pair, diff.gold, diff.system, unlabelled).tally(), *count_tags(pair)

    def settings(self) -> str:
        return "ccg"


class Dependencies(Matching):
    names: ClassVar = ["dependencies", "unlabelled", "sentences"]
    reference = REFERENCE
    drops_failures = True
    quirks = "counts a dependency as wrong if the files spell its words differently"

    def diff(self, pair: Pair) -> Diff:
        diff = match(pair, pair.gold.arcs, pair.system.arcs, tuple)
        if self.official and (respelt := respelt_words(pair)):
            spoilt = [a for a in diff.gold if a not in diff.missing and respelt & {*a[1:3]}]
            return diff._replace(missing=diff.missing + spoilt, extra=diff.extra + spoilt)
        return diff

    def others(self, pair: Pair, diff: Diff) -> Counts:
        gold, system = ({arc[1:3] for arc in side} for side in diff[:2])
        parsed = not pair.system.problem
        exact = parsed and not diff.missing and not diff.extra
        return len(gold & system), len(gold), len(system), exact, 1, parsed

    def has_quirk(self, pair: Pair, diff: Diff) -> bool:
        return bool(respelt_words(pair))

    def settings(self) -> str:
        return "ccg-dependencies"


def respelt_words(pair: Pair) -> set[int]:
    def named(sentence: Sentence) -> list[str]:
        return list(sentence.standoff.words) if sentence.standoff else []

    both = enumerate(zip(named(pair.gold), named(pair.system)))
    return {word for word, (a, b) in both if a != b and not is_blank(a) and not is_blank(b)}
