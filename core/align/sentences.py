"""Groups the sentences of two files so that each group holds the same text on both sides."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count, product
from operator import eq

from misparse.core.align.likeness import ALIKE, NEARLY_EQUAL, alike, begin_alike, overhang, ratio
from misparse.core.align.pairs import Group
from misparse.core.align.spelling import characters, loose_spelling
from misparse.core.model import Sentence
from misparse.core.notes import Note, Unrelated

NEAR = 6  # sentences within this distance are compared with one another, all with all
FAR = 20_000  # the longest run of sentences that both files can lack a match for
KEY = 12  # characters at either end of a sentence by which it is looked up from afar


class Queue:
    """Sentences yet to be grouped. Looking ahead reads no further than it must."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.unread = iter(sentences)
        self.ahead: deque[Sentence] = deque()
        self._texts: dict[int, str] = {}  # by the sentence's identity, while it is ahead

    def peek(self, index: int) -> Sentence | None:
        while len(self.ahead) <= index:
            if (sentence := next(self.unread, None)) is None:
                return None
            self.ahead.append(sentence)
        return self.ahead[index]

    def take(self, number: int) -> list[Sentence]:
        taken = [self.ahead.popleft() for _ in range(number)]
        for sentence in taken:
            self._texts.pop(id(sentence), None)
        return taken

    def exact(self, index: int) -> str:
        sentence = self.peek(index)
        return characters(sentence.tokens()) if sentence else ""

    def text(self, index: int) -> str:
        """A sentence's characters, whatever their case and escapes; empty past the end."""
        if (sentence := self.peek(index)) is None:
            return ""
        if id(sentence) not in self._texts:
            self._texts[id(sentence)] = "".join(map(loose_spelling, sentence.tokens()))
        return self._texts[id(sentence)]


def groups(gold_side: Iterable[Sentence], system_side: Iterable[Sentence]) -> Iterator[Group]:
    gold, system = Queue(gold_side), Queue(system_side)
    previous: list[str] = []  # the words of the last system sentence that was paired
    while True:
        g = gold.take(1)[0] if gold.ahead else next(gold.unread, None)
        s = system.take(1)[0] if system.ahead else next(system.unread, None)
        if g is None or s is None:
            if g is s:
                return
            yield Group([g] if g else [], [s] if s else [])
        elif (
            g.words == s.words
            and g.multiwords == s.multiwords
            and (s.words != previous or not previous)
        ):
            previous = s.words
            yield Group([g], [s])
        else:
            gold.ahead.appendleft(g)
            system.ahead.appendleft(s)
            repeats = s.words and s.words == previous
            for golds, systems in (repeats and k_best(gold, system)) or next_sizes(gold, system):
                group = Group(gold.take(golds), system.take(systems))
                previous = (
                    group.system[-1].words if golds and systems else previous if repeats else []
                )
                yield group


def k_best(gold: Queue, system: Queue) -> list[tuple[int, int]]:
    """The system repeats a sentence. If gold does too, each of its copies has as many parses."""
    text = system.text(0)
    golds, systems = (next(n for n in count() if side.text(n) != text) for side in (gold, system))
    if not golds and gold.text(0).startswith(text):  # it is only the first part of the next
        return []
    step = max((systems + 1) // (golds + 1), 1)
    return [(int(n % step == 0 and n // step <= golds), 1) for n in range(1, systems + 1)]


def next_sizes(gold: Queue, system: Queue) -> list[tuple[int, int]]:
    """How many sentences each side gives to the next few groups."""
    if not gold.text(0):  # a tree of nothing but traces
        return [(1, 0)]
    if not system.text(0):
        return [(0 if is_surplus_failure(gold, system) else 1, 1)]
    if size := same_text(gold, system):
        return [size]
    golds, systems = resume(gold, system)
    if golds == systems == 0:
        return [similar_text(gold, system)]
    failures = min(golds, sum(not system.text(index) for index in range(systems)))
    sizes = []
    for index in range(systems):
        stands_for_gold = failures > 0 and not system.text(index)
        sizes.append((int(stands_for_gold), 1))
        failures -= stands_for_gold
        golds -= stands_for_gold
    return sizes + [(1, 0)] * golds


def is_surplus_failure(gold: Queue, system: Queue) -> bool:
    """Whether the failed parse at the front stands for no gold sentence."""
    parsed = next((index for index in range(1, NEAR) if system.text(index)), 0)
    text = system.text(parsed)
    return alike(gold.text(0), text) > alike(gold.text(parsed), text)


def same_text(gold: Queue, system: Queue) -> tuple[int, int] | None:
    """The fewest sentences that hold exactly the same characters on both sides."""
    sizes = [1, 1]
    sides = gold, system
    rests = [gold.exact(0), system.exact(0)]
    while True:
        behind = int(len(rests[1]) < len(rests[0]))
        if not rests[1 - behind].startswith(rests[behind]):
            return None
        rests[1 - behind] = rests[1 - behind][len(rests[behind]) :]
        if not rests[1 - behind] and not multiword_reaches_back(gold, system, *sizes):
            return sizes[0], sizes[1]
        rests[behind] = sides[behind].exact(sizes[behind])
        sizes[behind] += 1
        if not rests[behind]:
            return None


def multiword_reaches_back(gold: Queue, system: Queue, golds: int, systems: int) -> bool:
    """The UD scorer lets a sentence's opening multiword token claim leftover words before it."""
    following = gold.peek(golds), system.peek(systems)
    return (
        any(s and s.multiwords and s.multiwords[0].start == 0 for s in following)
        and gold.ahead[golds - 1].tokens()[-1] != system.ahead[systems - 1].tokens()[-1]
        and gold.exact(golds)[:1] == system.exact(systems)[:1]
    )


def similar_text(gold: Queue, system: Queue) -> tuple[int, int]:
    """As `same_text`, for sentences in which words were dropped, added or changed."""
    sides, sizes = (gold, system), [1, 1]
    rests = [gold.text(0), system.text(0)]
    while True:
        rests[:] = overhang(*rests)
        behind = int(not rests[1])
        following = sides[behind].text(sizes[behind])
        ahead = (sides[1 - behind].text(sizes[1 - behind] + step) for step in range(3))
        if not begin_alike(rests[1 - behind], following) or any(
            ratio(following, other) >= NEARLY_EQUAL for other in ahead
        ):
            return sizes[0], sizes[1]
        rests[behind] = following
        sizes[behind] += 1


def resume(gold: Queue, system: Queue) -> tuple[int, int]:
    """How many sentences each side must skip before the two agree again."""

    @cache
    def likeness(g: int, s: int) -> float:
        return alike(gold.text(g), system.text(s)) or word_for_word(gold.peek(g), system.peek(s))

    def merit(at: tuple[int, int]) -> float:
        g, s = at
        return likeness(g, s) + likeness(g + 1, s + 1) / 4 - 2 * (g + s)

    if likeness(1, 1) and likeness(0, 0) > max(likeness(1, 0), likeness(0, 1), ALIKE):
        return 0, 0
    candidates = [
        (g, s)
        for g, s in product(range(NEAR), repeat=2)
        # Away from the front, a rough likeness may be chance.
        if likeness(g, s)
        and (g + s <= 2 or likeness(g, s) >= NEARLY_EQUAL or likeness(g + 1, s + 1))
    ]
    if not candidates:
        g, s = resume_far(gold, system)
        while g and s and likeness(g - 1, s - 1):
            g, s = g - 1, s - 1
    # Take the surest pair, then the surest before it, and so on: a missing sentence may well
    # resemble one of its neighbours.
    while candidates:
        g, s = max(candidates, key=merit)
        candidates = [(a, b) for a, b in candidates if a < g and b < s]
    if not begin_alike(gold.text(g), system.text(s)):  # one may be a later piece of the other
        earlier = [(g, b) for b in range(max(s - NEAR, 0), s)]
        earlier += [(a, s) for a in range(max(g - NEAR, 0), g)]
        return next(
            (at for at in earlier if begin_alike(gold.text(at[0]), system.text(at[1]))), (g, s)
        )
    return g, s


def word_for_word(one: Sentence | None, other: Sentence | None) -> float:
    """Most words are in place, though the rest may be as unlike as a long word and UNK."""
    if one and other and len(one.words) == len(other.words):
        return (ALIKE + 1) * (2 * sum(map(eq, one.words, other.words)) > len(one.words))
    return 0


def resume_far(gold: Queue, system: Queue) -> tuple[int, int]:
    """The nearest two sentences that begin or end alike and are followed by another such two."""
    seen: tuple[dict[str, list[int]], ...] = {}, {}
    for index in count():
        if not gold.peek(index) and not system.peek(index):
            break
        if index == FAR:
            if (sentence := system.peek(index)) and gold.peek(index):
                cause = f"no text in common with the gold file in the next {FAR:,} sentences"
                raise Unrelated(Note(sentence.path, system.ahead[0].line, cause))
            return (0, index) if system.peek(index) else (index, 0)
        for side, queue in enumerate((gold, system)):
            text = queue.text(index)
            for key in {text[:KEY], text[-KEY:]} if text else ():
                seen[side].setdefault(key, []).append(index)
                for other in seen[1 - side].get(key, [])[:NEAR]:
                    g, s = (other, index) if side else (index, other)
                    last = not gold.text(g + 1) or not system.text(s + 1)
                    if alike(gold.text(g), system.text(s)) and (
                        alike(gold.text(g + 1), system.text(s + 1))
                        or (last and gold.text(g) == system.text(s))
                    ):
                        return g, s
    return len(gold.ahead), len(system.ahead)
