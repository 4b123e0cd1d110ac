"""A study together with the verdicts on its gold treebank."""

from functools import cached_property

lazy import polars as pl

from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.study import Study
from misparse.core.support.paths import Input
lazy from misparse.core.review.ledger import Ledger
lazy from misparse.core.review.tables import error_marks, sentence_marks


class ReviewedStudy(Study):
    """A study whose queries can also ask about verdicts."""

    @cached_property
    def ledger(self) -> Ledger:
        """The verdicts on gold. The store is opened only if they are asked for."""
        return Ledger.of(self.corpus, self.settings)

    def on_errors(self, evaluation: Evaluation) -> pl.DataFrame:
        """Return a row for each verdict on each error of one system."""
        return error_marks(self.ledger, evaluation)

    def on_sentences(self) -> pl.DataFrame:
        """Return a row for each verdict in each sentence."""
        return sentence_marks(self.ledger)

    def _evaluate(self, system: Input) -> Evaluation:
        evaluation = super()._evaluate(system)
        evaluation.verdicts = self
        return evaluation
