"""Groups the sentences of one piece, so that each group has the same text on both sides.

Where the files agree they are only read side by side. Each stretch in which they differ is aligned
on its own. What finds no partner in its stretch is kept as a leftover, so that the caller can tell
whether text has moved further, in which case the files must be aligned as wholes.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from sys import maxsize

from misparse.core.align.agreement import Queue, agreeing, differing_stretch
from misparse.core.align.pairs import Group
from misparse.core.formats.reader import K_BEST
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import Note, Notes
lazy from misparse.core.align.links import Link, linked_groups
lazy from misparse.core.align.plan import make_plan
lazy from misparse.core.align.positions import between_anchors, by_position
lazy from misparse.core.align.sentence_text import Leftover, text_of

# Groups that agree are held back, to be aligned with a differing stretch that follows them. A
# sentence that recurs may seem to agree just where the files part.
HELD_BACK = 8
MOST_HELD = 4_000_000  # characters of a stream that are aligned in memory


class NeedsWholeFiles(Exception):
    """Raised where a piece cannot be aligned on its own."""


class Grouping:
    """Groups one piece, and records what is to be said of how that went."""

    def __init__(self, notes: Notes, has_words: bool, may_reorder: bool) -> None:
        self.notes = notes
        self.has_words = has_words  # in both files; if not, sentences pair by position
        self.may_reorder = may_reorder
        self.is_reordered = False
        self.longest_stretch = 0  # the most gold sentences that were aligned together
        self.gold_leftovers: list[Leftover] = []
        self.system_leftovers: list[Leftover] = []
        self._groups = self._further_parses = 0  # how many there have been so far

    def groups(
        self, gold: Iterable[Sentence], system: Iterable[Sentence], is_stream: bool
    ) -> Iterator[Group]:
        """Return the groups of a piece. One that is a stream may be of any length."""
        if not self.has_words:
            return self._by_position(gold, system)
        return self._by_text(Queue(gold), Queue(system), MOST_HELD if is_stream else maxsize)

    def planned(
        self, links: list[Link], gold: Iterable[Sentence], system: Iterable[Sentence]
    ) -> Iterator[Group]:
        """Return the groups for some links, given the sentences that they name, in file order."""
        gold_indices = [index for link in links for index in link.gold]
        system_indices = sorted({part.sentence for link in links for part in link.system})
        groups = linked_groups(
            links,
            dict(zip(gold_indices, gold, strict=True)),
            dict(zip(system_indices, system, strict=True)),
        )
        return groups if self.has_words else between_anchors(groups)

    def _by_text(self, gold: Queue, system: Queue, most_held: int) -> Iterator[Group]:
        while True:
            held: deque[Group] = deque()
            last_words: list[str] = []
            for group in agreeing(gold, system):
                held.append(group)
                # Copies of a sentence stay together, since the parses of each may yet be shifted.
                if not group.gold or group.gold[0].words == last_words:
                    continue
                last_words = group.gold[0].words
                while len(held) > HELD_BACK:
                    self._groups += 1
                    yield held.popleft()
                    if not held[0].gold:
                        self._pass_over(held.popleft().system)
            if not gold.peek(0) and not system.peek(0):
                break
            yield from self._align(*self._take_stretch(held, gold, system, most_held))
        for group in held:
            if group.gold:
                self._groups += 1
                yield group
            else:
                self._pass_over(group.system)

    def _take_stretch(
        self, held: Iterable[Group], gold: Queue, system: Queue, most_held: int
    ) -> tuple[list[Sentence], list[Sentence]]:
        """Take the sentences of each side that must be aligned, with those held back before."""
        # Without reordering, nothing would put right a place where the files only seem to agree.
        sizes = differing_stretch(gold, system, 2 * most_held) if self.may_reorder else None
        gold_size, system_size = sizes or (read_all(gold, most_held), read_all(system, most_held))
        gold_before = [sentence for group in held for sentence in group.gold]
        system_before = [sentence for group in held for sentence in group.system]
        return gold_before + gold.take(gold_size), system_before + system.take(system_size)

    def _align(self, gold: list[Sentence], system: list[Sentence]) -> Iterator[Group]:
        plan = make_plan(list(map(text_of, gold)), list(map(text_of, system)), self.may_reorder)
        self.is_reordered = self.is_reordered or plan.is_reordered
        self.longest_stretch = max(self.longest_stretch, len(gold))
        self.gold_leftovers += plan.gold_leftovers
        self.system_leftovers += plan.system_leftovers
        self._groups += len(plan.links)
        self._pass_over([system[index] for index in plan.further_parses])
        return linked_groups(plan.links, dict(enumerate(gold)), dict(enumerate(system)))

    def _pass_over(self, further_parses: list[Sentence]) -> None:
        """Note the second and later parses of a k-best list, which are not scored."""
        if not further_parses:
            return
        self.notes.add([Note(parse.path, parse.line, K_BEST) for parse in further_parses])
        self._further_parses += len(further_parses)
        # Where copies are rare, one may be a sentence that gold has twice, and that has moved.
        if 2 * self._further_parses < self._groups + HELD_BACK:
            self.system_leftovers += [Leftover(text_of(parse)) for parse in further_parses]

    def _by_position(self, gold: Iterable[Sentence], system: Iterable[Sentence]) -> Iterator[Group]:
        for group in by_position(gold, system):
            golds, systems = group
            if not golds or not systems or is_misplaced(golds[0], systems[0]):
                self.gold_leftovers += [Leftover(text_of(sentence)) for sentence in golds]
                self.system_leftovers += [Leftover(text_of(sentence)) for sentence in systems]
            yield group


def is_misplaced(gold: Sentence, system: Sentence) -> bool:
    """Return whether a system sentence has failed in gold's place, and may be another's parse."""
    return bool(system.problem) and not (gold.sent_id and gold.sent_id == system.sent_id)


def read_all(queue: Queue, most: int) -> int:
    """Read the rest of a queue, and return the number of its sentences.

    Raise NeedsWholeFiles if they have more than `most` characters.
    """
    size = 0
    for sentence in queue.peek_from(0):
        size += len(sentence.source)
        if size > most:
            raise NeedsWholeFiles
    return len(queue.ahead)
