"""The formats of tagged text and of labelled items."""

from misparse.core.formats.format import Format, is_one_word
from misparse.core.formats.reader import Reader
from misparse.core.model.items import Item, Tag
from misparse.core.model.sentence import Sentence
lazy from misparse.core.formats.tagged.columns import tagged_reader
lazy from misparse.core.formats.tagged.labels import LabelReader
lazy from misparse.core.formats.tagged.reader import SupertagReader
lazy from misparse.core.formats.tagged.writer import label_text, supertags_text, tags_text


class Tags(Format):
    """Words with a tag each: `word/TAG`, `word_TAG`, or a word to a line."""

    name = "tags"
    separator = "\n\n"
    is_read_back = True

    def reader(self, path: str, head: str) -> Reader:
        return tagged_reader(path, head)

    def write(self, sentence: Sentence) -> str:
        return tags_text(sentence)

    def can_hold(self, item: Item) -> bool:
        return isinstance(item, Tag) and item.layer == "xpos" and is_one_word(item.label)


class Supertags(Format):
    """A sentence to a line, as `word|POS|supertag`."""

    name = "supertags"
    telltale = r"^(?:[^\s|]+\|[^\s|]*\|\S+(?: +|$))+$"
    is_telltale_decisive = False
    is_read_back = True

    def reader(self, path: str, head: str) -> Reader:
        return SupertagReader(path, head)

    def write(self, sentence: Sentence) -> str:
        return supertags_text(sentence)

    def can_hold(self, item: Item) -> bool:
        return isinstance(item, Tag) and item.layer == "xpos" and is_one_word(item.label)


class Labels(Format):
    """An item and its label to a line."""

    name = "labels"
    is_read_back = True

    def reader(self, path: str, head: str) -> Reader:
        return LabelReader(path, head)

    def write(self, sentence: Sentence) -> str:
        return label_text(sentence)
