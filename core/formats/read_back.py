"""Patches a sentence, reads it again, and checks that it says just what was wanted."""

from collections import Counter
from collections.abc import Hashable, Iterable

from misparse.core.formats.reader import Reader
from misparse.core.formats.standoff import is_indexed, with_words
from misparse.core.model.brackets import without_punctuation
from misparse.core.model.correction import Correction, CorrectionError, slot
from misparse.core.model.facts import items_of
from misparse.core.model.items import Arc, Item, Span, Tag
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import has_heads

UNCORRECTED_LAYERS = ("feats", "misc", "pos")


def read_patched(
    reader: Reader, sentence: Sentence, correction: Correction, file_text: str = ""
) -> Sentence:
    """Return a sentence as its reader gives it once a correction is patched into its source.

    Raises CorrectionError unless the new source says just what the correction asks for.
    """
    if sentence.problem or sentence.fault:
        raise CorrectionError("the sentence is malformed, so it must be mended in its file")
    source = reader.patch(sentence, correction, file_text)
    result = with_words(reader.parse(sentence.line, source), sentence.words)
    if result.problem or not is_just_as_corrected(result, sentence, correction, reader):
        raise CorrectionError(f"that cannot be written into these {reader.title}")
    return result


def is_just_as_corrected(
    result: Sentence, original: Sentence, correction: Correction, reader: Reader
) -> bool:
    """Return whether a sentence is another with a correction made, and nothing else changed."""
    if not keeps_the_rest(result, original):
        return False
    wanted = wanted_facts(original, correction)
    changes_spans = any(isinstance(item, Span) for item in correction.remove + correction.add)
    if reader.phrases_follow_tags and not changes_spans:
        return only_tags(wanted) == only_tags(items_of(result))
    return differences(wanted, result, original) == 0


def wanted_facts(sentence: Sentence, correction: Correction) -> Counter[Item]:
    """Return the items that a sentence should have once it is corrected."""
    kept = trimmed(items_of(sentence).elements(), sentence) - trimmed(correction.remove, sentence)
    # A new tag replaces the word's old one. So does a new arc in a tree, but not in a graph.
    replaced = {
        slot(item)
        for item in correction.add
        if isinstance(item, Tag) or (isinstance(item, Arc) and has_heads(sentence))
    }
    kept = Counter(item for item in kept.elements() if slot(item) not in replaced)
    return kept + trimmed(correction.add, sentence)


def differences(wanted: Counter[Item], result: Sentence, original: Sentence) -> int:
    """Count the items that a corrected sentence lacks, and those that it should not have."""
    # Punctuation goes by the old tags, since a correction may have made a word punctuation.
    found = trimmed(items_of(result).elements(), original)
    has_arcs = original.all_arcs() or any(isinstance(item, Arc) for item in wanted + found)
    if has_arcs and not has_heads(original):
        by_form = not is_indexed(original)
        ours, theirs = stated_arcs(wanted, original, by_form), stated_arcs(found, result, by_form)
    else:
        ours, theirs = without_predicates(wanted), without_predicates(found)
    return (ours - theirs).total() + (theirs - ours).total()


def trimmed(items: Iterable[Item], sentence: Sentence) -> Counter[Item]:
    """Count items, each bracket without the punctuation at its edges."""
    return Counter(without_punctuation(sentence, item) for item in items)


def only_tags(items: Counter[Item]) -> set[Item]:
    return {item for item in items if isinstance(item, Tag)}


def stated_arcs(items: Counter[Item], graph: Sentence, by_form: bool) -> Counter[Hashable]:
    """Return a graph's arcs, from which its tags follow.

    In a file without indices, an arc names the forms of its words and not their positions.
    """
    arcs = [item for item in items.elements() if isinstance(item, Arc)]
    if not by_form:
        return Counter(arcs)
    words = graph.words
    return Counter((arc.label, words[arc.head], words[arc.dependent], arc.slots) for arc in arcs)


def without_predicates(items: Counter[Item]) -> Counter[Hashable]:
    """Return the items but for each predicate's own span, which some layouts do not mark."""
    return Counter(item for item in items.elements() if not is_predicate(item))


def is_predicate(item: Item) -> bool:
    return isinstance(item, Span) and item.anchor is not None and item.label == "V"


def keeps_the_rest(result: Sentence, original: Sentence) -> bool:
    """Return whether all that no correction can change is as it was."""
    return (
        result.words == original.words
        and list(result.all_empty_nodes()) == list(original.all_empty_nodes())
        and list(result.multiwords) == list(original.multiwords)
        and all(result.tags.get(name) == original.tags.get(name) for name in UNCORRECTED_LAYERS)
    )
