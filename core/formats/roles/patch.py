"""Makes a correction in columns of semantic roles. No predicate is added or taken away."""

import re
from collections import Counter

from misparse.core.formats.conllu.rows import Kind, classified
from misparse.core.formats.read_back import wanted_facts
from misparse.core.formats.roles.head_roles import EMPTY, HeadRoleReader
from misparse.core.formats.roles.props import PropsReader, is_comment
from misparse.core.model.correction import Correction, CorrectionError
from misparse.core.model.items import Span, Tag
from misparse.core.model.sentence import Sentence

type Edits = dict[tuple[int, int], str]  # new cells, by word and column
type Entry = tuple[str, int, int]  # a role, and its first and last word counted from 1


def rewrite(
    text: str, correction: Correction, sentence: Sentence, reader: PropsReader | HeadRoleReader
) -> str:
    """Only the cells that change are touched."""
    rows = text.split("\n")
    is_props = isinstance(reader, PropsReader)
    table = word_rows(text, reader)
    places = list(table)
    if len(places) != len(sentence.words):
        raise CorrectionError("a correction cannot be written into roles in this layout")
    if isinstance(reader, HeadRoleReader) and "UP:ARGHEADS" in reader.columns:
        edits = listed_roles(list(table.values()), correction, sentence, list(reader.columns))
    else:
        first = reader.roles.start if isinstance(reader, PropsReader) else len(reader.columns)
        edits = role_columns(correction, sentence, first, is_props)
    for tag in correction.add:
        if isinstance(tag, Tag) and isinstance(reader, PropsReader):
            sense = tag.label.rpartition(".")[2] if reader.is_2012 else tag.label
            edits[tag.word, reader.lemma + reader.is_conll] = sense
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
    if isinstance(reader, PropsReader) and reader.table.plain(row).split() == row.split():
        field = list(re.finditer(r"\S+", row))[column]  # tabs and spaces may be mixed
        return row[: field.start()] + cell + row[field.end() :]
    cells = row.lstrip(" \t")
    if column >= len(reader.table.fields(cells)):
        raise CorrectionError("a correction cannot be written into roles in this layout")
    return row.removesuffix(cells) + reader.table.with_cell(cells, column, cell)


def role_columns(
    correction: Correction, sentence: Sentence, first: int, as_brackets: bool
) -> Edits:
    """Return the changes where each predicate has a column, from column `first` on."""
    wanted = [i for i in wanted_facts(sentence, correction).elements() if isinstance(i, Span)]
    predicates = dict.fromkeys(span.anchor for span in sentence.spans)
    changed = {item.anchor for item in correction.remove + correction.add if isinstance(item, Span)}
    edits: Edits = {}
    for column, anchor in enumerate(predicates, first):
        if anchor in changed:
            old, new = (
                cells([s for s in spans if s.anchor == anchor], len(sentence.words), as_brackets)
                for spans in (sentence.spans, wanted)
            )
            edits |= {(w, column): cell for w, cell in enumerate(new) if cell != old[w]}
    return edits


def cells(spans: list[Span], length: int, as_brackets: bool) -> list[str]:
    if not as_brackets:
        roles = [span for span in spans if span.label != "V"]
        return ["|".join(s.label for s in roles if s.start == w) or "_" for w in range(length)]
    column = ["*"] * length
    pieces = [piece for span in spans for piece in span.labelled_pieces()]
    for label, start, end in sorted(pieces, key=lambda piece: piece[2] - piece[1]):
        column[start] = f"({label}{column[start]}"
        column[min(end, length) - 1] += ")"
    return column


def listed_roles(
    table: list[list[str]], correction: Correction, sentence: Sentence, columns: list[str]
) -> Edits:
    """Return the changes in Universal Propositions 2.0, where a predicate's row lists its roles.

    One cell has their heads, as `A0:1|A1:4`, and another their spans, as `A0:1-1|A1:3-4`.
    """
    remove, add = Counter(correction.remove), Counter(correction.add)
    going = [item for item in (remove - add).elements() if isinstance(item, Span)]
    coming = [item for item in (add - remove).elements() if isinstance(item, Span)]
    edits: Edits = {}
    for anchor in {span.anchor for span in going + coming if span.anchor is not None}:
        row = dict(zip(columns, table[anchor]))
        heads, spans = (entries(row.get(name, "_")) for name in ("UP:ARGHEADS", "UP:ARGSPANS"))
        has_spans = "UP:ARGSPANS" in row and (spans or not heads)
        freed = []
        for old in going:
            if old.anchor == anchor:
                heads = [entry for entry in heads if entry != (old.label, old.end, old.end)]
                freed += [s for s in spans if s[0] == old.label and s[1] <= old.end <= s[2]][:1]
        spans = [entry for entry in spans if entry not in freed]
        for new in coming:
            if new.anchor == anchor:
                insert(heads, (new.label, new.end, new.end))
                if has_spans:
                    insert(spans, (new.label, *span_of(new, freed, sentence)))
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
            found.append((role[1], int(role[2]), int(role[3] or role[2])))
        elif entry not in EMPTY:
            raise CorrectionError(f"{entry[:20]!r} is no role with its words, as in A0:1-2")
    return found


def insert(roles: list[Entry], new: Entry) -> None:
    """Put a role before the first that starts after it."""
    roles.insert(next((n for n, role in enumerate(roles) if role[1] > new[1]), len(roles)), new)


def span_of(argument: Span, freed: list[Entry], sentence: Sentence) -> tuple[int, int]:
    """Return the first and last word for a new head: of the role it replaces, or of its subtree."""
    for _, first, last in freed:
        if first <= argument.end <= last:
            return first, last
    if not sentence.heads:
        raise CorrectionError(
            "the new argument needs a span in UP:ARGSPANS, and the file has no tree to give one"
        )
    subtree = {argument.start}
    while more := {w for w, head in enumerate(sentence.heads) if head in subtree} - subtree:
        subtree |= more
    if argument.anchor in subtree:
        raise CorrectionError("the new argument holds its predicate, so its span is not known")
    return min(subtree) + 1, max(subtree) + 1
