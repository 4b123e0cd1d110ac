"""Notices when gold and the system follow different schemes of labels, tags or heads."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
lazy import tomllib

from misparse.core.align.pairs import Pair
from misparse.core.model import Sentence
from misparse.core.score.convention import Convention

SAMPLE = 400  # pairs that are looked at, from the start of the files
PLAIN_SHARE = 0.03  # of the system's labels or arcs; a smaller difference is not worth a warning
OFTEN = 5  # times that a label must occur before its absence on the other side means anything
COVERAGE = 0.95  # of a side's labels that a known set must hold to lend the side its name
NEARLY_ALWAYS = 0.85  # a weak parser inverts a relation often, but not this often
TAG_LAYERS = {"upos": "UPOS tags", "xpos": "tags"}


def mismatches(sample: Sequence[Pair], convention: Convention) -> list[str]:
    """Return a sentence for each way in which the two sides plainly follow different schemes."""
    parsed = [pair for pair in sample if pair.system.words]
    golds, systems = [pair.gold for pair in parsed], [pair.system for pair in parsed]
    found = [
        different_sets(
            "labels", "labels", label_counts(golds, convention), label_counts(systems, convention)
        ),
        different_heads(parsed, convention),
    ]
    for layer, noun in TAG_LAYERS.items():
        if noun == "tags" and any("upos" in gold.tags for gold in golds):
            noun = "XPOS tags"
        found.append(different_sets(noun, "tags", *tag_counts(parsed, layer)))
    return [sentence for sentence in found if sentence]


def label_counts(sentences: Sequence[Sentence], convention: Convention) -> Counter[str]:
    """Count the labels of brackets, arcs and spans, in the form in which they are compared."""
    written: Counter[str] = Counter()
    for sentence in sentences:
        written.update(sentence.labels())
    counts: Counter[str] = Counter()
    for label, count in written.items():
        if compared := convention.compared_label(label):
            counts[compared] += count
    return counts


def tag_counts(pairs: Sequence[Pair], layer: str) -> tuple[Counter[str], Counter[str]]:
    """Count gold's and the system's tags, on the words that both sides tag."""
    both: Counter[tuple[str, str]] = Counter()
    for pair in pairs:
        gold_tags, system_tags = pair.gold.layer(layer), pair.system.layer(layer)
        if pair.alignment:
            gold_tags = [gold_tags[word] if word >= 0 else "_" for word in pair.alignment.to_gold]
        both.update(zip(gold_tags, system_tags))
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


def different_heads(pairs: Sequence[Pair], convention: Convention) -> str | None:
    """Describe the relations whose head and dependent the system nearly always swaps."""
    total: Counter[str] = Counter()
    swapped: Counter[str] = Counter()
    for relation, is_swapped in arc_directions(pairs):
        label = convention.compared_label(relation) or relation
        total[label] += 1
        if is_swapped:
            swapped[label] += 1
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


def arc_directions(pairs: Sequence[Pair]) -> Iterator[tuple[str, bool]]:
    """Yield each gold arc's relation, and whether the system has that arc the other way round."""
    for pair in pairs:
        if gold_arcs := pair.gold.all_arcs():
            to_system = pair.to_system()
            system_arcs = {(arc.dependent, arc.head) for arc in pair.system.all_arcs()}
            for arc in gold_arcs:
                if arc.head >= 0:
                    yield arc.label, (to_system[arc.head], to_system[arc.dependent]) in system_arcs
