"""Pairs the sentences of one piece of gold and system, and adds up their counts."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from misparse.core.align.cutting import make_pairs
from misparse.core.align.excerpts import Excerpt
from misparse.core.align.grouping import Grouping
from misparse.core.align.pairs import Group, Pair
from misparse.core.analysis.run.pieces import Piece
from misparse.core.analysis.run.tally import Tally
from misparse.core.errors.formalism import Formalism
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.convention import Convention, Counts, add_up
from misparse.core.scoring.mismatch import SAMPLE
from misparse.core.scoring.validity import fault_of
from misparse.core.support.notes import InputError, Note, Notes
lazy from misparse.core.align.by_line import by_line
lazy from misparse.core.formats.standoff import with_text
lazy from misparse.core.scoring.renaming import LabelMap

ADDED_AT_ONCE = 1_000  # sentences whose counts are added up together, which is quicker

type OptionalMap = LabelMap | None  # an alias, so that a run without --map need not import it
# Each group of a piece that has gold, with a pair and counts for each of its gold sentences.
type ScoredGroups = Iterator[tuple[Group, list[Pair], list[Counts]]]


class ScoringPlan(NamedTuple):
    """How two files are to be scored."""

    formalism: Formalism
    convention: Convention
    system_shape: type[Sentence]  # which the empty sentence for a missing parse must have too
    has_words: bool  # in both files; if not, sentences pair by position
    is_gold: bool  # or else the first file is another parser's output, which may have failures
    text_name: str = ""  # the file from which gold takes its words, if it does
    label_map: OptionalMap = None

    @property
    def may_reorder(self) -> bool:
        """Whether sentences may pair out of order."""
        return not (self.convention.official or self.convention.pairs_by_line)

    def pairs(self, group: Group, number: int, in_step: bool) -> list[Pair]:
        """Return a group's pairs as they are scored. The first is gold sentence `number`."""
        pairs = make_pairs(group, number, in_step, self.convention.punctuation)
        if self.label_map:
            return [self.label_map.apply(pair, self.convention) for pair in pairs]
        return pairs

    def usable_gold(self, sentences: Iterable[Sentence], notes: Notes) -> Iterator[Sentence]:
        """Refuse a broken gold sentence. If gold is another parser's output, leave it out."""
        missing_annotation = self.convention.missing_annotation
        for sentence in sentences:
            problem = sentence.problem or missing_annotation(sentence)
            if not problem:
                yield sentence
            elif self.is_gold:
                raise InputError(problem)
            else:
                notes.add([problem])


class ChunkScorer:
    """Scores one piece. When `run()` has been gone through, `tally` has the total."""

    def __init__(self, plan: ScoringPlan, piece: Piece) -> None:
        self.plan, self.piece = plan, piece
        self.convention = plan.convention
        self.notes = Notes()
        self.tally = Tally(self.notes)
        self._grouping = Grouping(self.notes, plan.has_words, plan.may_reorder)
        self._is_irregular = False  # whether the group at hand has been reported
        self._path = ""  # of the gold file at hand
        self._counts: list[Counts] = []  # of its sentences that are not in the tally yet

    def run(self) -> ScoredGroups:
        """Yield each group that has gold, as it is scored."""
        tally = self.tally
        gold_before, system_before = self.piece.before
        number = gold_before + 1  # of the next gold sentence
        last = Sentence(*self.piece.start, "", [], {})  # the system's last sentence so far
        for group in self._groups():
            golds, systems = group
            self._is_irregular = False
            for sentence in systems:
                self._check_system(sentence)
            if not golds:
                self._note_unpaired(systems[0])
                last = systems[0]
                continue
            words = 0
            for sentence in golds:
                words += len(sentence.words)
                self._check(sentence)
            tally.gold_words += words
            in_step = bool(systems) and (
                system_before + tally.system_sentences == number
                # Line numbers count too, since an empty line stands for a failed parse.
                or systems[0].line in (number, golds[0].line)
            )
            if systems and systems[0].words:
                tally.paired_words += words
            else:
                group = Group(golds, [self._failed_parse(number, group, last)])
            if group.system[-1].source:
                last = group.system[-1]
            pairs = self.plan.pairs(group, number, in_step)
            number += len(golds)
            yield group, pairs, [self._count(pair) for pair in pairs]
        self._finish()

    def _groups(self) -> Iterator[Group]:
        piece, plan = self.piece, self.plan
        gold, system = piece.gold(self.notes), piece.system(self.notes)
        if piece.text is not None:
            gold = with_text(gold, piece.text, plan.text_name, self.notes)
        gold = plan.usable_gold(gold, self.notes)
        if self.convention.pairs_by_line:
            return by_line(gold, system)
        if piece.links is not None:
            return self._grouping.planned(piece.links, gold, system)
        return self._grouping.groups(gold, system, is_stream=piece.sentences is None)

    def _count(self, pair: Pair) -> Counts:
        """Score one pair, and record its faults and its labels."""
        convention = self.convention
        if pair.alignment and pair.alignment.difference:
            self._report_irregular(pair.alignment.difference)
        if pair.gold.path != self._path or len(self._counts) == ADDED_AT_ONCE:
            self._add_counts()
            self._path = pair.gold.path
        counts = convention.count(pair, self.notes)
        self._counts.append(counts)
        # Looking for a fault in every sentence would slow down the usual, clean file.
        if (self._is_irregular or pair.system.fault) and (fault := fault_of(pair, convention)):
            self.tally.validity.count(pair, fault, convention.main(counts))
        if pair.number <= SAMPLE:
            self.tally.usage.count(pair, convention)
        return counts

    def _add_counts(self) -> None:
        if self._counts:
            self.tally.add_counts(self._path, len(self._counts), add_up(self._counts))
            self._counts = []

    def _finish(self) -> None:
        tally, grouping = self.tally, self._grouping
        self._add_counts()
        tally.validity.outputs += tally.gold_sentences.total()
        tally.is_reordered = grouping.is_reordered
        tally.longest_stretch = grouping.longest_stretch
        tally.gold_leftovers = grouping.gold_leftovers
        tally.system_leftovers = grouping.system_leftovers

    def _check_system(self, sentence: Sentence) -> None:
        """Count and check a system sentence. One that was taken apart counts at its first part."""
        self.tally.system_words += len(sentence.words)
        if isinstance(sentence, Excerpt):
            if sentence.start > 0:
                return
            sentence = sentence.whole
        self.tally.system_sentences += 1
        if missing := self.convention.missing_annotation(sentence):
            self._report_irregular(missing)
        self._check(sentence)

    def _check(self, sentence: Sentence) -> None:
        """Pass on the reader's notes about a sentence, and report a fault in its structure."""
        if sentence.notes:
            self.notes.add(sentence.notes)
        if fault := self.convention.structure_fault(sentence):
            self._report_irregular(fault)

    def _report_irregular(self, note: Note) -> None:
        """Report something that can be scored, though a strict reference scorer would stop."""
        if self.convention.official and self.convention.reference_is_strict:
            advice = f"{self.convention.reference_scorer} refuses this, so leave out --official"
            raise InputError(note._replace(message=f"{note.message}; {advice}"))
        self.tally.is_irregular = self._is_irregular = True
        self.notes.add([note])

    def _note_unpaired(self, sentence: Sentence) -> None:
        if sentence.words:
            self.tally.unpaired += 1
        cause = f"no gold sentence has this text, so it is not scored: {first_words(sentence)}"
        unpaired = Note(sentence.path, sentence.line, cause, "unpaired")
        self._report_irregular(sentence.problem or unpaired)

    def _failed_parse(self, number: int, group: Group, last: Sentence) -> Sentence:
        """Report a gold sentence that has no parse, and return an empty sentence to score."""
        gold, shape = group.gold[0], self.plan.system_shape
        if not gold.words:  # only traces, so there was nothing to parse
            return shape(last.path, last.line, "", [], {"xpos": []})
        self.tally.failed[gold.path] += 1
        which = f"gold sentence {number} ({gold.path}:{gold.line})"
        if group.system and (problem := group.system[0].problem):
            message = f"{problem.message}; {which} has no parse"
            self._report_irregular(problem._replace(message=message))
            return group.system[0]
        self.tally.validity.outputs -= 1  # there is none for this sentence
        line = last.line + last.source.count("\n") + 1 if last.source else last.line
        message = f"no parse of {which}: {first_words(gold)}"
        self._report_irregular(Note(last.path, line, message, "missing"))
        return shape.broken(line, "", Note(last.path, line, "the sentence is missing"))


def first_words(sentence: Sentence) -> str:
    """Return the start of a sentence, in quotes, for a message."""
    words = " ".join(sentence.words[:6])[:60]
    return repr(f"{words} …" if len(sentence.words) > 6 else words)
