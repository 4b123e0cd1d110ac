"""Finds the sentences in DepBank's files and RASP's, where empty lines do not divide them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from misparse.core.formats.reader import Reader, lines_of
from misparse.core.formats.records import unwrapped
from misparse.core.formats.relations.dialect import OPENING, PARC, is_layout, is_relation
from misparse.core.formats.surroundings import is_markup


def parc_blocks(reader: Reader, chunks: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield each `rasp(…)` of a DepBank file, without the PARC structure before it."""
    block: list[str] = []
    first = 0
    # The added line ends the last block.
    for number, line in lines_of(chain(chunks, ["end\n"]), reader.first_line):
        opens = "rasp(" in line and PARC.match(line)
        if block and not opens and (OPENING.match(line) or not line.strip() or is_markup(line)):
            block.append(line)
            continue
        if block:
            yield reader.trimmed(first, "\n".join(block), lambda row: "(" in row)
        block = [line] if opens else []
        first = number


def headed_blocks(
    reader: Reader, chunks: Iterable[str], is_heading: Callable[[str], object]
) -> Iterator[tuple[int, str]]:
    """Yield the sentences of a file in which each starts with its number or its words."""

    def is_data(row: str) -> object:
        is_in_tree = row.startswith(" ") and row.endswith(")")
        is_tokens = row.startswith("<c>")
        return (
            is_relation(row)
            or is_heading(row)
            or is_layout(unwrapped(row))
            or is_tokens
            or is_in_tree
        )

    def sentence(first: int, rows: list[str]) -> tuple[int, str]:
        while not rows[-1].strip('", \t'):  # empty, also as a spreadsheet's row
            rows.pop()
        return reader.trimmed(first, "\n".join(rows), is_data)

    block: list[str] = []
    first = 0
    for number, line in lines_of(chunks, reader.first_line):
        if is_heading(line):
            if block:
                yield sentence(first, block)
            block, first = [line], number
        elif block:
            block.append(line)
        else:
            reader.pass_over(number, unwrapped(line))
    if block:
        yield sentence(first, block)
