"""Noticing that the open files have been written again."""

import os
from collections.abc import Sequence
from pathlib import Path

from misparse.core.support.notes import InputError
from misparse.core.support.paths import path_of
from misparse.core.support.source import sources
from misparse.tui.state.session import can_be_reopened

type Snapshot = list[tuple[str, int, int]]  # each file's name, time of modification and size


class FileWatcher:
    """Watches some files and folders for changes."""

    def __init__(self, files: Sequence[str]) -> None:
        self.files = files
        existing = [file for file in files if os.path.lexists(path_of(file))]
        self.has_pipe = not all(can_be_reopened(file) for file in existing)
        self._last_reported = self._last_seen = self._snapshot()

    def has_changed(self) -> bool:
        """Return True once for each change, when the files have stopped being written."""
        now = self._snapshot()
        is_still = now == self._last_seen
        self._last_seen = now
        if self.has_pipe or not is_still or now == self._last_reported:
            return False
        self._last_reported = now
        return True

    def _snapshot(self) -> Snapshot:
        """Return the state of the files, which is empty while one of them is missing."""
        snapshot = []
        try:
            for file in self.files:
                for source in sources(path_of(file)):
                    status = Path(source.name).stat()
                    snapshot.append((source.name, status.st_mtime_ns, status.st_size))
        except OSError, InputError:
            return []
        return snapshot
