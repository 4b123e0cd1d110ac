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

    `attachments` gives the ways in which a word is attached. In a graph there may be several.
    """
    seen = {low}
    waiting = [low]
    while waiting:
        for attachment in attachments(waiting.pop()):
            if attachment.head not in seen and attachment.is_genitive(genitive_words):
                if attachment.head == high:
                    return True
                seen.add(attachment.head)
                waiting.append(attachment.head)
    return False


def form_genitive(one: int, other: int, attachments: Attachments, genitive_words: Set[str]) -> bool:
    """Return whether either of two nouns is a genitive of the other."""
    if is_genitive_of(one, other, attachments, genitive_words):
        return True
    return is_genitive_of(other, one, attachments, genitive_words)
