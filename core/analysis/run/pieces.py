"""Cuts gold and system into pieces that can be scored apart.

The cuts depend on the files alone, so the result is the same however many processes share them.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from misparse.core.analysis.run.cuts import find_cut
from misparse.core.analysis.run.folders import pair_files
from misparse.core.analysis.run.text_buffer import TextBuffer
from misparse.core.formats.treebank import Treebank
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import Notes
lazy from misparse.core.align.links import Link

SIZE = 1 << 20  # characters of gold in a piece

type Reading = Callable[[Notes], Iterable[Sentence]]  # reads some sentences when it is called
type Links = list[Link]  # an alias, so that files which agree need not import the aligner


class Piece(NamedTuple):
    """Some of gold, and what the system has for it."""

    gold: Reading
    system: Reading
    start: tuple[str, int]  # the system's file and line
    # Roughly how many sentences each side has. It is None for a stream: a piece that is still to
    # be read from its files, and so cannot be sent to another process.
    sentences: tuple[int, int] | None = None
    before: tuple[int, int] = (0, 0)  # how many each side has in the pieces before it
    links: Links | None = None  # how its sentences pair, if that has been worked out
    text: Iterable[Sentence] | None = None  # gold's words from its first sentence on, by --text


def pieces(gold: Treebank, system: Treebank, may_cut: bool = True) -> Iterator[Piece]:
    """Yield the pieces of two treebanks. Without `may_cut`, each pair of files is one piece."""
    files = pair_files(gold, system)
    if files is None:
        yield Piece(all_files(gold), all_files(system), (system.sources[0].name, 1))
        return
    for gold_file, system_file, name in files:
        in_gold = gold.open(gold_file) if gold_file else None
        in_system = system.open(system_file) if system_file else None
        if (
            may_cut
            and in_gold
            and in_system
            and in_gold.reader.boundary
            and in_system.reader.boundary
        ):
            yield from cut(TextBuffer(in_gold, SIZE), TextBuffer(in_system, SIZE))
        elif in_gold or in_system:
            yield Piece(in_gold or no_sentences, in_system or no_sentences, (name, 1))


def no_sentences(notes: Notes) -> Iterable[Sentence]:
    """Read a file that one of two folders lacks."""
    return ()


def all_files(treebank: Treebank) -> Reading:
    """Return what reads a treebank's files one after another."""
    files = filter(None, map(treebank.open, treebank.sources))
    return lambda notes: chain.from_iterable(file(notes) for file in files)


def cut(gold: TextBuffer, system: TextBuffer) -> Iterator[Piece]:
    """Yield the pieces of two files. From where no cut can be found, the rest is one piece."""
    while found := find_cut(gold, system):
        start = system.reader.path, system.line
        # Of a k-best list, only the first parse counts as a sentence.
        sentences = found.gold, found.gold if found.is_k_best else found.system
        yield Piece(gold.take(found.gold), system.take(found.system), start, sentences)
    system.fill(4 * SIZE)
    start, sentences = (system.reader.path, system.line), (len(gold.starts), len(system.starts))
    is_read = gold.has_ended and system.has_ended
    yield Piece(gold.rest(), system.rest(), start, sentences if is_read else None)


def passages(treebank: Treebank) -> Iterator[tuple[Reading, bool]]:
    """Cut one treebank alone. With each passage comes whether it can go to another process."""
    if treebank.takes_text:
        yield (lambda _: treebank), False
        return
    for file in filter(None, map(treebank.open, treebank.sources)):
        if not file.reader.boundary:
            yield file, False
            continue
        buffer = TextBuffer(file, SIZE)
        while index := buffer.next_cut():
            yield buffer.take(index), True
        yield buffer.rest(), buffer.has_ended
