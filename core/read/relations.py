"""Grammatical relations, as C&C prints them and as RASP and DepBank have them.

An arc has two slots: the relation's type and its initial relation, each `_` if unfilled.
"""

import re
from collections.abc import Iterable, Iterator

from misparse.core.memo import memo
from misparse.core.model import Arc, Sentence, Standoff, blank
from misparse.core.read.printer import EMPTY_LINE, is_remark, printed_blocks, token_line
from misparse.core.read.reader import Malformed, Reader, lines_of

SLOTS = {
    **dict.fromkeys("dependent arg_mod mod ncmod xmod cmod arg xcomp ccomp ta".split(), "thd"),  # noqa: SIM905
    **dict.fromkeys(["subj", "ncsubj", "xsubj", "csubj"], "hdi"),
    **dict.fromkeys("pmod det aux conj subj_dobj comp obj dobj obj2 iobj".split(), "hd"),  # noqa: SIM905
    **dict.fromkeys(["clausal", "pcomp"], "hd"),
    "passive": "h",
}
RELATION = re.compile(r"\s*(?:rasp\(\s*)?(?:[\d.]+ +)?\((.*?\S) ?\)(?<!\\\))\s*(?:;[^()]*)?$")
LABEL = re.compile(r"^\s*(?:[\d.]+ +)?\(\|?([a-z][\w:]*)\|? ", re.MULTILINE)
NUMBER = re.compile(r"^ *(\d{1,9}) *$", re.MULTILINE)
HEADER = re.compile(r"\((.*)\) \d+ ;")  # raw RASP output starts with the sentence
CANDC_WORD = re.compile(r"(.+)_(\d{1,9})")  # counted from 0
RASP_WORD = re.compile(r"(.+):(\d{1,9})_\S+")  # counted from 1


class RelationReader(Reader):
    title = "grammatical relations"
    formalisms: tuple[str, ...] = ("relations",)
    has_words = False
    separator = "\n\n"

    def __init__(self, path: str, head: str) -> None:
        labels = LABEL.findall(head)
        if sum(label in ("nsubj", "pobj", "prep", "amod", "nn") for label in labels) > sum(
            label in ("ncsubj", "ncmod") for label in labels
        ):
            self.formalisms = ("stanford",)  # C&C prints these in the same layout
        super().__init__(path, head)
        self.is_numbered = bool(NUMBER.search(head))
        self.is_parc = "rasp(" in head
        if not self.is_parc:
            self.boundary = r"\n(?=\d+ *\n)" if self.is_numbered else EMPTY_LINE
        # A name such as Apollo_11 looks indexed, so one word does not decide.
        rows = [row for row in head.split("\n") if not HEADER.match(row)]
        lasts = [line[1].split()[-2:] for line in map(RELATION.match, rows) if line]
        words = [word.strip("|") for last in lasts for word in last if word not in ("_", "obj")]
        self.index = next(
            (
                pattern
                for pattern in (RASP_WORD, CANDC_WORD)
                if 3 * sum(bool(pattern.fullmatch(word)) for word in words) > 2 * len(words)
            ),
            None,
        )

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        numbered = self.is_numbered or self.is_parc
        blocks = (
            self._numbered_blocks(chunks) if numbered else printed_blocks(chunks, self.first_line)
        )
        return (self.parse(*block) for block in blocks)

    def _numbered_blocks(self, chunks: Iterable[str]) -> Iterator[tuple[int, str]]:
        block: list[str] = []
        first = 0
        for number, line in lines_of(chunks, self.first_line):
            if "rasp(" in line if self.is_parc else NUMBER.match(line):
                if block:
                    yield first, "\n".join(block).rstrip()
                block, first = [line], number
            elif block and self.is_parc and line.strip() and not RELATION.match(line):
                yield first, "\n".join(block).rstrip()
                block = []
            elif block:
                block.append(line)
            elif line.strip() and not self.is_parc and line.lstrip()[0] not in "%;#`":
                self.pass_over(number)
        if block:
            yield first, "\n".join(block).rstrip()

    def build(self, line: int, source: str) -> Sentence:
        relations: list[tuple[str, dict[str, str]]] = []
        words: list[str] = []
        tags: dict[str, list[str]] = {}
        for down, row in enumerate(source.split("\n")):
            if header := HEADER.match(row):
                words = list(map(unescaped, header[1].split()))
            elif found := RELATION.match(row):
                label, *values = map(unescaped, found[1].split())
                relations.append((label, self._slots(label, values, down)))
            elif row.startswith("<c> ") and row[4:].strip():
                words, layers = token_line(row, down)
                tags = {"xpos": layers["pos"]}
            elif row.strip(" \t{}") and not self._is_passed_over(row.strip()):
                raise Malformed(f"{row.strip()[:40]!r} is no (relation word word)", down)
        passives = {slots["h"] for label, slots in relations if label == "passive"}
        named: dict[int, str] = {}
        unplaced: dict[str, int] = {}
        arcs = []
        for label, slots in relations:
            if label == "ncsubj" and slots["h"] in passives and slots.get("i", "_") == "_":
                slots["i"] = "obj"
            if label != "passive":
                head, dependent = (self._number(slots[name], named, unplaced) for name in "hd")
                rest = self._split(slots.get("t", "_"))[0], slots.get("i", "_")
                arcs.append(
                    Arc(label, dependent, head, rest if self.formalism == "relations" else ("", ""))
                )
        return self._graph(line, source, named, words, tags, arcs)

    def _graph(
        self,
        line: int,
        source: str,
        named: dict[int, str],
        words: list[str],
        tags: dict[str, list[str]],
        arcs: list[Arc],
    ) -> Sentence:
        number = NUMBER.match(source)
        name = str(int(number[1])) if number else None
        if self.index and all(word >= 0 for word in named):
            named.update(enumerate(words))
            length = len(words) or None
            return self.standoff(line, source, named, length, arcs=arcs, name=name, tags=tags)
        # Without indices, the words stand in the order in which they are first named.
        place = {word: n for n, word in enumerate(sorted(named, key=abs))}
        arcs = [Arc(label, place[word], place[head], slots) for label, word, head, slots in arcs]
        forms = [named[word] for word in place] or [blank(0)]
        standoff = Standoff(forms, counted=False, indexed=False)
        return self.sentence(line, source, forms, arcs=arcs, name=name, standoff=standoff)

    def _is_passed_over(self, row: str) -> bool:
        return (
            row[0] in ";%"
            or row.startswith(("rasp(", "gr-list:"))
            or bool(NUMBER.match(row))
            or is_remark(row)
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
        if self.index and (found := self.index.fullmatch(value)):
            return found[1], int(found[2]) - (self.index is RASP_WORD)
        return value, None

    def _number(self, value: str, named: dict[int, str], unplaced: dict[str, int]) -> int:
        """A word without an index, such as `ellip`, gets a negative number of its own."""
        form, word = self._split(value)
        if word is None or word < 0:
            word = unplaced.setdefault(form, -1 - len(unplaced))
        named[word] = form
        return word


@memo
def unescaped(value: str) -> str:
    """Raw RASP output puts words between bars."""
    barred = len(value) > 2 and value[0] == value[-1] == "|"
    return re.sub(r"\\([;()\\])", r"\1", value[1:-1] if barred else value)
