"""Groups the sentences of two files so that each group holds the same text on both sides.

For as long as the files agree they are only streamed. From where they part, the rest is aligned.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping

from misparse.core.align.excerpts import excerpt
from misparse.core.align.pairs import Group
from misparse.core.model.sentence import Sentence
from misparse.core.model.spelling import characters
lazy from misparse.core.align.plan import Link

# Groups that are held back. A sentence that recurs may seem to agree just where the files part.
HELD = 12


class Queue:
    """Sentences yet to be grouped. Looking ahead reads no further than it must."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.unread = iter(sentences)
        self.ahead: deque[Sentence] = deque()

    def __iter__(self) -> Iterator[Sentence]:
        while self.ahead:
            yield self.ahead.popleft()
        yield from self.unread

    def peek(self, index: int) -> Sentence | None:
        while len(self.ahead) <= index:
            if (sentence := next(self.unread, None)) is None:
                return None
            self.ahead.append(sentence)
        return self.ahead[index]

    def take(self, number: int) -> list[Sentence]:
        return [self.ahead.popleft() for _ in range(number)]

    def text(self, index: int) -> str:
        """A sentence's characters; empty past the end."""
        sentence = self.peek(index)
        return characters(sentence.tokens()) if sentence else ""


def agreeing(gold: Queue, system: Queue) -> Iterator[Group]:
    """The groups up to where the texts differ. The rest is left in the queues."""
    held: deque[Group] = deque()
    while True:
        # This runs for every sentence, so the queues are passed by while they are empty.
        g = gold.ahead.popleft() if gold.ahead else next(gold.unread, None)
        s = system.ahead.popleft() if system.ahead else next(system.unread, None)
        group = Group([g] if g else [], [s] if s else [])
        if not (g and s and g.words) or (g.words[0] == "_" and differ_but_for_underscores(g, s)):
            put_back(group, gold, system)
            break
        if g.words != s.words or g.multiwords != s.multiwords:
            put_back(group, gold, system)
            if not (sizes := same_text(gold, system)):
                break
            group = Group(gold.take(sizes[0]), system.take(sizes[1]))
        held.append(group)
        if len(held) > HELD:
            yield held.popleft()
    if not gold.peek(0) and not system.peek(0):
        yield from held
        return
    for group in reversed(held):
        put_back(group, gold, system)


def put_back(group: Group, gold: Queue, system: Queue) -> None:
    gold.ahead.extendleft(reversed(group.gold))
    system.ahead.extendleft(reversed(group.system))


def differ_but_for_underscores(gold: Sentence, system: Sentence) -> bool:
    """Whether gold's words are all `_`, and the system's length or id is another."""
    if any(word.strip("_") for word in gold.words):
        return False
    ids = gold.sent_id, system.sent_id
    return gold.words != system.words or (all(ids) and ids[0] != ids[1])


def same_text(gold: Queue, system: Queue) -> tuple[int, int] | None:
    """The fewest sentences that hold exactly the same characters on both sides."""
    golds = systems = 1
    ours, theirs = gold.text(0), system.text(0)  # what the other side has yet to cover
    while ours and theirs and (ours.startswith(theirs) or theirs.startswith(ours)):
        ours, theirs = ours[len(theirs) :], theirs[len(ours) :]
        if not ours and not theirs and not multiword_reaches_back(gold, system, golds, systems):
            return golds, systems
        if not ours:
            ours = gold.text(golds)
            golds += 1
        if not theirs:
            theirs = system.text(systems)
            systems += 1
    return None


def multiword_reaches_back(gold: Queue, system: Queue, golds: int, systems: int) -> bool:
    """The UD scorer lets a sentence's opening multiword token claim leftover words before it."""
    following = gold.peek(golds), system.peek(systems)
    return (
        any(s and s.multiwords and s.multiwords[0].start == 0 for s in following)
        and gold.ahead[golds - 1].tokens()[-1] != system.ahead[systems - 1].tokens()[-1]
        and gold.text(golds)[:1] == system.text(systems)[:1]
    )


def linked(
    links: Iterable[Link], gold: Mapping[int, Sentence], system: Mapping[int, Sentence]
) -> Iterator[Group]:
    """The groups that a plan calls for, given the sentences by their indices."""
    for link in links:
        systems = [
            excerpt(system[number], *tokens) if tokens else system[number]
            for number, tokens in link.system
        ]
        yield Group([gold[number] for number in link.gold], systems)
