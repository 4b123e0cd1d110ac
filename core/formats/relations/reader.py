"""Reads grammatical relations, as C&C prints them and as RASP and DepBank have them.

An arc has two slots: the relation's type and its initial relation, each `_` if unfilled.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from misparse.core.formats.printer import EMPTY_LINE, printed_blocks, token_line
from misparse.core.formats.reader import K_BEST, Malformed, Reader
from misparse.core.formats.records import mark_repaired, unwrapped
from misparse.core.formats.relations import rasp
from misparse.core.formats.relations.blocks import headed_blocks, parc_blocks
from misparse.core.formats.relations.dialect import (
    CANDC_WORD,
    OPENING,
    Dialect,
    is_header,
    is_layout,
    is_number,
    is_relation,
)
from misparse.core.formats.surroundings import is_markup
from misparse.core.model.items import Arc
from misparse.core.model.sentence import Fault, Standoff, blank
from misparse.core.model.shapes import GraphSentence
from misparse.core.support.notes import Note
lazy from misparse.core.formats.patch_records import patch_records
lazy from misparse.core.formats.relations.writer import bare_word, candc_word, relation_row
lazy from misparse.core.model.correction import Correction

# Each relation's slots in their order: type, head, dependent and initial relation.
SLOTS = {
    **dict.fromkeys(["dependent", "arg_mod", "mod", "ncmod", "xmod", "cmod"], "thd"),
    **dict.fromkeys(["arg", "xcomp", "ccomp", "ta"], "thd"),
    **dict.fromkeys(["subj", "ncsubj", "xsubj", "csubj"], "hdi"),
    **dict.fromkeys(["pmod", "det", "aux", "conj", "subj_dobj", "comp", "obj"], "hd"),
    **dict.fromkeys(["dobj", "obj2", "iobj", "clausal", "pcomp"], "hd"),
    "passive": "h",
}
PLAIN = re.compile(r"\((\|?[a-z][^()]*+)(?<!\\)\)")  # as nearly all relations are
PARC_CLOSERS = re.compile(r"(?<!\\)\)(\)+\s*)\Z")  # of DepBank's `rasp(` and `sentence(`
WEIGHTS = "the relations have weights, which are ignored: each counts in full"

type Relation = tuple[str, dict[str, str]]  # its label, and its values by slot


@dataclass
class Listing:
    """What the rows of one sentence say."""

    relations: list[Relation] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    tags: dict[str, list[str]] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    repaired: list[int] = field(default_factory=list)  # the rows that lacked their closing bracket


class RelationReader(Reader[GraphSentence]):
    """Reads relations such as `(ncsubj tore net _)`, with or without the words' positions."""

    title = "grammatical relations"
    shape = GraphSentence
    formalisms: tuple[str, ...] = ("relations",)
    has_words = False
    separator = "\n\n"

    def __init__(self, path: str, head: str) -> None:
        self.dialect = Dialect(head)
        if self.dialect.has_stanford_labels:
            self.formalisms = ("stanford",)
        super().__init__(path, head)
        if self.dialect.is_raw:
            self.boundary = r"\n(?=\((?>.*\) -?\d++ ;) \([-\d. ]*+\)\n)"
        elif not self.dialect.is_parc:
            self.boundary = r"\n(?=\d+ *\n)" if self.dialect.is_numbered else EMPTY_LINE

    def read(self, chunks: Iterable[str]) -> Iterator[GraphSentence]:
        if self.dialect.is_parc:
            blocks = parc_blocks(self, chunks)
        elif self.dialect.is_raw:
            blocks = headed_blocks(self, chunks, is_header)
        elif self.dialect.is_numbered:
            blocks = headed_blocks(self, chunks, is_number)
        else:
            blocks = printed_blocks(self, chunks, is_relation)
        return (self.parse(*block) for block in blocks)

    def build(self, line: int, source: str) -> GraphSentence:
        listing = self._listing(line, source)
        named: dict[int, str] = {}
        arcs = self._arcs(listing.relations, named)
        sentence = self._graph(line, source, listing, named, arcs)
        sentence.notes = listing.notes
        for down in listing.repaired:
            mark_repaired(sentence, down, "the relation's bracket is closed")
        return sentence

    def patch(self, sentence: GraphSentence, correction: Correction, file_text: str = "") -> str:
        text, closers = sentence.source, ""
        if self.dialect.is_parc and (found := PARC_CLOSERS.search(text)):
            text, closers = text[: found.start(1)], found[1]
        write_word = candc_word if self.dialect.word_pattern is CANDC_WORD else bare_word
        write_arc = partial(relation_row, write_word=write_word)
        return patch_records(text, correction, sentence, self, write_arc) + closers

    def respelt(self, word: str) -> str:
        # RASP's words kept their affixes, and their tags or positions unless they had both.
        form, _ = self.dialect.read_word(word)
        return word if self.dialect.word_pattern is CANDC_WORD else form

    def _listing(self, line: int, source: str) -> Listing:
        """Read a sentence's words, and the first of its lists of relations."""
        listing = Listing()
        has_trees = self.dialect.is_raw or self.dialect.is_numbered
        has_list = in_tree = False
        stray = None  # a row of prose, which is out of place only if relations are on both sides
        for down, row in enumerate(source.split("\n")):
            if not stray and (plain := PLAIN.fullmatch(row)):
                self._add(listing, plain[1], down)
                in_tree = False
                continue
            if not row.startswith("<c> "):
                row = unwrapped(row)
            opening = OPENING.match(row)
            if self.dialect.is_raw and down == 0 and (header := rasp.HEADER.match(row)):
                symbols = rasp.symbols(header["words"])
                listing.words = [self.dialect.read_word(symbol)[0] for symbol in symbols]
            elif row.startswith("<c> ") and row[4:].strip():
                listing.words, layers = token_line(row, down)
                listing.tags = {"xpos": layers["pos"]}
            elif title := rasp.TITLE.match(row):
                if has_list:
                    listing.notes.append(Note(self.path, line + down, K_BEST))
                    break
                has_list = bool(title["relations"])
                in_tree = not has_list
            elif (has_trees and rasp.TREE.match(row)) or (in_tree and not ends_tree(row, opening)):
                in_tree = True
            elif opening:
                if stray:
                    raise stray
                self._add(listing, self._closed(listing, row[opening.end() :], down), down)
                in_tree = False
                if opening["weight"] and float(opening["weight"]) < 1 and not listing.notes:
                    listing.notes.append(Note(self.path, line + down, WEIGHTS))
            elif row and not is_layout(row) and not is_markup(row):
                if listing.relations:
                    stray = Malformed(f"{row[:40]!r} is no (relation word word)", down)
                self.pass_over(line + down)
        return listing

    def _add(self, listing: Listing, inside: str, down: int) -> None:
        """Add the relation that stands inside a pair of brackets."""
        fields = rasp.symbols(inside)
        # DepBank has a few empty relations, and RASP's own evaluation drops `quote`.
        if fields and fields[0] != "quote":
            listing.relations.append((fields[0], self._slots(fields[0], fields[1:], down)))

    def _closed(self, listing: Listing, rest: str, down: int) -> str:
        """Return what is inside a relation's brackets, which --repair may have to close."""
        if (inside := self.dialect.inside(rest)) is not None:
            return inside
        if not self.repair:
            raise Malformed("the relation's bracket is not closed", down, Fault.UNBALANCED)
        listing.repaired.append(down)
        return rest

    def _arcs(self, relations: list[Relation], named: dict[int, str]) -> list[Arc]:
        """Return the relations as arcs, and put the words that they name into `named`."""
        passives = {slots["h"] for label, slots in relations if label == "passive"}
        unplaced: dict[str, int] = {}
        arcs = []
        for label, slots in relations:
            if label == "ncsubj" and slots["h"] in passives and slots.get("i", "_") == "_":
                slots["i"] = "obj"
            if label != "passive":
                head = self._number(slots["h"], named, unplaced)
                dependent = self._number(slots["d"], named, unplaced)
                relation_type = slots.get("t", "_")
                if relation_type != "_":
                    relation_type, _ = self.dialect.read_word(relation_type)
                if self.dialect.has_stanford_labels:  # whose slots mark copies of words
                    arcs.append(Arc(label, dependent, head, ("", "")))
                else:
                    arcs.append(Arc(label, dependent, head, (relation_type, slots.get("i", "_"))))
        return arcs

    def _graph(
        self, line: int, source: str, listing: Listing, named: dict[int, str], arcs: list[Arc]
    ) -> GraphSentence:
        """Build a sentence. Its line of words, if it has one, outranks the forms in `named`."""
        first_row = source.partition("\n")[0]
        name = str(int(unwrapped(first_row))) if is_number(first_row) else None
        words = dict(enumerate(listing.words))
        if self.dialect.is_indexed and all(word >= 0 for word in named):
            length = len(words) or None
            sentence = self.standoff(
                line, source, named | words, length, arcs=arcs, name=name, tags=listing.tags
            )
            lemmas = named
        else:
            forms = named
            # Beside an `ellip` RASP's positions are given up, but not the words that stand in them.
            if self.dialect.word_pattern is rasp.INDEXED:
                forms = {word: words.get(word, form) for word, form in named.items()}
            sentence = self._unindexed(line, source, forms, arcs, name)
            lemmas = {place: named[word] for place, word in enumerate(sorted(named, key=abs))}
        if self.dialect.has_lemmas:
            sentence.tags["lemma"] = [lemmas.get(n, form) for n, form in enumerate(sentence.words)]
        return sentence

    def _unindexed(
        self, line: int, source: str, named: dict[int, str], arcs: list[Arc], name: str | None
    ) -> GraphSentence:
        """Build a sentence whose words stand in the order in which they are first named."""
        place = {word: n for n, word in enumerate(sorted(named, key=abs))}
        arcs = [Arc(label, place[word], place[head], slots) for label, word, head, slots in arcs]
        forms = [named[word] for word in place] or [blank(0)]
        standoff = Standoff(forms, counted=False, indexed=False)
        return self.sentence(line, source, forms, arcs=arcs, name=name, standoff=standoff)

    def _slots(self, label: str, values: list[str], down: int) -> dict[str, str]:
        """Return a relation's values by slot. The type and the initial one are often left out."""
        names = "hd" if self.dialect.has_stanford_labels else SLOTS.get(label)
        if not names:
            raise Malformed(f"{label[:20]!r} is no grammatical relation", down)
        if len(values) == 2 == len(names) - 1:
            names = "hd"
        elif len(values) == 3 and names == "hd" and values[0] == "_":  # an empty type
            names = "thd"
        elif len(values) == 3 and names == "hd" and values[2] == "_":
            names = "hdi"
        if len(values) != len(names):
            raise Malformed(f"{label} has {len(names)} slots, not {len(values)}", down)
        return dict(zip(names, values))

    def _number(self, value: str, named: dict[int, str], unplaced: dict[str, int]) -> int:
        """Return a word's number. One without an index, such as `ellip`, gets a negative one."""
        form, word = self.dialect.read_word(value)
        if word is None or word < 0:
            word = unplaced.setdefault(form, -1 - len(unplaced))
        named[word] = form
        return word


def ends_tree(row: str, opening: re.Match[str] | None) -> bool:
    """Return whether a row after the start of a tree is a relation, and no longer the tree's."""
    return opening is not None and row[opening.end() :].partition(" ")[0].strip("|") in SLOTS
