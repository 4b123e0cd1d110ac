"""Files in, sentences out. The format is told from the content."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import PurePath

from misparse.core.formats.conllu.columns import parse_columns
from misparse.core.formats.detection import abridged, detect, given_columns, nearest
from misparse.core.formats.passage import Passage
from misparse.core.formats.reader import Reader
from misparse.core.formats.registry import FORMATS
from misparse.core.formats.surroundings import flattened
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import InputError, Note, Notes
from misparse.core.support.source import Source
lazy from misparse.core.formats.conllu.reader import ConlluReader
lazy from misparse.core.formats.standoff import read_text, with_text
lazy from misparse.core.formats.tagged.columns import TagColumnReader

HEAD = 1 << 15  # characters from which a file's format is told; more, if they are all log lines
NO_SENTENCES = "holds no sentences, and is passed over"

# A sentence in the least memory from which it can be read again: path, line and source.
SentenceRef = tuple[str, int, str]


class Treebank:
    """Gold or system sentences from one file or several, to be gone through once.

    `like` is the format of the treebank that it is compared with. `text` has the words, or the
    trees, that the files only point at.
    """

    def __init__(
        self,
        sources: list[Source],
        notes: Notes,
        format: str | None = None,
        like: str | None = None,
        text: list[Source] | None = None,
        columns: str | None = None,
        repair: bool = False,
    ) -> None:
        self.columns, self.repair = columns, repair
        self._names = parse_columns(columns) if columns else None
        self._unknown: list[Note] = []  # why each file that was passed over is in no format
        self.sources, self.notes, self.text = sources, notes, text or []
        self.readers: dict[str, Reader] = {}
        self._forced, self._like = format, like
        self._opened: dict[str, Passage | None] = {}
        self.format = self._open_first()
        (self.reader,) = self.readers.values()  # of the first file

    @property
    def formalism(self) -> str:
        return self.reader.formalism

    @property
    def takes_text(self) -> bool:
        return bool(self.text) and not self.reader.has_words

    def __iter__(self) -> Iterator[Sentence]:
        passages = filter(None, map(self.open, self.sources))
        sentences = chain.from_iterable(passage(self.notes) for passage in passages)
        if self.takes_text:
            return with_text(sentences, read_text(self.text), self.text[-1].name, self.notes)
        return sentences

    def again(self, notes: Notes) -> Treebank:
        """The same files, from their start."""
        sources = [replace(source, bytes_read=0) for source in self.sources]
        treebank = Treebank(
            sources, notes, self._forced, self._like, self.text, self.columns, self.repair
        )
        treebank.reader.formalism = self.formalism
        return treebank

    def share_read(self) -> float:
        """How far reading has got, from 0 to 1."""
        return min(sum(source.bytes_read for source in self.sources) / max(self.size, 1), 1)

    @cached_property
    def size(self) -> int:
        return sum(source.size() for source in self.sources)

    def open(self, source: Source) -> Passage | None:
        """One of its files, unless that holds no sentences."""
        if source.name in self._opened:
            passage = self._opened.pop(source.name)
        else:
            format, passage = self._open(source, self.format)
            if format not in (None, self.format):
                cause = f"is not {self.reader.title}, as the files before it are"
                raise InputError(Note(source.name, 1, cause))
        if passage:
            passage.reader.formalism, passage.reader.texts = self.formalism, self.text
        return passage

    def _open_first(self) -> str:
        for source in self.sources:
            format, self._opened[source.name] = self._open(source, None)
            if format:
                return format
        note = self._unknown[0]
        cause = "found neither trees nor dependencies, nor any other format that misparse reads"
        raise InputError(note._replace(message=f"{cause}: {note.message}"))

    def _open(self, source: Source, expected: str | None) -> tuple[str | None, Passage | None]:
        chunks = flattened(source.chunks())
        head, format = "", self._forced
        for chunk in chunks:
            head += chunk
            if len(head) > HEAD and (format := format or self._detect(head, expected)):
                break
            if len(head) > 32 * HEAD:
                break
        format = format or self._detect(head, expected)
        names = given_columns(head, self._names, format) if self._names else None
        if names and self._forced in (None, "conllu", "tags"):
            has_tree = "HEAD" in names or self._like == "conllu"
            format = self._forced or ("conllu" if has_tree else "tags")
            reader_class = ConlluReader if format == "conllu" else TagColumnReader
            reader: Reader = reader_class(source.name, head, names)
        elif format and not self._is_prose(source, head, format, expected):
            reader = FORMATS[format].reader(source.name, head)
        else:
            self._unknown.append(why := Note(source.name, *nearest(head, self._names)))
            self.notes.add([why._replace(message=f"{NO_SENTENCES}: {why.message}")])
            return None, None
        self.readers[source.name] = reader
        reader.repair = self.repair
        return format, Passage(reader, chain([head] if head else [], chunks))

    def _detect(self, head: str, expected: str | None) -> str | None:
        """Trying every format would take longer than reading one of a folder's many small files."""
        telltale = expected and FORMATS[expected].telltale
        if telltale and re.search(telltale, head[:2000], re.MULTILINE):
            return expected
        return detect(head, expected or self._like)

    def _is_prose(self, source: Source, head: str, format: str, expected: str | None) -> bool:
        """Return whether an odd file in a folder is text with a few lines that look like data."""
        is_usual = PurePath(source.inner).suffix == self._usual_suffix
        if not source.inner or (is_usual and expected in (format, None)):
            return False
        reader = FORMATS[format].reader(source.name, head)
        found = sum(len(sentence.source) for sentence in reader.read([abridged(head)]))
        return 5 * found < len(abridged(head).strip())

    @cached_property
    def _usual_suffix(self) -> str:
        return Counter(PurePath(source.inner).suffix for source in self.sources).most_common()[0][0]


def to_reference(sentence: Sentence) -> SentenceRef | Sentence:
    can_be_reread = sentence.words and not sentence.standoff
    return (sentence.path, sentence.line, sentence.source) if can_be_reread else sentence


def from_reference(readers: dict[str, Reader], kept: SentenceRef | Sentence) -> Sentence:
    return kept if isinstance(kept, Sentence) else readers[kept[0]].parse(kept[1], kept[2])
