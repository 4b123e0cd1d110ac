"""Pairs grammatical relations over their hierarchy, by default and as RASP's scorer does."""

from collections.abc import Iterable, Sequence
from functools import cache

from misparse.core.align.pairs import Pair
from misparse.core.formats.relations.reader import SLOTS
from misparse.core.formats.standoff import is_indexed
from misparse.core.model.items import Arc
from misparse.core.model.sentence import blank
from misparse.core.model.shapes import GraphSentence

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
# The relations whose type slot matches any other if one side leaves it empty.
ANY_TYPE = {"mod", "ncmod", "xmod", "cmod", "pmod", "arg", "xcomp", "ccomp", "ta"}

type Partners = dict[int, int]  # the index of the system's relation for each of gold's that has one
type Options = list[list[int]]  # for each gold relation, the system's that it may be paired with


def subsumed(label: str) -> list[str]:
    """Return a relation and all that are below it, from the top down."""
    return [label, *(name for child in CHILDREN.get(label, []) for name in subsumed(child))]


def table_rows() -> list[str]:
    """Return each relation once, in the order of the scorer's table: under its last parent."""
    labels = subsumed("dependent")
    return [label for index, label in enumerate(labels) if label not in labels[index + 1 :]]


ROWS = table_rows()


@cache
def above(label: str) -> frozenset[str]:
    """Return a relation and all that subsume it."""
    parents = (parent for parent, below in CHILDREN.items() if label in below)
    return frozenset([label]).union(*map(above, parents))


@cache
def above_both(one: str, other: str) -> frozenset[str]:
    """Return the relations that subsume both of two. The more there are, the nearer the two."""
    return above(one) & above(other)


def partners(pair: Pair[GraphSentence], official: bool) -> tuple[Partners, Partners]:
    """Pair the relations of a sentence twice: by default, and as the reference scorer does."""
    gold, system = pair.gold.arcs, pair.system.arcs
    if gold == system and not official:
        same = {index: index for index in range(len(gold))}
        return same, same
    strict, loose = possible_partners(pair)
    # By default equal labels choose first, so that the order of the lines cannot cost a match.
    same_label = [
        [index for index in options if system[index].label == arc.label]
        for arc, options in zip(gold, strict)
    ]
    return choose(gold, system, [same_label, strict]), choose_as_rasp(gold, system, loose)


def possible_partners(pair: Pair[GraphSentence]) -> tuple[Options, Options]:
    """Return the options whose words and slots agree: by default, and for the reference scorer."""
    gold, system = pair.gold.arcs, pair.system.arcs
    if is_indexed(pair.gold) and is_indexed(pair.system):
        words = list(map(blank, range(len(pair.gold.words))))  # only positions are compared
    else:
        words = pair.gold.words
    vague_words = {word for word, form in enumerate(words) if form == "ellip" or "_" in form}

    def is_vague(arc: Arc) -> bool:
        """Return whether one of a relation's words may match a word that is spelt otherwise."""
        return arc.head in vague_words or arc.dependent in vague_words

    by_words: dict[tuple[str, str], list[int]] = {}
    for index, arc in enumerate(system):
        by_words.setdefault((words[arc.head], words[arc.dependent]), []).append(index)
    vague_relations = [index for index, arc in enumerate(system) if is_vague(arc)]

    def options(arc: Arc, loosely: bool) -> list[int]:
        found = by_words.get((words[arc.head], words[arc.dependent]), [])
        others = range(len(system)) if is_vague(arc) else vague_relations
        if others:
            found = [
                index
                for index in sorted({*found, *others})
                if same_word(words[arc.head], words[system[index].head], loosely)
                and same_word(words[arc.dependent], words[system[index].dependent], loosely)
            ]
        return [index for index in found if slots_agree(arc, system[index], loosely)]

    strict = [options(arc, loosely=False) for arc in gold]
    return strict, [options(arc, loosely=True) for arc in gold]


def choose(gold: Sequence[Arc], system: Sequence[Arc], rounds: Iterable[Options]) -> Partners:
    """Pair one to one, in gold's order. Each takes the nearest label, and of two such the later."""
    found: Partners = {}
    taken: set[int] = set()
    for options in rounds:
        for gold_index, arc in enumerate(gold):
            if gold_index in found:
                continue
            free = [
                (len(above_both(arc.label, system[index].label)), index)
                for index in options[gold_index]
                if index not in taken
            ]
            if free:
                _, found[gold_index] = max(free)
                taken.add(found[gold_index])
    return found


def choose_as_rasp(gold: Sequence[Arc], system: Sequence[Arc], options: Options) -> Partners:
    """Pair one to one as RASP's scorer does, which holds both lists in reversed file order.

    An option displaces the one before it if its label meets gold's at the same relation or below.
    """
    found: Partners = {}
    taken: set[int] = set()
    for gold_index in reversed(range(len(gold))):
        best: frozenset[str] = frozenset()
        for index in reversed(options[gold_index]):
            shared = above_both(gold[gold_index].label, system[index].label)
            if index not in taken and best <= shared:
                best, found[gold_index] = shared, index
        if gold_index in found:
            taken.add(found[gold_index])
    return found


def slots_agree(gold: Arc, system: Arc, loosely: bool) -> bool:
    """Return whether the type and the initial relation agree, where both relations have them."""
    if gold.slots == system.slots:
        return True
    shared = set(SLOTS[gold.label]) & set(SLOTS[system.label])
    gold_type, gold_initial = gold.slots
    system_type, system_initial = system.slots
    any_type = "_" in (gold_type, system_type) and system.label in ANY_TYPE
    same_type = "t" not in shared or any_type or same_word(gold_type, system_type, loosely)
    return same_type and ("i" not in shared or gold_initial == system_initial)


def same_word(gold: str, system: str, loosely: bool) -> bool:
    """Return whether two words match.

    An elided word matches any, and one word of a name such as New_York stands for the name.
    `loosely` lets any part of the name do so, as RASP's scorer does.
    """
    if gold == system or "_" in (gold, system):
        return gold == system
    if "ellip" in (gold, system):
        return True
    part, whole = (gold, system) if "_" in system else (system, gold)
    is_within = part in whole if loosely else f"_{part}_" in f"_{whole}_"
    return "_" in whole and is_within
