"""The SQLite file of verdicts.

It is a log that only grows: a changed, withdrawn or undone verdict is a new row. So nothing that
was confirmed can be overwritten, by a second terminal or by an import.
"""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from hashlib import sha256

from misparse.core.notes import MisparseError
from misparse.core.review import store_path
from misparse.core.review.verdict import FIELDS, Verdict

APPLICATION = 0x4D495350  # "MISP"
VERSION = 1
WAIT = 10  # seconds, for another terminal's write
SCHEMA = """CREATE TABLE verdicts (
    serial INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE,
    id TEXT NOT NULL, reviewer TEXT NOT NULL, time TEXT NOT NULL,
    verdict TEXT NOT NULL, note TEXT NOT NULL, details TEXT NOT NULL)"""


class StoreError(MisparseError):
    """The store cannot be read or written. It is as it was."""


class Store:
    """The file is made when the first verdict is given."""

    def __init__(self, path: str | None = None) -> None:
        self.path = store_path(path)
        self._checked = False

    def read(self, after: int = 0) -> list[tuple[int, Verdict]]:
        """The rows with a serial number above `after`, oldest first."""
        if not os.path.exists(self.path):  # noqa: PTH110 (pathlib raises in a closed folder)
            return []
        with self._transaction("cannot be read", "DEFERRED") as (database, ready):
            query = f"SELECT serial, {', '.join(FIELDS)} FROM verdicts WHERE serial > ? ORDER BY 1"
            rows = database.execute(query, [after]).fetchall() if ready else []
            return [(serial, Verdict.from_record(dict(zip(FIELDS, row)))) for serial, *row in rows]

    def write(self, verdicts: Iterable[Verdict]) -> int:
        """All or none, and on disk before this returns. Gives the number that were new."""
        rows = []
        for verdict in verdicts:
            *fields, details = verdict.to_record().values()
            row = [
                *(text.encode(errors="replace").decode() for text in fields),
                json.dumps(details),
            ]
            rows.append([sha256(json.dumps(row).encode()).hexdigest()[:32], *row])
        with self._transaction("nothing was saved", "IMMEDIATE") as (database, ready):
            for _, *row in rows:  # one row that cannot be read would close the whole store
                Verdict.from_record(dict(zip(FIELDS, row)))
            if not ready:
                database.execute(SCHEMA)
                database.execute(f"PRAGMA application_id = {APPLICATION}")
                database.execute(f"PRAGMA user_version = {VERSION}")
            insert = "INSERT OR IGNORE INTO verdicts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
            return database.executemany(insert, rows).rowcount

    @contextmanager
    def _transaction(self, failure: str, mode: str) -> Iterator[tuple[sqlite3.Connection, bool]]:
        """A connection, and whether the store has its table yet."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(
                sqlite3.connect(self.path, timeout=WAIT, isolation_level=None)
            ) as database:
                database.execute("PRAGMA synchronous = EXTRA")
                database.execute(f"BEGIN {mode}")
                yield database, self._is_ready(database)
                database.execute("COMMIT")
        except (sqlite3.Error, OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            advice = "The store is unchanged; --review PATH chooses another"
            raise StoreError(f"{self.path}: {failure}: {cause}. {advice}") from None

    def _is_ready(self, database: sqlite3.Connection) -> bool:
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
        return bool(tables)
