"""What the browser remembers between runs: recent comparisons, saved filters, preferences.

Each record is a small file of its own. So two terminals never undo each other's work, and a
damaged file costs one record.
"""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from misparse.core.analysis.settings import Settings
from misparse.core.support.notes import MisparseError
from misparse.core.support.output import output_file
from misparse.core.support.paths import path_of

VERSION = 1
KEPT = 100  # comparisons
FILE_SETTINGS = ("prm", "scheme", "classes", "train", "review", "oracle", "rules", "text", "map")
# What reading a damaged record can raise.
DAMAGE = (AttributeError, LookupError, OverflowError, RecursionError, TypeError, ValueError)

Record = dict[str, Any]


@dataclass(frozen=True)
class Place:
    """Where one is within a tab."""

    query: str = ""
    group: str = ""  # the chosen class, rule or field
    order: str = ""
    sentence: int = 0
    row: str = ""  # tells the row from the others in its sentence
    visiting: int = 0  # a sentence that is shown instead of the row's


@dataclass
class Session:
    """Some files, how they are read, and where one was in them."""

    gold: str
    systems: Sequence[str]
    settings: Settings
    system: int = 0
    tab: str = ""
    places: dict[str, Place] = field(default_factory=dict)  # by tab

    def files(self) -> list[str]:
        """Named so as to be found from any folder."""
        return list(map(absolute, (self.gold, *self.systems)))

    def at(self, tab: str, place: Place) -> Session:
        return replace(self, tab=tab, places={**self.places, tab: place})

    def resumed(self) -> Session:
        """At the place where the same files were last left."""
        left = session_from(read(path_for("sessions", self.files())))
        return replace(self, system=left.system, tab=left.tab, places=left.places) if left else self

    def save(self) -> None:
        """If it cannot be done, browsing goes on without."""
        settings = {
            name: absolute(os.fspath(value))
            if name in FILE_SETTINGS and (name == "review" or Path(value).exists())
            else value
            for name, value in vars(self.settings).items()
            if value
        }
        places = {tab: asdict(place) for tab, place in self.places.items()}
        record = {"files": self.files(), "settings": settings, "system": self.system}
        with suppress(MisparseError, OSError):
            write(path_for("sessions", self.files()), {**record, "tab": self.tab, "places": places})
            for old in newest_first("sessions")[KEPT:]:
                old.unlink()


def recent() -> list[Session]:
    """The latest first, and only those whose files are still there."""
    sessions = filter(None, (session_from(read(path)) for path in newest_first("sessions")))
    return [session for session in sessions if all(map(is_stored, session.files()))]


def is_stored(file: str) -> bool:
    """As a pipe is not."""
    return os.path.isfile(path := path_of(file)) or os.path.isdir(path)  # noqa: PTH112, PTH113


def saved_filters(of: str) -> dict[str, str]:
    """Queries by name. `of` is what they select, such as errors or suspects."""
    records = (read(path) for path in newest_first("filters"))
    pairs = ((r.get("name"), r.get("query")) for r in records if r.get("of") == of)
    return {
        name: query for name, query in pairs if isinstance(name, str) and isinstance(query, str)
    }


def save_filter(of: str, name: str, query: str) -> None:
    write(path_for("filters", [of, name]), {"of": of, "name": name, "query": query})


def forget_filter(of: str, name: str) -> None:
    with suppress(OSError):
        path_for("filters", [of, name]).unlink()


def preference(name: str) -> object:
    return read(path_for("preferences", [name])).get(name)


def prefer(name: str, value: object) -> None:
    with suppress(MisparseError):
        write(path_for("preferences", [name]), {name: value})


def absolute(file: str) -> str:
    """Of `NAME=PATH`, the name is kept."""
    path = path_of(file)
    return file.removesuffix(path) + os.path.abspath(path)  # noqa: PTH100 (links are kept too)


def session_from(record: Record) -> Session | None:
    with suppress(*DAMAGE, MisparseError):
        gold, *systems = map(str, record["files"])
        places = {tab: filled(Place, place) for tab, place in record["places"].items()}
        system = int(record["system"]) % max(len(systems), 1)
        settings = filled(Settings, record["settings"])
        return Session(gold, systems, settings, system, str(record["tab"]), places)
    return None


def filled[T](kind: type[T], record: Record) -> T:
    """A dataclass with those of a record's values that it has a field of that type for."""
    types = {
        f.name: str | int if f.default is None else type(f.default)
        for f in fields(kind)  # type: ignore[arg-type]
    }
    return kind(**{k: v for k, v in record.items() if isinstance(v, types.get(k, ()))})


def folder() -> Path:
    chosen = os.environ.get("MISPARSE_STATE")
    return Path(chosen) if chosen else user_data_path("misparse", appauthor=False) / "browser"


def path_for(kind: str, key: Sequence[str]) -> Path:
    return folder() / kind / f"{sha256(json.dumps(key).encode()).hexdigest()[:16]}.json"


def newest_first(kind: str) -> list[Path]:
    times = {}
    with suppress(OSError):
        for path in (folder() / kind).glob("*.json"):
            with suppress(OSError):  # another terminal may just have removed it
                times[path] = path.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def read(path: Path) -> Record:
    """Empty if the file is missing, damaged or of another version."""
    with suppress(*DAMAGE, OSError):
        record: Record = json.loads(path.read_bytes())
        if record["version"] == VERSION:
            return record
    return {}


def write(path: Path, record: Record) -> None:
    with output_file(str(path), (), make_folders=True) as out:
        json.dump({"version": VERSION, **record}, out)
