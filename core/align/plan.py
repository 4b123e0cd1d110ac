"""Turns matches of characters into a plan: which system sentences go with which gold ones."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from misparse.core.align.candidates import PHRASE, SEARCHED
from misparse.core.align.marks import Leftover, Mark, for_withheld_text, for_wordless
from misparse.core.align.method import match_texts
from misparse.core.align.running_text import Match, Matching, RunningText
from misparse.core.align.similar import SHORT


class Part(NamedTuple):
    """A system sentence by its index, or some of its tokens."""

    sentence: int
    tokens: tuple[int, int] | None = None


class Link(NamedTuple):
    """Gold sentences in a row, and the system's text for them. Either may be empty."""

    gold: range
    system: list[Part]


class Plan(NamedTuple):
    links: list[Link]  # in gold's order
    further_parses: list[int]  # the system's sentences that are second or later in a k-best list
    is_reordered: bool
    leftovers: tuple[list[Leftover], list[Leftover]]  # gold's, and the system's


class Placed(NamedTuple):
    """A part with the first and last characters of gold that it matches."""

    first: int
    last: int
    part: Part


def make_plan(gold: list[Mark], system: list[Mark], reorder: bool, has_words: bool = True) -> Plan:
    """Align two files. Without `reorder`, what is out of order stays unpaired."""
    prepare = for_withheld_text if has_words else for_wordless
    matching = match_texts(*prepare(gold, system))
    matches = substantial(matching)
    if not reorder:
        matches = longest_in_order(matches)
    placed = parts_by_sentence(matching, matches)
    further_parses = choose_parses(matching, placed) if has_words else []
    in_system_order = [part for number in sorted(placed) for part in placed[number]]
    in_gold_order = sorted(in_system_order)
    links = paired_links(matching, in_gold_order)
    unplaced = sorted(set(range(len(system))) - set(placed) - set(further_parses))
    links = with_unpaired(links, unplaced, gold, system)
    left = leftovers(matching.gold, gold, repeats=True), leftovers(matching.system, system, False)
    return Plan(links, further_parses, in_gold_order != in_system_order, left)


def substantial(matching: Matching) -> list[Match]:
    """The matches in the system's order, but for a word or two of an otherwise strange sentence."""
    gold, system = matching.gold, matching.system
    matched = Counter[int]()
    for match in matching.matches:
        matched[system.sentence_at(match.system_start)] += match.size
    slight = {
        number
        for number, size in matched.items()
        if size < 2 * SHORT and 2 * size < len(system[system.sentence(number)])
    }
    if slight and len(slight) * len(gold.text) <= SEARCHED:
        gold_texts = {mark.text for mark in gold.marks}
        slight = {
            number
            for number in slight
            if system.marks[number].text in gold_texts or not has_repeated_rest(matching, number)
        }
    kept = (m for m in matching.matches if system.sentence_at(m.system_start) not in slight)
    return sorted(kept, key=lambda match: match.system_start)


def has_repeated_rest(matching: Matching, number: int) -> bool:
    """Whether the free text of a system sentence is free only because it is a second copy."""
    gold, system = matching.gold, matching.system
    return all(
        matching.is_copy(rest) or system[rest][:PHRASE] in gold.text
        for rest in system.regions(*system.sentence(number))
    )


def leftovers(side: RunningText, marks: list[Mark], repeats: bool) -> list[Leftover]:
    return [
        Leftover(marks[side.sentence_at(stretch[0])])
        if side.is_sentence(stretch)
        else Leftover(side.mark(stretch), is_whole=False)
        for stretch in side.stretches(repeats)
    ]


def have_text_in_common(gold: list[Leftover], system: list[Leftover], has_words: bool) -> bool:
    """Whether some leftovers would be paired, had they been aligned together."""
    marks = [each.mark for each in gold], [each.mark for each in system]
    if not has_words:
        marks = for_wordless(*marks)
    matching = match_texts(*marks)
    return any(
        match.size >= SHORT
        or gold[matching.gold.sentence_at(match.gold_start)].is_whole
        or system[matching.system.sentence_at(match.system_start)].is_whole
        for match in substantial(matching)
    )


def longest_in_order(matches: list[Match]) -> list[Match]:
    """The most matches that are in gold's order too: a longest increasing subsequence."""
    ends: list[Match] = []  # of the best subsequence of each length
    previous: dict[Match, Match | None] = {}
    for match in matches:
        length = bisect_left(ends, match)
        previous[match] = ends[length - 1] if length else None
        ends[length : length + 1] = [match]
    kept = []
    last = ends[-1] if ends else None
    while last:
        kept.append(last)
        last = previous[last]
    return kept[::-1]


def parts_by_sentence(matching: Matching, matches: list[Match]) -> dict[int, list[Placed]]:
    """Each matched system sentence, cut wherever it jumps to another place in gold."""
    gold, system = matching.gold, matching.system

    def continues(one: Match, other: Match) -> bool:
        return (
            one.gold_end <= other.gold_start
            and gold.sentence_at(other.gold_start) - gold.sentence_at(one.gold_start) <= 1
            and gold.is_free(one.gold_end, other.gold_start)
        )

    placed = {}
    for number, group in groupby(matches, lambda match: system.sentence_at(match.system_start)):
        own = list(group)
        runs = [[own[0]]]
        for one, other in pairwise(own):
            if continues(one, other):
                runs[-1].append(other)
            else:
                runs.append([other])
        if len(runs) == 1:
            placed[number] = [Placed(own[0].gold_start, own[-1].gold_end - 1, Part(number))]
            continue
        edges = system.token_edges(number)
        cuts = [0, *(bisect_left(edges, run[0].system_start) for run in runs[1:]), len(edges) - 1]
        placed[number] = [
            Placed(run[0].gold_start, run[-1].gold_end - 1, Part(number, (start, end)))
            for run, (start, end) in zip(runs, pairwise(cuts))
            if start < end
        ]
    return placed


def choose_parses(matching: Matching, placed: dict[int, list[Placed]]) -> list[int]:
    """Where the system has more copies of a sentence in a row than gold, place each list's first.

    Returns the others.
    """
    marks, repeats = matching.system.marks, matching.system.repeats

    def has_gold_id(number: int) -> bool:
        """Whether it is the first parse with the id of its gold sentence."""
        gold = matching.gold.marks[matching.gold.sentence_at(placed[number][0].first)]
        is_first = number not in repeats or marks[number - 1].id != marks[number].id
        return gold.id is not None and gold.id == marks[number].id and is_first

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
            chosen = list(copies[:: len(copies) // len(chosen)][: len(chosen)])
            for number, parts in zip(chosen, places):
                placed[number] = [
                    each._replace(part=each.part._replace(sentence=number)) for each in parts
                ]
        further += sorted(set(copies) - set(chosen))
    return further


def paired_links(matching: Matching, placed: list[Placed]) -> list[Link]:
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
    paired: list[Link], unplaced: list[int], gold: list[Mark], system: list[Mark]
) -> list[Link]:
    """Add the sentences that have no partner. A failed parse stands for a gold one beside it."""
    starting = {link.gold.start: link for link in paired}
    missing = set(range(len(gold))).difference(*(link.gold for link in paired))
    by_id = {gold[number].id: number for number in missing if gold[number].id}
    strays: dict[int, list[Link]] = defaultdict(list)  # by the gold sentence that they precede
    for number, places in expected_places(paired, unplaced, len(gold)):
        mark = system[number]
        if mark.id and mark.id in by_id and not mark.id.isdecimal():
            places.insert(0, by_id[mark.id])
        place = next((place for place in places if place in missing), None)
        if not mark.tokens and place is not None:
            missing.remove(place)
            starting[place] = Link(range(place, place + 1), [Part(number)])
        else:
            strays[places[-1]].append(Link(range(0), [Part(number)]))
    links = []
    for number in range(len(gold) + 1):
        links += strays.get(number, [])
        if number in starting:
            links.append(starting[number])
        elif number in missing:
            links.append(Link(range(number, number + 1), []))
    return links


def expected_places(
    paired: list[Link], unplaced: list[int], golds: int
) -> Iterator[tuple[int, list[int]]]:
    """Each unplaced sentence, with the gold sentences at which its neighbours suggest that it is.

    The last of these is always where the gap after its predecessor starts.
    """
    linked = {part.sentence: link.gold for link in paired for part in link.system}
    numbers = sorted(linked)
    for following, group in groupby(unplaced, lambda number: bisect_left(numbers, number)):
        run = list(group)
        start = linked[numbers[following - 1]].stop if following else 0
        stop = linked[numbers[following]].start if following < len(numbers) else golds
        for step, number in enumerate(run):
            yield number, [start + step, stop - len(run) + step, start]
