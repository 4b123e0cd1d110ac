"""Words, and the three shapes that every formalism puts on them: tags, spans and arcs.

Words are numbered from 0 throughout the core; only output adds 1.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from itertools import pairwise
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

    @classmethod
    def of(cls, label: str, pieces: Sequence[tuple[int, int]], anchor: int | None) -> Span:
        gaps = tuple((before[1], after[0]) for before, after in pairwise(pieces))
        return cls(label, pieces[0][0], pieces[-1][1], gaps, anchor)

    def pieces(self) -> list[tuple[int, int]]:
        edges = [self.start, *(edge for gap in self.gaps for edge in gap), self.end]
        return list(zip(edges[::2], edges[1::2]))

    def labelled_pieces(self) -> list[tuple[str, int, int]]:
        """As PropBank's columns have them: X, and then C-X for each that continues it."""
        return [("C-" * bool(n) + self.label, *piece) for n, piece in enumerate(self.pieces())]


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


def words_of(item: Item) -> tuple[int, ...]:
    """An arc's two ends; or the first and last word of a span or tag, and then its anchor."""
    if isinstance(item, Arc):
        return item.dependent, item.head
    start, end = extent(item)
    anchor = item.anchor if isinstance(item, Span) else None
    return (start, end - 1) if anchor is None else (start, end - 1, anchor)


def unlayered(item: Item) -> Item:
    return item._replace(layer="") if isinstance(item, Tag) else item


def essentials(item: Item) -> tuple[object, ...]:
    """An item's fields, without those that only graphs and roles fill if it leaves them empty."""
    return tuple(item) if any(field not in ((), None) for field in item[3:]) else item[:3]


def renumbered(item: Item, word: Callable[[int], int]) -> Item:
    if isinstance(item, Tag):
        return item._replace(word=word(item.word))
    if isinstance(item, Arc):
        head = word(item.head) if item.head >= 0 else item.head
        return item._replace(dependent=word(item.dependent), head=head)
    pieces = [(word(start), word(end - 1) + 1) for start, end in item.pieces()]
    return Span.of(item.label, pieces, None if item.anchor is None else word(item.anchor))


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


class Standoff(NamedTuple):
    """What is known of a sentence's words to a file that only points at them."""

    words: Sequence[str]  # with a `blank` for each that it does not name
    counted: bool  # whether it says how many there are
    indexed: bool = True  # or else it names words without saying where they stand


@cache
def blank(word: int) -> str:
    """What stands for a word that no file gives."""
    return f"⟨{word + 1}⟩"


def is_blank(form: str) -> bool:
    return form[:1] == "⟨" and form[1:-1].isdigit()


class Fault(StrEnum):
    """A way in which a system's output for one sentence is not well formed."""

    UNBALANCED = "unbalanced"
    NOT_A_TREE = "not-a-tree"
    WORDS_CHANGED = "words-changed"
    WORDS_DROPPED = "words-dropped"


@dataclass(slots=True)
class Sentence:
    """One sentence as its file has it, in columns. Nothing is normalised or left out."""

    path: str
    line: int
    source: str  # its text in the file, which starts on `line`
    words: list[str]
    tags: dict[str, list[str]]  # by layer: upos, xpos, feats, lemma, deps, misc, sense, pos
    brackets: Sequence[Bracket] = ()  # in the order in which they close
    heads: Sequence[int] = ()
    relations: Sequence[str] = ()
    multiwords: Sequence[Multiword] = ()
    empty_nodes: Sequence[EmptyNode] = ()
    notes: Sequence[Note] = ()
    problem: Note | None = None  # why it could not be read; it then has no words
    formalism: str = ""  # a key of FORMALISMS
    spans: Sequence[Span] = ()  # predicates, labelled V, and their arguments
    arcs: Sequence[Arc] = ()  # of a graph; a tree has `heads` and `relations` instead
    standoff: Standoff | None = None
    name: str | None = None  # its id, in a format that has no comments to give one in
    fault: Fault | None = None  # of its text; with no `problem`, --repair has mended it

    @classmethod
    def broken(cls, line: int, source: str, problem: Note) -> Sentence:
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

    @property
    def sent_id(self) -> str | None:
        return self.name or self.comment("sent_id")

    def all_arcs(self) -> Sequence[Arc]:
        """The arcs of its graph or, if it has none, of its tree."""
        return self.arcs or list(map(Arc, self.relations, range(len(self.heads)), self.heads))

    def labels(self) -> list[str]:
        """Return the label of each bracket, arc and span."""
        labels = [*self.relations, *(label for label, _, _ in self.brackets)]
        return labels + [arc.label for arc in self.arcs] + [span.label for span in self.spans]

    def relabelled(self, rename: Callable[[str], str]) -> Sentence:
        """Return a copy in which each bracket, arc and span has a new label."""
        return replace(
            self,
            brackets=[(rename(label), start, end) for label, start, end in self.brackets],
            relations=[rename(relation) for relation in self.relations],
            arcs=[arc._replace(label=rename(arc.label)) for arc in self.arcs],
            spans=[span._replace(label=rename(span.label)) for span in self.spans],
        )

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
