"""The pass over one piece of gold and system that pairs its sentences and adds up the counts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from misparse.core.align.by_line import by_line
from misparse.core.align.cutting import pairs
from misparse.core.align.excerpts import opens, origin
from misparse.core.align.grouping import Grouping
from misparse.core.align.pairs import Group, Pair
from misparse.core.analysis.run.pieces import Piece
from misparse.core.errors.formalism import Formalism
from misparse.core.model.items import NOWHERE
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.convention import Convention, Counts, add_up
from misparse.core.scoring.mismatch import SAMPLE, Usage
from misparse.core.scoring.renaming import LabelMap
from misparse.core.scoring.validity import Validity, fault_of
from misparse.core.support.notes import InputError, Note, Notes
lazy from misparse.core.align.marks import Leftover
lazy from misparse.core.formats.standoff import with_text


class ScoringPlan(NamedTuple):
    """How two files are to be scored."""

    formalism: Formalism
    convention: Convention
    by_position: bool
    is_gold: bool  # or else it is another parser's output, which may have failures
    text_name: str = ""  # the file from which gold takes its words, if it does
    label_map: LabelMap | None = None

    def pairs(self, group: Group, number: int, in_step: bool) -> list[Pair]:
        """Return a group's pairs as they are scored. The first is gold sentence `number`."""
        made = pairs(group, number, in_step, self.convention.punctuation)
        return [self.label_map.apply(p, self.convention) for p in made] if self.label_map else made

    @property
    def may_reorder(self) -> bool:
        return not (self.convention.official or self.convention.pairs_by_line)


@dataclass
class Tally:
    """What some sentences come to. Those of a file's pieces add up to the file's."""

    gold: Counter[str] = field(default_factory=Counter)  # sentences, by gold's file
    failed: Counter[str] = field(default_factory=Counter)
    counts: dict[str, Counts] = field(default_factory=dict)
    others: Counter[str] = field(default_factory=Counter)
    gold_leftovers: list[Leftover] = field(default_factory=list)
    system_leftovers: list[Leftover] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)
    validity: Validity = field(default_factory=Validity)
    usage: Usage = field(default_factory=Usage)  # of labels and tags, in the first sentences

    def add(self, other: Tally) -> None:
        self.gold.update(other.gold)
        self.failed.update(other.failed)
        self.others.update(other.others)
        for path, counts in other.counts.items():
            self.counts[path] = (
                add_up([self.counts[path], counts]) if path in self.counts else counts
            )
        self.gold_leftovers += other.gold_leftovers
        self.system_leftovers += other.system_leftovers
        self.notes.merge(other.notes)
        self.validity.add(other.validity)
        self.usage.add(other.usage)


class ChunkScorer:
    """Go through `run()` for the pairs; afterwards `tally` has their total."""

    def __init__(self, terms: ScoringPlan, piece: Piece) -> None:
        self.terms, self.piece = terms, piece
        self.tally = Tally()
        self.notes = self.tally.notes
        self._is_irregular = False  # of the group at hand

    def run(self) -> Iterator[tuple[Group, list[Pair], list[Counts]]]:
        """Each group, with a pair and counts for each of its gold sentences."""
        convention, notes, tally = self.terms.convention, self.notes, self.tally
        number, in_system = self.piece.before
        gold_words = system_words = paired_words = 0
        last = Sentence(*self.piece.start, "", [], {})
        path = ""
        counts: list[Counts] = []  # of the sentences of one file that are not in the tally yet
        for group in self._groups():
            golds, systems = group
            self._is_irregular = False
            for sentence in systems:
                system_words += len(sentence.words)
                if opens(sentence):
                    in_system += 1
                    self._check_system(origin(sentence)[0])
            if not golds:
                self._note_unpaired(systems[0])
                last = systems[0]
                continue
            number += 1
            words = 0
            for gold in golds:
                words += len(gold.words)
                self._check(gold)
            gold_words += words
            in_step = bool(systems) and (
                # Line numbers too, since an empty line stands for a failed parse.
                in_system == number or systems[0].line in (number, golds[0].line)
            )
            if not systems or not systems[0].words:
                systems[:] = [self._failure(number, group, last)]
            else:
                paired_words += words
            last = systems[-1] if systems[-1].source else last
            made, own = self.terms.pairs(group, number, in_step), []
            for pair in made:
                if pair.alignment and pair.alignment.difference:
                    self._irregular(pair.alignment.difference)
                if pair.gold.path != path or len(counts) > 1000:
                    self._book(path, counts)
                    path, counts = pair.gold.path, []
                own.append(convention.count(pair, notes))
                counts.append(own[-1])
                # Looking for a fault in every sentence would slow down the usual, clean file.
                if (self._is_irregular or pair.system.fault) and (
                    fault := fault_of(pair, convention)
                ):
                    tally.validity.count(pair, fault, convention.main(own[-1]))
                if pair.number <= SAMPLE:
                    tally.usage.count(pair, convention)
            number += len(golds) - 1
            yield group, made, own
        self._book(path, counts)
        tally.validity.outputs += tally.gold.total()
        tally.others.update(system=in_system - self.piece.before[1], paired_words=paired_words)
        tally.others.update(gold_words=gold_words, system_words=system_words)

    def _book(self, path: str, counts: list[Counts]) -> None:
        if counts:
            self.tally.add(Tally(Counter({path: len(counts)}), counts={path: add_up(counts)}))

    def _groups(self) -> Iterator[Group]:
        piece, terms, tally = self.piece, self.terms, self.tally
        gold, system = piece.gold(self.notes), piece.system(self.notes)
        if piece.text is not None:
            gold = with_text(gold, piece.text, terms.text_name, self.notes)
        gold = usable_gold(terms.is_gold, gold, self.notes)
        grouping = Grouping(self.notes, not terms.by_position, terms.may_reorder)
        if terms.convention.pairs_by_line:
            yield from by_line(gold, system)
        elif piece.links is not None:
            yield from grouping.planned(piece.links, gold, system)
        else:
            yield from grouping.groups(gold, system, is_stream=piece.sentences is None)
        tally.gold_leftovers += grouping.gold_leftovers
        tally.system_leftovers += grouping.system_leftovers
        tally.others["reordered"] += grouping.is_reordered

    def _check_system(self, sentence: Sentence) -> None:
        if NOWHERE in sentence.heads:
            self._irregular(headless(sentence))
        self._check(sentence)

    def _check(self, sentence: Sentence) -> None:
        if sentence.notes:
            self.notes.add(sentence.notes)
        if fault := self.terms.convention.structure_fault(sentence):
            self._irregular(fault)

    def _irregular(self, note: Note) -> None:
        """Report something that can be scored, though a strict reference scorer would stop."""
        if (convention := self.terms.convention).official and convention.reference_is_strict:
            cause = f"{note.message}; {convention.reference_scorer} refuses this"
            cause += ", so leave out --official"
            raise InputError(note._replace(message=cause))
        self.tally.others["irregular"] += 1
        self._is_irregular = True
        self.notes.add([note])

    def _note_unpaired(self, sentence: Sentence) -> None:
        if sentence.words:
            self.tally.others["unpaired"] += 1
        cause = f"no gold sentence has this text, so it is not scored: {opening(sentence)}"
        self._irregular(sentence.problem or Note(sentence.path, sentence.line, cause, "unpaired"))

    def _failure(self, number: int, group: Group, last: Sentence) -> Sentence:
        """The broken sentence that stands for a gold sentence's parse."""
        gold = group.gold[0]
        if not gold.words:  # only traces, so there was nothing to parse
            return Sentence(last.path, last.line, "", [], {"xpos": []}, formalism=gold.formalism)
        self.tally.failed[gold.path] += 1
        which = f"gold sentence {number} ({gold.path}:{gold.line})"
        if group.system and (problem := (failed := group.system[0]).problem):
            self._irregular(problem._replace(message=f"{problem.message}; {which} has no parse"))
            return failed
        self.tally.validity.outputs -= 1  # there is none for this sentence
        line = last.line + last.source.count("\n") + bool(last.source)
        self._irregular(Note(last.path, line, f"no parse of {which}: {opening(gold)}", "missing"))
        return Sentence.broken(line, "", Note(last.path, line, "the sentence is missing"))


def usable_gold(is_gold: bool, sentences: Iterable[Sentence], notes: Notes) -> Iterator[Sentence]:
    """Refuse a broken gold sentence. If gold is another parser's output, leave it out."""
    for sentence in sentences:
        if sentence.problem or NOWHERE in sentence.heads:
            problem = sentence.problem or headless(sentence)
            if is_gold:
                raise InputError(problem)
            notes.add([problem])
        else:
            yield sentence


def headless(sentence: Sentence) -> Note:
    start = f"{sentence.heads.index(NOWHERE) + 1}\t"
    rows = sentence.source.split("\n")
    down = next((down for down, row in enumerate(rows) if row.startswith(start)), 0)
    return Note(sentence.path, sentence.line + down, "the word has no HEAD")


def opening(sentence: Sentence) -> str:
    words = " ".join(sentence.words[:6])[:60]
    return repr(f"{words} …" if len(sentence.words) > 6 else words)
