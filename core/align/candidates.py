"""Finds points at which gold and system may have the same text. Each has yet to be checked."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, product

lazy from rapidfuzz import fuzz, process
lazy from rapidfuzz.distance import Indel

from misparse.core.align.running_text import Point, RunningText, Stretch, TextMatching
from misparse.core.align.similar import ALIKE, LONGEST_COMPARED

PHRASE = 12  # characters that are seldom the same by chance
WORD = 3  # characters that a word needs to be evidence of anything
DISTINCTIVE = 8  # characters that a part of a sentence needs to be sought out of its place
FEW = 3  # occurrences of a text, up to which each is tried with each
WINDOW = 4_000  # sentences that are aligned at once, since memory grows with the square
NEAR = 30  # sentences on either side of its expected place among which a changed one is sought
SEARCHED = 200_000_000  # characters that may be gone through in search of short leftovers
OCCURRENCES = 100  # of a short leftover, that are tried
COMPARED = 250_000  # pairs of leftovers that may be compared, each with each

type Index = dict[str, list[int]]  # where each text occurs


def index(entries: Iterable[tuple[str, int]]) -> Index:
    """Gather the offsets of each key."""
    offsets: Index = defaultdict(list)
    for key, offset in entries:
        offsets[key].append(offset)
    return offsets


def shared(gold: Index, system: Index, most: int) -> Iterator[Point]:
    """Yield the offsets of each key that neither side has more than `most` times."""
    for key, in_system in system.items():
        in_gold = gold.get(key)
        if in_gold and len(in_gold) <= most and len(in_system) <= most:
            yield from product(in_gold, in_system)


def by_text(side: RunningText, repeats: bool) -> Index:
    """Return where the text of each free stretch starts."""
    return index((side[stretch], stretch[0]) for stretch in side.stretches(repeats))


def same_id(matching: TextMatching) -> Iterator[tuple[int, int]]:
    """Yield the sentences, by index, with an id that occurs once on each side."""

    def by_id(side: RunningText) -> Index:
        return index(
            (sentence.id, number)
            for number, sentence in enumerate(side.sentences)
            if sentence.id
            and not (number in side.repeats and sentence == side.sentences[number - 1])
        )

    return shared(by_id(matching.gold), by_id(matching.system), most=1)


def same_text(matching: TextMatching) -> Iterator[tuple[int, int]]:
    """Yield the sentences, by index, whose text occurs once on each side, further parses aside."""
    gold, system = matching.sides
    in_gold = index((text, number) for number, text in enumerate(gold.texts))
    in_system = index((text, n) for n, text in enumerate(system.texts) if n not in system.repeats)
    return shared(in_gold, in_system, most=1)


def unique_stretches(matching: TextMatching) -> Iterator[Point]:
    """Yield the starts of the free stretches whose text occurs once on each side."""
    gold, system = by_text(matching.gold, repeats=True), by_text(matching.system, repeats=False)
    return shared(gold, system, most=1)


def rare_phrases(matching: TextMatching, most: int = FEW) -> list[Point]:
    """Return the starts of phrases that are rare in the free text of both sides."""

    def by_phrase(side: RunningText) -> Index:
        text = side.text
        offsets: Index = defaultdict(list)
        for start, end in side.stretches(repeats=False):
            for edge in side.token_edges_in(start, end - PHRASE):
                offsets[text[edge : edge + PHRASE]].append(edge)
        return offsets

    in_gold, in_system = map(by_phrase, matching.sides)
    return one_for_each_passage(matching, shared(in_gold, in_system, most))


def rare_words(matching: TextMatching) -> list[Point]:
    """Return the starts of words, not very short, that are once in the free text of each side."""

    def by_word(side: RunningText) -> Index:
        text = side.text
        return index(
            (text[start:end], start)
            for stretch in side.stretches(repeats=False)
            for start, end in pairwise(side.token_edges_in(*stretch))
            if end - start >= WORD
        )

    in_gold, in_system = map(by_word, matching.sides)
    return one_for_each_passage(matching, shared(in_gold, in_system, most=1))


def one_for_each_passage(matching: TextMatching, points: Iterable[Point]) -> list[Point]:
    """Keep one of the points that put two sentences side by side at the same offset."""
    first: dict[tuple[int, int, int], Point] = {}
    gold, system = matching.sides
    for gold_at, system_at in points:
        passage = gold.sentence_at(gold_at), system.sentence_at(system_at), gold_at - system_at
        first.setdefault(passage, (gold_at, system_at))
    return list(first.values())


def beside_matches(matching: TextMatching) -> Iterator[Point]:
    """Yield the first and the last characters of each gap."""
    for (gold_start, gold_end), (start, end) in matching.gaps():
        yield gold_start, start
        yield gold_end - 1, end - 1


def equal_in_gaps(matching: TextMatching) -> Iterator[Point]:
    """Yield the equal sentences of each gap, as many as can be paired in order."""
    gold, system = matching.gold, matching.system
    for gold_region, system_region in matching.gaps():
        in_gold, in_system = gold.stretches_in(gold_region), system.stretches_in(system_region)
        common = {gold[each] for each in in_gold} & {system[each] for each in in_system}
        in_gold = [each for each in in_gold if gold[each] in common]
        in_system = [each for each in in_system if system[each] in common]
        gold_texts = [gold[each] for each in in_gold]
        for one, other in in_order(gold_texts, [system[each] for each in in_system]):
            yield in_gold[one][0], in_system[other][0]


def in_order(gold: Sequence[str], system: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Yield the places of a longest common subsequence, found a window at a time."""
    gold_at = system_at = 0
    while gold_at < len(gold) and system_at < len(system):
        edits = Indel.opcodes(
            gold[gold_at : gold_at + WINDOW], system[system_at : system_at + WINDOW]
        )
        places = [
            (gold_at + block.a + step, system_at + block.b + step)
            for block in edits.as_matching_blocks()
            for step in range(block.size)
        ]
        if not places or (gold_at + WINDOW >= len(gold) and system_at + WINDOW >= len(system)):
            yield from places
            gold_at, system_at = gold_at + WINDOW, system_at + WINDOW
        else:  # the later ones may be better paired with what follows the window
            sure = places[: len(places) // 2 + 1]
            yield from sure
            gold_at, system_at = sure[-1][0] + 1, sure[-1][1] + 1
            if len(sure) < WINDOW // 100:  # so little in common would take too many windows
                gold_at, system_at = gold_at + WINDOW // 2, system_at + WINDOW // 2


def equal_leftovers(
    matching: TextMatching, repeats: bool = False, least: int = DISTINCTIVE
) -> Iterator[Point]:
    """Yield the starts of equal stretches anywhere: the first with the first, and so on.

    One with under `least` characters must be a whole sentence on one side.
    """
    gold, system = matching.gold, matching.system
    gold_starts = by_text(gold, repeats=True)
    for text, in_system in by_text(system, repeats).items():
        in_gold = gold_starts.get(text, [])
        is_few = len(in_gold) <= FEW and len(in_system) <= FEW
        points = product(in_gold, in_system) if is_few else zip(in_gold, in_system)
        size = len(text)
        for gold_at, system_at in points:
            if (
                size >= least
                or gold.is_sentence((gold_at, gold_at + size))
                or system.is_sentence((system_at, system_at + size))
            ):
                yield gold_at, system_at


def contained_leftovers(matching: TextMatching) -> Iterator[Point]:
    """Yield the places where a free stretch of one side is part of one of the other."""
    gold, system = matching.gold, matching.system
    in_gold, in_system = gold.stretches(), system.stretches(repeats=False)
    can_count = (len(in_gold) + len(in_system)) * len(gold.text) <= SEARCHED

    def is_distinctive(side: RunningText, stretch: Stretch) -> bool:
        """Return whether a stretch is worth seeking, unlike a common word that was added."""
        if side.is_sentence(stretch) or len(side[stretch]) >= DISTINCTIVE:
            return True
        return can_count and gold.text.count(side[stretch]) == 1

    sought = [stretch for stretch in in_system if is_distinctive(system, stretch)]
    yield from occurrences(system, sought, gold, in_gold)
    sought = [stretch for stretch in in_gold if is_distinctive(gold, stretch)]
    for system_at, gold_at in occurrences(gold, sought, system, in_system):
        yield gold_at, system_at


def occurrences(
    side: RunningText, sought: list[Stretch], other: RunningText, free: list[Stretch]
) -> Iterator[tuple[int, int]]:
    """Yield a few offsets at which the other side has each sought stretch, each with its start."""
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


def similar_in_gaps(matching: TextMatching) -> Iterator[Point]:
    """Yield, for each system sentence in a gap, the most similar gold one near its place."""
    gold, system = matching.gold, matching.system
    for gold_region, system_region in matching.gaps():
        in_gold = gold.stretches_in(gold_region)
        in_system = system.stretches_in(system_region, repeats=False)
        texts = [gold[stretch] for stretch in in_gold]
        for number, stretch in enumerate(in_system):
            first = max(number * len(in_gold) // len(in_system) - NEAR, 0)
            best = most_similar(system[stretch], texts[first : first + 2 * NEAR])
            if best is not None:
                yield in_gold[first + best][0], stretch[0]


def similar_leftovers(matching: TextMatching) -> Iterator[Point]:
    """Yield, for each free stretch of the system, the most similar one anywhere in gold."""
    in_gold, in_system = matching.gold.stretches(), matching.system.stretches(repeats=False)
    if len(in_gold) * len(in_system) <= COMPARED:
        texts = [matching.gold[stretch] for stretch in in_gold]
        for stretch in in_system:
            if (best := most_similar(matching.system[stretch], texts)) is not None:
                yield in_gold[best][0], stretch[0]


def most_similar(text: str, texts: list[str]) -> int | None:
    """Return the index of the text that is most like one, if any is alike."""
    if len(text) > LONGEST_COMPARED:  # its phrases will have found it
        return None
    best = process.extractOne(text, texts, scorer=fuzz.ratio, score_cutoff=ALIKE)
    return best[2] if best else None
