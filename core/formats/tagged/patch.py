"""Makes a correction in tagged text, and in a list of labelled items."""

from misparse.core.formats.tagged.labels import LabelReader
from misparse.core.formats.tagged.reader import TaggedReader
from misparse.core.model.correction import Correction
from misparse.core.model.items import Tag


def rewrite(text: str, correction: Correction, reader: TaggedReader | LabelReader) -> str:
    tags = {tag.word: tag.label for tag in correction.add if isinstance(tag, Tag)}
    if isinstance(reader, TaggedReader):
        return reader.retag(text, tags)
    return reader.relabel(text, tags[0]) if tags else text
