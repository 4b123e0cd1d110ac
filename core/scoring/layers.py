"""Says in which layers two files differ, besides those that errors are found in."""

from collections import Counter
from collections.abc import Iterable, Iterator

from misparse.core.align.pairs import Pair
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.renaming import SUBTYPE
from misparse.core.support.text import counted

WORD_LAYERS = {
    "lemma": "lemmas",
    "upos": "UPOS",
    "xpos": "XPOS",
    "feats": "features",
    "deps": "enhanced arcs",
}


def without_errors(pairs: Iterable[Pair]) -> str:
    """Return what to say of files in which no error was found, since they may still differ."""
    sentences = Counter(layer for pair in pairs for layer in differing_layers(pair))
    if not sentences:
        return "No errors: the system agrees with gold throughout."
    layers = ", ".join(f"{name} ({counted(n, 'sentence')})" for name, n in sentences.items())
    return f"No errors in what the main metric counts, but the files differ in {layers}."


def differing_layers(pair: Pair) -> Iterator[str]:
    """Yield the name of each layer in which the two sides of a pair differ."""
    gold, system = pair.gold, pair.system
    if not system.words:
        return
    for layer, name in WORD_LAYERS.items():
        if layer in gold.tags and layer in system.tags and gold.tags[layer] != system.tags[layer]:
            yield name if "upos" in gold.tags else "tags"
    if gold.relations and system.relations and subtyped(gold) != subtyped(system):
        yield "subtypes of relations"
    if gold.brackets and system.brackets and subtyped(gold) != subtyped(system):
        yield "function tags"
    if list(gold.empty_nodes) != list(system.empty_nodes):
        yield "empty nodes" if gold.relations else "traces"


def subtyped(sentence: Sentence) -> list[str]:
    """Return the labels that have a subtype, a function tag or an index."""
    return [label for label in sentence.labels() if SUBTYPE.search(label)]
