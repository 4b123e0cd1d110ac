"""Finds the verdicts of different reviewers that contradict each other."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from misparse.core.model.correction import Correction, slot
from misparse.core.model.items import Item, Span
from misparse.core.model.verdicts import VerdictKind
from misparse.core.review.placing import LocatedVerdict, Status
from misparse.core.review.verdict import Author

GOLD_IS_RIGHT = (VerdictKind.PARSER_WRONG, VerdictKind.BOTH_ACCEPTABLE)


def conflicts(verdicts: Sequence[LocatedVerdict]) -> list[tuple[LocatedVerdict, LocatedVerdict]]:
    """Return the pairs of verdicts that disagree, in the order of the verdicts."""
    # Only verdicts with a topic in common are compared, as there may be thousands in all.
    by_topic: dict[object, dict[Author, set[int]]] = defaultdict(dict)
    for index, placed in enumerate(verdicts):
        for topic in topics(placed):
            by_topic[topic].setdefault(placed.verdict.author(), set()).add(index)
    indices: set[tuple[int, int]] = set()
    for by_author in by_topic.values():
        for ours, theirs in combinations(by_author.values(), 2):
            indices.update((min(pair), max(pair)) for pair in product(ours, theirs))
    candidates = [(verdicts[first], verdicts[second]) for first, second in sorted(indices)]
    return [(one, other) for one, other in candidates if disagree(one, other)]


def disputed_ids(verdicts: Sequence[LocatedVerdict]) -> set[int]:
    """Return the `id()` of each of these verdicts that disagrees with another."""
    return {id(placed) for pair in conflicts(verdicts) for placed in pair}


def topics(placed: LocatedVerdict) -> Iterator[object]:
    """Yield what a verdict speaks of. Two verdicts can disagree only if they share one of these."""
    yield placed.key
    if placed.sentence:
        for item in (*placed.correction.remove, *placed.correction.add, *upheld(placed)):
            yield placed.sentence, slot(item)


def disagree(one: LocatedVerdict, other: LocatedVerdict) -> bool:
    """Return whether two verdicts say different things of a subject, tag, arc or bracket."""
    ours, theirs = one.correction, other.correction
    if one.key == other.key:
        if one.verdict.verdict != other.verdict.verdict:
            return True
        if not ours or not theirs:
            return False
        return ours.added() != theirs.added() or spans(ours.removed()) != spans(theirs.removed())
    if ours.clashes(theirs) or upheld(one) & changed(theirs) or upheld(other) & changed(ours):
        return True
    return any(
        replacements(span, ours) != replacements(span, theirs)
        for span in spans(ours.removed() & theirs.removed())
    )


def upheld(placed: LocatedVerdict) -> set[Item]:
    """Return the items that a verdict wants left as they are: in gold, or out of it."""
    if placed.verdict.verdict in GOLD_IS_RIGHT and placed.status == Status.OPEN:
        return set(placed.subject.items)
    return set()


def changed(correction: Correction) -> set[Item]:
    """Return the items that a correction takes out of gold or puts in."""
    return {*correction.removed(), *correction.added()}


def spans(items: Counter[Item]) -> Counter[Span]:
    return Counter(item for item in items.elements() if isinstance(item, Span))


def replacements(removed: Span, correction: Correction) -> Counter[str]:
    """Return the labels of the spans that a correction puts over the words of one it removes."""
    added = spans(correction.added()).elements()
    return Counter(span.label for span in added if span._replace(label=removed.label) == removed)
