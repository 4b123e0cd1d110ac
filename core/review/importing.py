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
from hashlib import sha256
from pathlib import Path

from misparse.core.review.store import Edit, Store
from misparse.core.review.verdict import HistoryKey, Verdict, just_after, now

type Version = tuple[str, str, str]  # id, reviewer and time
type Cells = tuple[str, str]  # verdict and note: what a spreadsheet may change


@dataclass
class Imported:
    """Counts of the rows in the imported files."""

    read: int = 0
    new: int = 0  # those that changed the store
    outdated: int = 0  # those of which the store has a later version that says something else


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
    """Works out the `verdicts` and `edits` that some files add to a store. It writes nothing."""

    def __init__(self, store: Store, reviewer: str) -> None:
        self.verdicts: list[Verdict] = []
        self.edits: list[Edit] = []
        self.counts = Imported()
        self._latest: dict[HistoryKey, Verdict] = {}
        self._store_of: dict[Version, str] = {}  # under which identity each version is kept
        self._first_cells: dict[Version, Cells] = {}  # as each version was first stored
        self._seen: set[tuple[Version, Cells]] = set()  # all that any version has ever said
        self._cells_in_file: dict[tuple[str, Version], Cells] = {}  # as a file last had them
        for _, verdict in store.read():
            self._index_verdict(verdict)
        for edit in store.edits():
            self._index_edit(edit)
        self._identity = store.identity  # which is known only now that the store has been read
        self._me = reviewer, store.identity

    def add_file(self, path: str, verdicts: Sequence[Verdict]) -> None:
        """Take in the rows of one file, and count them."""
        file = sha256(os.fsencode(Path(path).resolve())).hexdigest()[:16]
        for verdict in self._attributed(verdicts):
            self.counts.read += 1
            before = self._latest.get(verdict.history_key())
            self._add_row(file, verdict)
            after = self._latest[verdict.history_key()]
            if after is not before:
                self.counts.new += 1
            elif cells(after) != cells(verdict):
                self.counts.outdated += 1

    def _attributed(self, verdicts: Sequence[Verdict]) -> list[Verdict]:
        """Return a file's verdicts, each with the store identity that its reviewer has here.

        One verdict that this store knows identifies the reviewer for all their others. A file that
        names no store and shares nothing with this one is taken to be from a new store.
        """
        known_stores = [self._known_store(verdict) for verdict in verdicts]
        store_of_author = {
            verdict.author(): store
            for verdict, store in zip(verdicts, known_stores)
            if store and (verdict.reviewer, store) != self._me
        }
        new_store = secrets.token_hex(8)
        attributed = []
        for verdict, known_store in zip(verdicts, known_stores):
            store = known_store or store_of_author.get(verdict.author()) or verdict.store
            attributed.append(replace(verdict, store=store or new_store))
        return attributed

    def _known_store(self, verdict: Verdict) -> str | None:
        """Return the identity under which this version of a verdict, or an earlier, is kept."""
        if store := self._store_of.get(version(verdict)):
            return store
        for time in verdict.earlier:
            store = self._store_of.get((verdict.id, verdict.reviewer, time))
            # A store of version 1 may have taken a namesake's verdict for its owner's.
            if store and (verdict.reviewer, store) != self._me:
                return store
        return None

    def _add_row(self, file: str, row: Verdict) -> None:
        """Take in one row: a version that is new here, or a known one that has been edited."""
        key = version(row)
        if key not in self._first_cells:
            self._add_verdict(row)
            # Its reviewer's store has other cells under this time, so an edit needs a later time.
            if row.is_edited:
                self._add_edit(Edit(file, *key, *cells(row)))
                if self._latest[row.history_key()] is row:
                    self._add_verdict(replace(row, time=just_after(row.time)))
            return
        if (file, key) in self._cells_in_file:
            old = self._cells_in_file[file, key]  # so that a cell can be changed back
        elif row.is_edited is False or (key, cells(row)) in self._seen:
            return
        else:
            old = self._first_cells[key]
        if old != cells(row):
            self._add_edit(Edit(file, *key, *cells(row)))
            self._apply_edit(self._latest[row.history_key()], old, row)

    def _apply_edit(self, latest: Verdict, old: Cells, row: Verdict) -> None:
        """Add a version after the latest, changed in just the cells that differ from `old`."""
        old_verdict, old_note = old
        changed = replace(
            latest,
            verdict=latest.verdict if row.verdict == old_verdict else row.verdict,
            note=latest.note if row.note == old_note else row.note,
        )
        if changed != latest:
            # Whatever a colleague has said since, and not yet sent, must count as later.
            time = just_after(latest.time)
            if latest.store == self._identity:
                time = max(time, now())
            self._add_verdict(replace(changed, time=time))

    def _add_verdict(self, verdict: Verdict) -> None:
        self.verdicts.append(verdict)
        self._index_verdict(verdict)

    def _add_edit(self, edit: Edit) -> None:
        self.edits.append(edit)
        self._index_edit(edit)

    def _index_verdict(self, verdict: Verdict) -> None:
        for time in (*verdict.earlier, verdict.time):
            self._store_of.setdefault((verdict.id, verdict.reviewer, time), verdict.store)
        self._first_cells.setdefault(version(verdict), cells(verdict))
        self._seen.add((version(verdict), cells(verdict)))
        latest = self._latest.get(verdict.history_key())
        if not latest or latest.time <= verdict.time:
            self._latest[verdict.history_key()] = verdict

    def _index_edit(self, edit: Edit) -> None:
        key = edit.id, edit.reviewer, edit.time
        self._cells_in_file[edit.file, key] = edit.verdict, edit.note
        self._seen.add((key, (edit.verdict, edit.note)))


def version(verdict: Verdict) -> Version:
    """Return what identifies one version of a verdict in every store."""
    return verdict.id, verdict.reviewer, verdict.time


def cells(verdict: Verdict) -> Cells:
    """Return the parts of a verdict that a spreadsheet may change."""
    return verdict.verdict, verdict.note
