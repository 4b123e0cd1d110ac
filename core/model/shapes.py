"""The shapes of structure that a sentence can have, each in its most compact form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeGuard

from misparse.core.model.items import ROOT, Arc, Bracket, Item, Span
from misparse.core.model.labels import WRAPPERS, bare
from misparse.core.model.sentence import EmptyNode, Sentence
from misparse.core.support.notes import Note


@dataclass(slots=True)
class TreeSentence(Sentence):
    """A sentence with nested phrases, each a run of words: a Penn tree or a CCG derivation."""

    brackets: Sequence[Bracket] = ()  # in the order in which they close
    empty_nodes: Sequence[EmptyNode] = ()  # its traces

    def all_spans(self) -> Sequence[Span]:
        return [Span(*bracket) for bracket in self.brackets]

    def all_empty_nodes(self) -> Sequence[EmptyNode]:
        return self.empty_nodes

    def structure(self) -> list[Item]:
        """Return each phrase without its function tags. A wrapper such as TOP is no phrase."""
        return [
            Span(bare(label), start, end)
            for label, start, end in self.brackets
            if label not in WRAPPERS
        ]

    def labels(self) -> list[str]:
        return [label for label, _, _ in self.brackets]

    def relabelled(self, rename: Callable[[str], str]) -> Self:
        brackets = [(rename(label), start, end) for label, start, end in self.brackets]
        return replace(self, brackets=brackets)


@dataclass(slots=True)
class DependencySentence(Sentence):
    """A sentence in which each word has one head and one relation."""

    heads: Sequence[int] = ()
    relations: Sequence[str] = ()
    empty_nodes: Sequence[EmptyNode] = ()  # its elided words
    extra_rows: Sequence[Sequence[str]] = ()  # CoNLL-U's fields of multiword tokens and empty nodes

    def all_arcs(self) -> Sequence[Arc]:
        return list(map(Arc, self.relations, range(len(self.heads)), self.heads))

    def all_empty_nodes(self) -> Sequence[EmptyNode]:
        return self.empty_nodes

    def labels(self) -> list[str]:
        return [*self.relations, *(span.label for span in self.all_spans())]

    def relabelled(self, rename: Callable[[str], str]) -> Self:
        relations = [rename(relation) for relation in self.relations]
        return replace(super().relabelled(rename), relations=relations)

    def structure_fault(self) -> Note | None:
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


@dataclass(slots=True)
class GraphSentence(Sentence):
    """A sentence with labelled arcs, in which a word may have any number of heads."""

    arcs: Sequence[Arc] = ()

    def all_arcs(self) -> Sequence[Arc]:
        return self.arcs

    def relabelled(self, rename: Callable[[str], str]) -> Self:
        arcs = [arc._replace(label=rename(arc.label)) for arc in self.arcs]
        return replace(self, arcs=arcs)


@dataclass  # without slots, since only one of a class's two bases can add any
class SpanSentence(Sentence):
    """A sentence with spans that may overlap or have gaps: roles, or discontinuous phrases.

    Among roles, each predicate has a span of its own, labelled V.
    """

    spans: Sequence[Span] = ()

    def all_spans(self) -> Sequence[Span]:
        return self.spans

    def relabelled(self, rename: Callable[[str], str]) -> Self:
        return replace(self, spans=[span._replace(label=rename(span.label)) for span in self.spans])


@dataclass
class DependencySpanSentence(DependencySentence, SpanSentence):
    """A dependency tree with roles on its words, as in CoNLL-2009.

    Its `heads` and `relations` are empty if it comes from a labeller that does not parse.
    """

    @classmethod
    def of(cls, tree: DependencySentence) -> Self:
        """Return the same tree, as yet without spans."""
        return cls(**{name: getattr(tree, name) for name in tree.__dataclass_fields__})


def has_heads(sentence: Sentence) -> TypeGuard[DependencySentence]:
    """Return whether a sentence has a dependency tree, where files with and without one meet."""
    return isinstance(sentence, DependencySentence) and bool(sentence.heads)
