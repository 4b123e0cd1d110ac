"""Notices when gold and the system follow different schemes of labels, tags or heads."""

from collections import Counter
from functools import cache
from pathlib import Path
lazy import tomllib

from misparse.core.align.pairs import Pair
from misparse.core.scoring.convention import Convention

SAMPLE = 300  # pairs that are looked at, from the start of the files
PLAIN_SHARE = 0.03  # of the system's labels or arcs; a smaller difference is not worth a warning
OFTEN = 5  # times that a label must occur before its absence on the other side means anything
COVERAGE = 0.9  # of a side's labels that a known set must hold to lend the side its name
NEARLY_ALWAYS = 0.85  # a weak parser inverts a relation often, but not this often
TAG_LAYERS = ("upos", "xpos")


class Usage:
    """How often each side uses each label and tag in some pairs. The counts of pieces add up."""

    def __init__(self) -> None:
        self.gold_labels: Counter[str] = Counter()  # as they are written
        self.system_labels: Counter[str] = Counter()
        # For each layer, gold's and the system's tag of one word.
        self.tags: dict[str, Counter[tuple[str, str]]] = {name: Counter() for name in TAG_LAYERS}
        self.swapped: Counter[str] = Counter()  # the labels of gold arcs that the system reverses

    def count(self, pair: Pair, convention: Convention) -> None:
        """Count the labels and tags of one pair."""
        gold, system = pair.gold, pair.system
        if not system.words:
            return
        self.gold_labels.update(gold.labels())
        self.system_labels.update(system.labels())
        for layer, counts in self.tags.items():
            if layer in gold.tags and layer in system.tags:
                gold_tags = gold.tags[layer]
                if pair.alignment:
                    gold_tags = [gold_tags[word] if word >= 0 else "_" for word in pair.to_gold()]
                counts.update(zip(gold_tags, system.tags[layer]))
        if swapped := convention.reversed_relations(pair):
            self.swapped.update(swapped)

    def add(self, other: Usage) -> None:
        """Add the counts of another piece of the files."""
        self.gold_labels.update(other.gold_labels)
        self.system_labels.update(other.system_labels)
        self.swapped.update(other.swapped)
        for layer, counts in self.tags.items():
            counts.update(other.tags[layer])

    def mismatches(self, convention: Convention) -> list[str]:
        """Return a sentence for each way in which the sides plainly follow different schemes."""
        gold = as_compared(self.gold_labels, convention)
        system = as_compared(self.system_labels, convention)
        gold_upos, system_upos = tags_of_each_side(self.tags["upos"])
        gold_xpos, system_xpos = tags_of_each_side(self.tags["xpos"])
        found = [
            different_sets("labels", "labels", gold, system),
            different_heads(gold, as_compared(self.swapped, convention)),
            different_sets("UPOS tags", "tags", gold_upos, system_upos),
            different_sets("XPOS tags" if gold_upos else "tags", "tags", gold_xpos, system_xpos),
        ]
        return [sentence for sentence in found if sentence]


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

    `noun` is what the message calls them, and `kind` is their table in `inventories`. Labels that
    only gold uses are ignored, since a parser that never chooses one may just be weak.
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
    """Return the well-known sets of labels and of tags, by their names."""
    path = Path(__file__).parents[1] / "schemes" / "inventories.toml"
    return {
        kind: {name: frozenset(labels.split()) for name, labels in sets.items()}
        for kind, sets in tomllib.loads(path.read_text("utf-8")).items()
    }


def different_heads(total: Counter[str], swapped: Counter[str]) -> str | None:
    """Describe the relations whose head and dependent the system nearly always swaps."""
    inverted = [
        label
        for label, count in swapped.most_common()
        if count >= OFTEN and count >= NEARLY_ALWAYS * total[label]
    ]
    if not inverted or sum(swapped[label] for label in inverted) < PLAIN_SHARE * total.total():
        return None
    text = f"The heads differ: where gold has {', '.join(inverted[:4])}, the system nearly always"
    text += " makes the dependent the head."
    function_heads = "function words as heads, like Stanford dependencies and Surface-syntactic UD"
    content_heads = "content words as heads, like Universal Dependencies"
    if {"case", "aux", "cop", "mark"}.intersection(inverted):
        text += f" Gold has {content_heads}. The system has {function_heads}."
    elif {"pobj", "comp", "PMOD"}.intersection(inverted):
        text += f" Gold has {function_heads}. The system has {content_heads}."
    return f"{text} Renaming cannot mend that: convert one side."
