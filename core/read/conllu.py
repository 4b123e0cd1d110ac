"""CoNLL-U, and the layouts that can be brought into its ten columns: CoNLL-X, CoreNLP, Plus."""

import re
from collections.abc import Iterable, Iterator

from misparse.core.memo import memo
from misparse.core.model import NOWHERE, EmptyNode, Multiword, Sentence
from misparse.core.notes import Note
from misparse.core.read.reader import RUNS_ON, Malformed, Reader, blocks

COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
LAYOUTS = {
    7: ("CoreNLP's seven columns", ["ID", "FORM", "LEMMA", "XPOS", "NER", "HEAD", "DEPREL"]),
    8: ("the first eight CoNLL columns", COLUMNS[:8]),
    9: ("the first nine CoNLL columns", COLUMNS[:9]),
}
IDS = [str(number) for number in range(1, 300)]
COMMENTS = re.compile(r"(?:#.*\n)*")
ROW = re.compile(r"\s*([0-9]+(?:[-.][0-9]+)?)\s")
RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
DECLARED_COLUMNS = re.compile(r"^# *global\.columns *=(.*)", re.MULTILINE)


class ConlluReader(Reader):
    title = "CoNLL-U dependencies"
    composes = False
    separator = "\n\n"
    boundary = r"\n\n\n*(?=[#1])"
    formalisms = ("conllu", "stanford")

    def __init__(self, path: str, head: str) -> None:
        super().__init__(path, head)
        declared = DECLARED_COLUMNS.search(head)
        self.columns = declared[1].split() if declared else COLUMNS
        self.standard = self.columns == COLUMNS

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        for line, block in blocks(chunks, self.first_line):
            sentence = self._parse_clean(line, block)
            if sentence:
                yield sentence
            else:
                for start, source in self.split_block(line, block):
                    yield self.parse(start, source)

    def build(self, line: int, source: str) -> Sentence:
        if sentence := self._parse_clean(line, source):
            return sentence
        notes: list[Note] = []
        rows = {}
        texts = source.split("\n")
        widest = max(text.strip().count("\t") for text in texts) + 1
        for down, text in enumerate(texts):
            if not text.lstrip().startswith("#"):
                rows[down] = self._read_row(text, line, down, widest, notes)
        check_rows(rows)
        sentence = self._build(line, source, [field for row in rows.values() for field in row])
        assert sentence, "check_rows has passed it"
        sentence.notes = list({note.message: note for note in reversed(notes)}.values())
        return sentence

    def _parse_clean(self, line: int, source: str) -> Sentence | None:
        """Split a well-kept sentence in one go, which is several times quicker than by rows."""
        comments = COMMENTS.match(source)
        body = source[comments.end() :] if comments else source
        table = body.replace("\n", "\t")
        fields = table.split("\t")
        padded = " " in table and (" \t" in table or "\t " in table)
        if len(fields) != 10 * body.count("\n") + 10 or padded or not all(fields):
            return None
        return self._build(line, source, fields) if self.standard else None

    def _build(self, line: int, source: str, fields: list[str]) -> Sentence | None:
        """A sentence from ten fields a row, or None if its IDs or heads are out of order."""
        multiwords: list[Multiword] = []
        empty_nodes: list[EmptyNode] = []
        ids = fields[ID::10]
        if ids != IDS[: len(ids)]:
            count = 0
            for word_id in ids:
                if read_number(word_id) == count:
                    count += 1
                    continue
                row = fields[count * 10 : count * 10 + 10]
                del fields[count * 10 : count * 10 + 10]
                if "." in word_id and word_id[0].isdigit():
                    empty_nodes.append(EmptyNode(row[FORM], row[UPOS], count))
                elif end := range_end(word_id, count, multiwords[-1].end if multiwords else 0):
                    multiwords.append(Multiword(row[FORM], count, end))
                else:
                    return None
            if not fields or (multiwords and multiwords[-1].end * 10 > len(fields)):
                return None
        words = fields[FORM::10]
        heads = list(map(read_number, fields[HEAD::10]))
        if max(heads) >= len(words):
            return None
        tags = {
            "lemma": fields[LEMMA::10],
            "upos": fields[UPOS::10],
            "xpos": fields[XPOS::10],
            "feats": fields[FEATS::10],
            "deps": fields[DEPS::10],
            "misc": fields[MISC::10],
        }
        relations = fields[DEPREL::10]
        sentence = Sentence(
            self.path, line, source, words, tags, (), heads, relations, multiwords, empty_nodes
        )
        sentence.formalism = self.formalism
        return sentence

    def split_block(self, line: int, block: str) -> Iterator[tuple[int, str]]:
        """The sentences in text that has no truly empty line, without titles and log lines."""
        lines: list[str] = []
        first = line
        last_id = ""
        texts = block.split("\n")
        for number, (text, following) in enumerate(zip(texts, [*texts[1:], ""]), line):
            row = ROW.match(text + " ")
            comment = text.lstrip().startswith("#")
            if comment:  # one among the rows does not end the sentence
                restarts = not (ROW.match(following) and not starts_sentence(following))
            else:
                restarts = starts_sentence(text) and not last_id.startswith(("1-", "0."))
            if not text.strip() or (last_id and restarts):
                if last_id:
                    yield first, "\n".join(lines)
                    if text.strip():
                        self.notes.add([Note(self.path, number, RUNS_ON)])
                lines, last_id = [], ""
            if row or comment or (text.strip() and last_id and not text.startswith("```")):
                first = first if lines else number
                lines.append(text)
                last_id = row[1] if row else last_id
            elif text.strip():
                self.pass_over(number)
                if last_id:
                    yield first, "\n".join(lines)
                lines, last_id = [], ""
        if last_id:
            yield first, "\n".join(lines)

    def _read_row(
        self, text: str, line: int, down: int, widest: int, notes: list[Note]
    ) -> list[str]:
        """One row in the ten standard columns."""
        if "\t" in text:
            fields = [field.strip(" ") or field for field in text.lstrip().split("\t")]
            while len(fields) > len(self.columns) and not fields[-1].strip():
                fields.pop()
        else:
            fields = re.split(" +", text.strip(" "))
            notes.append(Note(self.path, line + down, "spaces read as column separators"))
        names = self.columns
        if len(fields) != len(names):
            # With spaces, a short row could as well have lost a column from its middle.
            # And among full rows, one of seven columns is cut short, not CoreNLP's.
            cut_short = len(fields) == 7 and widest > 7
            if not self.standard or len(fields) not in LAYOUTS or "\t" not in text or cut_short:
                raise Malformed(f"the row has {len(fields)} columns, not {len(names)}", down)
            title, names = LAYOUTS[len(fields)]
            notes.append(Note(self.path, line + down, f"read as {title}"))
        named = dict(zip(names, fields))
        return [named.get(name) or "_" for name in COLUMNS]


def starts_sentence(row: str) -> bool:
    return bool(re.match(r"\s*(1|1-\d+|0\.1)\s", row))


@memo
def read_number(field: str) -> int:
    """An ID or HEAD as a word number. What is no number comes out past the end of any sentence."""
    if field == "_":
        return NOWHERE
    return int(field) - 1 if re.fullmatch("[0-9]{1,9}", field) else 1 << 30


def range_end(word_id: str, words_so_far: int, last_end: int) -> int | None:
    """The last word of a multiword token such as `3-4`, if that is a possible ID here."""
    span = RANGE.fullmatch(word_id)
    if span and last_end < int(span[1]) == words_so_far + 1 <= int(span[2]):
        return int(span[2])
    return None


def check_rows(rows: dict[int, list[str]]) -> None:
    """Name the first row whose ID or head is impossible."""
    total = sum(row[ID].isdigit() for row in rows.values())
    count = last_end = 0
    for down, row in rows.items():
        if read_number(row[ID]) == count:
            count += 1
            if read_number(row[HEAD]) >= total:
                raise Malformed(f"HEAD {row[HEAD][:20]!r} is no word of this sentence", down)
        elif end := range_end(row[ID], count, last_end):
            last_end = end
            if end > total:
                raise Malformed(f"the multiword token {row[ID]} runs past the last word", down)
        elif not ("." in row[ID] and row[ID][0].isdigit()):
            raise Malformed(f"ID {row[ID][:20]!r} stands where {count + 1} should", down)
    if not count:
        raise Malformed("the sentence has no words")


@memo
def enhanced_arcs(deps: str) -> tuple[tuple[int, str], ...]:
    """Head and relation of each arc in a DEPS field, except those from empty nodes."""
    arcs = (arc.partition(":") for arc in deps.split("|"))
    return tuple((read_number(head), label) for head, _, label in arcs if label and head.isdigit())
