"""PropBank's pointers, resolved against the trees that they point into."""

import re
from collections.abc import Iterable, Iterator
from glob import escape
from itertools import accumulate, groupby, islice
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from misparse.core.formats.cells import Table
from misparse.core.formats.penn.notations import TRACE
from misparse.core.formats.penn.reader import PennReader
from misparse.core.formats.reader import Malformed, Reader, lines_of
from misparse.core.formats.records import unwrapped
from misparse.core.formats.surroundings import flattened, is_markup
from misparse.core.model.items import Span
from misparse.core.model.sentence import Sentence, Standoff
from misparse.core.model.tree import Node, build
from misparse.core.support.notes import InputError, Note
from misparse.core.support.source import Source
lazy from misparse.core.formats.roles.patch_pointers import rewrite
lazy from misparse.core.model.correction import Correction

START = re.compile(r"\s*+(?:(\S++)\s++)??(\d{1,9})\s++(\d{1,9})\s++(?!\d+\s)")
POINTER = re.compile(r"\d:\d++-(?:rel|ARG|LINK|A[\dM])")
ARGUMENT = re.compile(r"(\d{1,9}:\d{1,9}(?:[*,;]\d{1,9}:\d{1,9})*)-([^\s=]+)\S*")
# After the annotator's name: the frame file, which PropBank I lacks, and the roleset.
ROLESET = re.compile(
    r"^\s++(?:\S++\s++)??\d++\s++\d++\s++[^\d\s]\S*+\s++"
    r"(?:(?P<file>\S+?)(?:-[a-z])?\s++(?:\S++\s++)*?)??(?P<roleset>\S++)(?<=\.[\dA-Z]{2})\s"
)


class Line(NamedTuple):
    number: int
    predicate: int  # a terminal, traces counted
    text: str  # without any quotes or backticks around it
    source: str


class PointerReader(Reader):
    title = "PropBank pointers"
    formalisms = ("roles",)

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.table = Table.of(head)

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        """A sentence for every tree, with or without propositions. The lines need not be sorted."""
        files: dict[str, dict[int, list[Line]]] = {}
        for number, source in lines_of(chunks, self.first_line):
            text = self._bare(source)
            if not POINTER.search(text) or is_markup(text):
                self.pass_over(number, text)
            elif start := START.match(text):
                trees = files.setdefault(start[1] or Path(self.path).name, {})
                line = Line(number, int(start[3]), text, source)
                trees.setdefault(int(start[2]), []).append(line)
            else:
                cause = "the line does not start with a file, a tree's number and a word's"
                raise InputError(Note(self.path, number, cause))
        for name, trees in files.items():
            yield from self._sentences(name, trees)

    def build(self, line: int, source: str) -> Sentence:
        reader, tree = self.tree_of(line, source)
        lines = []
        for number, row in enumerate(source.split("\n"), line):
            if start := START.match(text := self._bare(row)):
                lines.append(Line(number, int(start[3]), text, row))
        return self._resolve(reader, tree, lines, line, source)

    def patch(self, sentence: Sentence, correction: Correction, file_text: str = "") -> str:
        return rewrite(sentence.source, correction, sentence, self)

    def tree_of(self, line: int, source: str) -> tuple[PennReader, Sentence]:
        """Return the tree that a sentence's lines point into, with its reader."""
        if not (start := START.match(self._bare(source.partition("\n")[0]))):
            raise Malformed("pointers cannot be read without their tree")
        file = self._find(start[1] or Path(self.path).name, line)
        chunks = list(flattened(file.chunks()))
        reader = PennReader(file.name, "".join(chunks[:1]))
        for tree in islice(reader.read(chunks), int(start[2]), None):
            return reader, tree
        raise Malformed(f"{file.name} has no tree {start[2]}")

    def _bare(self, row: str) -> str:
        if not self.table.is_plain(row):
            return unwrapped(self.table.plain(row))
        return row if row[:1].isalnum() and row[-1].isalnum() else unwrapped(row)

    def _sentences(self, name: str, trees: dict[int, list[Line]]) -> Iterator[Sentence]:
        line = min(lines[0].number for lines in trees.values())
        file = self._find(name, line)
        chunks = list(flattened(file.chunks()))
        reader = PennReader(file.name, "".join(chunks[:1]))
        for number, tree in enumerate(reader.read(chunks)):
            lines = trees.pop(number, [])
            line = lines[0].number if lines else line
            source = "\n".join(each.source for each in lines)
            try:
                yield tree if tree.problem else self._resolve(reader, tree, lines, line, source)
            except Malformed as fault:
                yield self.broken(line, source, fault)
        for number, lines in trees.items():
            raise InputError(Note(self.path, lines[0].number, f"{file.name} has no tree {number}"))

    def _find(self, name: str, line: int) -> Source:
        """By base name, since the path in a pointer is that of somebody else's disk."""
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
                if (
                    len(paths) == 1 and suffix != Path(self.path).suffix
                ):  # of two, either may be meant
                    return Source(str(paths[0].resolve()))
        cause = f"cannot find the trees of {name}; give their file or folder with --text"
        raise InputError(Note(self.path, line, cause))

    def _resolve(
        self, reader: PennReader, tree: Sentence, lines: list[Line], line: int, source: str
    ) -> Sentence:
        traced = reader.with_traces(tree)
        leaves = [Node(tag, n, n + 1) for n, tag in enumerate(traced.tags["xpos"])]
        build(leaves, traced.brackets)
        numbers = list(accumulate((leaf.label != TRACE for leaf in leaves), initial=0))
        tags = {**tree.tags, "lemma": ["_"] * len(tree.words), "sense": ["_"] * len(tree.words)}
        spans = []
        for number, predicate, text, _ in sorted(lines, key=lambda each: each.predicate):
            found = ROLESET.search(f" {text}")
            roleset = found["roleset"] if found else "_"
            lemma = (found and found["file"]) or roleset.rpartition(".")[0]
            try:
                is_word = leaves[predicate].label != TRACE
                roles = resolve(text, leaves, numbers)
            except IndexError:
                raise Malformed("a pointer lies outside its tree", number - line) from None
            if is_word and tags["sense"][anchor := numbers[predicate]] == "_":  # not so in gapping
                tags["lemma"][anchor], tags["sense"][anchor] = lemma, roleset
                spans += [Span.of(label, pieces, anchor) for label, pieces in roles]
        standoff = Standoff(tree.words, counted=True)
        return self.sentence(line, source, tree.words, tags=tags, spans=spans, standoff=standoff)


def label_of(written: str) -> str:
    """PropBank I adds the preposition to a numbered role, as in ARG2-to."""
    return "V" if written == "rel" else re.sub(r"(?<=\d)-[a-z].*", "", written)


def nodes_of(pointer: str, leaves: list[Node]) -> Iterator[Node]:
    """Chains of traces, pieces and extrapositions all just add their nodes."""
    for terminal, height in re.findall(r"(\d+):(\d+)", pointer):
        node = leaves[int(terminal)]
        for _ in range(int(height)):
            if not node.parent:
                raise IndexError
            node = node.parent
        yield node


def resolve(
    text: str, leaves: list[Node], numbers: list[int]
) -> list[tuple[str, list[tuple[int, int]]]]:
    """One proposition's labels, each with its runs of words, as the CoNLL columns have them."""
    found = (ARGUMENT.fullmatch(field) for field in text.split())
    roles = [(label_of(m[2]), list(nodes_of(m[1], leaves))) for m in found if m]
    linked = {node for label, nodes in roles if label == "LINK-SLC" for node in nodes}
    roles = [role for role in roles if not role[0].startswith("LINK")]
    # Where they overlap, the later wins. Direct speech yields to all, and the predicate to none.
    roles.sort(key=lambda role: (role[0] == "V", not role[0].endswith("-DSP")))
    owners: dict[int, tuple[int, str]] = {}
    for index, (label, nodes) in enumerate(roles):
        for node in nodes:
            owner = index, "R-" * (node in linked and node.label.startswith("WH")) + label
            owners.update(dict.fromkeys(range(numbers[node.start], numbers[node.end]), owner))
    runs: dict[tuple[int, str], list[tuple[int, int]]] = {}
    for held_by, run in groupby(range(numbers[-1]), owners.get):
        if held_by:
            words = list(run)
            runs.setdefault(held_by, []).append((words[0], words[-1] + 1))
    return [(label, pieces) for (_, label), pieces in runs.items()]
