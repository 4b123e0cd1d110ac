"""CCG categories, and the rules that combine them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from misparse.core.support.cache import memoize

CONJ = "[conj]"
LONGEST = 400  # characters; the longest in CCGbank has about 100, and parsing recurses
PUNCTUATION = frozenset({",", ".", ":", ";", "LRB", "RRB", "LQU", "RQU"})


class Category(NamedTuple):
    """A CCG category. An atom such as NP has only its `text`, which has no needless brackets."""

    text: str
    result: Category | None = None
    slash: str = ""
    argument: Category | None = None

    def spine(self) -> list[Category]:
        """Return its results, innermost first, and itself. The one at index n fills slot n."""
        return [*self.result.spine(), self] if self.result else [self]

    @property
    def arity(self) -> int:
        """The number of arguments that it takes."""
        return len(self.spine()) - 1

    @property
    def modifies(self) -> bool:
        """Whether its argument heads the result, as with an adjunct or a determiner."""
        if not (self.result and self.argument):
            return False
        if self.result == self.argument:
            return True
        makes_np = featureless(self.result.text) == "NP"
        return makes_np and featureless(self.argument.text) in ("N", "N/PP")

    def takes(self, slot: int) -> Category | None:
        """Return the category of the argument in a slot, counted from 1."""
        spine = self.spine()
        return spine[slot].argument if 0 < slot < len(spine) else None

    def modified_slot(self) -> int:
        """Return the slot of the word that it depends on, or 0 if it heads all its arguments."""
        return max((n for n, part in enumerate(self.spine()) if part.modifies), default=0)


@memoize
def category(text: str) -> Category:
    """Parse a category.

    Half a coordination, `X[conj]`, is read as `X\\X`, which some parsers write for it.
    """
    if len(text) > LONGEST:
        return Category(text)
    if text.endswith(CONJ) and text != CONJ:
        return functor(category(text.removesuffix(CONJ)), "\\", category(text.removesuffix(CONJ)))
    depth = 0
    for at in reversed(range(1, len(text))):  # slashes associate to the left
        if text[at] == ")":
            depth += 1
        elif text[at] == "(":
            depth -= 1
        elif depth == 0 and text[at] in "/\\" and at < len(text) - 1:
            return functor(category(text[:at]), text[at], category(text[at + 1 :]))
    if len(text) > 2 and text.startswith("(") and text.endswith(")"):
        return category(text[1:-1])
    return Category(text)


def functor(result: Category, slash: str, argument: Category) -> Category:
    """Return the category that takes `argument` on the side of `slash`, and gives `result`."""
    left, right = (f"({part.text})" if part.slash else part.text for part in (result, argument))
    return Category(left + slash + right, result, slash, argument)


@memoize
def featureless(text: str) -> str:
    """Return a category without its features: S/NP for S[dcl]/NP."""
    return re.sub(r"\[\w*\]", "", category(text).text)


@memoize
def comparable(text: str) -> str:
    """Return a phrase's category without what treebanks and parsers write differently."""
    return category(text.replace("[nb]", "").replace("[X]", "")).text


class Rule(NamedTuple):
    """A combinatory rule, such as forward application (>) or backward composition (<B)."""

    name: str
    functor: int = 0  # which child
    degree: int = 0  # of composition: how many arguments of the other child are passed up


def rule(parent: str, children: Sequence[str]) -> Rule:
    """Return the rule that makes a parent of its children, since files do not name their rules."""
    whole, *parts = (category(featureless(text)) for text in (parent, *children))
    if len(parts) == 1:
        return unary_rule(whole, parts[0])
    if len(parts) != 2:
        return Rule("?")
    left, right = parts
    if right.text in PUNCTUATION and left == whole:
        return Rule("punct", functor=1)
    if left.text in PUNCTUATION and right == whole:
        return Rule("punct", functor=0)
    if left.text == "conj" or left.text in PUNCTUATION:
        return Rule("conj")
    if children[1].endswith(CONJ):
        return Rule("<Φ>", functor=1)
    candidates = combination(left, right, "/"), combination(right, left, "\\")
    return min(filter(None, candidates), key=lambda found: found.degree, default=Rule("?"))


def unary_rule(parent: Category, child: Category) -> Rule:
    """Return type-raising if the parent is T/(T\\X) or T\\(T/X), and else a change of type."""
    inner = parent.argument
    if inner and inner.argument == child and inner.result == parent.result:
        return Rule("<T" if parent.slash == "\\" else ">T")
    return Rule("lex")


def combination(main: Category, other: Category, slash: str) -> Rule | None:
    """Return the application or composition by which `main` takes `other` on one side, if any."""
    outermost_first = other.spine()[::-1]
    if main.slash != slash or not main.argument or main.argument not in outermost_first:
        return None
    degree = outermost_first.index(main.argument)
    name = ">" if slash == "/" else "<"
    if degree > 0:
        is_crossed = outermost_first[degree - 1].slash != slash
        name += "B×" if is_crossed else "B"
    if degree > 1:
        name += "²"
    return Rule(name, functor=0 if slash == "/" else 1, degree=degree)
