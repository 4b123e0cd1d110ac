"""The one pass over gold and system that pairs their sentences and adds up the counts."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from misparse.core import VERSION
from misparse.core.align.cutting import pairs
from misparse.core.align.pairs import Pair
from misparse.core.align.sentences import Group, groups
from misparse.core.formalisms import FORMALISMS, load
from misparse.core.model import NOWHERE, Sentence
from misparse.core.notes import InputError, MisparseError, Note, Notes
from misparse.core.read import Treebank
from misparse.core.score.convention import Convention, Counts, Metric, add_up
from misparse.core.score.oracle import Oracle
from misparse.core.score.prm import read_prm

LEAST_IN_COMMON = 0.1  # of the words of the shorter file


@dataclass
class Coverage:
    """Numbers of sentences."""

    gold: int = 0
    system: int = 0
    failed: int = 0  # gold sentences whose parse is missing, empty or malformed
    unpaired: int = 0  # system sentences with no gold
    left_out: int = 0  # gold sentences that an official score does not count

    @property
    def scored(self) -> int:
        """Gold sentences whose parse counts towards the score."""
        return self.gold - max(self.failed, self.left_out)


@dataclass
class Score:
    """All that is known of one system without looking at single errors."""

    name: str
    signature: str
    main_metric: str
    sentences: Coverage
    metrics: dict[str, Metric]
    statistics: dict[str, dict[str, float]] = field(default_factory=dict)
    caveat: str | None = None  # how the reference scorer differs
    oracle: Oracle | None = None
    agreed: int | None = None  # with no gold: the sentences on which the two parsers agree

    @property
    def main(self) -> Metric:
        return self.metrics[self.main_metric]

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "main_metric": self.main_metric,
            "sentences": asdict(self.sentences),
            "metrics": {name: metric.to_dict() for name, metric in self.metrics.items()},
            "statistics": {
                subset: {name: round(figure, 4) for name, figure in figures.items()}
                for subset, figures in self.statistics.items()
            },
            "caveat": self.caveat,
            **({"oracle": self.oracle.to_dict()} if self.oracle else {}),
            **({} if self.agreed is None else {"agreed": self.agreed}),
        }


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


class Scorer:
    """Go through `run()` for the pairs; afterwards `score()` has their total."""

    def __init__(
        self,
        gold: Treebank,
        system: Treebank,
        official: bool = False,
        prm: str | None = None,
        is_gold: bool = True,
    ) -> None:
        self.gold, self.system = gold, system
        self.formalism = common_formalism(gold, system)
        if prm and self.formalism != "penn":
            raise MisparseError(f"--prm is for trees, and these are {gold.reader.title}")
        options = [official, read_prm(prm)] if prm else [official]
        self.convention: Convention = load(FORMALISMS[self.formalism].convention)(*options)
        self.notes: Notes = system.notes
        self.is_gold = is_gold  # or else it is another parser's output, which may have failures
        self.coverage = Coverage()
        self._counts: list[Counts] = []
        self._acceptable = True
        self._gold_words = self._system_words = self._paired_words = 0

    def run(self) -> Iterator[tuple[Group, list[Pair], list[Counts]]]:
        """Each group, with a pair and counts for each of its gold sentences."""
        coverage, convention, counts, notes = (
            self.coverage,
            self.convention,
            self._counts,
            self.notes,
        )
        last = Sentence(self.system.sources[0].name, 1, "", [], {})
        for group in self._groups():
            golds, systems = group
            number = coverage.gold + 1
            coverage.gold += len(golds)
            coverage.system += len(systems)
            if not golds:
                self._note_unpaired(last := systems[0])
                continue
            in_step = bool(systems) and (
                # Line numbers too, since an empty line stands for a failed parse.
                coverage.system == number or systems[0].line in (number, golds[0].line)
            )
            if not systems or not systems[0].words:
                systems[:] = [self._failure(number, group, last)]
            else:
                for gold in golds:
                    self._paired_words += len(gold.words)
            last = systems[-1] if systems[-1].source else last
            made = pairs(group, number, in_step, convention.punctuation)
            for pair in made:
                if pair.alignment and pair.alignment.difference:
                    self._irregular(pair.alignment.difference)
                counts.append(convention.count(pair, notes))
            yield group, made, counts[-len(made) :]
            if len(counts) > 1000:
                counts[:] = [add_up(counts)]
        self._check_overlap()

    def _groups(self) -> Iterator[Group]:
        if self.gold.reader.has_words and self.system.reader.has_words:
            return groups(self._checked_gold(), self._checked_system())
        from misparse.core.align.positions import by_position

        return by_position(self._checked_gold(), self._checked_system())

    def total(self) -> Counts:
        return add_up(self._counts)

    def score(self, name: str) -> Score:
        total, convention = self.total(), self.convention
        self.coverage.left_out = convention.left_out(total)
        mode = "official" if convention.official else "all-sentences"
        return Score(
            name,
            f"misparse:{VERSION}|{convention.settings()}|{mode}",
            convention.main_metric,
            self.coverage,
            convention.metrics(total),
            convention.statistics(total),
            convention.caveat(total, self._acceptable),
        )

    def _checked_gold(self) -> Iterator[Sentence]:
        for sentence in self.gold:
            if sentence.problem or NOWHERE in sentence.heads:
                problem = sentence.problem or headless(sentence)
                if self.is_gold:
                    raise InputError(problem)
                self.notes.add([problem])
                continue
            self._gold_words += len(sentence.words)
            if sentence.notes or sentence.heads:
                self._check(sentence)
            yield sentence

    def _checked_system(self) -> Iterator[Sentence]:
        for sentence in self.system:
            if NOWHERE in sentence.heads:
                self._irregular(headless(sentence))
            self._system_words += len(sentence.words)
            if sentence.notes or sentence.heads:
                self._check(sentence)
            yield sentence

    def _check(self, sentence: Sentence) -> None:
        if sentence.notes:
            self.notes.add(sentence.notes)
        if (fault := sentence.tree_fault()) and self.formalism == "conllu":
            self._irregular(fault)

    def _irregular(self, note: Note) -> None:
        """Report something that can be scored, though a strict reference scorer would stop."""
        if (convention := self.convention).official and convention.stops:
            cause = f"{note.message}; {convention.reference} refuses this, so leave out --official"
            raise InputError(note._replace(message=cause))
        self._acceptable = False
        self.notes.add([note])

    def _note_unpaired(self, sentence: Sentence) -> None:
        self.coverage.unpaired += bool(sentence.words)
        cause = f"no gold sentence has this text, so it is not scored: {opening(sentence)}"
        self._irregular(sentence.problem or Note(sentence.path, sentence.line, cause, "unpaired"))

    def _failure(self, number: int, group: Group, last: Sentence) -> Sentence:
        """The broken sentence that stands for a gold sentence's parse."""
        gold = group.gold[0]
        if not gold.words:  # only traces, so there was nothing to parse
            return Sentence(last.path, last.line, "", [], {"xpos": []})
        self.coverage.failed += 1
        which = f"gold sentence {number} ({gold.path}:{gold.line})"
        if group.system and (problem := group.system[0].problem):
            failed = group.system[0]
            self._irregular(problem._replace(message=f"{problem.message}; {which} has no parse"))
            return failed
        line = last.line + last.source.count("\n") + bool(last.source)
        self._irregular(Note(last.path, line, f"no parse of {which}: {opening(gold)}", "missing"))
        return Sentence.broken(line, "", Note(last.path, line, "the sentence is missing"))

    def _check_overlap(self) -> None:
        gold, system = self.gold.sources[0].name, self.system.sources[0].name
        for name, sentences in ((gold, self.coverage.gold), (system, self.coverage.system)):
            if not sentences:
                raise InputError(Note(name, 1, "found no sentences"))
        if self._paired_words < LEAST_IN_COMMON * min(self._gold_words, self._system_words):
            cause = f"has almost no text in common with {gold}, or has it in another order"
            raise InputError(Note(system, 1, cause))


def headless(sentence: Sentence) -> Note:
    start = f"{sentence.heads.index(NOWHERE) + 1}\t"
    rows = sentence.source.split("\n")
    down = next((down for down, row in enumerate(rows) if row.startswith(start)), 0)
    return Note(sentence.path, sentence.line + down, "the word has no HEAD")


def opening(sentence: Sentence) -> str:
    return repr(" ".join(sentence.words[:6])[:60] + " …" * (len(sentence.words) > 6))
