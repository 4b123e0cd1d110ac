"""Makes a correction in columns of semantic roles. No predicate is added or taken away."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from misparse.core.formats.conllu.rows import Kind, classified
from misparse.core.formats.read_back import wanted_facts
from misparse.core.formats.roles.columns import bracket_cells, head_cells
from misparse.core.formats.roles.head_roles import EMPTY, HeadRoleReader
from misparse.core.formats.roles.props import PropsReader, is_comment
from misparse.core.model.correction import Correction, CorrectionError
from misparse.core.model.items import Span, Tag
from misparse.core.model.shapes import SpanSentence, has_heads

type Edits = dict[tuple[int, int], str]  # new cells, by word and column


class Entry(NamedTuple):
    """A role as Universal Propositions 2.0 lists it, with words counted from 1."""

    label: str
    first: int
    last: int


def rewrite(
    text: str, correction: Correction, sentence: SpanSentence, reader: PropsReader | HeadRoleReader
) -> str:
    """Return a sentence's text with a correction made. Only the cells that change are touched."""
    rows = text.split("\n")
    table = word_rows(text, reader)
    places = list(table)
    if len(places) != len(sentence.words):
        raise CorrectionError("a correction cannot be written into roles in this layout")
    if isinstance(reader, PropsReader):
        edits = role_columns(correction, sentence, reader.role_columns.start, bracket_cells)
    elif "UP:ARGHEADS" in reader.columns:
        edits = listed_roles(list(table.values()), correction, sentence, list(reader.columns))
    else:
        edits = role_columns(correction, sentence, len(reader.columns), head_cells)
    for tag in correction.add:
        if isinstance(tag, Tag) and isinstance(reader, PropsReader):
            sense = tag.label.rpartition(".")[2] if reader.is_2012 else tag.label
            edits[tag.word, reader.sense_column] = sense
        elif isinstance(tag, Tag) and isinstance(reader, HeadRoleReader):
            edits[tag.word, reader.columns.index("PRED")] = tag.label
    for (word, column), cell in edits.items():
        place = places[word]
        if column >= len(table[place]):
            raise CorrectionError(f"the row of word {word + 1} lacks the column for that")
        rows[place] = with_cell(rows[place], column, cell, reader)
    return "\n".join(rows)


def word_rows(text: str, reader: PropsReader | HeadRoleReader) -> dict[int, list[str]]:
    """Return the cells of each word's row, by how far down the sentence it stands."""
    if isinstance(reader, PropsReader):
        rows = enumerate(reader.table.plain(text).split("\n"))
        return {n: row.split() for n, row in rows if not is_comment(row)}
    lines = enumerate(classified(text, reader.table, reader.columns))
    return {n: row.fields for n, row in lines if row.kind is Kind.ROW and row.id.isdigit()}


def with_cell(row: str, column: int, cell: str, reader: PropsReader | HeadRoleReader) -> str:
    """Return a row with one cell replaced, and its spacing as it was."""
    if isinstance(reader, PropsReader) and reader.table.plain(row).split() == row.split():
        field = list(re.finditer(r"\S+", row))[column]  # tabs and spaces may be mixed
        return row[: field.start()] + cell + row[field.end() :]
    cells = row.lstrip(" \t")
    if column >= len(reader.table.fields(cells)):
        raise CorrectionError("a correction cannot be written into roles in this layout")
    return row.removesuffix(cells) + reader.table.with_cell(cells, column, cell)


def role_columns(
    correction: Correction,
    sentence: SpanSentence,
    first: int,
    write_cells: Callable[[list[Span], int], list[str]],
) -> Edits:
    """Return the changes where each predicate has a column, from column `first` on."""
    wanted = [i for i in wanted_facts(sentence, correction).elements() if isinstance(i, Span)]
    predicates = dict.fromkeys(span.anchor for span in sentence.spans)
    changed = {item.anchor for item in correction.remove + correction.add if isinstance(item, Span)}
    length = len(sentence.words)
    edits: Edits = {}
    for column, anchor in enumerate(predicates, first):
        if anchor in changed:
            old = write_cells([span for span in sentence.spans if span.anchor == anchor], length)
            new = write_cells([span for span in wanted if span.anchor == anchor], length)
            edits |= {(w, column): cell for w, cell in enumerate(new) if cell != old[w]}
    return edits


def listed_roles(
    table: list[list[str]], correction: Correction, sentence: SpanSentence, columns: list[str]
) -> Edits:
    """Return the changes in Universal Propositions 2.0, where a predicate's row lists its roles.

    One cell has their heads, as `A0:1|A1:4`, and another their spans, as `A0:1-1|A1:3-4`.
    """
    remove, add = Counter(correction.remove), Counter(correction.add)
    removed = [item for item in (remove - add).elements() if isinstance(item, Span)]
    added = [item for item in (add - remove).elements() if isinstance(item, Span)]
    edits: Edits = {}
    for anchor in {span.anchor for span in removed + added if span.anchor is not None}:
        row = dict(zip(columns, table[anchor]))
        heads = entries(row.get("UP:ARGHEADS", "_"))
        spans = entries(row.get("UP:ARGSPANS", "_"))
        has_spans = "UP:ARGSPANS" in row and (spans or not heads)
        freed = []
        for old in removed:
            if old.anchor == anchor:
                heads = [entry for entry in heads if entry != (old.label, old.end, old.end)]
                for span in spans:
                    if span.label == old.label and span.first <= old.end <= span.last:
                        freed.append(span)
                        break
        spans = [entry for entry in spans if entry not in freed]
        for new in added:
            if new.anchor == anchor:
                insert(heads, Entry(new.label, new.end, new.end))
                if has_spans:
                    insert(spans, Entry(new.label, *span_of(new, freed, sentence)))
        edits[anchor, columns.index("UP:ARGHEADS")] = (
            "|".join(f"{label}:{word}" for label, word, _ in heads) or "_"
        )
        if has_spans:
            edits[anchor, columns.index("UP:ARGSPANS")] = (
                "|".join(f"{label}:{first}-{last}" for label, first, last in spans) or "_"
            )
    return edits


def entries(cell: str) -> list[Entry]:
    """Return the roles in a cell such as `A0:1|A1:4` or `A0:1-1|A1:3-4`."""
    found = []
    for entry in cell.strip().split("|"):
        if role := re.fullmatch(r"(.+):([0-9]{1,9})(?:-([0-9]{1,9}))?", entry):
            found.append(Entry(role[1], int(role[2]), int(role[3] or role[2])))
        elif entry not in EMPTY:
            raise CorrectionError(f"{entry[:20]!r} is no role with its words, as in A0:1-2")
    return found


def insert(roles: list[Entry], new: Entry) -> None:
    """Put a role before the first that starts after it."""
    later = (place for place, role in enumerate(roles) if role.first > new.first)
    roles.insert(next(later, len(roles)), new)


def span_of(argument: Span, freed: list[Entry], sentence: SpanSentence) -> tuple[int, int]:
    """Return the first and last word for a new head: of the role it replaces, or of its subtree."""
    for _, first, last in freed:
        if first <= argument.end <= last:
            return first, last
    if not has_heads(sentence):
        raise CorrectionError(
            "the new argument needs a span in UP:ARGSPANS, and the file has no tree to give one"
        )
    subtree = {argument.start}
    while more := {w for w, head in enumerate(sentence.heads) if head in subtree} - subtree:
        subtree |= more
    if argument.anchor in subtree:
        raise CorrectionError("the new argument holds its predicate, so its span is not known")
    return min(subtree) + 1, max(subtree) + 1
