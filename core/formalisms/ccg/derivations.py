"""Finds the errors in CCG derivations.

Brackets alone say little, so each derivation's dependencies are worked out and compared. The
wrong constituents then go to the errors that are found there.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable
from enum import IntEnum
from typing import NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.errors.base import ItemExplainer
from misparse.core.errors.causes import Causes
from misparse.core.errors.classes import ErrorClass
from misparse.core.errors.error import Error, Site
from misparse.core.formalisms.ccg.dependencies import Cause, CauseFinder
from misparse.core.formalisms.ccg.signs import dependencies
from misparse.core.formalisms.graph.links import Link
from misparse.core.model.categories import comparable, featureless
from misparse.core.model.items import Item, extent, renumbered
from misparse.core.model.quoting import listing, quote


class Constituent(NamedTuple):
    """A missing or extra constituent, and where it lies on gold's words."""

    missing: bool
    item: Item
    start: int
    end: int
    bare_extent: tuple[int, int]  # without the punctuation at its edges

    @property
    def extent(self) -> tuple[int, int]:
        """Where it starts and ends."""
        return self.start, self.end

    def has_edge_punctuation(self) -> bool:
        """Return whether it starts or ends with a punctuation mark."""
        return self.bare_extent != self.extent


class Claim(IntEnum):
    """How strongly a cause accounts for a wrong constituent."""

    NONE = 0
    PUNCTUATION_NEARBY = 1
    SUPERTAG_BESIDE = 2
    SUPERTAG_INSIDE = 3
    PARTS_ITS_WORDS = 4


class DerivationExplainer(ItemExplainer):
    """Explains the wrong constituents and supertags of CCG derivations."""

    def errors(self, pair: Pair, missing: list[Item], extra: list[Item]) -> list[Error]:
        if not missing and not extra and pair.gold.tags["xpos"] == pair.system.tags["xpos"]:
            return []
        finder = CauseFinder(pair, dependencies(pair.gold), dependencies(pair.system), self.scheme)
        causes = finder.causes(unshared(finder.links), list(finder.mistagged))
        constituents = wrong_constituents(pair, missing, extra)
        bare_phrases = {(each.missing, each.item.label, each.bare_extent) for each in constituents}
        has_mark_error = any(cause.error.class_ == ErrorClass.PUNCTUATION for cause in causes)
        unowned = []
        for each in constituents:
            # If the other side has it too, but for a mark at its edge, it is about that mark.
            is_about_mark = (not each.missing, each.item.label, each.bare_extent) in bare_phrases
            owner = best_cause(causes, each) if has_mark_error or not is_about_mark else None
            if not owner:
                unowned.append(each)
            elif each.missing:
                owner.error.missing = [*owner.error.missing, each.item]
            else:
                owner.error.extra = [*owner.error.extra, each.item]
        errors = [cause.error for cause in causes]
        errors = [error for error in errors if error.missing or error.extra or error.supertags]
        return errors + [bracketing_error(pair, group) for group in overlapping(unowned)]


def unshared(links: list[Link]) -> list[Link]:
    """Return the links that only one side has."""

    def key(link: Link) -> Hashable:
        return link.ends, link.label, comparable(link.arc.label)

    counts = Counter(map(key, links))
    return [link for link in links if counts[key(link)] == 1]


def wrong_constituents(pair: Pair, missing: list[Item], extra: list[Item]) -> list[Constituent]:
    """Return the missing and the extra items, placed on gold's words."""
    proper_words = [n for n, word in enumerate(pair.gold.words) if any(map(str.isalnum, word))]
    constituents = []
    for is_missing, items in ((True, missing), (False, extra)):
        for item in items:
            start, end = extent(item if is_missing else renumbered(item, pair.gold_word_at))
            first, after = bisect_left(proper_words, start), bisect_left(proper_words, end)
            bare_extent = start, end
            if first < after:
                bare_extent = proper_words[first], proper_words[after - 1] + 1
            constituents.append(Constituent(is_missing, item, start, end, bare_extent))
    return constituents


def best_cause(causes: list[Cause], constituent: Constituent) -> Cause | None:
    """Return the cause with the strongest claim on a constituent, and of equals the most local."""

    def merit(cause: Cause) -> tuple[Claim, int]:
        width = cause.words[-1] - cause.words[0]
        return claim_on(cause, constituent), -width

    best = max(causes, key=merit, default=None)
    return best if best and claim_on(best, constituent) != Claim.NONE else None


def claim_on(cause: Cause, constituent: Constituent) -> Claim:
    """Return how strongly a cause accounts for a constituent."""
    words, has_supertags = cause.words, bool(cause.error.supertags)
    start, end = constituent.extent
    inside = bisect_left(words, end) - bisect_left(words, start)
    inside_or_beside = bisect_left(words, end + 1) - bisect_left(words, start - 1)
    has_supertag_beside = has_supertags and inside_or_beside > inside
    if cause.error.class_ == ErrorClass.PUNCTUATION and (inside > 0 or has_supertag_beside):
        return Claim.PUNCTUATION_NEARBY
    if 0 < inside < len(words):
        return Claim.PARTS_ITS_WORDS
    if inside > 0 and has_supertags:
        return Claim.SUPERTAG_INSIDE
    return Claim.SUPERTAG_BESIDE if has_supertag_beside else Claim.NONE


def overlapping(constituents: list[Constituent]) -> list[list[Constituent]]:
    """Group the constituents that overlap.

    Those with punctuation at an edge are kept apart, since they often hold the whole sentence.
    """
    causes = Causes(range(len(constituents)))
    for index, one in enumerate(constituents):
        for earlier, other in enumerate(constituents[:index]):
            overlap = one.start < other.end and other.start < one.end
            if overlap and one.has_edge_punctuation() == other.has_edge_punctuation():
                causes.join(index, earlier)
    return [[constituents[index] for index in sorted(group)] for group in causes.groups()]


def bracketing_error(pair: Pair, group: list[Constituent]) -> Error:
    """Return the error for constituents that are wrong though tags and dependencies are right."""
    gold = [each for each in group if each.missing]
    system = [each for each in group if not each.missing]

    def named(side: list[Constituent]) -> str:
        words = pair.gold.words
        return listing([f"{quote(words, *each.extent)} as {each.item.label}" for each in side[:2]])

    def site(side: list[Constituent]) -> Site:
        if not side:
            return Site()
        start, _ = extent(side[0].item)
        return Site(side[0].item.label, start)

    if gold and system:
        text = f"Gold derives {named(gold)}. The parser derived {named(system)}."
    elif gold:
        text = f"Only gold derives {named(gold)}."
    else:
        text = f"Only the parser derives {named(system)}."
    start, end = min(each.start for each in group), max(each.end for each in group)
    error = Error(class_of_bracketing(gold, system), text, start, end, site(gold), site(system))
    error.missing = [each.item for each in gold]
    error.extra = [each.item for each in system]
    return error


def class_of_bracketing(gold: list[Constituent], system: list[Constituent]) -> ErrorClass:
    """Return the class for wrong constituents that change no dependency."""
    if sorted(each.extent for each in gold) == sorted(each.extent for each in system):
        gold_labels = sorted(featureless(each.item.label) for each in gold)
        system_labels = sorted(featureless(each.item.label) for each in system)
        return ErrorClass.FEATURE if gold_labels == system_labels else ErrorClass.LABEL
    if any(each.has_edge_punctuation() for each in gold + system):
        return ErrorClass.PUNCTUATION
    if gold and system and len({each.extent for each in gold + system}) > 1:
        return ErrorClass.DERIVATION_ORDER
    return ErrorClass.UNARY
