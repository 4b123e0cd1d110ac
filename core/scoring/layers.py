"""Says in which layers two files differ, besides those that errors are found in."""

from collections import Counter
from collections.abc import Iterator
from typing import Protocol

from misparse.core.align.pairs import Pair
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.convention import Convention
from misparse.core.support.text import counted
lazy from misparse.core.scoring.renaming import SUBTYPE

TAG_LAYER_NAMES = {
    "lemma": "lemmas",
    "upos": "UPOS",
    "xpos": "XPOS",
    "feats": "features",
    "deps": "enhanced arcs",
}


class ScoredPairs(Protocol):
    """The pairs of two files, with the convention by which they were scored."""

    convention: Convention

    def __iter__(self) -> Iterator[Pair]: ...


def without_errors(pairs: ScoredPairs) -> str:
    """Return what to say of files in which no error was found, since they may still differ."""
    sentences: Counter[str] = Counter()
    for pair in pairs:
        if pair.system.words:
            sentences.update(differing_tag_layers(pair))
            sentences.update(pairs.convention.differing_layers(pair))
    if not sentences:
        return "No errors: the system agrees with gold throughout."
    layers = ", ".join(f"{name} ({counted(n, 'sentence')})" for name, n in sentences.items())
    return f"No errors in what the main metric counts, but the files differ in {layers}."


def differing_tag_layers(pair: Pair) -> Iterator[str]:
    """Yield the name of each layer of tags that both sides have, and in which they differ."""
    gold, system = pair.gold.tags, pair.system.tags
    for layer, name in TAG_LAYER_NAMES.items():
        if layer in gold and layer in system and gold[layer] != system[layer]:
            # The name XPOS only makes sense beside UPOS.
            yield "tags" if layer == "xpos" and "upos" not in gold else name


def labels_with_subtypes(sentence: Sentence) -> list[str]:
    """Return the labels that have a subtype, a function tag or an index."""
    return [label for label in sentence.labels() if SUBTYPE.search(label)]
