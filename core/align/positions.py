"""Pairs sentences by position, for formats that do not hold the words.

Ids, lengths and the words that the files do name show where one of them lacks a sentence.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from misparse.core.align.marks import mark_of
from misparse.core.align.pairs import Group
from misparse.core.align.sentences import Queue
from misparse.core.formats.standoff import agreement, can_share_length, share_words
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import Note, Unrelated

NEAR = 20  # sentences within which an id is looked for
FAR = 2_000  # the longest run of sentences that a file can lack
RUN = 4  # sentences that must fit in a row where pairing resumes
LOST = 25  # misfits in a row after which the files are taken to be unrelated


def by_position(gold_side: Iterable[Sentence], system_side: Iterable[Sentence]) -> Iterator[Group]:
    gold, system = Queue(gold_side), Queue(system_side)
    misfits = 0
    while (g := gold.peek(0)) and (s := system.peek(0)):
        is_fit = fits(gold.peek(1), system.peek(1)) if s.problem else fits(g, s)
        golds, systems = (0, 0) if is_fit and g.name == s.name else to_skip(gold, system, is_fit)
        yield from (Group([], [sentence]) for sentence in system.take(systems))
        yield from (Group([sentence], []) for sentence in gold.take(golds))
        group = paired(*gold.take(1), *system.take(1))
        misfits = misfits + 1 if group.system[0].problem and s.standoff and not is_fit else 0
        if misfits == LOST:
            cause = f"{LOST} sentences in a row do not fit those of {g.path}, up to this one"
            raise Unrelated(Note(s.path, s.line, cause))
        yield group
    while gold.peek(0) or system.peek(0):
        yield Group(gold.take(bool(gold.ahead)), system.take(bool(system.ahead)))


def between_anchors(groups: Iterable[Group]) -> Iterator[Group]:
    """Keep the pairs that were made by id or text, and pair what is between them by position."""

    def is_anchor(group: Group) -> bool:
        golds, systems = group
        if len(golds) != 1 or len(systems) != 1:
            return False
        ours, theirs = mark_of(golds[0]), mark_of(systems[0])
        is_same = (ours.tokens and ours.tokens == theirs.tokens) or (
            ours.id and ours.id == theirs.id
        )
        return bool(is_same) and not misfit(golds[0], systems[0])

    for are_anchors, run in groupby(groups, is_anchor):
        between = list(run)
        if are_anchors:
            yield from (paired(golds[0], systems[0]) for golds, systems in between)
        else:
            golds = [sentence for group in between for sentence in group.gold]
            yield from by_position(golds, [s for group in between for s in group.system])


def misfit(gold: Sentence, system: Sentence) -> str | None:
    """Why two sentences cannot be the same."""
    if not can_share_length(gold, system):
        ours, theirs = len(gold.words), len(system.words)
        return f"the sentence has {theirs} words where gold has {ours}"
    is_numbered_alike = gold.name and gold.name == system.name and gold.name.isdigit()
    if not is_numbered_alike and agreement(gold, system) < 0.5:
        return "the sentence has other words than gold's"
    return None


def fits(gold: Sentence | None, system: Sentence | None) -> bool:
    if not gold or not system or system.problem:
        return bool(gold) == bool(system)
    if gold.spans and system.spans and gold.tags["sense"] != system.tags["sense"]:
        predicates = {span.anchor for span in gold.spans}
        if predicates.isdisjoint(span.anchor for span in system.spans):
            return False
    return not misfit(gold, system)


def to_skip(gold: Queue, system: Queue, is_fit: bool) -> tuple[int, int]:
    """How many sentences one side has that the other lacks."""

    def resumes(g: int, s: int) -> bool:
        return all(fits(gold.peek(g + n), system.peek(s + n)) for n in range(RUN))

    names_only = is_fit or (resumes(1, 1) and bool(gold.peek(1)))
    if names_only and not (gold.ahead[0].name and system.ahead[0].name):
        return 0, 0
    for distance in range(1, NEAR if names_only else FAR):
        for g, s in ((distance, 0), (0, distance)):
            if (one := gold.peek(g)) and (other := system.peek(s)):
                same_name = one.name and one.name == other.name and fits(one, other)
                if same_name or (not names_only and not other.problem and resumes(g, s)):
                    return g, s
    return 0, 0


def paired(gold: Sentence, system: Sentence) -> Group:
    if system.problem:
        return Group([gold], [system])
    cause = misfit(gold, system)
    if gold.arcs and not (system.arcs or system.heads):
        cause = "the sentence has no dependencies"
    if cause:
        problem = Note(system.path, system.line, cause, "misfit")
        failed = Sentence.broken(system.line, system.source, problem)
        return Group([gold], [replace(failed, standoff=system.standoff, name=system.name)])
    gold, system = share_words(gold, system)
    # Position decides, however the words are spelt.
    if system.words != gold.words or system.multiwords != gold.multiwords:
        system = replace(system, words=gold.words, multiwords=gold.multiwords)
    return Group([gold], [system])
