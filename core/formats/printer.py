"""The layout in which C&C prints dependencies and grammatical relations.

A preface ends at the first empty line. Then each sentence has a record to a line, perhaps a line of
tokens such as `<c> Owls|NNS|N`, and an empty line.
"""

from collections.abc import Callable, Iterable, Iterator

from misparse.core.formats.reader import Malformed, Reader
from misparse.core.formats.records import paragraphs, sentences_in
from misparse.core.model.sentence import Sentence
lazy from misparse.core.formats.fields import checked, has_all_words

EMPTY_LINE = r"(?<=\n)\n"


def printed_blocks(
    reader: Reader, chunks: Iterable[str], is_record: Callable[[str], object]
) -> Iterator[tuple[int, str]]:
    """Yield each sentence's first line number and text.

    Each empty line ends a sentence, so the second in a row is a failed parse, with no text.
    """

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
    """Return the words and tags of a line such as `<c> Owls|NNS|N`."""
    words, tags, supertags = [], [], []
    for token in line.split()[1:]:
        fields = token.split("|")
        if len(fields) == 3:
            word, tag, supertag = fields
        elif len(fields) >= 6:
            word, _lemma, tag, _chunk, _entity, supertag = token.rsplit("|", 5)
        elif len(fields) > 3:  # the word has a bar in it
            word, tag, supertag = token.rsplit("|", 2)
        else:
            raise Malformed("a token after <c> is not word|POS|category", down)
        words.append(word)
        tags.append(tag)
        supertags.append(supertag)
    return words, {"xpos": supertags, "pos": tags}


def write_block(rows: list[str], sentence: Sentence, tags: list[str], supertags: list[str]) -> str:
    """Return a sentence's records, and after them its line of tokens if all its words are known."""
    if has_all_words(sentence):
        tokens = []
        for word, tag, supertag in zip(sentence.words, tags, supertags):
            checked(word, "word")
            checked(tag + supertag, "tags", "|")
            tokens.append(f"{word}|{tag}|{supertag}")
        rows = [*rows, " ".join(["<c>", *tokens])]
    # An empty line would do for a sentence without records, but not at the end of a file.
    return "\n".join(rows) or "<c>"
