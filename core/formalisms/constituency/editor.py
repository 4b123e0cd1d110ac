"""Works out corrections to trees of phrases."""

from collections import Counter

from misparse.core.align.pairs import Pair, on_gold
from misparse.core.errors.editor import EditKind, Editor
from misparse.core.formats.penn.function_tags import heir_of
from misparse.core.model.brackets import labels_over, without_punctuation
from misparse.core.model.correction import NO_CHANGE, Correction, CorrectionError, function_tags
from misparse.core.model.items import Item, Span, extent
from misparse.core.model.labels import PUNCTUATION_TAGS, WRAPPERS, bare
from misparse.core.model.quoting import quote
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import TreeSentence
from misparse.core.model.tree import build, leaves_of


class BracketEditor(Editor[TreeSentence]):
    """Corrects nested brackets, of which several may lie over the same words."""

    def adapted(self, pair: Pair[TreeSentence], correction: Correction) -> Correction:
        """Return the correction, with its new brackets in the order of the system's tree.

        Where a new bracket joins others over the same words, those are taken out and put back with
        it, so that the correction says which lies inside which.
        """
        gold = pair.gold
        remove = list(correction.remove)
        add: list[Item] = []
        wanted = Counter(correction.add)
        staying = self.items(gold) - Counter(remove)
        new_extents = {extent(span) for span in wanted}
        for label, start, end in pair.system.brackets:
            span = self.normalised(gold, on_gold(pair, Span(bare(label), start, end)))
            if wanted[span]:
                wanted[span] -= 1
                add.append(span)
            elif staying[span] and extent(span) in new_extents:
                copies = [span] * staying.pop(span)
                remove += copies
                add += copies
        return Correction(tuple(remove), (*add, *wanted.elements()))


class TreeEditor(BracketEditor):
    """Corrects trees like the Penn Treebank's, with their punctuation and function tags."""

    edits = (EditKind.TAG, EditKind.LABEL, EditKind.ADD, EditKind.REMOVE)

    def normalised(self, sentence: Sentence, item: Item) -> Item:
        return without_punctuation(sentence, item)

    def is_label(self, text: str) -> bool:
        # A word that is tagged -NONE- would become a trace.
        return super().is_label(text) and text != "-NONE-" and "(" not in text and ")" not in text

    def adapted(self, pair: Pair[TreeSentence], correction: Correction) -> Correction:
        """Return the correction. If it only removes a bracket, it lists any function tags lost."""
        correction = super().adapted(pair, correction)
        if correction.add or len(correction.remove) != 1:
            return correction
        [removed] = correction.remove
        if heir_of(pair.gold, removed):
            return correction
        lost_tags = [
            Span(function_tags(label), *extent(removed))
            for label in labels_over(pair.gold, removed)
            if bare(label) == removed.label and function_tags(label)
        ]
        return Correction((removed, *lost_tags))

    def edit_structure(
        self, gold: TreeSentence, kind: EditKind, start: int, end: int, value: str
    ) -> Correction:
        """Return the correction that adds or removes a bracket, or relabels the outermost one."""
        if function_tags(value) and kind != EditKind.REMOVE:
            raise CorrectionError("give the label without function tags; those in gold are kept")
        span = self.normalised(gold, Span(bare(value), start, end))
        copies = (span,) * self.items(gold)[span]
        if kind == EditKind.ADD:
            return Correction(copies, (*copies, span))
        labels = labels_over(gold, span)
        words = quote(gold.words, start, end)
        if not labels:
            raise CorrectionError(f"gold has no bracket over just {words}")
        if kind == EditKind.LABEL:
            return relabel_bracket(gold, span, len(labels) - 1)
        if value not in labels and value not in map(bare, labels):
            raise CorrectionError(f"gold has no {value} over just {words}")
        one_fewer = copies[1:]
        if tags := function_tags(value):
            return Correction((*copies, span._replace(label=tags)), one_fewer)
        return Correction(copies, one_fewer)

    def relabel(self, sentence: TreeSentence, word: int, label: str) -> Correction:
        """Return the correction that gives the phrase directly above a word another label."""
        leaves = leaves_of(sentence)
        build(leaves, sentence.brackets)
        phrase = leaves[word].parent
        if not phrase or phrase.label in WRAPPERS:
            return NO_CHANGE
        if PUNCTUATION_TAGS.issuperset(sentence.layer("xpos")[phrase.start : phrase.end]):
            return NO_CHANGE  # a bracket over nothing but punctuation is never scored
        new = self.normalised(sentence, Span(label, phrase.start, phrase.end))
        inner_brackets = [
            node
            for node in phrase.preorder()
            if node.children
            and node is not phrase
            and extent(self.normalised(sentence, node.span())) == extent(new)
        ]
        return relabel_bracket(sentence, new, len(inner_brackets))


def relabel_bracket(tree: TreeSentence, new: Item, position: int) -> Correction:
    """Return the correction that replaces one of the brackets over a span's words by that span.

    `position` counts from the innermost. Where a label occurs twice, all the brackets are listed,
    as a correction has no other way to say which copy it means.
    """
    before = [new._replace(label=bare(label)) for label in labels_over(tree, new)]
    after = before.copy()
    after[position] = new
    if len(set(before)) < len(before) or len(set(after)) < len(after):
        return Correction(tuple(before), tuple(after))
    return Correction((before[position],), (new,))


class DiscontinuousEditor(Editor):
    """Refuses corrections to trees in which a phrase may have gaps."""

    refusal = "corrections cannot be written into discontinuous trees"
