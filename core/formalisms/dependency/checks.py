"""What every convention that reads dependency trees asks of them, besides their score."""

from collections.abc import Iterator

from misparse.core.align.pairs import Pair
from misparse.core.model.items import NOWHERE
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import DependencySentence, has_heads
from misparse.core.support.notes import Note
lazy from misparse.core.scoring.layers import labels_with_subtypes


def missing_head(sentence: Sentence) -> Note | None:
    """Return a note on the first word that has no head, if there is one."""
    if not isinstance(sentence, DependencySentence) or NOWHERE not in sentence.heads:
        return None
    start = f"{sentence.heads.index(NOWHERE) + 1}\t"
    rows = sentence.source.split("\n")
    offset = next((offset for offset, row in enumerate(rows) if row.startswith(start)), 0)
    return Note(sentence.path, sentence.line + offset, "the word has no HEAD")


def differing_tree_layers(pair: Pair) -> Iterator[str]:
    """Name the parts of two dependency trees that differ, though LAS ignores them."""
    gold, system = pair.gold, pair.system
    both_are_trees = has_heads(gold) and has_heads(system)
    if both_are_trees and labels_with_subtypes(gold) != labels_with_subtypes(system):
        yield "subtypes of relations"
    if list(gold.all_empty_nodes()) != list(system.all_empty_nodes()):
        yield "empty nodes"
