"""CCG categories, and the rules that combine them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from misparse.core.support.cache import memoize

CONJ = "[conj]"
LONGEST = 400  # characters; the longest in CCGbank has about 100, and parsing recurses
PUNCTUATION = frozenset({",", ".", ":", ";", "LRB", "RRB", "LQU", "RQU"})


class Category(NamedTuple):
    """An atom has only its `text`, which is without redundant brackets."""

    text: str
    result: Category | None = None
    slash: str = ""
    argument: Category | None = None

    def spine(self) -> list[Category]:
        """Its results and itself. The one at index n takes the argument of slot n."""
        return [*self.result.spine(), self] if self.result else [self]

    @property
    def arity(self) -> int:
        return len(self.spine()) - 1

    @property
    def modifies(self) -> bool:
        """Whether its argument heads the result, as with an adjunct or a determiner."""
        if not (self.result and self.argument):
            return False
        ends = featureless(self.result.text), featureless(self.argument.text)
        return self.result == self.argument or (ends[0] == "NP" and ends[1] in ("N", "N/PP"))

    def takes(self, slot: int) -> Category | None:
        spine = self.spine()
        return spine[slot].argument if 0 < slot < len(spine) else None

    def modified_slot(self) -> int:
        """The slot of the word that it depends on, or 0 if it heads all its arguments."""
        return max((n for n, part in enumerate(self.spine()) if part.modifies), default=0)


@memoize
def category(text: str) -> Category:
    """Half a coordination, `X[conj]`, is read as `X\\X`, which some parsers write for it."""
    if len(text) > LONGEST:
        return Category(text)
    if text.endswith(CONJ) and text != CONJ:
        return functor(category(text.removesuffix(CONJ)), "\\", category(text.removesuffix(CONJ)))
    depth = 0
    for at in reversed(range(1, len(text))):  # slashes associate to the left
        depth += (text[at] == ")") - (text[at] == "(")
        if not depth and text[at] in "/\\" and text[at + 1 :]:
            return functor(category(text[:at]), text[at], category(text[at + 1 :]))
    return category(text[1:-1]) if text[:1] + text[-1:] == "()" and text[2:] else Category(text)


def functor(result: Category, slash: str, argument: Category) -> Category:
    left, right = (f"({part.text})" if part.slash else part.text for part in (result, argument))
    return Category(left + slash + right, result, slash, argument)


@memoize
def featureless(text: str) -> str:
    return re.sub(r"\[\w*\]", "", category(text).text)


@memoize
def comparable(text: str) -> str:
    """A phrase's category without what treebanks and parsers write differently."""
    return category(text.replace("[nb]", "").replace("[X]", "")).text


class Rule(NamedTuple):
    name: str
    functor: int = 0  # which child
    degree: int = 0  # of composition: how many arguments of the other child are passed up


def rule(parent: str, children: Sequence[str]) -> Rule:
    """Files do not name their rules, but three categories give one away."""
    whole, *parts = (category(featureless(text)) for text in (parent, *children))
    if len(parts) == 1:
        inner = whole.argument
        is_raised = inner and inner.argument == parts[0] and inner.result == whole.result
        return Rule(("<T" if whole.slash == "\\" else ">T") if is_raised else "lex")
    if len(parts) != 2:
        return Rule("?")
    for side in (1, 0):
        if parts[side].text in PUNCTUATION and parts[1 - side] == whole:
            return Rule("punct", side)
    if parts[0].text == "conj" or parts[0].text in PUNCTUATION:
        return Rule("conj")
    if children[1].endswith(CONJ):
        return Rule("<Φ>", 1)
    fitting = []
    for side, (arrow, slash) in enumerate(((">", "/"), ("<", "\\"))):
        spine = parts[1 - side].spine()[::-1]
        if parts[side].slash == slash and (wanted := parts[side].argument) and wanted in spine:
            degree = spine.index(wanted)
            crossed = degree and spine[degree - 1].slash != slash
            name = arrow + "B" * bool(degree) + "×" * bool(crossed) + "²" * (degree > 1)
            fitting.append(Rule(name, side, degree))
    return min(fitting, key=lambda found: found.degree, default=Rule("?"))
