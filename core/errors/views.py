"""The analyses of a sentence that a picture is made from, and which of their items are wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.errors.error import Error
from misparse.core.errors.matching import counterpart
from misparse.core.errors.picture import Mark
from misparse.core.model.items import Item, Side, Tag, unlayered
from misparse.core.model.sentence import Sentence


class View(NamedTuple):
    """One analysis of a sentence: one side of a pair, with the errors that are marked on it."""

    name: str
    pair: Pair
    side: Side
    selected: Sequence[Error] = ()  # the errors that the picture is about
    errors: Sequence[Error] = ()  # all of the pair's; those not selected get a lesser mark
    mark: Mark | None = None  # for the selected items, in place of MISSING or EXTRA

    @classmethod
    def alone(cls, sentence: Sentence) -> View:
        """Return the view of a sentence that is compared with nothing."""
        return cls("", Pair(0, sentence, sentence), "gold")

    @property
    def sentence(self) -> Sentence:
        return self.pair.gold if self.side == "gold" else self.pair.system

    def gold_word(self, word: int) -> int:
        """Return the number of gold's word at the place of one of this view's words."""
        return word if self.side == "gold" else self.pair.gold_word_at(word)

    def for_system(self, name: str, pair: Pair, errors: Sequence[Error]) -> View:
        """Return the view of another system, in which the same errors are selected."""
        found = (counterpart(self.pair, error, pair, errors) for error in self.selected)
        return View(name, pair, "system", [error for error in found if error], errors)

    def shares_gold_with(self, other: View) -> bool:
        """Return whether two views number gold's words alike, so that they fit in one picture.

        A gold sentence that has no words of its own is laid out anew beside each system.
        """
        ours, theirs = self.pair.gold, other.pair.gold
        return len(ours.words) == len(theirs.words) and ours.all_arcs() == theirs.all_arcs()


class Marks:
    """The marks for the items of one view."""

    def __init__(self, view: View) -> None:
        if view.side == "gold":
            selected, other = view.mark or Mark.MISSING, Mark.OTHER_MISSING
        else:
            selected, other = view.mark or Mark.EXTRA, Mark.OTHER_EXTRA
        selected_ids = {error.id for error in view.selected}
        others = [error for error in view.errors if error.id not in selected_ids]
        self._marks: dict[Item, list[Mark]] = {}
        for errors, mark in ((view.selected, selected), (others, other)):
            for error in errors:
                for item in items_of(error, view.side):
                    self._marks.setdefault(unlayered(item), []).append(mark)

    def take(self, item: Item) -> Mark:
        """Return the mark of a span or arc, and use it up.

        A tree may have the same bracket twice, with only one of the two wrong.
        """
        marks = self._marks.get(item)
        return marks.pop(0) if marks else Mark.PLAIN

    def of_tag(self, tag: str, word: int) -> Mark:
        """Return the mark of a word's tag."""
        marks = self._marks.get(Tag(tag, word))
        return marks[0] if marks else Mark.PLAIN


def items_of(error: Error, side: Side) -> list[Item]:
    """Return the items on one side that an error makes wrong, its tags and supertags included."""
    if error.tags:
        gold_tag, system_tag = error.tags
        return [gold_tag if side == "gold" else system_tag]
    if side == "gold":
        return [*error.missing, *(gold_tag for gold_tag, _ in error.supertags)]
    return [*error.extra, *(system_tag for _, system_tag in error.supertags)]
