"""Sessions: which files the user opened, with which settings, and where they were in them."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path

from misparse.core.analysis.settings import Settings
from misparse.core.support.notes import MisparseError
from misparse.core.support.paths import path_of
from misparse.tui.state import records
from misparse.tui.state.records import Kind, Record

SESSIONS_KEPT = 100
# The settings that may name a file. Some may instead name what is built in, as a scheme can.
FILE_SETTINGS = ("prm", "scheme", "classes", "train", "review", "oracle", "rules", "text", "map")


@dataclass(frozen=True)
class Position:
    """Where the user is within a tab. The names of the fields are part of the stored format."""

    query: str = ""
    group: str = ""  # the chosen class, rule or field
    order: str = ""
    sentence: int = 0
    row: str = ""  # tells the chosen row from the others in its sentence
    visiting: int = 0  # a sentence that is shown instead of the chosen row


START = Position()


@dataclass
class Session:
    """Some files, the settings by which they are read, and where the user is in them."""

    gold: str
    systems: Sequence[str]
    settings: Settings
    system: int = 0  # the index of the system that is shown
    tab: str = ""
    positions: dict[str, Position] = field(default_factory=dict)  # by the name of the tab

    def files(self) -> list[str]:
        """Return gold and the systems, with absolute paths."""
        return [absolute(file) for file in (self.gold, *self.systems)]

    def at(self, tab: str, position: Position) -> Session:
        """Return this session with a tab open at a position."""
        return replace(self, tab=tab, positions={**self.positions, tab: position})

    def resumed(self) -> Session:
        """Return this session at the point where the same files were last left."""
        saved = read_session(records.path_for(Kind.SESSIONS, self.files()))
        if not saved:
            return self
        return replace(self, system=saved.system, tab=saved.tab, positions=saved.positions)

    def save(self) -> None:
        """Save the session, and forget the oldest ones. If that fails, browsing goes on."""
        record = {
            "files": self.files(),
            "settings": settings_record(self.settings),
            "system": self.system,
            "tab": self.tab,
            "places": {tab: asdict(position) for tab, position in self.positions.items()},
        }
        with suppress(MisparseError, OSError):
            records.write(records.path_for(Kind.SESSIONS, self.files()), record)
            for path in records.newest_first(Kind.SESSIONS)[SESSIONS_KEPT:]:
                path.unlink()


def recent_sessions() -> list[Session]:
    """Return the saved sessions whose files are still there, the latest first."""
    sessions = []
    for path in records.newest_first(Kind.SESSIONS):
        session = read_session(path)
        if session and all(can_be_reopened(file) for file in session.files()):
            sessions.append(session)
    return sessions


def can_be_reopened(file: str) -> bool:
    """Return whether a path is a file or folder, as opposed to a pipe or nothing at all."""
    path = Path(path_of(file))
    return path.is_file() or path.is_dir()


def absolute(file: str) -> str:
    """Return a file with an absolute path. In `NAME=PATH`, the name is kept."""
    path = path_of(file)
    return file.removesuffix(path) + os.path.abspath(path)  # noqa: PTH100 (keeps symbolic links)


def settings_record(settings: Settings) -> Record:
    """Return the settings that have a value, with absolute paths for those that name files."""
    record = {name: value for name, value in vars(settings).items() if value}
    for name in FILE_SETTINGS:
        # The review store is a file even before the first verdict creates it.
        if name in record and (name == "review" or Path(record[name]).exists()):
            record[name] = absolute(os.fspath(record[name]))
    return record


def read_session(path: Path) -> Session | None:
    """Return a saved session, or None if its file is missing or damaged."""
    record = records.read(path)
    with suppress(*records.DAMAGE, MisparseError):
        gold, *systems = map(str, record["files"])
        positions = {tab: from_record(Position, saved) for tab, saved in record["places"].items()}
        system = int(record["system"]) % max(len(systems), 1)
        settings = from_record(Settings, record["settings"])
        return Session(gold, systems, settings, system, str(record["tab"]), positions)
    return None


def from_record[T: (Position, Settings)](kind: type[T], record: Record) -> T:
    """Make a dataclass from a record, passing over unknown keys and values of the wrong type."""
    defaults = {each.name: each.default for each in fields(kind)}
    values: Record = {}
    for name, value in record.items():
        if name in defaults:
            default = defaults[name]
            expected = (str, int) if default is None else (type(default),)
            if isinstance(value, expected):
                values[name] = value
    return kind(**values)
