"""Pairs the tree on each line of one file with that on the same line of the other, as EVALB does.

An empty line is thus a failed parse. Files that EVALB cannot read have indented trees, or titles
and spacing that stand for no sentence. Their trees pair in order, and the words of the next few
trees tell whether a gap between two trees stands for a sentence.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from misparse.core.align.pairs import Group
from misparse.core.model.sentence import Sentence

AHEAD = 10  # trees that are looked at after a gap


class Trees:
    """One file's trees, of which the next few can be looked at before they are taken."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.unread = iter(sentences)
        self.waiting: deque[Sentence] = deque()
        self.path = ""
        self.line = 0  # on which the last tree taken ends

    def peek(self, count: int = 1) -> list[Sentence]:
        """Return the next trees without taking them."""
        if count > len(self.waiting):
            self.waiting.extend(islice(self.unread, count - len(self.waiting)))
        return list(islice(self.waiting, count))

    def take(self) -> Sentence:
        """Remove and return the next tree, which must have been peeked at."""
        tree = self.waiting.popleft()
        self.path, self.line = tree.path, tree.line + tree.source.count("\n")
        return tree

    def gap(self) -> int:
        """Return the number of lines before the next tree; -1 if it shares a line with the last."""
        tree = self.waiting[0]
        return tree.line - 1 - (self.line if tree.path == self.path else 0)

    def after_gap(self, count: int) -> dict[int, Sentence]:
        """Return the next trees by their lines, counted from 0 at the start of the gap."""
        start = self.waiting[0].line - max(self.gap(), 0)
        return {tree.line - start: tree for tree in self.peek(count)}


def by_line(gold_side: Iterable[Sentence], system_side: Iterable[Sentence]) -> Iterator[Group]:
    """Pair two files' trees by their lines or, where lines mean nothing, in order."""
    gold, system = Trees(gold_side), Trees(system_side)
    pairs_by_line = True
    while gold.peek() and system.peek():
        if "\n" in gold.waiting[0].source or "\n" in system.waiting[0].source:
            pairs_by_line = False
        if pairs_by_line and gold.gap() != system.gap():
            pairs_by_line = not gap_is_layout(gold, system)
        skip = skip_by_line if pairs_by_line else skip_by_words
        yield from skip(gold, system)
        if gold.peek() and system.peek():
            tree = gold.take()
            yield from paired(tree, take_parse(system, len(tree.words)))
    while gold.peek():
        yield Group([gold.take()], [])
    while system.peek():
        yield Group([], [system.take()])


def paired(gold: Sentence, parts: list[Sentence]) -> Iterator[Group]:
    """Yield a gold tree with its parse."""
    if parts[0].words and not gold.words:  # gold has only traces
        yield Group([gold], [])
        yield Group([], parts)
    else:
        yield Group([gold], parts)


def take_parse(system: Trees, length: int) -> list[Sentence]:
    """Take the next tree, and others on its line until it is as long as the gold sentence."""
    parts = [system.take()]
    taken = len(parts[0].words)
    while 0 < taken < length and system.peek() and system.gap() < 0 and system.waiting[0].words:
        parts.append(system.take())
        taken += len(parts[-1].words)
    return parts


def skip_by_line(gold: Trees, system: Trees) -> Iterator[Group]:
    """Take the trees that stand opposite empty lines, until both sides have one on a line."""
    # The lines of the next trees, counted from the last pair.
    gold_line, system_line = gold.gap(), system.gap()
    while gold_line != system_line:
        if gold_line < system_line:
            yield Group([gold.take()], [])
            if not gold.peek():
                return
            gold_line += gold.gap() + 1
        else:
            yield Group([], [system.take()])
            if not system.peek():
                return
            system_line += system.gap() + 1


def skip_by_words(gold: Trees, system: Trees) -> Iterator[Group]:
    """Take the trees that, by the words of those after them, stand opposite a gap."""
    shift, _ = best_shift(gold, system)
    for _ in range(shift):
        yield Group([gold.take()], [])
    for _ in range(-shift):
        yield Group([], [system.take()])


def best_shift(gold: Trees, system: Trees) -> tuple[int, int]:
    """Return how many trees to skip, and how many of the following ones then agree.

    A positive number skips gold's trees, and a negative one the system's.
    """
    gold_gap, system_gap = max(gold.gap(), 0), max(system.gap(), 0)
    golds, systems = gold.peek(system_gap + AHEAD), system.peek(gold_gap + AHEAD)

    def agreement(shift: int) -> list[bool]:
        """Return whether each following tree agrees.

        Such lists compare by their nearest trees. Those further on may be past another gap.
        """
        following = zip(golds[max(shift, 0) :], systems[max(-shift, 0) :])
        return [one.words == other.words for one, other in islice(following, AHEAD)]

    shifts = range(-min(gold_gap, len(systems)), min(system_gap, len(golds)) + 1)
    fitting = [shift for shift in sorted(shifts, key=abs) if any(agreement(shift))]
    best = max(fitting, key=agreement, default=0)
    return best, sum(agreement(best))


def gap_is_layout(gold: Trees, system: Trees) -> bool:
    """Return whether the next trees plainly pair in order, and not by their lines."""
    in_gold = gold.after_gap(max(system.gap(), 0) + AHEAD)
    in_system = system.after_gap(max(gold.gap(), 0) + AHEAD)
    by_lines = sum(
        in_gold[line].words == in_system[line].words for line in in_gold.keys() & in_system.keys()
    )
    _, in_order = best_shift(gold, system)
    return in_order > 2 * by_lines
