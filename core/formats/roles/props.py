"""Reads roles as bracketed columns: CoNLL-2005 props, and both layouts of `gold_conll`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from misparse.core.formats.cells import Table, is_markdown
from misparse.core.formats.reader import RUNS_ON, Malformed, Reader
from misparse.core.formats.records import mark_repaired, paragraphs, sentences_in, unwrapped
from misparse.core.formats.roles.columns import arguments, predicate_of, predicates_of, read_column
from misparse.core.formats.surroundings import is_markup
from misparse.core.model.shapes import SpanSentence
from misparse.core.support.notes import Note
lazy from misparse.core.formats.roles.patch import rewrite
lazy from misparse.core.model.correction import Correction

LIKE_CELL = re.compile(r"\([^\s*]*+\*|\*(?:\S*\))?$")  # also one that is damaged
FIRST_ROW = re.compile(r"\n\S++[ \t]++\d++[ \t]++0[ \t]")  # of a sentence in `gold_conll`
NO_WORD = "[WORD]"  # in a skeleton file


class PropsReader(Reader[SpanSentence]):
    """Reads a word to a row, and a column for each predicate."""

    title = "semantic roles"
    shape = SpanSentence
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
            self.lemma_column = 6
            self.role_columns = slice(11, -1) if self.is_2012 else slice(8, None)
        else:
            # The lemma is the last cell before the roles.
            self.lemma_column = max(
                (n for n, cell in enumerate(typical) if "*" not in cell), default=0
            )
            self.role_columns = slice(self.lemma_column + 1, None)
        self.word_column = 3 if self.is_conll else 0
        self.sense_column = 7 if self.is_conll else self.lemma_column
        self.has_words = self.lemma_column > 0 and typical[self.word_column] != NO_WORD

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
        """Return whether a row looks like a word's, even if it is damaged."""
        if row.endswith((" *", "\t*", "*)")) and not row.startswith("#"):
            return True
        fields = self._plain(row).split()
        if self.is_conll:
            return len(fields) > 3 and fields[1].isdigit() and fields[2].isdigit()
        if not fields or is_comment(" ".join(fields)):
            return False
        cells = fields[self.lemma_column + 1 :]
        if not cells:  # the sentence has no predicates, or the row has lost its cells
            is_lemma = (
                len(fields) > self.lemma_column and fields[-1].isalpha() and fields[-1].islower()
            )
            return is_lemma or fields[-1] == "-" or bool(LIKE_CELL.match(fields[-1]))
        if LIKE_CELL.match(cells[-1]) and LIKE_CELL.match(cells[0]):
            return True
        return fields[self.lemma_column] == "-" and any(cell[0] in "(*)" for cell in cells[:2])

    def read(self, chunks: Iterable[str]) -> Iterator[SpanSentence]:
        for start, paragraph in paragraphs(chunks, self.first_line):
            for line, block in sentences_in(self, start, paragraph, self._is_data):
                # Word numbers show where an empty line is missing.
                if self.is_conll and FIRST_ROW.search(block):
                    yield from self._run_together(line, block)
                else:
                    yield self.parse(line, block)

    def _run_together(self, line: int, block: str) -> Iterator[SpanSentence]:
        """Yield the sentences of a block that lacks the empty lines between them."""
        rows = block.split("\n")
        firsts = [n for n, row in enumerate(rows) if FIRST_ROW.match(f"\n{row}")]
        for start, end in pairwise(sorted({0, *firsts, len(rows)})):
            if start:
                self.notes.add([Note(self.path, line + start, RUNS_ON)])
            yield self.parse(*self.trimmed(line + start, "\n".join(rows[start:end]), self._is_data))

    def build(self, line: int, source: str) -> SpanSentence:
        lines = self._plain(source).split("\n")
        rows = list(map(str.split, lines))
        width = max(len(rows[0]), self.role_columns.start)
        if set(map(len, rows)) == {width} and "#" not in source and "<" not in source:
            return self._propositions(line, source, rows)
        word_rows = [
            n for n, text in enumerate(lines) if not is_markup(text) or self._is_data(text)
        ]
        for down in word_rows:
            if len(rows[down]) != width:
                raise Malformed(f"the row has {len(rows[down])} columns, not {width}", down)
        try:
            return self._propositions(line, source, [rows[down] for down in word_rows])
        except Malformed as malformed:
            malformed.lines_down = word_rows[malformed.lines_down]
            raise

    def patch(self, sentence: SpanSentence, correction: Correction, file_text: str = "") -> str:
        return rewrite(sentence.source, correction, sentence, self)

    def _propositions(self, line: int, source: str, rows: list[list[str]]) -> SpanSentence:
        """Build a sentence from rows of equal width."""
        columns = list(zip(*rows))
        lemmas = columns[self.lemma_column]
        senses = self._senses(columns)
        repairs: list[tuple[int, str]] | None = [] if self.repair else None
        roles = [read_column(column, repairs) for column in columns[self.role_columns]]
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
        if self.is_conll or self.lemma_column > 2:
            tags["xpos"] = list(columns[self.word_column + 1])
        if self.has_words:
            sentence = self.sentence(
                line, source, list(columns[self.word_column]), tags=tags, spans=spans
            )
        else:
            sentence = self.standoff(line, source, {}, len(rows), tags=tags, spans=spans)
        for down, repair in repairs or ():
            mark_repaired(sentence, down, repair)
        return sentence

    def _senses(self, columns: list[tuple[str, ...]]) -> Sequence[str]:
        """Return each predicate's roleset, or in CoNLL-2005 its lemma; `-` for other words."""
        if self.is_2012:
            numbered = zip(columns[self.lemma_column], columns[self.sense_column])
            return ["-" if number == "-" else f"{lemma}.{number}" for lemma, number in numbered]
        return columns[self.sense_column]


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
