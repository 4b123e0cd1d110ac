"""Pairs the nth tree of one file with the nth of the other, as EVALB does."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from misparse.core.align.pairs import Group
from misparse.core.model import Sentence


def by_line(gold_side: Iterable[Sentence], system_side: Iterable[Sentence]) -> Iterator[Group]:
    for gold, system in zip_longest(gold_side, system_side):
        yield Group([gold] if gold else [], [system] if system else [])
