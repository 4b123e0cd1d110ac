"""Finds the errors in a constituency tree."""

from collections.abc import Hashable, Iterable

from misparse.core.align.pairs import Pair
from misparse.core.errors.base import Findings
from misparse.core.errors.error import Error
from misparse.core.errors.segmentation import Segmentation, charge, failed_parse
from misparse.core.formalisms.constituency.causes import Cause, Shape, WrongBracket, find_causes
from misparse.core.formalisms.constituency.consequences import Consequences
from misparse.core.formalisms.constituency.describer import Describer
from misparse.core.formalisms.constituency.parseval import Parseval
from misparse.core.formalisms.constituency.phrases import Phrases
from misparse.core.model.items import Bracket
from misparse.core.model.shapes import TreeSentence
from misparse.core.model.tree import Node
from misparse.core.schemes import Scheme


class BracketExplainer:
    """Explains the wrong brackets and tags of constituency trees."""

    def __init__(self, convention: Parseval, scheme: Scheme) -> None:
        self.rules = convention.rules
        self.scheme = scheme

    def explain(self, pair: Pair[TreeSentence]) -> Findings:
        """Group the wrong brackets of one sentence into errors."""
        diff = self.rules.diff(pair)
        if diff is None or not pair.gold.words:
            return [], []
        if not diff.missing and not diff.extra and not pair.alignment:
            return [], diff.wrong_tags
        gold = Phrases(pair.gold, diff.gold_places, self.rules, self.scheme)
        if pair.system.problem:
            return [failed_parse(pair, [node.span() for node in gold.nodes])], []
        system = Phrases(pair.system, diff.system_places, self.rules, self.scheme)
        wrong = wrong_brackets(gold, diff.missing, missing=True)
        wrong += wrong_brackets(system, diff.extra, missing=False)
        errors: list[Error] = []
        if pair.alignment:
            segmentation = Segmentation(pair)
            errors = segmentation.errors
            wrong = charge_segmentation(segmentation, wrong, gold, system)
        if wrong:
            describer = Describer(gold, system, pair.gold_word_at)
            causes = merge_conjuncts(find_causes(wrong), gold, system)
            causes = Consequences(causes, gold, system, diff.wrong_tags).causes
            errors += merge_repeats(map(describer.error, causes))
        return errors, diff.wrong_tags


def wrong_brackets(tree: Phrases, brackets: list[Bracket], missing: bool) -> list[WrongBracket]:
    """Return one tree's wrong brackets, each with its node and its head."""
    return [
        WrongBracket(
            *bracket,
            missing,
            node,
            head=tree.starts[tree.head_leaf(node).start],
            follows_preposition=tree.follows_preposition(node),
        )
        for bracket, node in zip(brackets, tree.nodes_for(brackets))
    ]


def charge_segmentation(
    segmentation: Segmentation, wrong: list[WrongBracket], gold: Phrases, system: Phrases
) -> list[WrongBracket]:
    """Give token and boundary errors the brackets that they spoilt. Return the other brackets."""
    owners: dict[WrongBracket, Error] = {}
    for bracket in wrong:
        if owner := segmentation_error_for(segmentation, bracket, gold, system):
            owners[bracket] = owner
    # What the other side has in place of such a bracket goes with it.
    for bracket, owner in list(owners.items()):
        partners = [
            other
            for other in wrong
            if other not in owners
            and other.label == bracket.label
            and other.missing != bracket.missing
            and (other.start == bracket.start or other.end == bracket.end)
        ]
        if partners:
            owners[min(partners, key=bracket.distance)] = owner
    alignment = segmentation.pair.alignment
    assert alignment
    # With a wrong sentence boundary, the brackets over whole sentences cannot be right.
    for bracket in wrong:
        is_outermost = bracket.node.parent in (gold.root, system.root)
        if bracket not in owners and is_outermost and not alignment.same_bounds:
            if segmentation.splits:
                owners[bracket] = next(iter(segmentation.splits.values()))
            elif bracket.missing and (alignment.runs_on or 0 not in alignment.starts):
                owners[bracket] = segmentation.join(with_next=alignment.runs_on)
    for bracket, owner in owners.items():
        if bracket.missing:
            charge(owner, missing=bracket.node.span())
        else:
            charge(owner, extra=bracket.node.span())
    return [bracket for bracket in wrong if bracket not in owners]


def segmentation_error_for(
    segmentation: Segmentation, bracket: WrongBracket, gold: Phrases, system: Phrases
) -> Error | None:
    """Return the token or boundary error that keeps the other side from having a bracket."""
    if bracket.missing:
        tree, other, error_of_word = gold, system, segmentation.of_gold_word
    else:
        tree, other, error_of_word = system, gold, segmentation.of_system_word
    if bracket.node.end > len(tree.words):
        return segmentation.join(with_next=True)
    first, end = tree.extent(bracket.node)
    last = end - 1
    if bracket.missing and (split := segmentation.split_between(first, last)):
        return split
    at_first, at_last = error_of_word.get(first), error_of_word.get(last)
    if at_first and bracket.start not in other.starts:
        return at_first
    if at_last and bracket.end not in other.ends:
        return at_last
    if first < last and at_first is at_last:  # the bracket holds the pieces of one word together
        return at_first
    return None


def merge_conjuncts(causes: list[Cause], gold: Phrases, system: Phrases) -> list[Cause]:
    """Merge the lone brackets over the conjuncts of one coordination.

    To bracket the conjuncts, or to leave the coordination flat, is one decision.
    """
    if len(causes) == 1:
        return causes
    merged = []
    cause_of_coordination: dict[Node | None, Cause] = {}
    # Lone brackets come last, so that they can join crossing ones.
    for cause in sorted(causes, key=lambda cause: cause.shape is Shape.ALONE):
        earlier = cause
        if cause.shape in (Shape.ALONE, Shape.CROSSING):
            for bracket in cause.brackets:
                tree = gold if bracket.missing else system
                if tree.is_conjunct(bracket.node):
                    earlier = cause_of_coordination.setdefault(bracket.node.parent, cause)
        if earlier is not cause and cause.shape is Shape.ALONE:
            earlier.brackets += cause.brackets
        else:
            merged.append(cause)
    return merged


def merge_repeats(errors: Iterable[Error]) -> list[Error]:
    """Merge the errors that are one misattachment, found from brackets at both its ends."""
    merged = []
    first_of: dict[Hashable, Error] = {}
    for error in errors:
        key = error.class_, error.gold, error.system
        first = first_of.setdefault(key, error) if error.direction else error
        if first is error:
            merged.append(error)
        else:
            first.missing = sorted([*first.missing, *error.missing])
            first.extra = sorted([*first.extra, *error.extra])
    return merged
