"""Lays out graphs of dependencies, in which a word may have several heads."""

from collections.abc import Sequence
from typing import override

from misparse.core.errors.error import Error
from misparse.core.errors.picture import TokenRow
from misparse.core.errors.views import View
from misparse.core.formalisms.dependency.layout import DependencyLayout
from misparse.core.model.items import Arc


class GraphLayout(DependencyLayout):
    """Lays out graphs, with fewer arcs than trees: a word's many would hide the wrong ones."""

    @override
    def shown_arcs(self, view: View, focus: Error | None) -> Sequence[Arc]:
        """Return only the error's own arcs, if the picture is of an error."""
        if focus is None:
            return view.sentence.all_arcs()
        items = focus.missing if view.side == "gold" else focus.extra
        return [item for item in items if isinstance(item, Arc)]

    @override
    def arc_row(self, view: View, words: Sequence[int], arcs: Sequence[Arc]) -> TokenRow:
        """Leave out the arcs whose heads are folded away."""
        shown = set(words)
        kept = [arc for arc in arcs if arc.head < 0 or arc.head in shown]
        return super().arc_row(view, words, kept)

    @override
    def needs_tags(self, focus: Error | None) -> bool:
        return False
