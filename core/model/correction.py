"""A correction takes items out of a sentence and puts others in."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from misparse.core.model.items import Arc, Item, Span, Tag, renumbered
from misparse.core.model.labels import bare
from misparse.core.support.notes import MisparseError


class CorrectionError(MisparseError):
    """A correction cannot be made."""


class TreeError(CorrectionError):
    """A correction would leave no well-formed tree, though a further correction may mend that."""


class LostAnnotationError(CorrectionError):
    """A correction would delete function tags or an index without saying so."""


class Correction(NamedTuple):
    """Items to take out of gold, and items to put in. An item in both lists stays as it is.

    Brackets over the same words are added innermost first. A repeated item is listed as often as
    gold has it and as often as it is wanted, so that making a correction twice changes no more than
    making it once. Function tags that go with their bracket are listed as a span such as `-TMP`.
    """

    remove: tuple[Item, ...] = ()
    add: tuple[Item, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.remove or self.add)

    def removed(self) -> Counter[Item]:
        """Return the items that are taken out and not put back."""
        return Counter(self.remove) - Counter(self.add)

    def added(self) -> Counter[Item]:
        """Return the items that are put in, other than those that are only put back."""
        return Counter(self.add) - Counter(self.remove)

    def then(self, later: Correction) -> Correction:
        """Return this correction and a later one as one. The later may change or repeat it."""
        mentioned = {*self.remove, *self.add}
        remove = (*self.remove, *(item for item in later.remove if item not in mentioned))

        added_later = list(later.add)
        for item in dict.fromkeys(later.add):
            # The later correction lists such an item only to give the order of brackets, so this
            # one decides how many copies there are.
            is_put_back = later.add.count(item) == later.remove.count(item)
            if is_put_back and item in mentioned and not fills_a_slot(item):
                wanted = self.add.count(item)
                while added_later.count(item) > wanted:
                    added_later.remove(item)
                while added_later.count(item) < wanted:
                    added_later.append(item)

        slots = {slot(item) for item in later.add}
        replaced = [item for item in self.add if slot(item) in slots or item in later.remove]
        kept = [item for item in self.add if item not in replaced]
        # The later items stand where the first one that they replace stood.
        at = self.add.index(replaced[0]) if replaced else len(kept)
        return Correction(remove, (*kept[:at], *added_later, *kept[at:]))

    def is_made_in(self, gold: Counter[Item]) -> bool:
        """Return whether a sentence with these items already has the correction."""
        wanted = Counter(self.add)
        return wanted <= gold and all(gold[item] <= wanted[item] for item in self.removed())

    def clashes(self, other: Correction) -> bool:
        """Return whether two corrections want different things of one tag or arc."""
        wanted = {slot(item): item for item in self.add}
        return any(slot(item) in wanted and wanted[slot(item)] != item for item in other.add)

    def renumbered(self, new_number: Callable[[int], int]) -> Correction:
        """Return the same correction in other word numbers."""
        return Correction(
            tuple(renumbered(item, new_number) for item in self.remove),
            tuple(renumbered(item, new_number) for item in self.add),
        )


NO_CHANGE = Correction()


def combined(corrections: Iterable[Correction]) -> Correction:
    """Return one correction that makes all of these, in order."""
    whole = NO_CHANGE
    for correction in corrections:
        whole = whole.then(correction)
    return whole


def slot(item: Item) -> object:
    """Return a value that is equal for two items if one would replace the other.

    A word has one tag in each layer and, in a tree, one arc. Any other item replaces only itself.
    """
    if isinstance(item, Tag):
        return item.word, item.layer
    if isinstance(item, Arc) and not item.slots:
        return item.dependent, None
    return item


def fills_a_slot(item: Item) -> bool:
    """Return whether an item is of a kind that a word has only one of."""
    return slot(item) != item


def function_tags(label: str) -> str:
    """Return what follows the category in a label, such as `-SBJ-1`."""
    return label.removeprefix(bare(label))


def is_function_tags(item: Item) -> bool:
    """Return whether a removed item stands for the function tags of a bracket."""
    return isinstance(item, Span) and item.anchor is None and item.label.startswith(("-", "="))
