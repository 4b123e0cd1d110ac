"""Lays out dependency trees."""

from collections.abc import Sequence
from typing import override

from misparse.core.errors.error import Error
from misparse.core.errors.layout import Layout
from misparse.core.errors.picture import Picture
from misparse.core.errors.views import View
from misparse.core.model.shapes import has_heads


class DependencyLayout(Layout):
    """Lays out trees in which each word has one head and one relation."""

    @override
    def picture(self, views: Sequence[View], focus: Error | None) -> Picture:
        return [self.arcs(views, focus)]

    @override
    def words_in_focus(self, views: Sequence[View], focus: Error) -> set[int]:
        """Add the word that introduces the error's phrase, such as the preposition of a PP."""
        words = super().words_in_focus(views, focus)
        gold = views[0].sentence
        if has_heads(gold) and gold.heads[focus.start] == focus.gold.word:
            words.add(focus.start)
        return words
