"""The study that the browser shows, and one of its systems as the tabs see it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

from misparse.core.analysis.comparison.systems import SystemComparison
from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.study import ProgressOf, unreported
from misparse.core.review.ledger import Ledger
from misparse.core.review.rules.rulebook import Rulebook
from misparse.core.review.store import StoreError
from misparse.core.review.study import ReviewedStudy
from misparse.core.review.suspects.suspects import Suspects
from misparse.tui.state.session import Session


class BrowserStudy(ReviewedStudy):
    """A study that several threads can read at once.

    Its methods take long, so the browser calls them in workers.
    """

    is_preview = False  # whether it has only the first sentences of the files

    def __init__(self, session: Session, progress: ProgressOf = unreported) -> None:
        super().__init__(session.gold, session.systems, session.settings, progress)
        self._lock = Lock()

    def evaluation(self, index: int = 0) -> Evaluation:
        # The screen must not wait for the lock while a worker is reading another system.
        if index in self.evaluated:
            return self.evaluated[index]
        with self._lock:
            return super().evaluation(index)

    def explained(self, index: int) -> Evaluation:
        """Return one system's evaluation, with its errors already worked out."""
        evaluation = self.evaluation(index)
        evaluation.errors  # noqa: B018 (cached now, so that the screen does not wait for them)
        evaluation.progress = self.progress("slicing", evaluation.score.name)
        return evaluation

    def context(self, system: int) -> TabContext:
        """Read all that the tabs need to show one system, or gold if there are no systems."""
        evaluation = self.explained(system) if self.systems else None
        with suppress(StoreError):  # it is reported once the tabs are open, and browsing goes on
            self.ledger.refresh()
        return TabContext(self, system, evaluation, self.rulebook)

    @cached_property
    def rulebook(self) -> Rulebook | None:
        """The annotation rules that apply to gold, if there are any."""
        return Rulebook.for_corpus(self.corpus, self.settings)

    def suspects(self) -> Suspects:
        """Return the likely errors in gold. All the systems give evidence."""
        progress = self.progress("suspecting", "")
        return Suspects(self.corpus, self.evaluations(), self.settings, progress)

    def comparison(self, system: int) -> SystemComparison:
        """Compare the first system with another or, if the first is given, with the second."""
        evaluations = [self.explained(0), self.explained(system or 1)]
        comparison = SystemComparison(self.restricted_to(evaluations))
        comparison.differences  # noqa: B018 (cached now, so that the screen does not wait for them)
        return comparison


@dataclass(frozen=True)
class TabContext:
    """What every tab works on: a study, and the one of its systems that is shown."""

    study: BrowserStudy
    system: int
    evaluation: Evaluation | None  # of that system; None if gold is browsed alone
    rulebook: Rulebook | None

    @property
    def corpus(self) -> Corpus:
        return self.study.corpus

    @property
    def ledger(self) -> Ledger:
        return self.study.ledger

    def shown_study(self) -> BrowserStudy:
        """Return the study with only the system that is shown."""
        return self.study.restricted_to([self.evaluation] if self.evaluation else [])
