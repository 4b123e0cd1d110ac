"""Brings the rows of an unusual or damaged table into CoNLL-U's ten columns."""

from functools import lru_cache

from misparse.core.formats.cells import Table, filled, sample
from misparse.core.formats.conllu.columns import COLUMNS, FORM, conll_layout
from misparse.core.formats.conllu.numbering import NUMBER, Numbering
from misparse.core.formats.conllu.rows import Kind, Line, classified
from misparse.core.formats.reader import Malformed
from misparse.core.support.text import counted

OPTIONAL = {"DEPS", "MISC", "_"}  # the columns that a row may leave off its end


@lru_cache(maxsize=8)  # each passage of a file has its own copy of the reader
def numbering_of(head: str, table: Table, columns: tuple[str, ...]) -> Numbering:
    """Return how a file counts its words, judging by its start."""
    lines = classified("\n".join(sample(head)), table, columns)
    names = list(columns)
    if names == COLUMNS:
        layout = conll_layout([line.fields for line in lines if line.kind is Kind.ROW])
        names = layout[1] if layout else names
    sentences: list[list[tuple[str, str]]] = [[]]
    for line in lines:
        if line.kind is not Kind.ROW:
            sentences.append([])
        elif NUMBER.fullmatch(line.id):
            sentences[-1].append((line.id, line.cell(names, "HEAD")))
    return Numbering.of(sentences)


def standard_row(row: Line, names: list[str]) -> list[str]:
    """Return a row in the ten standard columns. FORM is empty if it is cut off before that."""
    named = dict(zip(names, row.fields))
    if len(row.fields) != len(names) and "HEAD" in names and not named.get("HEAD", "").isdigit():
        # For a repair: with a cell more or fewer, the head is still the number before the relation.
        for head, relation in zip(row.fields[2:], row.fields[3:]):
            if head.isdigit() and relation[:1].isalpha():
                named |= {"HEAD": head, "DEPREL": relation, "DEPS": "_", "MISC": "_"}
    standard = [named.get(name) or "_" for name in COLUMNS]
    if "FORM" in names and names.index("FORM") >= len(filled(row.fields)):
        standard[FORM] = ""
    return standard


def wrong_width(rows: dict[int, Line], names: list[str]) -> Malformed | None:
    """Return the fault of the first row that has too many or too few columns."""
    for lines_down, row in rows.items():
        if not has_right_width(row, names):
            width = len(row.fields) if len(row.fields) < len(names) else len(filled(row.fields))
            cause = f"the row has {counted(width, 'column')}, not {len(names)}"
            return Malformed(cause, lines_down)
    return None


def has_right_width(row: Line, names: list[str]) -> bool:
    """Return whether a row's cells can be trusted to stand in the columns of these names."""
    width, used = len(row.fields), len(filled(row.fields))
    head = row.cell(names, "HEAD")
    if used > len(names):
        return names[-1] == "_" and head.isdigit()
    if width >= len(names):
        # A spreadsheet fills up a row that has lost a cell, which moves the head's column.
        return used == len(names) or head.isdigit() or head in ("_", "", "-1")
    if row.is_spaced:  # the cell could as well be missing from its middle
        return False
    if row.id and not row.id.isdigit():  # a multiword token or empty node needs only its form
        return used > 1
    has_arc = head.isdigit() and row.cell(names, "DEPREL") != "_"
    return has_arc and OPTIONAL.issuperset(names[width:])


def slips(lines: list[Line], title: str, width: int) -> dict[str, int]:
    """Return a remark on each departure from the standard that has only one reading.

    With it comes how far down the sentence it first occurs. `title` is that of the rows' layout.
    """
    first: dict[str, int] = {}
    for lines_down, line in enumerate(lines):
        if line.kind is Kind.PROSE:
            first.setdefault("text outside a sentence is passed over", lines_down)
        elif line.kind is Kind.ROW:
            if line.is_spaced and len(line.fields) > 1:
                first.setdefault("spaces read as column separators", lines_down)
            if title:
                first.setdefault(f"read as {title}", lines_down)
            elif len(line.fields) < min(width, len(COLUMNS)):
                first.setdefault("the cells that a row lacks at its end are read as _", lines_down)
    return first
