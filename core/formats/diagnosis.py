"""Says what a file that is in no format comes nearest to."""

import re

from misparse.core.formats.cells import Table, filled
from misparse.core.formats.detection import DEPCCG_SCORE
from misparse.core.formats.surroundings import is_markup
from misparse.core.formats.table_detection import unknown_width
from misparse.core.formats.tagged.layouts import SEPARATORS, pattern_of
from misparse.core.support.text import counted

JSON_START = r'\s*(\{\s*"|\[\s*[\[{"])'

type Remark = tuple[int, str]  # a line's number, and what is said of it


def nearest(head: str, names: list[str] | None = None) -> Remark:
    """Return a line of a file that is in no format, and what that file comes nearest to.

    `names` are those of `--columns`.
    """
    lines = {number: line for number, line in enumerate(head.split("\n"), 1) if line.strip()}
    if not lines:
        return 1, "the file is empty"
    if "\0" in head:
        return 1, "it has NUL bytes; if it is UTF-16 text, give --encoding utf-16-le"
    if score := re.search(DEPCCG_SCORE, head):
        cause = "it has depccg's score lines but no derivation in AUTO; use depccg's --format auto"
        return head.count("\n", 0, score.start()) + 1, cause
    if re.match(JSON_START, head):
        return min(lines), "it looks like JSON"
    lines = {number: line for number, line in lines.items() if not is_markup(line)}
    if not lines:
        return 1, "it has only markup and comments"
    table = Table.of(head)
    if width := unknown_width(head, table):
        rows = (
            number for number, line in lines.items() if len(filled(table.fields(line))) == width
        )
        return next(rows, 1), wrong_number_of_columns(width, names)
    if remark := untagged_word(lines):
        return remark
    first = min(lines)
    if len(filled(table.cells(lines[first]))) > 1:
        return first, "it is nearest to a table, but most rows lack a word or a tag"
    start = lines[first].strip()[:40]
    return first, f"{start!r} looks like plain text, with no brackets, columns or tags"


def wrong_number_of_columns(width: int, names: list[str] | None) -> str:
    if names:
        return f"the row has {width} columns, but --columns names {len(names)}"
    cause = f"the row has {counted(width, 'column')}, not CoNLL-U's 10"
    return f"{cause}; name them, as in --columns id,form,upos,head,deprel"


def untagged_word(lines: dict[int, str]) -> Remark | None:
    """Return the first word without a tag on a line where at least half the words have one."""
    for layout, separator in SEPARATORS.items():
        for number, line in list(lines.items())[:500]:
            tokens = line.split()
            untagged = [token for token in tokens if not pattern_of(layout).fullmatch(token)]
            if untagged and len(untagged) <= len(tokens) / 2:
                word = untagged[0][:40]
                return number, f"it is nearest to word{separator}TAG, but {word!r} has no tag"
    return None
