"""Formats of trees that are read by way of Penn brackets."""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import groupby

from misparse.core.formats.penn.escaping import escaped, unclosed
from misparse.core.formats.penn.patterns import SINICA
from misparse.core.formats.penn.reader import PennReader
from misparse.core.formats.reader import Malformed, Reader, lines_of
from misparse.core.model.items import Span
from misparse.core.model.sentence import Fault, Sentence

SWAP_BRACKETS = str.maketrans("()[]", "[]()")
SINICA_TOKEN = re.compile(r"([^()|]++)(\()?|\)")


class PennVariantReader(Reader):
    """Has a PennReader read the text as `to_penn` gives it, and then finishes each tree."""

    composes = False

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.penn = PennReader(path, self.to_penn(head))

    def to_penn(self, text: str) -> str:
        return text

    def finish(self, tree: Sentence) -> Sentence:
        return tree

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        return map(self.finish, self._penn().read(map(self.to_penn, chunks)))

    def build(self, line: int, source: str) -> Sentence:
        return self.finish(self._penn().build(line, self.to_penn(source)))

    def _penn(self) -> PennReader:
        penn = copy(self.penn)
        penn.notes, penn.first_line = self.notes, self.first_line
        penn.repair, penn.formalism = self.repair, self.formalism
        return penn


class SquareReader(PennVariantReader):
    """`[S [NP the net] [VP tore]]`, with or without tags, and with qtree's `[.S` too."""

    title = "trees in square brackets"
    formalisms = ("penn", "discontinuous")

    def to_penn(self, text: str) -> str:
        return text.translate(SWAP_BRACKETS)

    def finish(self, tree: Sentence) -> Sentence:
        tree.source = tree.source.translate(SWAP_BRACKETS)
        tree.words = [escaped(word.translate(SWAP_BRACKETS)) for word in tree.words]
        tree.brackets = [(undotted(label), start, end) for label, start, end in tree.brackets]
        tree.tags = {layer: list(map(undotted, tags)) for layer, tags in tree.tags.items()}
        return tree


def undotted(label: str) -> str:
    return label.removeprefix(".") or label


class DiscbracketReader(PennVariantReader):
    """Each word is written `index=word`, so a phrase's words need not be neighbours.

    The phrases are kept in `spans`, which can have gaps, and not in `brackets`.
    """

    title = "discontinuous trees"
    formalisms = ("discontinuous",)

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.boundary = self.penn.boundary

    def finish(self, tree: Sentence) -> Sentence:
        if tree.problem:
            return tree
        try:
            places = indices(tree.words)
        except Malformed as malformed:
            return self.broken(tree.line, tree.source, malformed)
        order = sorted(range(len(places)), key=places.__getitem__)
        tree.words = [tree.words[leaf].partition("=")[2] for leaf in order]
        tree.tags = {"xpos": [tree.tags["xpos"][leaf] for leaf in order]}
        tree.spans = [span_over(label, places[start:end]) for label, start, end in tree.brackets]
        tree.brackets, tree.empty_nodes = (), ()
        return tree


def indices(leaves: list[str]) -> list[int]:
    """Each leaf's place in the sentence. Indices may skip numbers, as where traces had some."""
    written = []
    for leaf in leaves:
        index, _, word = leaf.partition("=")
        if not word or not index.isdecimal() or len(index) > 9:
            raise Malformed(f"{leaf[:40]!r} should be an index and a word, as in 0=word")
        written.append(int(index))
    places = {index: place for place, index in enumerate(sorted(written))}
    if len(places) < len(written):
        raise Malformed("two words have the same index")
    return [places[index] for index in written]


def span_over(label: str, words: list[int]) -> Span:
    pieces = []
    for _, run in groupby(enumerate(sorted(words)), lambda each: each[1] - each[0]):
        neighbours = [word for _, word in run]
        pieces.append((neighbours[0], neighbours[-1] + 1))
    return Span.of(label, pieces, None)


class SinicaReader(Reader):
    """`#1:1.[7] S(agent:NP(Head:Nh:word)|Head:VA4:word)#。(PERIODCATEGORY)`, a tree to a line.

    A phrase's role becomes its function tag. The punctuation after `#` is outside the tree.
    """

    title = "Sinica trees"
    formalisms = ("penn", "discontinuous")
    composes = False
    boundary = r"\n(?=#\d)"

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.penn = PennReader(path, "")

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        for number, line in lines_of(chunks, self.first_line):
            if re.match(r"#\d+:|" + SINICA, line.strip()):
                yield self.parse(number, line.strip())
            else:
                self.pass_over(number, line)

    def build(self, line: int, source: str) -> Sentence:
        name, _, text = source.partition(" ") if source.startswith("#") else ("", "", source)
        if ")#" in text:
            text = text[: text.rindex(")#") + 1]
        if unclosed(text) and not self.repair:
            raise Malformed("the tree's brackets do not balance", fault=Fault.UNBALANCED)
        penn = copy(self.penn)
        penn.repair, penn.formalism = self.repair, self.formalism
        tree = penn.build(line, " ".join(map(sinica_node, SINICA_TOKEN.finditer(text))) or "()")
        tree.name = name.removeprefix("#") or None
        return tree


def sinica_node(token: re.Match[str]) -> str:
    """As Penn writes it: `role:LABEL(`, which opens a phrase, `role:TAG:word`, or `)`."""
    if token[0] == ")":
        return ")"
    fields = token[1].strip().split(":")
    if token[2]:
        return "(" + "-".join(reversed(fields))
    if len(fields) < 2:
        raise Malformed(f"{token[1][:40]!r} should be a role, a tag and a word")
    return f"({fields[-2]} {fields[-1]})"
