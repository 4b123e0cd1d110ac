"""Files in, sentences out. The format is told from the content."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from misparse.core.formalisms import load
from misparse.core.model import Sentence
from misparse.core.notes import InputError, Note, Notes
from misparse.core.read.formats import FORMATS, detect
from misparse.core.read.reader import Reader
from misparse.core.read.source import Source

HEAD = 1 << 15  # characters from which a file's format is told; more, if they are all log lines

# A sentence in the least memory from which it can be read again: path, line and source.
Stub = tuple[str, int, str]


class Treebank:
    """Gold or system sentences from one file or several, to be gone through once.

    `like` is the format of the treebank that it is compared with. `text` has the words that the
    files only point at.
    """

    def __init__(
        self,
        sources: list[Source],
        notes: Notes,
        format: str | None = None,
        like: str | None = None,
        text: list[Source] | None = None,
    ) -> None:
        self.sources, self.notes, self.text = sources, notes, text
        self.readers: dict[str, Reader] = {}
        self._forced, self._like = format, like
        self._unread = iter(sources)
        self.format, self._first = self._open_first()
        (self.reader,) = self.readers.values()  # of the first file

    @property
    def formalism(self) -> str:
        return self.reader.formalism

    def __iter__(self) -> Iterator[Sentence]:
        sentences = chain(self._first, chain.from_iterable(map(self._open_later, self._unread)))
        if self.text and not self.reader.has_words:
            from misparse.core.read.standoff import with_text

            return with_text(sentences, self.text, self.notes)
        return sentences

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
        cause = "found neither trees nor dependencies, nor any other format that misparse reads"
        raise InputError(Note(self.sources[0].name, 1, cause))

    def _open_later(self, source: Source) -> Iterator[Sentence]:
        self._like = self.format
        format, sentences = self._open(source)
        if format not in (None, self.format):
            cause = f"is not {self.reader.title}, as the files before it are"
            raise InputError(Note(source.name, 1, cause))
        if format:
            self.readers[source.name].formalism = self.formalism
        return sentences

    def _open(self, source: Source) -> tuple[str | None, Iterator[Sentence]]:
        chunks = source.chunks()
        head, format = "", self._forced
        for chunk in chunks:
            head += chunk
            if len(head) > HEAD and (format := format or detect(head, self._like)):
                break
            if len(head) > 32 * HEAD:
                break
        format = format or detect(head, self._like)
        if not format:
            self.notes.add([Note(source.name, 1, "holds no sentences, and is passed over")])
            return None, iter(())
        reader = self.readers[source.name] = load(FORMATS[format].reader)(
            source.name, head, self.notes
        )
        reader.texts = lambda: self.text or []
        return format, reader.read(chain([head] if head else [], chunks))
