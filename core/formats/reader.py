"""The base class of readers, and the ways in which they cut text into lines and blocks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, ClassVar, NamedTuple
from unicodedata import normalize

from misparse.core.formats.surroundings import is_markup
from misparse.core.model.sentence import Fault, Sentence, Standoff, blank
from misparse.core.support.notes import InputError, Note, Notes
from misparse.core.support.source import Source
lazy from misparse.core.model.correction import Correction, CorrectionError

LONGEST = 10_000  # words in a sentence
MOST_LINES = 10 * LONGEST  # lines of a sentence
RUNS_ON = "no empty line before this sentence; a new one starts here"
K_BEST = "the sentence has several parses in a row; only the first is scored"


class Malformed(Exception):
    """Says why a sentence cannot be read. `Reader.parse` turns it into a broken sentence.

    `lines_down` counts from the sentence's first line to the one at fault.
    """

    def __init__(self, cause: str, lines_down: int = 0, fault: Fault = Fault.NOT_A_TREE) -> None:
        self.cause = cause
        self.fault = fault
        self.lines_down = lines_down


class Needs(NamedTuple):
    """What a comparison needs of the sentences of a file that holds more than one formalism."""

    phrases: bool = True  # if not, a derivation is read as its supertags alone
    heads: bool = False  # if not, a sentence may leave its column of heads empty


class Reader[S: Sentence = Any](ABC):
    """Reads one file, and patches its sentences.

    It is made with `head`, the start of the file's text, from which it tells what holds throughout
    the file, such as how columns are separated. It keeps everything that the file says,
    unless `needs` says otherwise.
    """

    title: ClassVar[str]  # what its files hold, for messages: "Penn trees"
    shape: type[S]  # the class of its sentences
    formalisms: tuple[str, ...]  # the formalisms that the file holds, the fullest first
    has_words = True  # if not, its sentences pair with the other file's by position
    separator = "\n"  # what follows each sentence in this file
    # A pattern that ends where a sentence starts, if the layout alone shows that. A large file is
    # cut at such places, to be read by several processes.
    boundary = ""
    composes = True  # whether `build` is given text whose accents are composed (NFC)
    phrases_follow_tags = False  # whether a patch to a tag may relabel the phrases above it

    # These are set by the treebank or passage that uses the reader.
    needs = Needs()
    repair = False  # whether to make the smallest repair to a malformed sentence
    first_line = 1  # the line on which the text that `read` is given starts
    texts: Sequence[Source] = ()  # the files of `--text`, which this one may point into

    def __init__(self, path: str, head: str) -> None:
        self.path = path
        self.notes = Notes()  # for remarks on text that belongs to no sentence

    @abstractmethod
    def read(self, chunks: Iterable[str]) -> Iterator[S]:
        """Yield every sentence, broken ones included. Each chunk is a run of whole lines."""

    @abstractmethod
    def build(self, line: int, source: str) -> S:
        """Return the sentence whose text starts on a line, or raise Malformed."""

    def parse(self, line: int, source: str) -> S:
        """Return the sentence whose text starts on a line. If it is malformed, it has a `problem`.

        This also reads a sentence again, since its text takes far less memory than a Sentence.
        """
        if len(source) > MOST_LINES and source.count("\n") > MOST_LINES:
            raise past_limit(self.path, line, f"the sentence has over {MOST_LINES:,} lines")
        try:
            sentence = self.build(line, normalize("NFC", source) if self.composes else source)
        except Malformed as malformed:
            return self.broken(line, source, malformed)
        sentence.source = source
        return sentence

    def patch(self, sentence: S, correction: Correction, file_text: str = "") -> str:
        """Return a sentence's source with a correction made, and all else as it is.

        `file_text` is the whole file, if it is at hand, for what the patch takes from its other
        sentences. Raises CorrectionError with the reason if the correction cannot be written.
        """
        raise CorrectionError(f"corrections cannot be written into {self.title}")

    def respelt(self, word: str) -> str:
        """Return a word that release 0.2.0 read from the file, as it is read now."""
        return word

    def with_traces(self, sentence: S) -> S:
        """Return a sentence with its traces as words, if the format has traces."""
        return sentence

    def broken(self, line: int, source: str, malformed: Malformed) -> S:
        """Return a sentence without words, which says why its text could not be read."""
        note = Note(self.path, line + malformed.lines_down, malformed.cause, "malformed")
        sentence = self.shape.broken(line, source, note)
        sentence.fault = malformed.fault
        return sentence

    def failed_like(self, other: Sentence) -> S:
        """Return a sentence of this reader's shape for one that another reader could not read."""
        return self.shape(
            other.path, other.line, other.source, [], {}, problem=other.problem, fault=other.fault
        )

    def sentence(self, line: int, source: str, words: list[str], **columns: Any) -> S:
        """Return a sentence of this file. `columns` are the other fields of its shape."""
        tags = columns.pop("tags", {})
        return self.shape(self.path, line, source, words, tags, **columns)

    def standoff(
        self, line: int, source: str, named: Mapping[int, str], length: int | None, **columns: Any
    ) -> S:
        """Return a sentence of which the file names only some words, and may give the length.

        `named` has those words by their positions. A placeholder stands for each of the others.
        """
        needed = max(named, default=0) + 1
        if (length or needed) > LONGEST:
            raise Malformed(f"the sentence has over {LONGEST:,} words, which is the limit")
        if length is not None and named and needed > length:
            raise Malformed(f"there is no word {named[needed - 1][:20]!r} among its {length} words")
        words = list(map(blank, range(length or needed)))
        for word, form in named.items():
            words[word] = form
        return self.sentence(line, source, words, standoff=Standoff(words, bool(length)), **columns)

    def pass_over(self, line: int, text: str | None = None) -> None:
        """Note that a line belongs to no sentence, unless its text is empty or markup."""
        if text is None or (text.strip() and not is_markup(text)):
            self.notes.add([Note(self.path, line, "text outside a sentence is passed over")])

    def trimmed(self, line: int, block: str, is_data: Callable[[str], object]) -> tuple[int, str]:
        """Return a block from its first line of data to its last, with the first one's number.

        The text is empty if no line is data. `is_data` should accept damaged data too, so that
        its sentence is reported as malformed and not cut short.
        """
        rows = block.split("\n")
        start, end = 0, len(rows)
        while start < end and not is_data(rows[start]):
            start += 1
        while start < end and not is_data(rows[end - 1]):
            end -= 1
        for outside in chain(range(start), range(end, len(rows))):
            self.pass_over(line + outside, rows[outside])
        return line + start, "\n".join(rows[start:end])


def past_limit(path: str, line: int, cause: str) -> InputError:
    """Return the error that refuses a file for being past a limit."""
    return InputError(Note(path, line, f"{cause}, which is the limit"))


def lines_of(chunks: Iterable[str], first: int = 1) -> Iterator[tuple[int, str]]:
    """Yield each line with its number, and without its line end."""
    return enumerate((line for chunk in chunks for line in chunk[:-1].split("\n")), first)


def blocks(chunks: Iterable[str], line: int = 1) -> Iterator[tuple[int, str]]:
    """Yield each stretch of text between empty lines, with its first line's number."""
    unfinished: list[str] = []
    for chunk in chunks:
        unfinished.append(chunk)
        if "\n\n" in chunk:
            *whole, rest = "".join(unfinished).split("\n\n")
            unfinished = [rest]
            for block in whole:
                if text := block.lstrip("\n"):
                    yield line + len(block) - len(text), text
                line += block.count("\n") + 2
    block = "".join(unfinished).rstrip("\n")
    if text := block.lstrip("\n"):
        yield line + len(block) - len(text), text
