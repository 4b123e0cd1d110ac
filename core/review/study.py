"""A study together with the verdicts on its gold treebank."""

from collections.abc import Iterable
from functools import cached_property

lazy import polars as pl

from misparse.core.analysis.study import Study
from misparse.core.support.paths import Input
lazy from misparse.core.analysis.evaluation import Evaluation
lazy from misparse.core.errors.error import Error
lazy from misparse.core.review.ledger import Ledger
lazy from misparse.core.review.placing import LocatedVerdict
lazy from misparse.core.review.subjects import subject_of_error
lazy from misparse.core.review.tables import marks, sentence_marks


class ReviewedStudy(Study):
    """A study that can give verdicts, and whose queries can ask about them."""

    @cached_property
    def ledger(self) -> Ledger:
        """The verdicts on gold. The store is opened only if they are asked for."""
        return Ledger.of(self.corpus, self.settings)

    def mark(
        self, evaluation: Evaluation, errors: Iterable[Error], verdict: str, note: str | None = None
    ) -> int:
        """Give a verdict to the errors that the reviewer has not judged, and return how many."""
        subjects = [(error.sentence, subject_of_error(evaluation, error)) for error in errors]
        return self.ledger.give_to_all(subjects, verdict, note)

    def verdicts_by_error(self, evaluation: Evaluation) -> dict[str, list[LocatedVerdict]]:
        """Return the verdicts on each of a system's errors that has any, by the error's id."""
        self.ledger.refresh()
        by_error = {}
        for number in self.ledger.sentence_numbers():
            for error in evaluation.errors_in(number):
                if verdicts := self.ledger.on(number, subject_of_error(evaluation, error)):
                    by_error[error.id] = verdicts
        return by_error

    def on_errors(self, evaluation: Evaluation) -> pl.DataFrame:
        """Return a row for each verdict on each error of one system."""
        by_error = self.verdicts_by_error(evaluation)
        rows = [(id, placed) for id, verdicts in by_error.items() for placed in verdicts]
        return marks("id", pl.String, rows)

    def on_sentences(self) -> pl.DataFrame:
        """Return a row for each verdict in each sentence."""
        return sentence_marks(self.ledger)

    def _evaluate(self, system: Input) -> Evaluation:
        evaluation = super()._evaluate(system)
        evaluation.verdicts = self
        return evaluation
