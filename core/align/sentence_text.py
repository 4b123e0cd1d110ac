"""Gives what the aligner needs to know of a sentence: its text and its id."""

from collections.abc import Sequence
from typing import NamedTuple
lazy from hashlib import blake2s

from misparse.core.model.sentence import Sentence, is_blank
from misparse.core.model.spelling import loose_spelling

TOKEN_END = "\t"  # no spelling has one
PRIVATE_USE = 0xE000  # the first of Unicode's characters that mean nothing


class SentenceText(NamedTuple):
    """A sentence's tokens, whatever their case and escapes, and its id."""

    tokens: str  # with TOKEN_END between them; empty if there is no parse, or no word is known
    id: str | None = None

    @property
    def text(self) -> str:
        """The characters, without spaces."""
        return self.tokens.replace(TOKEN_END, "")

    @property
    def is_withheld(self) -> bool:
        """Whether every word is `_`, as in a treebank that may not ship its text."""
        return self.tokens.startswith("_") and not self.tokens.strip("_" + TOKEN_END)


class Leftover(NamedTuple):
    """A sentence, or a part of one, that has found no partner."""

    sentence: SentenceText
    is_whole: bool = True


def text_of(sentence: Sentence) -> SentenceText:
    """Return the tokens and id of a sentence."""
    words: Sequence[str]
    if standoff := sentence.standoff:
        is_known = standoff.indexed and not any(map(is_blank, standoff.words))
        words = standoff.words if is_known else []
    else:
        words = sentence.tokens()
    return SentenceText(TOKEN_END.join(map(loose_spelling, words)), sentence.sent_id)


def made_up_text(key: str | None) -> str:
    """Return a made-up text that is equal for equal keys, and otherwise not even similar."""
    if not key:
        return ""
    digest = blake2s(key.encode(errors="replace"), digest_size=6).digest()
    return "".join(chr(PRIVATE_USE + 256 * place + byte) for place, byte in enumerate(digest))


def for_withheld_text(
    gold: list[SentenceText], system: list[SentenceText]
) -> tuple[list[SentenceText], list[SentenceText]]:
    """Give each sentence of underscores a text that stands for its id, or else for its length."""
    in_gold = [sentence for sentence in gold if sentence.is_withheld]
    in_system = [sentence for sentence in system if sentence.is_withheld]
    # Real text may have a line of underscores too, but as one token and seldom.
    are_single_tokens = not any(TOKEN_END in sentence.tokens for sentence in in_gold)
    is_real = are_single_tokens and len(in_gold) < len(gold) / 2
    if not in_gold or not in_system or is_real:
        return gold, system
    gold_texts = {sentence.id: sentence.text for sentence in in_gold if sentence.id}
    shared = [sentence for sentence in in_system if sentence.id in gold_texts]
    lengths_agree = all(gold_texts[sentence.id or ""] == sentence.text for sentence in shared)
    gold_length = sum(len(sentence.text) for sentence in in_gold)
    is_as_long = gold_length == sum(len(sentence.text) for sentence in in_system)
    if is_as_long and not (shared and lengths_agree):
        return gold, system  # only the sentence splits differ
    # A parser may number its sentences afresh, so numbers count only if the lengths bear them out.
    are_numbers = all((sentence.id or "").isdecimal() for sentence in shared)
    by_id = bool(shared) and (lengths_agree or not are_numbers)

    def replaced(sentence: SentenceText) -> SentenceText:
        if not sentence.is_withheld:
            return sentence
        return SentenceText(made_up_text(sentence.id if by_id and sentence.id else sentence.text))

    return list(map(replaced, gold)), list(map(replaced, system))


def for_wordless(
    gold: list[SentenceText], system: list[SentenceText]
) -> tuple[list[SentenceText], list[SentenceText]]:
    """Give each sentence a text that stands for its words, if both files name them, or its id."""
    by_words = mostly_has_words(gold) and mostly_has_words(system)

    def replaced(sentence: SentenceText) -> SentenceText:
        return SentenceText(made_up_text(sentence.text if by_words else sentence.id), sentence.id)

    return list(map(replaced, gold)), list(map(replaced, system))


def mostly_has_words(sentences: list[SentenceText]) -> bool:
    """Return whether the words of over half of some sentences are known."""
    return 2 * sum(1 for sentence in sentences if sentence.tokens) > len(sentences)
