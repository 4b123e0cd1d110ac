"""Refuses an output that would replace an input, a read-only file or another output."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from misparse.core.support.files import read_files, status_of
from misparse.core.support.notes import MisparseError
from misparse.core.support.paths import path_of

DESCRIPTORS = Path("/dev/fd")
open_outputs: list[tuple[Path, bool]] = []  # each with whether it is a stream


def descriptor_of(path: Path) -> int | None:
    """Return the number of the open file that a name such as /dev/stdout stands for."""
    if not path.exists():  # which a loop of links does not
        return None
    while path.parent.resolve() != DESCRIPTORS.resolve():
        if not path.is_symlink():
            return None
        path = path.parent / path.readlink()
    return int(path.name) if path.name.isdecimal() else None


@contextmanager
def guarded(
    name: str, target: Path, inputs: Sequence[str], is_stream: bool = False
) -> Iterator[None]:
    """Refuse a target that must not be written, and reserve it while it is being written.

    Two outputs may share a stream, where one follows the other and neither is lost.
    """
    target = target.resolve()
    # A stream into a file that the shell has just made can harm nothing.
    if not is_stream or (target.is_file() and target.stat().st_size > 0):
        refuse_inputs(name, target, inputs)
    if not is_stream and is_read_only(target):
        raise MisparseError(f"{name}: will not write over a read-only file")
    for other, other_is_stream in open_outputs:
        if target == other and not (is_stream and other_is_stream):
            raise MisparseError(f"{name}: two outputs cannot go to one file")
    open_outputs.append((target, is_stream))
    try:
        yield
    finally:
        open_outputs.remove((target, is_stream))


def refuse_inputs(name: str, target: Path, inputs: Sequence[str]) -> None:
    """Raise if the target is one of `inputs` or a file that was read, or is in an input folder."""
    status = status_of(str(target))
    sources = {path_of(file): path_of(file) for file in inputs}
    if status:  # a new file is none of those that were read, which may be thousands
        sources |= read_files
    for path, source in sources.items():
        own = status_of(path)
        if own is None:
            continue
        if status and os.path.samestat(own, status):
            which = "standard input" if source == "-" else f"the input {source}"
            raise MisparseError(f"{name}: will not write over {which}")
        if stat.S_ISDIR(own.st_mode) and Path(path).resolve() in target.parents:
            raise MisparseError(f"{name}: will not write over the input {source}")


def is_read_only(path: Path) -> bool:
    """The mode is looked at too, since the system lets root write to anything."""
    if not path.exists():
        return False
    may_write = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
    return not (path.stat().st_mode & may_write and os.access(path, os.W_OK))
