"""The arcs of a graph in a common form, and how the wrong ones are grouped.

Grammatical relations and CCG's dependencies point in different directions and name things
differently. Each arc is first made a link from a dependent to its head, with a scheme's roles.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from misparse.core.errors.causes import Causes
from misparse.core.errors.classes import Direction
from misparse.core.errors.genitives import NounAttachment, is_genitive_of
from misparse.core.model.items import Arc
from misparse.core.schemes import Scheme


class Link(NamedTuple):
    """An arc from a dependent to its head. Its words are gold's, whichever side it is from."""

    in_gold: bool
    dependent: int
    head: int
    label: str
    roles: frozenset[str]
    arc: Arc
    serial: int  # tells apart two copies of an arc on one side

    @property
    def ends(self) -> tuple[int, int]:
        """The dependent and the head."""
        return self.dependent, self.head

    def reverses(self, other: Link) -> bool:
        """Return whether two links join the same words in opposite directions."""
        return self.dependent == other.head and self.head == other.dependent


class Graph:
    """All the links of one side."""

    def __init__(self, links: Iterable[Link], words: Sequence[str], scheme: Scheme) -> None:
        self.links = list(links)
        self.words = words
        self.scheme = scheme
        self.below: dict[int, list[Link]] = {}  # by head
        for link in self.links:
            self.below.setdefault(link.head, []).append(link)

    @cached_property
    def above(self) -> dict[int, list[Link]]:
        """The links from each word to its heads."""
        above: dict[int, list[Link]] = {}
        for link in self.links:
            above.setdefault(link.dependent, []).append(link)
        return above

    def descendants(self, word: int, allowed: Callable[[int], bool]) -> set[int]:
        """Return a word and all the words below it that can be reached through allowed words."""
        found, waiting = {word}, [word]
        while waiting:
            for link in self.below.get(waiting.pop(), ()):
                if link.dependent not in found and allowed(link.dependent):
                    found.add(link.dependent)
                    waiting.append(link.dependent)
        return found

    def phrase(self, link: Link) -> tuple[int, int]:
        """Return where the phrase of a link's dependent starts and ends.

        A relative clause links back to its noun, so only words on the dependent's side count.
        """
        if link.dependent > link.head:
            words = self.descendants(link.dependent, lambda word: word > link.head)
        else:
            words = self.descendants(link.dependent, lambda word: word < link.head)
        return min(words), max(words) + 1

    def direction(self, link: Link, other_head: int) -> Direction | None:
        """Return where another head lies, seen from a link's own."""

        def is_outside_phrase(word: int) -> bool:
            return word != link.dependent

        if link.head in self.descendants(other_head, is_outside_phrase):
            return Direction.HIGH
        if other_head in self.descendants(link.head, is_outside_phrase):
            return Direction.LOW
        return None

    def is_noun(self, word: int) -> bool:
        """Return whether a word's links show it to be a noun. A graph has no tags to go by."""
        if any(not link.roles.isdisjoint(("np", "name")) for link in self.above.get(word, ())):
            return True
        return any("premodifier" in link.roles for link in self.below.get(word, ()))

    def is_verb(self, word: int) -> bool:
        """Return whether a word takes arguments, and is no noun."""
        links = self.below.get(word, ())
        takes_arguments = any(not link.roles.isdisjoint(("core", "unique")) for link in links)
        return takes_arguments and not self.is_noun(word)

    def are_coordinated(self, one: int, other: int) -> bool:
        """Return whether one of two words is a conjunct of the other."""
        links = (*self.below.get(one, ()), *self.below.get(other, ()))
        return any("conjunct" in link.roles and link.dependent in (one, other) for link in links)

    def is_genitive_of(self, low: int, high: int) -> bool:
        """Return whether a chain of genitives leads from one noun up to another."""
        return is_genitive_of(low, high, self._noun_attachments, self.scheme.genitive_words)

    def _noun_attachments(self, word: int) -> Iterator[NounAttachment]:
        """Yield each way in which a word is attached, directly or through a marker above it."""
        cases = [self.words[k.dependent] for k in self.below.get(word, ()) if "case" in k.roles]
        for link in self.above.get(word, ()):
            is_possessor = "genitive" in link.roles and "case" not in link.roles
            yield NounAttachment(link.head, cases, is_possessor)
            # The head may be "of" or "'s", which stands between the two nouns.
            for upper in self.above.get(link.head, ()):
                is_particle = "genitive" in upper.roles and "case" in upper.roles
                yield NounAttachment(upper.head, [self.words[link.head]], is_particle)


# What a system's link may share with the gold link that it replaces, the surest sign first.
PAIRING_KEYS: list[Callable[[Link], Hashable]] = [
    lambda link: frozenset(link.ends),
    lambda link: (link.dependent, link.label),
    lambda link: (link.head, link.label),
    lambda link: link.dependent,
]


def join_links(wrong: Sequence[Link], causes: Causes[Hashable]) -> None:
    """Join each wrong gold link to the system's in its place, and pairs that confuse two words."""
    unpaired = set(wrong)
    first_to_confuse: dict[tuple[int, int], Link] = {}
    for key in PAIRING_KEYS:
        candidates: dict[Hashable, list[Link]] = {}
        for link in wrong:
            if link in unpaired and not link.in_gold:
                candidates.setdefault(key(link), []).append(link)
        for link in wrong:
            if link.in_gold and link in unpaired and candidates.get(key(link)):
                replacement = candidates[key(link)].pop(0)
                causes.join(link, replacement)
                unpaired -= {link, replacement}
                for right_word, wrong_word in zip(link.ends, replacement.ends):
                    if right_word != wrong_word:
                        first = first_to_confuse.setdefault((right_word, wrong_word), link)
                        causes.join(link, first)
    # A link with no partner follows from an error on its head, or else on its dependent.
    owners = {link.dependent: link for link in reversed(wrong) if link not in unpaired}
    for link in wrong:
        if link in unpaired:
            causes.join(link, owners.get(link.head) or owners.setdefault(link.dependent, link))
