"""The files that this process has read, and the temporary ones that it must remove."""

import atexit
import os
import sys
from contextlib import suppress
from pathlib import Path
lazy import shutil

# Each file that was opened for reading: its absolute path, and the name that messages give it.
read_files: dict[str, str] = {}
temporary_files: set[Path] = set()


def record_read(name: str) -> None:
    """Remember a file, or `-` for standard input, so that no output replaces it."""
    read_files[name if name == "-" else os.path.realpath(name)] = name


def status_of(name: str) -> os.stat_result | None:
    """Return the status of a file, or for `-` of standard input. None if there is no such file."""
    with suppress(OSError, ValueError):
        return os.fstat(sys.stdin.fileno()) if name == "-" and sys.stdin else Path(name).stat()
    return None


def temporary(folder: str | Path, prefix: str, suffix: str = "") -> Path:
    """Return a new name for a file or folder that is removed when the process ends.

    The name is recorded before the file exists, so that a signal cannot come between the two.
    """
    path = Path(folder, f"{prefix}{os.urandom(8).hex()}{suffix}").absolute()
    temporary_files.add(path)
    return path


def remove_temporary(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
    temporary_files.discard(path)


@atexit.register
def remove_temporary_files() -> None:
    for path in list(temporary_files):
        remove_temporary(path)
