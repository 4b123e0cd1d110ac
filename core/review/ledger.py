"""The verdicts that bear on one treebank, each placed on its sentence."""

import getpass
import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from hashlib import sha256
from threading import RLock

from misparse.core.corpus import Corpus
from misparse.core.model import renumbered, words_of
from misparse.core.review import GOLD_WRONG, WITHDRAWN
from misparse.core.review.corrections import NO_CHANGE, Correction
from misparse.core.review.facts import facts
from misparse.core.review.placing import Finder, word_numbers
from misparse.core.review.store import Store
from misparse.core.review.verdict import Subject, Verdict, timestamp
from misparse.core.settings import Settings

STATUSES = {
    "open": "gold still says what it said",
    "resolved": "gold was flagged, and has been mended",
    "changed": "gold says something else now",
    "unplaced": "the sentence cannot be found",
}


@dataclass(frozen=True)
class Placed:
    """A verdict, with its subject and correction in the word numbers of today's sentence."""

    verdict: Verdict
    sentence: int | None
    subject: Subject
    correction: Correction
    status: str

    def key(self) -> tuple[object, ...]:
        """Equal for verdicts on the same thing."""
        return (self.sentence, *self.subject.key()) if self.sentence else (self.verdict.id,)


@dataclass(frozen=True)
class Change:
    """What to say of a subject. A field left as None stays as it is."""

    sentence: int
    subject: Subject
    verdict: str | None = None
    note: str | None = None
    correction: Correction | None = None


class Ledger:
    """With no corpus it holds every verdict in the store, none of them placed."""

    def __init__(self, store: Store, corpus: Corpus | None, reviewer: str | None = None) -> None:
        self.store = store
        self.corpus = corpus
        self._reviewer = reviewer or os.environ.get("MISPARSE_REVIEWER")
        self.serial = 0  # of the last row read; it grows whenever anything changes
        self._latest: dict[tuple[str, str], Verdict] = {}  # by id and reviewer
        self._placed: dict[tuple[str, str], Placed] = {}
        self._sentences: dict[int | None, dict[tuple[str, str], Placed]] = {}
        self._lock = RLock()  # queries read from another thread
        self.history: list[list[Verdict]] = []  # what each step overwrote, for `undo`

    @classmethod
    def of(cls, corpus: Corpus | None, settings: Settings) -> Ledger:
        return cls(Store(settings.review), corpus, settings.reviewer)

    @cached_property
    def reviewer(self) -> str:
        try:
            return self._reviewer or getpass.getuser()
        except KeyError, OSError:  # a container's user often has no name
            return "anonymous"

    @cached_property
    def _finder(self) -> Finder:
        assert self.corpus
        return Finder(self.corpus)

    def refresh(self) -> bool:
        """Take in what has been stored since last time, by anyone. Says whether there was any."""
        with self._lock:
            rows = self.store.read(self.serial)
            self._take_in(rows)
        return bool(rows)

    def _take_in(self, rows: list[tuple[int, Verdict]]) -> None:
        fresh = {}
        for self.serial, verdict in rows:
            key = verdict.id, verdict.reviewer
            if key not in self._latest or self._latest[key].time <= verdict.time:
                self._latest[key] = fresh[key] = verdict
        for key, verdict in fresh.items():
            if old := self._placed.pop(key, None):
                del self._sentences[old.sentence][key]
            if placed := self._place(verdict):
                self._placed[key] = self._sentences.setdefault(placed.sentence, {})[key] = placed

    def in_sentence(self, number: int | None) -> list[Placed]:
        """Oldest first, with one verdict for each reviewer and subject."""
        with self._lock:
            ordered = sorted(self._sentences.get(number, {}).values(), key=lambda p: p.verdict.time)
        latest = {(placed.key(), placed.verdict.reviewer): placed for placed in ordered}
        standing = [placed for placed in latest.values() if placed.verdict.verdict != WITHDRAWN]
        return sorted(standing, key=lambda placed: placed.verdict.time)

    def all(self) -> list[Placed]:
        """In the order of the text, and then those that are not placed."""
        with self._lock:
            numbers = sorted(self._sentences, key=lambda number: number or 1 << 60)
        return [placed for number in numbers for placed in self.in_sentence(number)]

    def on(self, number: int, subject: Subject) -> list[Placed]:
        """The verdicts that apply to a subject, with the reviewer's own on just that one last."""
        found = [placed for placed in self.in_sentence(number) if placed.subject.covers(subject)]
        return sorted(
            found,
            key=lambda p: (p.subject.key() == subject.key(), p.verdict.reviewer == self.reviewer),
        )

    def own(self, number: int, subject: Subject) -> Placed | None:
        found = self.on(number, subject)[-1:]
        is_own = found and found[0].verdict.reviewer == self.reviewer
        return found[0] if is_own and found[0].subject.key() == subject.key() else None

    def give(self, changes: Iterable[Change]) -> None:
        """Store some changes, as one step for `undo`."""
        self.refresh()
        steps = [self._step(change) for change in changes]
        self._write([after for _, after in steps])
        self.history.append([before for before, _ in steps])

    def give_to_all(
        self, subjects: Iterable[tuple[int, Subject]], verdict: str, note: str | None = None
    ) -> int:
        """Passes over those that the reviewer has judged already. Returns how many were left."""
        self.refresh()
        changes = [
            Change(n, subject, verdict, note) for n, subject in subjects if not self.own(n, subject)
        ]
        if changes:
            self.give(changes)
        return len(changes)

    def withdraw(self, placed: Iterable[Placed]) -> None:
        verdicts = [each.verdict for each in placed]
        self._write([replace(verdict, verdict=WITHDRAWN) for verdict in verdicts])
        self.history.append(verdicts)

    def undo(self) -> int:
        """Take back the last step. Returns the number of verdicts that it had changed."""
        if not self.history:
            return 0
        self._write(self.history[-1])
        return len(self.history.pop())

    def _write(self, verdicts: list[Verdict]) -> None:
        """Each gets a time after the one that it replaces, whatever the clocks say."""
        self.refresh()
        now = datetime.now(UTC)
        timed = []
        for verdict in verdicts:
            old = self._latest.get((verdict.id, verdict.reviewer))
            after = datetime.fromisoformat(old.time) + timedelta(microseconds=1) if old else now
            timed.append(replace(verdict, time=timestamp(max(now, after))))
        self.store.write(timed)
        self.refresh()

    def _step(self, change: Change) -> tuple[Verdict, Verdict]:
        """The reviewer's verdict on a subject before a change, and after it."""
        number, subject = change.sentence, change.subject
        anchor = self._finder.anchor(number)
        others = [
            p for p in self._sentences.get(number, {}).values() if p.subject.key() == subject.key()
        ]
        # The id must not depend on who gives the verdict, or in which store.
        identity = anchor.format, anchor.order, anchor.number, anchor.sent_id, subject.key()
        id = (
            others[0].verdict.id
            if others
            else "v" + sha256(repr(identity).encode()).hexdigest()[:12]
        )
        blank = Verdict(id, self.reviewer, "", WITHDRAWN, "", anchor, subject)
        old = self.own(number, subject)
        before = old.verdict if old else blank
        verdict = change.verdict or (before.verdict if old else "unsure")
        note = before.note if change.note is None else change.note
        correction = old.correction if old and old.status == "open" else NO_CHANGE
        if change.correction is not None:
            correction = correction.then(change.correction)
        if old and old.status != "open" and not change.verdict:  # a note does not open it again
            return before, replace(before, note=note)
        if verdict != GOLD_WRONG or correction.add == correction.remove:
            correction = NO_CHANGE
        return before, replace(
            blank, id=before.id, verdict=verdict, note=note, correction=correction
        )

    def _place(self, verdict: Verdict) -> Placed | None:
        """None for a verdict on some other treebank."""
        anchor, subject, correction = verdict.anchor, verdict.subject, verdict.correction
        number = self._finder.find(anchor) if self.corpus else None
        if not number or not self.corpus:
            related = not self.corpus or self._finder.is_related(anchor)
            return Placed(verdict, None, subject, correction, "unplaced") if related else None
        sentence = self.corpus.sentence(number)
        word, lost = word_numbers(anchor.words, sentence)
        items = (*subject.has, *subject.lacks, *correction.remove, *correction.add)
        retokenised = any(not lost.isdisjoint(words_of(item)) for item in items)
        if subject.end:
            subject = subject.renumbered(word)
        correction = Correction(*(tuple(renumbered(i, word) for i in side) for side in correction))
        gold = facts(sentence)
        if correction and not retokenised and correction.is_made_in(gold):
            status = "resolved"
        elif not retokenised and subject.holds_in(gold):
            status = "open"
        else:
            status = "resolved" if verdict.verdict == GOLD_WRONG and not correction else "changed"
        return Placed(verdict, number, subject, correction, status)
