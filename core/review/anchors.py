"""Finds a verdict's sentence again: in a renamed or reordered file, or in a new release.

Where the evidence does not single out one sentence, a verdict stays unplaced. That is safer than
to put it on another sentence with the same words.
"""

from collections import defaultdict
from functools import cached_property
from hashlib import blake2b
from heapq import nsmallest
from pathlib import Path

from rapidfuzz import fuzz, process

from misparse.core.analysis.corpus import Corpus
from misparse.core.model.sentence import Sentence, is_blank
from misparse.core.review.verdict import Anchor

SAMPLE_SIZE = 12  # sentences whose digests stand for a treebank
DISTINCTIVE_LENGTH = 8  # words; a shorter sentence may well occur in an unrelated treebank
# How alike a changed text must be to the old one, from 0 to 100, by what else the two share.
LIKENESS_WITH_ID = 70
LIKENESS_WITH_BOTH_NEIGHBOURS = 75
LIKENESS_WITH_ONE_NEIGHBOUR = 90

# The digests of a text, and of those before and after it. None stands for any neighbour.
type Context = tuple[str, str | None, str | None]


def digest(text: str) -> str:
    """Return a short digest of a text, whatever its spaces. Verdicts store these."""
    return blake2b(text.replace(" ", "").encode(errors="replace"), digest_size=5).hexdigest()


def standoff_text(sentence: Sentence) -> str:
    """Return the words that a standoff file itself names, which no system or --text changes."""
    words = sentence.standoff.words if sentence.standoff else []
    lemmas = sentence.layer("lemma")
    return " ".join(lemmas[word] if is_blank(form) else form for word, form in enumerate(words))


def is_lasting(sent_id: str | None) -> bool:
    """Return whether an id will last. Plain numbers change whenever a file is split or sorted."""
    return bool(sent_id) and not str(sent_id).isdecimal()


class SentenceFinder:
    """Makes anchors for the sentences of a corpus, and finds the sentence of any anchor.

    A text may occur thousands of times. So everything is looked up in an index, and no search goes
    through all the duplicates for each verdict.
    """

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._is_standoff = not corpus.treebank.reader.has_words
        texts = map(standoff_text, corpus) if self._is_standoff else corpus.rows["sentence.text"]
        # These go by sentence number. The empty texts are the first and last one's neighbours.
        self._texts: list[str] = ["", *texts, ""]
        self._digests = list(map(digest, self._texts))
        self._ids: list[str | None] = [None, *corpus.rows["sent_id"]]

        self._by_text: dict[str, list[int]] = {}
        self._by_id: dict[str | None, list[int]] = {}
        self._by_text_and_id: dict[tuple[str, str | None], list[int]] = {}
        self._by_context: dict[Context, list[int]] = {}
        self._texts_without_id: set[str] = set()
        for number in range(1, len(corpus) + 1):
            self._index(number)
        self._whole_digest = digest("".join(self._digests))
        self._sample = tuple(nsmallest(SAMPLE_SIZE, self._by_text))

        # These are filled as they are needed.
        self._analyses: dict[int, str] = {}
        self._by_analysis: dict[Context, dict[str, list[int]]] = {}
        self._by_neighbour: dict[tuple[str, int], dict[str, list[int]]] = {}
        self._reworded: dict[tuple[str, str, str], int | None] = {}

    def _index(self, number: int) -> None:
        before, text, after = self._digests[number - 1 : number + 2]
        sent_id = self._ids[number]
        self._by_text.setdefault(text, []).append(number)
        self._by_id.setdefault(sent_id, []).append(number)
        self._by_text_and_id.setdefault((text, sent_id), []).append(number)
        for previous in before, None:
            for following in after, None:
                self._by_context.setdefault((text, previous, following), []).append(number)
        if not is_lasting(sent_id):
            self._texts_without_id.add(text)

    def anchor(self, number: int) -> Anchor:
        """Return what a verdict keeps in order to find a sentence again."""
        sentence, text = self.corpus.sentence(number), self._digests[number]
        occurrences = len(self._by_text[text])
        analysis = ""
        if occurrences > 1:
            alike = self._with_analysis((text, None, None), self._analysis(number))
            if len(alike) == 1:
                analysis = self._analysis(number)
        return Anchor(
            format=self.corpus.treebank.format,
            file=Path(sentence.path).name,
            number=number,
            sent_id=self._ids[number],
            words=tuple(sentence.words),
            before=self._digests[number - 1],
            after=self._digests[number + 1],
            twins=occurrences,
            analysis=analysis,
            order=self._whole_digest,
            sketch=self._sample,
            own=self._texts[number] if self._is_standoff else None,
        )

    def is_related(self, anchor: Anchor) -> bool:
        """Return whether a verdict was given on some version, or some part, of this treebank."""
        found = [text for text in anchor.sketch if text in self._by_text]
        return anchor.format == self.corpus.treebank.format and len(found) >= len(anchor.sketch) / 3

    def find(self, anchor: Anchor) -> int | None:
        """Return the number of an anchor's sentence, or None if no one sentence fits."""
        if anchor.format != self.corpus.treebank.format:
            return None
        text = " ".join(anchor.words) if anchor.own is None else anchor.own
        text_digest = digest(text)
        same_text = self._by_text.get(text_digest, [])
        same_id = self._by_id.get(anchor.sent_id, []) if is_lasting(anchor.sent_id) else []

        same_text_and_id = self._by_text_and_id.get((text_digest, anchor.sent_id), [])
        if same_id and len(same_text_and_id) == 1:
            return same_text_and_id[0]
        if self._has_not_moved(anchor, text_digest):
            return self._among_duplicates(anchor, text_digest) or anchor.number
        # An id leads to a changed text, unless the old text was unique and is still here.
        if len(same_id) == 1 and (anchor.twins > 1 or not same_text):
            [number] = same_id
            if fuzz.ratio(text, self._texts[number]) >= LIKENESS_WITH_ID:
                is_confirmed = self.is_related(anchor) or self._kept_neighbours(anchor, number)
                return number if is_confirmed else None
        if not same_text:
            sought = text, anchor.before, anchor.after
            if sought not in self._reworded:
                found = self._find_respelt(anchor) or self._find_reworded(anchor, text)
                self._reworded[sought] = found
            return self._reworded[sought]
        if anchor.twins > 1 or len(same_text) > 1:
            return self._among_duplicates(anchor, text_digest)
        [number] = same_text
        return number if self._is_no_coincidence(anchor, number) else None

    def _find_respelt(self, anchor: Anchor) -> int | None:
        """Return the sentence of an anchor whose words an earlier release read differently."""
        named = (anchor.own or "").split()
        words = set(map(self.corpus.treebank.reader.respelt, named))
        if words == set(named):
            return None
        fitting = self._by_words.get(frozenset(words) - {"_"}, [])
        if anchor.number in fitting:
            return anchor.number
        return fitting[0] if len(fitting) == 1 and anchor.twins == 1 else None

    @cached_property
    def _by_words(self) -> dict[frozenset[str], list[int]]:
        """The sentences by the words that they name, in whatever order."""
        numbers: dict[frozenset[str], list[int]] = {}
        for number in range(1, len(self.corpus) + 1):
            words = frozenset(word for word in self._texts[number].split() if not is_blank(word))
            numbers.setdefault(words - {"_"}, []).append(number)
        return numbers

    def _has_not_moved(self, anchor: Anchor, text: str) -> bool:
        """Return whether the treebank's text is as it was, with this digest in its old place."""
        return (
            anchor.order == self._whole_digest
            and 1 <= anchor.number <= len(self.corpus)
            and self._digests[anchor.number] == text
        )

    def _is_no_coincidence(self, anchor: Anchor, number: int) -> bool:
        """Return whether a sentence with an anchor's text is unlikely to have it by chance."""
        if len(anchor.words) >= DISTINCTIVE_LENGTH or self.is_related(anchor):
            return True
        # Every file has a start and an end, so those are no evidence.
        ends_of_file = [1, len(self.corpus)].count(number)
        return self._kept_neighbours(anchor, number) > ends_of_file

    def _kept_neighbours(self, anchor: Anchor, number: int) -> int:
        """Return how many of an anchor's two neighbours a sentence has."""
        kept = 0
        if self._digests[number - 1] == anchor.before:
            kept += 1
        if self._digests[number + 1] == anchor.after:
            kept += 1
        return kept

    def _among_duplicates(self, anchor: Anchor, text: str) -> int | None:
        """Return the one sentence with this digest that its neighbours or analysis single out."""
        if not self.is_related(anchor):
            return None
        are_all_there = len(self._by_text[text]) == anchor.twins
        all_have_ids = is_lasting(anchor.sent_id) and text not in self._texts_without_id
        if all_have_ids and not are_all_there:
            return None  # its own id is gone, and these are its duplicates
        kept_neighbours, contexts = self._best_contexts(anchor, text)
        groups = [self._by_context[context] for context in contexts]
        needed_neighbours = 1 if are_all_there else 2
        if sum(map(len, groups)) == 1 and kept_neighbours >= needed_neighbours:
            return groups[0][0]
        if not are_all_there or anchor.order == self._whole_digest:
            return None
        alike = [
            number
            for context in contexts
            for number in self._with_analysis(context, anchor.analysis)
        ]
        return alike[0] if len(alike) == 1 else None

    def _best_contexts(self, anchor: Anchor, text: str) -> tuple[int, list[Context]]:
        """Return the most old neighbours that any duplicate has, and the contexts that do."""
        both: Context = text, anchor.before, anchor.after
        if both in self._by_context:
            return 2, [both]
        either: list[Context] = [(text, anchor.before, None), (text, None, anchor.after)]
        if found := [context for context in either if context in self._by_context]:
            return 1, found
        return 0, [(text, None, None)]

    def _analysis(self, number: int) -> str:
        """Return a digest of a sentence's items."""
        if number not in self._analyses:
            items = self.corpus.formalism.editor().items(self.corpus.sentence(number))
            self._analyses[number] = digest(repr(sorted(map(repr, items))))
        return self._analyses[number]

    def _with_analysis(self, context: Context, analysis: str) -> list[int]:
        """Return the sentences in a context whose items have this digest."""
        if context not in self._by_analysis:
            groups = defaultdict(list)
            for number in self._by_context.get(context, ()):
                groups[self._analysis(number)].append(number)
            self._by_analysis[context] = groups
        return self._by_analysis[context].get(analysis, [])

    def _find_reworded(self, anchor: Anchor, text: str) -> int | None:
        """Return the one sentence beside an old neighbour whose text is close to this one."""
        fitting = set()
        for neighbour, step in (anchor.before, 1), (anchor.after, -1):
            beside = self._beside(neighbour, step)
            close_texts = process.extract_iter(
                text, beside.keys(), scorer=fuzz.ratio, score_cutoff=LIKENESS_WITH_BOTH_NEIGHBOURS
            )
            for close_text, likeness, _ in close_texts:
                numbers = beside[close_text]
                if self._digests[numbers[0]] in (anchor.before, anchor.after):
                    continue  # the sentence was deleted, and this is a neighbour that resembles it
                for number in numbers:
                    has_both_neighbours = self._kept_neighbours(anchor, number) == 2
                    if has_both_neighbours or likeness >= LIKENESS_WITH_ONE_NEIGHBOUR:
                        fitting.add(number)
                    if len(fitting) > 1:
                        return None
        return fitting.pop() if fitting else None

    def _beside(self, neighbour: str, step: int) -> dict[str, list[int]]:
        """Return the sentences that stand one step from those with some digest, by their text."""
        if (neighbour, step) not in self._by_neighbour:
            groups = defaultdict(list)
            for number in self._by_text.get(neighbour, ()):
                if 1 <= number + step <= len(self.corpus):
                    groups[self._texts[number + step]].append(number + step)
            self._by_neighbour[neighbour, step] = groups
        return self._by_neighbour[neighbour, step]
