"""The files in which the browser remembers sessions, saved filters and preferences.

Each record is a small JSON file of its own. So two terminals never undo each other's work, and a
damaged file costs only one record.
"""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from misparse.core.support.notes import MisparseError
from misparse.core.support.output import output_file

VERSION = 1
# What reading a damaged record can raise.
DAMAGE = (AttributeError, LookupError, OverflowError, RecursionError, TypeError, ValueError)

type Record = dict[str, Any]


class Kind(StrEnum):
    """A kind of record. Its value names the folder that holds such records."""

    SESSIONS = "sessions"
    FILTERS = "filters"
    PREFERENCES = "preferences"


def folder() -> Path:
    """Return the folder that holds all the records."""
    if chosen := os.environ.get("MISPARSE_STATE"):
        return Path(chosen)
    return user_data_path("misparse", appauthor=False) / "browser"


def path_for(kind: Kind, key: Sequence[str]) -> Path:
    """Return the file of the record with a key."""
    digest = sha256(json.dumps(key).encode()).hexdigest()
    return folder() / kind / f"{digest[:16]}.json"


def newest_first(kind: Kind) -> list[Path]:
    """Return the files of one kind of record, the most recently written first."""
    times = {}
    with suppress(OSError):
        for path in (folder() / kind).glob("*.json"):
            with suppress(OSError):  # another terminal may just have removed it
                times[path] = path.stat().st_mtime_ns
    return sorted(times, key=lambda path: times[path], reverse=True)


def read(path: Path) -> Record:
    """Return a record, which is empty if its file is missing, damaged or of another version."""
    with suppress(*DAMAGE, OSError):
        record: Record = json.loads(path.read_bytes())
        if record["version"] == VERSION:
            return record
    return {}


def write(path: Path, record: Record) -> None:
    """Write a record, whole or not at all."""
    with output_file(str(path), (), make_folders=True) as out:
        json.dump({"version": VERSION, **record}, out)


def saved_filters(noun: str) -> dict[str, str]:
    """Return the saved queries by name. `noun` is what they select, such as "error"."""
    filters = {}
    for path in newest_first(Kind.FILTERS):
        record = read(path)
        name, query = record.get("name"), record.get("query")
        if record.get("of") == noun and isinstance(name, str) and isinstance(query, str):
            filters[name] = query
    return filters


def save_filter(noun: str, name: str, query: str) -> None:
    write(path_for(Kind.FILTERS, [noun, name]), {"of": noun, "name": name, "query": query})


def forget_filter(noun: str, name: str) -> None:
    with suppress(OSError):
        path_for(Kind.FILTERS, [noun, name]).unlink()


def preference(name: str) -> object:
    """Return the saved value of a preference, or None if there is none."""
    return read(path_for(Kind.PREFERENCES, [name])).get(name)


def save_preference(name: str, value: object) -> None:
    """Save a preference, unless the folder cannot be written to."""
    with suppress(MisparseError):
        write(path_for(Kind.PREFERENCES, [name]), {name: value})
