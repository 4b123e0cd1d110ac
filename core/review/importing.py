"""Decides what an exported file adds to a store.

A version of a verdict is known in every store by its id, its reviewer's name and its time, and it
lists the times of the versions before it. That shows whose it is, even if it comes from a store
with no identity or by way of a third store. A row that was edited after its export, as in a
spreadsheet, becomes a new version.
"""

import os
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from misparse.core.review.store import Edit, Store
from misparse.core.review.verdict import Verdict, just_after, timestamp

type Version = tuple[str, str, str]  # id, reviewer and time
type Cells = tuple[str, str]  # verdict and note: what a spreadsheet may change


@dataclass
class Imported:
    """How many rows were read, how many changed the store, and how many it has overtaken."""

    read: int = 0
    new: int = 0
    outdated: int = 0


def import_files(
    store: Store, reviewer: str, files: Iterable[tuple[str, Sequence[Verdict]]]
) -> Imported:
    """Add the verdicts of some files, each given with its path: all of them, or none."""
    merge = Merge(store, reviewer)
    for path, verdicts in files:
        merge.add_file(path, verdicts)
    if merge.verdicts or merge.edits:
        store.write(merge.verdicts, merge.edits)
    return merge.counts


class Merge:
    """What a store knows, and the `verdicts` and `edits` that some files add to that."""

    def __init__(self, store: Store, reviewer: str) -> None:
        self.verdicts: list[Verdict] = []
        self.edits: list[Edit] = []
        self.counts = Imported()
        self._latest: dict[tuple[str, str, str], Verdict] = {}
        self._stores: dict[Version, str] = {}  # under which identity each version is kept
        self._stored: dict[Version, Cells] = {}  # as it was first stored
        self._seen: set[tuple[Version, Cells]] = set()
        self._in_file: dict[tuple[str, Version], Cells] = {}  # as an edited file last had it
        for _, verdict in store.read():
            self._note_verdict(verdict)
        for edit in store.edits():
            self._note_edit(edit)
        self._me = reviewer, store.identity

    def add_file(self, path: str, verdicts: Sequence[Verdict]) -> None:
        file = sha256(os.fsencode(Path(path).resolve())).hexdigest()[:16]
        for verdict in self._attributed(verdicts):
            self.counts.read += 1
            before = self._latest.get(verdict.history_key())
            self._add(file, verdict)
            after = self._latest[verdict.history_key()]
            if after is not before:
                self.counts.new += 1
            elif cells(after) != cells(verdict):
                self.counts.outdated += 1

    def _attributed(self, verdicts: Sequence[Verdict]) -> list[Verdict]:
        """A file's verdicts, each with the identity under which this store knows its reviewer.

        One verdict that is known vouches for the same reviewer's others. A file that names no
        store and shares nothing with this one is from a store of its own.
        """
        unnamed = secrets.token_hex(8)
        known = [self._known_store(verdict) for verdict in verdicts]
        vouched = {
            verdict.author(): store
            for verdict, store in zip(verdicts, known)
            if store and (verdict.reviewer, store) != self._me
        }
        return [
            replace(v, store=store or vouched.get(v.author()) or v.store or unnamed)
            for v, store in zip(verdicts, known)
        ]

    def _known_store(self, verdict: Verdict) -> str | None:
        """The identity under which this version of a verdict, or an earlier one, is kept."""
        if store := self._stores.get(version(verdict)):
            return store
        for time in verdict.earlier:
            store = self._stores.get((verdict.id, verdict.reviewer, time))
            # A store of version 1 may have taken a namesake's verdict for its owner's.
            if store and (verdict.reviewer, store) != self._me:
                return store
        return None

    def _add(self, file: str, row: Verdict) -> None:
        key = version(row)
        if key not in self._stored:
            self._store(row)
            if row.is_edited:  # its reviewer's store has something else under this time
                self._store_edit(Edit(file, *key, *cells(row)))
                if self._latest[row.history_key()] is row:
                    self._store(replace(row, time=just_after(row.time)))
            return
        if (file, key) in self._in_file:
            old = self._in_file[file, key]  # so that a cell can be changed back
        elif row.is_edited is False or (key, cells(row)) in self._seen:
            return
        else:
            old = self._stored[key]
        if old != cells(row):
            self._store_edit(Edit(file, *key, *cells(row)))
            self._change(self._latest[row.history_key()], old, row)

    def _change(self, latest: Verdict, old: Cells, row: Verdict) -> None:
        """Make a new version, with just the cells that were edited."""
        old_verdict, old_note = old
        changed = replace(
            latest,
            verdict=latest.verdict if row.verdict == old_verdict else row.verdict,
            note=latest.note if row.note == old_note else row.note,
        )
        if changed != latest:
            # Whatever a colleague has said since, and not yet sent, must count as later.
            time = just_after(latest.time)
            if latest.store == self._me[1]:
                time = max(time, timestamp(datetime.now(UTC)))
            self._store(replace(changed, time=time))

    def _store(self, verdict: Verdict) -> None:
        self.verdicts.append(verdict)
        self._note_verdict(verdict)

    def _store_edit(self, edit: Edit) -> None:
        self.edits.append(edit)
        self._note_edit(edit)

    def _note_verdict(self, verdict: Verdict) -> None:
        for time in (*verdict.earlier, verdict.time):
            self._stores.setdefault((verdict.id, verdict.reviewer, time), verdict.store)
        self._stored.setdefault(version(verdict), cells(verdict))
        self._seen.add((version(verdict), cells(verdict)))
        latest = self._latest.get(verdict.history_key())
        if not latest or latest.time <= verdict.time:
            self._latest[verdict.history_key()] = verdict

    def _note_edit(self, edit: Edit) -> None:
        key = edit.id, edit.reviewer, edit.time
        self._in_file[edit.file, key] = edit.verdict, edit.note
        self._seen.add((key, (edit.verdict, edit.note)))


def version(verdict: Verdict) -> Version:
    return verdict.id, verdict.reviewer, verdict.time


def cells(verdict: Verdict) -> Cells:
    return verdict.verdict, verdict.note
