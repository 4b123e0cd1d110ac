"""The SQLite file of verdicts.

It is a log that only grows: a changed, withdrawn or undone verdict is a new row. So nothing that
was confirmed can be overwritten, by a second terminal or by an import.
"""

import json
import os
import platform
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from misparse.core.review.verdict import FIELDS, Verdict
from misparse.core.support.notes import MisparseError
from misparse.core.support.paths import default_store_path, store_path

APPLICATION = 0x4D495350  # "MISP"
VERSION = 2
WAIT = 10  # seconds, for another terminal's write
VERDICTS_TABLE = """CREATE TABLE verdicts (
    serial INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE,
    id TEXT NOT NULL, reviewer TEXT NOT NULL, time TEXT NOT NULL,
    verdict TEXT NOT NULL, note TEXT NOT NULL, details TEXT NOT NULL)"""
IDENTITY_TABLE = "CREATE TABLE identity (store TEXT NOT NULL)"
EDITS_TABLE = """CREATE TABLE edits (
    serial INTEGER PRIMARY KEY, file TEXT NOT NULL,
    id TEXT NOT NULL, reviewer TEXT NOT NULL, time TEXT NOT NULL,
    verdict TEXT NOT NULL, note TEXT NOT NULL)"""


class StoreError(MisparseError):
    """The store cannot be read or written. It is as it was."""


class Edit(NamedTuple):
    """What an imported row said after someone had edited it."""

    file: str  # a digest of its path
    id: str
    reviewer: str
    time: str
    verdict: str
    note: str


class Store:
    """The file is made when the first verdict is given."""

    def __init__(self, path: str | None = None) -> None:
        self.path = store_path(path)
        self.identity = ""  # known once the file has been read or written
        self._checked = False

    def read(self, after: int = 0) -> list[tuple[int, Verdict]]:
        """The rows with a serial number above `after`, oldest first.

        A row that names no store was given in this one, or is older than store identities.
        """
        if not os.path.exists(self.path):  # noqa: PTH110 (pathlib raises in a closed folder)
            return []
        with self._transaction("cannot be read", "DEFERRED") as (database, version):
            if not version:
                return []
            self.identity = self._identity(database, version)
            query = f"SELECT serial, {', '.join(FIELDS)} FROM verdicts WHERE serial > ? ORDER BY 1"
            rows = []
            for serial, *row in database.execute(query, [after]).fetchall():
                verdict = Verdict.from_record(dict(zip(FIELDS, row)))
                rows.append((serial, replace(verdict, store=verdict.store or self.identity)))
            return rows

    def edits(self) -> list[Edit]:
        """The edited rows that have been imported, oldest first."""
        if not os.path.exists(self.path):  # noqa: PTH110
            return []
        with self._transaction("cannot be read", "DEFERRED") as (database, version):
            if version < 2:
                return []
            query = f"SELECT {', '.join(Edit._fields)} FROM edits ORDER BY serial"
            return [Edit(*row) for row in database.execute(query)]

    def write(self, verdicts: Iterable[Verdict], edits: Iterable[Edit] = ()) -> int:
        """All or none, and on disk before this returns. Gives the number that were new."""
        rows = []
        for verdict in verdicts:
            *fields, details = verdict.to_record().values()
            row = [*map(storable, fields), json.dumps(details)]
            rows.append([sha256(json.dumps(row).encode()).hexdigest()[:32], *row])
        with self._transaction("nothing was saved", "IMMEDIATE") as (database, version):
            for _, *row in rows:  # one row that cannot be read would close the whole store
                Verdict.from_record(dict(zip(FIELDS, row)))
            self._upgrade(database, version)
            insert = "INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, ?, ?)"
            database.executemany(insert, (list(map(storable, edit)) for edit in edits))
            insert = "INSERT OR IGNORE INTO verdicts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
            return database.executemany(insert, rows).rowcount

    def _upgrade(self, database: sqlite3.Connection, version: int) -> None:
        """Bring a new or older store to the current version. No row is touched."""
        self.identity = self._identity(database, version)
        if version < 1:
            database.execute(VERDICTS_TABLE)
            database.execute(f"PRAGMA application_id = {APPLICATION}")
        if version < 2:
            database.execute(IDENTITY_TABLE)
            database.execute("INSERT INTO identity VALUES (?)", [self.identity])
            database.execute(EDITS_TABLE)
            database.execute(f"PRAGMA user_version = {VERSION}")

    def _identity(self, database: sqlite3.Connection, version: int) -> str:
        """What tells this store's reviewers from their namesakes in other stores."""
        if version == 0:
            return secrets.token_hex(8)
        if version == 1:
            # Worked out, since reading must not need to write. The first write then records it.
            first = database.execute("SELECT digest FROM verdicts ORDER BY serial").fetchone()
            marks = first, platform.node(), self.path.stat().st_ino
            return sha256(repr(marks).encode()).hexdigest()[:16]
        row = database.execute("SELECT store FROM identity").fetchone()
        if not row:
            raise ValueError("it is damaged")
        return str(row[0])

    @contextmanager
    def _transaction(self, failure: str, mode: str) -> Iterator[tuple[sqlite3.Connection, int]]:
        """A connection, and the store's version, which is 0 until it has its tables."""
        try:
            if not self.path.exists():
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
            with closing(
                sqlite3.connect(self.path, timeout=WAIT, isolation_level=None)
            ) as database:
                database.execute("PRAGMA synchronous = EXTRA")
                database.execute(f"BEGIN {mode}")
                version = self._version(database)
                self._keep_private()
                yield database, version
                database.execute("COMMIT")
        except (sqlite3.Error, OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            advice = "The store is unchanged; --review PATH chooses another"
            raise StoreError(f"{self.path}: {failure}: {cause}. {advice}") from None

    def _version(self, database: sqlite3.Connection) -> int:
        application, version, tables = database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if application != APPLICATION and (application or tables):
            raise ValueError("it is some other database")
        if version > VERSION:
            raise ValueError("it was written by a later version of misparse")
        if not self._checked and database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise ValueError("it is damaged")
        self._checked = True
        return int(version) if tables else 0

    def _keep_private(self) -> None:
        """Close the store to other users, as it quotes treebanks that may be licensed."""
        if self.path.is_file():  # and not a device, such as /dev/null
            close_to_others(self.path)
        close_to_others(Path(f"{self.path.resolve()}-journal"))
        if self.path == default_store_path():  # any other folder may hold the user's own files
            close_to_others(self.path.parent)


def close_to_others(path: Path) -> None:
    with suppress(OSError):  # it is missing, someone else's, or on a read-only disk
        mode = path.stat().st_mode
        if mode & 0o077:
            path.chmod(mode & 0o700)


def storable(text: str) -> str:
    """The text without lone surrogates, which SQLite refuses."""
    return text.encode(errors="replace").decode()
