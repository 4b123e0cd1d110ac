"""Tagged and supertagged text: its layouts, and the reader for a sentence to a line."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from misparse.core.formats.cells import QUOTED, Table, quoted, sample, unpadded
from misparse.core.formats.reader import Malformed, Reader, lines_of
from misparse.core.formats.surroundings import between_backticks, is_markup
from misparse.core.model.items import Tag
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import InputError, Note
lazy from misparse.core.model.correction import Correction

# A word and its tag in each layout. The tag follows the last separator, so "1/2/CD" is "1/2".
LAYOUTS = {
    "tab": r"^ *+([^\t\r\n]*\S) *+\t *+([^\s]++)[ \t]*+(?=\r|$)",
    "slash": r"(?<!\S)(\S+)/([^\s/]++)(?!\S)",
    "underscore": r"(?<!\S)(\S+)_([^\s_]++)(?!\S)",
    "space": r"^ *+(?!\(\w\S*+ .*\))(\S++) ++(\S++)[ \t]*+(?=\r|$)",
}
SUPERTAGGED = {
    # Lemma, POS, chunk and entity stand between.
    "six bars": r"(?<!\S)(\S+)(?:\|[^\s|]*+){4}\|([^\s|]++)(?!\S)",
    "three bars": r"(?<!\S)(\S+)\|[^\s|]*+\|([^\s|]++)(?!\S)",
}
ONE_CELL = Table(quotes_all=True)
SEPARATORS = {"slash": "/", "underscore": "_"}
FULL_STOPS = {".", "?", "!", "。"}
CHUNK = re.compile(r"^ *+\[ [^\[\]\n]++\] *$", re.MULTILINE)  # in the Penn Treebank's .pos files
CLOSERS = ("''/", "'/''", ")/", "}/")
LEAD_IN = re.compile(r"\d+[.)\t] *|[^/_|:]*: +")  # such as "1. " or "Output: "


@cache
def pattern_of(layout: str) -> re.Pattern[str]:
    return re.compile((LAYOUTS | SUPERTAGGED)[layout], re.MULTILINE)


def tokens_of(text: str) -> list[str]:
    """Return the tokens of tagged text, without the brackets around its chunks."""
    tokens = text.split()
    return [token for token in tokens if token not in ("[", "]")] if "[" in text else tokens


def unquoted(line: str) -> str:
    """Return a sentence without the quotes that a spreadsheet puts around it."""
    return ONE_CELL.cells(line)[0] if line.startswith('"') and QUOTED.fullmatch(line) else line


def fits(layout: str, line: str) -> bool:
    if layout in ("tab", "space"):
        return bool(pattern_of(layout).match(line))
    return all(map(pattern_of(layout).fullmatch, tokens_of(line)))


def tagged_part(layout: str, line: str) -> str:
    """Return a line of tagged words without the backticks or the lead-in that it may have."""
    inside = between_backticks(line)
    if inside and fits(layout, inside) and not inside.startswith(("/", "_", "|")):
        return inside
    lead_in = LEAD_IN.match(line)
    rest = line[lead_in.end() :] if lead_in else ""
    return rest if rest.strip() and fits(layout, rest) else line


def is_surrounding(line: str) -> bool:
    """Return whether a line is markup, and not a word such as `#` or `%` with its tag."""
    has_tag = "\t" in line.strip() or len(line.split()) == 2 or line[1:2] in ("/", "_", "|")
    return is_markup(line) and (not has_tag or line.rstrip().endswith(">"))


def layout_of(head: str, layouts: Iterable[str] = LAYOUTS, least: float = 0.5) -> str | None:
    """The layout that most lines have, if over the `least` share do.

    Two lines with spaces could be any prose.
    """
    lines = [line for line in sample(head) if line.strip() and not is_surrounding(line)]

    def has(layout: str, line: str) -> bool:
        if fits(layout, line):
            return True
        return layout not in ("tab", "space") and tagged_part(layout, line) != line

    counts = {layout: sum(has(layout, line) for line in lines) for layout in layouts}
    if 3 * counts.get("tab", 0) > len(lines) or 3 * counts.get("slash", 0) > len(lines):
        counts.pop("space", 0)  # short lines of prose fit that too
    best = max(counts, key=counts.__getitem__)
    if best == "space":
        is_tree = sum(line.lstrip().startswith("(") for line in lines) > len(lines) / 2
        return best if counts[best] > max(len(lines) / 2, 2) and not is_tree else None
    return best if counts[best] > len(lines) * least else None


class TaggedReader(Reader):
    """A sentence to a line or, in the Penn Treebank's .pos files, a chunk to a line."""

    title = "tagged words"
    formalisms: tuple[str, ...] = ("tags",)
    composes = False
    boundary = r"\n\n*(?=\S)"
    layouts = {name: LAYOUTS[name] for name in SEPARATORS}  # noqa: RUF012

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.layout = layout_of(head, self.layouts, least=0) or min(self.layouts, key=len)
        self.pattern = pattern_of(self.layout)
        self.in_chunks = 10 * len(CHUNK.findall(head)) > head.count("\n")
        if self.in_chunks:
            self.separator, self.boundary = "\n\n", r"\./\. *\n\n+(?=[\w\[=])"
        if self.layout in SEPARATORS:
            self._check_fields(head, SEPARATORS[self.layout])

    def _check_fields(self, head: str, separator: str) -> None:
        """Refuse text such as word_TAG_head, whose last field would be scored as its tag."""
        longer = [
            (number, found)
            for number, line in enumerate(head.split("\n")[:500], 1)
            for found in self.pattern.finditer(line)
            if separator in found[1].strip(separator)
        ]
        words = len(self.pattern.findall("\n".join(head.split("\n")[:500])))
        numbered = [each for each in longer if each[1][2].isdigit()]
        if 3 * len(numbered) > words or (4 * len(longer) > 3 * words and words > 3):
            number, found = (numbered or longer)[0]
            cause = (
                f"{found[0][:40]!r} has more fields than word{separator}TAG, as most words here do"
            )
            raise InputError(Note(self.path, number, f"{cause}, so its last is no tag"))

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
        if tokens and 2 * tagged >= len(tokens) and not is_surrounding(text):
            return text
        self.pass_over(number, line)
        return ""

    def _read_chunks(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        """One empty line ends no sentence between two chunks, or before a closing quote."""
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
                first = first if block else number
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
        words, tags = map(list, zip(*pairs))
        return self.sentence(line, source, words, tags={"xpos": tags})

    def patch(self, sentence: Sentence, correction: Correction, file_text: str = "") -> str:
        tags = {item.word: item.label for item in correction.add if isinstance(item, Tag)}
        return self.retag(sentence.source, tags)

    def retag(self, text: str, tags: dict[int, str]) -> str:
        """A sentence's text with some of its words given other tags."""
        if unquoted(text) != text:
            return quoted(self.retag(unquoted(text), tags))
        for word, match in reversed(list(enumerate(self.pattern.finditer(text)))):
            text = text[: match.start(2)] + tags.get(word, match[2]) + text[match.end(2) :]
        return text


class SupertagReader(TaggedReader):
    title = "supertagged words"
    formalisms = ("supertags",)
    layouts = SUPERTAGGED
