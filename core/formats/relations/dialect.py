"""Tells from the start of a file of grammatical relations which tool's conventions it follows."""

import re
from itertools import islice

from misparse.core.formats.records import unwrapped
from misparse.core.formats.relations import rasp

# A relation up to its bracket. A remark in brackets starts with a capital, as a label does not.
OPENING = re.compile(
    r"\s*+(?:rasp\(\s*+)?(?:(?P<weight>\d++\.?\d*+(?:[eE][-+]?\d++)?)\s++)?\((?![A-Z][a-z])"
)
COMMENT = re.compile(r"(?<!\\)\)(\s*+(?:;|<!--|# |// ))")
NUMBER = re.compile(r'\s*+(["`]?)\d{1,9}\1[\s,;]*+')
CANDC_WORD = re.compile(r"(.+)_(\d{1,9})")  # counted from 0
PARC = re.compile(r"^[ \t]*+rasp\(", re.MULTILINE)
ONLY_IN_STANFORD = ("nsubj", "pobj", "prep", "amod", "nn")
ONLY_IN_RASP = ("ncsubj", "ncmod")


class Dialect:
    """How one file marks its sentences and writes its words."""

    def __init__(self, head: str) -> None:
        rows = [
            row if row.startswith("(") and row.endswith(")") else unwrapped(row)
            for row in head.split("\n", 3000)[:3000]
        ]
        self.is_parc = bool(PARC.search(head))  # DepBank, with `rasp(…)` round each sentence's
        self.is_raw = any(map(is_header, rows))  # as RASP prints by default
        first = next((row for row in rows if is_number(row) or OPENING.match(row)), "")
        self.is_numbered = is_number(first) and not self.is_raw
        relations = list(islice(filter(None, map(self._fields, rows)), 500))
        labels = [fields[0] for fields in relations]
        stanford_labels = sum(label in ONLY_IN_STANFORD for label in labels)
        # C&C prints Stanford dependencies in the same layout.
        self.has_stanford_labels = stanford_labels > sum(label in ONLY_IN_RASP for label in labels)
        self.word_pattern = usual_word_pattern(relations)
        self.is_indexed = self.word_pattern in (rasp.INDEXED, CANDC_WORD)
        self.has_lemmas = bool(rasp.AFFIX.search(head))

    def _fields(self, row: str) -> list[str]:
        """Return a row's label and values if it is a relation, and else nothing."""
        opening = OPENING.match(row)
        if not opening or rasp.HEADER.match(row):
            return []
        fields = rasp.symbols(self.inside(row[opening.end() :]) or "")
        return fields if fields and fields[0].islower() else []

    def inside(self, rest: str) -> str | None:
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

    def read_word(self, value: str) -> tuple[str, int | None]:
        """Return a word's form without affix or tag, and its number from 0 if it has one."""
        form, number = value, None
        if self.word_pattern and (found := self.word_pattern.fullmatch(value)):
            form = found[1]
            if self.word_pattern is CANDC_WORD:
                number = int(found[2])
            elif self.word_pattern is rasp.INDEXED:
                number = int(found[2]) - 1
        if self.has_lemmas and "+" in form:
            form = rasp.lemma_of(form)
        return form, number


def usual_word_pattern(relations: list[list[str]]) -> re.Pattern[str] | None:
    """Return the pattern that most words follow, if they have indices or tags.

    A name such as Apollo_11 looks indexed, so one word does not decide.
    """
    words = [word for _, *values in relations for word in values[-2:] if word not in ("_", "obj")]
    for pattern in (rasp.INDEXED, CANDC_WORD, rasp.TAGGED):
        matching = [word for word in words if pattern.fullmatch(word)]
        if 3 * len(matching) > 2 * len(words):
            return pattern
    return None


def is_relation(row: str) -> object:
    """Return whether a row starts as a relation does, even if it is damaged."""
    return OPENING.match(row) or OPENING.match(unwrapped(row))


def is_number(row: str) -> bool:
    """Return whether a row is a sentence's number."""
    return "(" not in row and bool(NUMBER.fullmatch(row))


def is_header(row: str) -> object:
    """Return whether a row is the line of words with which RASP starts a sentence."""
    return " ;" in row and (rasp.HEADER.match(row) or rasp.HEADER.match(unwrapped(row)))


def is_layout(row: str) -> bool:
    """Return whether a row belongs to a sentence but says nothing of its relations."""
    return (
        row in ("{", "}", "rasp(")
        or row.startswith(";")
        or is_number(row)
        or bool(rasp.TITLE.match(row))
    )
