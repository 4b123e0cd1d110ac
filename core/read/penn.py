"""Penn Treebank brackets, one tree to a line or indented."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator

from misparse.core.memo import memo
from misparse.core.model import Bracket, EmptyNode, Sentence
from misparse.core.notes import Note
from misparse.core.read.reader import Malformed, Reader, lines_of

TRACE = "-NONE-"
SPACE = " \t\n\r\f\v"  # other spaces, such as the thin one, occur inside words
MARKUP = ("<", "#", "*x*", "%", ";;", "/*", "*/", "/~*", "*~/", "//", "```", "~~~")
NO_PARSE = re.compile(r"[\s(]*(?:TOP|ROOT|S1)?[\s()]*")
BARE_BRACKET = re.compile(r"(\([^\s()]+ )([()]|[^\s()]+\([^\s()]*\)[^\s()]*|\([^\s()]+\))\)")
ID_NODE = re.compile(r"\)\s*\(ID [^\s()]+\)\s*\)\s*$", re.MULTILINE)
TREE_START = re.compile(r"\([^\s()]*\s*\(")


class PennReader(Reader):
    title = "Penn trees"
    formalisms = ("penn",)
    composes = False

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.flush_left = lost_indentation(head)
        # CorpusSearch's names and editorial comments are no words. Elsewhere ID may be a tag.
        self.empty = {TRACE, "ID", "CODE"} if ID_NODE.search(head) else {TRACE}
        self.boundary = "" if self.flush_left else r"\n(?=\()"

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        for line, source in self._blocks(chunks):
            tree = self.parse(line, source)
            if tree.brackets and tree.brackets[-1][1] > 0:
                yield from self._split_forest(tree)
            else:
                yield tree

    def build(self, line: int, source: str) -> Sentence:
        try:
            return self._build(line, source, source, self.empty)
        except Malformed as fault:
            if NO_PARSE.fullmatch(source):
                raise Malformed("the tree is empty") from None
            try:
                tree = self._build(line, source, BARE_BRACKET.sub(escape, source), self.empty)
            except Malformed:
                raise fault from None
            tree.notes = [Note(self.path, line, "round brackets in words read as -LRB- and -RRB-")]
            return tree

    def with_traces(self, tree: Sentence) -> Sentence:
        """The same tree with its traces as words."""
        text = BARE_BRACKET.sub(escape, tree.source) if tree.notes else tree.source
        return self._build(tree.line, tree.source, text, empty=())

    def _build(self, line: int, source: str, text: str, empty: Container[str]) -> Sentence:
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
                if label in empty:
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
        tree = Sentence(self.path, line, source, words, {"xpos": tags}, brackets)
        tree.empty_nodes, tree.formalism = traces, self.formalism
        if traces and traces[-1].tag == "ID":
            tree.name = traces[-1].form
        return tree

    def _blocks(self, chunks: Iterable[str]) -> Iterator[tuple[int, str]]:
        """Each tree's text. Layout ends a tree too, so a broken one does not swallow the next."""
        block: list[str] = []
        first = margin = depth = 0
        for number, line in lines_of(chunks, self.first_line):
            text = line.lstrip()
            indent = len(line) - len(text)
            if block and line.startswith("(") and not self.flush_left:
                yield first, "\n".join(block).strip()  # as most do, with no brackets to count
                block = []
            elif block:
                depth += block[-1].count("(") - block[-1].count(")")
                if not text.startswith("("):
                    goes_on = text.startswith(")") or (depth > 0 and not text.startswith(MARKUP))
                elif depth > 0:
                    goes_on = indent > margin or self.flush_left
                else:  # an unescaped bracket in a word can close an indented tree early
                    goes_on = indent > margin + 1 and len(block) > 1
                if not goes_on:
                    yield first, "\n".join(block).strip()
                    block = []
            if not block:
                if not text.startswith("("):
                    line = self._drop_prose(number, text)
                    if not line:
                        continue
                first, margin, depth = number, indent, 0
            block.append(line)
        if block:
            yield first, "\n".join(block).strip()

    def _drop_prose(self, number: int, text: str) -> str:
        """What is left of a line without its title, log message or sentence number."""
        if not text or text.startswith(MARKUP):
            return ""
        self.notes.add([Note(self.path, number, "text outside a tree is passed over")])
        tree = TREE_START.search(text)
        return text[tree.start() :] if tree else ""

    def _split_forest(self, forest: Sentence) -> list[Sentence]:
        """Trees that share a line, unless they look like the fragments of one parse."""
        trees = []
        depth = start = 0
        line = forest.line
        for bracket in re.finditer(r"[()]\s*", forest.source):
            depth += 1 if bracket[0][0] == "(" else -1
            if depth == 0:
                source = forest.source[start : bracket.end()]
                trees.append(self.parse(line, source.strip()))
                line += source.count("\n")
                start = bracket.end()
        roots = {tree.brackets[-1][0] if tree.brackets else None for tree in trees}
        return trees if len(roots) == 1 and None not in roots else [forest]


@memo
def read_node(text: str) -> tuple[str, str, int]:
    """Label, word and the number of phrases closed, for the text between two opening brackets."""
    inside, closed, after = text.partition(")")
    inside = inside.strip(SPACE)
    label, _, word = inside.replace("\t", " ").replace("\n", " ").partition(" ")
    if stray := after.replace(")", "").strip() or (word if not closed else ""):
        raise Malformed(f"{stray.strip()[:40]!r} stands outside any (TAG word) pair")
    if closed and not word:
        raise Malformed(f"({label[:40]}) should hold a tag and a word")
    return label, word.lstrip(SPACE), after.count(")")


def escape(leaf: re.Match[str]) -> str:
    return leaf[1] + leaf[2].replace("(", "-LRB-").replace(")", "-RRB-") + ")"


def lost_indentation(head: str) -> bool:
    """Whether trees run over several lines that all start at the margin, as in pasted text."""
    lines = [line for line in head.split("\n") if line.lstrip().startswith("(")]
    if not lines or not all(line.startswith("(") for line in lines):
        return False
    unbalanced = sum(line.count("(") != line.count(")") for line in lines)
    commonest_start = max(Counter(line.split()[0] for line in lines).values())
    return unbalanced > len(lines) / 4 and commonest_start < len(lines) / 2
