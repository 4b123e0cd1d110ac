"""A treebank against PropBank: the share of arguments that are constituents of the tree.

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
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.matching import Diff, Matching

PUNCTUATION = COLLINS.deleted | {"-LRB-", "-RRB-", "HYPH", "NFP", "PU"}


class Clash(NamedTuple):
    argument: Span
    start: int  # the tree's words for the piece of it that is no constituent
    end: int
    phrase: Span  # the least that crosses that piece or, if none does, that holds it


def roles_and_tree(pair: Pair) -> tuple[Sentence, Sentence]:
    has_tree = pair.gold.formalism == "penn"
    return (pair.system, pair.gold) if has_tree else (pair.gold, pair.system)


def clashes(pair: Pair) -> Iterator[Clash]:
    roles, tree = roles_and_tree(pair)
    in_tree = pair.gold_word_at if tree is pair.gold else pair.system_word_at
    counts = [tag not in PUNCTUATION for tag in tree.layer("xpos")]

    def trimmed(start: int, end: int) -> tuple[int, int]:
        kept = [word for word in range(start, min(end, len(counts))) if counts[word]]
        return (kept[0], kept[-1] + 1) if kept else (start, start + 1)

    phrases = [(trimmed(a, b), Span(bare(label), a, b)) for label, a, b in tree.brackets]
    extents = {extent for extent, _ in phrases}
    for argument in arguments(roles):
        for first, after in argument.pieces():
            last = min(after, len(roles.words)) - 1
            start, end = trimmed(in_tree(first), in_tree(last) + 1)
            if end - start > 1 and (start, end) not in extents:
                crossing = (
                    p for (a, b), p in phrases if a < start < b < end or start < a < end < b
                )
                holding = (p for (a, b), p in phrases if a <= start and end <= b)
                whole = Span("", 0, len(counts))
                yield Clash(argument, start, end, next(crossing, None) or next(holding, whole))
                break


class Constituency(Matching):
    names: ClassVar = ["roles"]
    punctuation = frozenset(COLLINS.deleted)

    def compared_label(self, label: str) -> str | None:
        return None  # only the words of a phrase and an argument are compared

    def diff(self, pair: Pair) -> Diff:
        """An argument that is a constituent counts as an item of both sides."""
        roles, tree = roles_and_tree(pair)
        everything: list[Item] = [*arguments(roles)]
        if pair.system.problem:
            return Diff(everything, [], everything, [])
        found = list(clashes(pair))
        wrong: list[Item] = [clash.argument for clash in found]
        phrases: list[Item] = [clash.phrase for clash in found]
        in_tree = [item for item in everything if item not in wrong] + phrases
        if tree is pair.gold:
            return Diff(in_tree, everything, phrases, wrong)
        return Diff(everything, in_tree, wrong, phrases)

    def settings(self) -> str:
        return "constituency"
