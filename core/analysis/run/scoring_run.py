"""Scores a whole system: decides how the files are aligned, and makes the score from the tally."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from misparse.core import VERSION
from misparse.core.align.grouping import NeedsWholeFiles
from misparse.core.analysis.run.chunk_scorer import ScoredGroups, ScoringPlan
from misparse.core.analysis.run.piece_runner import Collector, PieceRunner
from misparse.core.analysis.run.pieces import Piece, pieces
from misparse.core.analysis.run.tally import Tally
from misparse.core.analysis.run.workers import Workers
from misparse.core.formalisms import common_formalism
from misparse.core.formats.reader import K_BEST
from misparse.core.formats.treebank import Treebank
from misparse.core.scoring.convention import Counts, add_up
from misparse.core.scoring.result import Coverage, FileScore, Score
from misparse.core.support.notes import InputError, Note, Notes, Unrelated
from misparse.core.support.progress import Progress
lazy from misparse.core import schemes
lazy from misparse.core.align.plan import have_text_in_common, make_plan
lazy from misparse.core.analysis.run.text_lines import TextLines
lazy from misparse.core.analysis.run.whole_files import planned_pieces, stored
lazy from misparse.core.scoring.renaming import LabelMap

LEAST_IN_COMMON = 0.1  # of the words of the shorter file, below which the files are refused
LEAST_PAIRED = 0.02  # of its sentences, below which they are refused without being scored
SAMPLE = 200  # sentences from which the scheme is told


def collect_nothing(groups: ScoredGroups) -> None:
    """Collect nothing from a piece, for a run that only needs the score."""
    for _ in groups:
        pass


class ScoringRun:
    """One pass over gold and a system. After `run()`, `score()` has the result."""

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
        self.gold, self.system, self.notes = gold, system, gold.notes
        self._scheme_name = scheme
        formalism = common_formalism(gold, system)
        if prm:
            convention = formalism.convention_from(prm, official)
        else:
            convention = formalism.convention(official)
        has_words = gold.reader.has_words and system.reader.has_words
        text_name = gold.text[-1].name if gold.takes_text else ""
        self.plan = ScoringPlan(
            formalism, convention, system.reader.shape, has_words, is_gold, text_name, label_map
        )
        self.workers = workers.for_input(gold.size + system.size)
        self.tally = Tally(self.notes)

    @cached_property
    def scheme(self) -> schemes.Scheme:
        """The scheme that the user named, or else the one that the first sentences follow."""
        plan = self.plan
        side = plan.formalism.labelled_side(self.gold, self.system)
        sample = list(islice(side.again(Notes()), SAMPLE))
        if plan.label_map:
            renaming = plan.label_map.gold if side is self.gold else plan.label_map.system
            sample = [renaming.sentence(sentence, plan.convention) for sentence in sample]
        return schemes.load(self._scheme_name, plan.formalism.schemes, sample)

    def run[T](self, collect: Collector[T], progress: Progress | None = None) -> list[T]:
        """Score the files, and return what `collect` makes of each piece.

        It may be called in another process, so it and its result must be fit for pickling.
        """
        try:
            collected = self._run_piecewise(collect, progress)
        except NeedsWholeFiles:
            collected = self._run_whole(collect, progress)
        self._refuse_if_unrelated()
        if self.tally.is_reordered:
            cause = "the sentences are not in gold's order, and are paired by id or text"
            self.tally.is_irregular = True
            self.notes.add([Note(self.system.sources[0].name, 1, cause)])
        return collected

    def _run_piecewise[T](self, collect: Collector[T], progress: Progress | None) -> list[T]:
        """Align each stretch on its own, which is enough unless text has moved between them."""
        plan = self.plan
        parts = pieces(self.gold, self.system, may_cut=not plan.convention.pairs_by_line)
        text = TextLines(self.gold.text) if self.gold.takes_text else None
        try:
            collected = self._run_pieces(parts, collect, progress, text)
        except Unrelated:  # files without words that are out of step
            if plan.may_reorder:
                raise NeedsWholeFiles from None
            raise
        if plan.may_reorder and self._text_has_moved(piece_count=len(collected)):
            raise NeedsWholeFiles
        return collected

    def _text_has_moved(self, piece_count: int) -> bool:
        """Return whether what found no partner in one stretch has one in another."""
        tally = self.tally
        was_one_stretch = piece_count == 1 and tally.longest_stretch == tally.gold_sentences.total()
        if was_one_stretch or not tally.gold_leftovers or not tally.system_leftovers:
            return False
        has_words = self.plan.has_words
        return have_text_in_common(tally.gold_leftovers, tally.system_leftovers, has_words)

    def _run_whole[T](self, collect: Collector[T], progress: Progress | None) -> list[T]:
        """Start again, and align the files as wholes before cutting them into pieces."""
        plan = self.plan
        self.notes = Notes()
        self.tally = Tally(self.notes)
        self.gold, self.system = self.gold.again(self.notes), self.system.again(self.notes)
        with (
            stored(self.gold, self.workers, plan.usable_gold) as gold,
            stored(self.system, self.workers) as system,
        ):
            pairing = make_plan(gold.texts(), system.texts(), plan.may_reorder, plan.has_words)
            paired = sum(len(link.gold) for link in pairing.links if link.system)
            if plan.has_words and paired < LEAST_PAIRED * min(len(gold), len(system)):
                raise self._unrelated()
            self.notes.add(system.note(index, K_BEST) for index in pairing.further_parses)
            self.tally.is_reordered = pairing.is_reordered
            return self._run_pieces(planned_pieces(pairing.links, gold, system), collect, progress)

    def _run_pieces[T](
        self,
        parts: Iterable[Piece],
        collect: Collector[T],
        progress: Progress | None,
        text: TextLines | None = None,
    ) -> list[T]:
        on_progress = (lambda: progress(self.gold.share_read())) if progress else None
        runner = PieceRunner(self.plan, self.tally, collect, on_progress, text)
        return runner.run(parts, self.workers)

    def _unrelated(self) -> Unrelated:
        cause = f"has almost no text in common with {self.gold.sources[0].name}"
        return Unrelated(Note(self.system.sources[0].name, 1, cause))

    def _refuse_if_unrelated(self) -> None:
        """Raise InputError if a file is empty, or the two have almost no text in common."""
        tally = self.tally
        for treebank, sentences in zip((self.gold, self.system), tally.sentences()):
            if not sentences:
                raise InputError(Note(treebank.sources[0].name, 1, "found no sentences"))
        if tally.paired_words < LEAST_IN_COMMON * min(tally.gold_words, tally.system_words):
            raise self._unrelated()

    def total(self) -> Counts:
        """Return the counts of all the sentences."""
        return add_up(list(self.tally.counts.values()))

    def _signature(self) -> str:
        convention, label_map = self.plan.convention, self.plan.label_map
        parts = [f"misparse:{VERSION}", convention.settings()]
        parts.append("official" if convention.official else "all-sentences")
        if label_map:
            parts.append(f"map:{label_map.digest()}")
        if self.system.repair:
            parts.append("repair")
        return "|".join(parts)

    def score(self, name: str) -> Score:
        """Return the result, as that of a system with this name."""
        total, convention, tally = self.total(), self.plan.convention, self.tally
        coverage = Coverage(
            gold=tally.gold_sentences.total(),
            system=tally.system_sentences,
            failed=tally.failed.total(),
            unpaired=tally.unpaired,
            left_out=convention.left_out(total),
        )
        files = []
        if self.gold.sources[0].inner:  # gold is a folder
            for path, counts in tally.counts.items():
                sentences, failed = tally.gold_sentences[path], tally.failed[path]
                files.append(FileScore(path, sentences, failed, convention.metrics(counts)))
        return Score(
            name,
            self._signature(),
            convention.main_metric,
            coverage,
            convention.metrics(total),
            convention.statistics(total),
            convention.caveat(total, acceptable=not tally.is_irregular),
            validity=tally.validity,
            mismatches=tally.usage.mismatches(convention),
            files=files,
        )
