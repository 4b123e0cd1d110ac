"""Reads the formats of trees that can be translated into Penn brackets."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from copy import copy

from misparse.core.formats.penn.escaping import escaped, unclosed
from misparse.core.formats.penn.format import SINICA_TREE
from misparse.core.formats.penn.reader import PennReader
from misparse.core.formats.reader import Malformed, Reader, lines_of
from misparse.core.model.items import Span
from misparse.core.model.sentence import Fault, Sentence
from misparse.core.model.shapes import SpanSentence, TreeSentence

SWAP_BRACKETS = str.maketrans("()[]", "[]()")
SINICA_TOKEN = re.compile(r"(?P<fields>[^()|]++)(?P<opens>\()?|\)")
SINICA_LINE = re.compile(rf"#\d+:|{SINICA_TREE}")  # with an id, the tree may be damaged


class PennVariantReader[S: Sentence](Reader[S]):
    """Translates a file's text for a PennReader, and then adjusts each tree that this gives."""

    composes = False

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.penn = PennReader(path, self.to_penn(head))

    def to_penn(self, text: str) -> str:
        """Return some of the file's text in Penn brackets."""
        return text

    @abstractmethod
    def finish(self, tree: TreeSentence) -> S:
        """Return a tree that was read from Penn brackets as this format means it."""

    def read(self, chunks: Iterable[str]) -> Iterator[S]:
        return map(self.finish, self._penn().read(map(self.to_penn, chunks)))

    def build(self, line: int, source: str) -> S:
        return self.finish(self._penn().build(line, self.to_penn(source)))

    def _penn(self) -> PennReader:
        """Return the PennReader, with the settings that this reader has now."""
        penn = copy(self.penn)
        penn.notes, penn.first_line = self.notes, self.first_line
        penn.repair = self.repair
        return penn


class SquareReader(PennVariantReader[TreeSentence]):
    """Reads `[S [NP the net] [VP tore]]`, with or without tags, and also qtree's `[.S`."""

    title = "trees in square brackets"
    shape = TreeSentence
    formalisms = ("penn", "discontinuous")

    def to_penn(self, text: str) -> str:
        return text.translate(SWAP_BRACKETS)

    def finish(self, tree: TreeSentence) -> TreeSentence:
        tree.source = tree.source.translate(SWAP_BRACKETS)
        tree.words = [escaped(word.translate(SWAP_BRACKETS)) for word in tree.words]
        tree.brackets = [(undotted(label), start, end) for label, start, end in tree.brackets]
        tree.tags = {layer: list(map(undotted, tags)) for layer, tags in tree.tags.items()}
        return tree


def undotted(label: str) -> str:
    """Return a label without the dot that qtree puts before it."""
    return label.removeprefix(".") or label


class DiscbracketReader(PennVariantReader[SpanSentence]):
    """Reads trees whose words are written `index=word`, so that a phrase can have gaps."""

    title = "discontinuous trees"
    shape = SpanSentence
    formalisms = ("discontinuous",)

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.boundary = self.penn.boundary

    def finish(self, tree: TreeSentence) -> SpanSentence:
        if tree.problem:
            return self.failed_like(tree)
        try:
            places = indices(tree.words)
        except Malformed as malformed:
            return self.broken(tree.line, tree.source, malformed)
        order = sorted(range(len(places)), key=places.__getitem__)
        words = [tree.words[leaf].partition("=")[2] for leaf in order]
        tags = {"xpos": [tree.tags["xpos"][leaf] for leaf in order]}
        spans = [span_over(label, places[start:end]) for label, start, end in tree.brackets]
        sentence = self.sentence(tree.line, tree.source, words, tags=tags, spans=spans)
        sentence.name, sentence.notes, sentence.fault = tree.name, tree.notes, tree.fault
        return sentence


def indices(leaves: list[str]) -> list[int]:
    """Return each leaf's place in the sentence. Indices may skip the numbers that traces had."""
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
    """Return the span of some words, with a gap wherever they are not neighbours."""
    pieces: list[tuple[int, int]] = []
    for word in sorted(words):
        if pieces and pieces[-1][1] == word:
            pieces[-1] = pieces[-1][0], word + 1
        else:
            pieces.append((word, word + 1))
    return Span.of(label, pieces, None)


class SinicaReader(Reader[TreeSentence]):
    """Reads lines such as `#1:1.[7] S(agent:NP(Head:Nh:word)|Head:VA4:word)#。(PERIODCATEGORY)`.

    A phrase's role becomes its function tag, and a word's goes to the layer `role`. The punctuation
    after `#` is outside the tree.
    """

    title = "Sinica trees"
    shape = TreeSentence
    formalisms = ("penn", "discontinuous")
    composes = False
    boundary = r"\n(?=#\d)"

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.penn = PennReader(path, "")

    def read(self, chunks: Iterable[str]) -> Iterator[TreeSentence]:
        for number, line in lines_of(chunks, self.first_line):
            if SINICA_LINE.match(line.strip()):
                yield self.parse(number, line.strip())
            else:
                self.pass_over(number, line)

    def build(self, line: int, source: str) -> TreeSentence:
        name, text = "", source
        if source.startswith("#"):
            name, _, text = source.partition(" ")
        if ")#" in text:
            text = text[: text.rindex(")#") + 1]
        if unclosed(text) and not self.repair:
            raise Malformed("the tree's brackets do not balance", fault=Fault.UNBALANCED)
        penn = copy(self.penn)
        penn.repair = self.repair
        tokens = list(SINICA_TOKEN.finditer(text))
        tree = penn.build(line, " ".join(map(sinica_as_penn, tokens)) or "()")
        leaves = [token["fields"] for token in tokens if token["fields"] and not token["opens"]]
        if len(leaves) == len(tree.words):  # as they are, unless some were read as traces
            tree.tags["role"] = [":".join(leaf.strip().split(":")[:-2]) or "_" for leaf in leaves]
        tree.name = name.removeprefix("#") or None
        return tree


def sinica_as_penn(token: re.Match[str]) -> str:
    """Return the Penn text for `role:LABEL(`, which opens a phrase, `role:TAG:word` or `)`."""
    if token[0] == ")":
        return ")"
    fields = token["fields"].strip().split(":")
    if token["opens"]:
        return "(" + "-".join(reversed(fields))
    if len(fields) < 2:
        raise Malformed(f"{token['fields'][:40]!r} should be a role, a tag and a word")
    return f"({fields[-2]} {fields[-1]})"
