"""Files in, sentences out. The format is told from the content."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from misparse.core.model import Sentence
from misparse.core.notes import InputError, Note, Notes
from misparse.core.read.conllu import ConlluReader
from misparse.core.read.penn import PennReader
from misparse.core.read.reader import Reader
from misparse.core.read.source import Source
from misparse.core.read.tagged import TaggedReader, layout_of

READERS: dict[str, type[Reader]] = {
    "conllu": ConlluReader,
    "penn": PennReader,
    "tags": TaggedReader,
}

HEAD = 1 << 15  # characters from which a file's format is told; more, if they are all log lines

# A sentence in the least memory from which it can be read again: path, line and source.
Stub = tuple[str, int, str]


class Treebank:
    """Gold or system sentences from one file or several, to be gone through once."""

    def __init__(self, sources: list[Source], notes: Notes, format: str | None = None) -> None:
        self.sources = sources
        self.notes = notes
        self.readers: dict[str, Reader] = {}
        self._forced = format
        self._unread = iter(sources)
        self.format, self._first = self._open_first()

    def __iter__(self) -> Iterator[Sentence]:
        return chain(self._first, chain.from_iterable(map(self._open_later, self._unread)))

    def share_read(self) -> float:
        """How far reading has got, from 0 to 1; 0 where the size is unknown."""
        size = self._size
        return min(sum(source.bytes_read for source in self.sources) / size, 1) if size else 0

    @cached_property
    def _size(self) -> int:
        return sum(source.size() for source in self.sources)

    def reread(self, stub: Stub) -> Sentence:
        path, line, source = stub
        return self.readers[path].parse(line, source)

    def _open_first(self) -> tuple[str, Iterator[Sentence]]:
        for source in self._unread:
            format, sentences = self._open(source)
            if format:
                return format, sentences
        known = " nor ".join(reader.title for reader in READERS.values())
        raise InputError(Note(self.sources[0].name, 1, f"found neither {known}"))

    def _open_later(self, source: Source) -> Iterator[Sentence]:
        format, sentences = self._open(source)
        if format not in (None, self.format):
            cause = f"is not {READERS[self.format].title}, as the files before it are"
            raise InputError(Note(source.name, 1, cause))
        return sentences

    def _open(self, source: Source) -> tuple[str | None, Iterator[Sentence]]:
        chunks = source.chunks()
        head, format = "", self._forced
        for chunk in chunks:
            head += chunk
            if len(head) > HEAD and ((format := format or detect(head)) or len(head) > 32 * HEAD):
                break
        format = format or detect(head)
        if not format:
            self.notes.add([Note(source.name, 1, "holds no sentences, and is passed over")])
            return None, iter(())
        reader = self.readers[source.name] = READERS[format](source.name, head, self.notes)
        return format, reader.read(chain([head] if head else [], chunks))


def detect(head: str) -> str | None:
    """Tagged text if most lines are that; or else the format whose telltale line comes first."""
    if layout_of(head):
        return "tags"
    text = "\n".join(line for line in head.split("\n", 200)[:200] if not line.startswith("#"))
    for sample in (text, head):
        found = {
            "conllu": ConlluReader.telltale.search(sample),
            "penn": PennReader.telltale.search(sample),
        }
        if starts := {name: match.start() for name, match in found.items() if match}:
            return min(starts, key=starts.__getitem__)
    return None
