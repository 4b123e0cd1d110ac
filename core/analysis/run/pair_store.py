"""Keeps scored sentences in little memory, so that any of them can be reopened.

Small input is kept as it is. Large input is kept as compressed source text, and read again when
it is needed, which is quicker than unpickling its sentences would be.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import batched
from typing import NamedTuple
lazy import pickle
lazy import zlib

from misparse.core.align.excerpts import Excerpt
from misparse.core.align.pairs import Group, Pair
from misparse.core.analysis.run.chunk_scorer import ScoredGroups, ScoringPlan
from misparse.core.formats.reader import Reader
from misparse.core.formats.treebank import SentenceRef, from_reference, to_reference
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.convention import Counts

BLOCK_SIZE = 50  # groups of sentences that are compressed together


class GroupSource(NamedTuple):
    """A group as its source text."""

    gold: list[SentenceRef | Sentence]
    system: list[SentenceRef | Sentence]
    in_step: bool


class StoredGroup(NamedTuple):
    number: int  # of its first gold sentence
    contents: list[Pair] | GroupSource


class Block(NamedTuple):
    """Some groups in a row, which may be pickled and compressed."""

    number: int  # of its first gold sentence
    groups: list[StoredGroup] | bytes


class StoredPiece(NamedTuple):
    """What is kept of one piece of the files."""

    blocks: list[Block]
    sentence_counts: list[Counts]


def collect_blocks(compress: bool, groups: ScoredGroups) -> StoredPiece:
    """Put the groups of a piece into blocks as they are scored."""
    piece = StoredPiece([], [])
    for some in batched(groups, BLOCK_SIZE, strict=False):
        stored = []
        for group, pairs, counts in some:
            piece.sentence_counts.extend(counts)
            stored.append(
                StoredGroup(pairs[0].number, source_of(group, pairs) if compress else pairs)
            )
        contents = zlib.compress(pickle.dumps(stored), level=1) if compress else stored
        piece.blocks.append(Block(stored[0].number, contents))
    return piece


def source_of(group: Group, pairs: list[Pair]) -> GroupSource | list[Pair]:
    """Return a group as source text, or its pairs if they could not be made again from that."""
    first = pairs[0]
    if first.gold.standoff or first.system.standoff:  # they have words from another file
        return pairs
    gold = list(map(to_reference, group.gold))
    system = [part if isinstance(part, Excerpt) else to_reference(part) for part in group.system]
    return GroupSource(gold, system, first.in_step)


class PairStore:
    """Blocks of sentences, with all that it takes to reopen them in any process."""

    def __init__(
        self,
        plan: ScoringPlan,
        gold_readers: dict[str, Reader],
        system_readers: dict[str, Reader],
        blocks: list[Block],
    ) -> None:
        self.plan, self.blocks = plan, blocks
        self.gold_readers, self.system_readers = gold_readers, system_readers
        # A person who pages through sentences asks for the same few again and again.
        self._cached_groups = lru_cache(maxsize=16)(self._groups)
        self._cached_pairs = lru_cache(maxsize=64)(
            lambda block, index: self._pairs(self._cached_groups(block)[index])
        )

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """Pickle without the caches."""
        return PairStore, (self.plan, self.gold_readers, self.system_readers, self.blocks)

    def __iter__(self) -> Iterator[Pair]:
        for block in range(len(self.blocks)):
            for group in self._groups(block):
                yield from self._pairs(group)

    def pair(self, number: int) -> Pair:
        """Return the pair of one gold sentence."""
        block = bisect_right(self.blocks, number, key=lambda block: block.number) - 1
        groups = self._cached_groups(block)
        index = bisect_right(groups, number, key=lambda group: group.number) - 1
        return self._cached_pairs(block, index)[number - groups[index].number]

    def split(self, size: int) -> list[PairStore]:
        """Return stores of `size` blocks each."""
        return [
            PairStore(self.plan, self.gold_readers, self.system_readers, list(blocks))
            for blocks in batched(self.blocks, size, strict=False)
        ]

    def _groups(self, block: int) -> list[StoredGroup]:
        groups = self.blocks[block].groups
        return pickle.loads(zlib.decompress(groups)) if isinstance(groups, bytes) else groups

    def _pairs(self, group: StoredGroup) -> list[Pair]:
        source = group.contents
        if not isinstance(source, GroupSource):
            return source
        gold = [from_reference(self.gold_readers, sentence) for sentence in source.gold]
        system = [from_reference(self.system_readers, sentence) for sentence in source.system]
        return self.plan.pairs(Group(gold, system), group.number, source.in_step)
