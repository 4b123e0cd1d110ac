"""A cache for the functions of one string that run on every word."""

from collections.abc import Callable

MOST = 1 << 16


def memoize[T](function: Callable[[str], T]) -> Callable[[str], T]:
    """As `lru_cache`, but a hit is a bare dictionary look-up, which takes half the time."""

    class Results(dict[str, T]):
        def __missing__(self, key: str) -> T:
            if len(self) >= MOST:
                self.clear()
            result = self[key] = function(key)
            return result

    return Results().__getitem__
