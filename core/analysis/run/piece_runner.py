"""Has pieces scored, here or in other processes, and adds them up in order."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby

from misparse.core.analysis.run.chunk_scorer import ChunkScorer, ScoredGroups, ScoringPlan
from misparse.core.analysis.run.pieces import Piece
from misparse.core.analysis.run.tally import Tally
from misparse.core.analysis.run.workers import Workers
from misparse.core.scoring.convention import add_up
from misparse.core.support.notes import InputError
lazy from misparse.core.analysis.run.text_lines import TextLines

PROGRESS_EVERY = 1_000  # groups

# Goes through the groups of a piece as they are scored, and returns what is to be kept of them.
type Collector[T] = Callable[[ScoredGroups], T]


class PieceRunner[T]:
    """Scores pieces into a tally, and keeps what a collector makes of each.

    A piece needs the numbers of its sentences, which depend on the pieces before it. For one that
    is sent to another process they are guessed, and if the guess proves wrong it is scored again
    in this one.
    """

    def __init__(
        self,
        plan: ScoringPlan,
        tally: Tally,
        collect: Collector[T],
        on_progress: Callable[[], None] | None,
        text: TextLines | None = None,
    ) -> None:
        self.plan, self.tally, self.collect = plan, tally, collect
        self.on_progress, self.text = on_progress, text
        self._collected: list[T] = []
        self._under_way: deque[tuple[int, int]] = deque()  # the sizes of the pieces that were sent

    def run(self, pieces: Iterable[Piece], workers: Workers) -> list[T]:
        """Score some pieces, and return what was collected from each."""
        for can_be_sent, run in groupby(pieces, lambda piece: piece.sentences is not None):
            if not (can_be_sent and workers.are_elsewhere):
                for piece in run:
                    self._add(*self._score_here(piece))
                continue
            job = partial(score_elsewhere, self.plan, self.collect)
            for piece, result in workers.map(job, map(self._with_guessed_place, run)):
                self._under_way.popleft()
                if result is None or piece.before != self.tally.sentences():
                    result = self._score_here(piece)
                self._add(*result)
        return self._collected

    def _with_guessed_place(self, piece: Piece) -> Piece:
        assert piece.sentences
        gold_before, system_before = add_up([self.tally.sentences(), *self._under_way])
        self._under_way.append(piece.sentences)
        gold_size, _ = piece.sentences
        lines = self.text.window(gold_before, gold_size) if self.text else None
        return piece._replace(before=(gold_before, system_before), text=lines)

    def _score_here(self, piece: Piece) -> tuple[Tally, T]:
        lines = self.text.onward(self.tally.gold_sentences.total()) if self.text else None
        scorer = ChunkScorer(self.plan, piece._replace(before=self.tally.sentences(), text=lines))
        groups = scorer.run()
        if self.on_progress:
            groups = with_progress(groups, self.on_progress)
        return scorer.tally, self.collect(groups)

    def _add(self, tally: Tally, collected: T) -> None:
        self.tally.add(tally)
        self._collected.append(collected)
        if self.text:
            self.text.forget_before(self.tally.gold_sentences.total())
        if self.on_progress:
            self.on_progress()


def score_elsewhere[T](
    plan: ScoringPlan, collect: Collector[T], piece: Piece
) -> tuple[Tally, T] | None:
    """Score a piece whose place is a guess. Return None for a refusal, which may rest on that."""
    try:
        scorer = ChunkScorer(plan, piece)
        return scorer.tally, collect(scorer.run())
    except InputError:
        return None


def with_progress(groups: ScoredGroups, on_progress: Callable[[], None]) -> ScoredGroups:
    """Pass some groups on, and now and then report progress."""
    for count, group in enumerate(groups, 1):
        if count % PROGRESS_EVERY == 0:
            on_progress()
        yield group
