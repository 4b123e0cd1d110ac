"""Counts the outputs that are well formed, and those that have each fault."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

lazy from rapidfuzz.distance import LCSseq

from misparse.core.align.pairs import Pair
from misparse.core.model.sentence import Fault
from misparse.core.model.spelling import loose_spelling
from misparse.core.scoring.convention import Convention, Metric


@dataclass
class Validity:
    """How well formed a system's outputs are. An output is what it gave for one gold sentence."""

    outputs: int = 0
    faults: Counter[Fault] = field(default_factory=Counter)
    repaired: int = 0
    # The main metric's correct and system items in faulty outputs that were scored all the same.
    faulty_correct: int = 0
    faulty_system: int = 0

    @property
    def well_formed(self) -> int:
        return self.outputs - self.faults.total()

    def count(self, pair: Pair, fault: Fault, main: Metric) -> None:
        """Count one faulty output, which scored `main`."""
        self.faults[fault] += 1
        if pair.system.fault and not pair.system.problem:
            self.repaired += 1
        self.faulty_correct += main.correct
        self.faulty_system += main.system

    def add(self, other: Validity) -> None:
        """Add the counts of another piece of the files."""
        self.outputs += other.outputs
        self.faults.update(other.faults)
        self.repaired += other.repaired
        self.faulty_correct += other.faulty_correct
        self.faulty_system += other.faulty_system

    def strict(self, main: Metric) -> Metric:
        """Return the main metric as it would be if every faulty output were a failed parse."""
        return Metric(
            main.correct - self.faulty_correct, main.gold, main.system - self.faulty_system
        )

    def to_dict(self, main: Metric) -> dict[str, Any]:
        return {
            "outputs": self.outputs,
            "well_formed": self.well_formed,
            **{fault.name.lower(): self.faults[fault] for fault in Fault},
            "repaired": self.repaired,
            "strict": self.strict(main).to_dict(),
        }


def fault_of(pair: Pair, convention: Convention) -> Fault | None:
    """Return what is wrong with the form of the system's output for one sentence, if anything."""
    system, alignment = pair.system, pair.alignment
    if system.fault:
        return system.fault
    if system.problem:
        return Fault.WORDS_CHANGED if system.problem.kind == "misfit" else None
    if alignment and alignment.difference:
        return Fault.WORDS_DROPPED if only_drops_words(pair) else Fault.WORDS_CHANGED
    # Where the system split or joined sentences, several roots are not a fault of form.
    is_whole = not alignment or alignment.same_bounds
    if is_whole and convention.structure_fault(system):
        return Fault.NOT_A_TREE
    return None


def only_drops_words(pair: Pair) -> bool:
    """Return whether the system's text is gold's with some words left out."""
    gold = "".join(map(loose_spelling, pair.gold.tokens()))
    system = "".join(map(loose_spelling, pair.system.tokens()))
    lacks_a_word = min(pair.to_system()) < 0
    return lacks_a_word and LCSseq.similarity(gold, system) == len(system) < len(gold)
