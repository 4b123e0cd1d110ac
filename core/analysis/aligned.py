"""A gold treebank and a system's output, scored and kept so that any sentence can be reopened."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from misparse.core.align.pairs import Pair
from misparse.core.analysis.run.pair_store import PairStore, collect_blocks
from misparse.core.analysis.run.scoring_run import ScoringRun
from misparse.core.analysis.run.workers import LARGE_INPUT
from misparse.core.errors.error import Error
from misparse.core.errors.explainer import Explainer
from misparse.core.errors.matching import assign_blame
from misparse.core.schemes import Scheme
from misparse.core.scoring.convention import Metric
from misparse.core.scoring.oracle import Oracle
from misparse.core.support.progress import Progress

BLOCKS_IN_BATCH = 20  # that are explained together, by one process

type Explained = Iterable[tuple[Pair, list[Error]]]  # sentences, each with its errors


class AlignedCorpus:
    """Each gold sentence with the system's analysis of it, its counts and its errors."""

    def __init__(self, scoring: ScoringRun, name: str, progress: Progress | None = None) -> None:
        is_large = scoring.gold.size + scoring.system.size >= LARGE_INPUT
        compress = is_large or bool(scoring.workers.scheduler)
        pieces = scoring.run(partial(collect_blocks, compress), progress)
        self.gold, self.system, self.scheme = scoring.gold, scoring.system, scoring.scheme
        self.formalism, self.convention = scoring.plan.formalism, scoring.plan.convention
        self.sentence_counts = [counts for piece in pieces for counts in piece.sentence_counts]
        self.oracle: AlignedCorpus | None = None  # converted gold, as a system
        self.score, self.counts = scoring.score(name), scoring.total()
        self.notes = list(scoring.notes)
        blocks = [block for piece in pieces for block in piece.blocks]
        self._store = PairStore(scoring.plan, self.gold.readers, self.system.readers, blocks)
        self._workers = scoring.workers
        self._explainer = Explainer(self.formalism, self.convention, self.scheme, self.score.main)
        # Returns the errors in one gold sentence, by its number.
        self.errors_in = lru_cache(maxsize=64)(lambda number: self.explain(self.pair(number)))

    def __len__(self) -> int:
        return self.score.sentences.gold

    def __iter__(self) -> Iterator[Pair]:
        return iter(self._store)

    def pair(self, number: int) -> Pair:
        """Return gold sentence `number`, counted from 1, with the system's analysis of it."""
        if not 1 <= number <= len(self):
            raise IndexError(f"there is no sentence {number}")
        return self._store.pair(number)

    def set_oracle(self, oracle: AlignedCorpus) -> None:
        """Add the converted gold, so that errors can be blamed on the conversion or the parser."""
        self.oracle = oracle
        self.notes += [note for note in oracle.notes if note not in self.notes]
        self.score.oracle = Oracle.of(self.convention, oracle.sentence_counts, self.sentence_counts)

    def explain(self, pair: Pair) -> list[Error]:
        """Return the errors in one pair."""
        errors = self._explainer.errors(pair)
        if self.oracle and errors:
            converted = self.oracle.pair(pair.number)
            assign_blame(pair, errors, converted, self.oracle.errors_in(pair.number))
        return errors

    def iter_errors(self) -> Iterator[Error]:
        """Yield every error, in gold's order."""
        for pair in self:
            yield from self.explain(pair)

    def map[T](
        self, function: Callable[[Explained], T], progress: Progress | None = None
    ) -> Iterator[T]:
        """Yield what a function makes of each batch of sentences and their errors.

        It may be called in another process, so it and its result must be fit for pickling.
        """
        batches = self._store.split(BLOCKS_IN_BATCH)
        # Blame needs the oracle's sentences too, and only this process has them.
        if self.oracle or not self._workers.are_elsewhere:
            results = (function((pair, self.explain(pair)) for pair in batch) for batch in batches)
        else:
            job = partial(explain_batch, function, self.scheme, self.score.main)
            results = (result for _, result in self._workers.map(job, batches))
        for done, result in enumerate(results, 1):
            yield result
            if progress:
                progress(done / len(batches))


def explain_batch[T](
    function: Callable[[Explained], T], scheme: Scheme, total: Metric, batch: PairStore
) -> T:
    """Find the errors in some sentences, in a worker, and give them to a function."""
    explainer = Explainer(batch.plan.formalism, batch.plan.convention, scheme, total)
    return function((pair, explainer.errors(pair)) for pair in batch)
