"""The test for a genitive, which all formalisms share."""

from collections.abc import Callable, Iterable, Sequence, Set
from typing import NamedTuple


class NounAttachment(NamedTuple):
    """How a noun is attached to another word, as far as that bears on genitives."""

    head: int
    adpositions: Sequence[str] = ()  # the forms and lemmas of those that mark the noun
    is_possessor: bool = False  # a label or a possessive particle says so
    has_genitive_case: bool = False  # on the noun or on its determiner
    head_is_noun: bool = True
    is_conjunct: bool = False  # the head is the noun that heads their coordination

    def is_genitive(self, genitive_words: Set[str]) -> bool:
        """Return whether this attachment is a genitive."""
        if not self.head_is_noun:
            return False
        if self.is_possessor:
            return True
        if self.adpositions:
            # After any other preposition, genitive case only shows what the preposition governs.
            return any(word.lower() in genitive_words for word in self.adpositions)
        return self.has_genitive_case


type Attachments = Callable[[int], Iterable[NounAttachment]]


def is_genitive_of(low: int, high: int, attachments: Attachments, genitive_words: Set[str]) -> bool:
    """Return whether a chain of one or more genitives leads from one noun up to another.

    The chain may pass through a conjunct, as in "the son of kings and queens".
    `attachments` gives the ways in which a word is attached. In a graph there may be several.
    """
    start = low, False  # a word, and whether a genitive has led to it
    seen = {start}
    waiting = [start]
    while waiting:
        word, has_genitive = waiting.pop()
        for attachment in attachments(word):
            if attachment.is_conjunct:
                step = attachment.head, has_genitive
            elif attachment.is_genitive(genitive_words):
                step = attachment.head, True
            else:
                continue
            if step not in seen:
                seen.add(step)
                waiting.append(step)
    return (high, True) in seen


def form_genitive(one: int, other: int, attachments: Attachments, genitive_words: Set[str]) -> bool:
    """Return whether either of two nouns is a genitive of the other."""
    if is_genitive_of(one, other, attachments, genitive_words):
        return True
    return is_genitive_of(other, one, attachments, genitive_words)
