"""Works out corrections to Stanford dependencies."""

from misparse.core.align.pairs import Pair
from misparse.core.errors.editor import Editor
from misparse.core.model.correction import Correction, CorrectionError
from misparse.core.model.items import Item
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import has_heads


class StanfordEditor(Editor):
    """Corrects Stanford dependencies, of which gold may be a graph or a tree in CoNLL columns."""

    def is_addition(self, gold: Sentence, item: Item) -> bool:
        return not has_heads(gold)  # in a tree, a word's new arc replaces its old one

    def adapted(self, pair: Pair, correction: Correction) -> Correction:
        if has_heads(pair.gold):
            raise CorrectionError("a graph's arcs cannot be written into a tree; v edits gold")
        return correction
