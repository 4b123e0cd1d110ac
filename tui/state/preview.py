"""The first sentences of large files, to browse while the rest is being read."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NoReturn

from misparse.core.analysis.settings import Settings
from misparse.core.formats.reader import lines_of
from misparse.core.formats.registry import FORMATS
from misparse.core.review.ledger import Ledger
from misparse.core.review.store import Store
from misparse.core.support.notes import MisparseError, Notes
from misparse.core.support.paths import path_of
from misparse.core.support.source import Source, sources
from misparse.tui.state.session import Session
from misparse.tui.state.study import BrowserStudy, TabContext

LARGE = 4_000_000  # bytes of gold, from which there is a preview
SENTENCES = 200
NOT_YET = "that has to wait until the files have been read"


class PreviewLedger(Ledger):
    """A ledger that neither shows nor takes verdicts, since placing them needs all of gold."""

    def refresh(self) -> bool:
        return False

    def give(self, changes: Iterable[object]) -> NoReturn:
        raise MisparseError(NOT_YET)


class PreviewStudy(BrowserStudy):
    """A study of the first sentences of gold and of the system that is shown."""

    is_preview = True

    def __init__(self, session: Session) -> None:
        settings = replace(session.settings, oracle=None, train=None, classes=None)
        super().__init__(replace(session, settings=settings))
        self.gold = first_sentences(session.gold, SENTENCES, settings, is_gold=True)
        if session.systems:
            # The system may split sentences. Those that it has beyond gold's are not charged.
            system = session.systems[session.system]
            self.systems = [first_sentences(system, 2 * SENTENCES, settings, is_gold=False)]

    @cached_property
    def ledger(self) -> Ledger:
        return PreviewLedger(Store(self.settings.review), self.corpus)

    @cached_property
    def rulebook(self) -> None:
        return None


def preview(session: Session) -> TabContext | None:
    """Return a preview, or None if gold is small or the first sentences cannot be used alone."""
    with suppress(MisparseError, OSError):
        files = [Path(source.name) for source in sources(path_of(session.gold))]
        if sum(file.stat().st_size for file in files) >= LARGE:
            return PreviewStudy(session).context(0)
    return None


def first_sentences(file: str, count: int, settings: Settings, is_gold: bool) -> Source:
    """Return the text of a treebank's first sentences, which may span several files of a folder."""
    if Path(path_of(file)).is_fifo():
        raise MisparseError("a pipe can be read only once")
    treebank = settings.treebank(file, Notes(), is_gold)
    next_sentence = next(islice(treebank, count, None), None)
    parts: list[str] = []
    for source in treebank.sources:
        lines = (f"{line}\n" for _, line in lines_of(source.chunks()))
        if next_sentence and next_sentence.path == source.name:
            parts += islice(lines, next_sentence.line - 1)
            break
        parts += lines
        # Some formats need an empty line before the next file's first sentence.
        parts.append(FORMATS[treebank.format].separator.removeprefix("\n"))
    return Source(treebank.sources[0].name, data="".join(parts).encode())
