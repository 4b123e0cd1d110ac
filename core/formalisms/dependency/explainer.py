"""Finds the errors in a dependency tree."""

from collections.abc import Callable

from misparse.core.align.pairs import Pair
from misparse.core.errors.base import Findings
from misparse.core.errors.classifier import is_verb_on_one_side
from misparse.core.errors.error import Error
from misparse.core.errors.segmentation import Segmentation, charge, failed_parse
from misparse.core.formalisms.dependency.causes import ArcCauses, ArcDiff
from misparse.core.formalisms.dependency.describer import Describer, arc_of
from misparse.core.formalisms.dependency.scoring import Attachment
from misparse.core.formalisms.dependency.tree import DependencyTree, RolesOf, roles_of_relations
from misparse.core.model.items import OUTSIDE
from misparse.core.model.shapes import DependencySentence
from misparse.core.schemes import Scheme


class ArcExplainer:
    """Explains the wrong arcs and tags of dependency trees."""

    def __init__(self, convention: Attachment, scheme: Scheme) -> None:
        self.convention = convention
        self.scheme = scheme
        self.roles_of = roles_of_relations(scheme)

    def explain(self, pair: Pair[DependencySentence]) -> Findings:
        """Group the wrong arcs of one sentence into errors."""
        if pair.system.problem:
            arcs = [arc_of(pair.gold, word) for word in range(len(pair.gold.words))]
            return [failed_parse(pair, arcs)], []
        to_system = pair.to_system()
        missing, _ = self.convention.wrong_words(pair)
        wrong = [word for word in missing if to_system[word] >= 0]
        errors: list[Error] = []
        if pair.alignment:
            segmentation = Segmentation(pair)
            errors = segmentation.errors
            wrong = charge_segmentation(segmentation, wrong, to_system)
        if wrong:
            scored = self.convention.relation
            errors += tree_errors(pair, to_system, wrong, self.scheme, self.roles_of, scored)
        return errors, self._wrong_tags(pair, to_system)

    def _wrong_tags(
        self, pair: Pair[DependencySentence], to_system: list[int]
    ) -> list[tuple[int, int]]:
        gold_tags = pair.gold.layer(self.scheme.tag_layer)
        system_tags = pair.system.layer(self.scheme.tag_layer)
        if system_tags == gold_tags and not pair.alignment:
            return []
        if system_tags.count("_") == len(system_tags):  # the system does not tag
            return []
        return [
            (word, system_word)
            for word, system_word in enumerate(to_system)
            if system_word >= 0 and gold_tags[word] != system_tags[system_word]
        ]


def tree_errors(
    pair: Pair[DependencySentence],
    to_system: list[int],
    wrong: list[int],
    scheme: Scheme,
    roles_of: RolesOf,
    scored: Callable[[str], str],
) -> list[Error]:
    """Return the errors that own the arcs of some wrong gold words.

    `scored` gives the part of a relation that the metric compares.
    """
    gold, system = pair.gold, pair.system
    heads, relations = system.heads, system.relations
    if pair.alignment:
        # A gold word with no counterpart is already a token error, so it keeps gold's arc.
        heads, relations = list(gold.heads), list(gold.relations)
        for word, system_word in enumerate(to_system):
            if system_word >= 0:
                head = system.heads[system_word]
                heads[word] = pair.gold_word_at(head) if head >= 0 else head
                relations[word] = system.relations[system_word]
    diff = ArcDiff(
        gold=DependencyTree(gold, scheme, roles_of),
        system_heads=heads,
        system_roles=list(map(roles_of, relations)),
        gold_relations=list(map(scored, gold.relations)),
        system_relations=list(map(scored, relations)),
        wrong=wrong,
        mistagged_verbs=mistagged_verbs(pair, to_system, scheme),
    )
    causes = ArcCauses(diff)
    describer = Describer(pair, to_system, diff, causes.promoted)
    return [describer.error(sorted(group)) for group in causes.groups]


def mistagged_verbs(pair: Pair, to_system: list[int], scheme: Scheme) -> set[int]:
    """Return the gold words that are tagged as a verb on one side only."""
    gold_tags, system_tags = pair.gold.layer(scheme.tag_layer), pair.system.layer(scheme.tag_layer)
    if gold_tags == system_tags and not pair.alignment:
        return set()
    return {
        word
        for word, system_word in enumerate(to_system)
        if system_word >= 0
        and gold_tags[word] != system_tags[system_word]
        and is_verb_on_one_side(
            scheme.universal_tag(pair.gold, word), scheme.universal_tag(pair.system, system_word)
        )
    }


def charge_segmentation(
    segmentation: Segmentation[DependencySentence], wrong: list[int], to_system: list[int]
) -> list[int]:
    """Give token and boundary errors the arcs that they spoilt. Return the other wrong words."""
    gold, system = segmentation.pair.gold, segmentation.pair.system
    for word, error in segmentation.of_gold_word.items():
        charge(error, missing=arc_of(gold, word))
    for word, error in segmentation.of_system_word.items():
        charge(error, extra=arc_of(system, word))
    others = []
    for word in wrong:
        if owner := segmentation_error_for(segmentation, word, to_system[word]):
            charge(owner, arc_of(gold, word), arc_of(system, to_system[word]))
        else:
            others.append(word)
    return others


def segmentation_error_for(
    segmentation: Segmentation[DependencySentence], word: int, system_word: int
) -> Error | None:
    """Return the token or boundary error that kept an aligned word from its head, if any did."""
    pair = segmentation.pair
    alignment = pair.alignment
    assert alignment
    gold_head, system_head = pair.gold.heads[word], pair.system.heads[system_word]
    owner = segmentation.of_gold_word.get(gold_head)
    if system_head == OUTSIDE:
        in_last_sentence = system_word >= max(alignment.starts, default=0)
        began_here = bool(alignment.starts)
        with_next = alignment.runs_on and in_last_sentence and (began_here or not owner)
        return segmentation.join(with_next)
    if not owner and gold_head >= 0:
        owner = segmentation.split_between(word, gold_head)
    if owner:
        return owner
    token_error = segmentation.of_system_word.get(system_head)
    if not token_error:
        return None
    is_added_word = not token_error.missing
    if is_added_word or pair.gold_word_at(system_head) in (word, gold_head):
        return token_error
    return None
