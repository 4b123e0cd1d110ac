"""Semantic roles as bracketed columns: CoNLL-2005 props, and both layouts of `gold_conll`."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import itemgetter

from misparse.core.formats.cells import Table, is_markdown
from misparse.core.formats.reader import RUNS_ON, Malformed, Reader
from misparse.core.formats.records import mark_repaired, paragraphs, sentences_in, unwrapped
from misparse.core.formats.surroundings import is_markup
from misparse.core.model.items import Bracket, Span
from misparse.core.model.sentence import Fault, Sentence
from misparse.core.support.cache import memoize
from misparse.core.support.notes import Note
lazy from misparse.core.formats.roles.patch import rewrite
lazy from misparse.core.model.correction import Correction

CELL = re.compile(r"((?:\([^\s()*]+)*)\*((?:[^\s()*]*\))*)")
LIKE_CELL = re.compile(r"\([^\s*]*+\*|\*(?:\S*\))?$")  # also one that is damaged
FIRST = re.compile(r"\n\S++[ \t]++\d++[ \t]++0[ \t]")
NO_WORD = "[WORD]"  # in a skeleton file


class PropsReader(Reader):
    title = "semantic roles"
    formalisms = ("roles",)
    separator = "\n\n"

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.table = Table.of(head)
        self.boundary = self.table.boundary
        sample = self._plain("\n".join(head.split("\n", 2000)[:2000]))
        typical = typical_row(sample.split("\n"))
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

    def _plain(self, text: str) -> str:
        """Return the same lines with only white space between their cells."""
        if not self.table.is_plain(text) or (
            "|" in text and any(map(is_markdown, text.split("\n")))
        ):
            text = self.table.plain(text)
        if text.startswith("`") and text.endswith("`"):
            text = "\n".join(map(unwrapped, text.split("\n")))
        return text

    def _is_data(self, row: str) -> bool:
        if row.endswith((" *", "\t*", "*)")) and not row.startswith("#"):
            return True
        fields = self._plain(row).split()
        if self.is_conll:
            return len(fields) > 3 and fields[1].isdigit() and fields[2].isdigit()
        if not fields or is_comment(" ".join(fields)):
            return False
        cells = fields[self.lemma + 1 :]
        if not cells:  # the sentence has no predicates, or the row has lost its cells
            is_lemma = len(fields) > self.lemma and fields[-1].isalpha() and fields[-1].islower()
            return is_lemma or fields[-1] == "-" or bool(LIKE_CELL.match(fields[-1]))
        if LIKE_CELL.match(cells[-1]) and LIKE_CELL.match(cells[0]):
            return True
        return fields[self.lemma] == "-" and any(cell[0] in "(*)" for cell in cells[:2])

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        for start, paragraph in paragraphs(chunks, self.first_line):
            for line, block in sentences_in(self, start, paragraph, self._is_data):
                # Word numbers show where an empty line is missing.
                if self.is_conll and FIRST.search(block):
                    yield from self._run_together(line, block)
                else:
                    yield self.parse(line, block)

    def _run_together(self, line: int, block: str) -> Iterator[Sentence]:
        rows = block.split("\n")
        firsts = [n for n, row in enumerate(rows) if FIRST.match(f"\n{row}")]
        for start, end in pairwise(sorted({0, *firsts, len(rows)})):
            if start:
                self.notes.add([Note(self.path, line + start, RUNS_ON)])
            yield self.parse(*self.trimmed(line + start, "\n".join(rows[start:end]), self._is_data))

    def build(self, line: int, source: str) -> Sentence:
        lines = self._plain(source).split("\n")
        rows = list(map(str.split, lines))
        width = max(len(rows[0]), self.roles.start)
        if set(map(len, rows)) == {width} and "#" not in source and "<" not in source:
            return self._propositions(line, source, rows)
        downs = [n for n, text in enumerate(lines) if not is_markup(text) or self._is_data(text)]
        for down in downs:
            if len(rows[down]) != width:
                raise Malformed(f"the row has {len(rows[down])} columns, not {width}", down)
        try:
            return self._propositions(line, source, [rows[down] for down in downs])
        except Malformed as malformed:
            malformed.lines_down = downs[malformed.lines_down]
            raise

    def patch(self, sentence: Sentence, correction: Correction, file_text: str = "") -> str:
        return rewrite(sentence.source, correction, sentence, self)

    def _propositions(self, line: int, source: str, rows: list[list[str]]) -> Sentence:
        columns = list(zip(*rows))
        lemmas = columns[self.lemma]
        senses = self._senses(columns)
        repairs: list[tuple[int, str]] | None = [] if self.repair else None
        roles = [read_column(column, repairs) for column in columns[self.roles]]
        if self.is_conll:
            anchors = [predicate_of(pieces, senses) for pieces in roles]
        else:
            if len(roles) == 1 and not roles[0] and set(senses) == {"-"}:
                roles = []  # as AllenNLP writes a sentence with no predicate
            anchors = predicates_of(roles, senses)
        tags = {"lemma": ["_"] * len(rows), "sense": ["_"] * len(rows)}
        spans = []
        for anchor, pieces in zip(anchors, roles):
            if self.is_conll or lemmas[anchor] != "-":
                tags["lemma"][anchor], tags["sense"][anchor] = lemmas[anchor], senses[anchor]
            spans += arguments(pieces, anchor)
        if self.is_conll or self.lemma > 2:
            tags["xpos"] = list(columns[self.word + 1])
        if self.has_words:
            sentence = self.sentence(line, source, list(columns[self.word]), tags=tags, spans=spans)
        else:
            sentence = self.standoff(line, source, {}, len(rows), tags=tags, spans=spans)
        for down, repair in repairs or ():
            mark_repaired(sentence, down, repair)
        return sentence

    def _senses(self, columns: list[tuple[str, ...]]) -> Sequence[str]:
        """Each predicate's roleset or, in a props file, its lemma; and `-` for other words."""
        if self.is_2012:
            return [n if n == "-" else f"{lemma}.{n}" for lemma, n in zip(columns[6], columns[7])]
        return columns[self.lemma + self.is_conll]


def is_comment(row: str) -> bool:
    """Return whether a row is markup, and not that of a word such as `#` or `%`."""
    if not is_markup(row):
        return False
    last = row.split()[-1]
    return last != "-" and not LIKE_CELL.match(last)


def typical_row(lines: list[str]) -> list[str]:
    """Return the cells of a row that shows the file's layout, if possible a predicate's."""

    def rows(lines: Iterable[str]) -> Iterator[list[str]]:
        for line in lines:
            row = line.split()
            if not row or is_comment(line):
                continue
            # The last cell is a role's, an empty lemma, or CoNLL-2012's coreference.
            if LIKE_CELL.match(row[-1]) or not row[-1].strip("-()|0123456789"):
                yield row

    for row in rows(line for line in lines if "(V*" in line):
        if any(cell.startswith("(V*") for cell in row):
            return row
    starred = (row for row in rows(lines) if row[-1] == "-" or any(map(LIKE_CELL.match, row)))
    return max(starred, key=len, default=["-"])


@memoize
def read_cell(cell: str) -> tuple[list[str], int]:
    """The labels that open here, and how many close; -1 if it is no cell."""
    found = CELL.fullmatch(cell)
    return (found[1].split("(")[1:], found[2].count(")")) if found else ([], -1)


def read_column(
    column: Sequence[str], repairs: list[tuple[int, str]] | None = None
) -> list[Bracket]:
    """Return a column's pieces in order. Given a list of `repairs`, balance it and add to that."""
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
            if opened:
                label, start = opened.pop()
                pieces.append((label, start, word + 1))
            elif repairs is None:
                raise Malformed("a bracket closes no argument", word, Fault.UNBALANCED)
            else:
                repairs.append((word, "a bracket that closes no argument is dropped"))
            closers -= 1
    if opened:
        if repairs is None:
            label, start = opened[-1]
            raise Malformed(f"the argument {label[:20]} is never closed", start, Fault.UNBALANCED)
        starts = sorted([len(column), *(piece[1] for piece in pieces), *(at for _, at in opened)])
        for label, start in opened:
            pieces.append((label, start, starts[bisect_right(starts, start)]))
            repairs.append((start, f"the argument {label[:20]} is closed before the next begins"))
    return sorted(pieces, key=itemgetter(1))


def verb_words(pieces: Sequence[Bracket]) -> list[int]:
    return [w for label, start, end in pieces if label in ("V", "C-V") for w in range(start, end)]


def predicates_of(columns: Sequence[Sequence[Bracket]], lemmas: Sequence[str]) -> list[int]:
    """Return each column's predicate: the next word with a lemma, or its V if that has none."""
    marked = [word for word, lemma in enumerate(lemmas) if lemma != "-"]
    if len(marked) == len(columns):
        return marked
    if not marked and len(columns) == 1 and not verb_words(columns[0]):
        return [0]  # AllenNLP leaves out the lemma of a first word, and its models may miss the V
    unmarked = {
        number: words[0]
        for number, words in enumerate(map(verb_words, columns))
        if words and all(lemmas[word] == "-" for word in words)
    }
    predicates = [*marked, *unmarked.values()]
    if len(predicates) != len(columns) or len(set(predicates)) != len(columns):
        raise Malformed(f"there are {len(marked)} predicates for {len(columns)} columns of roles")
    others = iter(marked)
    return [unmarked[n] if n in unmarked else next(others) for n in range(len(columns))]


def predicate_of(pieces: Sequence[Bracket], senses: Sequence[str]) -> int:
    """A lemma does not make a predicate, so each column's is looked for under its V."""
    words = verb_words(pieces)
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
