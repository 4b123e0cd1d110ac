"""Tagged text: a word and its tag to a line, or a sentence to a line as word/TAG or word_TAG."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from misparse.core.model import Sentence
from misparse.core.notes import Note, Notes
from misparse.core.read.reader import Malformed, Reader

# A word and its tag in each layout. The tag follows the last separator, so "1/2/CD" is "1/2".
LAYOUTS = {
    "tab": r"^ *([^\t\r\n]*\S) *\t *([^\s]+)[ \t]*(?=\r|$)",
    "slash": r"(\S+)/([^\s/]+)(?!\S)",
    "underscore": r"(\S+)_([^\s_]+)(?!\S)",
    "space": r"^ *(?!\(\w\S* .*\))(\S+) +(\S+)[ \t]*(?=\r|$)",
}
PATTERNS = {name: re.compile(pattern, re.MULTILINE) for name, pattern in LAYOUTS.items()}
PASSED_OVER = re.compile(r"```|#+ \S+ .|<[^\s>]+( [^>]*)?>\s*$")  # fences, comments, markup


def fits(layout: str, line: str) -> bool:
    pattern = PATTERNS[layout]
    if layout in ("tab", "space"):
        return bool(pattern.match(line))
    return len(pattern.findall(line)) == len(line.split())


def layout_of(head: str) -> str | None:
    """The layout that most lines have. Two lines with spaces could be any prose."""
    lines = [
        line for line in head.split("\n")[:500] if line.strip() and not PASSED_OVER.match(line)
    ]
    counts = {layout: sum(fits(layout, line) for line in lines) for layout in LAYOUTS}
    best = max(counts, key=counts.__getitem__)
    is_tree = sum(line.lstrip().startswith("(") for line in lines) > len(lines) / 2
    enough = counts[best] > max(len(lines) / 2, 2 * (best == "space"))
    return best if enough and not (is_tree and best == "space") else None


class TaggedReader(Reader):
    title = "tagged words"

    def __init__(self, path: str, head: str, notes: Notes) -> None:
        super().__init__(path, head, notes)
        self.layout = layout_of(head) or "tab"
        self.pattern = PATTERNS[self.layout]
        self.in_columns = self.layout in ("tab", "space")
        self.separator = "\n\n" if self.in_columns else "\n"

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        block: list[str] = []
        started = False
        lines = (line for chunk in chunks for line in chunk[:-1].split("\n"))
        for number, line in enumerate(chain(lines, [""]), 1):
            is_data = bool(line.strip())
            if is_data and (not started or line[0] in "`#<") and not fits(self.layout, line):
                is_data = started and not PASSED_OVER.match(line)
                if not started and not PASSED_OVER.match(line):
                    self.notes.add(
                        [Note(self.path, number, "text before the first word is passed over")]
                    )
            if block and not (is_data and self.in_columns):
                yield self.parse(number - len(block), "\n".join(block))
                block = []
            if is_data:
                started = True
                block.append(line)

    def parse(self, line: int, source: str) -> Sentence:
        pairs = self.pattern.findall(source)
        if len(pairs) != (source.count("\n") + 1 if self.in_columns else len(source.split())):
            parts = source.split("\n") if self.in_columns else source.split()
            at, part = next((n, p) for n, p in enumerate(parts) if not fits(self.layout, p))
            fault = Malformed(f"{part[:40]!r} is not one word and its tag", at * self.in_columns)
            return self.broken(line, source, fault)
        words, tags = map(list, zip(*pairs))
        return Sentence(self.path, line, source, words, {"xpos": tags})

    def retag(self, text: str, tags: dict[int, str]) -> str:
        """A sentence's text with some of its words given other tags."""
        for word, match in reversed(list(enumerate(self.pattern.finditer(text)))):
            text = text[: match.start(2)] + tags.get(word, match[2]) + text[match.end(2) :]
        return text
