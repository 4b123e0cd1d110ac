"""Works out corrections to trees of dependencies."""

from misparse.core.errors.editor import EditKind, Editor
from misparse.core.model.items import Item
from misparse.core.model.sentence import Sentence


class DependencyEditor(Editor):
    """Corrects trees in which each word has one head and one relation."""

    edits = (EditKind.TAG, EditKind.XPOS, EditKind.LABEL, EditKind.HEAD)

    def is_addition(self, gold: Sentence, item: Item) -> bool:
        return False  # a word's new arc replaces its old one
