"""Finds the items that one analysis of a sentence has and the other lacks."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from misparse.core.model.items import Item


class Diff(NamedTuple):
    """The items of two analyses, and the wrong ones. Each is in its own side's word numbers."""

    gold: Sequence[Item]
    system: Sequence[Item]
    missing: list[Item]  # in gold only
    extra: list[Item]  # in the system only

    @classmethod
    def empty(cls) -> Diff:
        """Return the diff of a sentence that is not scored."""
        return cls([], [], [], [])

    @classmethod
    def by_keys(
        cls,
        gold: Sequence[Item],
        system: Sequence[Item],
        gold_keys: Sequence[Hashable],
        system_keys: Sequence[Hashable],
    ) -> Diff:
        """Return the diff of some items, given what each is compared as."""
        return cls(gold, system, *unmatched(gold, system, gold_keys, system_keys))

    def only(self, shape: type[Item]) -> Diff:
        """Return the diff of the tags, the spans or the arcs alone."""
        parts: list[list[Item]] = [
            [item for item in items if isinstance(item, shape)] for items in self
        ]
        return Diff(*parts)

    def counts(self) -> tuple[int, int, int]:
        """Return the numbers of correct, gold and system items."""
        return len(self.gold) - len(self.missing), len(self.gold), len(self.system)


def unmatched[T](
    gold: Sequence[T],
    system: Sequence[T],
    gold_keys: Sequence[Hashable],
    system_keys: Sequence[Hashable],
) -> tuple[list[T], list[T]]:
    """Return the missing and the extra items. Two items match if their keys are equal.

    Matching is one to one, so an item that occurs twice needs two partners. The first copies are
    the ones that get them.
    """
    if gold_keys == system_keys:
        return [], []
    unclaimed = dict(zip(system_keys, system))
    if len(unclaimed) < len(system):
        gold_keys = number_copies(gold_keys)
        unclaimed = dict(zip(number_copies(system_keys), system))
    missing = [item for item, key in zip(gold, gold_keys) if unclaimed.pop(key, None) is None]
    return missing, list(unclaimed.values())


def number_copies(keys: Sequence[Hashable]) -> list[Hashable]:
    """Make some keys distinct, by pairing each with how often it has occurred so far."""
    seen: dict[Hashable, int] = {}
    numbered: list[Hashable] = []
    for key in keys:
        copy = seen[key] = seen.get(key, 0) + 1
        numbered.append((key, copy))
    return numbered


def differing(gold: Sequence[object], system: Sequence[object]) -> Iterator[int]:
    """Yield the positions at which two columns, such as the tags of the same words, differ."""
    return compress(count(), map(ne, gold, system))
