"""Reads PropBank's pointers, and resolves them against the trees that they point into."""

import re
from collections.abc import Iterable, Iterator
from glob import escape
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from misparse.core.formats.penn.reader import PennReader
from misparse.core.formats.reader import Malformed, Reader, lines_of
from misparse.core.formats.records import table_of, unwrapped
from misparse.core.formats.roles.pointed_tree import PointedTree
from misparse.core.formats.surroundings import flattened, is_markup
from misparse.core.model.items import Span
from misparse.core.model.sentence import Standoff
from misparse.core.model.shapes import SpanSentence, TreeSentence
from misparse.core.support.notes import InputError, Note
from misparse.core.support.source import Source
lazy from misparse.core.formats.roles.patch_pointers import rewrite
lazy from misparse.core.model.correction import Correction

START = re.compile(
    r"\s*+(?:(?P<file>\S++)\s++)??(?P<tree>\d{1,9})\s++(?P<predicate>\d{1,9})\s++(?!\d+\s)"
)
POINTER = re.compile(r"\d:\d++-(?:rel|ARG|LINK|A[\dM])")
# After the annotator's name: the frame file, which PropBank I lacks, and the roleset.
ROLESET = re.compile(
    r"^\s++(?:\S++\s++)??\d++\s++\d++\s++[^\d\s]\S*+\s++"
    r"(?:(?P<file>\S+?)(?:-[a-z])?\s++(?:\S++\s++)*?)??(?P<roleset>\S++)(?<=\.[\dA-Z]{2})\s"
)


class Line(NamedTuple):
    """The line of one proposition."""

    number: int
    predicate: int  # a terminal, traces counted
    text: str  # without any quotes or backticks around it
    source: str


class PointerReader(Reader[SpanSentence]):
    """Reads lines such as `a.mrg 0 1 gold eat eat.01 ----- 0:1-ARG0 1:0-rel`."""

    title = "PropBank pointers"
    shape = SpanSentence
    formalisms = ("roles",)

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.table = table_of(head, START.match)

    def read(self, chunks: Iterable[str]) -> Iterator[SpanSentence]:
        """Yield a sentence for every tree, even without propositions. Lines may be in any order."""
        files: dict[str, dict[int, list[Line]]] = {}
        for number, source in lines_of(chunks, self.first_line):
            text = self._bare(source)
            if not POINTER.search(text) or is_markup(text):
                self.pass_over(number, text)
            elif start := START.match(text):
                trees = files.setdefault(start["file"] or Path(self.path).name, {})
                line = Line(number, int(start["predicate"]), text, source)
                trees.setdefault(int(start["tree"]), []).append(line)
            else:
                cause = "the line does not start with a file, a tree's number and a word's"
                raise InputError(Note(self.path, number, cause))
        for name, trees in files.items():
            yield from self._sentences(name, trees)

    def build(self, line: int, source: str) -> SpanSentence:
        reader, tree = self.tree_of(line, source)
        lines = []
        for number, row in enumerate(source.split("\n"), line):
            if start := START.match(text := self._bare(row)):
                lines.append(Line(number, int(start["predicate"]), text, row))
        return self._resolve(reader, tree, lines, line, source)

    def patch(self, sentence: SpanSentence, correction: Correction, file_text: str = "") -> str:
        return rewrite(sentence.source, correction, sentence, self)

    def tree_of(self, line: int, source: str) -> tuple[PennReader, TreeSentence]:
        """Return the tree that a sentence's lines point into, with its reader."""
        if not (start := START.match(self._bare(source.partition("\n")[0]))):
            raise Malformed("pointers cannot be read without their tree")
        file = self._find(start["file"] or Path(self.path).name, line)
        reader, parsed = read_trees(file)
        for tree in islice(parsed, int(start["tree"]), None):
            return reader, tree
        raise Malformed(f"{file.name} has no tree {start['tree']}")

    def _bare(self, row: str) -> str:
        """Return a line without the cells, quotes or backticks that have been put around it."""
        if not self.table.is_plain(row):
            return unwrapped(self.table.plain(row))
        return row if row[:1].isalnum() and row[-1].isalnum() else unwrapped(row)

    def _sentences(self, name: str, trees: dict[int, list[Line]]) -> Iterator[SpanSentence]:
        """Yield the sentences of one file of trees, given the lines that point into each tree."""
        line = min(lines[0].number for lines in trees.values())
        file = self._find(name, line)
        reader, parsed = read_trees(file)
        for number, tree in enumerate(parsed):
            lines = trees.pop(number, [])
            line = lines[0].number if lines else line
            source = "\n".join(each.source for each in lines)
            try:
                if tree.problem:
                    yield self.failed_like(tree)
                else:
                    yield self._resolve(reader, tree, lines, line, source)
            except Malformed as fault:
                yield self.broken(line, source, fault)
        for number, lines in trees.items():
            raise InputError(Note(self.path, lines[0].number, f"{file.name} has no tree {number}"))

    def _find(self, name: str, line: int) -> Source:
        """Find a file of trees by its base name, since its path is on somebody else's disk."""
        stem, given = PureWindowsPath(name).stem, self.texts
        for source in given:
            if Path(source.name).stem == stem:
                return source
        if len(given) == 1:
            return given[0]
        folder = Path(self.path).resolve().parent
        for suffix in (PureWindowsPath(name).suffix, ".mrg", ".parse"):
            for pattern in ("{}", "../*/{}"):
                paths = list(folder.glob(pattern.format(escape(stem + suffix))))
                # Of two files, either may be meant.
                if len(paths) == 1 and suffix != Path(self.path).suffix:
                    return Source(str(paths[0].resolve()))
        cause = f"cannot find the trees of {name}; give their file or folder with --text"
        raise InputError(Note(self.path, line, cause))

    def _resolve(
        self, reader: PennReader, tree: TreeSentence, lines: list[Line], line: int, source: str
    ) -> SpanSentence:
        """Build a sentence from a tree and the propositions that point into it."""
        pointed = PointedTree(reader.with_traces(tree))
        tags = {**tree.tags, "lemma": ["_"] * len(tree.words), "sense": ["_"] * len(tree.words)}
        spans = []
        for number, predicate, text, _ in sorted(lines, key=lambda each: each.predicate):
            found = ROLESET.search(f" {text}")
            roleset = found["roleset"] if found else "_"
            lemma = found["file"] if found and found["file"] else roleset.rpartition(".")[0]
            try:
                anchor = pointed.word_at(predicate)
                roles = pointed.resolve(text)
            except IndexError:
                raise Malformed("a pointer lies outside its tree", number - line) from None
            # In gapping, a predicate is a trace or has a second line.
            if anchor is not None and tags["sense"][anchor] == "_":
                tags["lemma"][anchor], tags["sense"][anchor] = lemma, roleset
                spans += [Span.of(label, pieces, anchor) for label, pieces in roles]
        standoff = Standoff(tree.words, counted=True)
        return self.sentence(line, source, tree.words, tags=tags, spans=spans, standoff=standoff)


def read_trees(file: Source) -> tuple[PennReader, Iterator[TreeSentence]]:
    """Return the reader of a file of trees, and its trees."""
    chunks = list(flattened(file.chunks()))
    reader = PennReader(file.name, chunks[0] if chunks else "")
    return reader, reader.read(chunks)
