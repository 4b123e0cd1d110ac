"""Keeps verdicts in an SQLite file.

Rows are only ever added: a changed, withdrawn or undone verdict is a new row. So neither a second
terminal nor an import can overwrite a verdict.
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

from misparse.core.review.records import FIELDS, TEXT_FIELDS, from_record, to_record
from misparse.core.review.verdict import Verdict
from misparse.core.support.notes import MisparseError
from misparse.core.support.paths import default_store_path, store_path

APPLICATION_ID = 0x4D495350  # "MISP", which tells a store from any other database
VERSION = 2
WAIT = 10  # seconds to wait for another terminal to finish writing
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
    """The store cannot be read or written, and has been left unchanged."""


class Edit(NamedTuple):
    """The verdict and note of an imported row that someone had edited since its export."""

    file: str  # a digest of the path of the file that it came from
    id: str
    reviewer: str
    time: str
    verdict: str
    note: str


class Store:
    """A file of verdicts, which is created when the first verdict is given."""

    def __init__(self, path: str | None = None) -> None:
        self.path = store_path(path)
        self.identity = ""  # known once the file has been read or written
        self._is_checked = False

    def read(self, after: int = 0) -> list[tuple[int, Verdict]]:
        """Return the rows with a serial number above `after`, oldest first.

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
                verdict = from_record(dict(zip(FIELDS, row)))
                rows.append((serial, replace(verdict, store=verdict.store or self.identity)))
            return rows

    def edits(self) -> list[Edit]:
        """Return the edited rows that have been imported, oldest first."""
        if not os.path.exists(self.path):  # noqa: PTH110
            return []
        with self._transaction("cannot be read", "DEFERRED") as (database, version):
            if version < 2:
                return []
            query = f"SELECT {', '.join(Edit._fields)} FROM edits ORDER BY serial"
            return [Edit(*row) for row in database.execute(query)]

    def write(self, verdicts: Iterable[Verdict], edits: Iterable[Edit] = ()) -> int:
        """Store all the verdicts or none, and return how many were new once they are on disk."""
        rows = []
        for verdict in verdicts:
            record = to_record(verdict)
            texts = [storable(record[name]) for name in TEXT_FIELDS]
            rows.append([*texts, json.dumps(record["details"])])
        with self._transaction("nothing was saved", "IMMEDIATE") as (database, version):
            for row in rows:  # one row that cannot be read would make the whole store unreadable
                from_record(dict(zip(FIELDS, row)))
            self._upgrade(database, version)
            insert = "INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, ?, ?)"
            database.executemany(insert, (list(map(storable, edit)) for edit in edits))
            insert = "INSERT OR IGNORE INTO verdicts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
            return database.executemany(insert, ([row_digest(row), *row] for row in rows)).rowcount

    def _upgrade(self, database: sqlite3.Connection, version: int) -> None:
        """Bring a new or older store to the current version. No row is touched."""
        self.identity = self._identity(database, version)
        if version < 1:
            database.execute(VERDICTS_TABLE)
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        if version < 2:
            database.execute(IDENTITY_TABLE)
            database.execute("INSERT INTO identity VALUES (?)", [self.identity])
            database.execute(EDITS_TABLE)
            database.execute(f"PRAGMA user_version = {VERSION}")

    def _identity(self, database: sqlite3.Connection, version: int) -> str:
        """Return the id that tells this store's reviewers from namesakes in other stores."""
        if version == 0:
            return secrets.token_hex(8)
        if version == 1:
            # Version 1 has none, and reading must not write. So it is derived from what is
            # particular to this file, until the first write records it.
            first = database.execute("SELECT digest FROM verdicts ORDER BY serial").fetchone()
            particulars = first, platform.node(), self.path.stat().st_ino
            return sha256(repr(particulars).encode()).hexdigest()[:16]
        row = database.execute("SELECT store FROM identity").fetchone()
        if not row:
            raise ValueError("it is damaged")
        return str(row[0])

    @contextmanager
    def _transaction(self, failure: str, mode: str) -> Iterator[tuple[sqlite3.Connection, int]]:
        """Yield a connection and the store's version, which is 0 until it has its tables.

        If anything goes wrong, nothing is committed, and StoreError says `failure` and the cause.
        """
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
        """Return the store's version, or raise ValueError if the database cannot be used."""
        application, version, tables = database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if application != APPLICATION_ID and (application or tables):
            raise ValueError("it is some other database")
        if version > VERSION:
            raise ValueError("it was written by a later version of misparse")
        if not self._is_checked and database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise ValueError("it is damaged")
        self._is_checked = True
        return int(version) if tables else 0

    def _keep_private(self) -> None:
        """Close the store to other users, as it quotes treebanks that may be licensed."""
        if self.path.is_file():  # and not a device, such as /dev/null
            close_to_others(self.path)
        close_to_others(Path(f"{self.path.resolve()}-journal"))
        if self.path == default_store_path():  # any other folder may hold the user's own files
            close_to_others(self.path.parent)


def close_to_others(path: Path) -> None:
    """Take away any access that others than its owner have to a file or folder."""
    with suppress(OSError):  # it is missing, someone else's, or on a read-only disk
        mode = path.stat().st_mode
        if mode & 0o077:
            path.chmod(mode & 0o700)


def row_digest(row: list[str]) -> str:
    """Return a digest of a row, by which the store refuses to hold it twice."""
    return sha256(json.dumps(row).encode()).hexdigest()[:32]


def storable(text: str) -> str:
    """Return text without lone surrogates, which SQLite refuses."""
    return text.encode(errors="replace").decode()
