"""Lays out graphs of dependencies, in which a word may have several heads."""

from collections import Counter
from collections.abc import Sequence
from typing import override

from misparse.core.errors.error import Error
from misparse.core.errors.layout import tokens_of
from misparse.core.errors.picture import Link, TokenRow
from misparse.core.errors.views import Marks, View
from misparse.core.formalisms.dependency.layout import DependencyLayout
from misparse.core.model.items import Arc


class GraphLayout(DependencyLayout):
    """Lays out graphs, in which a word's many arcs could hide the wrong ones."""

    @override
    def arc_row(self, view: View, words: Sequence[int], focus: Error | None) -> TokenRow:
        """Give the error's own arcs as the links, and the others only as their context."""
        if focus is None:
            return super().arc_row(view, words, focus)
        items = focus.missing if view.side == "gold" else focus.extra
        wrong = [item for item in items if isinstance(item, Arc)]
        others = list((Counter(view.sentence.all_arcs()) - Counter(wrong)).elements())
        marks = Marks(view)
        links = self.links(view, words, wrong, marks)
        context = self.links(view, words, others, marks)
        return TokenRow(view.name, tokens_of(view, words, marks), links, context)

    @override
    def links(
        self, view: View, words: Sequence[int], arcs: Sequence[Arc], marks: Marks
    ) -> list[Link]:
        """Leave out the arcs whose heads are folded away."""
        links = super().links(view, words, arcs, marks)
        return [link for link in links if link.head is not None or link.gold_head < 0]

    @override
    def needs_tags(self, focus: Error | None) -> bool:
        return False
