"""Tells a file's format from its start.

Most patterns here are left uncompiled, and most imports are lazy, since a clean CoNLL-U file is
recognised without them.
"""

import re

from misparse.core.formats.cells import Table, sample
from misparse.core.formats.registry import FORMATS
lazy from misparse.core.formats.conllu.columns import rows_of, share
lazy from misparse.core.formats.table_detection import table_format, unknown_width
lazy from misparse.core.formats.tagged.labels import is_one_label_an_item
lazy from misparse.core.formats.tagged.layouts import layout_of

LONG_LINE = 1000  # characters
# Comments, and then a first word in CoNLL-U's ten columns.
STANDARD_START = r"(?:#.*\n)*+1\t(?:[^\t\n]++\t){5}\d++(?:\t[^\t\n]++){3}\n"
DEPCCG_SCORE = r"(?m)^ID=\d+, log probability="
# How most files of trees start. Seeing it spares trying every format, which takes a small file
# a tenth of its time.
PLAIN_TREE_START = r"\s*\([A-Z0-9]*\s*\([A-Z][\w=-]*\s+\([A-Z]"
# A tree at the start of a line or of a cell. Such a line is not a word with its columns.
TREE_IN_A_ROW = r"""(?:(?m:^)|[\t,;|])[ "`]*+\((?:[^\s()|]*+\s?\()++[^\s()|]++\s[^\s()]++[ )]"""


def abridged(head: str) -> str:
    """Return the text without the middle of each long line, over which patterns would be slow."""
    lines = head.split("\n")
    if max(map(len, lines)) <= LONG_LINE:
        return head
    return "\n".join(both_ends(line) if len(line) > LONG_LINE else line for line in lines)


def both_ends(line: str) -> str:
    """Return the start and the end of a long line, cut at spaces if it has any."""
    start, end = line[: LONG_LINE // 2], line[-LONG_LINE // 2 :]
    return f"{start.rpartition(' ')[0] or start} {end.partition(' ')[2] or end}"


def detect(head: str, like: str | None = None) -> str | None:
    """Return the name of the format of a file that starts with `head`, or None if it has none.

    A file that could be several formats is taken to be `like` the one that it is compared with.
    """
    head = abridged(head)
    if re.match(STANDARD_START, head) and not has_telltale("up", head):
        return "conllu"
    is_plain_tree = like != "stanford" and re.match(PLAIN_TREE_START, head)
    if is_plain_tree and not has_telltale("discbracket", head):
        return "penn"
    table = Table.of(head)
    plain = table.plain("\n".join(sample(head)))  # without a spreadsheet's quotes and commas
    for name, format in FORMATS.items():
        if format.is_telltale_decisive and (has_telltale(name, head) or has_telltale(name, plain)):
            return name
    if re.search(DEPCCG_SCORE, head) and not re.search(r"(?m)^\(ROOT ", head):
        return None
    if like == "stanford" and has_telltale(like, head):  # its trees may stand in between
        return like
    return table_format(head, table) or likeliest_format(head, table, plain, like)


def likeliest_format(head: str, table: Table, plain: str, like: str | None) -> str | None:
    """Return the format of a file that has no decisive telltale and no known columns."""
    start = "\n".join(line for line in head.split("\n", 200)[:200] if not line.startswith("#"))
    first = first_telltale(start)
    if first in ("gr", "stanford", "supertags"):
        return first
    if re.search(TREE_IN_A_ROW, start):
        return "penn"
    # Tags and labels have no telltale. Their lines can look like rows of CoNLL-U or like trees.
    if like == "labels" and "\t" in plain and not first:
        return like
    if like != "tags" and is_one_label_an_item(plain):
        return "labels"
    if layout_of(plain, least=0 if like == "tags" and not first else 0.5):
        return "tags"
    format = first or first_telltale(head)
    if not format:
        return like if like and FORMATS[like].may_lack_telltale else None
    if (
        format == "conllu"
        and "\t" not in head
        and share(rows_of(head, table), 0, str.isdigit) < 0.2
    ):
        return None  # text in which a line starts with "1"
    is_table = format == "conllu" or (format == "penn" and plain.count("\t") > plain.count("\n"))
    return None if is_table and unknown_width(head, table) else format


def has_telltale(name: str, text: str) -> bool:
    """Return whether a text has a line by which the format of this name is recognised."""
    telltale = FORMATS[name].telltale
    return bool(telltale and re.search(telltale, text, re.MULTILINE))


def first_telltale(text: str) -> str | None:
    """Return the format whose telltale comes first in a text, of those that are not decisive."""
    starts = {}
    for name, format in reversed(FORMATS.items()):
        is_candidate = format.telltale and not format.is_telltale_decisive
        if is_candidate and (found := re.search(format.telltale, text, re.MULTILINE)):
            starts[name] = found.start()
    return min(starts, key=starts.__getitem__, default=None)
