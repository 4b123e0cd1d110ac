"""Counts the enhanced arcs of two dependency analyses, for ELAS and EULAS."""

from collections.abc import Callable
from dataclasses import replace

from misparse.core.align.pairs import Pair
from misparse.core.formats.conllu.reader import enhanced_arcs
from misparse.core.model.items import NOWHERE
from misparse.core.model.sentence import Sentence
from misparse.core.support.cache import memoize


@memoize
def number_of_arcs(deps: str) -> int:
    """Return how many enhanced arcs a word's DEPS field has."""
    return len(enhanced_arcs(deps))


def count_enhanced(pair: Pair) -> tuple[int, int, int, int]:
    """Count the enhanced arcs in gold and in the system, then those right for ELAS and EULAS."""
    gold_deps, system_deps = pair.gold.tags["deps"], pair.system.layer("deps")
    if system_deps.count("_") == len(system_deps):
        return sum(map(number_of_arcs, gold_deps)), 0, 0, 0
    gold = list(map(enhanced_arcs, gold_deps))
    system = list(map(enhanced_arcs, system_deps))
    to_gold = pair.to_gold()
    elas = eulas = 0
    for word, arcs in zip(to_gold, system):
        if word == NOWHERE:
            continue
        for head, label in arcs:
            if head >= 0:
                head = to_gold[head] if head < len(to_gold) else NOWHERE
            for gold_head, gold_label in gold[word]:
                if gold_head != head:
                    continue
                if gold_label == label:
                    elas += 1
                    eulas += 1
                elif without_subtypes(gold_label) == without_subtypes(label):
                    eulas += 1
    return sum(map(len, gold)), sum(map(len, system)), elas, eulas


def without_subtypes(path: str) -> list[str]:
    """Return each step of an enhanced relation, which may be a path through empty nodes."""
    return [step.split(":")[0] for step in path.split(">")]


def with_enhanced_relabelled(sentence: Sentence, rename: Callable[[str], str]) -> Sentence:
    """Return a copy of a sentence in which each enhanced arc has a new label."""
    if "deps" not in sentence.tags:
        return sentence

    def renamed(deps: str) -> str:
        arcs = (arc.partition(":") for arc in deps.split("|"))
        return "|".join(head + colon + rename(label) for head, colon, label in arcs)

    deps = list(map(renamed, sentence.tags["deps"]))
    return replace(sentence, tags={**sentence.tags, "deps": deps})
