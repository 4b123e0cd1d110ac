"""Groups the sentences of one piece, and keeps what is to be said of how that went."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from misparse.core.align.pairs import Group
from misparse.core.align.sentences import Queue, agreeing, linked
from misparse.core.formats.reader import K_BEST
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import Note, Notes
lazy from misparse.core.align.marks import Leftover, mark_of
lazy from misparse.core.align.plan import Link, make_plan
lazy from misparse.core.align.positions import between_anchors, by_position

MOST_HELD = 4_000_000  # characters of a stream that are aligned in memory


class NeedsWholeFiles(Exception):
    """Raised where a piece cannot be aligned on its own."""


@dataclass
class Grouping:
    notes: Notes
    has_words: bool  # in both files; if not, sentences pair by position
    reorder: bool  # whether sentences may pair out of order
    is_reordered: bool = False
    # What found no partner here, and so may have one in another piece.
    gold_leftovers: list[Leftover] = field(default_factory=list)
    system_leftovers: list[Leftover] = field(default_factory=list)

    def groups(
        self, gold: Iterable[Sentence], system: Iterable[Sentence], is_stream: bool
    ) -> Iterator[Group]:
        """The groups of a piece. One that is a stream may be of any length."""
        if not self.has_words:
            yield from self._by_position(gold, system)
            return
        queues = Queue(gold), Queue(system)
        yield from agreeing(*queues)
        golds, systems = (held(queue) if is_stream else list(queue) for queue in queues)
        if not golds and not systems:
            return
        plan = make_plan(list(map(mark_of, golds)), list(map(mark_of, systems)), self.reorder)
        self.is_reordered = plan.is_reordered
        self.gold_leftovers, self.system_leftovers = plan.leftovers
        self.notes.add(Note(systems[n].path, systems[n].line, K_BEST) for n in plan.further_parses)
        yield from linked(plan.links, dict(enumerate(golds)), dict(enumerate(systems)))

    def planned(
        self, links: list[Link], gold: Iterable[Sentence], system: Iterable[Sentence]
    ) -> Iterator[Group]:
        """The groups of a piece of a plan, given the sentences that it names, in file order."""
        golds = [number for link in links for number in link.gold]
        systems = sorted({part.sentence for link in links for part in link.system})
        sides = dict(zip(golds, gold, strict=True)), dict(zip(systems, system, strict=True))
        groups = linked(links, *sides)
        return groups if self.has_words else between_anchors(groups)

    def _by_position(self, gold: Iterable[Sentence], system: Iterable[Sentence]) -> Iterator[Group]:
        for group in by_position(gold, system):
            golds, systems = group
            if not golds or not systems or is_misplaced(golds[0], systems[0]):
                self.gold_leftovers += [Leftover(mark_of(sentence)) for sentence in golds]
                self.system_leftovers += [Leftover(mark_of(sentence)) for sentence in systems]
            yield group


def is_misplaced(gold: Sentence, system: Sentence) -> bool:
    """Whether a system sentence has failed in gold's place, and may be another one's parse."""
    return bool(system.problem) and not (gold.sent_id and gold.sent_id == system.sent_id)


def held(sentences: Iterable[Sentence]) -> list[Sentence]:
    """The rest of a stream, if that is short."""
    rest, size = [], 0
    for sentence in sentences:
        rest.append(sentence)
        size += len(sentence.source)
        if size > MOST_HELD:
            raise NeedsWholeFiles
    return rest
