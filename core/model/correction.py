"""A correction takes items out of a sentence and puts others in."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from misparse.core.model.items import Arc, Item, Span, Tag
from misparse.core.model.labels import bare
from misparse.core.support.notes import MisparseError


class CorrectionError(MisparseError):
    """A correction that cannot be made, or would not leave a well-formed tree."""


class TreeError(CorrectionError):
    """A correction that leaves no well-formed tree, which a further correction may mend."""


class LostAnnotationError(CorrectionError):
    """A correction that would delete function tags or an index without saying so."""


class Correction(NamedTuple):
    """Items to take out of gold, and items to put in. One in both lists stays put.

    Brackets over the same words are added innermost first. A repeated item is listed as often as
    gold has it and as often as it is wanted, so that making a correction twice changes no more than
    making it once. Function tags that go with their bracket are listed as a span such as `-TMP`.
    """

    remove: tuple[Item, ...] = ()
    add: tuple[Item, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.remove or self.add)

    def then(self, later: Correction) -> Correction:
        """Return both as one. The later may change what this one did, or repeat it."""
        mentioned = {*self.remove, *self.add}
        remove = (*self.remove, *(item for item in later.remove if item not in mentioned))
        added = list(later.add)
        for item in dict.fromkeys(later.add):
            stays_put = slot(item) == item and later.add.count(item) == later.remove.count(item)
            if stays_put and item in mentioned:  # so this one says how many there are
                while added.count(item) > self.add.count(item):
                    added.remove(item)
                added += [item] * (self.add.count(item) - added.count(item))
        taken = {slot(item) for item in later.add}
        kept = [item for item in self.add if slot(item) not in taken and item not in later.remove]
        # The later items stand where the first that they replace stood.
        at = next((n for n, item in enumerate(self.add) if item not in kept), len(kept))
        return Correction(remove, (*kept[:at], *added, *kept[at:]))

    def is_made_in(self, gold: Counter[Item]) -> bool:
        gone = Counter(self.remove) - Counter(self.add)
        return Counter(self.add) <= gold and not any(
            gold[item] > self.add.count(item) for item in gone
        )

    def clashes(self, other: Correction) -> bool:
        """Whether the two want different things of one tag or arc."""
        wanted = {slot(item): item for item in self.add}
        return any(wanted.get(slot(item), item) != item for item in other.add)


NO_CHANGE = Correction()


def slot(item: Item) -> object:
    """What an item replaces: in a tree a word has one arc, and it has one tag in each layer."""
    if isinstance(item, Tag):
        return item.word, item.layer
    return (item.dependent, None) if isinstance(item, Arc) and not item.slots else item


def is_function_tags(item: Item) -> bool:
    """Return whether a removed item stands for the function tags of a bracket."""
    return isinstance(item, Span) and item.anchor is None and item.label.startswith(("-", "="))


def function_tags(label: str) -> str:
    """Return what follows the category in a label, such as `-SBJ-1`."""
    return label.removeprefix(bare(label))


def combined(corrections: Iterable[Correction]) -> Correction:
    whole = NO_CHANGE
    for correction in corrections:
        whole = whole.then(correction)
    return whole
