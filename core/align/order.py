"""Puts a system's sentences into gold's order, by their ids and their text."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from misparse.core.align.spelling import spelling
from misparse.core.model import Sentence, is_blank

NEAR = 5  # sentences by which a repeated one may be off its expected place
SAMPLE = 2_000  # gold sentences by which another order is told from other text


class Mark(NamedTuple):
    """What a sentence can be known by."""

    text: str | None
    id: str | None

    @property
    def caseless(self) -> str | None:
        return self.text and self.text.casefold()


def mark_of(sentence: Sentence) -> Mark:
    standoff = sentence.standoff
    words = standoff.words if standoff else sentence.tokens()
    is_whole = not standoff or (standoff.indexed and not any(map(is_blank, words)))
    return Mark("".join(map(spelling, words)) * is_whole or None, sentence.sent_id)


def keys_of(sentence: Sentence) -> set[str]:
    """Files number their sentences afresh, so a number counts only where there is no text."""
    mark = mark_of(sentence)
    text, id = mark.caseless, mark.id
    return {key for key in (text, None if text and (id or "").isdecimal() else id) if key}


def have_sentences_in_common(gold: Iterable[Sentence], system: Iterable[Sentence]) -> bool:
    """Whether a fifth of gold's first sentences are anywhere in the system's file."""
    sample = [keys_of(sentence) for sentence in islice(gold, SAMPLE)]
    wanted, found = set().union(*sample), 0
    for sentence in system:
        if shared := keys_of(sentence) & wanted:
            wanted -= shared
            if 5 * (found := found + 1) > len(sample):
                return True
    return False


def gold_order(golds: list[Mark], systems: list[Mark]) -> list[int]:
    """The system's sentences, by index. One that gold lacks stays behind its predecessor."""
    places: dict[int, int] = {}
    free = set(range(len(golds)))

    def candidates(*fields: str) -> Iterator[tuple[int, list[int]]]:
        key = attrgetter(*fields)
        index: dict[object, list[int]] = {}
        for g in sorted(free):
            index.setdefault(key(golds[g]), []).append(g)
        for s, mark in enumerate(systems):
            if s not in places and all(getattr(mark, f) for f in fields) and key(mark) in index:
                yield s, index[key(mark)]

    def put(s: int, g: int) -> None:
        if g in free:
            places[s] = g
            free.remove(g)

    for fields in (["text", "id"], ["text"], ["caseless"], ["id"]):
        agreeing = [golds[g].id == systems[s].id for s, g in places.items()]
        if fields != ["id"] or sum(agreeing) >= 0.9 * len(agreeing):
            for s, options in candidates(*fields):
                if len(options) == 1:
                    put(s, options[0])
    # A repeated sentence goes where its neighbours lead, or else to any place that is left.
    for s, mark in enumerate(systems):
        if s not in places and mark.text:
            lead = next((places[s - n] for n in range(1, NEAR) if s - n in places), -1)
            near = (g for g in range(lead + 1, lead + NEAR) if g in free)
            put(s, next((g for g in near if golds[g].text == mark.text), -1))
    leaders = set(places)
    for s, options in chain(candidates("text"), candidates("caseless")):
        put(s, options.pop(0) if options else -1)
    order, lead = [], -1
    for s in range(len(systems)):
        lead = places[s] if s in leaders else lead
        order.append((places.get(s, lead), s))
    return [s for _, s in sorted(order)]
