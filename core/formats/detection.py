"""Tells a file's format from its start, or says why it cannot be told."""

import re

from misparse.core.formats.cells import Table, filled, sample
from misparse.core.formats.conllu.columns import (
    COLUMNS,
    are_numbered,
    columns_of,
    conll_layout,
    fit,
    has_heads,
    rows_of,
    share,
    width_of,
)
from misparse.core.formats.penn.patterns import TREE_IN_A_ROW
from misparse.core.formats.registry import FORMATS
from misparse.core.formats.surroundings import is_markup
from misparse.core.formats.tagged.labels import is_one_label_an_item
from misparse.core.formats.tagged.reader import SEPARATORS, layout_of, pattern_of
from misparse.core.support.text import counted

LONG_LINE = re.compile(r"^.{1001,}", re.MULTILINE)
OPENING = re.compile(r"[^\s(]*+\([^*]")
STANDARD_START = re.compile(r"(?:#.*\n)*+1\t(?:[^\t\n]++\t){5}\d++(?:\t[^\t\n]++){3}\n")
DEPCCG_SCORE = re.compile(r"^ID=\d+, log probability=", re.MULTILINE)


def abridged(head: str) -> str:
    """Return the text without the middle of each long line, over which patterns would be slow."""

    def ends(line: re.Match[str]) -> str:
        start, end = line[0][:500], line[0][-500:]
        return f"{start.rpartition(' ')[0] or start} {end.partition(' ')[2] or end}"

    return LONG_LINE.sub(ends, head)


def detect(head: str, like: str | None = None) -> str | None:
    """A file that could be several formats is taken to be `like` the one it is compared with."""

    def place(name: str, text: str) -> int | None:
        found = re.search(FORMATS[name].telltale, text, re.MULTILINE)
        return found.start() if found else None

    head = abridged(head)
    if STANDARD_START.match(head) and place("up", head) is None:
        return "conllu"
    table = Table.of(head)
    plain = table.plain("\n".join(sample(head)))
    with_telltale = [format for format in FORMATS.values() if format.telltale]
    broad = [format.name for format in reversed(with_telltale) if not format.is_telltale_decisive]
    for name in (format.name for format in with_telltale if format.is_telltale_decisive):
        if place(name, head) is not None or place(name, plain) is not None:
            return name
    if DEPCCG_SCORE.search(head) and not re.search(r"^\(ROOT ", head, re.MULTILINE):
        return None
    text = "\n".join(line for line in head.split("\n", 200)[:200] if not line.startswith("#"))
    if like == "stanford" and place(like, head) is not None:  # its trees may stand in between
        return like
    starts = {name: start for name in broad if (start := place(name, text)) is not None}
    first = min(starts, key=starts.__getitem__, default=None)
    if tabular := table_format(head, table):
        return tabular
    if first in ("gr", "stanford", "supertags"):
        return first
    if re.search(TREE_IN_A_ROW, text):
        return "penn"
    if like == "labels" and "\t" in plain and not first:
        return like
    if like != "tags" and is_one_label_an_item(plain):
        return "labels"
    if layout_of(plain, least=0 if like == "tags" and not first else 0.5):
        return "tags"
    if not first:
        starts = {name: start for name in broad if (start := place(name, head)) is not None}
    fallback = like if like and FORMATS[like].may_lack_telltale else None
    format = min(starts, key=starts.__getitem__, default=fallback)
    numbered = share(rows_of(head, table), 0, str.isdigit)
    if format == "conllu" and "\t" not in head and numbered < 0.2:
        return None  # text in which a line starts with "1"
    is_table = format == "conllu" or (format == "penn" and plain.count("\t") > plain.count("\n"))
    return None if is_table and unknown_width(head, table) else format


def table_format(head: str, table: Table) -> str | None:
    """Return the format of a table of words with over two columns, if they can be told."""
    rows = word_rows(head, table)
    if not rows:
        return None
    if (names := columns_of(head, table)) and len(names) > 2:
        return "conllu" if "HEAD" in names or "global.columns" in head else "tags"
    layout = conll_layout(rows) if are_numbered(rows) else None
    return "conllu" if layout and has_heads(rows, layout[1]) else None


def word_rows(head: str, table: Table) -> list[list[str]]:
    """Return a table's first rows, or none if its lines hold trees or relations."""
    rows = rows_of(head, table)
    return [] if 2 * sum(map(has_brackets, rows)) > len(rows) else rows


def has_brackets(row: list[str]) -> bool:
    """Return whether a row starts as a tree or relation does, or has a tree in a cell."""
    starts = any(OPENING.match(cell) for cell in row[:2])
    return starts or any(OPENING.match(cell) and " " in cell for cell in row)


def unknown_width(head: str, table: Table) -> int | None:
    """Return how many columns a table has, if hardly a row has CoNLL-U's ten."""
    rows = word_rows(head, table)
    width = width_of(map(filled, rows))
    is_table = width > 2 and 2 * sum(len(filled(row)) == width for row in rows) > len(rows)
    return width if is_table and 10 * sum(len(row) == 10 for row in rows) < len(rows) else None


def given_columns(head: str, names: list[str], format: str | None) -> list[str] | None:
    """Return the columns of --columns, unless they describe the other side's file and not this.

    `format` is what the file would be read as without them.
    """
    head = abridged(head)
    rows = word_rows(head, Table.of(head))
    used, width = width_of(map(filled, rows)), width_of(rows)
    if not rows or width < len(names):
        return None
    if used > len(names):
        return None if format else names + ["_"] * (used - len(names))
    is_standard = len(names) == 10 and fit(COLUMNS, rows) > fit(names, rows)
    return None if is_standard else names


def nearest(head: str, names: list[str] | None = None) -> tuple[int, str]:
    """Return a line of a file that is in no format, and what that file comes nearest to."""
    head = abridged(head)
    lines = [(number, line) for number, line in enumerate(head.split("\n"), 1) if line.strip()]
    if not lines:
        return 1, "the file is empty"
    if "\0" in head:
        return 1, "it has NUL bytes; if it is UTF-16 text, give --encoding utf-16-le"
    if score := DEPCCG_SCORE.search(head):
        cause = "it has depccg's score lines but no derivation in AUTO; use depccg's --format auto"
        return head.count("\n", 0, score.start()) + 1, cause
    if re.match(r'\s*(\{\s*"|\[\s*[\[{"])', head):
        return lines[0][0], "it looks like JSON"
    if not (lines := [(number, line) for number, line in lines if not is_markup(line)]):
        return 1, "it has only markup and comments"
    table = Table.of(head)
    if width := unknown_width(head, table):
        rows = (number for number, line in lines if len(filled(table.fields(line))) == width)
        if names:
            return next(rows, 1), f"the row has {width} columns, but --columns names {len(names)}"
        cause = f"the row has {counted(width, 'column')}, not CoNLL-U's 10"
        return next(rows, 1), f"{cause}; name them, as in --columns id,form,upos,head,deprel"
    for layout, separator in SEPARATORS.items():
        for number, line in lines[:500]:
            untagged = [token for token in line.split() if not pattern_of(layout).fullmatch(token)]
            if untagged and 2 * len(untagged) <= len(line.split()):
                return (
                    number,
                    f"it is nearest to word{separator}TAG, but {untagged[0][:40]!r} has no tag",
                )
    number, line = lines[0]
    if len(filled(table.cells(line))) > 1:
        return number, "it is nearest to a table, but most rows lack a word or a tag"
    return number, f"{line.strip()[:40]!r} looks like plain text, with no brackets, columns or tags"
