"""Words, and the three shapes that every formalism puts on them: tags, spans and arcs.

Words are numbered from 0 throughout the core; only output adds 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from misparse.core.notes import Note

Side = Literal["gold", "system"]

# What stands in place of a word's number. They are negative so that a table of word numbers with
# SPECIAL_HEADS at its end maps each to itself.
ROOT: Final = -1
OUTSIDE: Final = -2  # in another gold sentence
NOWHERE: Final = -3  # not given, or with no counterpart on the other side
SPECIAL_HEADS: Final = [NOWHERE, OUTSIDE, ROOT]


class Tag(NamedTuple):
    """A label on one word."""

    label: str
    word: int
    layer: str = ""  # for other than the treebank's main tags


class Span(NamedTuple):
    """A label on the words from `start` up to, but not including, `end`."""

    label: str
    start: int
    end: int
    gaps: tuple[tuple[int, int], ...] = ()  # what a span in several pieces leaves out
    anchor: int | None = None  # the predicate, if the span is its argument


class Arc(NamedTuple):
    """A label on a pair of words. In a graph, a word is the dependent of several."""

    label: str
    dependent: int
    head: int
    slots: tuple[str, ...] = ()  # what else a formalism says of the arc


Item = Tag | Span | Arc


def extent(item: Item) -> tuple[int, int]:
    """The words that an item is on; for an arc, its dependent."""
    return (item.start, item.end) if isinstance(item, Span) else (item[1], item[1] + 1)


def words_of(item: Item) -> tuple[int, int]:
    """An arc's two ends, or the first and last word of a span or tag."""
    start, end = extent(item)
    return start, item.head if isinstance(item, Arc) else end - 1


# A span's first three fields. Trees have millions, and a plain tuple is much quicker to make.
Bracket = tuple[str, int, int]


class Multiword(NamedTuple):
    """One written token for several words, such as German "zum" for "zu dem"."""

    form: str
    start: int
    end: int


class EmptyNode(NamedTuple):
    """A trace or an elided word, which stands before word `position`."""

    form: str
    tag: str
    position: int


@dataclass(slots=True)
class Sentence:
    """One sentence as its file has it, in columns. Nothing is normalised or left out."""

    path: str
    line: int
    source: str  # its text in the file, which starts on `line`
    words: list[str]
    tags: dict[str, list[str]]  # by layer: upos, xpos, feats, lemma, deps, misc
    brackets: Sequence[Bracket] = ()  # in the order in which they close
    heads: Sequence[int] = ()
    relations: Sequence[str] = ()
    multiwords: Sequence[Multiword] = ()
    empty_nodes: Sequence[EmptyNode] = ()
    notes: Sequence[Note] = ()
    problem: Note | None = None  # why it could not be read; it then has no words

    @classmethod
    def broken(cls, line: int, source: str, problem: Note) -> "Sentence":
        return cls(problem.path, line, source, [], {}, problem=problem)

    def layer(self, name: str) -> list[str]:
        """One layer of tags, or `_` for each word if the format has no such layer."""
        return self.tags.get(name) or ["_"] * len(self.words)

    def tokens(self) -> list[str]:
        """The sentence as written, with each multiword token in place of its words."""
        tokens = self.words.copy()
        for form, start, end in reversed(self.multiwords):
            tokens[start:end] = [form]
        return tokens

    def comment(self, key: str) -> str | None:
        """The value of a comment such as `# sent_id = 12`."""
        for line in self.source.split("\n"):
            if not line.startswith("#"):
                break
            name, _, value = line[1:].partition("=")
            if name.strip() == key:
                return value.strip()
        return None

    def tree_fault(self) -> Note | None:
        """Why the heads do not form a tree, if they do not."""
        heads = self.heads
        reached_from = [-1] * len(heads)
        for first, word in enumerate(heads):
            while word >= 0 and reached_from[word] < 0:
                reached_from[word] = first
                word = heads[word]
            if word >= 0 and reached_from[word] == first:
                return self._not_a_tree(f"word {word + 1} is in a cycle")
        roots = heads.count(ROOT)
        return self._not_a_tree(f"it has {roots} roots") if roots > 1 else None

    def _not_a_tree(self, reason: str) -> Note:
        return Note(self.path, self.line, f"not a tree: {reason}", "not a tree")
