"""Reads two files side by side for as long as they have the same text.

This is the quick way, which holds few sentences in memory. Only the stretches in which the files
differ need to be aligned.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import count, islice

from misparse.core.align.pairs import Group
from misparse.core.model.sentence import Sentence
from misparse.core.model.spelling import characters

RUN = 12  # groups that must agree in a row to show that the files are in step again
CONTEXT = 2  # of those groups, that are aligned together with the stretch before them
DISTINCTIVE = 20  # characters that a sentence needs for such a run to be sought from it


class Queue:
    """The sentences of a file that are not in a group yet. It reads no further than it must."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.unread = iter(sentences)
        self.ahead: deque[Sentence] = deque()  # read, and not yet taken

    def peek(self, index: int) -> Sentence | None:
        """Return a sentence without taking it, or None past the end."""
        while len(self.ahead) <= index:
            if (sentence := next(self.unread, None)) is None:
                return None
            self.ahead.append(sentence)
        return self.ahead[index]

    def peek_from(self, start: int) -> Iterator[Sentence]:
        """Yield the sentences from one on, without taking them."""
        for index in count(start):
            if (sentence := self.peek(index)) is None:
                return
            yield sentence

    def take(self, number: int) -> list[Sentence]:
        """Remove and return the first sentences, which must have been peeked at."""
        return [self.ahead.popleft() for _ in range(number)]

    def put_back(self, sentences: list[Sentence]) -> None:
        """Undo the taking of some sentences."""
        self.ahead.extendleft(reversed(sentences))

    def text(self, index: int) -> str:
        """Return a sentence's characters, or none past the end."""
        sentence = self.peek(index)
        return characters(sentence.tokens()) if sentence else ""


def agreeing(gold: Queue, system: Queue) -> Iterator[Group]:
    """Yield the groups up to where the texts differ, and leave the rest in the queues.

    A group with no gold holds the further parses, in a k-best list, of the sentence before it.
    """
    last = before_last = Group([], [])
    while True:
        # This runs for every sentence, so the queues' own methods are avoided.
        in_gold = gold.ahead.popleft() if gold.ahead else next(gold.unread, None)
        in_system = system.ahead.popleft() if system.ahead else next(system.unread, None)
        if (
            in_gold
            and in_system
            and in_gold.words == in_system.words
            and in_gold.multiwords == in_system.multiwords
            and in_gold.words
            and (in_gold.words[0] != "_" or not is_other_withheld_sentence(in_gold, in_system))
        ):
            group = Group([in_gold], [in_system])
        else:
            if in_gold:
                gold.ahead.appendleft(in_gold)
            if in_system:
                system.ahead.appendleft(in_system)
            if sizes := same_text(gold, system):
                gold_size, system_size = sizes
                group = Group(gold.take(gold_size), system.take(system_size))
            elif parses := take_further_parses(system, last, before_last):
                yield Group([], parses)
                continue
            else:
                return
        yield group
        before_last, last = last, group


def is_withheld(sentence: Sentence) -> bool:
    """Return whether all of a sentence's words are `_`, so that its text tells nothing."""
    return sentence.words[0] == "_" and not "".join(sentence.words).strip("_")


def is_other_withheld_sentence(gold: Sentence, system: Sentence) -> bool:
    """Return whether two sentences have only `_` for words, and different ids."""
    if not is_withheld(gold):
        return False
    gold_id, system_id = gold.sent_id, system.sent_id
    return bool(gold_id and system_id) and gold_id != system_id


def same_text(gold: Queue, system: Queue) -> tuple[int, int] | None:
    """Return the fewest sentences of each side that hold exactly the same characters."""
    first = gold.peek(0)
    if not first or not first.words or is_withheld(first):
        return None
    gold_size = system_size = 1
    # The characters of each side that the other has yet to cover.
    gold_rest, system_rest = gold.text(0), system.text(0)
    while gold_rest and system_rest:
        if not (gold_rest.startswith(system_rest) or system_rest.startswith(gold_rest)):
            return None
        gold_rest, system_rest = gold_rest[len(system_rest) :], system_rest[len(gold_rest) :]
        end_together = not gold_rest and not system_rest
        if end_together and not multiword_reaches_back(gold, system, gold_size, system_size):
            return gold_size, system_size
        if not gold_rest:
            gold_rest = gold.text(gold_size)
            gold_size += 1
        if not system_rest:
            system_rest = system.text(system_size)
            system_size += 1
    return None


def multiword_reaches_back(gold: Queue, system: Queue, gold_size: int, system_size: int) -> bool:
    """Return whether the sentences after a group must join it.

    The UD scorer lets a multiword token that opens a sentence claim unmatched words before it.
    """
    following = gold.peek(gold_size), system.peek(system_size)
    return (
        any(each and each.multiwords and each.multiwords[0].start == 0 for each in following)
        and gold.ahead[gold_size - 1].tokens()[-1] != system.ahead[system_size - 1].tokens()[-1]
        and gold.text(gold_size)[:1] == system.text(system_size)[:1]
    )


def take_further_parses(system: Queue, last: Group, before_last: Group) -> list[Sentence]:
    """Take the system's next sentences if they are plainly further parses of the last one."""
    if len(last.gold) != 1 or len(last.system) != 1:
        return []
    (gold,), (first,) = last
    # Where gold repeats a sentence too, the aligner has to share the parses out.
    if is_withheld(gold) or (before_last.gold and before_last.gold[-1].words == gold.words):
        return []
    size = 0
    while (parse := system.peek(size)) and parse.words == first.words:
        size += 1
    parses = system.take(size)
    gold_id = gold.sent_id
    if gold_id and first.sent_id != gold_id and any(each.sent_id == gold_id for each in parses):
        system.put_back(parses)  # the one with gold's id is to be scored, and not the first
        return []
    return parses


def differing_stretch(gold: Queue, system: Queue, most: int) -> tuple[int, int] | None:
    """Return how many sentences of each side to align, after which the two agree again.

    Return None if they never do, or not within `most` characters.
    """
    first_in_gold: dict[str, int] = {}  # the index at which each text first occurs
    first_in_system: dict[str, int] = {}
    sides = (gold, first_in_gold), (system, first_in_system)
    index = size = 0
    while size <= most and (gold.peek(index) or system.peek(index)):
        for queue, first_index in sides:
            if not (sentence := queue.peek(index)):
                continue
            size += len(sentence.source)
            text = " ".join(sentence.words)
            if len(text) < DISTINCTIVE or text in first_index or is_withheld(sentence):
                continue
            first_index[text] = index
            if text in first_in_gold and text in first_in_system:
                sizes = through_context(gold, system, first_in_gold[text], first_in_system[text])
                if sizes:
                    return sizes
        index += 1
    return None


def through_context(
    gold: Queue, system: Queue, gold_start: int, system_start: int
) -> tuple[int, int] | None:
    """Return where the context ends on each side, if a run of groups agrees from two sentences."""
    ahead = agreeing(Queue(gold.peek_from(gold_start)), Queue(system.peek_from(system_start)))
    run = list(islice(ahead, RUN))
    if len(run) < RUN:
        return None
    # Further parses stay with their first.
    context = run[:CONTEXT] if run[CONTEXT].gold else run[: CONTEXT + 1]
    gold_end = gold_start + sum(len(group.gold) for group in context)
    return gold_end, system_start + sum(len(group.system) for group in context)
