"""Works out what two CCG categories combine into."""

import re

from misparse.core.model.categories import (
    CONJ,
    PUNCTUATION,
    Category,
    category,
    comparable,
    featureless,
    functor,
)

ATOM = re.compile(r"[^()/\\\[\]]+(\[\w*\])?")


def matches(one: str, other: str) -> bool:
    """Return whether two categories are the same, but for features that only one states."""
    if featureless(one) != featureless(other):
        return False
    features = zip(ATOM.findall(comparable(one)), ATOM.findall(comparable(other)))
    return all(ours == theirs or not ours or not theirs for ours, theirs in features)


def results(left: str, right: str) -> list[str]:
    """Return what two neighbours can make, by application first and then by composition."""
    found = []
    one, other = category(left), category(right)
    for degree in range(3):
        for result in (composed(one, "/", other, degree), composed(other, "\\", one, degree)):
            if result:
                found.append(result.text)
    if right.endswith(CONJ) and found:
        return [left]
    if right in PUNCTUATION:
        found.append(left)
    if left in PUNCTUATION:
        found.append(right)
    if left in ("conj", ",", ";"):
        found.append(right + CONJ)
    return found


def composed(primary: Category, slash: str, secondary: Category, degree: int) -> Category | None:
    """Return what a functor makes of its neighbour, whose last `degree` arguments are passed up."""
    spine = secondary.spine()
    if primary.slash != slash or degree >= len(spine):
        return None
    assert primary.result and primary.argument
    taken = spine[-1 - degree]
    if not matches(primary.argument.text, taken.text):
        return None
    if degree and slash == "\\" and featureless(taken.text) in ("N", "NP"):
        return None  # parsers forbid backward composition into nouns, which would let anything by
    # A modifier passes on the features of what it modifies.
    result = taken if primary.result == primary.argument else primary.result
    for outer in spine[len(spine) - degree :]:
        assert outer.argument
        if outer.slash != slash == "/":
            return None  # nor do they have forward crossed composition
        result = functor(result, outer.slash, outer.argument)
    return result
