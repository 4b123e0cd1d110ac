"""Turns matches of characters into a plan: which system sentences go with which gold ones."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from misparse.core.align.candidates import PHRASE, SEARCHED
from misparse.core.align.links import Link, Part
from misparse.core.align.method import match_texts
from misparse.core.align.running_text import Match, RunningText, TextMatching
from misparse.core.align.sentence_text import (
    Leftover,
    SentenceText,
    for_withheld_text,
    for_wordless,
)
from misparse.core.align.similar import SHORT


class Plan(NamedTuple):
    """How the sentences of two files, or of a stretch of them, go together."""

    links: list[Link]  # in gold's order
    further_parses: list[int]  # the system's sentences that are second or later in a k-best list
    is_reordered: bool
    gold_leftovers: list[Leftover]
    system_leftovers: list[Leftover]


class PlacedPart(NamedTuple):
    """A part with the first and last characters of gold that it matches."""

    first: int
    last: int
    part: Part


def make_plan(
    gold: list[SentenceText], system: list[SentenceText], may_reorder: bool, has_words: bool = True
) -> Plan:
    """Align two files. Without `may_reorder`, what is out of order stays unpaired."""
    prepare = for_withheld_text if has_words else for_wordless
    matching = match_texts(*prepare(gold, system))
    matches = substantial_matches(matching)
    gold_leftovers = leftovers(matching.gold, gold, repeats=True)
    system_leftovers = leftovers(matching.system, system, repeats=False)
    # A match that is too slight here may be borne out by the rest of the files.
    for match in sorted(set(matching.matches).difference(matches)):
        gold_leftovers.append(Leftover(matching.gold.as_sentence(match.in_gold)))
        system_leftovers.append(Leftover(matching.system.as_sentence(match.in_system)))
    if not may_reorder:
        matches = longest_in_order(matches)
    placed = parts_by_sentence(matching, matches)
    further_parses = choose_parses(matching, placed) if has_words else []
    in_system_order = [part for number in sorted(placed) for part in placed[number]]
    in_gold_order = sorted(in_system_order)
    links = paired_links(matching, in_gold_order)
    unplaced = sorted(set(range(len(system))) - set(placed) - set(further_parses))
    links = with_unpaired(links, unplaced, gold, system)
    is_reordered = in_gold_order != in_system_order
    return Plan(links, further_parses, is_reordered, gold_leftovers, system_leftovers)


def substantial_matches(matching: TextMatching) -> list[Match]:
    """Return the matches in the system's order, without those that are probably chance.

    Those are the matches of only a word or two in a sentence that gold otherwise lacks.
    """
    gold, system = matching.gold, matching.system
    matches = sorted(matching.matches, key=lambda match: match.system_start)
    numbers = [system.sentence_at(match.system_start) for match in matches]
    matched: dict[int, int] = defaultdict(int)  # characters, by system sentence
    for number, match in zip(numbers, matches):
        matched[number] += match.size
    slight = {
        number
        for number, size in matched.items()
        if size < 2 * SHORT and 2 * size < len(system.texts[number])
    }
    if slight and len(slight) * len(gold.text) <= SEARCHED:
        gold_texts = set(gold.texts)
        slight = {
            number
            for number in slight
            if system.texts[number] in gold_texts or not has_repeated_rest(matching, number)
        }
    return [match for number, match in zip(numbers, matches) if number not in slight]


def has_repeated_rest(matching: TextMatching, number: int) -> bool:
    """Return whether the rest of a system sentence is free only because it is a second copy."""
    gold, system = matching.gold, matching.system
    return all(
        matching.is_copy(rest) or system[rest][:PHRASE] in gold.text
        for rest in system.regions(*system.extent(number))
    )


def leftovers(side: RunningText, sentences: list[SentenceText], repeats: bool) -> list[Leftover]:
    """Return the text of one side that has no match, with or without repeated sentences."""
    return [
        Leftover(sentences[side.sentence_at(stretch[0])])
        if side.is_sentence(stretch)
        else Leftover(side.as_sentence(stretch), is_whole=False)
        for stretch in side.stretches(repeats)
    ]


def have_text_in_common(gold: list[Leftover], system: list[Leftover], has_words: bool) -> bool:
    """Return whether some leftovers would be paired, had they been aligned together."""
    pair = [leftover.sentence for leftover in gold], [leftover.sentence for leftover in system]
    if not has_words:
        pair = for_wordless(*pair)
    matching = match_texts(*pair)
    return any(
        match.size >= SHORT
        or gold[matching.gold.sentence_at(match.gold_start)].is_whole
        or system[matching.system.sentence_at(match.system_start)].is_whole
        for match in substantial_matches(matching)
    )


def longest_in_order(matches: list[Match]) -> list[Match]:
    """Return the most matches that are in gold's order too: a longest increasing subsequence."""
    ends: list[Match] = []  # of the best subsequence of each length
    previous: dict[Match, Match | None] = {}
    for match in matches:
        length = bisect_left(ends, match)
        previous[match] = ends[length - 1] if length else None
        if length < len(ends):
            ends[length] = match
        else:
            ends.append(match)
    kept = []
    last = ends[-1] if ends else None
    while last:
        kept.append(last)
        last = previous[last]
    return kept[::-1]


def parts_by_sentence(matching: TextMatching, matches: list[Match]) -> dict[int, list[PlacedPart]]:
    """Return each matched system sentence, cut wherever it jumps to another place in gold."""
    gold, system = matching.gold, matching.system

    def continues(one: Match, other: Match) -> bool:
        """Return whether, in gold, nothing that is matched stands between two matches."""
        return (
            one.gold_end <= other.gold_start
            and gold.sentence_at(other.gold_start) - gold.sentence_at(one.gold_start) <= 1
            and gold.is_free(one.gold_end, other.gold_start)
        )

    placed = {}
    for number, group in groupby(matches, lambda match: system.sentence_at(match.system_start)):
        in_sentence = list(group)
        runs = [[in_sentence[0]]]
        for one, other in pairwise(in_sentence):
            if continues(one, other):
                runs[-1].append(other)
            else:
                runs.append([other])
        if len(runs) == 1:
            placed[number] = [
                PlacedPart(in_sentence[0].gold_start, in_sentence[-1].gold_end - 1, Part(number))
            ]
            continue
        edges = system.token_edges(number)
        cuts = [0, *(bisect_left(edges, run[0].system_start) for run in runs[1:]), len(edges) - 1]
        placed[number] = [
            PlacedPart(run[0].gold_start, run[-1].gold_end - 1, Part(number, (start, end)))
            for run, (start, end) in zip(runs, pairwise(cuts))
            if start < end
        ]
    return placed


def choose_parses(matching: TextMatching, placed: dict[int, list[PlacedPart]]) -> list[int]:
    """Place the first parse of each k-best list, and return the others.

    There is such a list where the system has more copies of a sentence in a row than gold.
    """
    sentences, repeats = matching.system.sentences, matching.system.repeats

    def has_gold_id(number: int) -> bool:
        """Return whether a sentence is the first parse with the id of its gold sentence."""
        gold = matching.gold.sentences[matching.gold.sentence_at(placed[number][0].first)]
        is_first = number not in repeats or sentences[number - 1].id != sentences[number].id
        return gold.id is not None and gold.id == sentences[number].id and is_first

    further = []
    for first in sorted(number - 1 for number in repeats if number - 1 not in repeats):
        end = first + 1
        while end in repeats:
            end += 1
        copies = range(first, end)
        chosen = [number for number in copies if number in placed]
        if not chosen:
            chosen = [first]  # it is unpaired, but only once
        elif not all(has_gold_id(number) for number in chosen):
            places = [placed.pop(number) for number in chosen]
            list_length = len(copies) // len(chosen)
            chosen = [first + step * list_length for step in range(len(chosen))]
            for number, parts in zip(chosen, places):
                placed[number] = [
                    each._replace(part=each.part._replace(sentence=number)) for each in parts
                ]
        further += sorted(set(copies) - set(chosen))
    return further


def paired_links(matching: TextMatching, placed: list[PlacedPart]) -> list[Link]:
    """Join the parts that share a gold sentence."""
    links: list[Link] = []
    for first, last, part in placed:
        start, stop = matching.gold.sentence_at(first), matching.gold.sentence_at(last) + 1
        if links and start < links[-1].gold.stop:
            links[-1].system.append(part)
            links[-1] = Link(range(links[-1].gold.start, stop), links[-1].system)
        else:
            links.append(Link(range(start, stop), [part]))
    return links


def with_unpaired(
    paired: list[Link], unplaced: list[int], gold: list[SentenceText], system: list[SentenceText]
) -> list[Link]:
    """Add the sentences that have no partner. A failed parse stands for a gold one beside it."""
    starting = {link.gold.start: link for link in paired}
    missing = set(range(len(gold))).difference(*(link.gold for link in paired))
    by_id = {gold[number].id: number for number in missing if gold[number].id}
    unpaired: dict[int, list[Link]] = defaultdict(list)  # by the gold sentence that they precede
    for number, places in expected_places(paired, unplaced, len(gold)):
        sentence = system[number]
        if sentence.id and sentence.id in by_id and not sentence.id.isdecimal():
            places.insert(0, by_id[sentence.id])
        place = next((place for place in places if place in missing), None)
        if not sentence.tokens and place is not None:
            missing.remove(place)
            starting[place] = Link(range(place, place + 1), [Part(number)])
        else:
            unpaired[places[-1]].append(Link(range(0), [Part(number)]))
    links = []
    for number in range(len(gold) + 1):
        links += unpaired.get(number, [])
        if number in starting:
            links.append(starting[number])
        elif number in missing:
            links.append(Link(range(number, number + 1), []))
    return links


def expected_places(
    paired: list[Link], unplaced: list[int], gold_count: int
) -> Iterator[tuple[int, list[int]]]:
    """Yield each unplaced sentence, with the gold sentences that its neighbours suggest for it.

    The last of these is always where the gap after its predecessor starts.
    """
    linked = {part.sentence: link.gold for link in paired for part in link.system}
    numbers = sorted(linked)
    for following, group in groupby(unplaced, lambda number: bisect_left(numbers, number)):
        run = list(group)
        start = linked[numbers[following - 1]].stop if following else 0
        stop = linked[numbers[following]].start if following < len(numbers) else gold_count
        for step, number in enumerate(run):
            yield number, [start + step, stop - len(run) + step, start]
