"""Names and explains the errors in a constituency tree."""

from misparse.core.align.pairs import Pair
from misparse.core.explain.bracket_causes import Cause, Wrong, find_causes
from misparse.core.explain.bracket_errors import Describer
from misparse.core.explain.error import Error
from misparse.core.explain.phrases import Phrases
from misparse.core.explain.segmentation import Segmentation, failed_parse
from misparse.core.schemes import Scheme
from misparse.core.score.parseval import Parseval
from misparse.core.tree import Node


class BracketExplainer:
    def __init__(self, convention: Parseval, scheme: Scheme) -> None:
        self.rules = convention.rules
        self.scheme = scheme

    def explain(self, pair: Pair) -> tuple[list[Error], list[tuple[int, int]]]:
        """The errors that own the wrong brackets, and the gold and system words with wrong tags."""
        diff = self.rules.diff(pair)
        if diff is None or not pair.gold.words:
            return [], []
        if not diff.missing and not diff.extra and not pair.alignment:
            return [], diff.wrong_tags
        gold = Phrases(pair.gold, diff.gold_places, self.rules, self.scheme)
        if pair.system.problem:
            return [failed_parse(pair, [node.span() for node in gold.nodes])], []
        system = Phrases(pair.system, diff.system_places, self.rules, self.scheme)
        wrong = [
            Wrong(*bracket, tree is gold, node, tree.starts[tree.head_leaf(node).start])
            for tree, brackets in ((gold, diff.missing), (system, diff.extra))
            for bracket, node in zip(brackets, tree.nodes_for(brackets))
        ]
        segmentation = Segmentation(pair)
        if pair.alignment:
            wrong = charge_segmentation(segmentation, wrong, gold, system)
        describer = Describer(gold, system, pair.gold_word_at)
        causes = merge_conjuncts(find_causes(wrong), gold, system) if wrong else []
        return segmentation.errors + list(map(describer.error, causes)), diff.wrong_tags


def charge_segmentation(
    segmentation: Segmentation, wrong: list[Wrong], gold: Phrases, system: Phrases
) -> list[Wrong]:
    """Give token and boundary errors the brackets that they spoilt. Returns the others."""
    owners: dict[Wrong, Error] = {}
    for bracket in wrong:
        node = bracket.node
        tree, other = (gold, system) if bracket.missing else (system, gold)
        unaligned = segmentation.of_gold_word if bracket.missing else segmentation.of_system_word
        first, end = tree.extent(node)
        owner = None
        if node.end > len(tree.words):
            owner = segmentation.join(with_next=True)
        elif bracket.missing:
            owner = segmentation.split_between(first, end - 1)
        if not owner and bracket.start not in other.starts:
            owner = unaligned.get(first)
        if not owner and bracket.end not in other.ends:
            owner = unaligned.get(end - 1)
        if not owner and (token := unaligned.get(first)) and token is unaligned.get(end - 1):
            owner = token if end - first > 1 else None  # it holds the pieces of one word together
        if owner:
            owners[bracket] = owner
    # What the other side has in place of such a bracket goes with it.
    for bracket, owner in list(owners.items()):
        partners = [
            other
            for other in wrong
            if other not in owners
            and (other.label, other.missing) == (bracket.label, not bracket.missing)
            and (other.start == bracket.start or other.end == bracket.end)
        ]
        if partners:
            owners[min(partners, key=bracket.distance)] = owner
    alignment = segmentation.pair.alignment
    assert alignment
    for bracket in wrong:
        outermost = bracket.node.parent in (gold.root, system.root)
        if bracket not in owners and outermost and not alignment.same_bounds:
            if segmentation.splits:
                owners[bracket] = next(iter(segmentation.splits.values()))
            elif bracket.missing and (alignment.runs_on or 0 not in alignment.starts):
                owners[bracket] = segmentation.join(with_next=alignment.runs_on)
    for bracket, owner in owners.items():
        span = bracket.node.span()
        segmentation.charge(owner, *((span, None) if bracket.missing else (None, span)))
    return [bracket for bracket in wrong if bracket not in owners]


def merge_conjuncts(causes: list[Cause], gold: Phrases, system: Phrases) -> list[Cause]:
    """To bracket the conjuncts of one coordination, or to leave it flat, is one decision."""
    if len(causes) == 1:
        return causes
    merged = []
    by_coordination: dict[Node | None, Cause] = {}
    for cause in sorted(causes, key=lambda cause: cause.kind == "alone"):
        first = cause
        for bracket in cause.brackets if cause.kind in ("alone", "crossing") else ():
            if (gold if bracket.missing else system).is_conjunct(bracket.node):
                first = by_coordination.setdefault(bracket.node.parent, cause)
        if first is not cause and cause.kind == "alone":
            first.brackets += cause.brackets
        else:
            merged.append(cause)
    return merged
