"""Pairs sentences by position, for formats that do not hold the words.

Ids, lengths and the words that the files do name show where one of them lacks a sentence.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from misparse.core.align.agreement import Queue
from misparse.core.align.excerpts import origin
from misparse.core.align.pairs import Group
from misparse.core.align.sentence_text import text_of
from misparse.core.formats.standoff import agreement, can_share_length, share_words
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import GraphSentence, SpanSentence
from misparse.core.support.notes import Note, Unrelated

NEAR = 20  # sentences within which an id is looked for
FAR = 2_000  # the longest run of sentences that a file can lack
RUN = 4  # sentences that must fit in a row where pairing resumes
MOST_MISFITS = 25  # misfits in a row after which the files are taken to be unrelated


def by_position(gold_side: Iterable[Sentence], system_side: Iterable[Sentence]) -> Iterator[Group]:
    """Pair the sentences in order, skipping those that one file plainly lacks."""
    gold, system = Queue(gold_side), Queue(system_side)
    misfits = 0
    while (next_gold := gold.peek(0)) and (next_system := system.peek(0)):
        if next_system.problem:  # a failed parse is in its place if the next sentences fit
            is_fit = fits(gold.peek(1), system.peek(1))
        else:
            is_fit = fits(next_gold, next_system)
        if not is_fit or next_gold.name != next_system.name:
            gold_skipped, system_skipped = to_skip(gold, system, is_fit)
            yield from (Group([], [sentence]) for sentence in system.take(system_skipped))
            yield from (Group([sentence], []) for sentence in gold.take(gold_skipped))
        group = paired(gold.ahead.popleft(), system.ahead.popleft())
        if group.system[0].problem and next_system.standoff and not is_fit:
            misfits += 1
        else:
            misfits = 0
        if misfits == MOST_MISFITS:
            cause = f"{MOST_MISFITS} sentences in a row do not fit those of {next_gold.path}"
            raise Unrelated(Note(next_system.path, next_system.line, f"{cause}, up to this one"))
        yield group
    while gold.peek(0):
        yield Group(gold.take(1), [])
    while system.peek(0):
        yield Group([], system.take(1))


def between_anchors(groups: Iterable[Group]) -> Iterator[Group]:
    """Keep the pairs that were made by id or text, and pair what is between them by position."""

    def is_anchor(group: Group) -> bool:
        golds, systems = group
        if len(golds) != 1 or len(systems) != 1:
            return False
        in_gold, in_system = text_of(golds[0]), text_of(systems[0])
        same_words = bool(in_gold.tokens) and in_gold.tokens == in_system.tokens
        same_id = bool(in_gold.id) and in_gold.id == in_system.id
        return (same_words or same_id) and not misfit(golds[0], systems[0])

    for are_anchors, run in groupby(groups, is_anchor):
        between = list(run)
        if are_anchors:
            yield from (paired(golds[0], systems[0]) for golds, systems in between)
        else:
            golds = [sentence for group in between for sentence in group.gold]
            systems = [sentence for group in between for sentence in group.system]
            yield from by_position(golds, systems)


def misfit(gold: Sentence, system: Sentence) -> str | None:
    """Return why two sentences cannot be the same, if they cannot."""
    if not can_share_length(gold, system):
        return f"the sentence has {len(system.words)} words where gold has {len(gold.words)}"
    is_numbered_alike = gold.name and gold.name == system.name and gold.name.isdigit()
    if not is_numbered_alike and agreement(gold, system) < 0.5:
        return "the sentence has other words than gold's"
    return None


def fits(gold: Sentence | None, system: Sentence | None) -> bool:
    """Return whether two sentences may be the same. None is the end of a file."""
    if not gold or not system or system.problem:
        return bool(gold) == bool(system)
    return not have_other_predicates(gold, system) and not misfit(gold, system)


def have_other_predicates(gold: Sentence, system: Sentence) -> bool:
    """Return whether two sentences both have predicates, and none on the same word."""
    if not isinstance(gold, SpanSentence) or not isinstance(system, SpanSentence):
        return False
    if not gold.spans or not system.spans or gold.tags.get("sense") == system.tags.get("sense"):
        return False
    predicates = {span.anchor for span in gold.spans}
    return predicates.isdisjoint(span.anchor for span in system.spans)


def to_skip(gold: Queue, system: Queue, is_fit: bool) -> tuple[int, int]:
    """Return how many sentences to skip in gold and in the system, to be in step again."""

    def resumes(gold_at: int, system_at: int) -> bool:
        return all(fits(gold.peek(gold_at + n), system.peek(system_at + n)) for n in range(RUN))

    # If the sentences fit, or only this one does not, then only an id can show a gap.
    names_only = is_fit or (resumes(1, 1) and bool(gold.peek(1)))
    if names_only and not (gold.ahead[0].name and system.ahead[0].name):
        return 0, 0
    for distance in range(1, NEAR if names_only else FAR):
        for gold_at, system_at in ((distance, 0), (0, distance)):
            if (one := gold.peek(gold_at)) and (other := system.peek(system_at)):
                same_name = one.name and one.name == other.name and fits(one, other)
                if same_name or (
                    not names_only and not other.problem and resumes(gold_at, system_at)
                ):
                    return gold_at, system_at
    return 0, 0


def paired(gold: Sentence, system: Sentence) -> Group:
    """Return two sentences with the same words. One that does not fit becomes a failed parse."""
    if system.problem:
        return Group([gold], [system])
    cause = misfit(gold, system)
    if isinstance(gold, GraphSentence) and gold.arcs and not system.all_arcs():
        cause = "the sentence has no dependencies"
    if cause:
        problem = Note(system.path, system.line, cause, "misfit")
        whole, _ = origin(system)
        failed = type(whole).broken(system.line, system.source, problem)
        return Group([gold], [replace(failed, standoff=system.standoff, name=system.name)])
    gold, system = share_words(gold, system)
    # Position decides, however the words are spelt.
    if system.words != gold.words or system.multiwords != gold.multiwords:
        system = replace(system, words=gold.words, multiwords=gold.multiwords)
    return Group([gold], [system])
