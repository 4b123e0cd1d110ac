"""A gold treebank and a system's output, scored and kept so that any sentence can be reopened."""

import pickle
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice, starmap
from operator import itemgetter
from typing import NamedTuple

from misparse.core.align.excerpts import Excerpt
from misparse.core.align.pairs import Group, Pair
from misparse.core.analysis.run.chunk_scorer import ScoringPlan
from misparse.core.analysis.run.scoring_run import Scored, ScoringRun
from misparse.core.analysis.run.workers import WORTH_IT, Workers
from misparse.core.errors.error import Error
from misparse.core.errors.explainer import Explainer
from misparse.core.errors.matching import assign_blame
from misparse.core.formats.reader import Reader
from misparse.core.formats.treebank import SentenceRef, from_reference, to_reference
from misparse.core.model.sentence import Sentence
from misparse.core.schemes import Scheme
from misparse.core.scoring.convention import Counts, Metric
from misparse.core.scoring.oracle import Oracle
from misparse.core.support.progress import Progress

BOX = 50  # groups of sentences that are packed together
BATCH = 20  # boxes that are explained together

Explained = Iterable[tuple[Pair, list[Error]]]


class GroupRef(NamedTuple):
    """A group as its source text, which is quicker to read again than to unpickle."""

    gold: list[SentenceRef | Sentence]
    system: list[SentenceRef | Sentence]
    in_step: bool


Kept = tuple[int, list[Pair] | GroupRef]  # a group, with the number of its first sentence
PairBlock = tuple[int, list[Kept] | bytes]  # some groups likewise; of large input, compressed


def keep(is_small: bool, scored: Scored) -> tuple[list[PairBlock], list[Counts]]:
    counts: list[Counts] = []

    def kept(group: Group, made: list[Pair], own: list[Counts]) -> Kept:
        counts.extend(own)
        if is_small or made[0].gold.standoff or made[0].system.standoff:
            return made[0].number, made
        gold = list(map(to_reference, group.gold))
        system = [
            each if isinstance(each, Excerpt) else to_reference(each) for each in group.system
        ]
        return made[0].number, GroupRef(gold, system, made[0].in_step)

    boxes: list[PairBlock] = []
    while groups := list(starmap(kept, islice(scored, BOX))):
        boxes.append((groups[0][0], groups if is_small else zlib.compress(pickle.dumps(groups), 1)))
    return boxes, counts


@dataclass
class PairStore:
    """Groups of sentences, with all that it takes to explain them in any process."""

    terms: ScoringPlan
    scheme: Scheme
    total: Metric
    readers: tuple[dict[str, Reader], dict[str, Reader]]
    boxes: list[PairBlock]

    def unpack(self, index: int) -> list[Kept]:
        groups = self.boxes[index][1]
        return pickle.loads(zlib.decompress(groups)) if isinstance(groups, bytes) else groups

    def open(self, number: int, kept: list[Pair] | GroupRef) -> list[Pair]:
        if not isinstance(kept, GroupRef):
            return kept
        sides = zip(self.readers, (kept.gold, kept.system))
        group = Group(
            *([from_reference(readers, each) for each in side] for readers, side in sides)
        )
        return self.terms.pairs(group, number, kept.in_step)

    def __iter__(self) -> Iterator[Pair]:
        for index in range(len(self.boxes)):
            for group in self.unpack(index):
                yield from self.open(*group)

    def explainer(self) -> Explainer:
        return Explainer(self.terms.formalism, self.terms.convention, self.scheme, self.total)


def over_errors[T](function: Callable[[Explained], T], shelf: PairStore) -> T:
    explainer = shelf.explainer()
    return function((pair, explainer.errors(pair)) for pair in shelf)


class AlignedCorpus:
    def __init__(self, scoring: ScoringRun, name: str, progress: Progress | None = None) -> None:
        is_small = scoring.gold.size + scoring.system.size < WORTH_IT
        pieces = scoring.run(partial(keep, is_small and not scoring.workers.scheduler), progress)
        self.gold, self.system, self.scheme = scoring.gold, scoring.system, scoring.scheme
        self.formalism, self.convention = scoring.terms.formalism, scoring.terms.convention
        self.sentence_counts = [counts for _, own in pieces for counts in own]
        self.oracle: AlignedCorpus | None = None  # converted gold, as a system
        self.score, self.counts = scoring.score(name), scoring.total()
        self.notes = list(scoring.notes)
        boxes = [box for kept, _ in pieces for box in kept]
        readers = self.gold.readers, self.system.readers
        self._shelf = PairStore(scoring.terms, self.scheme, self.score.main, readers, boxes)
        self._workers = scoring.workers
        self._explainer = self._shelf.explainer()
        self._unpack = lru_cache(maxsize=16)(self._shelf.unpack)
        self._open = lru_cache(maxsize=64)(lambda box, n: self._shelf.open(*self._unpack(box)[n]))
        self.errors_in = lru_cache(maxsize=64)(lambda number: self.explain(self.pair(number)))

    def set_oracle(self, oracle: AlignedCorpus) -> None:
        self.oracle = oracle
        self.notes += [note for note in oracle.notes if note not in self.notes]
        self.score.oracle = Oracle.of(self.convention, oracle.sentence_counts, self.sentence_counts)

    def explain(self, pair: Pair) -> list[Error]:
        errors = self._explainer.errors(pair)
        if self.oracle and errors:
            assign_blame(
                pair, errors, self.oracle.pair(pair.number), self.oracle.errors_in(pair.number)
            )
        return errors

    def __len__(self) -> int:
        return self.score.sentences.gold

    def __iter__(self) -> Iterator[Pair]:
        return iter(self._shelf)

    def pair(self, number: int) -> Pair:
        """Gold sentence `number`, counted from 1, with the system's analysis of it."""
        if not 1 <= number <= len(self):
            raise IndexError(f"there is no sentence {number}")
        box = bisect_right(self._shelf.boxes, number, key=itemgetter(0)) - 1
        groups = self._unpack(box)
        index = bisect_right(groups, number, key=itemgetter(0)) - 1
        return self._open(box, index)[number - groups[index][0]]

    def iter_errors(self) -> Iterator[Error]:
        for pair in self:
            yield from self.explain(pair)

    def map[T](
        self, function: Callable[[Explained], T], progress: Progress | None = None
    ) -> Iterator[T]:
        """What a function makes of each batch of explained sentences, perhaps elsewhere."""
        boxes = self._shelf.boxes
        starts = range(0, len(boxes), BATCH)
        batches = (replace(self._shelf, boxes=boxes[start : start + BATCH]) for start in starts)
        if self.oracle or not self._workers.are_elsewhere:  # blame needs both comparisons at hand
            job = lambda shelf: function((pair, self.explain(pair)) for pair in shelf)  # noqa: E731
            results = Workers().map(job, batches)
        else:
            results = self._workers.map(partial(over_errors, function), batches)
        for done, (_, result) in enumerate(results, 1):
            yield result
            if progress:
                progress(done / len(starts))
