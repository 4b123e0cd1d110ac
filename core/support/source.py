"""Gives the text of a file, a compressed file, standard input or a string."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import IO
lazy from shutil import copyfileobj
lazy from tempfile import gettempdir

import webencodings
lazy from xopen import xopen

from misparse.core.support.files import record_read, temporary
from misparse.core.support.notes import InputError, Note
lazy from misparse.core.support.folder import files_in

COMPRESSED = {".gz", ".bz2", ".xz", ".zst"}
USUAL_COMPRESSION = 6  # how many times smaller a compressed treebank is
CHUNK = 1 << 16  # bytes that are read at a time
LONGEST_LINE = 5_000_000  # characters


@dataclass
class Source:
    """One file's text. If `data` is given, it stands for the file and the name is only a label."""

    name: str
    encoding: str = "utf-8"
    data: bytes | None = None
    bytes_read: int = 0
    inner: str = ""  # its path within the folder that was given, if one was

    def size(self) -> int:
        """Return the number of bytes there are to read. For a compressed file it is a guess."""
        if self.data is not None:
            return len(self.data)
        try:
            size = self._path().stat().st_size
        except OSError:  # reading the file will report it
            return 0
        return size * USUAL_COMPRESSION if self.is_compressed() else size

    def _path(self) -> Path:
        """Return the file to open, which for a pipe is a copy of what it held."""
        is_pipe = self.name == "-" or Path(self.name).is_fifo()
        return spooled(self.name) if is_pipe else Path(self.name)

    def actual_encoding(self) -> str:
        """Return the encoding that the file is read in, which a byte order mark overrules.

        Decoding `whole()` with it keeps the mark as U+FEFF, so the text encodes to the same bytes.
        """
        return self._decoded()[1]

    def _decoded(self) -> tuple[Iterator[str], str]:
        """Return the text piece by piece, and the name of its encoding."""
        fallback = webencodings.Encoding(self.encoding, codecs.lookup(self.encoding))
        texts, encoding = webencodings.iter_decode(self._bytes(), fallback, errors="strict")
        return texts, encoding.name

    def chunks(self) -> Iterator[str]:
        """Yield the text in runs of whole lines, with `\\n` line ends and no byte order marks."""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        pieces_read = 0
        last_line: list[str] = []  # the pieces of a line that has not yet ended
        try:
            for piece in chain(self._decoded()[0], [""]):
                pieces_read += 1
                text = newlines.decode(piece, final=not piece).replace("\ufeff", "")
                if cut := text.rfind("\n") + 1:
                    yield "".join([*last_line, text[:cut]])
                    last_line.clear()
                last_line.append(text[cut:])
                if len(last_line) > 2 and sum(map(len, last_line)) > LONGEST_LINE:
                    cause = f"the line has over {LONGEST_LINE:,} characters, which is the limit"
                    raise InputError(Note(self.name, self._line_after(pieces_read), cause))
        except UnicodeError as error:
            raise self._wrong_encoding(error, pieces_read) from None
        if rest := "".join(last_line):
            yield rest + "\n"

    def _wrong_encoding(self, error: UnicodeError, pieces_read: int) -> InputError:
        """Return the error that names the line with bytes which are not in the encoding."""
        encoding, before = self.encoding, ""
        if isinstance(error, UnicodeDecodeError):
            before = error.object[: error.start].decode(error.encoding, "ignore")
            if error.encoding.startswith("utf"):  # a byte order mark may have chosen it
                encoding = error.encoding
        cause = f"not {encoding.upper()} text; give its encoding with --encoding NAME"
        cause += ", or --encoding GOLD,SYSTEM if the files differ"
        return InputError(Note(self.name, self._line_after(pieces_read, before), cause))

    def _line_after(self, pieces_read: int, further_text: str = "") -> int:
        """Return the line that reading has reached.

        The file is read again, because counting lines as they pass would slow down every run.
        """
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        pieces = islice(self._decoded()[0], pieces_read) if pieces_read else []
        ended = sum(newlines.decode(piece).count("\n") for piece in pieces)
        return ended + newlines.decode(further_text, final=True).count("\n") + 1

    def whole(self) -> bytes:
        """Return all the bytes, read afresh."""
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
    """Return a temporary file with what a pipe holds, since a pipe can be read only once."""
    path = temporary(gettempdir(), "misparse-")
    path.touch(mode=0o600, exist_ok=False)
    with (
        path.open("wb") as copy,
        nullcontext(sys.stdin.buffer) if pipe == "-" else Path(pipe).open("rb") as stream,
    ):
        copyfileobj(stream, copy)
    return path


def sources(path: str | os.PathLike[str], encoding: str = "utf-8") -> list[Source]:
    """Return the file at a path, or a folder's files of data in order of name."""
    folder = Path(path)
    if not folder.is_dir():
        return [Source(os.fspath(path), encoding)]
    files = files_in(folder)
    if not files:
        raise InputError(Note(os.fspath(path), 0, "the folder has no files of data"))
    return [
        Source(str(file), encoding, inner=file.relative_to(folder).as_posix()) for file in files
    ]
