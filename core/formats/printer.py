"""The layout in which C&C prints dependencies and grammatical relations."""

from collections.abc import Callable, Iterable, Iterator

from misparse.core.formats.reader import Malformed, Reader
from misparse.core.formats.records import paragraphs, sentences_in

EMPTY_LINE = r"(?<=\n)\n"


def printed_blocks(
    reader: Reader, chunks: Iterable[str], is_record: Callable[[str], object]
) -> Iterator[tuple[int, str]]:
    """After the preface each empty line ends a sentence, so that two in a row are a failure."""

    def is_data(row: str) -> object:
        return row.startswith(("<c>", '"<c>')) or is_record(row)

    empty: list[int] = []  # held back, since those at the file's end are no sentences
    expected = reader.first_line  # the line on which the next sentence should start
    for line, paragraph in paragraphs(chunks, reader.first_line):
        # An empty first line ends an empty preface.
        empty += range(max(expected, 2), line)
        expected = line + paragraph.count("\n") + 2
        for first, source in sentences_in(reader, line, paragraph, is_data):
            # People add a bare `<c>` to every block, the preface included.
            if line > 1 or source.strip() != "<c>":
                yield from ((number, "") for number in empty)
                empty = []
                yield first, source


def token_line(line: str, down: int) -> tuple[list[str], dict[str, list[str]]]:
    """The words and tags of a line such as `<c> Owls|NNS|N`."""
    tokens = [token.split("|") for token in line.split()[1:]]
    if set(map(len, tokens)) == {3}:
        words, pos, supertags = map(list, zip(*tokens))
        return words, {"xpos": supertags, "pos": pos}
    tokens = [token.rsplit("|", 5 if token.count("|") >= 5 else 2) for token in line.split()[1:]]
    if any(len(token) < 3 for token in tokens):
        raise Malformed("a token after <c> is not word|POS|category", down)
    pos = [token[len(token) // 3] for token in tokens]
    return [token[0] for token in tokens], {"xpos": [token[-1] for token in tokens], "pos": pos}
