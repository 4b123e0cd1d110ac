"""Makes a correction in a list of dependencies or grammatical relations."""

import math
import re
from collections import Counter

from misparse.core.formats.ccg.dependencies import CandcReader, PargReader
from misparse.core.formats.read_back import differences, wanted_facts
from misparse.core.formats.reader import Reader
from misparse.core.formats.relations.reader import CANDC_WORD, SLOTS, RelationReader
from misparse.core.model.correction import Correction, CorrectionError
from misparse.core.model.items import Arc
from misparse.core.model.sentence import Sentence, is_blank


def rewrite(text: str, correction: Correction, sentence: Sentence, reader: Reader) -> str:
    wanted = wanted_facts(sentence, correction)

    def distance(rows: list[str]) -> float:
        result = reader.parse(sentence.line, "\n".join(rows))
        return math.inf if result.problem else differences(wanted, result, sentence)

    closers = ""
    if isinstance(reader, RelationReader) and reader.is_parc:
        text, closers = without_closers(text)
    rows = text.split("\n")
    last = len(rows)
    if rows[-1].lstrip().startswith(("<\\s>", "</s>", "<c>", "}")):
        last -= 1
    new = Counter(correction.add) - Counter(correction.remove)
    rows[last:last] = [line_of(a, sentence, reader) for a in new.elements() if isinstance(a, Arc)]
    # Rather than work out which line says what, drop each line that is better gone.
    for line in 2 * rows[:last][::-1]:
        if line not in rows:
            continue
        at = rows.index(line)
        # Some readers take a line that is repeated as one, and then all its copies must go.
        for without in (rows[:at] + rows[at + 1 :], [row for row in rows if row != line]):
            if distance(without) < distance(rows):
                rows = without
    return "\n".join(rows) + closers


def without_closers(text: str) -> tuple[str, str]:
    """Split off the brackets that close DepBank's `rasp(` and `sentence(`."""
    found = re.search(r"(?<!\\)\)(\)+\s*)\Z", text)
    return (text[: found.start(1)], found[1]) if found else (text, "")


def line_of(arc: Arc, sentence: Sentence, reader: Reader) -> str:
    label, at, to, slots = arc
    word, head = sentence.words[at], sentence.words[to] if to >= 0 else "ROOT"
    if is_blank(word) or is_blank(head):
        raise CorrectionError("the file does not name one of the words; --text FILE gives them")
    if isinstance(reader, PargReader):
        return f"{at} \t {to} \t {label} \t {slots[0]} \t {word} {head}"
    if isinstance(reader, CandcReader):
        return f"{head}_{to + 1} {label} {slots[0]} {word}_{at + 1}"
    if not isinstance(reader, RelationReader):
        return f"{label}({head}-{to + 1}{slots[0]}, {word}-{at + 1}{slots[1]})"
    if reader.index is CANDC_WORD:
        word, head = f"{word}_{at}", f"{head}_{to}"
    else:
        word, head = (re.sub(r"[;()\\]", r"\\\g<0>", form) for form in (word, head))
    values = {"h": head, "d": word, **dict(zip("ti", slots))}
    names = SLOTS[label] if reader.formalism == "relations" else "hd"
    return f"({' '.join([label, *map(values.__getitem__, names)])})"
