"""Noticing that files have been written again."""

import os
from collections.abc import Sequence
from pathlib import Path

from misparse.core.support.notes import InputError
from misparse.core.support.paths import path_of
from misparse.core.support.source import sources
from misparse.tui.state import is_stored

Stamp = list[tuple[str, int, int]]


class Watch:
    def __init__(self, files: Sequence[str]) -> None:
        self.files = files
        there = (file for file in files if os.path.lexists(path_of(file)))
        self.has_pipe = not all(map(is_stored, there))
        self._read = self._seen = self._stamp()

    def changed(self) -> bool:
        """True once for each change, when the files have been still since the last look."""
        before, self._seen = self._seen, self._stamp()
        if is_new := before == self._seen != self._read and not self.has_pipe:
            self._read = self._seen
        return is_new

    def _stamp(self) -> Stamp:
        """Empty while a file is missing."""
        try:
            names = [source.name for file in self.files for source in sources(path_of(file))]
            return [(name, (s := Path(name).stat()).st_mtime_ns, s.st_size) for name in names]
        except OSError, InputError:
            return []
