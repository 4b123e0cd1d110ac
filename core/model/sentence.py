"""A sentence as its file has it."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from functools import cache
from typing import NamedTuple, Self

from misparse.core.model.items import Arc, Item, Span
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
    """The words and tags of one sentence as its file has them. Nothing is normalised or left out.

    Tagged text needs no more. Each shape of structure has a subclass in `shapes.py`, and code that
    is meant for all of them uses the methods here.
    """

    path: str
    line: int
    source: str  # its text in the file, which starts on `line`
    words: list[str]
    tags: dict[str, list[str]]  # by layer: upos, xpos, feats, lemma, deps, misc, sense, pos
    _: KW_ONLY
    multiwords: Sequence[Multiword] = ()
    notes: Sequence[Note] = ()
    problem: Note | None = None  # why it could not be read; it then has no words
    standoff: Standoff | None = None
    name: str | None = None  # its id, in a format that has no comments to give one in
    fault: Fault | None = None  # of its text; with no `problem`, --repair has mended it
    comments: str = ""  # the lines of comment above it, each with its `#` and its line end

    @classmethod
    def broken(cls, line: int, source: str, problem: Note) -> Self:
        """Return a sentence of this shape without words, for text that could not be read."""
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

    def comment(self, key: str) -> str | None:
        """Return the value of a comment such as `# sent_id = 12`."""
        for line in (self.comments or self.source).split("\n"):
            if not line.startswith("#"):
                break
            name, _, value = line[1:].partition("=")
            if name.strip() == key:
                return value.strip()
        return None

    # What every shape tells of its structure.

    def all_arcs(self) -> Sequence[Arc]:
        """Return the arcs of its graph or its dependency tree."""
        return ()

    def all_spans(self) -> Sequence[Span]:
        """Return its spans or its phrases, with their labels as they are written."""
        return ()

    def all_empty_nodes(self) -> Sequence[EmptyNode]:
        """Return its traces or its elided words."""
        return ()

    def structure(self) -> list[Item]:
        """Return its arcs and spans as verdicts and corrections name them."""
        return [*self.all_arcs(), *self.all_spans()]

    def labels(self) -> list[str]:
        """Return the label of each arc and span."""
        return [arc.label for arc in self.all_arcs()] + [span.label for span in self.all_spans()]

    def relabelled(self, rename: Callable[[str], str]) -> Self:
        """Return a copy in which each arc and span has a new label."""
        return replace(self)

    def structure_fault(self) -> Note | None:
        """Return why its structure is not well formed, if it is not."""
        return None
