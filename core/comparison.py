"""A gold treebank and a system's output, scored and kept so that any sentence can be reopened."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from misparse.core import schemes
from misparse.core.align.cutting import pairs
from misparse.core.align.pairs import Pair
from misparse.core.align.sentences import Group
from misparse.core.explain import Explainer
from misparse.core.explain.error import BLAME, Error
from misparse.core.explain.matching import assign_blame
from misparse.core.model import Sentence
from misparse.core.read import Stub, Treebank
from misparse.core.score.convention import Counts
from misparse.core.score.oracle import Oracle
from misparse.core.score.scorer import Scorer

WORDS_KEPT_OPEN = 80_000  # a usual test set; beyond it, sentences are kept as their source text
SAMPLE = 200  # sentences from which the scheme is told

Progress = Callable[[float], None]  # is told the share of the work that is done


class Shelved(NamedTuple):
    gold: list[Stub | Sentence]
    system: list[Stub | Sentence]
    in_step: bool


@dataclass
class ClassTotal:
    class_: str
    errors: int = 0
    items: int = 0  # missing and extra
    cost: float = 0.0
    blame: dict[str, float] = field(default_factory=dict)  # given an oracle: the cost, split

    def to_dict(self) -> dict[str, object]:
        return {
            "class": self.class_,
            "errors": self.errors,
            "items": self.items,
            "cost": round(self.cost, 4),
            **{f"cost_{who}": round(self.blame.get(who, 0.0), 4) for who in BLAME if self.blame},
        }


class Comparison:
    def __init__(
        self, scorer: Scorer, name: str, scheme: str | None = None, progress: Progress | None = None
    ) -> None:
        self.gold, self.system, self.convention = scorer.gold, scorer.system, scorer.convention
        self.formalism = scorer.formalism
        self._firsts: list[int] = []  # the number of each group's first sentence
        self._groups: list[list[Pair] | Shelved] = []
        self._open = lru_cache(maxsize=64)(self._reopen)
        self.sentence_counts: list[Counts] = []
        self.oracle: Comparison | None = None  # converted gold, as a system
        words = 0
        for group, made, counts in scorer.run():
            self.sentence_counts += counts
            self._firsts.append(made[0].number)
            words += sum(len(gold.words) for gold in group.gold)
            if words < WORDS_KEPT_OPEN or made[0].gold.standoff or made[0].system.standoff:
                self._groups.append(made)
            else:
                gold, system = ([shelve(sentence) for sentence in side] for side in group)
                self._groups.append(Shelved(gold, system, made[0].in_step))
            if progress and len(self._groups) % 500 == 0:
                progress(self.gold.share_read())
        self.score = scorer.score(name)
        self.counts = scorer.total()
        self.notes = list(scorer.notes)
        sample = [
            pair.system if pair.system.formalism == "penn" != pair.gold.formalism else pair.gold
            for pair in islice(self, SAMPLE)
        ]
        self.scheme = schemes.load(scheme, self.formalism, sample)
        self._explainer = Explainer(self.formalism, self.convention, self.scheme, self.score.main)
        self.errors_in = lru_cache(maxsize=64)(lambda number: self.explain(self.pair(number)))

    def set_oracle(self, oracle: "Comparison") -> None:
        self.oracle = oracle
        self.notes += [note for note in oracle.notes if note not in self.notes]
        self.score.oracle = Oracle.of(self.convention, oracle.sentence_counts, self.sentence_counts)

    def explain(self, pair: Pair) -> list[Error]:
        errors = self._explainer.errors(pair)
        if self.oracle and errors:
            assign_blame(
                pair, errors, self.oracle.pair(pair.number), self.oracle.errors_in(pair.number)
            )
        return errors

    def __len__(self) -> int:
        return self.score.sentences.gold

    def __iter__(self) -> Iterator[Pair]:
        for index in range(len(self._groups)):
            yield from self._reopen(index)

    def pair(self, number: int) -> Pair:
        """Gold sentence `number`, counted from 1, with the system's analysis of it."""
        if not 1 <= number <= len(self):
            raise IndexError(f"there is no sentence {number}")
        index = bisect_right(self._firsts, number) - 1
        return self._open(index)[number - self._firsts[index]]

    def errors(self) -> Iterator[Error]:
        for pair in self:
            yield from self.explain(pair)

    def _reopen(self, index: int) -> list[Pair]:
        kept = self._groups[index]
        if not isinstance(kept, Shelved):
            return kept
        group = Group(unshelve(self.gold, kept.gold), unshelve(self.system, kept.system))
        return pairs(group, self._firsts[index], kept.in_step, self.convention.punctuation)


def shelve(sentence: Sentence) -> Stub | Sentence:
    can_be_reread = sentence.words and not sentence.standoff
    return (sentence.path, sentence.line, sentence.source) if can_be_reread else sentence


def unshelve(treebank: Treebank, kept: list[Stub | Sentence]) -> list[Sentence]:
    return [item if isinstance(item, Sentence) else treebank.reread(item) for item in kept]


def class_totals(errors: Iterable[Error]) -> list[ClassTotal]:
    totals: dict[str, ClassTotal] = {}
    for error in errors:
        total = totals.get(error.class_) or totals.setdefault(
            error.class_, ClassTotal(error.class_)
        )
        total.errors += 1
        total.items += len(error.missing) + len(error.extra)
        total.cost += error.cost
        if error.blame:
            total.blame[error.blame] = total.blame.get(error.blame, 0) + error.cost
    return costliest_first(totals.values())


def costliest_first(totals: Iterable[ClassTotal]) -> list[ClassTotal]:
    return sorted(totals, key=lambda total: (-round(total.cost, 9), -total.errors, total.class_))
