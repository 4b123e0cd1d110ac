"""CCG's predicate-argument dependencies, in CCGbank's PARG files and in C&C's.

An arc goes from the predicate to its argument. Its label is the predicate's category, and it has
one slot: the argument's number.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from misparse.core.formats.cells import Table
from misparse.core.formats.printer import EMPTY_LINE, printed_blocks, token_line
from misparse.core.formats.reader import Malformed, Reader, lines_of
from misparse.core.formats.records import mark_repaired, unwrapped
from misparse.core.formats.surroundings import is_markup
from misparse.core.model.categories import category
from misparse.core.model.items import Arc
from misparse.core.model.sentence import Fault, Sentence
from misparse.core.support.cache import memoize
lazy from misparse.core.formats.relations.patch import rewrite
lazy from misparse.core.model.correction import Correction

OPENER = re.compile(r'\s*+<s(?:\s++id="([^"]*+)")?\s*+>\s*+(\d{1,9})?\s*+')
OPENING = re.compile(r'\s*+"?<s[\s>]')
CLOSERS = ("<\\s>", "</s>")
PARG = re.compile(r"\s*(\d{1,9})\s+(\d{1,9})\s+(\S+)\s+(\d{1,2})\s+(\S+)\s+(\S+)(?:\s+<\w+>)?\s*")
CANDC = re.compile(
    r"\s*+(\S+)_(\d{1,9})\s++(\S++)\s++(\d{1,2})\s++(\S+)_(\d{1,9})(?:\s++(\d{1,9})(?:\s++\S++)?)?\s*+"
)
CANDC_START = re.compile(r"\s*+\S+_\d++\s")

# The links that C&C makes and CCGbank lacks, which its scorer leaves out of the system's.
IGNORED_RULES = {7, 11, 12, 14, 15, 16, 17, 51, 52, 56, 91, 92, 95, 96, 98}
IGNORED_UNDER_RULE = {
    ("conj", "1"): {0},
    (r"(S[to]\NP)/(S[b]\NP)", "1"): {0, 2, 3, 6, 9},
    (r"(S[b]\NP)/NP", "1"): {6},
    (r"(S[b]\NP)/PP", "1"): {6},
    (r"((S[b]\NP)/PP)/NP", "1"): {6},
    ("S/S", "1"): {5, 13, 55},
    (r"(S/S)\(S/S)", "2"): {97},
    (r"(S\NP)\(S\NP)", "2"): {4, 8, 93},
    (r"(S\NP)/(S\NP)", "2"): {18, 94},
}
IGNORED_SUBJECTS = {  # the first slot of these words, under rule 0
    *(("be", rf"(S[b]\NP)/(S[{form}]\NP)") for form in ("pss", "adj", "ng")),
    *(("been", rf"(S[pt]\NP)/(S[{form}]\NP)") for form in ("pss", "adj", "ng")),
    *(("have", rf"(S[b]\NP)/(S[{form}]\NP)") for form in ("pt", "to")),
    ("going", r"(S[ng]\NP)/(S[to]\NP)"),
    ("Here", r"S[adj]\NP"),
    ("from", r"((NP\NP)/(NP\NP))/NP"),
}
EXISTENTIAL = {("be", r"(S[b]\NP)/NP"), ("been", r"(S[pt]\NP)/NP")}


@memoize
def plain(marked_up: str) -> str:
    return category(re.sub(r"\{[^{}]*\}|<\d+>|\[X\]", "", marked_up)).text


def is_ignored(predicate: str, label: str, slot: str, argument: str, rule: int) -> bool:
    if rule in IGNORED_RULES or rule in IGNORED_UNDER_RULE.get((label, slot), ()):
        return True
    there = argument in ("there", "There") and (predicate, label) in EXISTENTIAL
    return (slot, rule) == ("1", 0) and (there or (predicate, label) in IGNORED_SUBJECTS)


class DependencyReader(Reader):
    formalisms = ("ccg-dependencies",)
    has_words = False

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        self.table = Table.of(head)

    def patch(self, sentence: Sentence, correction: Correction, file_text: str = "") -> str:
        return rewrite(sentence.source, correction, sentence, self)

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
    ) -> Sentence:
        """With no token line, a word's supertag is known only if it is a predicate."""
        sentence = self.standoff(
            line, source, named, length, arcs=list(dict.fromkeys(arcs)), **columns
        )
        if not sentence.tags:
            supertags = {arc.head: arc.label for arc in arcs}
            sentence.tags["xpos"] = [supertags.get(w, "_") for w in range(len(sentence.words))]
        return sentence


class PargReader(DependencyReader):
    title = "CCGbank dependencies"
    boundary = r"\n(?=<s)"

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        block: list[str] = []
        first = 0
        for number, line in lines_of(chunks, self.first_line):
            if block and "<" not in line:
                block.append(line)
                continue
            text = self.bare(line)
            opens = OPENING.match(text)
            if block and opens:
                yield self.parse(*self.trimmed(first, "\n".join(block), self._is_data))
                block = []
            if block or opens:
                first = first if block else number
                block.append(line)
            else:
                self.pass_over(number, text)
            if block and text in CLOSERS:
                yield self.parse(first, "\n".join(block))
                block = []
        if block:
            yield self.parse(*self.trimmed(first, "\n".join(block), self._is_data))

    def _is_data(self, row: str) -> object:
        return OPENING.match(self.bare(row)) or self.bare(row)[:1].isdigit()

    def build(self, line: int, source: str) -> Sentence:
        first, *rows = source.split("\n")
        if not (opener := OPENER.fullmatch(self.bare(first))):
            raise Malformed('the sentence does not open as <s id="…"> and its last word\'s number')
        is_closed = bool(rows) and self.bare(rows[-1]) in CLOSERS
        if is_closed:
            rows.pop()
        elif not self.repair:
            raise Malformed("the sentence is not closed by <\\s>", 0, Fault.UNBALANCED)
        named, arcs = {}, []
        for down, row in enumerate(rows, 1):
            if fields := PARG.fullmatch(row) or PARG.fullmatch(self.bare(row)):
                argument, predicate = int(fields[1]), int(fields[2])
                named[argument], named[predicate] = fields[5], fields[6]
                arcs.append(Arc(plain(fields[3]), argument, predicate, (fields[4],)))
            elif self.bare(row) and not is_markup(row):
                raise Malformed(
                    "the row is not two numbers, a category, a slot and two words", down
                )
        length = int(opener[2]) + 1 if opener[2] else None
        sentence = self.graph(line, source, named, length, arcs, name=opener[1])
        if not is_closed:
            mark_repaired(sentence, 0, "the sentence is closed")
        return sentence


class CandcReader(DependencyReader):
    title = "C&C dependencies"
    boundary = EMPTY_LINE
    separator = "\n\n"

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        return (self.parse(*block) for block in printed_blocks(self, chunks, self._is_record))

    def _is_record(self, row: str) -> object:
        return CANDC_START.match(row) or CANDC_START.match(self.bare(row))

    def build(self, line: int, source: str) -> Sentence:
        named, arcs = {}, []
        words: list[str] = []
        tags: dict[str, list[str]] = {}
        is_plain = self.table.is_plain(source)
        for down, row in enumerate(source.split("\n")):
            fields = CANDC.fullmatch(row)
            if not (fields or row.startswith("<c> ")) or not is_plain:
                row = self.bare(row)
                fields = CANDC.fullmatch(row)
            if fields and "0" not in (fields[2], fields[6]):
                predicate, at, label, slot, argument, to, rule = fields.groups()
                named[int(at) - 1], named[int(to) - 1] = predicate, argument
                if not (rule and is_ignored(predicate, plain(label), slot, argument, int(rule))):
                    arcs.append(Arc(plain(label), int(to) - 1, int(at) - 1, (slot,)))
            elif row.startswith(("<c> ", "<c>\t")) and row[4:].strip():
                words, tags = token_line(row, down)
            elif row and not is_markup(row):
                raise Malformed("the row is not word_1, a category, a slot and word_2", down)
        named.update(enumerate(words))
        return self.graph(line, source, named, len(words) or None, arcs, tags=tags)
