"""Lays two tokenisations out on one line of characters, and pairs the words that coincide."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

lazy from rapidfuzz.distance import Indel, LCSseq

from misparse.core.model.items import NOWHERE
from misparse.core.model.sentence import Sentence
from misparse.core.model.spelling import characters, loose_spelling

Extent = tuple[int, int]  # of characters


class Placed(NamedTuple):
    """A word with its token's extent."""

    start: int
    end: int
    form: str
    in_multiword: bool


def lay_out(gold: list[str], system: list[str]) -> tuple[list[Extent], list[Extent]]:
    """Each token's extent. Characters that only one side has get a stretch of their own."""
    if characters(gold) == characters(system):
        return (
            end_to_end((characters([token]) for token in gold), 0),
            end_to_end((characters([token]) for token in system), 0),
        )
    gold_extents: list[Extent] = []
    system_extents: list[Extent] = []
    offset = 0
    spelt = [list(map(loose_spelling, tokens)) for tokens in (gold, system)]
    for golds, systems in stretches(*spelt):
        if "".join(golds) == "".join(systems):
            laid = end_to_end(golds, offset), end_to_end(systems, offset)
        elif len(golds) == len(systems):  # word for word, such as UNK for a rare one
            laid = end_to_end(golds, offset), end_to_end(golds, offset)
        else:
            laid = interleave(golds, systems, offset)
        gold_extents += laid[0]
        system_extents += laid[1]
        offset = max(extents[-1][1] if extents else offset for extents in laid)
    return gold_extents, system_extents


def end_to_end(tokens: Iterable[str], offset: int) -> list[Extent]:
    return list(pairwise(accumulate(map(len, tokens), initial=offset)))


def stretches(gold: list[str], system: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Runs of equal tokens, and what lies between them.

    Tokens go first because an alignment of characters is free to take "the" out of "theory".
    """
    if "".join(gold) == "".join(system):
        yield gold, system
        return
    g = s = 0
    for gold_start, start, size in [*equal_runs(gold, system), (len(gold), len(system), 0)]:
        yield gold[g:gold_start], system[s:start]
        g, s = gold_start + size, start + size
        yield gold[gold_start:g], system[start:s]


def equal_runs(gold: list[str], system: list[str]) -> list[tuple[int, int, int]]:
    """A longest common subsequence in few runs: each one's start on both sides, and its size.

    In "the cat saw the dog", the system's "the dog" is not to take the first "the".
    """
    runs: list[tuple[int, int, int]] = []
    for g, s, size in Indel.opcodes(gold, system).as_matching_blocks()[:-1]:
        while runs:
            last_g, last_s, last = runs[-1]
            if gold[g - last : g] == system[s - last : s]:  # the last run can join this one
                g, s = g - last, s - last
            elif gold[last_g : last_g + last + size] == system[last_s : last_s + last + size]:
                g, s = last_g, last_s
            else:
                break
            size += last
            runs.pop()
        runs.append((g, s, size))
    return runs


def interleave(
    gold: list[str], system: list[str], offset: int
) -> tuple[list[Extent], list[Extent]]:
    """Extents in the shortest text that holds the characters of both sides."""
    gold_places: list[int] = []
    system_places: list[int] = []
    for edit in Indel.opcodes("".join(gold), "".join(system)):
        gold_size, system_size = edit.src_end - edit.src_start, edit.dest_end - edit.dest_start
        gold_places += range(offset, offset + gold_size)
        system_places += range(offset, offset + system_size)
        offset += max(gold_size, system_size)

    def extents(tokens: list[str], places: list[int]) -> list[Extent]:
        return [(places[start], places[end - 1] + 1) for start, end in end_to_end(tokens, 0)]

    return extents(gold, gold_places), extents(system, system_places)


def place(sentences: Sequence[Sentence], extents: Iterable[Extent]) -> list[Placed]:
    """The words of some sentences, given the extents of their tokens."""
    tokens = iter(extents)
    placed = []
    for sentence in sentences:
        multiword_ends = {start: end for _, start, end in sentence.multiwords}
        multiword_end = 0
        for number, word in enumerate(sentence.words):
            if number >= multiword_end:
                start, end = next(tokens)
                multiword_end = multiword_ends.get(number, 0)
            placed.append(Placed(start, end, word, number < multiword_end))
    return placed


def match_words(gold: list[Placed], system: list[Placed]) -> list[int]:
    """Each system word's gold word, by the rules of the CoNLL 2018 shared task."""
    to_gold = [NOWHERE] * len(system)
    g = s = 0
    while g < len(gold) and s < len(system):
        one, other = gold[g], system[s]
        if one.in_multiword or other.in_multiword:
            golds, systems = multiword_span(gold, system, g, s)
            forms = [[comparable(w) for w in gold[golds.start : golds.stop]]]
            forms.append([comparable(w) for w in system[systems.start : systems.stop]])
            for in_gold, in_system in common_subsequence(*forms):
                to_gold[systems[in_system]] = golds[in_gold]
            g, s = golds.stop, systems.stop
        elif one.start == other.start and one.end == other.end:
            to_gold[s] = g
            g, s = g + 1, s + 1
        elif one.start <= other.start:
            g += 1
        else:
            s += 1
    return to_gold


def comparable(word: Placed) -> str:
    return (word.form if word.in_multiword else characters([word.form])).lower()


def multiword_span(gold: list[Placed], system: list[Placed], g: int, s: int) -> tuple[range, range]:
    """The words in the least stretch of text from which no multiword token sticks out."""
    if gold[g].in_multiword:
        end = gold[g].end
        s += not system[s].in_multiword and system[s].start < gold[g].start
    else:
        end = system[s].end
        g += gold[g].start < system[s].start
    first_gold, first_system = g, s

    def inside(words: list[Placed], number: int) -> bool:
        if number == len(words):
            return False
        word = words[number]
        return word.start < end if word.in_multiword else word.end <= end

    while inside(gold, g) or inside(system, s):
        if g < len(gold) and (s == len(system) or gold[g].start <= system[s].start):
            word, g = gold[g], g + 1
        else:
            word, s = system[s], s + 1
        if word.in_multiword:
            end = max(end, word.end)
    return range(first_gold, g), range(first_system, s)


def common_subsequence(gold: list[str], system: list[str]) -> Iterator[tuple[int, int]]:
    """Positions of a longest common subsequence, with ties broken as the UD scorer breaks them."""
    if gold == system:
        yield from enumerate(range(len(gold)))
        return
    g = s = 0
    while g < len(gold) and s < len(system):
        if gold[g] == system[s]:
            yield g, s
            g, s = g + 1, s + 1
        elif LCSseq.similarity(gold[g + 1 :], system[s:]) == LCSseq.similarity(
            gold[g:], system[s:]
        ):
            g += 1
        else:
            s += 1
