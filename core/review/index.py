"""Reads the verdicts that bear on one treebank from the store, and looks them up."""

import getpass
import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from threading import RLock

from misparse.core.analysis.corpus import Corpus
from misparse.core.model.correction import NO_CHANGE
from misparse.core.model.verdicts import VerdictKind
from misparse.core.review.anchors import SentenceFinder
from misparse.core.review.placing import LocatedVerdict, place, unplaced
from misparse.core.review.store import Store
from misparse.core.review.verdict import HistoryKey, Key, Subject, Verdict


class VerdictIndex:
    """The latest version of each verdict on a treebank, by sentence and by subject.

    With no corpus it holds every verdict in the store, and places none of them.
    """

    def __init__(self, store: Store, corpus: Corpus | None, reviewer: str | None = None) -> None:
        self.store = store
        self.corpus = corpus
        self.reviewer = reviewer or os.environ.get("MISPARSE_REVIEWER") or login_name()
        self.serial = 0  # of the last row read; it grows whenever anything changes
        self._latest: dict[HistoryKey, Verdict] = {}  # on any treebank
        self._placed: dict[HistoryKey, LocatedVerdict] = {}
        self._by_sentence: dict[int | None, dict[HistoryKey, LocatedVerdict]] = {}
        self._by_subject: dict[Key, dict[HistoryKey, LocatedVerdict]] = {}  # by `Placed.key`
        self._stores_by_name: dict[str, set[str]] = defaultdict(set)
        self._sentence_cache: dict[int | None, list[LocatedVerdict]] = {}
        self._lock = RLock()  # the browser's queries read from another thread

    @cached_property
    def _finder(self) -> SentenceFinder:
        assert self.corpus
        return SentenceFinder(self.corpus)

    def refresh(self) -> bool:
        """Read what anyone has stored since the last time, and return whether there was any."""
        with self._lock:
            rows = self.store.read(self.serial)
            if rows:
                self._add([verdict for _, verdict in rows])
                self.serial, _ = rows[-1]
        return bool(rows)

    def _add(self, verdicts: list[Verdict]) -> None:
        """Take in new versions of verdicts, which need not come in the order of their times."""
        times: dict[HistoryKey, set[str]] = defaultdict(set)
        has_new_namesake = False
        for verdict in verdicts:
            key = verdict.history_key()
            old = self._latest.get(key, verdict)
            times[key].update([*old.earlier, old.time, *verdict.earlier, verdict.time])
            if old.time <= verdict.time:
                self._latest[key] = verdict
            stores = self._stores_by_name[verdict.reviewer]
            if stores and verdict.store not in stores:
                has_new_namesake = True
            stores.add(verdict.store)
        for key, known in times.items():
            latest = self._latest[key]
            self._latest[key] = replace(latest, earlier=tuple(sorted(known - {latest.time})))
        # A namesake changes the name under which older verdicts are shown.
        for key in self._latest if has_new_namesake else times:
            self._index(key, self._place(self._latest[key]))

    def _place(self, verdict: Verdict) -> LocatedVerdict | None:
        """Return a verdict on its sentence, or None if it is about some other treebank."""
        name = self._shown_name(verdict)
        if not self.corpus:
            return unplaced(verdict, name)
        if number := self._finder.find(verdict.anchor):
            return place(verdict, name, self.corpus, number)
        return unplaced(verdict, name) if self._finder.is_related(verdict.anchor) else None

    def _index(self, key: HistoryKey, placed: LocatedVerdict | None) -> None:
        """Put a verdict's latest version in place of its old one."""
        if old := self._placed.pop(key, None):
            del self._by_sentence[old.sentence][key]
            del self._by_subject[old.key][key]
            self._sentence_cache.pop(old.sentence, None)
        if placed:
            self._placed[key] = placed
            self._by_sentence.setdefault(placed.sentence, {})[key] = placed
            self._by_subject.setdefault(placed.key, {})[key] = placed
            self._sentence_cache.pop(placed.sentence, None)

    def _shown_name(self, verdict: Verdict) -> str:
        """Return a reviewer's name as it is shown: `root`, or for a namesake `root@3f09c2`."""
        name = verdict.reviewer
        is_shared = name == self.reviewer or len(self._stores_by_name[name]) > 1
        if is_shared and verdict.store != self.store.identity:
            return f"{name}@{verdict.store[:6]}"
        return name

    def is_mine(self, verdict: Verdict) -> bool:
        """Return whether the present reviewer gave a verdict."""
        return verdict.author() == (self.reviewer, self.store.identity)

    def in_sentence(self, number: int | None) -> list[LocatedVerdict]:
        """Return a sentence's verdicts, one for each reviewer and subject, oldest first."""
        with self._lock:
            if number not in self._sentence_cache:
                latest = latest_versions(self._by_sentence.get(number, {}).values())
                self._sentence_cache[number] = [each for each in latest if not is_withdrawn(each)]
            return self._sentence_cache[number]

    def sentence_numbers(self) -> list[int]:
        """Return the numbers of the sentences that have a verdict, in order."""
        with self._lock:
            return sorted(
                number for number in self._by_sentence if number and self.in_sentence(number)
            )

    def all(self) -> list[LocatedVerdict]:
        """Return the verdicts in the order of the text, and then those that are not placed."""
        with self._lock:
            numbers = [*self.sentence_numbers(), None]
            return [placed for number in numbers for placed in self.in_sentence(number)]

    def withdrawn(self) -> list[LocatedVerdict]:
        """Return the verdicts that were taken back, without their notes and corrections."""
        with self._lock:
            latest = latest_versions(self._placed.values())
        return [
            replace(placed, verdict=replace(placed.verdict, note="", correction=NO_CHANGE))
            for placed in latest
            if is_withdrawn(placed)
        ]

    def on_gold(self, verdicts: Iterable[LocatedVerdict]) -> list[LocatedVerdict]:
        """Leave out the unplaced verdicts, which may quote a treebank that is not to be shared."""
        return [placed for placed in verdicts if placed.sentence or not self.corpus]

    def on(self, number: int, subject: Subject) -> list[LocatedVerdict]:
        """Return the verdicts that apply to a subject, the reviewer's own on just that one last."""
        key = (number, *subject.key())
        found = [placed for placed in self.in_sentence(number) if placed.subject.covers(subject)]
        return sorted(found, key=lambda placed: (placed.key == key, self.is_mine(placed.verdict)))

    def own(self, number: int, subject: Subject) -> LocatedVerdict | None:
        """Return the reviewer's verdict on just this subject, if there is one."""
        placed = self._own_or_withdrawn(number, subject)
        return placed if placed and not is_withdrawn(placed) else None

    def _own_or_withdrawn(self, number: int, subject: Subject) -> LocatedVerdict | None:
        given = self._given_on(number, subject)
        mine = latest_versions(placed for placed in given if self.is_mine(placed.verdict))
        return mine[0] if mine else None

    def _given_on(self, number: int, subject: Subject) -> list[LocatedVerdict]:
        """Return everyone's verdicts on just this subject, even the withdrawn ones."""
        with self._lock:
            return list(self._by_subject.get((number, *subject.key()), {}).values())


def login_name() -> str:
    """Return the user's login name."""
    try:
        return getpass.getuser()
    except KeyError, OSError:  # a container's user often has no name
        return "anonymous"


def is_withdrawn(placed: LocatedVerdict) -> bool:
    return placed.verdict.verdict == VerdictKind.WITHDRAWN


def latest_versions(verdicts: Iterable[LocatedVerdict]) -> list[LocatedVerdict]:
    """Return each reviewer's latest verdict on each subject, oldest first."""

    def time(placed: LocatedVerdict) -> str:
        return placed.verdict.time

    latest = {(each.key, each.verdict.author()): each for each in sorted(verdicts, key=time)}
    return sorted(latest.values(), key=time)
