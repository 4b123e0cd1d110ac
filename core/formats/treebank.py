"""Opens the files of a treebank, tells their format, and gives their sentences."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import PurePath

from misparse.core.formats.detection import abridged, detect, has_telltale
from misparse.core.formats.passage import Passage
from misparse.core.formats.reader import Needs, Reader
from misparse.core.formats.registry import FORMATS
from misparse.core.formats.surroundings import flattened
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import InputError, Note, Notes
from misparse.core.support.source import Source
lazy from misparse.core.formats.conllu.columns import parse_columns
lazy from misparse.core.formats.conllu.reader import ConlluReader
lazy from misparse.core.formats.diagnosis import nearest
lazy from misparse.core.formats.standoff import read_text, with_text
lazy from misparse.core.formats.table_detection import given_columns
lazy from misparse.core.formats.tagged.columns import TagColumnReader

HEAD = 1 << 15  # characters from which a file's format is told; more, if they are all log lines
LONGEST_HEAD = 32 * HEAD
NO_SENTENCES = "holds no sentences, and is passed over"

# A sentence in the least memory from which it can be read again: path, line and source.
SentenceRef = tuple[str, int, str]


class Treebank:
    """Gold or system sentences from one file or several, to be gone through once.

    `format` overrules what the content seems to be. `like` is the format of the treebank that it
    is compared with. `text` has the words, or the trees, that the files only point at. `columns`
    and `repair` are the options of those names. Remarks on the files are added to `notes`.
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
        self.sources, self.notes, self.text = sources, notes, text or []
        self.columns, self.repair = columns, repair
        self.readers: dict[str, Reader] = {}  # of the files that have been opened, by their names
        self._given_format, self._like = format, like
        self._column_names = parse_columns(columns) if columns else None
        self._passed_over: list[Note] = []  # why each file that is in no format is in none
        self._opened_early: dict[str, Passage | None] = {}  # to tell the format, and not yet read
        self.format = self._open_first()
        (self.reader,) = self.readers.values()  # of the first file
        self.formalism = self.reader.formalisms[0]  # its name, for the registry

    def read_as(self, formalism: str, needs: Needs) -> None:
        """Choose which of the formalisms that its files hold they are read as."""
        self.formalism = formalism
        self.reader.needs = needs

    @property
    def takes_text(self) -> bool:
        """Whether its words come from `text`."""
        return bool(self.text) and not self.reader.has_words

    @property
    def points_at_trees(self) -> bool:
        """Whether its files only point into trees, which `text` must then have."""
        return bool(FORMATS[self.format].points_into)

    def take_trees_from(self, other: Treebank, text: list[Source]) -> None:
        """If its files point into trees, take those from `text` or else from another treebank."""
        if self.points_at_trees:
            has_trees = other.format == FORMATS[self.format].points_into
            self.text = text or (other.sources if has_trees else [])

    def __iter__(self) -> Iterator[Sentence]:
        passages = filter(None, map(self.open, self.sources))
        sentences = chain.from_iterable(passage(self.notes) for passage in passages)
        if self.takes_text:
            return with_text(sentences, read_text(self.text), self.text[-1].name, self.notes)
        return sentences

    def again(self, notes: Notes) -> Treebank:
        """Return a treebank of the same files, to be read from their start."""
        sources = [replace(source, bytes_read=0) for source in self.sources]
        treebank = Treebank(
            sources, notes, self._given_format, self._like, self.text, self.columns, self.repair
        )
        treebank.read_as(self.formalism, self.reader.needs)
        return treebank

    def share_read(self) -> float:
        """Return how far reading has got, from 0 to 1."""
        return min(sum(source.bytes_read for source in self.sources) / max(self.size, 1), 1)

    @cached_property
    def size(self) -> int:
        """The number of bytes in its files."""
        return sum(source.size() for source in self.sources)

    def open(self, source: Source) -> Passage | None:
        """Return the text of one of its files with its reader, or None if it has no sentences."""
        if source.name in self._opened_early:
            passage = self._opened_early.pop(source.name)
        else:
            format, passage = self._open(source, self.format)
            if format not in (None, self.format):
                cause = f"is not {self.reader.title}, as the files before it are"
                raise InputError(Note(source.name, 1, cause))
        if passage:
            passage.reader.needs, passage.reader.texts = self.reader.needs, self.text
        return passage

    def _open_first(self) -> str:
        """Open files until one is in a format, and return that format."""
        for source in self.sources:
            format, self._opened_early[source.name] = self._open(source, None)
            if format:
                return format
        note = self._passed_over[0]
        cause = "found neither trees nor dependencies, nor any other format that misparse reads"
        raise InputError(note._replace(message=f"{cause}: {note.message}"))

    def _open(self, source: Source, expected: str | None) -> tuple[str | None, Passage | None]:
        """Return a file's format, and its text with a reader. `expected` is the earlier files'."""
        chunks = flattened(source.chunks())
        head, format = self._read_head(chunks, expected)
        names = None
        if self._column_names and self._given_format in (None, "conllu", "tags"):
            names = given_columns(abridged(head), self._column_names, format)
        reader: Reader
        if names:
            has_tree = "HEAD" in names or self._like == "conllu"
            format = self._given_format or ("conllu" if has_tree else "tags")
            reader_class = ConlluReader if format == "conllu" else TagColumnReader
            reader = reader_class(source.name, head, names)
        elif format and not self._is_prose(source, head, format, expected):
            reader = FORMATS[format].reader(source.name, head)
        else:
            line, cause = nearest(abridged(head), self._column_names)
            self._passed_over.append(Note(source.name, line, cause))
            self.notes.add([Note(source.name, line, f"{NO_SENTENCES}: {cause}")])
            return None, None
        self.readers[source.name] = reader
        reader.repair = self.repair
        return format, Passage(reader, chain([head] if head else [], chunks))

    def _read_head(self, chunks: Iterator[str], expected: str | None) -> tuple[str, str | None]:
        """Take enough chunks to tell a file's format. Return their text, and that format."""
        head = ""
        for chunk in chunks:
            head += chunk
            if len(head) > HEAD:
                format = self._given_format or self._detect(head, expected)
                if format or len(head) > LONGEST_HEAD:
                    return head, format
        return head, self._given_format or self._detect(head, expected)

    def _detect(self, head: str, expected: str | None) -> str | None:
        """Return a file's format, trying first that of the files before it."""
        # Trying every format would take longer than reading one of a folder's many small files.
        if expected and has_telltale(expected, head[:2000]):
            return expected
        return detect(head, expected or self._like)

    def _is_prose(self, source: Source, head: str, format: str, expected: str | None) -> bool:
        """Return whether an odd file in a folder is text with a few lines that look like data."""
        is_usual = PurePath(source.inner).suffix == self._usual_suffix
        if not source.inner or (is_usual and expected in (format, None)):
            return False
        reader = FORMATS[format].reader(source.name, head)
        text = abridged(head)
        in_sentences = sum(len(sentence.source) for sentence in reader.read([text]))
        return in_sentences < len(text.strip()) / 5

    @cached_property
    def _usual_suffix(self) -> str:
        """The extension that most of its files have."""
        suffixes = Counter(PurePath(source.inner).suffix for source in self.sources)
        return max(suffixes, key=suffixes.__getitem__)


def to_reference(sentence: Sentence) -> SentenceRef | Sentence:
    """Return what a sentence can be read again from or, if its source is not enough, itself."""
    can_be_reread = sentence.words and not sentence.standoff
    return (sentence.path, sentence.line, sentence.source) if can_be_reread else sentence


def from_reference(readers: dict[str, Reader[Sentence]], kept: SentenceRef | Sentence) -> Sentence:
    """Return the sentence that `to_reference` was given."""
    if isinstance(kept, Sentence):
        return kept
    path, line, source = kept
    return readers[path].parse(line, source)
