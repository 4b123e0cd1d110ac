"""Works out corrections to semantic roles."""

import re
from collections.abc import Sequence

from misparse.core.align.pairs import Pair, on_gold
from misparse.core.errors.editor import Editor
from misparse.core.errors.error import Error
from misparse.core.formalisms.roles.against_trees_scoring import roles_and_tree
from misparse.core.formalisms.roles.scoring import anchor_of, anchors, arguments, role
from misparse.core.model.brackets import without_punctuation
from misparse.core.model.correction import Correction, CorrectionError
from misparse.core.model.items import Item, Tag
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import SpanSentence


class RoleEditor(Editor[SpanSentence]):
    """Corrects the senses and arguments of the predicates that both files have."""

    def accept_tag(self, pair: Pair[SpanSentence], old: Tag, new: Tag) -> Correction:
        if old.layer == "sense" and ("." in old.label) != ("." in new.label):
            raise CorrectionError("only one of the two files has numbered senses")
        return super().accept_tag(pair, old, new)

    def adapted(self, pair: Pair[SpanSentence], correction: Correction) -> Correction:
        system_predicates = {anchor_of(on_gold(pair, span)) for span in pair.system.spans}
        shared_predicates = anchors(pair.gold) & system_predicates
        if any(
            anchor_of(item) not in shared_predicates for item in correction.remove + correction.add
        ):
            raise CorrectionError(
                "a correction cannot add or remove a predicate; give a note instead"
            )
        add = [item._replace(label=spelt_as_in(pair.gold, item.label)) for item in correction.add]
        return Correction(correction.remove, tuple(add))


def spelt_as_in(gold: SpanSentence, label: str) -> str:
    """Return a role in the spelling of gold's other arguments, which is like ARG0 or like A0."""
    gold_arguments = arguments(gold)
    if not gold_arguments:
        return label
    if any("ARG" in argument.label for argument in gold_arguments):
        return re.sub(r"^([RC]-)?A", r"\1ARG", role(label))
    return role(label)


class AgainstTreesEditor(Editor):
    """Names the differences between a treebank and PropBank. Neither can take the other's items."""

    def normalised(self, sentence: Sentence, item: Item) -> Item:
        return without_punctuation(sentence, item)

    def side_names(self, pair: Pair) -> tuple[str, ...]:
        if pair.system.problem:
            return ()
        _, tree = roles_and_tree(pair)
        return ("the tree", "PropBank") if tree is pair.gold else ("PropBank", "the tree")

    def accept(self, pair: Pair, error: Error, errors: Sequence[Error], layer: str) -> Correction:
        raise CorrectionError("the other file has no tree to accept; v edits this one")
