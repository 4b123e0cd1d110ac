"""Makes what the tabs show, each thing once. Every method here runs in a worker."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from threading import RLock

from misparse.core.analysis import Analysis
from misparse.core.corpus import Corpus
from misparse.core.notes import Notes
from misparse.core.report import Origin
from misparse.core.review.ledger import Ledger
from misparse.core.review.store import StoreError
from misparse.core.rules import Rulebook
from misparse.core.rules.effects import Findings
from misparse.core.score.scoring import Progress
from misparse.core.settings import Settings
from misparse.core.suspects import Suspects
from misparse.core.versus import Contest
from misparse.tui.desk import Desk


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
        self._analyses: dict[int, Analysis] = {}
        self._desk: Desk | None = None
        self._lock = RLock()

    def analysis(self, system: int) -> Analysis:
        """Scored, with its errors not yet looked at."""
        with self._lock:
            if system not in self._analyses:
                comparison = self.settings.compare(
                    self.gold, self.systems[system], self.stage(0, 0.25)
                )
                self._analyses[system] = Analysis(comparison, self.settings, self.stage(0.25, 1))
            return self._analyses[system]

    def _indexed(self, system: int) -> Analysis:
        analysis = self.analysis(system)
        analysis.errors  # noqa: B018 (made here, not in the thread that draws)
        analysis.progress = self.stage(0, 1)  # for the pass that slices take
        if self._desk:
            analysis.ledger = self._desk.ledger
        return analysis

    def desk(self) -> Desk:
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
            self._desk = Desk(origin, corpus, scheme, ledger, book, self._analyses)
        if self.systems:
            self._indexed(self.current)
        return replace(self._desk, current=self.current)

    def suspects(self) -> Suspects:
        """All the systems give evidence, whichever is being browsed."""
        comparisons = [self.analysis(n).comparison for n in range(len(self.systems))]
        return Suspects(self.desk().corpus, comparisons, self.settings, self.stage(0, 1))

    def contest(self) -> Contest:
        """The first system against the one being browsed or, if that is the first, the second."""
        contest = Contest([self._indexed(0), self._indexed(self.current or 1)])
        contest.differences  # noqa: B018
        return contest

    def findings(self) -> Findings:
        desk = self.desk()
        assert desk.book
        return Findings(
            desk.book, desk.corpus, self.analysis(self.current).comparison if self.systems else None
        )
