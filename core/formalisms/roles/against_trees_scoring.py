"""Scores a treebank against PropBank, by the share of arguments that are constituents of the tree.

Either file may be the first. An argument that is none is one wrong item on its side, and the
phrase that stands in its way is the wrong item on the other.
"""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.formalisms.constituency.prm import COLLINS
from misparse.core.formalisms.roles.scoring import arguments
from misparse.core.model.items import Item, Span
from misparse.core.model.labels import bare
from misparse.core.model.shapes import SpanSentence, TreeSentence
from misparse.core.scoring.diff import Diff
from misparse.core.scoring.matching import Matching

PUNCTUATION = COLLINS.deleted | {"-LRB-", "-RRB-", "HYPH", "NFP", "PU"}


class Clash(NamedTuple):
    """An argument that is no constituent of the tree."""

    argument: Span
    start: int  # the tree's words for the piece of it that is no constituent
    end: int
    phrase: Span  # the smallest that crosses that piece or, if none does, that holds it


def roles_and_tree(pair: Pair) -> tuple[SpanSentence, TreeSentence]:
    """Return the side of a pair that has the roles, and then the side that has the tree."""
    for roles, tree in ((pair.gold, pair.system), (pair.system, pair.gold)):
        if isinstance(roles, SpanSentence) and isinstance(tree, TreeSentence):
            return roles, tree
    raise TypeError("the pair is not one of roles and a tree")


def clashes(pair: Pair) -> Iterator[Clash]:
    """Yield each argument that is no constituent, whatever the punctuation at its edges."""
    roles, tree = roles_and_tree(pair)
    in_tree = pair.gold_word_at if tree is pair.gold else pair.system_word_at
    is_word = [tag not in PUNCTUATION for tag in tree.layer("xpos")]

    def trimmed(start: int, end: int) -> tuple[int, int]:
        kept = [word for word in range(start, min(end, len(is_word))) if is_word[word]]
        return (kept[0], kept[-1] + 1) if kept else (start, start + 1)

    phrases = [
        (trimmed(start, end), Span(bare(label), start, end)) for label, start, end in tree.brackets
    ]
    extents = {extent for extent, _ in phrases}
    for argument in arguments(roles):
        for first, after in argument.pieces():
            last = min(after, len(roles.words)) - 1
            start, end = trimmed(in_tree(first), in_tree(last) + 1)
            if end - start > 1 and (start, end) not in extents:
                phrase = phrase_against(phrases, start, end) or Span("", 0, len(is_word))
                yield Clash(argument, start, end, phrase)
                break


def phrase_against(
    phrases: list[tuple[tuple[int, int], Span]], start: int, end: int
) -> Span | None:
    """Return the first phrase that crosses some words or, if none does, that holds them."""
    for (left, right), phrase in phrases:
        if left < start < right < end or start < left < end < right:
            return phrase
    for (left, right), phrase in phrases:
        if left <= start and end <= right:
            return phrase
    return None


class Constituency(Matching):
    """Counts an argument as correct if the tree has a phrase over each of its pieces."""

    names: ClassVar = ["roles"]
    punctuation = frozenset(COLLINS.deleted)

    def compared_label(self, label: str) -> str | None:
        return None  # only the words of a phrase and an argument are compared

    def diff(self, pair: Pair) -> Diff:
        """Return a diff in which an argument that is a constituent is an item of both sides."""
        roles, tree = roles_and_tree(pair)
        all_arguments: list[Item] = [*arguments(roles)]
        if pair.system.problem:
            return Diff(all_arguments, [], all_arguments, [])
        found = list(clashes(pair))
        wrong: list[Item] = [clash.argument for clash in found]
        phrases: list[Item] = [clash.phrase for clash in found]
        in_tree = [item for item in all_arguments if item not in wrong] + phrases
        if tree is pair.gold:
            return Diff(in_tree, all_arguments, phrases, wrong)
        return Diff(all_arguments, in_tree, wrong, phrases)

    def settings(self) -> str:
        return "constituency"
