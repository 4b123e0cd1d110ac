"""Scores a whole system: has its pieces scored, and adds up what they come to."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby, islice

from misparse.core import VERSION
from misparse.core.align.grouping import NeedsWholeFiles
from misparse.core.align.pairs import Group, Pair
from misparse.core.analysis.run.chunk_scorer import ChunkScorer, ScoringPlan, Tally, usable_gold
from misparse.core.analysis.run.pieces import Piece, pieces
from misparse.core.analysis.run.workers import Workers
from misparse.core.formalisms import common_formalism
from misparse.core.formats.reader import K_BEST
from misparse.core.formats.treebank import Treebank
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.convention import Counts, add_up
from misparse.core.scoring.renaming import LabelMap
from misparse.core.scoring.result import Coverage, FileScore, Score
from misparse.core.support.notes import InputError, Note, Notes, Unrelated
from misparse.core.support.progress import Progress
lazy from misparse.core import schemes
lazy from misparse.core.align.plan import have_text_in_common, make_plan
lazy from misparse.core.analysis.run.text_lines import TextLines
lazy from misparse.core.analysis.run.whole_files import planned_pieces, stored

LEAST_IN_COMMON = 0.1  # of the words of the shorter file
SAMPLE = 200  # sentences from which the scheme is told

Scored = Iterator[tuple[Group, list[Pair], list[Counts]]]


def nothing(scored: Scored) -> None:
    deque(scored, maxlen=0)


def attempt[T](
    terms: ScoringPlan, keep: Callable[[Scored], T], piece: Piece
) -> tuple[Tally, T] | None:
    """Work on a piece whose place is a guess. A refusal may rest on that, so it is held back."""
    try:
        scorer = ChunkScorer(terms, piece)
        return scorer.tally, keep(scorer.run())
    except InputError:
        return None


def as_read(sentences: Iterable[Sentence], notes: Notes) -> Iterable[Sentence]:
    return sentences


class ScoringRun:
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
        label_map: LabelMap | None = None,
    ) -> None:
        self.gold, self.system, self.notes, self._scheme = gold, system, gold.notes, scheme
        formalism = common_formalism(gold, system)
        if prm:
            convention = formalism.convention_from(prm, official)
        else:
            convention = formalism.convention(official)
        has_words = gold.reader.has_words and system.reader.has_words
        text_name = gold.text[-1].name if gold.takes_text else ""
        self.terms = ScoringPlan(
            formalism, convention, not has_words, is_gold, text_name, label_map
        )
        self.workers = workers.for_input(gold.size + system.size)
        self.tally = Tally(notes=self.notes)

    @cached_property
    def scheme(self) -> schemes.Scheme:
        side = self.terms.formalism.labelled_side(self.gold, self.system)
        sample = list(islice(side.again(Notes()), SAMPLE))
        if label_map := self.terms.label_map:
            renaming = label_map.gold if side is self.gold else label_map.system
            sample = [renaming.sentence(each, self.terms.convention) for each in sample]
        return schemes.load(self._scheme, self.terms.formalism.schemes, sample)

    def run[T](self, keep: Callable[[Scored], T], progress: Progress | None = None) -> list[T]:
        """What `keep` makes of each piece, perhaps in another process."""
        try:
            kept = self._run_piecewise(keep, progress)
        except NeedsWholeFiles:
            kept = self._run_whole(keep, progress)
        self._check_overlap()
        if self.tally.others["reordered"]:
            cause = "the sentences are not in gold's order, and are paired by id or text"
            self.tally.others["irregular"] += 1
            self.notes.add([Note(self.system.sources[0].name, 1, cause)])
        return kept

    def _run_piecewise[T](self, keep: Callable[[Scored], T], progress: Progress | None) -> list[T]:
        """Align each piece on its own, which is enough unless text has moved between pieces."""
        terms, tally = self.terms, self.tally
        parts = pieces(self.gold, self.system, may_cut=not terms.convention.pairs_by_line)
        text = TextLines(self.gold.text) if self.gold.takes_text else None
        try:
            kept = self._run(parts, keep, progress, text)
        except Unrelated:  # files without words that are out of step
            if terms.may_reorder:
                raise NeedsWholeFiles from None
            raise
        is_whole = len(kept) == 1 and not terms.by_position
        leftovers = tally.gold_leftovers, tally.system_leftovers
        may_have_moved = terms.may_reorder and not is_whole and all(leftovers)
        if may_have_moved and have_text_in_common(*leftovers, has_words=not terms.by_position):
            raise NeedsWholeFiles
        return kept

    def _run_whole[T](self, keep: Callable[[Scored], T], progress: Progress | None) -> list[T]:
        """Start again, and align the files as wholes before cutting them into pieces."""
        terms = self.terms
        self.notes = Notes()
        self.tally = Tally(notes=self.notes)
        self.gold, self.system = self.gold.again(self.notes), self.system.again(self.notes)
        with (
            stored(self.gold, partial(usable_gold, terms.is_gold), self.workers) as gold,
            stored(self.system, as_read, self.workers) as system,
        ):
            plan = make_plan(gold.marks(), system.marks(), terms.may_reorder, not terms.by_position)
            # Files that are plainly unrelated need not be scored to be refused.
            paired = sum(len(link.gold) for link in plan.links if link.system)
            shorter = min(len(gold.entries), len(system.entries))
            if paired < LEAST_IN_COMMON / 5 * shorter and not terms.by_position:
                raise self._unrelated()
            self.notes.add(system.note(number, K_BEST) for number in plan.further_parses)
            self.tally.others["reordered"] += plan.is_reordered
            return self._run(planned_pieces(plan, gold, system), keep, progress)

    def _run[T](
        self,
        parts: Iterable[Piece],
        keep: Callable[[Scored], T],
        progress: Progress | None,
        text: TextLines | None = None,
    ) -> list[T]:
        """Score some pieces and add them to the tally.

        A piece needs the numbers of its sentences. For one that is sent ahead they are guessed,
        and if the guess proves wrong it is scored again here.
        """
        tally, kept = self.tally, []
        under_way: deque[tuple[int, int]] = deque()

        def done() -> tuple[int, int]:
            return tally.gold.total(), tally.others["system"]

        def sent_ahead(piece: Piece) -> Piece:
            assert piece.sentences
            golds, systems = add_up([done(), *under_way])
            under_way.append(piece.sentences)
            lines = text.window(golds, piece.sentences[0]) if text else None
            return replace(piece, before=(golds, systems), text=lines)

        def reporting(scored: Scored) -> Scored:
            for count, each in enumerate(scored, 1):
                if progress and count % 1000 == 0:
                    progress(self.gold.share_read())
                yield each

        def finish(piece: Piece, result: tuple[Tally, T] | None = None) -> None:
            if result is None or piece.before != done():
                lines = text.onward(done()[0]) if text else None
                scorer = ChunkScorer(self.terms, replace(piece, before=done(), text=lines))
                result = scorer.tally, keep(reporting(scorer.run()) if progress else scorer.run())
            tally.add(result[0])
            kept.append(result[1])
            if text:
                text.forget_before(done()[0])
            if progress:
                progress(self.gold.share_read())

        for can_travel, run in groupby(parts, lambda piece: bool(piece.sentences)):
            if can_travel and self.workers.are_elsewhere:
                job = partial(attempt, self.terms, keep)
                for piece, result in self.workers.map(job, map(sent_ahead, run)):
                    under_way.popleft()
                    finish(piece, result)
            else:
                for piece in run:
                    finish(piece)
        return kept

    def _unrelated(self) -> Unrelated:
        cause = f"has almost no text in common with {self.gold.sources[0].name}"
        return Unrelated(Note(self.system.sources[0].name, 1, cause))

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
            raise self._unrelated()

    def total(self) -> Counts:
        return add_up(list(self.tally.counts.values()))

    def _signature(self) -> str:
        convention, label_map = self.terms.convention, self.terms.label_map
        parts = [f"misparse:{VERSION}", convention.settings()]
        parts.append("official" if convention.official else "all-sentences")
        if label_map:
            parts.append(f"map:{label_map.digest()}")
        if self.system.repair:
            parts.append("repair")
        return "|".join(parts)

    def score(self, name: str) -> Score:
        total, convention, tally = self.total(), self.terms.convention, self.tally
        sentences = tally.gold.total(), tally.others["system"], tally.failed.total()
        return Score(
            name,
            self._signature(),
            convention.main_metric,
            Coverage(*sentences, tally.others["unpaired"], convention.left_out(total)),
            convention.metrics(total),
            convention.statistics(total),
            convention.caveat(total, not tally.others["irregular"]),
            validity=tally.validity,
            mismatches=tally.usage.mismatches(convention),
            files=[
                FileScore(path, tally.gold[path], tally.failed[path], convention.metrics(counts))
                for path, counts in tally.counts.items()
                if self.gold.sources[0].inner
            ],
        )
