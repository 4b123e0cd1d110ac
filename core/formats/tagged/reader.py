"""Reads tagged and supertagged text that has a sentence to a line."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from misparse.core.formats.cells import QUOTED, Table, quoted, unpadded
from misparse.core.formats.reader import Malformed, Reader, lines_of
from misparse.core.formats.tagged.layouts import (
    SEPARATORS,
    SUPERTAGGED,
    is_surrounding,
    layout_of,
    pattern_of,
    tagged_part,
    tokens_of,
)
from misparse.core.model.items import Tag
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import InputError, Note
lazy from misparse.core.model.correction import Correction

ONE_CELL = Table(quotes_all=True)
CHUNK = re.compile(r"^ *+\[ [^\[\]\n]++\] *$", re.MULTILINE)  # in the Penn Treebank's .pos files
CLOSERS = ("''/", "'/''", ")/", "}/")  # tagged closing quotes and brackets


class TaggedReader(Reader[Sentence]):
    """Reads a sentence to a line or, in the Penn Treebank's .pos files, a chunk to a line."""

    title = "tagged words"
    shape = Sentence
    formalisms: tuple[str, ...] = ("tags",)
    composes = False
    boundary = r"\n\n*(?=\S)"
    layouts = tuple(SEPARATORS)  # that a file may have
    default_layout = "slash"

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.layout = layout_of(head, self.layouts, least=0) or self.default_layout
        self.pattern = pattern_of(self.layout)
        self.in_chunks = len(CHUNK.findall(head)) > head.count("\n") / 10
        if self.in_chunks:
            self.separator, self.boundary = "\n\n", r"\./\. *\n\n+(?=[\w\[=])"
        if self.layout in SEPARATORS:
            self._check_fields(head, SEPARATORS[self.layout])

    def _check_fields(self, head: str, separator: str) -> None:
        """Refuse text such as word_TAG_head, whose last field would be scored as its tag."""
        tokens = [
            (number, token)
            for number, line in enumerate(head.split("\n")[:500], 1)
            for token in self.pattern.finditer(line)
        ]
        longer = [(n, token) for n, token in tokens if separator in token[1].strip(separator)]
        numbered = [(n, token) for n, token in longer if token[2].isdigit()]
        are_most_longer = len(tokens) > 3 and len(longer) > 0.75 * len(tokens)
        if are_most_longer or len(numbered) > len(tokens) / 3:
            number, token = (numbered or longer)[0]
            cause = f"{token[0][:40]!r} has more fields than word{separator}TAG, as most words"
            raise InputError(Note(self.path, number, f"{cause} here do, so its last is no tag"))

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        if self.in_chunks:
            yield from self._read_chunks(chunks)
            return
        for number, line in lines_of(chunks, self.first_line):
            sentence = self.parse(number, line) if line.strip() else None
            is_enclosed = line.startswith(("`", "<")) and line.rstrip().endswith(("`", ">"))
            if sentence and not sentence.problem and not is_enclosed:
                yield sentence
            elif text := self._data_in(number, line):
                yield self.parse(number, text)

    def _data_in(self, number: int, line: str) -> str:
        """Return a line's tagged words, damaged or not, and pass over a line that has none."""
        text = tagged_part(self.layout, line)
        tokens, tagged = tokens_of(text), len(self.pattern.findall(text))
        if tokens and tagged >= len(tokens) / 2 and not is_surrounding(text):
            return text
        self.pass_over(number, line)
        return ""

    def _read_chunks(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        """Yield the sentences of a .pos file, which has a chunk to a line.

        An empty line ends a sentence, except between two chunks or before a closing quote.
        """
        block: list[str] = []
        first = 0
        for number, line in lines_of(chain(chunks, ["\n\n"]), self.first_line):
            is_data = self._data_in(number, line)
            after_gap = bool(block) and not block[-1].strip()
            if is_data and after_gap:
                between_chunks = block[-2].rstrip().endswith(" ]") and CHUNK.match(line)
                goes_on = bool(between_chunks) or line.startswith(CLOSERS)
            else:
                goes_on = bool(is_data) or not (after_gap or line.strip())
            if block and not goes_on:
                yield self.parse(first, "\n".join(block).rstrip())
                block = []
            if is_data or block:
                if not block:
                    first = number
                block.append(line)

    def build(self, line: int, source: str) -> Sentence:
        text = unquoted(source)
        pairs = self.pattern.findall(text)
        if not pairs or len(pairs) != len(tokens_of(text)):
            for down, row in enumerate(text.split("\n")):
                for token in tokens_of(row):
                    if not self.pattern.fullmatch(token):
                        raise Malformed(f"{token[:40]!r} is not one word and its tag", down)
            raise Malformed("the sentence has no words")
        if not ONE_CELL.is_plain(text):
            pairs = [(unpadded(word), unpadded(tag)) for word, tag in pairs]
        return tagged_sentence(self, line, source, pairs)

    def patch(self, sentence: Sentence, correction: Correction, file_text: str = "") -> str:
        tags = {item.word: item.label for item in correction.add if isinstance(item, Tag)}
        return self.retag(sentence.source, tags)

    def retag(self, text: str, tags: dict[int, str]) -> str:
        """Return a sentence's text with some of its words given other tags."""
        if unquoted(text) != text:
            return quoted(self.retag(unquoted(text), tags))
        # From the end, so that the places of the earlier words stay true.
        for word, match in reversed(list(enumerate(self.pattern.finditer(text)))):
            text = text[: match.start(2)] + tags.get(word, match[2]) + text[match.end(2) :]
        return text


class SupertagReader(TaggedReader):
    """Reads `word|POS|supertag`, and C&C's `word|lemma|POS|chunk|entity|supertag`."""

    title = "supertagged words"
    formalisms = ("supertags",)
    layouts = tuple(SUPERTAGGED)
    default_layout = "six bars"

    def build(self, line: int, source: str) -> Sentence:
        sentence = super().build(line, source)
        from_end = -4 if self.layout == "six bars" else -2  # since a word may have a bar in it
        tokens = tokens_of(unquoted(source))
        sentence.tags["pos"] = [token.split("|")[from_end] or "_" for token in tokens]
        return sentence


def tagged_sentence(
    reader: Reader[Sentence], line: int, source: str, pairs: list[tuple[str, str]]
) -> Sentence:
    """Return the sentence of some words, each paired with its tag."""
    words, tags = zip(*pairs)
    return reader.sentence(line, source, list(words), tags={"xpos": list(tags)})


def unquoted(line: str) -> str:
    """Return a sentence without the quotes that a spreadsheet puts around it."""
    return ONE_CELL.cells(line)[0] if line.startswith('"') and QUOTED.fullmatch(line) else line
