"""Checks that writers share, so that nothing is lost or changed in silence."""

import re
from collections.abc import Container, Iterable, Sequence
from itertools import zip_longest
from unicodedata import normalize

from misparse.core.formats.format import Format, WriteError
from misparse.core.formats.surroundings import flattened
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import TreeSentence, has_heads
from misparse.core.support.source import Source

NOT_IN_A_CELL = re.compile("[\t\n\r\ufeff]")


def check_contents(sentence: Sentence, held: Container[str]) -> None:
    """Refuse a sentence that has no words, or has more than a format holds.

    `held` names the layers of tags that the format has, and the kinds of structure listed below.
    """
    if not sentence.words:
        raise WriteError("it has no words")
    structure = {
        "phrases" if isinstance(sentence, TreeSentence) else "spans": sentence.all_spans(),
        "heads" if has_heads(sentence) else "arcs": sentence.all_arcs(),
        "multiword tokens": sentence.multiwords,
        "empty nodes": sentence.all_empty_nodes(),
    }
    for kind, found in structure.items():
        if found and kind not in held:
            raise WriteError(f"the format has no place for its {kind}")
    for layer, tags in sentence.tags.items():
        if layer not in held and any(tag != "_" for tag in tags):
            raise WriteError(f"the format has no place for its {layer} layer")


def table_row(cells: Iterable[str]) -> str:
    """Return cells with tabs between them."""
    cells = list(cells)
    for cell in cells:
        if not cell or NOT_IN_A_CELL.search(cell):
            raise WriteError(f"{cell!r} cannot stand in a cell")
    return "\t".join(cells)


def check_read_back(format: Format, text: str, sentences: Sequence[Sentence]) -> None:
    """Refuse the first sentence whose words or tags a file's text would not give back.

    Readers take headers, markup and a spreadsheet's quotes for what they seem to be, and these
    formats have no way to escape a word that only looks like one of those.
    """
    head = next(Source("the written text", data=text.encode()).chunks())
    read_again = format.reader("the written text", head).read(flattened([text]))
    for sentence, again in zip_longest(sentences, read_again):
        if sentence and not (again and has_same_words_and_tags(sentence, again)):
            cause = "a word or tag would be read back as markup, a header or a quoted cell"
            raise format.refusal(sentence, cause)


def has_same_words_and_tags(sentence: Sentence, other: Sentence) -> bool:
    ours = [sentence.words, *sentence.tags.values()]
    theirs = [other.words, *map(other.layer, sentence.tags)]
    return list(map(composed, ours)) == list(map(composed, theirs))


def composed(column: Sequence[str]) -> str:
    return normalize("NFC", "\t".join(column))
