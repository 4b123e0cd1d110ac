"""Reads Penn Treebank brackets, one tree to a line or indented."""

import re
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from itertools import islice, pairwise
lazy import csv

from misparse.core.formats.penn.escaping import (
    escaped,
    likeliest_reading,
    masked,
    readings,
    unclosed,
)
from misparse.core.formats.penn.layout import DECORATION, TreeLayout, is_prose, name_in, tree_ends
from misparse.core.formats.penn.notations import (
    NO_BREAK_SPACE,
    SPACE,
    TRACE,
    Notation,
    as_tagged,
    notation_of,
)
from misparse.core.formats.reader import Malformed, Reader, lines_of
from misparse.core.model.items import Bracket
from misparse.core.model.sentence import EmptyNode, Fault
from misparse.core.model.shapes import TreeSentence
from misparse.core.support.cache import memoize
from misparse.core.support.notes import Note
lazy from misparse.core.formats.penn.patch import rewrite
lazy from misparse.core.formats.penn.repair import Repair
lazy from misparse.core.model.correction import Correction

NO_PARSE = re.compile(r"[\s(]*+(?:TOP|ROOT|S1)?[\s()]*+")
ID_NODE = re.compile(r"\)\s*\(ID [^\s()]+\)\s*\)\s*$", re.MULTILINE)
MOST_REMARKS = 20  # between the trees of one line; each costs a pass over the rest of it
SAMPLE_TREES = 20  # from which the notation is told
SAMPLE_LENGTH = 400  # characters of each


class PennReader(Reader[TreeSentence]):
    """Reads trees. Traces go to `empty_nodes`, and phrases with no other words are left out."""

    title = "Penn trees"
    shape = TreeSentence
    formalisms = ("penn", "discontinuous")
    composes = False

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.layout = TreeLayout(head)
        self.notation = notation_of(self._sample(head))
        self.layout.bare_words = self.notation in (Notation.UNTAGGED, Notation.SLASHED)
        self.boundary = self.layout.boundary()
        # CorpusSearch's names and editorial comments are no words. Elsewhere ID may be a tag.
        self.empty_tags = {TRACE, "ID", "CODE"} if ID_NODE.search(head) else {TRACE}

    def _sample(self, head: str) -> str:
        """Return the text of the first trees, without what surrounds them."""
        blocks = self.layout.blocks(lines_of([head]), lambda _number, _text: None)
        trees = []
        for _, block in islice(blocks, SAMPLE_TREES):
            text = block[block.find("(") :][:SAMPLE_LENGTH]
            trees.append(text[: tree_ends(text)[-1]])
        return " ".join(tree for tree in trees if not is_prose(tree, ""))

    def read(self, chunks: Iterable[str]) -> Iterator[TreeSentence]:
        for line, source in self.layout.blocks(lines_of(chunks, self.first_line), self.pass_over):
            tree = self.parse(line, source)
            if is_one_tree(tree):
                yield tree
            else:
                yield from self._take_apart(line, source)

    def _take_apart(self, line: int, block: str) -> Iterator[TreeSentence]:
        """Yield the trees of a block that may hold several, or prose after them, or only prose."""
        for _ in range(MOST_REMARKS):
            if "(" not in block:  # an id, and an answer that is no tree
                yield self.parse(line, block)
                return
            ends = tree_ends(self.masked(block))
            source, rest = block[: ends[-1]], block[ends[-1] :]
            if is_prose(source, rest):
                self.pass_over(line, source)
                if len(ends) > 1:
                    source, rest = block[: ends[0]], block[ends[0] :]
            else:
                yield from self._split_forest(line, source, ends)
            line += source.count("\n")
            if rest.lstrip(" ").startswith(("\t", '"', "|", ",", ";")):  # the row's other cells
                return
            prose, block = self.layout.divide(rest.lstrip(DECORATION))
            self.pass_over(line, prose)
            if "(" not in block:
                return
            line += rest[: len(rest) - len(block)].count("\n")
        yield self.parse(line, block)

    def _split_forest(self, line: int, source: str, ends: list[int]) -> list[TreeSentence]:
        """Return the trees that share a line, or one if they look like the fragments of a parse."""
        trees = []
        first = line
        for start, end in pairwise([0, *ends]):
            text = source[start:end].lstrip()
            line += source.count("\n", start, end - len(text))
            trees.append(self.parse(line, text))
            line += text.count("\n")
        roots = {tree.brackets[-1][0] if tree.brackets else None for tree in trees}
        are_trees = len(trees) == 1 or (len(roots) == 1 and None not in roots)
        return trees if are_trees else [self.parse(first, source)]

    def masked(self, source: str) -> str:
        """Return text of the same length as a tree's, in which no word holds a bracket."""
        if self.notation:
            return source
        with suppress(Malformed):
            self._build(0, source, source[source.find("(") :], ())
            return source
        return likeliest_reading(source, masked)

    def build(self, line: int, source: str) -> TreeSentence:
        if source.startswith("(") and not self.notation:
            try:
                return self._build(line, source, source, self.empty_tags)
            except Malformed:
                pass
        return self._build_irregular(line, source, self.empty_tags)

    def patch(self, sentence: TreeSentence, correction: Correction, file_text: str = "") -> str:
        return rewrite(sentence.source, correction, sentence, self)

    def with_traces(self, sentence: TreeSentence) -> TreeSentence:
        """Return the same tree with its traces as words, and all the phrases above them."""
        if not sentence.empty_nodes and TRACE not in sentence.source:
            return sentence
        return self._build_irregular(sentence.line, sentence.source, empty_tags=())

    def _build_irregular(self, line: int, source: str, empty_tags: Container[str]) -> TreeSentence:
        """Build a tree that has an id, another notation, brackets in its words, or a fault."""
        before, bracket, after = source.partition("(")
        if not bracket:
            raise Malformed("the line has an id but no tree")
        text = bracket + after
        if before.endswith('"') and '""' in text:
            text = unquoted(text)
        if NO_PARSE.fullmatch(text):
            raise Malformed("the tree is empty")
        if self.notation:
            text = as_tagged(text, self.notation)
        try:
            tree = self._build(line, source, text, empty_tags)
        except Malformed as malformed:
            if escaped_tree := self._build_escaped(line, source, text, empty_tags):
                tree = escaped_tree
            else:
                tree = self._build_repaired(line, source, text, empty_tags, malformed)
        tree.name = name_in(before) or tree.name
        return tree

    def _build_escaped(
        self, line: int, source: str, text: str, empty_tags: Container[str]
    ) -> TreeSentence | None:
        """Build a tree whose words have round brackets, if some reading of them balances."""
        for reading in readings(text, escaped):
            with suppress(Malformed):
                tree = self._build(line, source, reading, empty_tags)
                cause = "round brackets in words read as -LRB- and -RRB-"
                tree.notes = [Note(self.path, line, cause)]
                return tree
        return None

    def _build_repaired(
        self, line: int, source: str, text: str, empty_tags: Container[str], malformed: Malformed
    ) -> TreeSentence:
        """Build a tree under --repair. Otherwise raise `malformed`, with its fault named."""
        text = likeliest_reading(text, escaped)
        malformed.fault = Fault.UNBALANCED if unclosed(text) else Fault.NOT_A_TREE
        if self.repair:
            repair = Repair(text)
            with suppress(Malformed):
                tree = self._build(line, source, repair.text(), empty_tags)
                if tree.words:
                    tree.fault = malformed.fault
                    tree.notes = [Note(self.path, line, f"repaired: {repair.summary()}", "repair")]
                    return tree
        raise malformed

    def _build(self, line: int, source: str, text: str, empty_tags: Container[str]) -> TreeSentence:
        """Build a tree from text with `(TAG word)` pairs. Leaves under `empty_tags` are traces."""
        words: list[str] = []
        tags: list[str] = []
        brackets: list[Bracket] = []
        traces: list[EmptyNode] = []
        open_phrases: list[tuple[str, int]] = []
        count = 0
        try:
            for label, word, closers in map(read_node, text.split("(")[1:]):
                if not word:
                    open_phrases.append((label, count))
                    continue
                if label in empty_tags:
                    traces.append(EmptyNode(word, label, count))
                else:
                    words.append(word)
                    tags.append(label)
                    count += 1
                while closers:
                    closers -= 1
                    label, start = open_phrases.pop()
                    if start < count:
                        brackets.append((label, start, count))
        except IndexError:
            raise Malformed("the tree has more closing brackets than opening ones") from None
        if open_phrases:
            raise Malformed(f"the tree ends with {len(open_phrases)} of its brackets still open")
        tree = TreeSentence(self.path, line, source, words, {"xpos": tags}, brackets, traces)
        if traces and traces[-1].tag == "ID":
            tree.name = traces[-1].form
        return tree


def is_one_tree(tree: TreeSentence) -> bool:
    """Return whether a well-formed tree has a bracket over all its words."""
    if not tree.brackets or tree.fault:
        return False
    _, start, end = tree.brackets[-1]
    return start == 0 and end == len(tree.words)


def unquoted(cell: str) -> str:
    """Return the content of a spreadsheet's quoted cell, given without its outer quotes."""
    try:
        return next(csv.reader([f'"{cell}"']))[0]
    except csv.Error as error:
        raise Malformed(f"the quoted cell cannot be read: {error}") from None


@memoize
def read_node(text: str) -> tuple[str, str, int]:
    """Return the label, word and number of phrases closed between two opening brackets."""
    inside, closed, after = text.partition(")")
    inside = inside.strip(SPACE) if closed else inside.strip()
    label, _, word = inside.replace("\t", " ").replace("\n", " ").partition(" ")
    if not word:
        label, _, word = label.partition(NO_BREAK_SPACE)
    stray = after.replace(")", "").strip() if closed else word
    if stray:
        raise Malformed(f"{stray.strip()[:40]!r} stands outside any (TAG word) pair")
    if closed and not word:
        raise Malformed(f"({label[:40]}) should hold a tag and a word")
    return label, word.lstrip(SPACE), after.count(")")
