"""A gold treebank with the evaluations of any number of systems, or of none."""

import os
from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property
from typing import Self

from misparse.core.analysis.settings import Settings
from misparse.core.support.notes import Notes
from misparse.core.support.paths import Input, name_of
from misparse.core.support.progress import Progress
from misparse.core.support.source import Source
lazy from misparse.core.analysis.corpus import Corpus
lazy from misparse.core.analysis.evaluation import Evaluation
lazy from misparse.core.schemes import Scheme

# Is given a stage of the work and the name of a file, and returns what to tell its progress.
type ProgressOf = Callable[[str, str], Progress | None]


def unreported(stage: str, name: str) -> None:
    """Report no progress."""


class Study:
    """Gold, some systems, and the settings by which they are read. Each is read when needed."""

    def __init__(
        self,
        gold: Input,
        systems: Sequence[Input],
        settings: Settings,
        progress: ProgressOf = unreported,
        is_gold: bool = True,
    ) -> None:
        self.gold = gold
        self.systems = systems
        self.settings = settings
        self.progress = progress
        self.is_gold = is_gold  # or else `gold` is another parser's output
        self.evaluated: dict[int, Evaluation] = {}  # the systems that have been read, by index

    @property
    def evaluation_type(self) -> type[Evaluation]:
        """The class of the evaluations, which a subclass may extend."""
        return Evaluation

    def evaluation(self, index: int = 0) -> Evaluation:
        """Return the evaluation of one of the systems."""
        if index not in self.evaluated:
            self.evaluated[index] = self._evaluate(self.systems[index])
        return self.evaluated[index]

    def evaluations(self) -> list[Evaluation]:
        """Return the evaluation of each system."""
        return [self.evaluation(index) for index in range(len(self.systems))]

    @cached_property
    def corpus(self) -> Corpus:
        """Gold. It is read on its own only if no system has been evaluated against it yet."""
        for evaluation in self.evaluated.values():
            return evaluation.corpus
        treebank = self.settings.treebank(self.gold, Notes())
        reading = self.progress("reading", name_of(self.gold))
        return Corpus.read(treebank, reading, self.settings.scheme)

    @property
    def scheme(self) -> Scheme:
        """What gold's labels mean."""
        return self.corpus.scheme

    def restricted_to(self, evaluations: Sequence[Evaluation]) -> Self:
        """Return this study with only some of its systems, in the order given.

        Nothing is read again.
        """
        systems = {evaluation: self.systems[index] for index, evaluation in self.evaluated.items()}
        study = copy(self)
        study.systems = [systems[evaluation] for evaluation in evaluations]
        study.evaluated = dict(enumerate(evaluations))
        return study

    def inputs(self) -> list[str]:
        """Return the files that no output may be written over."""
        given = self.gold, *self.systems
        files = [os.fspath(file) for file in given if not isinstance(file, Source)]
        return files + self.settings.files()

    def _evaluate(self, system: Input) -> Evaluation:
        name = name_of(system)
        scoring = self.progress("scoring", name)
        evaluation = self.evaluation_type(self.gold, system, self.settings, scoring, self.is_gold)
        evaluation.progress = self.progress("explaining", name)
        return evaluation
