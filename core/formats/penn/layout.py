"""Finds where each tree starts and ends in a file: among lines, ids, cells and prose."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from misparse.core.formats.penn.escaping import unclosed
from misparse.core.formats.surroundings import is_markup

WRAPPERS = frozenset({"", "TOP", "ROOT", "S1", "VROOT"})
ROOTS = WRAPPERS | {"S", "SQ", "SBARQ", "SINV", "FRAG", "IP"}

BRACKET = re.compile(r"[()]")
LABEL = re.compile(r"\(([^\s()]*+)")
TREE_START = re.compile(r"\(([^\s()]*+)\s*+(?:\(|$)")
# What follows a tree and is another, or a further fragment of the same parse.
FRAGMENT = re.compile(r"\s*+(?=\([^\s()]*+\s*+\(|\([^\s()a-z]++ [^\s()]++\))")
# What may stand before a tree on its line: cells of a table, or a name such as `s3` or `Tree 3:`.
CELLS = re.compile(r"""[ "|]*+(?P<id>[^\t,;|"]*+)"?(?:[\t|]|[,;](?! \w)).*+""")
NAME = re.compile(r"""[ *\[>]*+(?:[Ss]entence |[Tt]ree |[Pp]arse )?(?P<id>\S++)[ *`"]*+""")
ID_CELL = re.compile(r"[^\s()]*\d[^\s()]*+\t")
SCORE = re.compile(r"-\d\S*|\d+\.\d{3,}(?:[eE]\S+)?")
END_OF_CELL = re.compile(r"""[ ]*+(?:\t++[^\s()]|["`|,;]|\*\*|<[/!])""")
# A long line that was wrapped goes on with the rest of a (TAG word) pair, unlike `2) (TOP …`.
WRAPPED = re.compile(r"(?!\d+\) \((?:TOP|ROOT|S)\b)[^\s()]++\s*+\)")
CLOSING_BACKTICK = re.compile(r"(?<=\w)`[^()`]*+$")  # after a tree that is cut off within a word
DECORATION = ' \t`*"|,;.'

type Line = tuple[int, str]  # its number and its text


class TreeLayout:
    """How one file lays out its trees, as told from its first lines."""

    def __init__(self, head: str) -> None:
        lines = [line for line in head.split("\n", 500)[:500] if "(" in line]
        self.flush_left = lost_indentation(lines)
        self.bare_words = False  # whether a line within a tree may start with a word
        outer = [line for line in lines[:50] if not line[0].isspace()]
        roots = [start[1] for line in outer if (start := TREE_START.search(line))]
        self.is_wrapped = 2 * sum(root in WRAPPERS for root in roots) > len(roots)
        named = [line for line in outer if name_in(line.partition("(")[0])]
        self.has_ids = 2 * len(named) > len(outer)

    def boundary(self) -> str:
        """Return a pattern that ends where a tree starts, or none if only brackets tell that."""
        if self.flush_left:
            return ""
        return r"\n(?=[^\s)][^\n(]*+\([^\s()]*+ ?\()" if self.has_ids else r"\n(?=\()"

    def blocks(
        self, lines: Iterable[Line], pass_over: Callable[[int, str], None]
    ) -> Iterator[Line]:
        """Yield each tree's first line number and text, and call `pass_over` with other lines.

        Indentation ends a tree too, so that a broken one does not swallow the next.
        """
        block: list[str] = []
        first = margin = 0
        depth = counted = 0  # the brackets that are open after so many lines of the block
        indented = not self.flush_left
        for number, line in lines:
            # Most trees start at the margin, and then no brackets need counting.
            if block and indented and line.startswith("("):
                yield first, "\n".join(block).strip()
                block, first, margin, depth, counted = [line], number, 0, 0, 0
                continue
            text = line.lstrip()
            indent = len(line) - len(text)
            if block:
                # Most lines of an indented tree continue it however many brackets are open.
                if indent > margin + 1 and len(block) > 1 and text.startswith("("):
                    block.append(line)
                    continue
                depth += unclosed("".join(block[counted:]))
                counted = len(block)
                if not self._continues(text, indent - margin, depth, len(block)):
                    yield first, "\n".join(block).strip()
                    block = []
            if not block:
                if not text.startswith("("):
                    prose, line = self.divide(text)
                    pass_over(number, prose)
                    if not line:
                        continue
                first, margin, depth, counted = number, indent, 0, 0
            block.append(line)
        if block:
            yield first, "\n".join(block).strip()

    def _continues(self, text: str, indent: int, depth: int, lines: int) -> bool:
        """Return whether a line belongs to the tree above it, which has `depth` brackets open."""
        if text.startswith(")"):
            return True
        if text.startswith("("):
            if depth <= 0:  # an unescaped bracket in a word can close an indented tree early
                return indent > 1 and lines > 1
            is_root = text.startswith(("(TOP", "(ROOT"))
            return indent > 0 or (self.flush_left and not is_root)
        if depth <= 0:
            return False
        if not text or (self.bare_words and (indent > 0 or self.flush_left)):
            return True
        return bool(WRAPPED.match(text)) or (indent > 0 and text.isalnum())

    def divide(self, line: str) -> tuple[str, str]:
        """Divide a line into the prose before its tree, and the tree with its id if it has one."""
        if line.startswith("<!--"):
            line = line.partition("-->")[2].lstrip()
        elif is_markup(line) and not line.startswith(("<", "`")):
            return line, ""
        start = self._start(line)
        if start is None:
            if self.has_ids and ID_CELL.match(line):  # a failed parse, which must keep its place
                return "", line
            return line, ""
        before = line[:start]
        if name_in(before) and not BRACKET.search(before):
            return "", line
        if before.endswith('"'):  # the reader must know that it has a quoted cell
            start -= 1
        if CELLS.fullmatch(before) or not before.strip(DECORATION):
            return "", line[start:]
        return before, line[start:]

    def _start(self, line: str) -> int | None:
        """Return where a line's tree starts. A phrase that prose only mentions is not one."""
        first = line.find("(")
        if first < 0:
            return None
        stands_alone = name_in(line[:first]) or not line[:first].strip(DECORATION)
        if stands_alone and re.match(r"\(\)|\([A-Z][A-Z0-9]++ |\(S ", line[first : first + 20]):
            return first
        position = first
        while found := TREE_START.search(line, position):
            start, label = found.start(), found[1]
            if label.partition("-")[0] in ROOTS or (stands_alone and start == first):
                is_lone_bracket = not label and not line[start + 1 :].strip()
                return None if is_lone_bracket and not stands_alone else start
            starts_cell = line[max(start - 2, 0) : start].rstrip('"').endswith(("\t", ",", ";"))
            if starts_cell:
                return start
            if label.isupper() and not self.is_wrapped and not line.startswith(("- ", "* ")):
                return start
            position = end_of_phrase(line, start) or len(line)
        return None


def name_in(before: str) -> str | None:
    """Return the id in the text before a tree, if that is no prose, label or score."""
    if cells := CELLS.fullmatch(before):
        name = cells["id"].strip()
        is_id = " " not in name or (name[-1].isdigit() and name.count(" ") == 1)
    elif alone := NAME.fullmatch(before):
        name = alone["id"].rstrip('.:]*`"')
        is_id = any(map(str.isdigit, name)) and not name.startswith("<")
    else:
        return None
    return name if name and is_id and not SCORE.fullmatch(name) else None


def end_of_phrase(text: str, start: int) -> int | None:
    """Return the offset after the bracket that closes the one at `start`."""
    depth = 0
    for bracket in BRACKET.finditer(text, start):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            return bracket.end()
    return None


def tree_ends(text: str) -> list[int]:
    """Return where each of the trees or fragments at the start of a text ends.

    What follows them is prose. For brackets that do not balance there is one end. The brackets in
    words must have been masked.
    """
    ends: list[int] = []
    start = text.find("(")
    while end := end_of_phrase(text, start):
        ends.append(end)
        if fragment := FRAGMENT.match(text, end):
            start = fragment.end()
        elif END_OF_CELL.match(text, end) or unclosed(text[end:]) == 0:
            return ends
        else:
            break
    last = text.rfind(")") + 1
    if last and END_OF_CELL.match(text, last):
        return [last]
    backtick = CLOSING_BACKTICK.search(text, last)
    return [backtick.start() if backtick else len(text)]


def is_prose(text: str, after: str) -> bool:
    """Return whether text that starts with a bracket is a remark, given what comes after it."""
    start = text.find("(")
    label = label_at(text, start)
    if label.partition("-")[0] in ROOTS:
        return False
    if re.match(r"`? +[^\W\d]", after):
        return True
    if start > 0 or TREE_START.match(text):
        return False
    has_many_words = bool(re.fullmatch(r"\(\S++(?: \w\S*+){3,}+", text))
    return label != label.upper() or label.isdigit() or has_many_words


def label_at(text: str, start: int) -> str:
    """Return the label after the bracket at `start`."""
    found = LABEL.match(text, start)
    return found[1] if found else ""


def lost_indentation(lines: list[str]) -> bool:
    """Return whether trees run over lines that all start at the margin, as in pasted text."""
    lines = [line for line in lines if line.lstrip().startswith("(")]
    if not lines or not all(line.startswith("(") for line in lines):
        return False
    unbalanced = sum(unclosed(line) != 0 for line in lines)
    labels = (label_at(line, 0) for line in lines)
    starts = Counter("" if label in ROOTS else label for label in labels)
    return unbalanced > len(lines) / 4 and max(starts.values()) < len(lines) / 2
