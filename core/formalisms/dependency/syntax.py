"""Describes the words and arcs of dependency trees."""

from collections.abc import Iterable, Iterator, Sequence

from misparse.core.align.pairs import Pair
from misparse.core.errors.error import Error
from misparse.core.errors.scored_items import ScoredItem, Status, side_of_head
from misparse.core.errors.syntax import Decision, Syntax, WordSyntax
from misparse.core.formalisms.dependency.scoring import Attachment
from misparse.core.model.items import Arc, Item
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import DependencySentence, has_heads
from misparse.core.model.tree import Node, leaves_of
from misparse.core.schemes import Scheme
from misparse.core.scoring.convention import Convention


class HeadedSyntax(Syntax):
    """For any formalism whose files may give each word a head, whatever items it scores."""

    def words(self, sentence: Sentence) -> WordSyntax:
        if not has_heads(sentence):
            return super().words(sentence)
        return WordSyntax(sentence.relations, sentence.heads)

    def tree(self, sentence: Sentence) -> Node:
        """Return a tree in which each word's relation labels the word and its dependents."""
        if not has_heads(sentence):
            return super().tree(sentence)
        leaves = leaves_of(sentence)
        children: list[list[Node]] = [[] for _ in leaves]
        roots: list[Node] = []
        for word, (head, relation) in enumerate(zip(sentence.heads, sentence.relations)):
            children[word].append(leaves[word])
            sisters = children[head] if head >= 0 else roots
            sisters.append(Node(relation, word, word + 1, children[word]))
        return roots[0] if len(roots) == 1 else Node("", 0, len(leaves), roots)


class DependencySyntax(HeadedSyntax):
    """Each word's arc is an item."""

    decisions = (Decision.TAG, Decision.LABEL, Decision.HEAD)
    has_heads = True

    def rule_pack(self, scheme: Scheme) -> str | None:
        return "ud" if scheme.name == "ud" and scheme.tag_layer == "upos" else None

    def items(
        self,
        pair: Pair[DependencySentence],
        errors: list[Error],
        convention: Convention,
        scheme: Scheme,
    ) -> Iterator[ScoredItem]:
        assert isinstance(convention, Attachment)
        missing = owners_by_dependent((error.id, error.missing) for error in errors)
        extra = owners_by_dependent((error.id, error.extra) for error in errors)
        to_system = pair.to_system()

        def arcs(side: DependencySentence, words: Iterable[int]) -> Iterator[ScoredItem]:
            is_gold = side is pair.gold
            owners, status = (missing, Status.MISSING) if is_gold else (extra, Status.EXTRA)
            tags = side.layer(scheme.tag_layer)
            depth = depths(side.heads)
            for word in words:
                head, owner = side.heads[word], owners.get(word)
                label = system_label = convention.relation(side.relations[word])
                if owner and is_gold and to_system[word] >= 0:
                    system_label = convention.relation(pair.system.relations[to_system[word]])
                head_tag = tags[head] if head >= 0 else "ROOT"
                yield ScoredItem(
                    word if is_gold else pair.gold_word_at(word),
                    status if owner else Status.CORRECT,
                    owner,
                    label,
                    system_label if system_label != label else None,
                    abs(head - word) if head >= 0 else None,
                    side_of_head(word, head),
                    depth[word],
                    f"{tags[word]} as {label} of {head_tag}",
                )

        yield from arcs(pair.gold, range(len(pair.gold.heads)))
        if extra:
            yield from arcs(pair.system, sorted(extra))


def owners_by_dependent(owned: Iterable[tuple[str, Sequence[Item]]]) -> dict[int, str]:
    """Return the id of the error that owns each word's arc, given each id with its items."""
    return {item.dependent: id for id, items in owned for item in items if isinstance(item, Arc)}


def depths(heads: Sequence[int]) -> list[int]:
    """Return each word's depth, from 1 at the root. A cycle is counted from where it is entered."""
    unknown, on_path = 0, -1
    depth = [unknown] * len(heads)
    for word in range(len(heads)):
        path = []
        while word >= 0 and depth[word] == unknown:
            depth[word] = on_path
            path.append(word)
            word = heads[word]
        above = depth[word] if word >= 0 and depth[word] != on_path else 0
        for level, step in enumerate(reversed(path), above + 1):
            depth[step] = level
    return depth
