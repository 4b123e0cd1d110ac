"""How a formalism describes its words and its items, for tables, queries, rules and suspects."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple

from misparse.core.align.pairs import Pair, on_gold
from misparse.core.errors.error import Error
from misparse.core.errors.scored_items import Owners, ScoredItem, Status, side_of_head
from misparse.core.model.items import NOWHERE, Arc, Item, Tag, extent
from misparse.core.model.sentence import Sentence
from misparse.core.model.tree import Node, bracket_tree
from misparse.core.schemes import Scheme
from misparse.core.scoring.convention import Convention
from misparse.core.scoring.matching import unlabelled

# For each start and end, the phrases over just those words, the innermost first.
type Chains = dict[tuple[int, int], list[Node]]


class Decision(StrEnum):
    """A kind of choice that an annotator makes, and that may be suspected of being wrong."""

    TAG = "tag"
    LABEL = "label"
    HEAD = "head"
    BRACKET = "bracket"


class WordSyntax(NamedTuple):
    """What an analysis says of a sentence's words. A field has a value for each, or is empty."""

    labels: Sequence[str | None] = ()  # its relation, or the phrase directly above it
    heads: Sequence[int] = ()
    # The labels of its dependents or arguments, with `|` between. If these are left out, they
    # follow from `labels` and `heads`.
    dependents: Sequence[str] = ()
    predicates: Sequence[str | None] = ()  # its lemma, if it is a predicate
    overlaps: Sequence[bool] = ()  # whether two of its arguments overlap
    outer_labels: Sequence[str] = ()  # the phrase above its phrase, or "" at the top of the tree
    ends_phrase: Sequence[bool] = ()  # whether it is the last word of its phrase


class Syntax[S: Sentence = Any]:
    """Describes words and scored items. As it is, it suits any plain tags, spans and arcs."""

    decisions: ClassVar[tuple[Decision, ...]] = ()  # those that `suspects` weighs
    has_heads: ClassVar[bool] = False  # whether an analysis gives each word one head
    has_predicates: ClassVar[bool] = False
    items_are_tags: ClassVar[bool] = False  # if so, a slice by label would repeat that by tag
    has_tag_errors: ClassVar[bool] = True  # if not, confusions of tags are those of labels

    def words(self, sentence: Sentence) -> WordSyntax:
        """Describe a sentence's words. One that is the dependent of a single arc has a head."""
        arcs = sentence.all_arcs()
        if not arcs:
            return WordSyntax()
        labels: list[str | None] = [None] * len(sentence.words)
        heads = [NOWHERE] * len(sentence.words)
        dependents: list[list[str]] = [[] for _ in sentence.words]
        arc_counts = Counter(arc.dependent for arc in arcs)
        for arc in arcs:
            if arc.dependent >= 0 and arc_counts[arc.dependent] == 1:
                labels[arc.dependent] = arc.label
                heads[arc.dependent] = arc.head
            if arc.head >= 0:
                dependents[arc.head].append(arc.label)
        return WordSyntax(labels, heads, ["|".join(below) for below in dependents])

    def predicate(self, sentence: Sentence, word: int) -> str | None:
        """Return a word's lemma if it is a predicate."""
        return None

    def tree(self, sentence: Sentence) -> Node:
        """Return a sentence as a tree, for tgrep and NLTK."""
        return bracket_tree(sentence)

    def chains(self, sentence: S) -> Chains:
        """Return the phrases that may be suspected, if `decisions` includes brackets."""
        return {}

    def system_chains(self, pair: Pair[S]) -> Chains:
        """Return the system's phrases likewise, over gold's words."""
        return {}

    def rule_pack(self, scheme: Scheme) -> str | None:
        """Return the name of the built-in rules that apply unless others are asked for."""
        return None

    def wrong_supertags(self, error: Error) -> Sequence[tuple[Tag, Tag]]:
        """Return gold's and the system's supertag for each wrong one that is behind an error."""
        return error.supertags

    def items(
        self, pair: Pair[S], errors: list[Error], convention: Convention, scheme: Scheme
    ) -> Iterator[ScoredItem]:
        """Yield each of gold's items, and each of the system's that is wrong."""
        diff = convention.diff(pair)
        owners = Owners(errors)
        extra_on_words = {unlabelled(on_gold(pair, item)): item for item in diff.extra}
        sides = (Status.MISSING, pair.gold, diff.gold), (Status.EXTRA, pair.system, diff.extra)
        for status, side, items in sides:
            for scored in items:
                owner = owners.take(status, scored)
                item, sentence = self.item_to_describe(pair, scored, side, owner)
                label = self.item_label(item, convention)
                system_label = label
                if owner and status is Status.MISSING and unlabelled(item) in extra_on_words:
                    system_label = self.item_label(extra_on_words[unlabelled(item)], convention)
                start, _ = extent(item)
                distance, direction, predicate = self._place(item, sentence)
                yield ScoredItem(
                    start if sentence is pair.gold else pair.gold_word_at(start),
                    status if owner else Status.CORRECT,
                    owner.id if owner else None,
                    label,
                    system_label if system_label != label else None,
                    distance,
                    direction,
                    predicate=predicate,
                )

    def item_label(self, item: Item, convention: Convention) -> str:
        """Return an item's label in one spelling, so that a slice holds both sides' items."""
        return item.label

    def item_to_describe(
        self, pair: Pair, item: Item, side: Sentence, owner: Error | None
    ) -> tuple[Item, Sentence]:
        """Return the item whose values go into a scored item's row, and the side that has it."""
        return item, side

    def _place(self, item: Item, sentence: Sentence) -> tuple[int | None, str | None, str | None]:
        """Return an item's distance, direction and predicate."""
        if isinstance(item, Tag):
            return None, None, self.predicate(sentence, item.word)
        if isinstance(item, Arc):
            distance = abs(item.head - item.dependent) if item.head >= 0 else None
            return distance, side_of_head(item.dependent, item.head), None
        length = item.end - item.start
        if item.anchor is None:
            return length, None, None
        return length, side_of_head(item.start, item.anchor), self.predicate(sentence, item.anchor)
