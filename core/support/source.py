"""Where text comes from: a file, a compressed file, a folder, standard input or a string."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import IO
lazy from shutil import copyfileobj
lazy from tempfile import gettempdir

import webencodings  # type: ignore[import-untyped]
lazy from xopen import xopen

from misparse.core.support.files import record_read, temporary
from misparse.core.support.folder import files_in
from misparse.core.support.notes import InputError, Note

COMPRESSED = {".gz", ".bz2", ".xz", ".zst"}
CHUNK = 1 << 16
LONGEST_LINE = 5_000_000


@dataclass
class Source:
    """One file's text. With `data`, the name is only a label."""

    name: str
    encoding: str = "utf-8"
    data: bytes | None = None
    bytes_read: int = 0
    inner: str = ""  # its path within the folder that was given, if one was

    def size(self) -> int:
        """The number of bytes there are to read; for a compressed file, a guess."""
        if self.data is not None:
            return len(self.data)
        with suppress(OSError):  # which reading will report
            return self._path().stat().st_size * (6 if self.is_compressed() else 1)
        return 0

    def _path(self) -> Path:
        is_pipe = self.name == "-" or Path(self.name).is_fifo()
        return spooled(self.name) if is_pipe else Path(self.name)

    def actual_encoding(self) -> str:
        """Return the encoding that the file is read in, which a byte order mark overrules.

        Decoding `whole()` with it keeps the mark as U+FEFF, so the text encodes to the same bytes.
        """
        return self._decoded()[1]

    def _decoded(self) -> tuple[Iterator[str], str]:
        fallback = webencodings.Encoding(self.encoding, codecs.lookup(self.encoding))
        texts, encoding = webencodings.iter_decode(self._bytes(), fallback, errors="strict")
        return texts, encoding.name

    def chunks(self) -> Iterator[str]:
        """The text in runs of whole lines, with `\\n` line ends and no byte order marks."""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        lines = 0
        unfinished: list[str] = []
        try:
            for decoded in chain(self._decoded()[0], [""]):
                text = newlines.decode(decoded, final=not decoded).replace("\ufeff", "")
                if cut := text.rfind("\n") + 1:
                    yield "".join([*unfinished, text[:cut]])
                    lines += text.count("\n")
                    unfinished.clear()
                unfinished.append(text[cut:])
                if len(unfinished) > 2 and sum(map(len, unfinished)) > LONGEST_LINE:
                    cause = f"the line has over {LONGEST_LINE:,} characters, which is the limit"
                    raise InputError(Note(self.name, lines + 1, cause))
        except UnicodeError as error:
            name = self.encoding
            if isinstance(error, UnicodeDecodeError):
                before = error.object[: error.start].decode(error.encoding, "ignore")
                lines += newlines.decode(before, final=True).count("\n")
                name = error.encoding if error.encoding.startswith("utf") else name
            cause = f"not {name.upper()} text; give its encoding with --encoding NAME"
            cause += ", or --encoding GOLD,SYSTEM if the files differ"
            raise InputError(Note(self.name, lines + 1, cause)) from None
        if last := "".join(unfinished):
            yield last + "\n"

    def whole(self) -> bytes:
        """All the bytes, read afresh."""
        if self.data is None and not Path(self.name).is_file():
            raise InputError(Note(self.name, 0, "can no longer be read as a file"))
        return b"".join(self._bytes())

    def _bytes(self) -> Iterator[bytes]:
        try:
            with self._open() as stream:
                while data := stream.read(CHUNK):
                    self.bytes_read += len(data)
                    yield data
        except Exception as error:  # each decompressor has exceptions of its own
            cause = getattr(error, "strerror", None) or error
            raise InputError(Note(self.name, 0, f"cannot be read: {cause}")) from None

    def is_compressed(self) -> bool:
        return Path(self.name).suffix.lower() in COMPRESSED

    def _open(self) -> AbstractContextManager[IO[bytes]]:
        if self.data is not None:
            return io.BytesIO(self.data)
        record_read(self.name)
        path = self._path()
        if path.is_file() and (self.is_compressed() or not path.suffix):
            return xopen(path, "rb", threads=0)
        return path.open("rb")


@cache
def spooled(pipe: str) -> Path:
    """A copy of what a pipe holds, since it may have to be read more than once."""

    path = temporary(gettempdir(), "misparse-")
    path.touch(mode=0o600, exist_ok=False)
    with (
        path.open("wb") as copy,
        nullcontext(sys.stdin.buffer) if pipe == "-" else Path(pipe).open("rb") as stream,
    ):
        copyfileobj(stream, copy)
    return path


def sources(path: str | os.PathLike[str], encoding: str = "utf-8") -> list[Source]:
    """The file at a path, or a folder's files of data in order of name."""
    folder = Path(path)
    if not folder.is_dir():
        return [Source(os.fspath(path), encoding)]
    files = files_in(folder)
    if not files:
        raise InputError(Note(os.fspath(path), 0, "the folder has no files of data"))
    return [Source(str(f), encoding, inner=f.relative_to(folder).as_posix()) for f in files]
