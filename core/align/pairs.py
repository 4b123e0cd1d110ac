"""A gold sentence with the system's analysis of its text.

After alignment, everything looks at one gold sentence at a time, and uses gold's word numbers.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from misparse.core.model.items import NOWHERE, Item, renumbered
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import Note

type Extent = tuple[int, int]  # the start and end of some characters


class Group(NamedTuple):
    """Sentences of the two files that hold the same text.

    With no gold, the system sentence is unpaired. With no system, the gold one has no parse.
    """

    gold: list[Sentence]
    system: list[Sentence]


@dataclass(slots=True)
class Alignment:
    """How the words of a gold sentence correspond to the system's, where the two differ."""

    to_gold: list[int]  # for each system word: its gold word, or NOWHERE
    gold_extents: list[Extent]  # for each word: its token's characters, from 0
    system_extents: list[Extent]
    system_tokens: int = 0
    matched_tokens: int = 0
    starts: Sequence[int] = ()  # the system words that begin a system sentence
    same_bounds: bool = False  # whether one system sentence begins and ends with the gold one
    runs_on: bool = False  # whether a system sentence goes on into the next gold one
    # The system words that head one in another sentence, each with that one's relation.
    outside_dependents: Sequence[tuple[int, str]] = ()
    difference: Note | None = None  # where the two texts first part

    def to_system(self) -> list[int]:
        """Return each gold word's system word, or NOWHERE."""
        inverse = [NOWHERE] * len(self.gold_extents)
        for system_word, gold_word in enumerate(self.to_gold):
            if gold_word >= 0:
                inverse[gold_word] = system_word
        return inverse


class Pair[S: Sentence = Sentence]:
    """A gold sentence and what the system made of its text.

    `S` is the shape that a formalism expects of both. Code for any shape takes a plain `Pair`.

    A system bracket that runs on into the next gold sentence ends one past the last word.
    """

    # A dataclass cannot have Final fields of type S, which let a Pair[S] pass as a plain Pair.
    __slots__ = ("alignment", "gold", "in_step", "number", "system", "written_gold")

    def __init__(
        self,
        number: int,
        gold: S,
        system: S,
        alignment: Alignment | None = None,
        in_step: bool = False,
    ) -> None:
        self.number = number  # of the gold sentence, from 1
        self.gold: Final = gold
        self.system: Final = system  # broken if there is no parse
        self.alignment = alignment  # None if both have the same tokens and words
        self.in_step = in_step  # whether a scorer that pairs line by line would make this pair too
        # Gold as its file has it, if --map has renamed its labels.
        self.written_gold: Sentence | None = None

    def with_sentences[T: Sentence](self, gold: T, system: T) -> Pair[T]:
        """Return the same pair with other analyses of the same words."""
        pair = Pair(self.number, gold, system, self.alignment, self.in_step)
        pair.written_gold = self.written_gold
        return pair

    def to_gold(self) -> list[int]:
        """Return each system word's gold word, or NOWHERE."""
        return self.alignment.to_gold if self.alignment else list(range(len(self.gold.words)))

    def to_system(self) -> list[int]:
        """Return each gold word's system word, or NOWHERE."""
        return self.alignment.to_system() if self.alignment else self.to_gold()

    def gold_word_at(self, system_word: int) -> int:
        """Return a system word's gold word or, if it has none, the one at its first character."""
        if not (alignment := self.alignment):
            return system_word
        if (aligned := alignment.to_gold[system_word]) >= 0:
            return aligned
        start, _ = alignment.system_extents[system_word]
        return word_at(alignment.gold_extents, start)

    def system_word_at(self, gold_word: int) -> int:
        """Return a gold word's system word or, if it has none, the one at its first character."""
        if not (alignment := self.alignment):
            return gold_word
        if gold_word in alignment.to_gold:
            return alignment.to_gold.index(gold_word)
        start, _ = alignment.gold_extents[gold_word]
        return word_at(alignment.system_extents, start)


def word_at(extents: list[Extent], offset: int) -> int:
    """Return the last word that starts at or before a character."""
    return max(bisect_left(extents, (offset + 1,)) - 1, 0)


def on_gold(pair: Pair, item: Item) -> Item:
    """Return one of the system's items in gold's word numbers."""
    length = len(pair.system.words)
    return renumbered(item, lambda word: pair.gold_word_at(word) if word < length else NOWHERE)
