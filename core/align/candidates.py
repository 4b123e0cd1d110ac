"""Finds points at which gold and system may have the same text. Each has yet to be checked."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, product

lazy from rapidfuzz import fuzz, process
lazy from rapidfuzz.distance import Indel

from misparse.core.align.running_text import Matching, Point, RunningText, Stretch
from misparse.core.align.similar import ALIKE, LONGEST_COMPARED

PHRASE = 12  # characters that are seldom the same by chance
WORD = 3  # characters that a word needs to tell anything
TELLING = 8  # characters that a part of a sentence needs to be sought out of its place
FEW = 3  # occurrences of a text, up to which each is tried with each
WINDOW = 4_000  # sentences that are aligned at once, since that takes the square in memory
NEAR = 30  # sentences on either side of its expected place among which a changed one is sought
SEARCHED = 200_000_000  # characters that may be gone through in search of short leftovers
OCCURRENCES = 100  # of a short leftover, that are tried
COMPARED = 250_000  # pairs of leftovers that may be compared, each with each

Index = dict[str, list[int]]


def index(entries: Iterable[tuple[str, int]]) -> Index:
    offsets: Index = defaultdict(list)
    for key, offset in entries:
        offsets[key].append(offset)
    return offsets


def shared(gold: Index, system: Index, most: int) -> Iterator[Point]:
    """The offsets of each key that neither side has more than `most` times."""
    for key, theirs in system.items():
        ours = gold.get(key)
        if ours and len(ours) <= most and len(theirs) <= most:
            yield from product(ours, theirs)


def by_text(side: RunningText, repeats: bool) -> Index:
    return index((side[stretch], stretch[0]) for stretch in side.stretches(repeats))


def same_id(matching: Matching) -> Iterator[tuple[int, int]]:
    """The sentences, by index, with an id that occurs once on each side."""

    def by_id(side: RunningText) -> Index:
        return index(
            (mark.id, number)
            for number, mark in enumerate(side.marks)
            if mark.id and not (number in side.repeats and mark == side.marks[number - 1])
        )

    return shared(by_id(matching.gold), by_id(matching.system), most=1)


def same_text(matching: Matching) -> Iterator[tuple[int, int]]:
    """The sentences, by index, whose text occurs once on each side, further parses aside."""
    gold, system = matching.sides
    ours = index((text, number) for number, text in enumerate(gold.texts))
    theirs = index((text, n) for n, text in enumerate(system.texts) if n not in system.repeats)
    return shared(ours, theirs, most=1)


def unique_stretches(matching: Matching) -> Iterator[Point]:
    """The starts of the free stretches whose text occurs once on each side."""
    gold, system = by_text(matching.gold, repeats=True), by_text(matching.system, repeats=False)
    return shared(gold, system, most=1)


def rare_phrases(matching: Matching, most: int = FEW) -> list[Point]:
    """The starts of phrases that are rare in the free text of both sides."""

    def by_phrase(side: RunningText) -> Index:
        text = side.text
        offsets: Index = defaultdict(list)
        for start, end in side.stretches(repeats=False):
            for edge in side.token_edges_in(start, end - PHRASE):
                offsets[text[edge : edge + PHRASE]].append(edge)
        return offsets

    ours, theirs = map(by_phrase, matching.sides)
    return one_for_each_passage(matching, shared(ours, theirs, most))


def rare_words(matching: Matching) -> list[Point]:
    """The starts of words, not very short, that are once in the free text of each side."""

    def by_word(side: RunningText) -> Index:
        text = side.text
        return index(
            (text[start:end], start)
            for stretch in side.stretches(repeats=False)
            for start, end in pairwise(side.token_edges_in(*stretch))
            if end - start >= WORD
        )

    ours, theirs = map(by_word, matching.sides)
    return one_for_each_passage(matching, shared(ours, theirs, most=1))


def one_for_each_passage(matching: Matching, points: Iterable[Point]) -> list[Point]:
    """The first of the points that lay two sentences together in the same way."""
    first: dict[tuple[int, int, int], Point] = {}
    gold, system = matching.sides
    for g, s in points:
        first.setdefault((gold.sentence_at(g), system.sentence_at(s), g - s), (g, s))
    return list(first.values())


def beside_matches(matching: Matching) -> Iterator[Point]:
    """The first and the last characters of each gap."""
    for (gold_start, gold_end), (start, end) in matching.gaps():
        yield gold_start, start
        yield gold_end - 1, end - 1


def equal_in_gaps(matching: Matching) -> Iterator[Point]:
    """The equal sentences of each gap, as many as can be paired in order."""
    gold, system = matching.gold, matching.system
    for gold_region, system_region in matching.gaps():
        ours, theirs = gold.stretches_in(gold_region), system.stretches_in(system_region)
        common = {gold[each] for each in ours} & {system[each] for each in theirs}
        ours = [each for each in ours if gold[each] in common]
        theirs = [each for each in theirs if system[each] in common]
        for one, other in in_order([gold[s] for s in ours], [system[s] for s in theirs]):
            yield ours[one][0], theirs[other][0]


def in_order(gold: Sequence[str], system: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The places of a longest common subsequence, found a window at a time."""
    g = s = 0
    while g < len(gold) and s < len(system):
        edits = Indel.opcodes(gold[g : g + WINDOW], system[s : s + WINDOW])
        places = [
            (g + block.a + step, s + block.b + step)
            for block in edits.as_matching_blocks()
            for step in range(block.size)
        ]
        if not places or (g + WINDOW >= len(gold) and s + WINDOW >= len(system)):
            yield from places
            g, s = g + WINDOW, s + WINDOW
        else:  # the later ones may be better paired with what follows the window
            sure = places[: len(places) // 2 + 1]
            yield from sure
            g, s = sure[-1][0] + 1, sure[-1][1] + 1
            if len(sure) < WINDOW // 100:  # so little in common would take too many windows
                g, s = g + WINDOW // 2, s + WINDOW // 2


def equal_leftovers(
    matching: Matching, repeats: bool = False, least: int = TELLING
) -> Iterator[Point]:
    """The starts of equal stretches, wherever they are: the first with the first, and so on.

    One with under `least` characters must be a whole sentence on one side.
    """
    gold, system = matching.gold, matching.system
    in_gold = by_text(gold, repeats=True)
    for text, theirs in by_text(system, repeats).items():
        ours = in_gold.get(text, [])
        is_few = len(ours) <= FEW and len(theirs) <= FEW
        for g, s in product(ours, theirs) if is_few else zip(ours, theirs):
            size = len(text)
            if (
                size >= least
                or gold.is_sentence((g, g + size))
                or system.is_sentence((s, s + size))
            ):
                yield g, s


def contained_leftovers(matching: Matching) -> Iterator[Point]:
    """The places where a free stretch of one side is part of one of the other."""
    gold, system = matching.gold, matching.system
    ours, theirs = gold.stretches(), system.stretches(repeats=False)
    can_count = (len(ours) + len(theirs)) * len(gold.text) <= SEARCHED

    def is_telling(side: RunningText, stretch: Stretch) -> bool:
        """A word that was added to one sentence is not to be found in any other that is missing."""
        if side.is_sentence(stretch) or len(side[stretch]) >= TELLING:
            return True
        return can_count and gold.text.count(side[stretch]) == 1

    yield from occurrences(system, [s for s in theirs if is_telling(system, s)], gold, ours)
    for s, g in occurrences(gold, [g for g in ours if is_telling(gold, g)], system, theirs):
        yield g, s


def occurrences(
    side: RunningText, sought: list[Stretch], other: RunningText, free: list[Stretch]
) -> Iterator[tuple[int, int]]:
    """For each sought stretch, a few offsets at which the other side has it, with its own."""
    free_text = "".join(other[stretch] for stretch in free)
    starts = list(accumulate((end - start for start, end in free), initial=0))
    if len(sought) * len(free_text) > SEARCHED:
        return
    for stretch in sought:
        at = -1
        for _ in range(OCCURRENCES):
            if (at := free_text.find(side[stretch], at + 1)) < 0:
                break
            number = bisect_right(starts, at) - 1
            yield free[number][0] + at - starts[number], stretch[0]


def similar_in_gaps(matching: Matching) -> Iterator[Point]:
    """For each system sentence in a gap, the most similar gold sentence near its place there."""
    gold, system = matching.gold, matching.system
    for gold_region, system_region in matching.gaps():
        ours = gold.stretches_in(gold_region)
        theirs = system.stretches_in(system_region, repeats=False)
        texts = [gold[stretch] for stretch in ours]
        for number, stretch in enumerate(theirs):
            first = max(number * len(ours) // len(theirs) - NEAR, 0)
            best = most_similar(system[stretch], texts[first : first + 2 * NEAR])
            if best is not None:
                yield ours[first + best][0], stretch[0]


def similar_leftovers(matching: Matching) -> Iterator[Point]:
    """For each free stretch of the system, the most similar one of gold, wherever it is."""
    ours, theirs = matching.gold.stretches(), matching.system.stretches(repeats=False)
    if len(ours) * len(theirs) <= COMPARED:
        texts = [matching.gold[stretch] for stretch in ours]
        for stretch in theirs:
            if (best := most_similar(matching.system[stretch], texts)) is not None:
                yield ours[best][0], stretch[0]


def most_similar(text: str, texts: list[str]) -> int | None:
    if len(text) > LONGEST_COMPARED:  # its phrases will have found it
        return None
    best = process.extractOne(text, texts, scorer=fuzz.ratio, score_cutoff=ALIKE)
    return best[2] if best else None
