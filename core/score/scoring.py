"""Scores a whole system: has its pieces scored, and adds up what they come to."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any

from misparse.core import VERSION
from misparse.core.align.order import gold_order, have_sentences_in_common, mark_of
from misparse.core.align.pairs import Group, Pair
from misparse.core.formalisms import FORMALISMS, load
from misparse.core.notes import InputError, MisparseError, Note, Notes, Unrelated
from misparse.core.read import Treebank, shelve, unshelve
from misparse.core.score.convention import Counts, add_up
from misparse.core.score.prm import read_prm
from misparse.core.score.result import Coverage, FileScore, Score
from misparse.core.score.scorer import Scorer, Tally, Terms
from misparse.core.work.pieces import Piece, pieces
from misparse.core.work.workers import Workers

if TYPE_CHECKING:
    from misparse.core.schemes import Scheme

LEAST_IN_COMMON = 0.1  # of the words of the shorter file
SAMPLE = 200  # sentences from which the scheme is told

Progress = Callable[[float], None]  # is told the share of the work that is done
Scored = Iterator[tuple[Group, list[Pair], list[Counts]]]


def common_formalism(gold: Treebank, system: Treebank) -> str:
    """The fullest that both files have. From now on they are read as that."""
    for name in gold.reader.formalisms:
        if name in system.reader.formalisms:
            gold.reader.formalism = system.reader.formalism = name
            return name
    if {gold.formalism, system.formalism} == {"penn", "roles"}:
        return "constituency"
    ours, theirs = system.reader.title, gold.reader.title
    cause = f"{ours} cannot be compared with the {theirs} in {gold.sources[0].name}"
    raise InputError(Note(system.sources[0].name, 1, cause))


def nothing(scored: Scored) -> None:
    deque(scored, maxlen=0)


def work[T](terms: Terms, keep: Callable[[Scored], T], piece: Piece) -> tuple[Tally, T]:
    scorer = Scorer(terms, piece)
    return scorer.tally, keep(scorer.run())


class Scoring:
    """After `run()`, `score()` has the result."""

    def __init__(
        self,
        gold: Treebank,
        system: Treebank,
        official: bool,
        prm: str | None,
        scheme: str | None,
        workers: Workers,
        is_gold: bool = True,
    ) -> None:
        self.gold, self.system, self.notes, self._scheme = gold, system, gold.notes, scheme
        formalism = common_formalism(gold, system)
        if prm and formalism != "penn":
            raise MisparseError(f"--prm is for trees, and these are {gold.reader.title}")
        options = [official, read_prm(prm)] if prm else [official]
        convention = load(FORMALISMS[formalism].convention)(*options)
        has_words = gold.reader.has_words and system.reader.has_words
        self.terms = Terms(formalism, convention, not has_words, is_gold)
        self.workers = workers.for_input(gold.size + system.size)
        self.tally = Tally(notes=self.notes)

    @cached_property
    def scheme(self) -> Scheme:
        from misparse.core import schemes

        has_trees = self.system.formalism == "penn" != self.gold.formalism
        sample = list(islice((self.system if has_trees else self.gold).again(Notes()), SAMPLE))
        return schemes.load(self._scheme, self.terms.formalism, sample)

    def run[T](self, keep: Callable[[Scored], T], progress: Progress | None = None) -> list[T]:
        """What `keep` makes of each piece, perhaps in another process."""
        try:
            kept = self._run(pieces(self.gold, self.system), keep, progress)
            if self.terms.convention.official or self.tally.lost.isdisjoint(self.tally.stray):
                return kept
        except Unrelated:
            sides = (treebank.again(Notes()) for treebank in (self.gold, self.system))
            if self.terms.convention.official or not have_sentences_in_common(*sides):
                raise
        return self._run([self._reordered()], keep, progress)

    def _run[T](
        self, parts: Iterable[Piece], keep: Callable[[Scored], T], progress: Progress | None
    ) -> list[T]:
        """A piece's notes need its sentences' numbers, which one sent ahead can only be guessed."""
        tally, kept = self.tally, []
        under_way: deque[tuple[int, int]] = deque()

        def done() -> tuple[int, int]:
            return tally.gold.total(), tally.others["system"]

        def placed(piece: Piece) -> Piece:
            golds, systems = add_up([done(), *under_way])
            under_way.append(piece.sentences or (0, 0))
            return piece._replace(before=(golds, systems))

        def reporting(scored: Scored) -> Iterator[Any]:
            for count, each in enumerate(scored, 1):
                if progress and count % 1000 == 0:
                    progress(self.gold.share_read())
                yield each

        here = partial(
            work, self.terms, lambda scored: keep(reporting(scored)) if progress else keep(scored)
        )
        for can_travel, run in groupby(parts, lambda piece: bool(piece.sentences)):
            elsewhere = can_travel and self.workers.are_elsewhere
            job = partial(work, self.terms, keep) if elsewhere else here
            for piece, result in (self.workers if elsewhere else Workers()).map(
                job, map(placed, run)
            ):
                under_way.popleft()
                if piece.before != done():
                    result = here(piece._replace(before=done()))
                tally.add(result[0])
                kept.append(result[1])
                if progress:
                    progress(self.gold.share_read())
        self._check_overlap()
        return kept

    def _reordered(self) -> Piece:
        """This alone holds all the system's text in memory."""
        self.notes = Notes()
        self.tally = Tally(notes=self.notes)
        golds = list(map(mark_of, self.gold.again(Notes())))
        self.gold, self.system = self.gold.again(self.notes), self.system.again(self.notes)
        read = [(mark_of(sentence), shelve(sentence)) for sentence in self.system]
        order = gold_order(golds, [mark for mark, _ in read])
        start = self.system.sources[0].name, 1
        if order != sorted(order):
            cause = "the sentences are not in gold's order, and are paired by id or text"
            self.tally.others["irregular"] += 1
            self.notes.add([Note(*start, cause)])
        systems = (unshelve(self.system.readers, read[index][1]) for index in order)
        return Piece(lambda _: self.gold, lambda _: systems, start)

    def _check_overlap(self) -> None:
        gold, system, others = (
            self.gold.sources[0].name,
            self.system.sources[0].name,
            self.tally.others,
        )
        for name, sentences in ((gold, self.tally.gold.total()), (system, others["system"])):
            if not sentences:
                raise InputError(Note(name, 1, "found no sentences"))
        shorter = min(others["gold_words"], others["system_words"])
        if others["paired_words"] < LEAST_IN_COMMON * shorter:
            raise Unrelated(Note(system, 1, f"has almost no text in common with {gold}"))

    def total(self) -> Counts:
        return add_up(list(self.tally.counts.values()))

    def score(self, name: str) -> Score:
        total, convention, tally = self.total(), self.terms.convention, self.tally
        mode = "official" if convention.official else "all-sentences"
        sentences = tally.gold.total(), tally.others["system"], tally.failed.total()
        return Score(
            name,
            f"misparse:{VERSION}|{convention.settings()}|{mode}",
            convention.main_metric,
            Coverage(*sentences, tally.others["unpaired"], convention.left_out(total)),
            convention.metrics(total),
            convention.statistics(total),
            convention.caveat(total, not tally.others["irregular"]),
            files=[
                FileScore(path, tally.gold[path], tally.failed[path], convention.metrics(counts))
                for path, counts in tally.counts.items()
                if self.gold.sources[0].inner
            ],
        )
