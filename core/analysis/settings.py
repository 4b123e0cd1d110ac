"""The options that mean the same on the command line, in the browser and in Python."""

import codecs
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace

from misparse.core.analysis.run.scoring_run import ScoringRun
from misparse.core.analysis.run.workers import Workers
from misparse.core.formats.registry import FORMATS
from misparse.core.formats.treebank import Treebank
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.renaming import read_map
from misparse.core.support.notes import InputError, MisparseError, Note, Notes
from misparse.core.support.paths import Input, path_of
from misparse.core.support.source import Source, sources
lazy from misparse.core.support.paths import store_path


@dataclass(frozen=True)
class Settings:
    official: bool = False
    prm: str | None = None
    scheme: str | None = None
    classes: str | None = None
    train: str | None = None
    input_format: str | None = None
    encoding: str = "utf-8"  # or gold's and the systems', with a comma between
    review: str | None = None  # the store of verdicts
    reviewer: str | None = None
    oracle: Input | None = None
    rules: str | None = None
    text: str | None = None  # the words, or the trees, that the files point at
    jobs: int | None = None  # processes; one for each core unless given
    scheduler: str | None = None  # the address of a Dask cluster
    columns: str | None = None  # of a table of words; or gold's and the systems', with `;` between
    repair: bool = False  # whether to mend the systems' malformed sentences
    map: str | None = None  # a file that renames labels and tags

    def __post_init__(self) -> None:
        for encoding in self.encoding.split(","):
            try:
                codecs.decode(b"", encoding.strip()) + ""
            except LookupError, TypeError, ValueError:
                raise MisparseError(f"there is no text encoding called {encoding!r}") from None
        if self.input_format not in (None, *FORMATS):
            raise MisparseError(f"the input format must be one of {', '.join(FORMATS)}")

    def files(self) -> list[str]:
        """What no output may be written over."""

        paths = self.prm, self.scheme, self.classes, self.train, self.rules, self.oracle, self.text
        return [
            os.fspath(p)
            for p in (*paths, self.map, store_path(self.review))
            if p and not isinstance(p, Source)
        ]

    def _sources(self, file: Input, is_gold: bool = True) -> list[Source]:
        encoding = self.encoding.split(",")[0 if is_gold else -1].strip()
        return [file] if isinstance(file, Source) else sources(path_of(file), encoding)

    def _columns(self, is_gold: bool) -> str | None:
        return (self.columns or "").split(";")[0 if is_gold else -1].strip() or None

    def treebank(self, file: Input, notes: Notes, is_gold: bool = True) -> Treebank:
        return Treebank(
            self._sources(file, is_gold),
            notes,
            self.input_format,
            text=self._sources(self.text) if self.text else None,
            columns=self._columns(is_gold),
            repair=self.repair and not is_gold,
        )

    def training(self) -> Iterator[Sentence]:
        """The sentences given with --train, if any."""
        settings = replace(self, input_format=None)
        for sentence in settings.treebank(self.train, Notes()) if self.train else ():
            if sentence.problem:
                raise InputError(sentence.problem)
            yield sentence

    def scoring(self, gold: Input, system: Input, is_gold: bool = True) -> ScoringRun:
        if gold == system == "-":
            raise InputError(Note("-", 0, "standard input cannot be both gold and the system"))
        notes = Notes()
        first = self.treebank(gold, notes)
        # Only gold takes the text, which a system with sentences missing would not keep step with.
        second = Treebank(
            self._sources(system, False),
            notes,
            self.input_format,
            first.format,
            columns=self._columns(is_gold=False),
            repair=self.repair,
        )
        for pointers, other in ((first, second), (second, first)):
            if pointers.format == "pointers":
                pointers.text = first.text or (other.sources if other.format == "penn" else [])
        workers = Workers(self.jobs, self.scheduler)
        label_map = read_map(self.map) if self.map else None
        return ScoringRun(
            first, second, self.official, self.prm, self.scheme, workers, is_gold, label_map
        )
