"""Finds a place at which both gold and system can be cut, since they have the same text there."""

from bisect import bisect_left
from itertools import islice, product
from typing import NamedTuple

from misparse.core.analysis.run.text_buffer import MARGIN, TextBuffer
from misparse.core.model.sentence import Sentence
lazy from misparse.core.align.positions import fits

# Each attempt has how many pieces' worth of gold to take, and how many system sentences to look
# through for each of gold's.
ATTEMPTS = (1, 1.25), (1, 2.5), (4, 2.5)
TRIES = 20  # gold sentences before which a cut is tried, and system sentences for each of them
SAMPLE = 5  # different sentences from which the length of k-best lists is told


class Cut(NamedTuple):
    """The sentences of gold and of the system before which the files are cut."""

    gold: int
    system: int
    is_k_best: bool


def find_cut(gold: TextBuffer, system: TextBuffer) -> Cut | None:
    """Return a cut about a piece's size further on, unless gold ends first or there is none."""
    size = gold.piece_size
    parses = parses_per_sentence(gold, system)
    for pieces, ratio in ATTEMPTS:
        gold_size = pieces * size // parses
        gold.fill(gold_size + size // 8)
        if gold.has_ended:
            return None
        first = bisect_left(gold.starts, gold_size)
        system.fill_sentences((first * ratio + TRIES) * parses, most=8 * pieces * size)
        # Near places go first, since a text that repeats itself also fits further off.
        reaches = TRIES * parses, len(system.starts)
        for reach, index in product(reaches, range(first, first + TRIES)):
            if not (around := gold.around(index)):
                continue
            places = nearest(system, index * parses, reach)
            if around[0].standoff or not system.reader.has_words:
                place = place_by_fit(around, system, places)
            elif parses > 1:
                place = place_between_lists(around, system, places)
            else:
                place = place_by_words(around, system, places)
            if place:
                return Cut(index, place, is_k_best=parses > 1)
    return None


def parses_per_sentence(gold: TextBuffer, system: TextBuffer) -> int:
    """Return roughly how long the system's next k-best lists are, or 1 if it has none."""
    if not (gold.reader.has_words and system.reader.has_words):
        return 1
    in_system = mean_copies(system)
    return max(round(in_system / mean_copies(gold)), 1) if in_system > 1 else 1


def mean_copies(buffer: TextBuffer) -> float:
    """Return how many times in a row, on average, a file has each of its next sentences."""
    buffer.fill(buffer.piece_size)
    lists = list(islice(buffer.copies(range(len(buffer.starts))), SAMPLE))
    return sum(size for _, size in lists) / len(lists) if lists else 1


def nearest(system: TextBuffer, expected: int, reach: int) -> list[int]:
    """Return the system's sentences within reach of one, the nearest first."""
    start = max(expected - reach, MARGIN)
    end = min(expected + reach, len(system.starts) - MARGIN)
    return sorted(range(start, end), key=lambda place: abs(place - expected))


def place_by_fit(gold: list[Sentence], system: TextBuffer, places: list[int]) -> int | None:
    """Return the first place around which the sentences fit gold's, in files without words."""
    for place in places[:TRIES]:
        around = system.around(place)
        if around and all(map(fits, gold, around)):
            return place
    return None


def place_by_words(gold: list[Sentence], system: TextBuffer, places: list[int]) -> int | None:
    """Return the first place around which the system has the words of gold's sentences."""
    following = gold[MARGIN]
    if is_short(following):
        return None
    clues = list(map(longest_word, gold))
    is_withheld = not clues[MARGIN].strip("_")
    if is_withheld:
        if not following.sent_id or following.sent_id.isdecimal():  # it is like all the others
            return None
        clues[MARGIN] = following.sent_id
    # Looking for one word of each sentence is far quicker than reading them.
    for step, clue in enumerate(clues, -MARGIN):
        places = [place for place in places if system.has(place + step, clue)]
    for place in places[:TRIES]:
        around = system.around(place)
        is_same = [each.words for each in around] == [each.words for each in gold]
        if is_same and (not is_withheld or around[MARGIN].sent_id == following.sent_id):
            return place
    return None


def place_between_lists(gold: list[Sentence], system: TextBuffer, places: list[int]) -> int | None:
    """Return the first place around which the system has k-best lists for gold's sentences."""
    preceding, following = gold[MARGIN - 1], gold[MARGIN]
    if is_short(following) or not longest_word(following).strip("_"):
        return None
    for step, clue in ((-1, longest_word(preceding)), (0, longest_word(following))):
        places = [place for place in places if system.has(place + step, clue)]
    for place in places[:TRIES]:
        before = list(islice(system.copies(reversed(range(place))), MARGIN))
        after = list(islice(system.copies(range(place, len(system.starts))), MARGIN))
        if [words for words, _ in [*reversed(before), *after]] == [each.words for each in gold]:
            return place
    return None


def is_short(sentence: Sentence) -> bool:
    """Return whether a sentence is so short that its words may be anywhere."""
    return len(sentence.words) <= 3


def longest_word(sentence: Sentence) -> str:
    return max(sentence.words, key=len)
