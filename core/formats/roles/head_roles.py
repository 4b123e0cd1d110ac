"""Reads semantic roles on head words: CoNLL-2009 and Universal Propositions."""

import re
from collections.abc import Iterable, Iterator, Sequence

from misparse.core.formats.cells import Table, filled, sample
from misparse.core.formats.conllu.columns import (
    COLUMNS,
    DECLARED_COLUMNS,
    ID,
    declared_names,
    width_of,
)
from misparse.core.formats.conllu.reader import ConlluReader
from misparse.core.formats.conllu.rows import Kind, classified, comments_in, sentences_in
from misparse.core.formats.reader import Malformed, Reader
from misparse.core.model.items import ROOT, Span
from misparse.core.model.sentence import Standoff, blank
from misparse.core.model.shapes import DependencySpanSentence
lazy from misparse.core.formats.roles.patch import rewrite
lazy from misparse.core.model.correction import Correction

EMPTY = ("_", "-", "")
# Comments, and then rows of which only the first is numbered 1.
ONE_SENTENCE = re.compile(r"(?:#.*+\n)*+1\t.*+(?:\n(?!1[-\t])\d[-.\d]*+\t.*+)*+")


class HeadRoleReader(Reader[DependencySpanSentence]):
    """Reads a dependency tree as CoNLL-U is read, and then the predicates and their roles."""

    shape = DependencySpanSentence
    formalisms = ("head-roles", "conllu")
    separator, boundary = ConlluReader.separator, ConlluReader.boundary
    columns: Sequence[str]  # those before the roles, by CoNLL-U's names and PRED

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.syntax = ConlluReader(path, "")
        self.table = Table.of(head)
        self.has_empty_lines = "\n\n" in head
        if not self.has_empty_lines:
            self.boundary = self.table.boundary

    def read(self, chunks: Iterable[str]) -> Iterator[DependencySpanSentence]:
        for line, block in self.table.rough_blocks(chunks, self.first_line, self.has_empty_lines):
            if self.columns[0] == "ID" and ONE_SENTENCE.fullmatch(block):
                yield self.parse(line, block)
                continue
            lines = classified(block, self.table, self.columns)
            for found in sentences_in(self, line, lines, self.columns):
                yield self.parse(*found)

    def build(self, line: int, source: str) -> DependencySpanSentence:
        lines = classified(source, self.table, self.columns)
        syntax, rows = {}, {}
        for down, row in enumerate(lines):
            if row.kind is Kind.ROW:
                named = dict(zip(self.columns, row.fields))
                syntax[down] = [named.get(name) or "_" for name in COLUMNS]
                if syntax[down][ID].isdigit():
                    rows[down] = row.fields
        self._check_widths(rows)
        self.syntax.repair = self.repair
        sentence = DependencySpanSentence.of(self.syntax.from_rows(line, source, syntax))
        if len(sentence.words) != len(rows):
            raise Malformed("a row of roles has no ID")
        sentence.comments = comments_in(lines, self.table)
        at = self.columns.index("PRED")
        senses = [
            row[at] if at < len(row) and row[at] not in EMPTY else "_" for row in rows.values()
        ]
        sentence.tags["sense"] = senses
        predicates = [word for word, sense in enumerate(senses) if sense != "_"]
        sentence.spans = [Span("V", word, word + 1, (), word) for word in predicates]
        sentence.spans += dict.fromkeys(self.roles(rows, predicates))
        if not self.has_words:
            sentence.words = list(map(blank, range(len(rows))))
            sentence.standoff = Standoff(sentence.words, counted=True)
        if not self.needs.heads and max(sentence.heads) < ROOT:
            # A labeller need not parse.
            sentence.heads = sentence.relations = ()
        return sentence

    def patch(
        self, sentence: DependencySpanSentence, correction: Correction, file_text: str = ""
    ) -> str:
        return rewrite(sentence.source, correction, sentence, self)

    def _check_widths(self, rows: dict[int, list[str]]) -> None:
        """Name a row that has lost or gained a cell, before its shifted head takes the blame."""
        if "HEAD" not in self.columns:
            return
        width, at = width_of(map(filled, rows.values())), self.columns.index("HEAD")
        for down, row in rows.items():
            has_head = at < len(row) and (row[at].isdigit() or row[at] in EMPTY)
            if not has_head and len(filled(row)) != width:
                raise Malformed(f"the row has {len(filled(row))} columns, not {width}", down)

    def roles(self, rows: dict[int, list[str]], predicates: list[int]) -> Iterator[Span]:
        """Yield the roles in a sentence's rows, where each predicate has a column."""
        first = len(self.columns)
        for word, (down, row) in enumerate(rows.items()):
            cells = row[first:]
            spare = any(cell not in EMPTY for cell in cells[len(predicates) :])
            if spare or len(cells) < len(predicates) or len(row) < first - 1:
                cause = f"the row has {len(row)} columns, but its sentence has"
                raise Malformed(f"{cause} {len(predicates)} predicates after {first}", down)
            for anchor, cell in zip(predicates, cells):
                if cell not in (*EMPTY, "V", "C-V"):
                    yield from (Span(role, word, word + 1, (), anchor) for role in cell.split("|"))


class Conll2009Reader(HeadRoleReader):
    """Reads the gold columns, as the task's scorer does, and not the predicted ones beside them."""

    title = "CoNLL-2009 roles"
    columns = "ID FORM LEMMA - XPOS - FEATS - HEAD - DEPREL - FILLPRED PRED".split()  # noqa: SIM905


class UniversalPropositionsReader(HeadRoleReader):
    """Reads version 2.0, which declares its columns, and both layouts of version 1.0."""

    title = "Universal Propositions"

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        head += self.table.plain("\n".join(["", *sample(head)]))
        if (declared := DECLARED_COLUMNS.search(head)) and "UP:PRED" in declared[1]:
            self.columns = declared_names(re.sub("UP:PREDS?", "PRED", declared[1]))
            self.has_words = "FORM" in self.columns
        elif re.search(r"^\d+\t(?:[^\t\n]*\t){7}Y\t", head, re.MULTILINE):
            self.columns = [*COLUMNS[:8], "FILLPRED", "PRED"]
        else:
            self.columns = [*COLUMNS, "PRED"]

    def roles(self, rows: dict[int, list[str]], predicates: list[int]) -> Iterator[Span]:
        """Yield the roles, which version 2.0 lists on the predicate's row as `A0:1|A1:3`."""
        if "UP:ARGHEADS" not in self.columns:
            yield from super().roles(rows, predicates)
            return
        for anchor, (down, row) in enumerate(rows.items()):
            cell = dict(zip(self.columns, row)).get("UP:ARGHEADS", "_")
            if cell in EMPTY:
                continue
            for argument in cell.split("|"):
                role, _, word = argument.rpartition(":")
                if not (role and re.fullmatch("[0-9]{1,9}", word) and 0 < int(word) <= len(rows)):
                    raise Malformed(f"{argument[:20]!r} is no role and word, as in A0:1", down)
                yield Span(role, int(word) - 1, int(word), (), anchor)
