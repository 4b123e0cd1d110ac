"""Grammatical relations over their hierarchy, as RASP scores them; and Stanford's typed ones."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import ClassVar

from misparse.core.align.pairs import Pair
from misparse.core.formats.relations.lemmas import lemma_for_word
from misparse.core.formats.relations.reader import SLOTS
from misparse.core.formats.standoff import is_indexed
from misparse.core.model.items import ROOT, Arc, Item
from misparse.core.model.sentence import Sentence, blank
from misparse.core.scoring.convention import Counts, Metric
from misparse.core.scoring.matching import Diff, Matching, match, unlabelled
from misparse.core.support.notes import Note, Notes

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
ANY_TYPE = {"mod", "ncmod", "xmod", "cmod", "pmod", "arg", "xcomp", "ccomp", "ta"}


def subsumed(label: str) -> list[str]:
    return [label, *(name for child in CHILDREN.get(label, []) for name in subsumed(child))]


ROWS = [*dict.fromkeys(reversed(subsumed("dependent")))][::-1]  # each under its last parent


@cache
def above(label: str) -> frozenset[str]:
    """A relation and all that subsume it."""
    parents = (parent for parent, below in CHILDREN.items() if label in below)
    return frozenset([label]).union(*map(above, parents))


@cache
def rows_above(one: str, other: str) -> list[int]:
    return [ROWS.index(label) for label in above(one) & above(other)]


class Hierarchy(Matching):
    """`relations` wants the very label. The rows also credit a near miss where the two meet."""

    names: ClassVar = ["relations", "micro", *ROWS]
    reference = "RASP's scorer"
    quirks = "pairs relations greedily, and takes any part of a word with _ in it for the word"

    def count(self, pair: Pair, notes: Notes) -> Counts:
        gold, system = pair.gold.arcs, pair.system.arcs
        for one, other in ((pair.system, pair.gold), (pair.gold, pair.system)):
            if not is_indexed(other) and (found := lemma_for_word(one, other)):
                cause = "the file has only lemmas, such as {!r}, which do not match words, as {!r}"
                notes.add([Note(one.path, one.line, cause.format(*found), "lemmas")])
        both = [
            sorted((gold[g].label, system[s].label) for g, s in chosen.items())
            for chosen in partners(pair, self.official)
        ]
        agreed = both[self.official]
        rows = [0] * (3 * len(ROWS))
        sides = agreed, [(arc.label,) * 2 for arc in gold], [(arc.label,) * 2 for arc in system]
        for column, side in enumerate(sides):
            for labels, times in Counter(side).items():
                for row in rows_above(*labels):
                    rows[3 * row + column] += times
        right = sum(ours == theirs for ours, theirs in agreed)
        micro = (sum(rows[column::3]) for column in range(3))
        return 0, both[0] != both[1], right, len(gold), len(system), *micro, *rows

    def diff(self, pair: Pair) -> Diff:
        gold, system = pair.gold.arcs, pair.system.arcs
        found = partners(pair, self.official)[self.official]
        right = {g: s for g, s in found.items() if gold[g].label == system[s].label}
        taken = set(right.values())
        missing: list[Item] = [arc for g, arc in enumerate(gold) if g not in right]
        return Diff(gold, system, missing, [a for s, a in enumerate(system) if s not in taken])

    def statistics(self, total: Counts) -> dict[str, dict[str, float]]:
        """The mean over the rows that gold has; F1 is that of the two means."""
        metrics = self.metrics(total)
        rows = [metrics[name] for name in ROWS if metrics[name].gold] or [Metric(0, 0, 0)]
        p, r = fmean(row.precision for row in rows), fmean(row.recall for row in rows)
        f1 = 2 * p * r / (p + r) if p + r else 0.0
        return {"all": {"macro_precision": p, "macro_recall": r, "macro_f1": f1}}

    def settings(self) -> str:
        return "gr|hierarchy"


def partners(pair: Pair, official: bool) -> tuple[dict[int, int], dict[int, int]]:
    """Each gold relation's partner, by default and as the reference scorer chooses it."""
    gold, system = pair.gold.arcs, pair.system.arcs
    if gold == system and not official:
        return (same := {n: n for n in range(len(gold))}), same
    by_form = not (is_indexed(pair.gold) and is_indexed(pair.system))
    words = pair.gold.words if by_form else list(map(blank, range(len(pair.gold.words))))
    vague = {n for n, word in enumerate(words) if by_form and (word == "ellip" or "_" in word)}
    by_ends: dict[tuple[str, str], list[int]] = {}
    for s, arc in enumerate(system):
        by_ends.setdefault((words[arc.head], words[arc.dependent]), []).append(s)
    open_ended = [s for s, arc in enumerate(system) if not vague.isdisjoint(arc[1:3])]

    def options(arc: Arc, loosely: bool) -> list[int]:
        found = by_ends.get((words[arc.head], words[arc.dependent]), [])
        if others := open_ended if vague.isdisjoint(arc[1:3]) else range(len(system)):
            found = [
                s
                for s in sorted({*found, *others})
                if same_word(words[arc.head], words[system[s].head], loosely)
                and same_word(words[arc.dependent], words[system[s].dependent], loosely)
            ]
        return [s for s in found if slots_agree(arc, system[s], loosely)]

    strict, loose = ([options(arc, loosely) for arc in gold] for loosely in (False, True))
    # By default equal labels choose first, so that the order of the lines cannot cost a match.
    equal = [[s for s in found if system[s].label == arc.label] for arc, found in zip(gold, strict)]
    return choose(gold, system, equal, strict), choose_as_rasp(gold, system, loose)


def choose(gold: Sequence[Arc], system: Sequence[Arc], *rounds: list[list[int]]) -> dict[int, int]:
    """One to one and in gold's order: the nearest label, and of two such the later."""
    found: dict[int, int] = {}
    taken: set[int] = set()
    for options in rounds:
        for g, own in enumerate(options):
            if g not in found and (free := [s for s in own if s not in taken]):
                if free[1:]:
                    free.sort(key=lambda s: len(rows_above(gold[g].label, system[s].label)))
                found[g] = free[-1]
                taken.add(free[-1])
    return found


def choose_as_rasp(
    gold: Sequence[Arc], system: Sequence[Arc], options: list[list[int]]
) -> dict[int, int]:
    """Pair one to one as RASP's scorer does, which holds both lists in reversed file order.

    An option displaces the one before it if its label meets gold's at the same relation or below.
    """
    found: dict[int, int] = {}
    taken: set[int] = set()
    for g in reversed(range(len(gold))):
        best: frozenset[str] = frozenset()
        for s in reversed(options[g]):
            if s not in taken and best <= (rows := above(gold[g].label) & above(system[s].label)):
                best, found[g] = rows, s
        if g in found:
            taken.add(found[g])
    return found


def slots_agree(gold: Arc, system: Arc, loosely: bool) -> bool:
    """The type and the initial relation, where both relations have them."""
    if gold.slots == system.slots:
        return True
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

    def compared_label(self, label: str) -> str | None:
        return None if label == "punct" else label.lower()

    def diff(self, pair: Pair) -> Diff:
        gold, system = scored_arcs(pair.gold), scored_arcs(pair.system)
        if any(side and all(arc.head != ROOT for arc in side) for side in (gold, system)):
            gold, system = ([arc for arc in side if arc.head != ROOT] for side in (gold, system))
        return match(pair, gold, system, typed)

    def others(self, pair: Pair, diff: Diff) -> Counts:
        return match(pair, diff.gold, diff.system, unlabelled).tally()

    def settings(self) -> str:
        return "stanford|no-punct"


def typed(arc: Item) -> tuple[object, ...]:
    """A tree's arcs have no slots, which in the text mark the copies of a word."""
    return arc.label.lower(), *arc[1:3], (isinstance(arc, Arc) and arc.slots) or ("", "")


def scored_arcs(sentence: Sentence) -> list[Arc]:
    return [arc for arc in sentence.all_arcs() if arc.label != "punct"]
