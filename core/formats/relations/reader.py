"""Grammatical relations, as C&C prints them and as RASP and DepBank have them.

An arc has two slots: the relation's type and its initial relation, each `_` if unfilled.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from misparse.core.formats.printer import EMPTY_LINE, printed_blocks, token_line
from misparse.core.formats.reader import K_BEST, Malformed, Reader, lines_of
from misparse.core.formats.records import mark_repaired, unwrapped
from misparse.core.formats.relations import rasp
from misparse.core.formats.surroundings import is_markup
from misparse.core.model.items import Arc
from misparse.core.model.sentence import Fault, Sentence, Standoff, blank
from misparse.core.support.notes import Note
lazy from misparse.core.formats.relations.patch import rewrite
lazy from misparse.core.model.correction import Correction

SLOTS = {
    **dict.fromkeys("dependent arg_mod mod ncmod xmod cmod arg xcomp ccomp ta".split(), "thd"),  # noqa: SIM905
    **dict.fromkeys(["subj", "ncsubj", "xsubj", "csubj"], "hdi"),
    **dict.fromkeys("pmod det aux conj subj_dobj comp obj dobj obj2 iobj".split(), "hd"),  # noqa: SIM905
    **dict.fromkeys(["clausal", "pcomp"], "hd"),
    "passive": "h",
}
# A relation up to its bracket. A remark in brackets starts with a capital, as a label does not.
OPENING = re.compile(
    r"\s*+(?:rasp\(\s*+)?(?:(?P<weight>\d++\.?\d*+(?:[eE][-+]?\d++)?)\s++)?\((?![A-Z][a-z])"
)
PLAIN = re.compile(r"\((\|?[a-z][^()]*+)(?<!\\)\)")  # as nearly all relations are
COMMENT = re.compile(r"(?<!\\)\)(\s*+(?:;|<!--|# |// ))")
NUMBER = re.compile(r'\s*+(["`]?)\d{1,9}\1[\s,;]*+')
CANDC_WORD = re.compile(r"(.+)_(\d{1,9})")  # counted from 0
PARC = re.compile(r"^[ \t]*+rasp\(", re.MULTILINE)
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


class RelationReader(Reader):
    title = "grammatical relations"
    formalisms: tuple[str, ...] = ("relations",)
    has_words = False
    separator = "\n\n"

    def __init__(self, path: str, head: str) -> None:
        lines = head.split("\n", 3000)[:3000]
        rows = [
            row if row.startswith("(") and row.endswith(")") else unwrapped(row) for row in lines
        ]
        self.is_parc = bool(PARC.search(head))
        self.is_raw = any(map(is_header, rows))  # as RASP prints by default
        first = next((row for row in rows if is_number(row) or OPENING.match(row)), "")
        self.is_numbered = is_number(first) and not self.is_raw
        relations = list(islice(filter(None, map(self._sample, rows)), 500))
        labels = [fields[0] for fields in relations]
        if sum(label in ("nsubj", "pobj", "prep", "amod", "nn") for label in labels) > sum(
            label in ("ncsubj", "ncmod") for label in labels
        ):
            self.formalisms = ("stanford",)  # C&C prints these in the same layout
        super().__init__(path, head)
        if self.is_raw:
            self.boundary = r"\n(?=\((?>.*\) -?\d++ ;) \([-\d. ]*+\)\n)"
        elif not self.is_parc:
            self.boundary = r"\n(?=\d+ *\n)" if self.is_numbered else EMPTY_LINE
        # A name such as Apollo_11 looks indexed, so one word does not decide.
        words = [word for row in relations for word in row[1:][-2:] if word not in ("_", "obj")]
        word_form = next(
            (
                pattern
                for pattern in (rasp.INDEXED, CANDC_WORD, rasp.TAGGED)
                if 3 * sum(bool(pattern.fullmatch(word)) for word in words) > 2 * len(words)
            ),
            None,
        )
        self.is_tagged = word_form is rasp.TAGGED
        self.index = None if self.is_tagged else word_form
        self.has_lemmas = bool(rasp.AFFIX.search(head))

    def _sample(self, row: str) -> list[str]:
        """Return a row's label and values if it is a relation, to tell the file's dialect by."""
        opening = OPENING.match(row)
        if not opening or rasp.HEADER.match(row):
            return []
        fields = rasp.symbols(self._inside(row[opening.end() :]) or "")
        return fields if fields and fields[0].islower() else []

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        if self.is_parc:
            blocks = self._parc_blocks(chunks)
        elif self.is_raw or self.is_numbered:
            blocks = self._headed_blocks(chunks)
        else:
            blocks = printed_blocks(self, chunks, is_relation)
        return (self.parse(*block) for block in blocks)

    def _parc_blocks(self, chunks: Iterable[str]) -> Iterator[tuple[int, str]]:
        """Yield each `rasp(…)` of a DepBank file, without the PARC structure before it."""
        block: list[str] = []
        first = 0
        for number, line in lines_of(chain(chunks, ["end\n"]), self.first_line):
            opens = "rasp(" in line and PARC.match(line)
            if block and not opens and (OPENING.match(line) or not line.strip() or is_markup(line)):
                block.append(line)
                continue
            if block:
                yield self.trimmed(first, "\n".join(block), lambda row: "(" in row)
            block, first = [line] if opens else [], number

    def _headed_blocks(self, chunks: Iterable[str]) -> Iterator[tuple[int, str]]:
        """Yield the sentences of a file in which each starts with its number or its words."""
        starts = is_header if self.is_raw else is_number

        def is_data(row: str) -> object:
            return (
                is_relation(row)
                or starts(row)
                or self._is_layout(unwrapped(row))
                or (row.startswith("<c>") or (row.startswith(" ") and row.endswith(")")))
            )

        def sentence(first: int, rows: list[str]) -> tuple[int, str]:
            while not rows[-1].strip('", \t'):  # empty, also as a spreadsheet's row
                rows.pop()
            return self.trimmed(first, "\n".join(rows), is_data)

        block: list[str] = []
        first = 0
        for number, line in lines_of(chunks, self.first_line):
            if starts(line):
                if block:
                    yield sentence(first, block)
                block, first = [line], number
            elif block:
                block.append(line)
            else:
                self.pass_over(number, unwrapped(line))
        if block:
            yield sentence(first, block)

    def build(self, line: int, source: str) -> Sentence:
        listing = self._listing(line, source)
        named: dict[int, str] = {}
        arcs = self._arcs(listing.relations, named)
        sentence = self._graph(line, source, named, listing.words, listing.tags, arcs)
        sentence.notes = listing.notes
        for down in listing.repaired:
            mark_repaired(sentence, down, "the relation's bracket is closed")
        return sentence

    def patch(self, sentence: Sentence, correction: Correction, file_text: str = "") -> str:
        return rewrite(sentence.source, correction, sentence, self)

    def _listing(self, line: int, source: str) -> Listing:
        """Read a sentence's words, and the first of its lists of relations."""
        listing = Listing()
        has_trees = self.is_raw or self.is_numbered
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
            if self.is_raw and down == 0 and (header := rasp.HEADER.match(row)):
                listing.words = [self._split(word)[0] for word in rasp.symbols(header["words"])]
            elif row.startswith("<c> ") and row[4:].strip():
                listing.words, layers = token_line(row, down)
                listing.tags = {"xpos": layers["pos"]}
            elif title := rasp.TITLE.match(row):
                if has_list:
                    listing.notes.append(Note(self.path, line + down, K_BEST))
                    break
                has_list, in_tree = bool(title["relations"]), not title["relations"]
            elif (has_trees and rasp.TREE.match(row)) or (in_tree and not is_gr(row, opening)):
                in_tree = True
            elif opening:
                if stray:
                    raise stray
                self._add(listing, self._closed(listing, row[opening.end() :], down), down)
                in_tree = False
                if opening["weight"] and float(opening["weight"]) < 1 and not listing.notes:
                    listing.notes.append(Note(self.path, line + down, WEIGHTS))
            elif row and not self._is_layout(row) and not is_markup(row):
                if listing.relations:
                    stray = Malformed(f"{row[:40]!r} is no (relation word word)", down)
                self.pass_over(line + down)
        return listing

    def _add(self, listing: Listing, inside: str, down: int) -> None:
        fields = rasp.symbols(inside)
        # DepBank has a few empty relations, and RASP's own evaluation drops `quote`.
        if fields and fields[0] != "quote":
            listing.relations.append((fields[0], self._slots(fields[0], fields[1:], down)))

    def _closed(self, listing: Listing, rest: str, down: int) -> str:
        """Return what is inside a relation's brackets, which --repair may have to close."""
        if (inside := self._inside(rest)) is not None:
            return inside
        if not self.repair:
            raise Malformed("the relation's bracket is not closed", down, Fault.UNBALANCED)
        listing.repaired.append(down)
        return rest

    def _inside(self, rest: str) -> str | None:
        """Return what follows a relation's bracket up to its partner, or None if it has none."""
        if comment := COMMENT.search(rest):
            rest = rest[: comment.start(1)]
        rest = rest.rstrip()
        if not rest.endswith(")") or (rest.endswith("\\)") and not rest.endswith("\\\\)")):
            return None
        if not self.is_parc:
            return rest[:-1]
        # The brackets that close `rasp(` and `sentence(` follow the last relation's.
        inside = rest.rstrip(")")
        return inside + ")" if inside.endswith("\\") else inside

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
                kind = slots.get("t", "_")
                rest = kind if kind == "_" else self._split(kind)[0], slots.get("i", "_")
                arcs.append(
                    Arc(label, dependent, head, rest if self.formalism == "relations" else ("", ""))
                )
        return arcs

    def _graph(
        self,
        line: int,
        source: str,
        named: dict[int, str],
        words: list[str],
        tags: dict[str, list[str]],
        arcs: list[Arc],
    ) -> Sentence:
        number = source.partition("\n")[0]
        name = str(int(unwrapped(number))) if is_number(number) else None
        if self.index and all(word >= 0 for word in named):
            lemmas = named.copy()
            named.update(enumerate(words))
            length = len(words) or None
            sentence = self.standoff(line, source, named, length, arcs=arcs, name=name, tags=tags)
        elif self.index is rasp.INDEXED:
            # Beside an `ellip` the positions are given up, but not the words that stand in them.
            lemmas = named.copy()
            named.update((word, words[word]) for word in lemmas if 0 <= word < len(words))
            sentence = self._unindexed(line, source, named, arcs, name)
            lemmas = dict(enumerate(lemmas[word] for word in sorted(lemmas, key=abs)))
        else:
            sentence, lemmas = self._unindexed(line, source, named, arcs, name), {}
        if self.has_lemmas:
            tags = {"lemma": [lemmas.get(word, form) for word, form in enumerate(sentence.words)]}
            sentence.tags.update(tags)
        return sentence

    def _unindexed(
        self, line: int, source: str, named: dict[int, str], arcs: list[Arc], name: str | None
    ) -> Sentence:
        """Without indices, the words stand in the order in which they are first named."""
        place = {word: n for n, word in enumerate(sorted(named, key=abs))}
        arcs = [Arc(label, place[word], place[head], slots) for label, word, head, slots in arcs]
        forms = [named[word] for word in place] or [blank(0)]
        standoff = Standoff(forms, counted=False, indexed=False)
        return self.sentence(line, source, forms, arcs=arcs, name=name, standoff=standoff)

    def _is_layout(self, row: str) -> bool:
        return (
            row in ("{", "}", "rasp(")
            or row.startswith(";")
            or is_number(row)
            or bool(rasp.TITLE.match(row))
        )

    def _slots(self, label: str, values: list[str], down: int) -> dict[str, str]:
        """The type and the initial relation are often left out."""
        names = "hd" if self.formalism == "stanford" else SLOTS.get(label)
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

    def _split(self, value: str) -> tuple[str, int | None]:
        """A word's form, and its number if it has one."""
        word = None
        if self.index and (found := self.index.fullmatch(value)):
            value, word = found[1], int(found[2])
            if self.index is rasp.INDEXED:
                word -= 1
        elif self.is_tagged and (found := rasp.TAGGED.fullmatch(value)):
            value = found[1]
        return rasp.lemma_of(value) if self.has_lemmas and "+" in value else value, word

    def _number(self, value: str, named: dict[int, str], unplaced: dict[str, int]) -> int:
        """A word without an index, such as `ellip`, gets a negative number of its own."""
        form, word = self._split(value)
        if word is None or word < 0:
            word = unplaced.setdefault(form, -1 - len(unplaced))
        named[word] = form
        return word


def is_relation(row: str) -> object:
    return OPENING.match(row) or OPENING.match(unwrapped(row))


def is_gr(row: str, opening: re.Match[str] | None) -> bool:
    """Return whether a row after the start of a tree is a relation, and no longer the tree's."""
    return opening is not None and row[opening.end() :].partition(" ")[0].strip("|") in SLOTS


def is_number(row: str) -> bool:
    return "(" not in row and bool(NUMBER.fullmatch(row))


def is_header(row: str) -> object:
    return " ;" in row and (rasp.HEADER.match(row) or rasp.HEADER.match(unwrapped(row)))
