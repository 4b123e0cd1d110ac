"""Finds a verdict's sentence again: in a renamed or reordered file, or in a new release.

Where the evidence does not single out one sentence, a verdict stays unplaced. That is safer than
to put it on another sentence with the same words.
"""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from heapq import nsmallest
from pathlib import Path

from rapidfuzz import fuzz

from misparse.core.align.pairs import word_at
from misparse.core.align.words import lay_out
from misparse.core.corpus import Corpus
from misparse.core.model import NOWHERE, Sentence, is_blank
from misparse.core.review.facts import facts
from misparse.core.review.verdict import Anchor

SKETCH = 12
DISTINCTIVE = 8  # words; a shorter sentence may well occur in an unrelated treebank


def digest(text: str) -> str:
    return blake2b(text.replace(" ", "").encode(errors="replace"), digest_size=5).hexdigest()


def own_text(sentence: Sentence) -> str:
    """What a standoff file says of a sentence's words, which no system and no --text changes."""
    words = sentence.standoff.words if sentence.standoff else []
    lemmas = sentence.layer("lemma")
    return " ".join(lemmas[n] if is_blank(word) else word for n, word in enumerate(words))


def is_name(sent_id: str | None) -> bool:
    """Plain numbers are given afresh whenever a file is split or sorted."""
    return bool(sent_id) and not str(sent_id).isdecimal()


class Finder:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.texts: list[str] = ["", *corpus.rows["sentence.text"], ""]  # by sentence number
        self.is_standoff = not corpus.treebank.reader.has_words
        if self.is_standoff:
            self.texts[1:-1] = map(own_text, corpus)
        self.ids: list[str | None] = [None, *corpus.rows["sent_id"]]
        self.digests = list(map(digest, self.texts))
        self.by_text: dict[str, list[int]] = {}
        self.by_id: dict[str | None, list[int]] = {}
        for number in range(1, len(corpus) + 1):
            self.by_text.setdefault(self.digests[number], []).append(number)
            self.by_id.setdefault(self.ids[number], []).append(number)
        self.order = digest("".join(self.digests))
        self.sketch = tuple(nsmallest(SKETCH, self.by_text))
        self._analyses: dict[int, str] = {}

    def anchor(self, number: int) -> Anchor:
        sentence, twins = self.corpus.sentence(number), self.by_text[self.digests[number]]
        analysis = self._analysis(number) if twins[1:] else ""
        shared = any(self._analysis(twin) == analysis for twin in twins if twin != number)
        return Anchor(
            format=self.corpus.treebank.format,
            file=Path(sentence.path).name,
            number=number,
            sent_id=self.ids[number],
            words=tuple(sentence.words),
            before=self.digests[number - 1],
            after=self.digests[number + 1],
            twins=len(twins),
            analysis="" if shared else analysis,
            order=self.order,
            sketch=self.sketch,
            own=self.texts[number] if self.is_standoff else None,
        )

    def _analysis(self, number: int) -> str:
        if number not in self._analyses:
            self._analyses[number] = digest(
                repr(sorted(map(repr, facts(self.corpus.sentence(number)))))
            )
        return self._analyses[number]

    def is_related(self, anchor: Anchor) -> bool:
        """Whether a verdict was given on some version, or some part, of this treebank."""
        found = sum(text in self.by_text for text in anchor.sketch)
        return anchor.format == self.corpus.treebank.format and 3 * found >= len(anchor.sketch)

    def find(self, anchor: Anchor) -> int | None:
        if anchor.format != self.corpus.treebank.format:
            return None
        text = " ".join(anchor.words) if anchor.own is None else anchor.own
        same = self.by_text.get(digest(text), [])
        named = self.by_id.get(anchor.sent_id, []) if is_name(anchor.sent_id) else []
        if len(both := [number for number in named if number in same]) == 1:
            return both[0]
        if anchor.order == self.order and anchor.number in same:
            return self._among_twins(anchor, same) or anchor.number
        if (
            len(named) == 1
            and fuzz.ratio(text, self.texts[named[0]]) >= 70
            and (anchor.twins > 1 or not same)
        ):
            return (
                named[0] if self.is_related(anchor) or self._neighbours(anchor, named[0]) else None
            )
        if not same:
            return self._reworded(anchor, text)
        if anchor.twins > 1 or same[1:]:
            return self._among_twins(anchor, same)
        trusted = len(anchor.words) >= DISTINCTIVE or self.is_related(anchor)
        return (
            same[0]
            if trusted or self._neighbours(anchor, same[0]) > self._at_edges(same[0])
            else None
        )

    def _neighbours(self, anchor: Anchor, number: int) -> int:
        return (self.digests[number - 1] == anchor.before) + (
            self.digests[number + 1] == anchor.after
        )

    def _at_edges(self, number: int) -> int:
        return (number == 1) + (number == len(self.corpus))

    def _among_twins(self, anchor: Anchor, twins: list[int]) -> int | None:
        all_there = len(twins) == anchor.twins
        renamed = is_name(anchor.sent_id) and all(is_name(self.ids[twin]) for twin in twins)
        if not self.is_related(anchor) or (renamed and not all_there):
            return None  # its own id is gone, and these are the other twins
        fits = {twin: self._neighbours(anchor, twin) for twin in twins}
        best = [twin for twin in twins if fits[twin] == max(fits.values())]
        if len(best) == 1 and fits[best[0]] >= (1 if all_there else 2):
            return best[0]
        alike = [twin for twin in best if all_there and self._analysis(twin) == anchor.analysis]
        return alike[0] if len(alike) == 1 and anchor.order != self.order else None

    def _reworded(self, anchor: Anchor, text: str) -> int | None:
        """A sentence whose words were mended, beside one of its old neighbours."""
        beside = [n + 1 for n in self.by_text.get(anchor.before, ())]
        beside += [n - 1 for n in self.by_text.get(anchor.after, ())]
        fitting = {
            number
            for number in beside
            if 1 <= number <= len(self.corpus)
            and self.digests[number] not in (anchor.before, anchor.after)
            and fuzz.ratio(text, self.texts[number])
            >= (75 if self._neighbours(anchor, number) == 2 else 90)
        }
        return fitting.pop() if len(fitting) == 1 else None


def word_numbers(old: Sequence[str], sentence: Sentence) -> tuple[Callable[[int], int], set[int]]:
    """Each old word's number now, or the nearest; and the old words that have no counterpart."""
    if list(old) == sentence.words or not old or not sentence.words:
        return (lambda word: word), set()
    if sentence.standoff and not sentence.standoff.indexed:
        places = {form: word for word, form in reversed(list(enumerate(sentence.words)))}
        lost = {word for word, form in enumerate(old) if form not in places}
        return (lambda word: places.get(old[word], 0)), lost
    if sentence.standoff and any(map(is_blank, [*old, *sentence.words])):
        last = len(sentence.words) - 1
        return (lambda word: min(word, last)), set(range(last + 1, len(old)))
    extents, new = lay_out(list(old), sentence.words)
    exact = {extent: number for number, extent in enumerate(new)}
    numbers = [exact.get(extent, NOWHERE) for extent in extents]
    lost = {word for word, number in enumerate(numbers) if number < 0}
    return (lambda word: word_at(new, extents[word][0]) if word in lost else numbers[word]), lost
