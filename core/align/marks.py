"""What the aligner needs to know of a sentence: its text and its id."""

from collections.abc import Sequence
from typing import NamedTuple
lazy from hashlib import blake2s

from misparse.core.model.sentence import Sentence, is_blank
from misparse.core.model.spelling import loose_spelling

TOKEN_END = "\t"  # no spelling has one
PRIVATE_USE = 0xE000  # the first of Unicode's characters that mean nothing


class Mark(NamedTuple):
    """A sentence's tokens, whatever their case and escapes, and its id."""

    tokens: str  # with TOKEN_END between them; empty if there is no parse, or no word is known
    id: str | None = None

    @property
    def text(self) -> str:
        return self.tokens.replace(TOKEN_END, "")

    @property
    def is_withheld(self) -> bool:
        """Whether every word is `_`, as in a treebank that may not ship its text."""
        return self.tokens.startswith("_") and not self.tokens.strip("_" + TOKEN_END)


class Leftover(NamedTuple):
    """A sentence, or a part of one, that has found no partner."""

    mark: Mark
    is_whole: bool = True


def mark_of(sentence: Sentence) -> Mark:
    words: Sequence[str]
    if standoff := sentence.standoff:
        is_known = standoff.indexed and not any(map(is_blank, standoff.words))
        words = standoff.words if is_known else []
    else:
        words = sentence.tokens()
    return Mark(TOKEN_END.join(map(loose_spelling, words)), sentence.sent_id)


def stand_in(key: str | None) -> str:
    """A made-up text that is equal for equal keys, and otherwise not even alike."""
    if not key:
        return ""
    digest = blake2s(key.encode(errors="replace"), digest_size=6).digest()
    return "".join(chr(PRIVATE_USE + 256 * place + byte) for place, byte in enumerate(digest))


def for_withheld_text(gold: list[Mark], system: list[Mark]) -> tuple[list[Mark], list[Mark]]:
    """Give each sentence of underscores a text that stands for its id, or else for its length."""
    ours, theirs = ([mark for mark in side if mark.is_withheld] for side in (gold, system))
    # Real text may have a line of underscores too, but as one token and seldom.
    is_real = len(ours) < len(gold) / 2 and not any(TOKEN_END in mark.tokens for mark in ours)
    if not ours or not theirs or is_real:
        return gold, system
    gold_texts = {mark.id: mark.text for mark in ours if mark.id}
    shared = [mark for mark in theirs if mark.id in gold_texts]
    lengths_agree = all(gold_texts[mark.id or ""] == mark.text for mark in shared)
    is_as_long = sum(len(mark.text) for mark in ours) == sum(len(mark.text) for mark in theirs)
    if is_as_long and not (shared and lengths_agree):
        return gold, system  # only the sentence splits differ
    # A parser may number its sentences afresh, so numbers count only if the lengths bear them out.
    are_numbers = all((mark.id or "").isdecimal() for mark in shared)
    by_id = bool(shared) and (lengths_agree or not are_numbers)

    def replaced(mark: Mark) -> Mark:
        if not mark.is_withheld:
            return mark
        return Mark(stand_in(mark.id if by_id and mark.id else mark.text))

    return list(map(replaced, gold)), list(map(replaced, system))


def for_wordless(gold: list[Mark], system: list[Mark]) -> tuple[list[Mark], list[Mark]]:
    """Give each sentence a text that stands for its words, if both files name them, or its id."""
    if all(2 * sum(bool(mark.tokens) for mark in side) > len(side) for side in (gold, system)):
        gold, system = ([Mark(stand_in(m.text), m.id) for m in side] for side in (gold, system))
    else:
        gold, system = ([Mark(stand_in(m.id), m.id) for m in side] for side in (gold, system))
    return gold, system
