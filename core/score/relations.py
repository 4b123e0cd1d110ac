"""Grammatical relations over their hierarchy, as RASP scores them; and Stanford's typed ones."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import ClassVar

from misparse.core.align.pairs import Pair
from misparse.core.model import ROOT, Arc, Sentence
from misparse.core.read.relations import SLOTS
from misparse.core.read.standoff import is_indexed
from misparse.core.score.convention import Counts, Metric
from misparse.core.score.matching import Diff, Matching, match, unlabelled

CHILDREN = {  # `subj` and `dobj` have two parents
    "dependent": ["aux", "conj", "det", "ta", "arg_mod"],
    "arg_mod": ["mod", "arg"],
    "mod": ["ncmod", "xmod", "cmod", "pmod"],
    "arg": ["subj_dobj", "subj", "comp"],
    "subj_dobj": ["subj", "dobj"],
    "subj": ["ncsubj", "xsubj", "csubj"],
    "comp": ["obj", "clausal", "pcomp"],
    "obj": ["dobj", "obj2", "iobj"],
    "clausal": ["xcomp", "ccomp"],
}
ROWS = list(dict.fromkeys(name for parent, below in CHILDREN.items() for name in (parent, *below)))
ANY_TYPE = {"mod", "ncmod", "xmod", "cmod", "pmod", "arg", "xcomp", "ccomp", "ta"}


@cache
def above(label: str) -> frozenset[str]:
    """A relation and all that subsume it."""
    parents = (parent for parent, below in CHILDREN.items() if label in below)
    return frozenset([label]).union(*map(above, parents))


class Hierarchy(Matching):
    """`relations` wants the very label. The rows also credit a near miss where the two meet."""

    names: ClassVar = ["relations", "micro", *ROWS]
    reference = "RASP's scorer"
    quirks = "pairs relations greedily, and takes any part of a word with _ in it for the word"

    def diff(self, pair: Pair) -> Diff:
        gold, system = pair.gold.arcs, pair.system.arcs
        right = {
            g: s
            for g, s in self.partners(pair, self.official).items()
            if gold[g][0] == system[s][0]
        }
        taken = set(right.values())
        missing = [arc for g, arc in enumerate(gold) if g not in right]
        return Diff(gold, system, [*missing], [a for s, a in enumerate(system) if s not in taken])

    def partners(self, pair: Pair, greedy: bool) -> dict[int, int]:
        """One to one. The default lets equal labels choose first, so order cannot cost a match."""
        gold, system = pair.gold.arcs, pair.system.arcs
        words = None if is_indexed(pair.gold) and is_indexed(pair.system) else pair.gold.words
        by_ends: dict[tuple[int, int], list[int]] = {}
        for s, arc in enumerate(system):
            by_ends.setdefault(arc[1:3], []).append(s)
        options = [
            [
                s
                for s in (range(len(system)) if words else by_ends.get(arc[1:3], ()))
                if agree(arc, system[s], words, greedy)
            ]
            for arc in gold
        ]
        found: dict[int, int] = {}
        taken: set[int] = set()
        for only_equal in (False,) if greedy else (True, False):
            for g, arc in enumerate(gold):
                free = [s for s in options[g] if s not in taken and g not in found]
                free = [s for s in free if not only_equal or system[s].label == arc.label]
                if free:
                    found[g] = max(
                        reversed(free), key=lambda s: len(above(arc.label) & above(system[s].label))
                    )
                    taken.add(found[g])
        return found

    def others(self, pair: Pair, diff: Diff) -> Counts:
        gold, system = ([above(arc.label) for arc in side] for side in diff[:2])
        agreed = [gold[g] & system[s] for g, s in self.partners(pair, self.official).items()]
        rows = {name: [0, 0, 0] for name in ROWS}
        for column, side in enumerate((agreed, gold, system)):
            for labels in side:
                for label in labels:
                    rows[label][column] += 1
        micro = map(sum, zip(*rows.values()))
        return *micro, *(count for row in rows.values() for count in row)

    def has_quirk(self, pair: Pair, diff: Diff) -> bool:
        def labels(greedy: bool) -> list[tuple[str, str]]:
            found = self.partners(pair, greedy).items()
            return sorted((pair.gold.arcs[g].label, pair.system.arcs[s].label) for g, s in found)

        return labels(True) != labels(False)

    def statistics(self, total: Counts) -> dict[str, dict[str, float]]:
        """The mean over the rows that gold has; F1 is that of the two means."""
        metrics = self.metrics(total)
        rows = [metrics[name] for name in ROWS if metrics[name].gold] or [Metric(0, 0, 0)]
        p, r = fmean(row.precision for row in rows), fmean(row.recall for row in rows)
        f1 = 2 * p * r / (p + r) if p + r else 0.0
        return {"all": {"macro_precision": p, "macro_recall": r, "macro_f1": f1}}

    def settings(self) -> str:
        return "gr|hierarchy"


def agree(gold: Arc, system: Arc, words: Sequence[str] | None, loosely: bool) -> bool:
    """In every slot that both relations have. Without `words`, the ends are known to."""
    ends = (gold.head, system.head), (gold.dependent, system.dependent)
    if words and not all(same_word(words[g], words[s], loosely) for g, s in ends):
        return False
    shared = set(SLOTS[gold.label]) & set(SLOTS[system.label])
    types, initials = zip(gold.slots, system.slots)
    any_type = "_" in types and system.label in ANY_TYPE
    same_type = "t" not in shared or any_type or same_word(*types, loosely)
    return same_type and ("i" not in shared or initials[0] == initials[1])


def same_word(gold: str, system: str, loosely: bool) -> bool:
    """An elided word is any word, and one word of a name such as New_York stands for the name."""
    if gold == system or "_" in (gold, system):
        return gold == system
    part, whole = (gold, system) if "_" in system else (system, gold)
    within = part in whole if loosely else f"_{part}_" in f"_{whole}_"
    return "ellip" in (gold, system) or ("_" in whole and within)


class TypedDependencies(Matching):
    """Punctuation never counts. Roots do, unless one side gives none, as older parsers do."""

    names: ClassVar = ["relations", "unlabelled"]

    def diff(self, pair: Pair) -> Diff:
        gold, system = scored_arcs(pair.gold), scored_arcs(pair.system)
        if any(side and all(arc.head != ROOT for arc in side) for side in (gold, system)):
            gold, system = ([arc for arc in side if arc.head != ROOT] for side in (gold, system))
        return match(pair, gold, system, lambda arc: (arc.label.lower(), *arc[1:]))

    def others(self, pair: Pair, diff: Diff) -> Counts:
        return match(pair, diff.gold, diff.system, unlabelled).tally()

    def settings(self) -> str:
        return "stanford|no-punct"


def scored_arcs(sentence: Sentence) -> list[Arc]:
    return [arc for arc in sentence.all_arcs() if arc.label != "punct"]
