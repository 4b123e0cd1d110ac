"""Reads CCG's predicate-argument dependencies, in CCGbank's PARG files and in C&C's.

An arc goes from the predicate to its argument. Its label is the predicate's category, and it has
one slot: the argument's number.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from misparse.core.formats.ccg.candc_rules import is_ignored
from misparse.core.formats.printer import EMPTY_LINE, printed_blocks, token_line
from misparse.core.formats.reader import Malformed, Reader, lines_of
from misparse.core.formats.records import mark_repaired, table_of, unwrapped
from misparse.core.formats.surroundings import is_markup
from misparse.core.model.categories import category
from misparse.core.model.items import Arc
from misparse.core.model.sentence import Fault
from misparse.core.model.shapes import GraphSentence
from misparse.core.support.cache import memoize
lazy from misparse.core.formats.ccg.writer import candc_row, parg_row
lazy from misparse.core.formats.patch_records import patch_records
lazy from misparse.core.model.correction import Correction

OPENER = re.compile(r'\s*+<s(?:\s++id="(?P<id>[^"]*+)")?\s*+>\s*+(?P<last_word>\d{1,9})?\s*+')
LIKE_OPENER = re.compile(r'\s*+"?<s[\s>]')  # also one that is damaged
CLOSERS = ("<\\s>", "</s>")
# The argument's number, the predicate's, its category, the slot, and then the two words.
PARG_ROW = re.compile(
    r"\s*+(\d{1,9}+)\s++(\d{1,9}+)\s++(\S++)\s++(\d{1,2}+)\s++(\S++)\s++(\S++)(?:\s++<\w++>)?\s*+"
)
# The predicate and its number, its category, the slot, the argument and its number, and the rule.
CANDC_ROW = re.compile(
    r"\s*+(\S+)_(\d{1,9})\s++(\S++)\s++(\d{1,2})\s++(\S+)_(\d{1,9})"
    r"(?:\s++(\d{1,9})(?:\s++\S++)?)?\s*+"
)
LIKE_CANDC_ROW = re.compile(r"\s*+\S+_\d++\s")
NO_CANDC_ROW = "the row is not word_1, a category, a slot and word_2"


@memoize
def plain_category(marked_up: str) -> str:
    """Return a category without C&C's head variables and slot numbers."""
    return category(re.sub(r"\{[^{}]*\}|<\d+>|\[X\]", "", marked_up)).text


class DependencyReader(Reader[GraphSentence]):
    """What the readers of the two formats share."""

    shape = GraphSentence
    formalisms = ("ccg-dependencies",)
    has_words = False
    row_pattern: re.Pattern[str]

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.table = table_of(head, self.row_pattern.fullmatch)

    def bare(self, row: str) -> str:
        """Return a row as its tool wrote it, though a spreadsheet may have cut it into cells."""
        if row in CLOSERS or not row or OPENER.fullmatch(row):
            return row
        return unwrapped(row if self.table.is_plain(row) else self.table.plain(row))

    def graph(
        self,
        line: int,
        source: str,
        named: dict[int, str],
        length: int | None,
        arcs: list[Arc],
        **columns: Any,
    ) -> GraphSentence:
        """Build a sentence from its arcs. With no token line, only predicates have supertags."""
        sentence = self.standoff(
            line, source, named, length, arcs=list(dict.fromkeys(arcs)), **columns
        )
        if not sentence.tags:
            supertags = ["_"] * len(sentence.words)
            for arc in arcs:
                supertags[arc.head] = arc.label
            sentence.tags["xpos"] = supertags
        return sentence


class PargReader(DependencyReader):
    """Reads CCGbank's dependencies, which stand between `<s id="…">` and `<\\s>`."""

    title = "CCGbank dependencies"
    boundary = r"\n(?=<s)"
    row_pattern = PARG_ROW

    def read(self, chunks: Iterable[str]) -> Iterator[GraphSentence]:
        block: list[str] = []
        first = 0
        for number, line in lines_of(chunks, self.first_line):
            if block and "<" not in line:
                block.append(line)
                continue
            text = self.bare(line)
            if LIKE_OPENER.match(text):
                if block:
                    yield self._parse_unclosed(first, block)
                block, first = [line], number
            elif not block:
                self.pass_over(number, text)
            else:
                block.append(line)
                if text in CLOSERS:
                    yield self.parse(first, "\n".join(block))
                    block = []
        if block:
            yield self._parse_unclosed(first, block)

    def _parse_unclosed(self, line: int, block: list[str]) -> GraphSentence:
        """Read a sentence that lacks its closer, without any prose that follows it."""

        def is_data(row: str) -> object:
            return LIKE_OPENER.match(self.bare(row)) or self.bare(row)[:1].isdigit()

        return self.parse(*self.trimmed(line, "\n".join(block), is_data))

    def build(self, line: int, source: str) -> GraphSentence:
        first, *rows = source.split("\n")
        opener = OPENER.fullmatch(first) or OPENER.fullmatch(self.bare(first))
        if not opener:
            raise Malformed('the sentence does not open as <s id="…"> and its last word\'s number')
        is_closed = bool(rows) and self.bare(rows[-1]) in CLOSERS
        if is_closed:
            rows.pop()
        elif not self.repair:
            raise Malformed("the sentence is not closed by <\\s>", 0, Fault.UNBALANCED)
        named, arcs = {}, []
        for down, row in enumerate(rows, 1):
            if fields := PARG_ROW.fullmatch(row) or PARG_ROW.fullmatch(self.bare(row)):
                number, head_number, label, slot, argument, predicate = fields.groups()
                dependent, head = int(number), int(head_number)
                named[dependent], named[head] = argument, predicate
                arcs.append(Arc(plain_category(label), dependent, head, (slot,)))
            elif self.bare(row) and not is_markup(row):
                cause = "the row is not two numbers, a category, a slot and two words"
                raise Malformed(cause, down)
        length = int(opener["last_word"]) + 1 if opener["last_word"] else None
        sentence = self.graph(line, source, named, length, arcs, name=opener["id"])
        if not is_closed:
            mark_repaired(sentence, 0, "the sentence is closed")
        return sentence

    def patch(self, sentence: GraphSentence, correction: Correction, file_text: str = "") -> str:
        return patch_records(sentence.source, correction, sentence, self, parg_row)


class CandcReader(DependencyReader):
    """Reads C&C's dependencies, such as `eat_2 (S[dcl]\\NP)/NP 1 Owls_1`."""

    title = "C&C dependencies"
    boundary = EMPTY_LINE
    row_pattern = CANDC_ROW
    separator = "\n\n"

    def read(self, chunks: Iterable[str]) -> Iterator[GraphSentence]:
        return (self.parse(*block) for block in printed_blocks(self, chunks, self._is_record))

    def _is_record(self, row: str) -> object:
        return LIKE_CANDC_ROW.match(row) or LIKE_CANDC_ROW.match(self.bare(row))

    def build(self, line: int, source: str) -> GraphSentence:
        named, arcs = {}, []
        words: list[str] = []
        tags: dict[str, list[str]] = {}
        is_plain = self.table.is_plain(source)
        for down, row in enumerate(source.split("\n")):
            fields = CANDC_ROW.fullmatch(row)
            if not (fields or row.startswith("<c> ")) or not is_plain:
                row = self.bare(row)
                fields = CANDC_ROW.fullmatch(row)
            if fields:
                predicate, head_number, label, slot, argument, number, rule = fields.groups()
                head, dependent = int(head_number) - 1, int(number) - 1
                if head < 0 or dependent < 0:
                    raise Malformed(NO_CANDC_ROW, down)
                named[head], named[dependent] = predicate, argument
                label = plain_category(label)
                if not (rule and is_ignored(predicate, label, slot, argument, int(rule))):
                    arcs.append(Arc(label, dependent, head, (slot,)))
            elif row.startswith(("<c> ", "<c>\t")) and row[4:].strip():
                words, tags = token_line(row, down)
            elif row and not is_markup(row):
                raise Malformed(NO_CANDC_ROW, down)
        named.update(enumerate(words))
        return self.graph(line, source, named, len(words) or None, arcs, tags=tags)

    def patch(self, sentence: GraphSentence, correction: Correction, file_text: str = "") -> str:
        return patch_records(sentence.source, correction, sentence, self, candc_row)
