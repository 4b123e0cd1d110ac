"""Reads and writes one predicate's column of roles, with cells such as `(A0*`, `*` and `*)`."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import itemgetter

from misparse.core.formats.reader import Malformed
from misparse.core.model.items import Bracket, Span
from misparse.core.model.sentence import Fault
from misparse.core.support.cache import memoize

CELL = re.compile(r"(?P<openers>(?:\([^\s()*]+)*)\*(?P<closers>(?:[^\s()*]*\))*)")


@memoize
def read_cell(cell: str) -> tuple[list[str], int] | None:
    """Return the labels that open in a cell and how many close, or None if it is no cell."""
    found = CELL.fullmatch(cell)
    if not found:
        return None
    return found["openers"].split("(")[1:], found["closers"].count(")")


def read_column(
    column: Sequence[str], repairs: list[tuple[int, str]] | None = None
) -> list[Bracket]:
    """Return a column's pieces in order. Given a list of `repairs`, balance it and add to that."""
    pieces: list[Bracket] = []
    opened: list[tuple[str, int]] = []
    for word, cell in enumerate(column):
        if cell == "*":
            continue
        if not (content := read_cell(cell)):
            raise Malformed(f"{cell[:20]!r} is no cell such as (A0* or *)", word)
        labels, closers = content
        for label in labels:
            opened.append((label, word))
        while closers:
            if opened:
                label, start = opened.pop()
                pieces.append((label, start, word + 1))
            elif repairs is None:
                raise Malformed("a bracket closes no argument", word, Fault.UNBALANCED)
            else:
                repairs.append((word, "a bracket that closes no argument is dropped"))
            closers -= 1
    if opened:
        if repairs is None:
            label, start = opened[-1]
            raise Malformed(f"the argument {label[:20]} is never closed", start, Fault.UNBALANCED)
        starts = [start for _, start, _ in pieces] + [start for _, start in opened]
        starts = [*sorted(starts), len(column)]
        for label, start in opened:
            pieces.append((label, start, starts[bisect_right(starts, start)]))
            repairs.append((start, f"the argument {label[:20]} is closed before the next begins"))
    return sorted(pieces, key=itemgetter(1))


def verb_words(pieces: Sequence[Bracket]) -> list[int]:
    """Return the words under a column's V and C-V."""
    return [w for label, start, end in pieces if label in ("V", "C-V") for w in range(start, end)]


def predicates_of(columns: Sequence[Sequence[Bracket]], lemmas: Sequence[str]) -> list[int]:
    """Return each column's predicate: the next word with a lemma, or its V if that has none."""
    marked = [word for word, lemma in enumerate(lemmas) if lemma != "-"]
    if len(marked) == len(columns):
        return marked
    if not marked and len(columns) == 1 and not verb_words(columns[0]):
        return [0]  # AllenNLP leaves out the lemma of a first word, and its models may miss the V
    unmarked = {
        number: words[0]
        for number, words in enumerate(map(verb_words, columns))
        if words and all(lemmas[word] == "-" for word in words)
    }
    predicates = [*marked, *unmarked.values()]
    if len(predicates) != len(columns) or len(set(predicates)) != len(columns):
        raise Malformed(f"there are {len(marked)} predicates for {len(columns)} columns of roles")
    others = iter(marked)
    return [unmarked[n] if n in unmarked else next(others) for n in range(len(columns))]


def predicate_of(pieces: Sequence[Bracket], senses: Sequence[str]) -> int:
    """Return a column's predicate in `gold_conll`, where other words have lemmas too."""
    words = verb_words(pieces)
    if not words:
        raise Malformed("a column of roles has no (V*)")
    return next((word for word in words if senses[word] != "-"), words[0])


def arguments(pieces: Iterable[Bracket], anchor: int) -> list[Span]:
    """Return a column's spans. C-X continues the last X before it, or with none is an X itself."""
    spans: list[Span] = []
    last: dict[str, int] = {}
    for label, start, end in pieces:
        role = label.removeprefix("C-")
        if role != label and role in last:
            first = spans[last[role]]
            # A piece inside the one before it only cuts that in two.
            gap = min(first.end, start), start
            spans[last[role]] = first._replace(end=max(end, first.end), gaps=(*first.gaps, gap))
        else:
            last[role] = len(spans)
            spans.append(Span(role, start, end, (), anchor))
    return spans


def bracket_cells(spans: Iterable[Span], length: int) -> list[str]:
    """Return the column of one predicate's spans, in a sentence of `length` words."""
    column = ["*"] * length
    pieces = [Span(*piece) for span in spans for piece in span.labelled_pieces()]
    for piece in sorted(pieces, key=lambda piece: piece.end - piece.start):  # innermost first
        column[piece.start] = f"({piece.label}{column[piece.start]}"
        column[min(piece.end, length) - 1] += ")"
    return column


def head_cells(spans: Iterable[Span], length: int) -> list[str]:
    """Return the column of one predicate's roles on head words, without the predicate itself."""
    labels: list[list[str]] = [[] for _ in range(length)]
    for span in spans:
        if span.label != "V" and span.start < length:
            labels[span.start].append(span.label)
    return ["|".join(roles) or "_" for roles in labels]
