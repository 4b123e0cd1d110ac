"""Holds each file as one string of characters, with the matches made between the two."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from misparse.core.align.sentence_text import TOKEN_END, SentenceText

type Stretch = tuple[int, int]  # the start and end of some characters
type Point = tuple[int, int]  # a character of gold, and one of the system that may be the same


class Match(NamedTuple):
    """Characters of one gold sentence, and those of one system sentence that stand for them."""

    gold_start: int
    gold_end: int
    system_start: int
    system_end: int

    @property
    def in_gold(self) -> Stretch:
        return self.gold_start, self.gold_end

    @property
    def in_system(self) -> Stretch:
        return self.system_start, self.system_end

    @property
    def size(self) -> int:
        return self.system_end - self.system_start

    @property
    def before(self) -> Point:
        return self.gold_start - 1, self.system_start - 1

    @property
    def after(self) -> Point:
        return self.gold_end, self.system_end


class RunningText:
    """A file's sentences end to end, without spaces. A character is free until it is matched."""

    def __init__(self, sentences: list[SentenceText], placeholder: str) -> None:
        self.sentences = sentences
        self.placeholder = placeholder  # stands for a sentence with no words, and matches nothing
        self.texts = texts = [sentence.text or placeholder for sentence in sentences]
        self.text = "".join(texts)
        self.starts = list(accumulate(map(len, texts), initial=0))  # of each sentence
        self.taken = bytearray(len(self.text))  # 1 for each character that is matched
        # The sentences that have the same words as the one before them.
        self.repeats = {
            number
            for number, (previous, sentence) in enumerate(pairwise(sentences), 1)
            if sentence.tokens and sentence.tokens == previous.tokens
        }
        self._token_edges: dict[int, list[int]] = {}

    def __getitem__(self, stretch: Stretch) -> str:
        start, end = stretch
        return self.text[start:end]

    def sentence_at(self, offset: int) -> int:
        """Return the index of the sentence that has a character."""
        return bisect_right(self.starts, offset) - 1

    def extent(self, number: int) -> Stretch:
        """Return the start and end of a sentence."""
        return self.starts[number], self.starts[number + 1]

    def is_sentence(self, stretch: Stretch) -> bool:
        """Return whether a stretch is exactly one sentence."""
        start, _ = stretch
        return stretch == self.extent(self.sentence_at(start))

    def is_free(self, start: int, end: int) -> bool:
        return self.taken.find(1, start, end) < 0

    def take(self, start: int, end: int) -> None:
        """Record that some characters are matched."""
        self.taken[start:end] = b"\1" * (end - start)

    def stretch_at(self, offset: int) -> Stretch | None:
        """Return the free characters around one, as far as its sentence goes."""
        if not 0 <= offset < len(self.text) or self.taken[offset]:
            return None
        start, end = self.extent(self.sentence_at(offset))
        next_taken = self.taken.find(1, offset, end)
        start = max(start, self.taken.rfind(1, start, offset) + 1)
        return start, end if next_taken < 0 else next_taken

    def regions(self, start: int = 0, limit: int | None = None) -> Iterator[Stretch]:
        """Yield each run of free characters, however many sentences it has."""
        limit = len(self.text) if limit is None else limit
        while (start := self.taken.find(0, start, limit)) >= 0:
            end = self.taken.find(1, start, limit)
            if end < 0:
                end = limit
            yield start, end
            start = end

    def stretches_in(self, region: Stretch, repeats: bool = True) -> list[Stretch]:
        """Return a region's part of each sentence that has words.

        Without `repeats`, a sentence with the same words as the one before it is left out.
        """
        start, end = region
        return [
            (max(start, self.starts[number]), min(end, self.starts[number + 1]))
            for number in range(self.sentence_at(start), self.sentence_at(end - 1) + 1)
            if self.sentences[number].tokens and (repeats or number not in self.repeats)
        ]

    def stretches(self, repeats: bool = True) -> list[Stretch]:
        """Return all that is free, sentence by sentence."""
        return [each for region in self.regions() for each in self.stretches_in(region, repeats)]

    def token_edges(self, number: int) -> list[int]:
        """Return where each token of a sentence starts, and where the last one ends."""
        if number not in self._token_edges:
            lengths = map(len, self.sentences[number].tokens.split(TOKEN_END))
            self._token_edges[number] = list(accumulate(lengths, initial=self.starts[number]))
        return self._token_edges[number]

    def token_edges_in(self, start: int, end: int) -> list[int]:
        """Return the edges of tokens within one sentence, from `start` to `end` inclusive."""
        edges = self.token_edges(self.sentence_at(start))
        return edges[bisect_left(edges, start) : bisect_right(edges, end)]

    def is_token_edge(self, offset: int) -> bool:
        return offset == len(self.text) or bool(self.token_edges_in(offset, offset))

    def as_sentence(self, stretch: Stretch) -> SentenceText:
        """Return a stretch as if it were a sentence."""
        if self.is_sentence(stretch):
            return self.sentences[self.sentence_at(stretch[0])]
        edges = sorted({*stretch, *self.token_edges_in(*stretch)})
        return SentenceText(TOKEN_END.join(self[token] for token in pairwise(edges)))


class TextMatching:
    """Gold's text, the system's, and the matches so far. No character is in two of them."""

    def __init__(self, gold: list[SentenceText], system: list[SentenceText]) -> None:
        self.gold = RunningText(gold, placeholder="\n")
        self.system = RunningText(system, placeholder="\r")
        self.sides = self.gold, self.system
        self.matches: list[Match] = []
        self.neighbours: set[Point] = set()  # the points just before and after each match
        self.has_changed_text = False  # whether any match is of text that is only similar

    def add(self, match: Match) -> bool:
        """Make a match, unless some of its characters are taken. Return whether it was made."""
        gold_start, gold_end, start, end = match
        if not (self.gold.is_free(gold_start, gold_end) and self.system.is_free(start, end)):
            return False
        self.gold.take(gold_start, gold_end)
        self.system.take(start, end)
        self.matches.append(match)
        self.neighbours.update([(gold_start - 1, start - 1), (gold_end, end)])
        return True

    def is_copy(self, stretch: Stretch) -> bool:
        """Return whether some of the system's text is also elsewhere in it. This is slow."""
        return self.system.text.count(self.system[stretch]) > 1

    def is_finished(self) -> bool:
        """Return whether one side has no free words left."""
        return any(not any(map(side.stretches_in, side.regions())) for side in self.sides)

    def gaps(self) -> Iterator[tuple[Stretch, Stretch]]:
        """Yield each free region of the system, with those of gold beside the same matches."""
        gold_regions = list(self.gold.regions())
        starting = {start: (start, end) for start, end in gold_regions}
        ending = {end: (start, end) for start, end in gold_regions}
        gold_end = {0: 0} | {match.system_end: match.gold_end for match in self.matches}
        gold_start = {match.system_start: match.gold_start for match in self.matches}
        gold_start[len(self.system.text)] = len(self.gold.text)
        for start, end in list(self.system.regions()):
            bordering = starting.get(gold_end[start]), ending.get(gold_start[end])
            for region in dict.fromkeys(filter(None, bordering)):
                yield region, (start, end)
