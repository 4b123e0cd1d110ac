"""The verdicts that bear on one treebank, each placed on its sentence."""

import getpass
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from hashlib import sha256
from threading import RLock

from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.settings import Settings
from misparse.core.model.correction import NO_CHANGE, Correction, TreeError
from misparse.core.model.facts import facts
from misparse.core.model.items import renumbered, words_of
from misparse.core.model.verdicts import GOLD_WRONG, WITHDRAWN
from misparse.core.review.patch import corrected
from misparse.core.review.placing import Finder, word_numbers
from misparse.core.review.store import Store
from misparse.core.review.verdict import Anchor, Subject, Verdict, just_after, timestamp
from misparse.core.support.enums import PlainEnum


class Status(PlainEnum):
    """How a verdict stands to today's gold file."""

    OPEN = "open"
    RESOLVED = "resolved"
    CHANGED = "changed"
    UNPLACED = "unplaced"


STATUSES: dict[str, str] = {
    Status.OPEN: "gold still says what it said",
    Status.RESOLVED: "gold was flagged, and has been mended",
    Status.CHANGED: "gold says something else now",
    Status.UNPLACED: "the sentence cannot be found",
}

type Key = tuple[object, ...]


@dataclass(frozen=True)
class Placed:
    """A verdict, with its subject and correction in the word numbers of today's sentence."""

    verdict: Verdict
    sentence: int | None
    subject: Subject
    correction: Correction  # empty unless the verdict is gold-wrong
    status: str
    set_aside: Correction = NO_CHANGE  # the correction of any other verdict
    reviewer: str = ""  # the name, with its store's identity if it is someone else's name too

    @cached_property
    def key(self) -> Key:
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
        self._latest: dict[Key, Verdict] = {}  # by `Verdict.history_key`
        self._placed: dict[Key, Placed] = {}  # by the same
        self._sentences: dict[int | None, dict[Key, Placed]] = {}
        self._subjects: dict[Key, dict[Key, Placed]] = {}  # by `Placed.key`
        self._stores: dict[str, set[str]] = {}  # in which each reviewer's name is used
        self._current: dict[int | None, list[Placed]] = {}  # by sentence, once asked for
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
            if rows:
                self._take_in(rows)
        return bool(rows)

    def _take_in(self, rows: list[tuple[int, Verdict]]) -> None:
        times: dict[Key, set[str]] = {}
        has_new_namesake = False
        key: Key
        for _, verdict in rows:
            key = verdict.history_key()
            old = self._latest.get(key, verdict)
            times.setdefault(key, {*old.earlier, old.time}).update(verdict.earlier, [verdict.time])
            if old.time <= verdict.time:
                self._latest[key] = verdict
            stores = self._stores.setdefault(verdict.reviewer, set())
            if stores and verdict.store not in stores:
                has_new_namesake = True
            stores.add(verdict.store)
        for key, known in times.items():
            latest = self._latest[key]
            self._latest[key] = replace(latest, earlier=tuple(sorted(known - {latest.time})))
        for key in self._latest if has_new_namesake else times:
            self._index(key, self._place(self._latest[key]))
        self.serial = rows[-1][0]

    def _index(self, key: Key, placed: Placed | None) -> None:
        if old := self._placed.pop(key, None):
            del self._sentences[old.sentence][key], self._subjects[old.key][key]
            self._current.pop(old.sentence, None)
        if placed:
            self._placed[key] = placed
            self._sentences.setdefault(placed.sentence, {})[key] = placed
            self._subjects.setdefault(placed.key, {})[key] = placed
            self._current.pop(placed.sentence, None)

    def is_mine(self, verdict: Verdict) -> bool:
        return verdict.author() == (self.reviewer, self.store.identity)

    def _name(self, verdict: Verdict) -> str:
        """The reviewer as people see and select them: `root`, or a namesake as `root@3f09c2`."""
        is_shared = verdict.reviewer == self.reviewer or len(self._stores[verdict.reviewer]) > 1
        if is_shared and verdict.store != self.store.identity:
            return f"{verdict.reviewer}@{verdict.store[:6]}"
        return verdict.reviewer

    def in_sentence(self, number: int | None) -> list[Placed]:
        """Oldest first, with one verdict for each reviewer and subject."""
        with self._lock:
            if number not in self._current:
                latest = latest_versions(self._sentences.get(number, {}).values())
                self._current[number] = [p for p in latest if p.verdict.verdict != WITHDRAWN]
            return self._current[number]

    def all(self) -> list[Placed]:
        """In the order of the text, and then those that are not placed."""
        with self._lock:
            numbers = sorted(self._sentences, key=lambda number: number or 1 << 60)
            return [placed for number in numbers for placed in self.in_sentence(number)]

    def sentence_numbers(self) -> list[int]:
        """Return the numbers of the sentences that have a verdict, in order."""
        return sorted({placed.sentence for placed in self.all() if placed.sentence})

    def withdrawn(self) -> list[Placed]:
        """The verdicts that were taken back, without what they said, for colleagues to import."""
        with self._lock:
            latest = latest_versions(self._placed.values())
        return [
            replace(p, verdict=replace(p.verdict, note="", correction=NO_CHANGE))
            for p in latest
            if p.verdict.verdict == WITHDRAWN
        ]

    def on_gold(self, verdicts: Iterable[Placed]) -> list[Placed]:
        """Leave out the unplaced verdicts, which may quote a treebank that is not to be shared."""
        return [placed for placed in verdicts if placed.sentence or not self.corpus]

    def on(self, number: int, subject: Subject) -> list[Placed]:
        """The verdicts that apply to a subject, with the reviewer's own on just that one last."""
        key = (number, *subject.key())
        found = [p for p in self.in_sentence(number) if p.key == key or p.subject.covers(subject)]
        return sorted(found, key=lambda p: (p.key == key, self.is_mine(p.verdict)))

    def own(self, number: int, subject: Subject) -> Placed | None:
        """The reviewer's verdict on just this subject."""
        with self._lock:
            given = self._subjects.get((number, *subject.key()), {}).values()
            mine = latest_versions(placed for placed in given if self.is_mine(placed.verdict))
        return mine[0] if mine and mine[0].verdict.verdict != WITHDRAWN else None

    def give(self, changes: Iterable[Change]) -> None:
        """Store some changes, as one step for `undo`.

        Raises CorrectionError, and stores nothing, if gold's format cannot hold a correction.
        """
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
        now = timestamp(datetime.now(UTC))
        timed = []
        for verdict in verdicts:
            # Before the first write there is no store, and so no identity.
            verdict = replace(verdict, store=self.store.identity, earlier=())
            old = self._latest.get(verdict.history_key())
            timed.append(replace(verdict, time=max(now, just_after(old.time)) if old else now))
        self.store.write(timed)
        self.refresh()

    def _step(self, change: Change) -> tuple[Verdict, Verdict]:
        """The reviewer's verdict on a subject before a change, and after it."""
        number, subject = change.sentence, change.subject
        anchor = self._finder.anchor(number)
        blank = Verdict(
            self._id(anchor, subject), self.reviewer, "", WITHDRAWN, "", anchor, subject
        )
        old = self.own(number, subject)
        before = old.verdict if old else blank
        verdict = change.verdict or (before.verdict if old else "unsure")
        note = before.note if change.note is None else change.note
        if old and old.status != "open" and not change.verdict:  # a note does not open it again
            return before, replace(before, note=note)
        correction = NO_CHANGE
        if old and old.status == "open":
            correction = old.correction
            # A new correction was made without the one that is set aside, and so replaces it.
            if not correction and change.correction is None:
                correction = old.set_aside
        if change.correction is not None:
            correction = correction.then(change.correction)
            self._check_writable(number, correction)
        if correction.add == correction.remove:
            correction = NO_CHANGE
        return before, replace(
            blank, id=before.id, verdict=verdict, note=note, correction=correction
        )

    def _id(self, anchor: Anchor, subject: Subject) -> str:
        """The id of verdicts on a subject. It does not depend on who gives one, or where."""
        given = self._subjects.get((anchor.number, *subject.key()), {}).values()
        if given:
            mine = latest_versions(placed for placed in given if self.is_mine(placed.verdict))
            return [*mine, *given][0].verdict.id
        identity = anchor.format, anchor.order, anchor.number, anchor.sent_id, subject.key()
        return "v" + sha256(repr(identity).encode()).hexdigest()[:12]

    def _check_writable(self, number: int, correction: Correction) -> None:
        """Raise CorrectionError, unless a correction can be written or is a step towards a tree."""
        assert self.corpus
        with suppress(TreeError):
            corrected(self.corpus, self.corpus.sentence(number), correction)

    def _place(self, verdict: Verdict) -> Placed | None:
        """None for a verdict on some other treebank."""
        anchor, subject, correction = verdict.anchor, verdict.subject, verdict.correction
        number = self._finder.find(anchor) if self.corpus else None
        if not number or not self.corpus:
            related = not self.corpus or self._finder.is_related(anchor)
            return (
                self._as_placed(verdict, None, subject, correction, "unplaced") if related else None
            )
        sentence = self.corpus.sentence(number)
        word, lost = word_numbers(anchor.words, sentence)
        items = (*subject.has, *subject.lacks, *correction.remove, *correction.add)
        retokenised = any(not lost.isdisjoint(words_of(item)) for item in items)
        if subject.end:
            subject = subject.renumbered(word)
        correction = Correction(*(tuple(renumbered(i, word) for i in side) for side in correction))
        gold = facts(sentence)
        is_flag = verdict.verdict == GOLD_WRONG
        if is_flag and correction and not retokenised and correction.is_made_in(gold):
            status = "resolved"
        elif not retokenised and subject.holds_in(gold):
            status = "open"
        else:
            status = "resolved" if is_flag and not correction else "changed"
        return self._as_placed(verdict, number, subject, correction, status)

    def _as_placed(
        self,
        verdict: Verdict,
        number: int | None,
        subject: Subject,
        correction: Correction,
        status: str,
    ) -> Placed:
        name = self._name(verdict)
        if verdict.verdict == GOLD_WRONG:
            return Placed(verdict, number, subject, correction, status, NO_CHANGE, name)
        return Placed(verdict, number, subject, NO_CHANGE, status, correction, name)


def latest_versions(verdicts: Iterable[Placed]) -> list[Placed]:
    """Each reviewer's latest verdict on each subject, oldest first."""

    def time(placed: Placed) -> str:
        return placed.verdict.time

    latest = {(p.key, p.verdict.author()): p for p in sorted(verdicts, key=time)}
    return sorted(latest.values(), key=time)
