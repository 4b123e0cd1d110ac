"""Writes tagged words, supertagged words and labelled items."""

from misparse.core.formats.format import WriteError
from misparse.core.formats.writing import check_contents, table_row
from misparse.core.model.sentence import Sentence, is_blank


def tags_text(sentence: Sentence) -> str:
    """Return a word and its tag to a line. Only this layout allows spaces in a word."""
    check_contents(sentence, ["xpos"])
    tags = sentence.layer("xpos")
    for tag in tags:
        check_no_spaces(tag)
    return "\n".join(map(table_row, zip(sentence.words, tags)))


def supertags_text(sentence: Sentence) -> str:
    """Return a line of `word|POS|supertag`."""
    check_contents(sentence, ["pos", "xpos"])
    tokens = []
    for word, pos, supertag in zip(sentence.words, sentence.layer("pos"), sentence.layer("xpos")):
        for text in (word, pos, supertag):
            check_no_spaces(text)
        if "|" in pos + supertag:
            raise WriteError(f"a tag of {word!r} has a bar in it")
        tokens.append(f"{word}|{pos}|{supertag}")
    return " ".join(tokens)


def label_text(sentence: Sentence) -> str:
    """Return an item and its label, or the label alone if the item has no name."""
    check_contents(sentence, ["xpos"])
    if len(sentence.words) > 1:
        raise WriteError(f"it has {len(sentence.words)} words, and an item is one")
    item, label = sentence.words[0], sentence.layer("xpos")[0]
    return table_row([label] if is_blank(item) else [item, label])


def check_no_spaces(text: str) -> None:
    if text.split() != [text]:
        raise WriteError(f"{text!r} is empty or has a space in it")
