"""Works out corrections to an analysis: from a system's error, a person's edit, or a rule."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, ClassVar, Self

from misparse.core.align.pairs import Pair, on_gold
from misparse.core.errors.classes import ErrorClass
from misparse.core.errors.error import Error
from misparse.core.model.correction import NO_CHANGE, Correction, CorrectionError
from misparse.core.model.facts import items_of
from misparse.core.model.items import ROOT, Item, Tag, words_of
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import Note

# The classes of error that no correction can mend, each with what it would have to make.
UNCORRECTABLE: dict[str, str] = {
    ErrorClass.TOKENIZATION: "changes to tokens",
    ErrorClass.SENTENCE_BOUNDARY: "changes to sentence boundaries",
    ErrorClass.FAILED_PARSE: "a parse that is not there",
}


class EditKind(StrEnum):
    """A change that a person can make by typing one value.

    Its `action` names it in a list of keys. Its `prompt` asks for the value, before the words.
    """

    action: str
    prompt: str

    def __new__(cls, value: str, action: str, prompt: str) -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.action = action
        member.prompt = prompt
        return member

    TAG = "tag", "tag", "Tag of"
    XPOS = "xpos", "XPOS", "XPOS of"
    LABEL = "label", "relabel", "Label of"
    HEAD = "head", "head", "Head (a word's number, or 0) of"
    ADD = "add", "add bracket", "Label of the bracket to add over"
    REMOVE = "remove", "remove bracket", "Label of the bracket to remove from"


class Editor[S: Sentence = Any]:
    """Works out corrections to plain tags, spans and arcs. It changes no sentence and no file.

    A method that is asked for an impossible correction raises CorrectionError, with the reason.
    """

    edits: ClassVar[tuple[EditKind, ...]] = ()  # those that a person is offered, in order
    refusal: ClassVar[str | None] = None  # why no correction can be written, if none can
    can_retag_alone: ClassVar[bool] = True  # or else a new tag needs a new structure too

    # How verdicts refer to a sentence. Stored verdicts depend on these, so they must not change.

    def normalised(self, sentence: Sentence, item: Item) -> Item:
        """Return an item on a sentence's words in the form that verdicts and corrections use."""
        return item

    def items(self, sentence: Sentence) -> Counter[Item]:
        """Return all of a sentence's items in that form, with how often it has each."""
        return Counter(self.normalised(sentence, item) for item in items_of(sentence).elements())

    def is_addition(self, gold: Sentence, item: Item) -> bool:
        """Return whether a system's item would join gold's items, rather than replace one."""
        return not isinstance(item, Tag)

    def side_names(self, pair: Pair) -> tuple[str, ...]:
        """Return what the two files are called, or nothing if they are gold and a parser's."""
        return ()

    def fault(self, sentence: Sentence) -> Note | None:
        """Return why a corrected sentence is not well formed, if it is not."""
        return sentence.structure_fault()

    # Accepting a system's analysis.

    def accept(
        self, pair: Pair[S], error: Error, errors: Sequence[Error], layer: str
    ) -> Correction:
        """Return the correction that gives gold the system's analysis of one error.

        `errors` are all of the sentence's errors, and `layer` is the layer of its main tags.
        """
        if pair.written_gold:
            raise CorrectionError(
                "--map renames gold's labels, so the system's may not fit; v edits gold"
            )
        if error.tags:
            old, new = error.tags
            layer = old.layer or layer
            return self.accept_tag(
                pair, Tag(old.label, error.start, layer), Tag(new.label, error.start, layer)
            )
        if change := UNCORRECTABLE.get(error.class_):
            raise CorrectionError(
                f"a correction cannot make {change}; give a verdict and a note instead"
            )
        remove, add = self._wrong_items(pair, [error])
        if any(min(words_of(item)) < ROOT for item in add):
            raise CorrectionError("the system's analysis reaches outside the sentence")
        # Verdicts cannot tell the copies of a repeated item apart. So the errors that own one copy
        # each are accepted together, and the correction lists every copy before and after.
        before = self.items(pair.gold)
        all_missing, all_extra = self._wrong_items(pair, errors)
        after = before - all_missing + all_extra
        for item in remove + add:
            if before[item] > 1 or after[item] > 1:
                after_this_error = before[item] - remove[item] + add[item]
                if remove[item] > add[item]:
                    add[item] = min(after_this_error, after[item])
                else:
                    add[item] = max(after_this_error, after[item])
                remove[item] = before[item]
        return self.adapted(pair, Correction(tuple(remove.elements()), tuple(add.elements())))

    def _wrong_items(
        self, pair: Pair, errors: Sequence[Error]
    ) -> tuple[Counter[Item], Counter[Item]]:
        """Return gold's items and the system's that some errors own, in gold's word numbers."""
        missing = [item for error in errors for item in error.missing]
        extra = [on_gold(pair, item) for error in errors for item in error.extra]
        return (
            Counter(self.normalised(pair.gold, item) for item in missing),
            Counter(self.normalised(pair.gold, item) for item in extra),
        )

    def accept_tag(self, pair: Pair[S], old: Tag, new: Tag) -> Correction:
        """Return the correction that puts the system's tag in place of gold's."""
        return Correction((old,), (new,))

    def adapted(self, pair: Pair[S], correction: Correction) -> Correction:
        """Return a correction that puts in the system's items, in the form that gold needs."""
        return correction

    # Edits by a person, a rule or a suspect.

    def edit(
        self, gold: S, kind: EditKind, start: int, end: int, value: str, layer: str
    ) -> Correction:
        """Return the correction for a value that a person typed about some words.

        `layer` is the layer of the treebank's main tags.
        """
        if kind not in self.edits:
            raise CorrectionError("this format cannot be edited here; accept the system's analysis")
        if not self.is_label(value):
            raise CorrectionError(f"{value!r} cannot stand in this format")
        if kind == EditKind.TAG:
            return self.retag(gold, single_word(start, end), value, layer)
        if kind == EditKind.XPOS:
            return self.retag(gold, single_word(start, end), value, "xpos")
        return self.edit_structure(gold, kind, start, end, value)

    def edit_structure(
        self, gold: S, kind: EditKind, start: int, end: int, value: str
    ) -> Correction:
        """Return the correction for an edit of anything but a tag. This one edits a word's arc."""
        word = single_word(start, end)
        if kind == EditKind.LABEL:
            return self.reattach(gold, word, label=value)
        length = len(gold.words)
        if not re.fullmatch("[0-9]{1,9}", value) or int(value) > length:
            raise CorrectionError(f"a head is a word's number up to {length}, or 0 for the root")
        return self.reattach(gold, word, head=int(value) - 1)

    def is_label(self, text: str) -> bool:
        """Return whether some text can be a tag or a label."""
        return bool(text) and text.isprintable() and " " not in text

    def retag(self, sentence: Sentence, word: int, tag: str, layer: str) -> Correction:
        """Return the correction that gives a word another tag in one layer."""
        old = Tag(sentence.layer(layer)[word], word, layer)
        return Correction((old,), (old._replace(label=tag),))

    def reattach(
        self, sentence: Sentence, word: int, label: str | None = None, head: int | None = None
    ) -> Correction:
        """Return the correction that gives a word's arc another label or head, if it has an arc."""
        for old in sentence.all_arcs():
            if old.dependent == word:
                new = old._replace(
                    label=old.label if label is None else label,
                    head=old.head if head is None else head,
                )
                return Correction((old,), (new,))
        return NO_CHANGE

    def relabel(self, sentence: S, word: int, label: str) -> Correction:
        """Return the correction that gives a word another label, which is here its relation."""
        return self.reattach(sentence, word, label=label)


def single_word(start: int, end: int) -> int:
    """Return the one word from `start` to `end`, for an edit that cannot apply to more."""
    if end - start != 1:
        raise CorrectionError("choose a single word for that")
    return start
