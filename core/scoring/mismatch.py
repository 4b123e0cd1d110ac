"""Notices when gold and the system follow different schemes of labels, tags or heads."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
lazy import tomllib

from misparse.core.align.pairs import Pair
from misparse.core.scoring.convention import Convention

SAMPLE = 300  # pairs that are looked at, from the start of the files
PLAIN_SHARE = 0.03  # of the system's labels or arcs; a smaller difference is not worth a warning
OFTEN = 5  # times that a label must occur before its absence on the other side means anything
COVERAGE = 0.95  # of a side's labels that a known set must hold to lend the side its name
NEARLY_ALWAYS = 0.85  # a weak parser inverts a relation often, but not this often
TAG_LAYERS = ("upos", "xpos")


@dataclass
class Usage:
    """How often each side uses each label and tag in some pairs. The counts of pieces add up."""

    gold_labels: Counter[str] = field(default_factory=Counter)  # as they are written
    system_labels: Counter[str] = field(default_factory=Counter)
    # For each layer, the two sides' tags of one word.
    tags: dict[str, Counter[tuple[str, str]]] = field(
        default_factory=lambda: {layer: Counter() for layer in TAG_LAYERS}
    )
    swapped: Counter[str] = field(default_factory=Counter)  # gold arcs that the system reverses

    def count(self, pair: Pair) -> None:
        """Count the labels and tags of one pair."""
        if not pair.system.words:
            return
        self.gold_labels.update(pair.gold.labels())
        self.system_labels.update(pair.system.labels())
        for layer, counts in self.tags.items():
            gold_tags = pair.gold.layer(layer)
            if pair.alignment:
                gold_tags = [gold_tags[w] if w >= 0 else "_" for w in pair.alignment.to_gold]
            counts.update(zip(gold_tags, pair.system.layer(layer)))
        self.swapped.update(swapped_relations(pair))

    def add(self, other: Usage) -> None:
        """Add the counts of another piece of the files."""
        self.gold_labels.update(other.gold_labels)
        self.system_labels.update(other.system_labels)
        self.swapped.update(other.swapped)
        for layer, counts in self.tags.items():
            counts.update(other.tags[layer])

    def mismatches(self, convention: Convention) -> list[str]:
        """Return a sentence for each way in which the sides plainly follow different schemes."""
        gold, system = (as_compared(c, convention) for c in (self.gold_labels, self.system_labels))
        upos, xpos = tags_of_each_side(self.tags["upos"]), tags_of_each_side(self.tags["xpos"])
        found = [
            different_sets("labels", "labels", gold, system),
            different_heads(gold, as_compared(self.swapped, convention)),
            different_sets("UPOS tags", "tags", *upos),
            different_sets("XPOS tags" if any(upos) else "tags", "tags", *xpos),
        ]
        return [sentence for sentence in found if sentence]


def swapped_relations(pair: Pair) -> list[str]:
    """Return the relation of each gold arc that the system has the other way round."""
    to_system = pair.to_system()
    system_arcs = {(arc.dependent, arc.head) for arc in pair.system.all_arcs()}
    return [
        arc.label
        for arc in pair.gold.all_arcs()
        if arc.head >= 0 and (to_system[arc.head], to_system[arc.dependent]) in system_arcs
    ]


def as_compared(written: Counter[str], convention: Convention) -> Counter[str]:
    """Return the counts of some labels in the form in which they are compared."""
    counts: Counter[str] = Counter()
    for label, count in written.items():
        if compared := convention.compared_label(label):
            counts[compared] += count
    return counts


def tags_of_each_side(both: Counter[tuple[str, str]]) -> tuple[Counter[str], Counter[str]]:
    """Count gold's and the system's tags, on the words that both sides tag."""
    gold: Counter[str] = Counter()
    system: Counter[str] = Counter()
    for (gold_tag, system_tag), count in both.items():
        if "_" not in (gold_tag, system_tag):
            gold[gold_tag] += count
            system[system_tag] += count
    return gold, system


def different_sets(noun: str, kind: str, gold: Counter[str], system: Counter[str]) -> str | None:
    """Describe the system's labels or tags that gold's scheme lacks, if there are enough of them.

    Only the system's count, since a parser that never uses one of gold's labels may just be weak.
    """
    unseen = Counter({label: n for label, n in system.items() if label not in gold})
    enough = max(PLAIN_SHARE * system.total(), 2)
    if not gold or unseen.total() < enough:
        return None
    gold_name, system_name = name_of_set(kind, gold), name_of_set(kind, system)
    if gold_name and system_name:
        possible = inventories()[kind][gold_name]
        foreign = Counter({label: n for label, n in unseen.items() if label not in possible})
    elif unseen.total() > system.total() / 2 and system.total() >= 4 * OFTEN:
        foreign = unseen  # in a large tag set, few tags recur
    else:
        foreign = Counter({label: n for label, n in unseen.items() if n >= OFTEN})
    if foreign.total() < enough:
        return None
    examples = ", ".join(label[:30] for label, _ in foreign.most_common(4))
    text = f"The {noun} differ: {foreign.total() / system.total():.0%} of the system's"
    text += f" are not in gold ({examples})."
    if gold_name:
        text += f" Gold follows {gold_name}."
    if system_name and system_name != gold_name:
        text += f" The system follows {system_name}."
    return f"{text} --map FILE renames them."


def name_of_set(kind: str, counts: Counter[str]) -> str | None:
    """Return the name of the well-known set that holds nearly all of some labels or tags."""
    covered = {
        name: sum(counts[label] for label in labels) for name, labels in inventories()[kind].items()
    }
    best = max(covered, key=covered.__getitem__)
    return best if covered[best] >= COVERAGE * counts.total() else None


@cache
def inventories() -> dict[str, dict[str, frozenset[str]]]:
    path = Path(__file__).parents[1] / "schemes" / "inventories.toml"
    return {
        kind: {name: frozenset(labels.split()) for name, labels in sets.items()}
        for kind, sets in tomllib.loads(path.read_text("utf-8")).items()
    }


def different_heads(total: Counter[str], swapped: Counter[str]) -> str | None:
    """Describe the relations whose head and dependent the system nearly always swaps."""
    habits = [
        label
        for label, count in swapped.most_common()
        if count >= OFTEN and count >= NEARLY_ALWAYS * total[label]
    ]
    if not habits or sum(swapped[label] for label in habits) < PLAIN_SHARE * total.total():
        return None
    text = f"The heads differ: where gold has {', '.join(habits[:4])}, the system nearly always"
    text += " makes the dependent the head."
    function_heads = "function words as heads, like Stanford dependencies and Surface-syntactic UD"
    content_heads = "content words as heads, like Universal Dependencies"
    if {"case", "aux", "cop", "mark"}.intersection(habits):
        text += f" Gold has {content_heads}. The system has {function_heads}."
    elif {"pobj", "comp", "PMOD"}.intersection(habits):
        text += f" Gold has {function_heads}. The system has {content_heads}."
    return f"{text} Renaming cannot mend that: convert one side."
