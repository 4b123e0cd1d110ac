"""Groups of wrong items that have one cause."""

from collections.abc import Hashable, Iterable


class Causes[T: Hashable]:
    """Sorts items into groups. Each item starts in a group of its own."""

    def __init__(self, items: Iterable[T]) -> None:
        self.group_of: dict[T, list[T]] = {item: [item] for item in items}

    def __contains__(self, item: T) -> bool:
        return item in self.group_of

    def is_alone(self, item: T) -> bool:
        """Return whether an item is the only one in its group."""
        return len(self.group_of[item]) == 1

    def join(self, one: T, other: T) -> None:
        """Merge the groups of two items."""
        kept, merged = self.group_of[one], self.group_of[other]
        if kept is merged:
            return
        # Moving the smaller group keeps a long series of merges quick.
        if len(kept) < len(merged):
            kept, merged = merged, kept
        kept.extend(merged)
        for item in merged:
            self.group_of[item] = kept

    def groups(self) -> list[list[T]]:
        """Return each group once."""
        return list({id(group): group for group in self.group_of.values()}.values())
