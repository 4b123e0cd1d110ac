"""Names and explains the errors in CCG derivations.

Brackets alone say little, so each derivation's dependencies are worked out and compared. The
wrong constituents then go to the errors found there. These dependencies are only for explaining:
they lack the long-range ones, which need CCGbank's co-indexing.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.categories import CONJ, category, comparable, featureless, functor, rule
from misparse.core.explain.causes import Causes
from misparse.core.explain.error import Error, Site
from misparse.core.explain.items import ItemExplainer
from misparse.core.explain.supertags import Cause, Diagnosis
from misparse.core.explain.wording import listing, quote
from misparse.core.model import Arc, Item, Sentence, extent, renumbered
from misparse.core.tree import Node, tree_of


class Sign(NamedTuple):
    head: int
    slots: list[tuple[int, str, int]]  # still open: the predicate, its category and the number
    modifies: bool = False
    is_raised: bool = False
    conjuncts: tuple[int, ...] = ()  # the heads besides its own, which share its dependencies

    @classmethod
    def of(cls, word: int, label: str, left: int | None = None) -> Sign:
        spine = category(label).spine()[: None if left is None else left + 1]
        return cls(word, [(word, label, n) for n in range(1, len(spine))], spine[-1].modifies)


def dependencies(sentence: Sentence) -> list[Arc]:
    arcs = []
    signs: dict[Node, Sign] = {}
    for node in reversed(list(tree_of(sentence).preorder())):
        if not node.children:
            signs[node] = Sign.of(node.start, node.label)
            continue
        children = [signs[child] for child in node.children]
        name, side, degree = rule(node.label, [child.label for child in node.children])
        main, other = children[side], children[side - 1]
        whole = category(node.label)
        if name == "lex" and whole.modifies:  # as if a silent word had made it an adjunct
            silent = functor(whole, "/", category(node.children[0].label))
            signs[node] = Sign.of(main.head, silent.text, whole.arity)
        elif name == "conj":
            signs[node] = Sign(other.head, [(other.head, "conj", 1)], True, False, other.conjuncts)
        elif name == "punct":
            signs[node] = other
        elif name in ("lex", "?") or name.endswith("T"):
            signs[node] = main._replace(is_raised=name.endswith("T"))
        else:
            if main.is_raised:  # it is the argument after all
                main, other, at, degree = other, main, -1 - degree, 0
            else:
                at = -1
            slots = main.slots.copy()
            if len(slots) >= -at:
                predicate, label, number = slots.pop(at)
                if label == "conj":
                    arcs.append(Arc(label, other.head, predicate, ("1",)))
                    other = other._replace(conjuncts=(main.head, *main.conjuncts))
                else:
                    heads = other.head, *other.conjuncts
                    arcs += [Arc(label, head, predicate, (str(number),)) for head in heads]
            if main.modifies and at == -1:
                signs[node] = other._replace(is_raised=False)
            else:
                slots += other.slots[-degree:] if degree else []
                signs[node] = Sign(
                    main.head, slots, whole.modifies and not node.label.endswith(CONJ)
                )
    return arcs


class DerivationExplainer(ItemExplainer):
    def errors(self, pair: Pair, missing: list[Item], extra: list[Item]) -> list[Error]:
        if not missing and not extra and pair.gold.tags["xpos"] == pair.system.tags["xpos"]:
            return []
        diagnosis = Diagnosis(pair, dependencies(pair.gold), dependencies(pair.system), self.scheme)
        keys = [(*link[1:4], comparable(link.arc.label)) for link in diagnosis.links]
        shared = Counter(keys)
        wrong = [link for link, key in zip(diagnosis.links, keys) if shared[key] == 1]
        causes = diagnosis.causes(wrong, list(diagnosis.mistagged))
        owned: list[tuple[list[Item], list[Item]]] = [([], []) for _ in causes]
        unowned = []
        spans = list(placed(pair, missing, extra))
        # A constituent that the other side has but for a mark at its edge is about that mark.
        unmarked = {(span.side, span.item.label, span.bare) for span in spans}
        has_marks = any(cause.error.class_ == "punctuation" for cause in causes)
        for span in spans:
            merits = [merit(cause, span) for cause in causes]
            is_about_mark = (1 - span.side, span.item.label, span.bare) in unmarked
            if causes and max(merits)[0] and (has_marks or not is_about_mark):
                owned[merits.index(max(merits))][span.side].append(span.item)
            else:
                unowned.append(span)
        for cause, items in zip(causes, owned):
            cause.error.missing, cause.error.extra = items
        errors = [c.error for c, items in zip(causes, owned) if any(items) or c.error.supertags]
        return errors + [leftover(pair, group) for group in overlapping(unowned)]


class Placed(NamedTuple):
    """A wrong constituent, and where it lies on gold's words."""

    side: int
    item: Item
    start: int
    end: int
    bare: tuple[int, int]  # without the punctuation at its edges

    @property
    def extent(self) -> tuple[int, int]:
        return self.start, self.end


def placed(pair: Pair, *sides: list[Item]) -> Iterator[Placed]:
    proper = [n for n, word in enumerate(pair.gold.words) if any(map(str.isalnum, word))]
    for side, items in enumerate(sides):
        for item in items:
            start, end = extent(renumbered(item, pair.gold_word_at) if side else item)
            first, after = bisect_left(proper, start), bisect_left(proper, end)
            bare = (proper[first], proper[after - 1] + 1) if first < after else (start, end)
            yield Placed(side, item, start, end, bare)


def merit(cause: Cause, span: Placed) -> tuple[int, int]:
    """A constituent goes to a cause whose words it parts, or else to a supertag inside it."""
    words, has_tags = cause.words, bool(cause.error.supertags)
    inside = bisect_left(words, span.end) - bisect_left(words, span.start)
    touching = bisect_left(words, span.end + 1) - bisect_left(words, span.start - 1)
    beside = has_tags and touching > inside
    if cause.error.class_ == "punctuation" and (inside or beside):
        strength = 1
    else:
        strength = 4 if 0 < inside < len(words) else 3 if inside and has_tags else 2 * beside
    return strength, words[0] - words[-1]


def overlapping(spans: list[Placed]) -> list[list[Placed]]:
    """Those with punctuation at an edge are kept apart, as they often hold the whole sentence."""
    is_bare = [span.bare == span.extent for span in spans]
    causes = Causes(range(len(spans)))
    for n, one in enumerate(spans):
        for m, other in enumerate(spans[:n]):
            if is_bare[n] == is_bare[m] and one.start < other.end and other.start < one.end:
                causes.join(n, m)
    return [[spans[n] for n in sorted(group)] for group in causes.groups()]


def leftover(pair: Pair, group: list[Placed]) -> Error:
    """Constituents that are wrong though the supertags and dependencies are right."""
    words = pair.gold.words
    sides = [[span for span in group if span.side == side] for side in (0, 1)]
    start, end = min(span.start for span in group), max(span.end for span in group)
    ours, theirs = (
        listing([f"{quote(words, *span.extent)} as {span.item.label}" for span in side[:2]])
        for side in sides
    )
    text = f"Gold derives {ours}. The parser derived {theirs}."
    if not all(sides):
        text = f"Only {'gold' if ours else 'the parser'} derives {ours or theirs}."
    extents = [sorted(span.extent for span in side) for side in sides]
    labels = [sorted(featureless(span.item.label) for span in side) for side in sides]
    if extents[0] == extents[1]:
        class_ = "feature" if labels[0] == labels[1] else "label"
    elif any(span.bare != span.extent for span in group):
        class_ = "punctuation"
    else:
        class_ = (
            "derivation-order" if all(sides) and len({*extents[0], *extents[1]}) > 1 else "unary"
        )
    sites = (
        Site(side[0].item.label, extent(side[0].item)[0]) if side else Site() for side in sides
    )
    error = Error(class_, text, start, end, *sites)  # type: ignore[arg-type]
    error.missing, error.extra = ([span.item for span in side] for side in sides)
    return error
