"""Makes a correction in a table of dependencies, and leaves every other byte alone."""

import re
from collections.abc import Set
from functools import lru_cache

from misparse.core.formats.conllu.enhanced import Edge, Graph, Update
from misparse.core.formats.conllu.reader import ConlluReader
from misparse.core.formats.conllu.rows import Kind, classified
from misparse.core.model.correction import Correction, CorrectionError
from misparse.core.model.items import Arc, Tag
from misparse.core.model.sentence import Sentence


def patched(
    sentence: Sentence, correction: Correction, reader: ConlluReader, file_text: str
) -> str:
    return rewrite(sentence.source, correction, sentence, reader, enhanced_relations(file_text))


def rewrite(
    text: str, correction: Correction, sentence: Sentence, reader: ConlluReader, attested: Set[str]
) -> str:
    """`attested` has the enhanced relations that the file uses."""
    old = {
        str(word): Edge(str(head + 1), label)
        for word, (head, label) in enumerate(zip(sentence.heads, sentence.relations), 1)
    }
    new = old.copy()
    for item in correction.add:
        values = {}
        if isinstance(item, Tag):
            values[item.layer.upper()] = item.label
        elif isinstance(item, Arc):
            id = str(item.dependent + 1)
            new[id] = Edge(str(item.head + 1), item.label)
            if new[id].head != old[id].head:
                values["HEAD"] = new[id].head
            if new[id].label != old[id].label:
                values["DEPREL"] = item.label
        try:
            text = reader.with_fields(text, item[1], values)
        except KeyError as missing:
            raise CorrectionError(f"the file has no {missing.args[0]} column") from None
    if new == old or not any(map(read_deps, sentence.layer("deps"))):
        return text
    graph = graph_in(text, reader)
    if not graph.keys() >= old.keys():
        raise CorrectionError("enhanced arcs can be corrected only where words count from 1")
    lemmas = dict(zip(old, sentence.layer("lemma")))
    updated = Update(old, new, graph, lemmas, attested).result()
    return with_deps(text, {id: e for id, e in updated.items() if e != graph[id]}, reader)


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
            cells = line.lstrip(" \t") if reader.columns[0] == "ID" else line
            line = line.removesuffix(cells) + reader.table.with_cell(cells, column, cell)
        lines.append(line)
    return "\n".join(lines)


def read_deps(cell: str) -> set[Edge]:
    arcs = (arc.partition(":") for arc in cell.split("|"))
    return {Edge(head, label) for head, _, label in arcs if label}


def id_order(id: str) -> list[int]:
    return [int(part) for part in re.findall("[0-9]+", id)]


@lru_cache(maxsize=1)
def enhanced_relations(text: str) -> frozenset[str]:
    """Return the relations in the DEPS cells of a file's text."""
    return frozenset(re.findall(r"(?<=[0-9]):([a-z]+(?::[\w:]+)?)", text))
