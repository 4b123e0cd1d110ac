"""Lays out semantic roles: the words in a row, with a band for each predicate's arguments."""

from collections.abc import Sequence
from typing import override

from misparse.core.align.pairs import Pair, on_gold
from misparse.core.errors.classes import ErrorClass
from misparse.core.errors.error import Error
from misparse.core.errors.layout import Layout, over_gold_words
from misparse.core.errors.picture import Band, Bands, Mark, Picture
from misparse.core.errors.views import Marks, View
from misparse.core.formalisms.constituency.folding import edges_of
from misparse.core.formalisms.constituency.layout import TreeLayout
from misparse.core.formalisms.roles.scoring import anchor_of
from misparse.core.model.items import Span

# An error of these classes may be about the predicate itself, and own no argument.
PREDICATE_CLASSES = (ErrorClass.SENSE, ErrorClass.MISSING, ErrorClass.EXTRA)


class RoleLayout(Layout):
    """Lays out arguments, whether they are spans of words or head words."""

    @override
    def picture(self, views: Sequence[View], focus: Error | None) -> Picture:
        pair = views[0].pair
        if len(views) == 1:
            views = [views[0]._replace(name="")]
        return [role_bands(pair, [view for view in views if has_roles(view)], focus)]


class AgainstTreesLayout(Layout):
    """Lays out the arguments of one file above the tree of the other."""

    @override
    def picture(self, views: Sequence[View], focus: Error | None) -> Picture:
        if len(views) == 1:
            layout = RoleLayout() if has_roles(views[0]) else TreeLayout()
            return layout.picture(views, focus)
        if len(views) == 2:  # with more, only their own names tell them apart
            views = [v._replace(name="PropBank" if has_roles(v) else "tree") for v in views]
        bands = role_bands(views[0].pair, [view for view in views if has_roles(view)], focus)
        trees = [
            TreeLayout().tree(view, edges)
            for view, edges in zip(views, edges_of(views, focus))
            if not has_roles(view)
        ]
        return [bands._replace(trees=trees)]


def has_roles(view: View) -> bool:
    """Return whether a view comes from a file of roles, even if this sentence has no predicate."""
    return "sense" in view.sentence.tags


def role_bands(pair: Pair, views: Sequence[View], focus: Error | None) -> Bands:
    """Return a band from each view for each predicate of an error, or else of the sentence."""
    arguments = [arguments_by_predicate(view) for view in views]
    predicates = sorted({predicate for found in arguments for predicate in found})
    if focus:
        chosen = predicates_of(pair, focus)
        predicates = [predicate for predicate in predicates if predicate in chosen] or predicates
    groups = [
        [Band(view.name, found.get(predicate, [])) for view, found in zip(views, arguments)]
        for predicate in predicates
    ]
    return Bands(pair.gold.words, groups, is_folded=focus is not None)


def arguments_by_predicate(view: View) -> dict[int, list[tuple[Span, Mark]]]:
    """Return the marked spans of each predicate, over gold's words.

    The predicate's own span is labelled with its sense, if it has one.
    """
    marks, senses = Marks(view), view.sentence.layer("sense")
    found: dict[int, list[tuple[Span, Mark]]] = {}
    for span in view.sentence.all_spans():
        assert span.anchor is not None
        shown, mark = over_gold_words(view, span), marks.take(span)
        if span.label == "V" and (sense := senses[span.anchor]) != "_":
            shown, mark = shown._replace(label=sense), marks.of_tag(sense, span.anchor)
        found.setdefault(view.gold_word(span.anchor), []).append((shown, mark))
    return found


def predicates_of(pair: Pair, error: Error) -> set[int | None]:
    """Return the predicates that an error is about, as gold's words."""
    items = [*error.missing, *(on_gold(pair, item) for item in error.extra)]
    predicates = {anchor_of(item) for item in items}
    if error.class_ in PREDICATE_CLASSES:
        predicates.add(error.start)
    return predicates
