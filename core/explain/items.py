"""What the explainers of all the formalisms that are scored by matching have in common."""

from abc import ABC, abstractmethod

from misparse.core.align.pairs import Pair
from misparse.core.explain.error import Error
from misparse.core.explain.segmentation import Segmentation, failed_parse
from misparse.core.model import Item
from misparse.core.schemes import Scheme
from misparse.core.score.matching import Matching


class ItemExplainer(ABC):
    def __init__(self, convention: Matching, scheme: Scheme) -> None:
        self.convention = convention
        self.scheme = scheme

    def explain(self, pair: Pair) -> tuple[list[Error], list[tuple[int, int]]]:
        if self.convention.leaves_out(pair):
            return [], []
        diff = self.convention.diff(pair)
        if pair.system.problem:
            return [failed_parse(pair, diff.missing)], []
        segmentation = Segmentation(pair)
        missing, extra = segmentation.claim(diff.missing, diff.extra)
        return segmentation.errors + self.errors(pair, missing, extra), []

    @abstractmethod
    def errors(self, pair: Pair, missing: list[Item], extra: list[Item]) -> list[Error]:
        """Those that own these items, which wrong tokens do not account for."""
