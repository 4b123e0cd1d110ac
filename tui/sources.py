"""Makes what the tabs show, each thing once. Every method here runs in a worker."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from threading import RLock

from misparse.core.analysis.comparison.systems import SystemComparison
from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.settings import Settings
from misparse.core.render.report import Origin
from misparse.core.review.ledger import Ledger
from misparse.core.review.rules import Rulebook
from misparse.core.review.rules.effects import Findings
from misparse.core.review.store import StoreError
from misparse.core.review.suspects import Suspects
from misparse.core.support.notes import Notes
from misparse.core.support.progress import Progress
from misparse.tui.context import TabContext


class Sources:
    """`stage` gives a progress report for one part of the bar."""

    def __init__(
        self,
        gold: str,
        systems: Sequence[str],
        settings: Settings,
        stage: Callable[[float, float], Progress],
    ) -> None:
        self.gold, self.systems, self.settings, self.stage = gold, systems, settings, stage
        self.current = 0  # the system being browsed
        self._analyses: dict[int, Evaluation] = {}
        self._desk: TabContext | None = None
        self._lock = RLock()

    def analysis(self, system: int) -> Evaluation:
        """Scored, with its errors not yet looked at."""
        with self._lock:
            if system not in self._analyses:
                evaluation = Evaluation(
                    self.gold, self.systems[system], self.settings, self.stage(0, 0.25)
                )
                evaluation.progress = self.stage(0.25, 1)
                self._analyses[system] = evaluation
            return self._analyses[system]

    def _indexed(self, system: int) -> Evaluation:
        analysis = self.analysis(system)
        analysis.errors  # noqa: B018 (made here, not in the thread that draws)
        analysis.progress = self.stage(0, 1)  # for the pass that slices take
        if self._desk:
            analysis.ledger = self._desk.ledger
        return analysis

    def desk(self) -> TabContext:
        settings = self.settings
        if not self._desk:
            if self.systems:
                corpus = self._indexed(self.current).corpus
            else:
                corpus = Corpus.read(settings.treebank(self.gold, Notes()), self.stage(0, 1))
            scheme = corpus.scheme(settings.scheme)
            ledger = Ledger.of(corpus, settings)
            with suppress(StoreError):  # the workbench reports it, and browsing goes on
                ledger.refresh()
            book = Rulebook.for_treebank(scheme, corpus.treebank.format, settings)
            origin = Origin(self.gold, self.systems, settings)
            self._desk = TabContext(origin, corpus, scheme, ledger, book, self._analyses)
        if self.systems:
            self._indexed(self.current)
        return replace(self._desk, current=self.current)

    def suspects(self) -> Suspects:
        """All the systems give evidence, whichever is being browsed."""
        comparisons = [self.analysis(n) for n in range(len(self.systems))]
        return Suspects(self.desk().corpus, comparisons, self.settings, self.stage(0, 1))

    def contest(self) -> SystemComparison:
        """The first system against the one being browsed or, if that is the first, the second."""
        contest = SystemComparison([self._indexed(0), self._indexed(self.current or 1)])
        contest.differences  # noqa: B018
        return contest

    def findings(self) -> Findings:
        desk = self.desk()
        assert desk.book
        return Findings(
            desk.book, desk.corpus, self.analysis(self.current) if self.systems else None
        )
