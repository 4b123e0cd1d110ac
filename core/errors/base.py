"""What the explainers of the formalisms have in common."""

from abc import ABC, abstractmethod
from typing import Any, Protocol

from misparse.core.align.pairs import Pair
from misparse.core.errors.error import Error
from misparse.core.errors.segmentation import Segmentation, failed_parse
from misparse.core.model.items import Item
from misparse.core.model.sentence import Sentence
from misparse.core.schemes import Scheme
from misparse.core.scoring.matching import Matching

# The errors that own a sentence's wrong items, and the gold and system number of each word whose
# tag is wrong but is not one of those items.
type Findings = tuple[list[Error], list[tuple[int, int]]]


class FormalismExplainer[S: Sentence = Any](Protocol):
    """What each formalism provides. It is made from a scoring convention and a scheme."""

    def explain(self, pair: Pair[S]) -> Findings:
        """Group the wrong items of one sentence into errors."""


class ItemExplainer[S: Sentence = Any](ABC):
    """The base for a formalism that is scored by matching gold's items with the system's."""

    def __init__(self, convention: Matching, scheme: Scheme) -> None:
        self.convention = convention
        self.scheme = scheme

    def explain(self, pair: Pair[S]) -> Findings:
        """Group the wrong items of one sentence into errors."""
        if self.convention.leaves_out(pair):
            return [], []
        diff = self.convention.diff(pair)
        if pair.system.problem:
            return [failed_parse(pair, diff.missing)], []
        segmentation = Segmentation(pair)
        missing, extra = segmentation.claim(diff.missing, diff.extra)
        return segmentation.errors + self.errors(pair, missing, extra), []

    @abstractmethod
    def errors(self, pair: Pair[S], missing: list[Item], extra: list[Item]) -> list[Error]:
        """Return the errors that own these items, which wrong tokens do not account for."""
