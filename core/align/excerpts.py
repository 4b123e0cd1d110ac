"""Takes apart a system sentence that was merged from text which is not together in gold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from misparse.core.model.items import OUTSIDE, Bracket, Span
from misparse.core.model.sentence import Multiword, Sentence
from misparse.core.model.shapes import DependencySentence, SpanSentence, TreeSentence, has_heads

BEYOND = 1 << 30  # past the last word of any group


@dataclass(slots=True)
class Excerpt(Sentence):
    """Some words of a sentence, with their tags. Their structure is still that of the whole."""

    whole: Sentence = field(kw_only=True)
    start: int = field(kw_only=True)  # the place of its first word in the whole


def excerpt(sentence: Sentence, first_token: int, end_token: int) -> Excerpt:
    """Return the part of a sentence from one token up to another."""
    inner = {word for _, start, end in sentence.multiwords for word in range(start + 1, end)}
    token_starts = [word for word in range(len(sentence.words) + 1) if word not in inner]
    start, end = token_starts[first_token], token_starts[end_token]
    return Excerpt(
        sentence.path,
        sentence.line,
        sentence.source,
        sentence.words[start:end],
        {name: column[start:end] for name, column in sentence.tags.items()},
        multiwords=[
            Multiword(token.form, token.start - start, token.end - start)
            for token in sentence.multiwords
            if start <= token.start < end
        ],
        fault=sentence.fault,
        whole=sentence,
        start=start,
    )


def origin(sentence: Sentence) -> tuple[Sentence, int]:
    """Return the sentence as its file has it, and the place there of this one's first word."""
    return (sentence.whole, sentence.start) if isinstance(sentence, Excerpt) else (sentence, 0)


def starts_sentence(sentence: Sentence) -> bool:
    """Return whether a sentence of the file begins with this one's first word."""
    return not isinstance(sentence, Excerpt) or sentence.start == 0


def ends_sentence(sentence: Sentence) -> bool:
    """Return whether a sentence of the file ends with this one's last word."""
    whole, start = origin(sentence)
    return start + len(sentence.words) == len(whole.words)


class JoinedStructure:
    """The structure of some sentences and excerpts, with their words numbered straight through.

    A head that is not among the words is OUTSIDE. A bracket or span that leaves them ends at
    BEYOND, and one that starts elsewhere is left out.
    """

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        # For each sentence of the file, by its identity: the new number of each of its words.
        self._numbers: dict[int, tuple[Sentence, list[int]]] = {}
        self._words: list[tuple[Sentence, int]] = []
        for sentence in sentences:
            whole, start = origin(sentence)
            _, numbers = self._numbers.setdefault(id(whole), (whole, [OUTSIDE] * len(whole.words)))
            for word in range(start, start + len(sentence.words)):
                numbers[word] = len(self._words)
                self._words.append((whole, word))

    def heads(self) -> list[int]:
        """Return the head of each word, if the sentences have heads."""
        return [
            self._head(whole, whole.heads[word]) for whole, word in self._words if has_heads(whole)
        ]

    def relations(self) -> list[str]:
        """Return the relation of each word, if the sentences have heads."""
        return [whole.relations[word] for whole, word in self._words if has_heads(whole)]

    def _wholes[S: Sentence](self, shape: type[S]) -> Iterator[tuple[S, list[int]]]:
        """Yield each sentence of the file that has a shape, with the new numbers of its words."""
        for whole, numbers in self._numbers.values():
            if isinstance(whole, shape):
                yield whole, numbers

    def _head(self, whole: Sentence, head: int) -> int:
        _, numbers = self._numbers[id(whole)]
        return numbers[head] if head >= 0 else head

    def outside_dependents(self) -> Iterator[tuple[int, str]]:
        """Yield the head and relation of each word that is not among these, if its head is."""
        for whole, numbers in self._wholes(DependencySentence):
            for number, head, relation in zip(numbers, whole.heads, whole.relations):
                if number == OUTSIDE and head >= 0 and numbers[head] >= 0:
                    yield numbers[head], relation

    def enhanced(self, word: int, low: int, high: int) -> str:
        """Return a word's DEPS field, for a sentence of the words from `low` up to `high`.

        A head that is not among those is put one past their end.
        """
        whole, place = self._words[word]
        _, numbers = self._numbers[id(whole)]
        arcs = []
        for arc in whole.tags["deps"][place].split("|"):
            head, colon, label = arc.partition(":")
            if head.isdecimal() and len(head) < 10 and head != "0":
                moved = numbers[int(head) - 1] if 0 < int(head) <= len(numbers) else OUTSIDE
                head = str((moved if low <= moved < high else high) - low + 1)
            arcs.append(head + colon + label)
        return "|".join(arcs)

    def brackets(self) -> Iterator[Bracket]:
        """Yield the brackets whose first word is among the words."""
        for whole, numbers in self._wholes(TreeSentence):
            for label, start, end in whole.brackets:
                if numbers[start] >= 0:
                    yield label, *renumbered(numbers, start, end)

    def spans(self) -> Iterator[Span]:
        """Yield the spans whose predicate, or else whose first word, is among the words."""
        for whole, numbers in self._wholes(SpanSentence):
            for span in whole.spans:
                first = numbers[span.start if span.anchor is None else span.anchor]
                if first >= 0:
                    pieces = [renumbered(numbers, *piece) for piece in span.pieces()]
                    if pieces != sorted(pieces) or any(BEYOND in piece for piece in pieces):
                        pieces = [(first, BEYOND)]
                    yield Span.of(span.label, pieces, None if span.anchor is None else first)


def renumbered(numbers: list[int], start: int, end: int) -> tuple[int, int]:
    """Return a run of words in their new numbers. It ends at BEYOND if it is no longer a run."""
    first, last = numbers[start], numbers[end - 1]
    is_unbroken = first >= 0 and last - first == end - 1 - start
    return (first, last + 1) if is_unbroken else (first, BEYOND)
