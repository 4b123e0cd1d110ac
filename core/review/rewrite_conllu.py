"""Makes a correction in a CoNLL-U sentence's text, and leaves every other byte alone."""

import re

from misparse.core.model import Arc, Tag
from misparse.core.read.conllu import LAYOUTS, ConlluReader
from misparse.core.review.corrections import Correction, CorrectionError

CASE_MARKED = {"nmod", "obl", "acl", "advcl"}  # their enhanced relations end in a case marker


def rewrite(text: str, correction: Correction, reader: ConlluReader) -> str:
    lines = re.split(r"(\r\n|\r|\n)", text)
    rows = {
        int(m[1]) - 1: n
        for n, line in enumerate(lines)
        if (m := re.match(r"[\s\ufeff]*([0-9]+)\s", line))
    }
    for item in correction.add:
        row = Row(lines[rows[item[1]]], reader.columns)
        if isinstance(item, Tag):
            row[item.layer.upper()] = item.label
        elif isinstance(item, Arc):
            old, new = (row["HEAD"], row["DEPREL"]), (str(item.head + 1), item.label)
            row["HEAD"], row["DEPREL"] = new
            if "DEPS" in row.names:
                row["DEPS"] = follow(row["DEPS"], old, new)
        lines[rows[item[1]]] = "".join(row.parts)
    return "".join(lines)


class Row:
    """A row's fields by name, with whatever stands between them."""

    def __init__(self, line: str, columns: list[str]) -> None:
        text = line.lstrip()
        self.parts = [
            line[: len(line) - len(text)],
            *re.split(r"( *\t *)" if "\t" in text else "( +)", text),
        ]
        fields = len(self.parts) // 2
        self.names = columns if fields >= len(columns) else LAYOUTS[fields][1]

    def __getitem__(self, name: str) -> str:
        return self.parts[2 * self.names.index(name) + 1]

    def __setitem__(self, name: str, value: str) -> None:
        if name not in self.names:
            raise CorrectionError(f"the file has no {name} column")
        self.parts[2 * self.names.index(name) + 1] = value


def follow(deps: str, old: tuple[str, str], new: tuple[str, str]) -> str:
    """The enhanced arcs, with the one that mirrored the old basic arc now mirroring the new."""
    arcs = [arc.partition(":")[::2] for arc in deps.split("|")]
    base, new_base = (label.split(":")[0] for _, label in (old, new))
    mirrors = [a for a in arcs if a == old] or [
        (head, label) for head, label in arcs if head == old[0] and label.startswith(f"{old[1]}:")
    ]
    if not mirrors or old == new:
        return deps
    marker = mirrors[0][1][len(old[1]) :]
    keeps_marker = base == new_base or {base, new_base} <= CASE_MARKED
    moved = new[0], new[1] + marker * keeps_marker
    arcs = list(dict.fromkeys(moved if arc == mirrors[0] else arc for arc in arcs))
    if old[0] != new[0]:  # the format wants them in order of head
        arcs.sort(key=lambda arc: [int(part) for part in re.findall("[0-9]+", arc[0])])
    return "|".join(":".join(arc) for arc in arcs)
