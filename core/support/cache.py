"""A cache for the functions of one string that run on every word."""

from collections.abc import Callable

MOST_RESULTS = 1 << 16


def memoize[T](function: Callable[[str], T]) -> Callable[[str], T]:
    """Return a function that remembers its results, and forgets them all when it has too many.

    A hit is a bare dictionary look-up, which takes half the time of one in `functools.lru_cache`.
    """

    class Results(dict[str, T]):
        def __missing__(self, key: str) -> T:
            if len(self) >= MOST_RESULTS:
                self.clear()
            result = self[key] = function(key)
            return result

    return Results().__getitem__
