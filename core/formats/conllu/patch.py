"""Makes a correction in a table of dependencies, and leaves every other byte alone."""

import re
from functools import lru_cache

from misparse.core.formats.conllu.enhanced import Edge, Graph, Update
from misparse.core.formats.conllu.reader import ConlluReader
from misparse.core.formats.conllu.rows import Kind, classified, rows_among
from misparse.core.formats.conllu.standardising import standard_row
from misparse.core.model.correction import Correction, CorrectionError
from misparse.core.model.items import Arc, Tag
from misparse.core.model.shapes import DependencySentence


def patched(
    sentence: DependencySentence, correction: Correction, reader: ConlluReader, file_text: str
) -> str:
    """Return a sentence's source with a correction made, in its enhanced arcs too."""
    text = sentence.source
    old = {
        str(word): Edge(str(head + 1), label)
        for word, (head, label) in enumerate(zip(sentence.heads, sentence.relations), 1)
    }
    new = old.copy()
    for item in correction.add:
        if isinstance(item, Tag):
            text = with_fields(text, item.word, {item.layer.upper(): item.label}, reader)
        elif isinstance(item, Arc):
            id = str(item.dependent + 1)
            new[id] = Edge(str(item.head + 1), item.label)
            values = {}
            if new[id].head != old[id].head:
                values["HEAD"] = new[id].head
            if new[id].label != old[id].label:
                values["DEPREL"] = item.label
            text = with_fields(text, item.dependent, values, reader)
    if new == old or not any(map(read_deps, sentence.layer("deps"))):
        return text
    graph = graph_in(text, reader)
    if not graph.keys() >= old.keys():
        raise CorrectionError("enhanced arcs can be corrected only where words count from 1")
    lemmas = dict(zip(old, sentence.layer("lemma")))
    updated = Update(old, new, graph, lemmas, enhanced_relations(file_text)).result()
    changed = {id: edges for id, edges in updated.items() if edges != graph[id]}
    return with_deps(text, changed, reader)


def with_fields(text: str, word: int, values: dict[str, str], reader: ConlluReader) -> str:
    """Return a sentence's text with some of one word's fields replaced.

    `values` go by CoNLL-U's names and numbering, whatever the file's own are.
    """
    lines = classified(text, reader.table, reader.columns)
    rows = rows_among(lines)
    _, names = reader.layout(rows.values())
    word_rows = [row for row in rows.values() if row.id.isdigit() or not row.id]
    row = word_rows[word]
    for name, value in values.items():
        if name not in names[: len(row.fields)]:
            raise CorrectionError(f"the file has no {name} column")
        if name == "HEAD":
            offset = reader.numbering.offset(standard_row(each, names) for each in rows.values())
            value = reader.numbering.written(int(value), word + 1, offset)
        row.text = with_cell(row.text, names.index(name), value, reader)
    return "\n".join(line.text for line in lines)


def with_cell(line: str, column: int, value: str, reader: ConlluReader) -> str:
    """Return a row with one cell replaced. Spaces and tabs before an ID are only an indent."""
    cells = line.lstrip(" \t") if reader.columns[0] == "ID" else line
    indent = line.removesuffix(cells)
    return indent + reader.table.with_cell(cells, column, value)


def graph_in(text: str, reader: ConlluReader) -> Graph:
    """Return the enhanced arcs of each word and empty node."""
    return {
        row.id: read_deps(row.cell(reader.columns, "DEPS"))
        for row in classified(text, reader.table, reader.columns)
        if row.kind is Kind.ROW and "-" not in row.id
    }


def with_deps(text: str, changed: Graph, reader: ConlluReader) -> str:
    """Return a sentence's text with new DEPS cells, each in the order that the format wants."""
    lines = []
    for row in classified(text, reader.table, reader.columns):
        line = row.text
        if row.kind is Kind.ROW and row.id in changed:
            column = reader.columns.index("DEPS")
            if column >= len(row.fields):
                raise CorrectionError(f"row {row.id} has no DEPS column")
            edges = sorted(changed[row.id], key=lambda edge: (id_order(edge.head), edge.label))
            cell = "|".join(":".join(edge) for edge in edges) or "_"
            line = with_cell(line, column, cell, reader)
        lines.append(line)
    return "\n".join(lines)


def read_deps(cell: str) -> set[Edge]:
    """Return the arcs in a DEPS cell such as `2:nsubj|4:nsubj:xsubj`."""
    arcs = (arc.partition(":") for arc in cell.split("|"))
    return {Edge(head, label) for head, _, label in arcs if label}


def id_order(id: str) -> list[int]:
    """Return a key that sorts `8` before `8.1`, and that before `10`."""
    return [int(part) for part in re.findall("[0-9]+", id)]


@lru_cache(maxsize=1)  # a review makes many corrections to one file
def enhanced_relations(text: str) -> frozenset[str]:
    """Return the relations in the DEPS cells of a file's text."""
    return frozenset(re.findall(r"(?<=[0-9]):([a-z]+(?::[\w:]+)?)", text))
