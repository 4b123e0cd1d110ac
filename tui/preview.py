"""The first sentences of large files, to browse while the rest is being read."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import NoReturn

from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.settings import Settings
from misparse.core.render.report import Origin
from misparse.core.review.ledger import Ledger
from misparse.core.review.store import Store
from misparse.core.support.notes import MisparseError, Notes
from misparse.core.support.paths import path_of
from misparse.core.support.source import Source, sources
from misparse.tui.context import TabContext
from misparse.tui.state import Session

LARGE = 4_000_000  # bytes of gold
SENTENCES = 200
NOT_YET = "that has to wait until the files have been read"


class Unopened(Ledger):
    """Verdicts are placed by the whole treebank, so a part of it can neither show nor take any."""

    def refresh(self) -> bool:
        return False

    def give(self, changes: Iterable[object]) -> NoReturn:
        raise MisparseError(NOT_YET)


def preview(session: Session) -> TabContext | None:
    """None if the files are small, or if their openings cannot be used on their own."""
    settings = replace(session.settings, oracle=None, train=None, classes=None)
    with suppress(MisparseError, OSError):
        files = [Path(source.name) for source in sources(path_of(session.gold))]
        if sum(file.stat().st_size for file in files) < LARGE:
            return None
        gold, analyses = opening(settings, session.gold, SENTENCES, True), {}
        if session.systems:
            # The system may split sentences. Those that it has beyond gold's are not charged.
            system = opening(settings, session.systems[session.system], 2 * SENTENCES, False)
            analyses[0] = Evaluation(gold, system, settings)
            corpus = analyses[0].corpus
        else:
            corpus = Corpus.read(settings.treebank(gold, Notes()))
        ledger = Unopened(Store(settings.review), corpus)
        for analysis in analyses.values():
            analysis.ledger = ledger
        scheme = corpus.scheme(settings.scheme)
        return TabContext(Origin(gold), corpus, scheme, ledger, None, analyses, is_preview=True)
    return None


def opening(settings: Settings, file: str, sentences: int, is_gold: bool) -> Source:
    """The lines before a sentence, through as many of a folder's files as it takes."""
    if Path(path_of(file)).is_fifo():
        raise MisparseError("a pipe can be read only once")
    treebank = settings.treebank(file, Notes(), is_gold)
    beyond = next(islice(treebank, sentences, None), None)
    lines: list[str] = []
    for source in treebank.sources:
        own = chain.from_iterable(chunk[:-1].split("\n") for chunk in source.chunks())
        if beyond and beyond.path == source.name:
            lines += islice(own, beyond.line - 1)
            break
        lines += [*own, *[""] * (treebank.format != "penn")]
    return Source(treebank.sources[0].name, data="\n".join([*lines, ""]).encode())
