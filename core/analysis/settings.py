"""The options that mean the same on the command line, in the browser and in Python."""

import codecs
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace

from misparse.core.analysis.run.scoring_run import ScoringRun
from misparse.core.analysis.run.workers import Workers
from misparse.core.formalisms import formalism_of
from misparse.core.formats.registry import FORMATS
from misparse.core.formats.treebank import Treebank
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import InputError, MisparseError, Note, Notes
from misparse.core.support.paths import Input, path_of, store_path
from misparse.core.support.source import Source, sources
lazy from misparse.core.scoring.renaming import read_map


@dataclass(frozen=True)
class Settings:
    """How files are read, scored and reviewed. Each field is the option of the same name."""

    official: bool = False  # whether to score just as the reference scorer does
    prm: str | None = None  # a parameter file of EVALB
    scheme: str | None = None  # a built-in scheme's name, or a file
    classes: str | None = None  # a file of the user's own error classes
    train: str | None = None  # the system's training data
    input_format: str | None = None
    encoding: str = "utf-8"  # or gold's and the systems', with a comma between
    review: str | None = None  # the store of verdicts
    reviewer: str | None = None
    oracle: Input | None = None  # gold, converted as the system's output was
    rules: str | None = None  # a built-in pack's name, or a file
    text: str | None = None  # the words, or the trees, that the files point at
    jobs: int | None = None  # processes; one for each core unless given
    scheduler: str | None = None  # the address of a Dask cluster
    columns: str | None = None  # of a table of words; or gold's and the systems', with `;` between
    repair: bool = False  # whether to mend the systems' malformed sentences
    map: str | None = None  # a file that renames labels and tags

    def __post_init__(self) -> None:
        for encoding in self.encoding.split(","):
            if not is_text_encoding(encoding.strip()):
                raise MisparseError(f"there is no text encoding called {encoding!r}")
        if self.input_format is not None and self.input_format not in FORMATS:
            raise MisparseError(f"the input format must be one of {', '.join(FORMATS)}")

    def files(self) -> list[str]:
        """Return the files that the options name. No output may be written over them."""
        named = self.prm, self.scheme, self.classes, self.train, self.rules, self.oracle, self.text
        files = *named, self.map, store_path(self.review)
        return [os.fspath(file) for file in files if file and not isinstance(file, Source)]

    def treebank(self, file: Input, notes: Notes, is_gold: bool = True) -> Treebank:
        """Open one file on its own, as gold or as a system's output."""
        return Treebank(
            self._sources(file, is_gold),
            notes,
            self.input_format,
            text=self._sources(self.text) if self.text else None,
            columns=self._columns(is_gold),
            repair=self.repair and not is_gold,
        )

    def training(self) -> TrainingData | None:
        """Open the file given with --train, if there is one. Its format is always detected."""
        if not self.train:
            return None
        return TrainingData(replace(self, input_format=None).treebank(self.train, Notes()))

    def scoring(self, gold: Input, system: Input, is_gold: bool = True) -> ScoringRun:
        """Open two files, and return the run that will score them.

        `is_gold` is false if the first file is another parser's output.
        """
        if gold == system == "-":
            raise InputError(Note("-", 0, "standard input cannot be both gold and the system"))
        notes = Notes()
        first = self.treebank(gold, notes)
        # Only gold takes the text, which a system with sentences missing would not keep step with.
        second = Treebank(
            self._sources(system, is_gold=False),
            notes,
            self.input_format,
            like=first.format,
            columns=self._columns(is_gold=False),
            repair=self.repair,
        )
        first.take_trees_from(second, first.text)
        second.take_trees_from(first, first.text)
        workers = Workers(self.jobs, self.scheduler)
        label_map = read_map(self.map) if self.map else None
        return ScoringRun(
            first, second, self.official, self.prm, self.scheme, workers, is_gold, label_map
        )

    def _sources(self, file: Input, is_gold: bool = True) -> list[Source]:
        if isinstance(file, Source):
            return [file]
        return sources(path_of(file), for_side(self.encoding, ",", is_gold))

    def _columns(self, is_gold: bool) -> str | None:
        return for_side(self.columns or "", ";", is_gold) or None


class TrainingData:
    """The sentences that a system was trained on, to be gone through once."""

    def __init__(self, treebank: Treebank) -> None:
        self._treebank = treebank
        self.formalism = formalism_of(treebank)

    def __iter__(self) -> Iterator[Sentence]:
        """Yield the sentences, and raise InputError at one that cannot be read."""
        for sentence in self._treebank:
            if sentence.problem:
                raise InputError(sentence.problem)
            yield sentence


def for_side(option: str, separator: str, is_gold: bool) -> str:
    """Return gold's value or the systems', of an option that has one for both or one for each."""
    values = option.split(separator)
    return values[0].strip() if is_gold else values[-1].strip()


def is_text_encoding(name: str) -> bool:
    """Return whether a codec exists and decodes bytes to text. `hex` and `rot13` do not."""
    try:
        return isinstance(codecs.decode(b"", name), str)
    except LookupError, TypeError, ValueError:
        return False
