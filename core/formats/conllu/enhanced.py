"""Brings a sentence's enhanced dependencies into line with its corrected basic tree.

An enhanced arc either mirrors a basic arc or is derived from several: it is passed on to a
conjunct, gives a controlled verb its subject, or links a relative clause. A derived arc stays
while the basic arcs between its two ends do. Words and empty nodes go by their IDs here.
"""

from collections.abc import Mapping, Set
from typing import NamedTuple

TOP = "0"  # the head of the root
NOMINAL = {"nmod", "obl"}
# The dependent whose lemma an enhanced relation may carry, as `obl:on` does its `case`'s.
MARKERS = {"nmod": "case", "obl": "case", "acl": "mark", "advcl": "mark", "conj": "cc"}
CONTROLLERS = {"nsubj", "csubj", "obj", "iobj", "obl"}  # may be the subject of an xcomp


class Edge(NamedTuple):
    """An arc, as its dependent's row has it."""

    head: str
    label: str


type Tree = Mapping[str, Edge]  # each word's basic arc
type Graph = dict[str, set[Edge]]  # the enhanced arcs of each word and empty node


def base(label: str) -> str:
    """Return a relation without its subtype."""
    return label.partition(":")[0]


def mirrors(edge: Edge, basic: Edge) -> bool:
    """Return whether an enhanced arc is a basic one, perhaps with a case marker added."""
    return edge.head == basic.head and f"{edge.label}:".startswith(f"{basic.label}:")


def ancestors(tree: Tree, word: str) -> list[str]:
    """Return a word and the words above it. A tree that is being edited may have a cycle."""
    found = {word: None}  # a set that keeps its order
    while word in tree and tree[word].head not in found:
        word = tree[word].head
        found[word] = None
    return list(found)


def path(tree: Tree, word: str, other: str) -> tuple[list[str], list[str]]:
    """Return the words whose arcs lead up from one word, and those that lead down to another."""
    ours, theirs = ancestors(tree, word), ancestors(tree, other)
    shared = set(ours) & set(theirs)
    up = [each for each in ours if each not in shared]
    down = [each for each in theirs if each not in shared]
    return up, down


def antecedent(tree: Tree, pronoun: str) -> str | None:
    """Return the head of the nearest relative clause that a word is in."""
    for word in ancestors(tree, pronoun):
        if word in tree and tree[word].label.endswith(":relcl"):
            return tree[word].head
    return None


def derivation(tree: Tree, word: str, head: str) -> str | None:
    """Return the construction by which a word could have an enhanced arc from `head`, if any."""
    up, down = path(tree, word, head)
    if not down or any(each not in tree for each in down):
        return None
    if not up and tree[down[-1]].label.endswith(":relcl"):
        return "relative clause"
    steps = {base(tree[each].label) for each in down}
    if up != [word] or not steps <= {"conj", "xcomp"}:
        return None
    return "control" if "xcomp" in steps else "coordination"


class Update:
    """Works out the new enhanced graph from the old one and the two basic trees.

    `attested` has the treebank's enhanced relations. Each language lists the case markers that a
    relation may take, so another relation gets a marker only where that is known to be right.
    """

    def __init__(
        self, old: Tree, new: Tree, graph: Graph, lemmas: Mapping[str, str], attested: Set[str]
    ) -> None:
        self.old, self.new, self.old_graph = old, new, graph
        self.lemmas, self.attested = lemmas, attested
        self.changed = {word for word in old if old[word] != new[word]}
        self.graph: Graph = {node: set() for node in graph}

    def result(self) -> Graph:
        """Return the enhanced graph that goes with the new tree."""
        for node, edges in self.old_graph.items():
            for edge in edges:
                if node in self.old:
                    self._carry_over(node, edge)
                else:
                    self.graph[node].add(self._of_empty_node(node, edge))
        self._pass_on_to_conjuncts()
        for word, basic in self.new.items():
            edges = self.graph[word]
            edges -= {edge for edge in edges if edge.head == word}
            if word in self.changed and base(basic.label) == "goeswith":
                self.graph[word] = {basic}
            elif self._lacks_its_basic_arc(word):
                edges.add(self._mirror(word))
        self._connect()
        return self.graph

    def _is_untouched(self, word: str, other: str) -> bool:
        """Return whether the basic arcs between two words are all as they were."""
        up, down = path(self.old, word, other)
        return self.changed.isdisjoint(up + down)

    def _carry_over(self, word: str, edge: Edge) -> None:
        """Put into the new graph what becomes of one enhanced arc."""
        old, edges = self.old[word], self.graph[word]
        if mirrors(edge, old):
            edges.add(self._mirror(word, edge))
        elif edge.label == "ref":
            self._carry_over_pronoun(word, edge.head)
        elif self._pronouns_behind(word, edge) or self._is_from_first_conjunct(word, edge):
            return  # these follow the pronoun, or the first conjunct
        elif "." in edge.head or self._is_untouched(word, edge.head):
            edges.add(edge)
        elif still := self._still_derived(word, edge):
            edges.add(still)

    def _mirror(self, word: str, edge: Edge | None = None) -> Edge:
        """Return the enhanced arc for a word's new basic arc, where `edge` was that for the old."""
        head, label = self.new[word]
        old_label = self.old[word].label
        if base(label) == "orphan" and not (edge and base(edge.label) == "orphan"):
            return Edge(head, "dep")  # the graph may not have orphans beside empty nodes
        marker = edge.label.removeprefix(old_label) if edge else ""
        before, now = self._markers(self.old, word), self._markers(self.new, word)
        if label == old_label and before == now and edge:
            return Edge(head, edge.label)
        if before - now and any(marker.startswith(f":{lemma}") for lemma in before - now):
            marker = ""  # its word has gone
        if marker and (label == old_label or self._may_take(label, marker, old_label)):
            return Edge(head, label + marker)
        marked = [f"{label}:{lemma}" for lemma in sorted(now)]
        return Edge(head, next((each for each in marked if each in self.attested), label))

    def _markers(self, tree: Tree, word: str) -> set[str]:
        """Return the lemmas that could mark a word's relation, such as `on` or `because_of`."""
        wanted = MARKERS.get(base(tree[word].label))
        found = set()
        for child, (head, label) in tree.items():
            if head == word and base(label) == wanted:
                parts = [child, *(w for w, edge in tree.items() if edge == (child, "fixed"))]
                found.add("_".join(self.lemmas[part].lower() for part in parts))
        return found

    def _may_take(self, label: str, marker: str, old_label: str) -> bool:
        """Return whether a new relation may keep the marker that the old one had."""
        if label + marker in self.attested:
            return True
        is_seen_marked = any(each.startswith(f"{label}:") for each in self.attested)
        return {label, old_label} == NOMINAL and not is_seen_marked

    def _pronouns_behind(self, word: str, edge: Edge) -> list[str]:
        """Return the relative pronouns whose arc this is, given to their antecedent."""
        return [
            pronoun
            for pronoun, basic in self.old.items()
            if Edge(word, "ref") in self.old_graph[pronoun]
            and edge.head == basic.head
            and base(edge.label) == base(basic.label)
        ]

    def _carry_over_pronoun(self, pronoun: str, noun: str) -> None:
        """Link a relative pronoun to its antecedent, which takes the pronoun's arc."""
        noun_edges = self.old_graph.get(noun, ())
        inherited = [edge for edge in noun_edges if pronoun in self._pronouns_behind(noun, edge)]
        if self._is_untouched(pronoun, noun) or antecedent(self.old, pronoun) != noun:
            is_same = pronoun not in self.changed
            target = noun
        else:
            is_same = False
            target = antecedent(self.new, pronoun) or TOP
        if target == TOP or target not in self.graph:
            return  # it is no relative pronoun now, and gets its basic arc
        self.graph[pronoun].add(Edge(target, "ref"))
        for edge in inherited:
            if is_same:
                self.graph[target].add(edge)
            else:
                is_mirror = mirrors(edge, self.old[pronoun])
                self.graph[target].add(self._mirror(pronoun, edge if is_mirror else None))

    def _is_from_first_conjunct(self, word: str, edge: Edge) -> bool:
        """Return whether a later conjunct has this arc because the first has it."""
        first, label = self.old[word]
        if base(label) != "conj" or first not in self.old:
            return False
        return any(
            edge.head == theirs.head and base(edge.label) == base(theirs.label)
            for theirs in self.old_graph[first]
        )

    def _pass_on_to_conjuncts(self) -> None:
        """Give a conjunct that shared the first conjunct's arcs those that the first has now."""
        for word in sorted(self.old, key=lambda word: len(ancestors(self.new, word))):
            passed = {e for e in self.old_graph[word] if self._is_from_first_conjunct(word, e)}
            first, label = self.new[word]
            if not passed or base(label) != "conj" or first not in self.new:
                continue
            theirs = self.graph[first]
            if first == self.old[word].head and theirs == self.old_graph[first]:
                self.graph[word] |= passed
                continue
            for edge in theirs:
                if edge.head == TOP or base(edge.label) in ("conj", "ref"):
                    continue
                # A conjunct may have a case marker of its own.
                own = [e.label for e in passed if base(e.label) == base(edge.label)]
                keeps_label = own and base(edge.label) in MARKERS
                self.graph[word].add(Edge(edge.head, min(own) if keeps_label else edge.label))

    def _still_derived(self, word: str, edge: Edge) -> Edge | None:
        """Return what is left of a derived arc when a basic arc between its ends has changed."""
        before, now = (derivation(tree, word, edge.head) for tree in (self.old, self.new))
        if not before:  # it is the annotator's own, unless it repeats the basic arc
            return None if word in self.changed and edge.head == self.old[word].head else edge
        label = self.new[word].label
        if now != before:
            return None
        if label == self.old[word].label or now == "relative clause":
            return edge
        if now == "control":
            return edge if base(label) in CONTROLLERS else None
        return None if base(label) in ("conj", "punct", "orphan") else Edge(edge.head, label)

    def _of_empty_node(self, node: str, edge: Edge) -> Edge:
        """Return an empty node's arc, which follows that of the word promoted in its place."""
        for word in self.changed:
            if mirrors(edge, self.old[word]) and self._stands_for(word) == node:
                return self._mirror(word, edge)
        return edge

    def _stands_for(self, word: str) -> str | None:
        """Return the empty node to which a word's basic arc was given, if there is one."""
        for head, _ in sorted(self.old_graph[word]):
            if "." in head and any(
                mirrors(e, self.old[word]) for e in self.old_graph.get(head, ())
            ):
                return head
        return None

    def _lacks_its_basic_arc(self, word: str) -> bool:
        """Return whether a word needs its basic arc added to the new graph."""
        edges, basic = self.graph[word], self.new[word]
        if not edges:
            return bool(self.old_graph[word])
        if word not in self.changed and not any(e.label == "ref" for e in self.old_graph[word]):
            return False
        is_stated = any(e.head == basic.head or e.label == "ref" for e in edges)
        return not is_stated and not self._stands_for(word) and base(basic.label) != "orphan"

    def _connect(self) -> None:
        """Give their basic arcs to the words that can no longer be reached from the root."""
        if not all(self.old_graph.values()):
            return  # the graph was only ever partial
        for word in sorted(self.new, key=lambda word: len(ancestors(self.new, word))):
            head = self.new[word].head
            if not self._is_reachable(word) and all(e.head != head for e in self.graph[word]):
                self.graph[word].add(self._mirror(word))

    def _is_reachable(self, word: str) -> bool:
        """Return whether enhanced arcs lead from the root to a word."""
        seen, waiting = {word}, [word]
        while waiting:
            heads = {edge.head for edge in self.graph.get(waiting.pop(), ())} - seen
            seen |= heads
            waiting += heads
        return TOP in seen
