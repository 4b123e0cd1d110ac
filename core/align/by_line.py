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
        if count > len(self.waiting):
            self.waiting.extend(islice(self.unread, count - len(self.waiting)))
        return list(islice(self.waiting, count))

    def take(self) -> Sentence:
        tree = self.waiting.popleft()
        self.path, self.line = tree.path, tree.line + tree.source.count("\n")
        return tree

    def gap(self) -> int:
        """The number of lines before the next tree; -1 if it shares a line with the last."""
        tree = self.waiting[0]
        return tree.line - 1 - (self.line if tree.path == self.path else 0)

    def after_gap(self, count: int) -> dict[int, Sentence]:
        """The next trees by their lines, counted from 0 at the start of the gap."""
        start = self.waiting[0].line - max(self.gap(), 0)
        return {tree.line - start: tree for tree in self.peek(count)}


def by_line(gold_side: Iterable[Sentence], system_side: Iterable[Sentence]) -> Iterator[Group]:
    gold, system = Trees(gold_side), Trees(system_side)
    lines_pair = True
    while gold.peek() and system.peek():
        if "\n" in gold.waiting[0].source or "\n" in system.waiting[0].source:
            lines_pair = False
        if lines_pair and gold.gap() != system.gap():
            lines_pair = not gap_is_layout(gold, system)
        yield from skip_by_line(gold, system) if lines_pair else skip_by_words(gold, system)
        if gold.peek() and system.peek():
            tree = gold.take()
            yield from paired(tree, take_parse(system, len(tree.words)))
    while gold.peek():
        yield Group([gold.take()], [])
    while system.peek():
        yield Group([], [system.take()])


def paired(gold: Sentence, parts: list[Sentence]) -> Iterator[Group]:
    if parts[0].words and not gold.words:  # gold has only traces
        yield Group([gold], [])
        yield Group([], parts)
    else:
        yield Group([gold], parts)


def take_parse(system: Trees, length: int) -> list[Sentence]:
    """The next tree, with the others on its line while it is shorter than the gold sentence."""
    parts = [system.take()]
    taken = len(parts[0].words)
    while 0 < taken < length and system.peek() and system.gap() < 0 and system.waiting[0].words:
        parts.append(system.take())
        taken += len(parts[-1].words)
    return parts


def skip_by_line(gold: Trees, system: Trees) -> Iterator[Group]:
    """Take the trees that stand opposite empty lines, until both sides have one on a line."""
    ours, theirs = gold.gap(), system.gap()
    while ours != theirs:
        side = gold if ours < theirs else system
        tree = side.take()
        yield Group([tree], []) if side is gold else Group([], [tree])
        if not side.peek():
            return
        if side is gold:
            ours += gold.gap() + 1
        else:
            theirs += system.gap() + 1


def skip_by_words(gold: Trees, system: Trees) -> Iterator[Group]:
    """Take the trees that, by the words of those after them, stand opposite a gap."""
    shift, _ = best_shift(gold, system)
    for _ in range(shift):
        yield Group([gold.take()], [])
    for _ in range(-shift):
        yield Group([], [system.take()])


def best_shift(gold: Trees, system: Trees) -> tuple[int, int]:
    """How many trees of gold, or if negative of the system, to skip, and how many then agree."""
    gold_gap, system_gap = max(gold.gap(), 0), max(system.gap(), 0)
    golds, systems = gold.peek(system_gap + AHEAD), system.peek(gold_gap + AHEAD)

    def agreement(shift: int) -> list[bool]:
        """A list, so that the nearest trees decide: those further on may be past another gap."""
        ours, theirs = max(shift, 0), max(-shift, 0)
        following = zip(golds[ours : ours + AHEAD], systems[theirs : theirs + AHEAD])
        return [one.words == other.words for one, other in following]

    shifts = range(-min(gold_gap, len(systems)), min(system_gap, len(golds)) + 1)
    fitting = [shift for shift in sorted(shifts, key=abs) if any(agreement(shift))]
    best = max(fitting, key=agreement, default=0)
    return best, sum(agreement(best))


def gap_is_layout(gold: Trees, system: Trees) -> bool:
    """Whether the next trees plainly pair in order, and not by their lines."""
    ours = gold.after_gap(max(system.gap(), 0) + AHEAD)
    theirs = system.after_gap(max(gold.gap(), 0) + AHEAD)
    by_lines = sum(ours[line].words == theirs[line].words for line in ours.keys() & theirs.keys())
    _, in_order = best_shift(gold, system)
    return in_order > 2 * by_lines
