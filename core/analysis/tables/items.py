"""The table of every bracket or arc, right or wrong, from which slices are counted.

A correct item has one row, with gold's attributes. A wrong one has a row on the side that has it.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from misparse.core.align.pairs import Pair, on_gold
from misparse.core.analysis.aligned import Explained
from misparse.core.analysis.tables.rows import Schema, Table, predicate_at
from misparse.core.errors.error import Error
from misparse.core.formalisms.constituency.parseval import Parseval
from misparse.core.formalisms.constituency.phrases import Phrases
from misparse.core.formalisms.dependency.scoring import Attachment
from misparse.core.formalisms.roles.against_trees_scoring import Constituency, roles_and_tree
from misparse.core.formalisms.roles.scoring import role
from misparse.core.model.categories import comparable
from misparse.core.model.items import ROOT, Arc, Item, Span, Tag, extent, unlayered, words_of
from misparse.core.model.sentence import Sentence
from misparse.core.schemes import Scheme
from misparse.core.scoring.convention import Convention
from misparse.core.scoring.matching import Matching, unlabelled

Row = tuple[Any, ...]
WORDS: Schema = {"sentence": pl.Int32, "word": pl.String, "tag": pl.String, "feats": pl.String}
ITEMS: Schema = {
    **WORDS,  # of the dependent, or of the bracket's head word; always gold's
    "status": pl.Enum(["correct", "missing", "extra"]),
    "error": pl.String,
    "label": pl.String,
    "confused_with": pl.String,  # the system's other label for a missing item's word or span
    "distance": pl.Int32,  # words from dependent to head, or in the bracket
    "direction": pl.String,
    "depth": pl.Int32,
    "construction": pl.String,
    "predicate": pl.String,
}
TAGS: Schema = {**WORDS, "right": pl.Boolean}


class ItemRows:
    def __init__(
        self, pair: Pair, errors: list[Error], convention: Convention, scheme: Scheme
    ) -> None:
        self.pair, self.errors, self.convention, self.scheme = pair, errors, convention, scheme
        gold = pair.gold
        columns = gold.words, gold.layer(scheme.tag_layer), gold.layer("feats")
        self.words = [(pair.number, *word) for word in zip(*columns)]
        self.owners: dict[tuple[str, Item], list[Error]] = {}
        for error in errors:
            for status, items in (("missing", error.missing), ("extra", error.extra)):
                for item in items:
                    self.owners.setdefault((status, unlayered(item)), []).append(error)

    def tags(self) -> Iterator[Row]:
        pair = self.pair
        if self.convention.leaves_out(pair):
            return
        layer, punctuation = self.scheme.tag_layer, self.convention.punctuation
        wrong = {error.start for error in self.errors if error.tags and not error.tags[0].layer}
        wrong |= {gold.word for error in self.errors for gold, _ in error.supertags}
        tags = pair.system.layer(layer)
        for word, (row, twin) in enumerate(zip(self.words, pair.to_system())):
            if row[2] not in punctuation:
                yield *row, twin >= 0 and word not in wrong and (tags[twin] != "_" or row[2] == "_")

    def items(self) -> Iterator[Row]:
        if isinstance(self.convention, Parseval):
            return self._brackets(self.convention)
        if isinstance(self.convention, Attachment):
            return self._arcs(self.convention)
        assert isinstance(self.convention, Matching)
        return self._matched(self.convention)

    def _matched(self, convention: Matching) -> Iterator[Row]:
        pair = self.pair
        if convention.leaves_out(pair):
            return
        diff = convention.diff(pair)
        answers = {unlabelled(on_gold(pair, item)): item for item in diff.extra}
        for status, items in (("missing", diff.gold), ("extra", diff.extra)):
            for item in items:
                owners = self.owners.get((status, unlayered(item)))
                owner = owners.pop() if owners else None
                side = pair.gold if status == "missing" else pair.system
                if isinstance(convention, Constituency):  # both sides' items stand for arguments
                    side = roles_and_tree(pair)[0]
                    item = argument_behind(item, owner) if owner and owner.extra else item
                answer = answers.get(unlabelled(item)) if owner and status == "missing" else None
                start, label = extent(item)[0], self._label(item)
                other = self._label(answer) if answer else label
                yield (
                    *self.words[start if side is pair.gold else pair.gold_word_at(start)],
                    status if owner else "correct",
                    owner and owner.id,
                    label,
                    other if other != label else None,
                    *place_of(item, side),
                )

    def _label(self, item: Item) -> str:
        """In one spelling, so that a slice holds both sides' items."""
        if isinstance(item, Tag) and item.layer == "sense":
            return "sense"
        if isinstance(item, Span) and item.anchor is not None and not self.convention.official:
            return role(item.label)
        return comparable(item.label) if self.pair.gold.formalism == "ccg" else item.label

    def _arcs(self, convention: Attachment) -> Iterator[Row]:
        pair, scored = self.pair, convention.relation
        to_system = pair.to_system()
        wrong = {
            (s, i.dependent): e[0].id for (s, i), e in self.owners.items() if isinstance(i, Arc)
        }
        for status, side in (("missing", pair.gold), ("extra", pair.system)):
            tags = side.layer(self.scheme.tag_layer)
            for word, (head, depth) in enumerate(zip(side.heads, depths(side.heads))):
                owner = wrong.get((status, word))
                if not owner and status == "extra":
                    continue
                label, other = scored(side.relations[word]), None
                if owner and status == "missing" and to_system[word] >= 0:
                    other = scored(pair.system.relations[to_system[word]])
                yield (
                    *self.words[word if side is pair.gold else pair.gold_word_at(word)],
                    status if owner else "correct",
                    owner,
                    label,
                    other if other != label else None,
                    abs(head - word) if head >= 0 else None,
                    side_of_head(word, head),
                    depth,
                    f"{tags[word]} as {label} of {tags[head] if head >= 0 else 'ROOT'}",
                    None,
                )

    def _brackets(self, convention: Parseval) -> Iterator[Row]:
        pair = self.pair
        if not (diff := convention.rules.diff(pair)):
            return
        sides = [("missing", pair.gold, diff.gold_places)]
        sides += [("extra", pair.system, diff.system_places)] if diff.extra else []
        for status, side, places in sides:
            tree = Phrases(side, places, convention.rules, self.scheme)
            depth = {tree.root: 0}
            for (label, *_), node in zip(reversed(tree.scored), reversed(tree.nodes)):
                assert node.parent
                depth[node] = depth[node.parent] + 1
                owners = self.owners.get((status, node.span()))
                owner = owners.pop() if owners else None
                if not owner and status == "extra":
                    continue
                word, head = tree.head_leaf(node).start, tree.head_child(node.parent)
                direction = (
                    "head" if head is node else "left" if node.start < head.start else "right"
                )
                other = None
                if owner and owner.class_ == "label" and status == "missing":
                    twin = owner.extra[owner.missing.index(node.span())]
                    other = convention.rules.scored_label(twin.label)
                start, end = tree.extent(node)
                yield (
                    *self.words[word if side is pair.gold else pair.gold_word_at(word)],
                    status if owner else "correct",
                    owner and owner.id,
                    label,
                    other,
                    end - start,
                    "root" if node.parent is tree.root else direction,
                    depth[node],
                    f"{node.label} → {' '.join(child.label for child in node.children)}",
                    None,
                )


def item_tables(
    convention: Convention, scheme: Scheme, explained: Explained
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Those of items and of tags."""
    items, tags = Table(ITEMS), Table(TAGS)
    for pair, found in explained:
        rows = ItemRows(pair, found, convention, scheme)
        items.extend(rows.items())
        tags.extend(rows.tags())
    return items.frame(), tags.frame()


def argument_behind(item: Item, error: Error) -> Item:
    both = next(two for two in zip(error.missing, error.extra) if item in two)
    return max(both, key=lambda span: len(words_of(span)))  # the one with an anchor


def place_of(item: Item, sentence: Sentence) -> Row:
    """The columns from `distance` on."""
    if isinstance(item, Arc):
        distance = abs(item.head - item.dependent) if item.head >= 0 else None
        return distance, side_of_head(item.dependent, item.head), None, None, None
    if isinstance(item, Tag):
        predicate = predicate_at(sentence, item.word) if item.layer == "sense" else None
        return None, None, None, None, predicate
    if item.anchor is None:
        return item.end - item.start, None, None, None, None
    side, predicate = side_of_head(item.start, item.anchor), predicate_at(sentence, item.anchor)
    return item.end - item.start, side, None, None, predicate


def side_of_head(word: int, head: int) -> str | None:
    if head < 0:
        return "root" if head == ROOT else None
    return "left" if word < head else "right"


def depths(heads: Sequence[int]) -> list[int]:
    """Each word's depth, from 1 at the root. A cycle is counted from where it is entered."""
    depth = [0] * len(heads)
    for word in range(len(heads)):
        path = []
        while word >= 0 and not depth[word]:
            depth[word] = -1
            path.append(word)
            word = heads[word]
        above = max(depth[word], 0) if word >= 0 else 0
        for level, step in enumerate(reversed(path), above + 1):
            depth[step] = level
    return depth
