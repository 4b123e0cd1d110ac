"""Lays two tokenisations out on one line of characters, and pairs the words that coincide."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

lazy from rapidfuzz.distance import Indel, LCSseq

from misparse.core.align.pairs import Extent
from misparse.core.model.items import NOWHERE
from misparse.core.model.sentence import Sentence
from misparse.core.model.spelling import characters, loose_spelling


class PlacedWord(NamedTuple):
    """A word with its token's extent."""

    start: int
    end: int
    form: str
    in_multiword: bool


def lay_out(gold: list[str], system: list[str]) -> tuple[list[Extent], list[Extent]]:
    """Return each token's extent. Characters that only one side has get a stretch of their own."""
    if characters(gold) == characters(system):
        return end_to_end(without_spaces(gold), 0), end_to_end(without_spaces(system), 0)
    gold_extents: list[Extent] = []
    system_extents: list[Extent] = []
    offset = 0
    gold, system = list(map(loose_spelling, gold)), list(map(loose_spelling, system))
    for golds, systems in stretches(gold, system):
        if "".join(golds) == "".join(systems):
            in_gold, in_system = end_to_end(golds, offset), end_to_end(systems, offset)
        elif len(golds) == len(systems):  # word for word, such as UNK for a rare one
            in_gold, in_system = end_to_end(golds, offset), end_to_end(golds, offset)
        else:
            in_gold, in_system = interleave(golds, systems, offset)
        gold_extents += in_gold
        system_extents += in_system
        offset = max((end for _, end in in_gold + in_system), default=offset)
    return gold_extents, system_extents


def without_spaces(tokens: list[str]) -> list[str]:
    """Return each token's characters. Few tokens have a space, so all are checked at once first."""
    if characters(tokens) == "".join(tokens):
        return tokens
    return [characters([token]) for token in tokens]


def end_to_end(tokens: Iterable[str], offset: int) -> list[Extent]:
    """Return the extents of some tokens that follow each other from an offset."""
    return list(pairwise(accumulate(map(len, tokens), initial=offset)))


def stretches(gold: list[str], system: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Yield by turns the tokens of each side that differ, and a run that is equal.

    Tokens go first because an alignment of characters is free to take "the" out of "theory".
    """
    if "".join(gold) == "".join(system):
        yield gold, system
        return
    gold_at = system_at = 0
    for gold_start, start, size in [*equal_runs(gold, system), (len(gold), len(system), 0)]:
        yield gold[gold_at:gold_start], system[system_at:start]
        gold_at, system_at = gold_start + size, start + size
        yield gold[gold_start:gold_at], system[start:system_at]


def equal_runs(gold: list[str], system: list[str]) -> list[tuple[int, int, int]]:
    """Return a longest common subsequence in few runs, each as its two starts and its size.

    In "the cat saw the dog", the system's "the dog" is not to take the first "the".
    """
    runs: list[tuple[int, int, int]] = []
    for gold_at, system_at, size in Indel.opcodes(gold, system).as_matching_blocks()[:-1]:
        while runs:
            last_in_gold, last_in_system, last = runs[-1]
            if (
                gold[gold_at - last : gold_at] == system[system_at - last : system_at]
            ):  # the last run can join this one
                gold_at, system_at = gold_at - last, system_at - last
            elif (
                gold[last_in_gold : last_in_gold + last + size]
                == system[last_in_system : last_in_system + last + size]
            ):
                gold_at, system_at = last_in_gold, last_in_system
            else:
                break
            size += last
            runs.pop()
        runs.append((gold_at, system_at, size))
    return runs


def interleave(
    gold: list[str], system: list[str], offset: int
) -> tuple[list[Extent], list[Extent]]:
    """Return the tokens' extents in the shortest text that holds the characters of both sides."""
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


def place_words(sentences: Sequence[Sentence], extents: Iterable[Extent]) -> list[PlacedWord]:
    """Return the words of some sentences, given the extents of their tokens."""
    tokens = iter(extents)
    placed = []
    for sentence in sentences:
        multiword_ends = {start: end for _, start, end in sentence.multiwords}
        multiword_end = 0
        for number, word in enumerate(sentence.words):
            if number >= multiword_end:
                start, end = next(tokens)
                multiword_end = multiword_ends.get(number, 0)
            placed.append(PlacedWord(start, end, word, number < multiword_end))
    return placed


def match_words(gold: list[PlacedWord], system: list[PlacedWord]) -> list[int]:
    """Return each system word's gold word, by the rules of the CoNLL 2018 shared task."""
    to_gold = [NOWHERE] * len(system)
    gold_at = system_at = 0
    while gold_at < len(gold) and system_at < len(system):
        one, other = gold[gold_at], system[system_at]
        if one.in_multiword or other.in_multiword:
            golds, systems = multiword_span(gold, system, gold_at, system_at)
            gold_forms = [comparable(gold[word]) for word in golds]
            system_forms = [comparable(system[word]) for word in systems]
            for in_gold, in_system in common_subsequence(gold_forms, system_forms):
                to_gold[systems[in_system]] = golds[in_gold]
            gold_at, system_at = golds.stop, systems.stop
        elif one.start == other.start and one.end == other.end:
            to_gold[system_at] = gold_at
            gold_at, system_at = gold_at + 1, system_at + 1
        elif one.start <= other.start:
            gold_at += 1
        else:
            system_at += 1
    return to_gold


def comparable(word: PlacedWord) -> str:
    """Return a word's form as it is compared within a multiword token."""
    return (word.form if word.in_multiword else characters([word.form])).lower()


def multiword_span(
    gold: list[PlacedWord], system: list[PlacedWord], gold_at: int, system_at: int
) -> tuple[range, range]:
    """Return the words in the shortest stretch of text from which no multiword token sticks out."""
    if gold[gold_at].in_multiword:
        end = gold[gold_at].end
        if not system[system_at].in_multiword and system[system_at].start < gold[gold_at].start:
            system_at += 1
    else:
        end = system[system_at].end
        if gold[gold_at].start < system[system_at].start:
            gold_at += 1
    first_gold, first_system = gold_at, system_at

    def inside(words: list[PlacedWord], number: int) -> bool:
        if number == len(words):
            return False
        word = words[number]
        return word.start < end if word.in_multiword else word.end <= end

    while inside(gold, gold_at) or inside(system, system_at):
        if gold_at < len(gold) and (
            system_at == len(system) or gold[gold_at].start <= system[system_at].start
        ):
            word = gold[gold_at]
            gold_at += 1
        else:
            word = system[system_at]
            system_at += 1
        if word.in_multiword:
            end = max(end, word.end)
    return range(first_gold, gold_at), range(first_system, system_at)


def common_subsequence(gold: list[str], system: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the positions of a longest common subsequence, breaking ties as the UD scorer does."""
    if gold == system:
        yield from enumerate(range(len(gold)))
        return
    gold_at = system_at = 0
    while gold_at < len(gold) and system_at < len(system):
        if gold[gold_at] == system[system_at]:
            yield gold_at, system_at
            gold_at, system_at = gold_at + 1, system_at + 1
            continue
        longest = LCSseq.similarity(gold[gold_at:], system[system_at:])
        if LCSseq.similarity(gold[gold_at + 1 :], system[system_at:]) == longest:
            gold_at += 1
        else:
            system_at += 1
