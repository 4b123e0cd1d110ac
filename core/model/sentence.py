"""A sentence as its file has it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from misparse.core.model.items import (
    ROOT,
    Arc,
    Bracket,
    Span,
)
from misparse.core.support.notes import Note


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
    """Return the placeholder for a word that no file gives, such as `⟨3⟩`."""
    return f"⟨{word + 1}⟩"


def is_blank(form: str) -> bool:
    """Return whether a form is the placeholder for an unknown word."""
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
    comments: str = ""  # the lines of comment above it, each with its `#` and its line end
    extra_rows: Sequence[Sequence[str]] = ()  # CoNLL-U's fields of multiword tokens and empty nodes

    @classmethod
    def broken(cls, line: int, source: str, problem: Note) -> Sentence:
        """Return a sentence without words, for text that could not be read."""
        return cls(problem.path, line, source, [], {}, problem=problem)

    def layer(self, name: str) -> list[str]:
        """Return one layer of tags, or `_` for each word if the format has no such layer."""
        return self.tags.get(name) or ["_"] * len(self.words)

    def tokens(self) -> list[str]:
        """Return the sentence as written, with each multiword token in place of its words."""
        tokens = self.words.copy()
        for form, start, end in reversed(self.multiwords):
            tokens[start:end] = [form]
        return tokens

    @property
    def sent_id(self) -> str | None:
        """The sentence's id, if its file gives one."""
        return self.name or self.comment("sent_id")

    def all_arcs(self) -> Sequence[Arc]:
        """Return the arcs of its graph or, if it has none, of its tree."""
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
        """Return the value of a comment such as `# sent_id = 12`."""
        for line in (self.comments or self.source).split("\n"):
            if not line.startswith("#"):
                break
            name, _, value = line[1:].partition("=")
            if name.strip() == key:
                return value.strip()
        return None

    def tree_fault(self) -> Note | None:
        """Return why the heads do not form a tree, if they do not."""
        heads = self.heads
        # Climb from each word in turn. To meet a word twice in one climb is to go round a cycle.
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
