"""Sets of wrong items that grow by merging."""

from collections.abc import Hashable, Iterable


class Causes[T: Hashable]:
    """At first, each item is its own cause."""

    def __init__(self, items: Iterable[T]) -> None:
        self.of: dict[T, list[T]] = {item: [item] for item in items}

    def join(self, one: T, other: T) -> None:
        kept, merged = self.of[one], self.of[other]
        if kept is not merged:
            if len(kept) < len(merged):
                kept, merged = merged, kept
            kept += merged
            self.of.update(dict.fromkeys(merged, kept))

    def groups(self) -> list[list[T]]:
        return list({id(group): group for group in self.of.values()}.values())
