"""Tagging accuracy, over all words."""

from operator import eq

from misparse.core.align.pairs import Pair
from misparse.core.notes import Notes
from misparse.core.score.convention import Convention, Counts, Metric


class Tagging(Convention):
    main_metric = "tags"
    official = False  # there is no reference scorer to differ from

    def count(self, pair: Pair, notes: Notes) -> Counts:
        gold, system = pair.gold.layer("xpos"), pair.system.layer("xpos")
        if pair.alignment:
            correct = sum(g >= 0 and gold[g] == tag for g, tag in zip(pair.to_gold(), system))
        else:
            correct = sum(map(eq, gold, system))
        return correct, len(gold), len(system)

    def metrics(self, total: Counts) -> dict[str, Metric]:
        return {"tags": Metric(*total)}

    def main(self, counts: Counts) -> Metric:
        return Metric(*counts)

    def caveat(self, total: Counts, acceptable: bool) -> str | None:
        return None

    def settings(self) -> str:
        return "tags"
