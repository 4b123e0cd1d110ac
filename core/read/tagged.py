"""Tagged text: a word and its tag to a line, or a sentence to a line as word/TAG or word_TAG.

Supertagged text and lists of labelled items are tagged text too.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from misparse.core.model import Sentence
from misparse.core.notes import Note
from misparse.core.read.reader import Malformed, Reader, lines_of

# A word and its tag in each layout. The tag follows the last separator, so "1/2/CD" is "1/2".
LAYOUTS = {
    "tab": r"^ *([^\t\r\n]*\S) *\t *([^\s]+)[ \t]*(?=\r|$)",
    "slash": r"(\S+)/([^\s/]+)(?!\S)",
    "underscore": r"(\S+)_([^\s_]+)(?!\S)",
    "space": r"^ *(?!\(\w\S* .*\))(\S+) +(\S+)[ \t]*(?=\r|$)",
}
SUPERTAGGED = {
    "six bars": r"(\S+)(?:\|[^\s|]*){4}\|([^\s|]+)(?!\S)",  # lemma, POS, chunk and entity between
    "three bars": r"(\S+)\|[^\s|]*\|([^\s|]+)(?!\S)",
}
FULL_STOPS = {".", "?", "!", "。"}
ITEM = re.compile(r" *([^\t]*\S) *\t *([^\t]*\S)\s*")
QUOTED_ITEM = re.compile(r'"([^\t]+)"\t"([^\t]+)"\s*')  # as a spreadsheet may save it
PASSED_OVER = re.compile(r"```|#+ \S+ .|<[^\s>]+( [^>]*)?>\s*$")  # fences, comments, markup


@cache
def pattern_of(layout: str) -> re.Pattern[str]:
    return re.compile((LAYOUTS | SUPERTAGGED)[layout], re.MULTILINE)


def fits(layout: str, line: str) -> bool:
    if layout in ("tab", "space"):
        return bool(pattern_of(layout).match(line))
    return all(map(pattern_of(layout).fullmatch, line.split()))


def is_one_label_an_item(head: str) -> bool:
    """Two columns with nothing that ends a sentence, and unlike one sentence's tags."""
    lines = [line for line in head.rstrip().split("\n")[:500] if not PASSED_OVER.match(line)]
    items = [item for item in map(ITEM.fullmatch, lines) if item]
    if "" in lines or len(items) <= len(lines) / 2 or any(i[1] in FULL_STOPS for i in items):
        return False
    return len(items) > 200 or 2 * sum(bool(re.search("[a-z0-9 ]", i[2])) for i in items) > len(
        items
    )


def layout_of(head: str, layouts: Iterable[str] = LAYOUTS) -> str | None:
    """The layout that most lines have. Two lines with spaces could be any prose."""
    lines = [
        line for line in head.split("\n")[:500] if line.strip() and not PASSED_OVER.match(line)
    ]
    counts = {layout: sum(fits(layout, line) for line in lines) for layout in layouts}
    best = max(counts, key=counts.__getitem__)
    is_tree = sum(line.lstrip().startswith("(") for line in lines) > len(lines) / 2
    enough = counts[best] > max(len(lines) / 2, 2 * (best == "space"))
    return best if enough and not (is_tree and best == "space") else None


class TaggedReader(Reader):
    title = "tagged words"
    formalisms: tuple[str, ...] = ("tags",)
    composes = False
    layouts = LAYOUTS

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.layout = layout_of(head, self.layouts) or min(self.layouts, key=len)
        self.pattern = pattern_of(self.layout)
        self.in_columns = self.layout in ("tab", "space")
        self.separator = "\n\n" if self.in_columns else "\n"
        self.boundary = self.separator + r"\n*(?=\S)"

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        block: list[str] = []
        started = False
        for number, line in lines_of(chain(chunks, ["\n"]), self.first_line):
            is_data = bool(line.strip())
            if is_data and (not started or line[0] in "`#<") and not fits(self.layout, line):
                is_data = started and not PASSED_OVER.match(line)
                if not started and not PASSED_OVER.match(line):
                    self.notes.add(
                        [Note(self.path, number, "text before the first word is passed over")]
                    )
            # A file with no empty lines is cut at full stops, so that it stays within the limit.
            runs_on = len(block) > 1000 and block[-1].split()[0] in FULL_STOPS
            if block and (runs_on or not (is_data and self.in_columns)):
                yield self.parse(number - len(block), "\n".join(block))
                block = []
            if is_data:
                started = True
                block.append(line)

    def build(self, line: int, source: str) -> Sentence:
        pairs = self.pattern.findall(source)
        if len(pairs) != (source.count("\n") + 1 if self.in_columns else len(source.split())):
            parts = source.split("\n") if self.in_columns else source.split()
            at, part = next((n, p) for n, p in enumerate(parts) if not fits(self.layout, p))
            raise Malformed(f"{part[:40]!r} is not one word and its tag", at * self.in_columns)
        words, tags = map(list, zip(*pairs))
        return self.sentence(line, source, words, tags={"xpos": tags})

    def retag(self, text: str, tags: dict[int, str]) -> str:
        """A sentence's text with some of its words given other tags."""
        for word, match in reversed(list(enumerate(self.pattern.finditer(text)))):
            text = text[: match.start(2)] + tags.get(word, match[2]) + text[match.end(2) :]
        return text


class SupertagReader(TaggedReader):
    title = "supertagged words"
    formalisms = ("supertags",)
    layouts = SUPERTAGGED


class LabelReader(Reader):
    """An item, a tab and its label to a line; or the labels alone. Each line is a sentence."""

    title = "labelled items"
    formalisms = ("labels",)
    boundary = "\n"
    has_words = False  # items are too short to be aligned by their characters

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.names_items = "\t" in head

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        for number, line in lines_of(chunks, self.first_line):
            if not self.names_items or "\t" in line:
                yield self.parse(number, line)
            elif line.strip():
                self.pass_over(number)

    def build(self, line: int, source: str) -> Sentence:
        item = ITEM.fullmatch(source)
        if item and QUOTED_ITEM.fullmatch(source):
            item = ITEM.fullmatch("\t".join(next(csv.reader([source], delimiter="\t"))))
        if not (item if self.names_items else source.strip()):
            raise Malformed("the line is not one item and its label")
        named, label = ({0: item[1]}, item[2]) if item else ({}, source.strip())
        return self.standoff(line, source, named, 1, tags={"xpos": [label]})
