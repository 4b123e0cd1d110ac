"""The formats of tagged text and of labelled items."""

from misparse.core.formats.format import Format, is_one_word
from misparse.core.formats.reader import Reader
from misparse.core.model.items import Item, Tag
lazy from misparse.core.formats.tagged.columns import tagged_reader
lazy from misparse.core.formats.tagged.labels import LabelReader
lazy from misparse.core.formats.tagged.reader import SupertagReader


class Tags(Format):
    """Words with a tag each: `word/TAG`, `word_TAG`, or a word to a line."""

    name = "tags"
    separator = "\n\n"

    def reader(self, path: str, head: str) -> Reader:
        return tagged_reader(path, head)

    def can_hold(self, item: Item) -> bool:
        return isinstance(item, Tag) and item.layer == "xpos" and is_one_word(item.label)


class Supertags(Format):
    """A sentence to a line, as `word|POS|supertag`."""

    name = "supertags"
    telltale = r"^(?:[^\s|]+\|[^\s|]*\|\S+(?: +|$))+$"
    is_telltale_decisive = False

    def reader(self, path: str, head: str) -> Reader:
        return SupertagReader(path, head)

    def can_hold(self, item: Item) -> bool:
        return isinstance(item, Tag) and item.layer == "xpos" and is_one_word(item.label)


class Labels(Format):
    """An item and its label to a line."""

    name = "labels"

    def reader(self, path: str, head: str) -> Reader:
        return LabelReader(path, head)
