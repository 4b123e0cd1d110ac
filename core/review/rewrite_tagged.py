"""Makes a correction in tagged text, and in a list of labelled items."""

from misparse.core.model import Tag
from misparse.core.read.labels import LabelReader
from misparse.core.read.tagged import TaggedReader
from misparse.core.review.corrections import Correction


def rewrite(text: str, correction: Correction, reader: TaggedReader | LabelReader) -> str:
    tags = {tag.word: tag.label for tag in correction.add if isinstance(tag, Tag)}
    if isinstance(reader, TaggedReader):
        return reader.retag(text, tags)
    return reader.relabel(text, tags[0]) if tags else text
