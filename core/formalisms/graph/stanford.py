"""Finds the errors in Stanford dependencies, which may be trees or graphs."""

from misparse.core.align.pairs import Pair
from misparse.core.errors.error import Error
from misparse.core.formalisms.dependency.explainer import tree_errors
from misparse.core.formalisms.graph.explainer import RelationExplainer
from misparse.core.model.items import NOWHERE, ROOT, Arc, Item
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import DependencySentence


class StanfordExplainer(RelationExplainer):
    """Explains basic dependencies exactly as in a CoNLL file, and collapsed ones as a graph."""

    def errors(self, pair: Pair, missing: list[Item], extra: list[Item]) -> list[Error]:
        if not missing and not extra:
            return []
        gold, system = as_tree(pair.gold), as_tree(pair.system)
        if pair.alignment or not gold or not system:
            return super().errors(pair, missing, extra)
        missing_arcs = {arc.dependent: arc for arc in missing if isinstance(arc, Arc)}
        extra_arcs = {arc.dependent: arc for arc in extra if isinstance(arc, Arc)}
        wrong = sorted(missing_arcs.keys() | extra_arcs.keys())
        if any(NOWHERE in (gold.heads[word], system.heads[word]) for word in wrong):
            return super().errors(pair, missing, extra)  # one side leaves a word out
        trees = pair.with_sentences(gold, system)
        errors = tree_errors(trees, pair.to_system(), wrong, self.scheme, self.roles_of, str.lower)
        for error in errors:
            # An error owns the files' own arcs, among which there may be none for the root.
            words = [arc.dependent for arc in error.missing if isinstance(arc, Arc)]
            error.missing = [missing_arcs[word] for word in words if word in missing_arcs]
            error.extra = [extra_arcs[word] for word in words if word in extra_arcs]
        return errors


def as_tree(sentence: Sentence) -> DependencySentence | None:
    """Return a sentence with a head and a relation for each word, unless its arcs are no tree."""
    # The text leaves out punctuation, and so gives it no head.
    heads = [NOWHERE for _ in sentence.words]
    relations = ["punct" for _ in sentence.words]
    arcs = sentence.all_arcs()
    for arc in arcs:
        is_collapsed = "_" in arc.label
        is_copy = any(arc.slots)
        if is_collapsed or is_copy or heads[arc.dependent] != NOWHERE:
            return None
        heads[arc.dependent], relations[arc.dependent] = arc.head, arc.label
    for arc in arcs:
        if arc.head >= 0 and heads[arc.head] == NOWHERE:  # older parsers write no arc to the root
            heads[arc.head], relations[arc.head] = ROOT, "root"
    return DependencySentence(
        sentence.path,
        sentence.line,
        sentence.source,
        sentence.words,
        sentence.tags,
        heads,
        relations,
        multiwords=sentence.multiwords,
    )
