"""Counts the words that have the right tag, punctuation included."""

from operator import eq
from typing import ClassVar

from misparse.core.align.pairs import Pair
from misparse.core.model.items import Tag
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.convention import Counts
from misparse.core.scoring.diff import Diff
from misparse.core.scoring.matching import Matching, match
from misparse.core.support.notes import Notes


def tags_of(sentence: Sentence) -> list[Tag]:
    """Return each word's tag as an item."""
    return [Tag(tag, word, "xpos") for word, tag in enumerate(sentence.layer("xpos"))]


def count_tags(pair: Pair) -> Counts:
    """Count the correct, gold and system tags. This is quicker than making a diff of them."""
    gold, system = pair.gold.layer("xpos"), pair.system.layer("xpos")
    if pair.alignment:
        correct = sum(word >= 0 and gold[word] == tag for word, tag in zip(pair.to_gold(), system))
    else:
        correct = sum(map(eq, gold, system))
    return correct, len(gold), len(system)


class Tagging(Matching):
    """Scores one tag for each word."""

    names: ClassVar = ["tags"]

    def diff(self, pair: Pair) -> Diff:
        return match(pair, tags_of(pair.gold), tags_of(pair.system), tuple)

    def count(self, pair: Pair, notes: Notes) -> Counts:
        if pair.system.problem:
            return super().count(pair, notes)
        is_dropped = has_quirk = False
        return is_dropped, has_quirk, *count_tags(pair)

    def reversed_relations(self, pair: Pair) -> list[str]:
        return []  # without making a diff, since it would have no arcs

    def settings(self) -> str:
        return self.main_metric
