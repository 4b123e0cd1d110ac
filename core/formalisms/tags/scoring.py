"""Tagging accuracy, over all words."""

from itertools import count, repeat
from operator import eq
from typing import ClassVar

from misparse.core.align.pairs import Pair
from misparse.core.model.items import Tag
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.convention import Counts
from misparse.core.scoring.matching import Diff, Matching, match
from misparse.core.support.notes import Notes


def tags_of(sentence: Sentence) -> list[Tag]:
    return list(map(Tag, sentence.layer("xpos"), count(), repeat("xpos")))


def count_tags(pair: Pair) -> Counts:
    """As the tally of a diff, without making its items."""
    gold, system = pair.gold.layer("xpos"), pair.system.layer("xpos")
    if pair.alignment:
        correct = sum(g >= 0 and gold[g] == tag for g, tag in zip(pair.to_gold(), system))
    else:
        correct = sum(map(eq, gold, system))
    return correct, len(gold), len(system)


class Tagging(Matching):
    names: ClassVar = ["tags"]

    def diff(self, pair: Pair) -> Diff:
        return match(pair, tags_of(pair.gold), tags_of(pair.system), tuple)

    def count(self, pair: Pair, notes: Notes) -> Counts:
        return super().count(pair, notes) if pair.system.problem else (0, 0, *count_tags(pair))

    def settings(self) -> str:
        return self.main_metric
