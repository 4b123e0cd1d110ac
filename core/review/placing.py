"""Finds a verdict's sentence again: in a renamed or reordered file, or in a new release.

Where the evidence does not single out one sentence, a verdict stays unplaced. That is safer than
to put it on another sentence with the same words.
"""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from heapq import nsmallest
from itertools import product
from pathlib import Path

from rapidfuzz import fuzz, process

from misparse.core.align.pairs import word_at
from misparse.core.align.words import lay_out
from misparse.core.analysis.corpus import Corpus
from misparse.core.model.facts import facts
from misparse.core.model.items import NOWHERE
from misparse.core.model.sentence import Sentence, is_blank
from misparse.core.review.verdict import Anchor

SKETCH = 12
DISTINCTIVE = 8  # words; a shorter sentence may well occur in an unrelated treebank

# Digests of a text and of its neighbours before and after. None stands for any neighbour.
type Context = tuple[str, str | None, str | None]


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
        # A text may occur thousands of times, so no search goes through its twins for each verdict.
        self._by_text_and_id: dict[tuple[str, str | None], list[int]] = {}
        self._by_context: dict[Context, list[int]] = {}
        for number in range(1, len(corpus) + 1):
            before, text, after = self.digests[number - 1 : number + 2]
            self._by_text_and_id.setdefault((text, self.ids[number]), []).append(number)
            for sides in product((before, None), (after, None)):
                self._by_context.setdefault((text, *sides), []).append(number)
        self._found_reworded: dict[tuple[str, str, str], int | None] = {}
        self._has_unnamed = {text for text, sent_id in self._by_text_and_id if not is_name(sent_id)}
        self._by_analysis: dict[Context, dict[str, list[int]]] = {}
        self._beside: dict[tuple[str, int], dict[str, list[int]]] = {}

    def anchor(self, number: int) -> Anchor:
        sentence, twins = self.corpus.sentence(number), self.by_text[self.digests[number]]
        analysis = self._analysis(number) if len(twins) > 1 else ""
        shared = analysis and len(self._alike((self.digests[number], None, None), analysis)) > 1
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

    def _alike(self, context: Context, analysis: str) -> list[int]:
        """The sentences in a context that have this analysis."""
        if context not in self._by_analysis:
            groups = self._by_analysis[context] = {}
            for number in self._by_context.get(context, ()):
                groups.setdefault(self._analysis(number), []).append(number)
        return self._by_analysis[context].get(analysis, [])

    def is_related(self, anchor: Anchor) -> bool:
        """Whether a verdict was given on some version, or some part, of this treebank."""
        found = sum(text in self.by_text for text in anchor.sketch)
        return anchor.format == self.corpus.treebank.format and 3 * found >= len(anchor.sketch)

    def find(self, anchor: Anchor) -> int | None:
        if anchor.format != self.corpus.treebank.format:
            return None
        text = " ".join(anchor.words) if anchor.own is None else anchor.own
        text_digest = digest(text)
        same = self.by_text.get(text_digest, [])
        named = self.by_id.get(anchor.sent_id, []) if is_name(anchor.sent_id) else []
        both = self._by_text_and_id.get((text_digest, anchor.sent_id), []) if named else []
        if len(both) == 1:
            return both[0]
        is_in_range = 1 <= anchor.number <= len(self.corpus)
        if (
            anchor.order == self.order
            and is_in_range
            and self.digests[anchor.number] == text_digest
        ):
            return self._among_twins(anchor, text_digest) or anchor.number
        if (
            len(named) == 1
            and fuzz.ratio(text, self.texts[named[0]]) >= 70
            and (anchor.twins > 1 or not same)
        ):
            return (
                named[0] if self.is_related(anchor) or self._neighbours(anchor, named[0]) else None
            )
        if not same:
            sought = text, anchor.before, anchor.after
            if sought not in self._found_reworded:
                self._found_reworded[sought] = self._reworded(anchor, text)
            return self._found_reworded[sought]
        if anchor.twins > 1 or len(same) > 1:
            return self._among_twins(anchor, text_digest)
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

    def _among_twins(self, anchor: Anchor, text: str) -> int | None:
        """The one sentence with this digest that its neighbours, or its analysis, single out."""
        all_there = len(self.by_text[text]) == anchor.twins
        renamed = is_name(anchor.sent_id) and text not in self._has_unnamed
        if not self.is_related(anchor) or (renamed and not all_there):
            return None  # its own id is gone, and these are the other twins
        neighbours, contexts = self._best_contexts(anchor, text)
        best = [self._by_context[context] for context in contexts]
        if sum(map(len, best)) == 1 and neighbours >= (1 if all_there else 2):
            return best[0][0]
        if not all_there or anchor.order == self.order:
            return None
        alike = [n for context in contexts for n in self._alike(context, anchor.analysis)]
        return alike[0] if len(alike) == 1 else None

    def _best_contexts(self, anchor: Anchor, text: str) -> tuple[int, list[Context]]:
        """The most old neighbours that any twin still has, and the contexts of those twins."""
        both: Context = text, anchor.before, anchor.after
        if both in self._by_context:
            return 2, [both]
        sides: list[Context] = [(text, anchor.before, None), (text, None, anchor.after)]
        if found := [context for context in sides if context in self._by_context]:
            return 1, found
        return 0, [(text, None, None)]

    def _reworded(self, anchor: Anchor, text: str) -> int | None:
        """A sentence whose words were mended, beside one of its old neighbours."""
        fitting = set()
        for neighbour, step in ((anchor.before, 1), (anchor.after, -1)):
            beside = self._texts_beside(neighbour, step)
            close = process.extract_iter(text, beside.keys(), scorer=fuzz.ratio, score_cutoff=75)
            for other, likeness, _ in close:
                if self.digests[beside[other][0]] in (anchor.before, anchor.after):
                    continue
                for number in beside[other]:
                    if likeness >= 90 or self._neighbours(anchor, number) == 2:
                        fitting.add(number)
                    if len(fitting) > 1:
                        return None
        return fitting.pop() if fitting else None

    def _texts_beside(self, neighbour: str, step: int) -> dict[str, list[int]]:
        """The sentences that stand one step from those with some digest, by their text."""
        if (neighbour, step) not in self._beside:
            texts = self._beside[neighbour, step] = {}
            for number in self.by_text.get(neighbour, ()):
                if 1 <= number + step <= len(self.corpus):
                    texts.setdefault(self.texts[number + step], []).append(number + step)
        return self._beside[neighbour, step]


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
