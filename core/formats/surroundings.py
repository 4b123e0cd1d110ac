"""Recognises the text around sentences: markup, comments, code fences and prose.

Every reader deals with it in the same way. The reader says which lines look like its data, and is
asked first, so that a word such as `<` or `#` survives. Of the other lines, markup is passed over
in silence, and prose (a title, a log line, a footer) with a note.

- A reader that goes line by line calls `Reader.pass_over(number, line)` for what is not data.
- A reader that goes by blocks calls `Reader.trimmed(number, block, is_data)`.
- `between_backticks` finds data that stands within a line of prose.
- Comments over several lines are `flattened` before any reader sees them.
"""

import re
from collections.abc import Iterable, Iterator

MARKUP = re.compile(
    r"""[ \t]*+(?:
        (?:```|~~~)[^`]*+$                              # a code fence
      | <[/?!]?[^\W\d][^<>]*+>(?:.*>)?[ \t]*+$          # <s id="1">, </s>, <DOCID>7</DOCID>
      | <!--
      | \#|%|;;|//|/~?\*|\*~?/|\*x\*                    # a comment, or a copyright notice
      | (?:[-=*_~+|:][ \t]*+){3,}+$                     # a rule, also that of a Markdown table
    )""",
    re.VERBOSE,
)
BACKTICKS = re.compile(r"(?:^|(?<=[\s:*]))`{1,3}+(?=[^\s`])")
COMMENT_ENDS = {"<!--": "-->", "/*": "*/", "/~*": "*~/"}
COMMENT_START = re.compile(r"[ \t]*+(<!--|/~?\*)")
FLAT_COMMENT = "<!-- -->"
LONGEST_COMMENT = 10_000  # lines


def is_markup(line: str) -> bool:
    """Return whether a line that is not data is a tag, comment, code fence or rule."""
    return bool(MARKUP.match(line))


def between_backticks(line: str) -> str | None:
    """Return the text between a line's first and last backticks, as in "The parse is `…`."

    Backticks within that text are kept, since the Penn Treebank writes opening quotes with them.
    Ask only about a line that does not itself start as data does.
    """
    opening = BACKTICKS.search(line)
    if not opening:
        return None
    inside, closing, _ = line[opening.end() :].rpartition(opening[0])
    return inside if closing and inside else None


def flattened(chunks: Iterable[str]) -> Iterator[str]:
    """Replace each line of a comment over several lines by a comment of one line.

    Line numbers stay true, and no empty line is made. What is never closed is no comment.
    """
    comment: list[str] = []  # the lines of a comment that is still open
    end = ""  # what will close it
    for chunk in chunks:
        if not comment and not may_start_comment(chunk):
            yield chunk
            continue
        lines: list[str] = []
        for line in chunk[:-1].split("\n"):
            if comment:
                comment.append(line)
                if line.rstrip(" \t").endswith(end):
                    lines += [FLAT_COMMENT] * len(comment)
                    comment = []
                elif len(comment) > LONGEST_COMMENT:
                    lines += comment
                    comment = []
            elif (start := COMMENT_START.match(line)) and COMMENT_ENDS[start[1]] not in line:
                comment, end = [line], COMMENT_ENDS[start[1]]
            else:
                lines.append(line)
        if lines:
            yield "\n".join(lines) + "\n"
    if comment:
        yield "\n".join(comment) + "\n"


def may_start_comment(chunk: str) -> bool:
    """Return whether the mark that opens a comment stands anywhere in the text."""
    # Looking for one character is many times quicker than looking for several.
    if "<" in chunk and "<!--" in chunk:
        return True
    return "*" in chunk and ("/*" in chunk or "/~*" in chunk)
