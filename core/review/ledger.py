"""Gives, changes and withdraws one reviewer's verdicts on a treebank."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Self

from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.settings import Settings
from misparse.core.model.correction import NO_CHANGE, Correction, TreeError
from misparse.core.model.verdicts import VerdictKind
from misparse.core.review.index import VerdictIndex
from misparse.core.review.patch import corrected
from misparse.core.review.placing import LocatedVerdict, Status
from misparse.core.review.store import Store
from misparse.core.review.verdict import Anchor, Subject, Verdict, just_after, now


@dataclass(frozen=True)
class Change:
    """What a reviewer now says about a subject. A field that is None stays as it was."""

    sentence: int
    subject: Subject
    verdict: str | None = None
    note: str | None = None
    correction: Correction | None = None  # is made on top of the subject's correction so far


class Ledger(VerdictIndex):
    """The verdicts on a treebank, to which one reviewer can add their own."""

    def __init__(self, store: Store, corpus: Corpus | None, reviewer: str | None = None) -> None:
        super().__init__(store, corpus, reviewer)
        self.history: list[list[Verdict]] = []  # what each step overwrote, for `undo`

    @classmethod
    def of(cls, corpus: Corpus | None, settings: Settings) -> Self:
        """Return the verdicts on a corpus, with the store and reviewer that the settings name."""
        return cls(Store(settings.review), corpus, settings.reviewer)

    def give(self, changes: Iterable[Change]) -> None:
        """Store some changes, as one step for `undo`.

        Raises CorrectionError, and stores nothing, if gold's format cannot hold a correction.
        """
        self.refresh()
        versions = [self._before_and_after(change) for change in changes]
        self._write([after for _, after in versions])
        self.history.append([before for before, _ in versions])

    def give_to_all(
        self, subjects: Iterable[tuple[int, Subject]], verdict: str, note: str | None = None
    ) -> int:
        """Give a verdict to the subjects that the reviewer has not judged, and return how many."""
        self.refresh()
        changes = [
            Change(number, subject, verdict, note)
            for number, subject in subjects
            if not self.own(number, subject)
        ]
        if changes:
            self.give(changes)
        return len(changes)

    def withdraw(self, verdicts: Iterable[LocatedVerdict]) -> None:
        """Take some verdicts back, as one step for `undo`."""
        before = [placed.verdict for placed in verdicts]
        self._write([replace(verdict, verdict=VerdictKind.WITHDRAWN) for verdict in before])
        self.history.append(before)

    def undo(self) -> int:
        """Take back the last step, and return the number of verdicts that it had changed."""
        if not self.history:
            return 0
        self._write(self.history[-1])
        return len(self.history.pop())

    def _write(self, verdicts: list[Verdict]) -> None:
        """Store verdicts, each with a time after the one it replaces, whatever the clocks say."""
        self.refresh()
        time = now()
        timed = []
        for verdict in verdicts:
            # One that was made before the store existed does not have the store's identity yet.
            verdict = replace(verdict, store=self.store.identity, earlier=(), time=time)
            if old := self._latest.get(verdict.history_key()):
                verdict = replace(verdict, time=max(time, just_after(old.time)))
            timed.append(verdict)
        self.store.write(timed)
        self.refresh()

    def _before_and_after(self, change: Change) -> tuple[Verdict, Verdict]:
        """Return the reviewer's verdict on a subject before a change, and after it."""
        subject, anchor = change.subject._replace(extra=()), self._finder.anchor(change.sentence)
        id = self._id(anchor, subject)
        no_verdict = Verdict(id, self.reviewer, "", VerdictKind.WITHDRAWN, "", anchor, subject)
        old = self.own(change.sentence, subject)
        before = old.verdict if old else no_verdict
        note = before.note if change.note is None else change.note
        if change.verdict:
            kind = VerdictKind(change.verdict)
        elif not old:
            kind = VerdictKind.UNSURE
        elif old.status == Status.OPEN:
            kind = before.verdict
        else:  # a note alone does not open a verdict again
            return before, replace(before, note=note)
        correction = self._correction_after(change, old)
        return before, replace(no_verdict, verdict=kind, note=note, correction=correction)

    def _correction_after(self, change: Change, old: LocatedVerdict | None) -> Correction:
        """Return the correction that a verdict has after a change."""
        assert self.corpus
        if old and old.status != Status.OPEN:
            old = None  # its correction was for gold as it used to be
        if change.correction is None:
            correction = old.kept_correction if old else NO_CHANGE
        else:
            # The new correction was made without any that is set aside, and so replaces that.
            so_far = old.correction if old else NO_CHANGE
            correction = so_far.then(change.correction)
            # This raises if it cannot be written. A broken tree is allowed, as the next edit may
            # mend it.
            with suppress(TreeError):
                corrected(self.corpus, self.corpus.sentence(change.sentence), correction)
        return NO_CHANGE if correction.add == correction.remove else correction

    def _id(self, anchor: Anchor, subject: Subject) -> str:
        """Return the id of verdicts on a subject, which is the same whoever gives one, anywhere."""
        if own := self._own_or_withdrawn(anchor.number, subject):
            return own.verdict.id
        if given := self._given_on(anchor.number, subject):
            return given[0].verdict.id
        identity = anchor.format, anchor.order, anchor.number, anchor.sent_id, subject.key()
        return "v" + sha256(repr(identity).encode()).hexdigest()[:12]
