"""Semantic roles as bracketed columns: CoNLL-2005 props, and both layouts of `gold_conll`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import itemgetter

from misparse.core.memo import memo
from misparse.core.model import Bracket, Sentence, Span
from misparse.core.notes import Note
from misparse.core.read.reader import RUNS_ON, Malformed, Reader, blocks, without_spaces_alone

CELL = re.compile(r"((?:\([^\s()*]+)*)\*((?:[^\s()*]*\))*)")
COMMENT = re.compile(r"#(?:begin|end) document|```|# \S+ (?![*(])")
FIRST = re.compile(r"\S+\s+\d+\s+0\s")
NO_WORD = "[WORD]"  # in a skeleton file


class PropsReader(Reader):
    title = "semantic roles"
    formalisms = ("roles",)
    separator = "\n\n"
    boundary = r"\n\n\n*(?=\S)"

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        rows = [line.split() for line in head.split("\n")[:2000] if not COMMENT.match(line)]
        rows = [row for row in rows if row]
        typical = next((row for row in rows if any(c.startswith("(V*") for c in row)), None)
        typical = typical or max(rows, key=len, default=["-"])
        self.is_conll = len(typical) > 7 and typical[1].isdigit() and typical[2].isdigit()
        # CoNLL-2012 has a word sense where PropBank has its first role.
        self.is_2012 = self.is_conll and len(typical) > 11 and "*" not in typical[8]
        if self.is_conll:
            self.lemma, self.roles = 6, slice(11, -1) if self.is_2012 else slice(8, None)
        else:
            starred = next(n for n, cell in enumerate([*typical[::-1], ""]) if "*" not in cell)
            self.lemma = max(len(typical) - starred - 1, 0)
            self.roles = slice(self.lemma + 1, None)
        self.word = 3 if self.is_conll else 0
        self.has_words = self.lemma > 0 and typical[self.word] != NO_WORD

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        for line, block in blocks(map(without_spaces_alone, chunks), self.first_line):
            rows = block.split("\n")
            while rows and (COMMENT.match(rows[0]) or self._is_title(rows, line)):
                line, rows = line + 1, rows[1:]
            while rows and COMMENT.match(rows[-1]):
                rows.pop()
            # Word numbers show where an empty line is missing.
            firsts = [n for n, row in enumerate(rows) if FIRST.match(row)] if self.is_conll else []
            for start, end in pairwise(sorted({0, *firsts, len(rows)})):
                if start:
                    self.notes.add([Note(self.path, line + start, RUNS_ON)])
                yield self.parse(line + start, "\n".join(rows[start:end]))

    def _is_title(self, rows: list[str], line: int) -> bool:
        """Only above the first sentence; elsewhere such a row makes its sentence malformed."""
        fields = rows[0].split()
        if is_title := line < 4 and "*" not in rows[0] and "-" not in fields:
            self.pass_over(line)
        return is_title

    def build(self, line: int, source: str) -> Sentence:
        rows = list(map(str.split, source.split("\n")))
        width = max(len(rows[0]), self.roles.start)
        if set(map(len, rows)) != {width}:
            down, row = next((down, row) for down, row in enumerate(rows) if len(row) != width)
            raise Malformed(f"the row has {len(row)} columns, not {width}", down)
        columns = list(zip(*rows))
        lemmas = columns[self.lemma]
        senses = self._senses(columns)
        marked = [word for word, sense in enumerate(senses) if sense != "-"]
        roles = columns[self.roles]
        if not self.is_conll and len(marked) != len(roles):
            raise Malformed(f"there are {len(marked)} predicates for {len(roles)} columns of roles")
        tags = {"lemma": ["_"] * len(rows), "sense": ["_"] * len(rows)}
        spans = []
        for number, column in enumerate(roles):
            pieces = sorted(read_column(column), key=itemgetter(1))
            anchor = predicate_of(pieces, senses) if self.is_conll else marked[number]
            tags["lemma"][anchor], tags["sense"][anchor] = lemmas[anchor], senses[anchor]
            spans += arguments(pieces, anchor)
        if self.is_conll or self.lemma > 2:
            tags["xpos"] = list(columns[self.word + 1])
        if not self.has_words:
            return self.standoff(line, source, {}, len(rows), tags=tags, spans=spans)
        return self.sentence(line, source, list(columns[self.word]), tags=tags, spans=spans)

    def _senses(self, columns: list[tuple[str, ...]]) -> Sequence[str]:
        """Each predicate's roleset or, in a props file, its lemma; and `-` for other words."""
        if self.is_2012:
            return [n if n == "-" else f"{lemma}.{n}" for lemma, n in zip(columns[6], columns[7])]
        return columns[self.lemma + self.is_conll]


@memo
def read_cell(cell: str) -> tuple[list[str], int]:
    """The labels that open here, and how many close; -1 if it is no cell."""
    found = CELL.fullmatch(cell)
    return (found[1].split("(")[1:], found[2].count(")")) if found else ([], -1)


def read_column(column: Sequence[str]) -> list[Bracket]:
    pieces: list[Bracket] = []
    opened: list[tuple[str, int]] = []
    for word, cell in enumerate(column):
        if cell == "*":
            continue
        labels, closers = read_cell(cell)
        if closers < 0:
            raise Malformed(f"{cell[:20]!r} is no cell such as (A0* or *)", word)
        for label in labels:
            opened.append((label, word))
        while closers:
            if not opened:
                raise Malformed("a bracket closes no argument", word)
            label, start = opened.pop()
            pieces.append((label, start, word + 1))
            closers -= 1
    if opened:
        raise Malformed(f"the argument {opened[-1][0][:20]} is never closed", opened[-1][1])
    return pieces


def predicate_of(pieces: Sequence[Bracket], senses: Sequence[str]) -> int:
    """A lemma does not make a predicate, so each column's is looked for under its V."""
    words = [w for label, start, end in pieces if label in ("V", "C-V") for w in range(start, end)]
    if not words:
        raise Malformed("a column of roles has no (V*)")
    return next((word for word in words if senses[word] != "-"), words[0])


def arguments(pieces: Iterable[Bracket], anchor: int) -> list[Span]:
    """C-X continues the last X before it. With none, it is an X itself."""
    spans: list[Span] = []
    last: dict[str, int] = {}
    for label, start, end in pieces:
        role = label.removeprefix("C-")
        if role != label and role in last:
            first = spans[last[role]]
            # A piece inside the one before it only cuts that in two.
            gap = min(first.end, start), start
            spans[last[role]] = first._replace(end=max(end, first.end), gaps=(*first.gaps, gap))
        else:
            last[role] = len(spans)
            spans.append(Span(role, start, end, (), anchor))
    return spans
