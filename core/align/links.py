"""Says which system sentences go with which gold ones, by their indices in the two files."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from misparse.core.align.excerpts import excerpt
from misparse.core.align.pairs import Group
from misparse.core.model.sentence import Sentence


class Part(NamedTuple):
    """A system sentence by its index, or a range of its tokens."""

    sentence: int
    tokens: tuple[int, int] | None = None


class Link(NamedTuple):
    """Gold sentences in a row, and the system's text for them. Either may be empty."""

    gold: range
    system: list[Part]


def linked_groups(
    links: Iterable[Link], gold: Mapping[int, Sentence], system: Mapping[int, Sentence]
) -> Iterator[Group]:
    """Yield the group for each link, given the sentences by their indices."""
    for link in links:
        parts = [
            excerpt(system[index], *tokens) if tokens else system[index]
            for index, tokens in link.system
        ]
        yield Group([gold[index] for index in link.gold], parts)
