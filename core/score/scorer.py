"""The pass over one piece of gold and system that pairs its sentences and adds up the counts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from misparse.core.align.by_line import by_line
from misparse.core.align.cutting import pairs
from misparse.core.align.order import keys_of
from misparse.core.align.pairs import Group, Pair
from misparse.core.align.sentences import groups
from misparse.core.model import NOWHERE, Sentence
from misparse.core.notes import InputError, Note, Notes
from misparse.core.read.reader import K_BEST
from misparse.core.score.convention import Convention, Counts, add_up
from misparse.core.work.pieces import Piece

REMEMBERED = 50_000  # sentences without a partner, by which another order is noticed


class Terms(NamedTuple):
    """How two files are to be scored."""

    formalism: str
    convention: Convention
    by_position: bool
    is_gold: bool  # or else it is another parser's output, which may have failures


@dataclass
class Tally:
    """What some sentences come to. Those of a file's pieces add up to the file's."""

    gold: Counter[str] = field(default_factory=Counter)  # sentences, by gold's file
    failed: Counter[str] = field(default_factory=Counter)
    counts: dict[str, Counts] = field(default_factory=dict)
    others: Counter[str] = field(default_factory=Counter)
    lost: set[str] = field(default_factory=set)  # the keys of gold sentences with no parse
    stray: set[str] = field(default_factory=set)  # and of system sentences with no gold
    notes: Notes = field(default_factory=Notes)

    def add(self, other: Tally) -> None:
        self.gold.update(other.gold)
        self.failed.update(other.failed)
        self.others.update(other.others)
        for path, counts in other.counts.items():
            self.counts[path] = (
                add_up([self.counts[path], counts]) if path in self.counts else counts
            )
        self.lost |= other.lost if len(self.lost) < REMEMBERED else set()
        self.stray |= other.stray if len(self.stray) < REMEMBERED else set()
        self.notes.merge(other.notes)


class Scorer:
    """Go through `run()` for the pairs; afterwards `tally` has their total."""

    def __init__(self, terms: Terms, piece: Piece) -> None:
        self.terms, self.piece = terms, piece
        self.tally = Tally()
        self.notes = self.tally.notes

    def run(self) -> Iterator[tuple[Group, list[Pair], list[Counts]]]:
        """Each group, with a pair and counts for each of its gold sentences."""
        convention, notes, tally = self.terms.convention, self.notes, self.tally
        number, in_system = self.piece.before
        paired_words = 0
        last = Sentence(*self.piece.start, "", [], {})
        path = ""
        counts: list[Counts] = []  # of the sentences of one file that are not in the tally yet
        for group in self._groups():
            golds, systems = group
            if not golds:
                in_system += self._note_unpaired(systems[0], last)
                last = systems[0]
                continue
            number += 1
            in_system += len(systems)
            in_step = bool(systems) and (
                # Line numbers too, since an empty line stands for a failed parse.
                in_system == number or systems[0].line in (number, golds[0].line)
            )
            if not systems or not systems[0].words:
                systems[:] = [self._failure(number, group, last)]
            else:
                for gold in golds:
                    paired_words += len(gold.words)
            last = systems[-1] if systems[-1].source else last
            made, own = pairs(group, number, in_step, convention.punctuation), []
            for pair in made:
                if pair.alignment and pair.alignment.difference:
                    self._irregular(pair.alignment.difference)
                if pair.gold.path != path or len(counts) > 1000:
                    self._book(path, counts)
                    path, counts = pair.gold.path, []
                own.append(convention.count(pair, notes))
                counts.append(own[-1])
            number += len(golds) - 1
            yield group, made, own
        self._book(path, counts)
        tally.others.update(system=in_system - self.piece.before[1], paired_words=paired_words)

    def _book(self, path: str, counts: list[Counts]) -> None:
        if counts:
            self.tally.add(Tally(Counter({path: len(counts)}), counts={path: add_up(counts)}))

    def _groups(self) -> Iterator[Group]:
        gold = self._checked_gold(self.piece.gold(self.notes))
        system = self._checked_system(self.piece.system(self.notes))
        if self.terms.convention.pairs_by_line:
            return by_line(gold, system)
        if not self.terms.by_position:
            return groups(gold, system)
        from misparse.core.align.positions import by_position

        return by_position(gold, system)

    def _checked_gold(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        words = 0
        for sentence in sentences:
            if sentence.problem or NOWHERE in sentence.heads:
                problem = sentence.problem or headless(sentence)
                if self.terms.is_gold:
                    raise InputError(problem)
                self.notes.add([problem])
                continue
            words += len(sentence.words)
            if sentence.notes or sentence.heads:
                self._check(sentence)
            yield sentence
        self.tally.others["gold_words"] = words

    def _checked_system(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        words = 0
        for sentence in sentences:
            if NOWHERE in sentence.heads:
                self._irregular(headless(sentence))
            words += len(sentence.words)
            if sentence.notes or sentence.heads:
                self._check(sentence)
            yield sentence
        self.tally.others["system_words"] = words

    def _check(self, sentence: Sentence) -> None:
        if sentence.notes:
            self.notes.add(sentence.notes)
        if (fault := sentence.tree_fault()) and self.terms.formalism == "conllu":
            self._irregular(fault)

    def _irregular(self, note: Note) -> None:
        """Report something that can be scored, though a strict reference scorer would stop."""
        if (convention := self.terms.convention).official and convention.stops:
            cause = f"{note.message}; {convention.reference} refuses this, so leave out --official"
            raise InputError(note._replace(message=cause))
        self.tally.others["irregular"] += 1
        self.notes.add([note])

    def _note_unpaired(self, sentence: Sentence, last: Sentence) -> bool:
        """Says whether it is a sentence of its own."""
        if sentence.words and sentence.words == last.words:
            self.notes.add([Note(sentence.path, sentence.line, K_BEST)])
            return False
        self.tally.others["unpaired"] += bool(sentence.words)
        self._remember(self.tally.stray, sentence)
        cause = f"no gold sentence has this text, so it is not scored: {opening(sentence)}"
        self._irregular(sentence.problem or Note(sentence.path, sentence.line, cause, "unpaired"))
        return True

    def _remember(self, keys: set[str], sentence: Sentence) -> None:
        if len(keys) < REMEMBERED:
            keys |= keys_of(sentence)

    def _failure(self, number: int, group: Group, last: Sentence) -> Sentence:
        """The broken sentence that stands for a gold sentence's parse."""
        gold = group.gold[0]
        if not gold.words:  # only traces, so there was nothing to parse
            return Sentence(last.path, last.line, "", [], {"xpos": []}, formalism=gold.formalism)
        self.tally.failed[gold.path] += 1
        self._remember(self.tally.lost, gold)
        which = f"gold sentence {number} ({gold.path}:{gold.line})"
        if group.system and (problem := (failed := group.system[0]).problem):
            if problem.kind == "misfit":
                self.tally.stray |= keys_of(failed) - keys_of(gold)
            self._irregular(problem._replace(message=f"{problem.message}; {which} has no parse"))
            return failed
        line = last.line + last.source.count("\n") + bool(last.source)
        self._irregular(Note(last.path, line, f"no parse of {which}: {opening(gold)}", "missing"))
        return Sentence.broken(line, "", Note(last.path, line, "the sentence is missing"))


def headless(sentence: Sentence) -> Note:
    start = f"{sentence.heads.index(NOWHERE) + 1}\t"
    rows = sentence.source.split("\n")
    down = next((down for down, row in enumerate(rows) if row.startswith(start)), 0)
    return Note(sentence.path, sentence.line + down, "the word has no HEAD")


def opening(sentence: Sentence) -> str:
    return repr(" ".join(sentence.words[:6])[:60] + " …" * (len(sentence.words) > 6))
