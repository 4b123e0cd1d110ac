"""The layout in which C&C prints dependencies and grammatical relations."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from misparse.core.read.reader import Malformed, lines_of

EMPTY_LINE = r"(?<=\n)\n"
DATA = re.compile(r"^\s*\(|^<c> |_\d+ ")


def printed_blocks(chunks: Iterable[str], first_line: int) -> Iterator[tuple[int, str]]:
    """After the preface each empty line ends a sentence, so that two in a row are a failure."""
    block: list[str] = []
    empty: list[tuple[int, str]] = []  # held back, since those at the file's end are none
    is_first = first_line == 1
    for number, line in lines_of(chain(chunks, ["\n"]), first_line):
        if line.strip():
            block.append(line)
            continue
        if is_first and all(is_remark(text) or not DATA.search(text) for text in block):
            pass
        elif block:
            yield from [*empty, (number - len(block), "\n".join(block))]
            empty = []
        else:
            empty.append((number, ""))
        block, is_first = [], False


def is_remark(line: str) -> bool:
    """People add a bare `<c>` to every block, the preface included."""
    return line.strip() == "<c>" or line.startswith(("# ", "```")) or line.strip() == "#"


def token_line(line: str, down: int) -> tuple[list[str], dict[str, list[str]]]:
    """The words and tags of a line such as `<c> Owls|NNS|N`."""
    tokens = [token.rsplit("|", 5 if token.count("|") >= 5 else 2) for token in line.split()[1:]]
    if any(len(token) < 3 for token in tokens):
        raise Malformed("a token after <c> is not word|POS|category", down)
    pos = [token[len(token) // 3] for token in tokens]
    return [token[0] for token in tokens], {"xpos": [token[-1] for token in tokens], "pos": pos}
