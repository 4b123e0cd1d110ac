"""Checks that a corrected sentence, read again, says just what was wanted."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

from misparse.core.formats.reader import Reader
from misparse.core.formats.standoff import is_indexed, with_words
from misparse.core.model.correction import Correction, CorrectionError, slot
from misparse.core.model.facts import facts, trimmed
from misparse.core.model.items import Arc, Item, Span
from misparse.core.model.sentence import Sentence

GRAPHS = ("ccg-dependencies", "relations", "stanford")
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
    if not says_just(result, sentence, correction):
        raise CorrectionError(f"that cannot be written into these {reader.title}")
    return result


def says_just(result: Sentence, original: Sentence, correction: Correction) -> bool:
    """Return whether a sentence is another with a correction made, and nothing else changed."""
    if result.problem or not keeps_the_rest(result, original):
        return False
    wanted = wanted_facts(original, correction)
    has_spans = any(isinstance(item, Span) for item in correction.remove + correction.add)
    if original.formalism == "ccg" and not has_spans:  # the phrases follow from the supertags
        wanted = Counter(item for item in wanted.elements() if not isinstance(item, Span))
        result = replace(result, brackets=())
    return not differences(wanted, result, original)


def wanted_facts(sentence: Sentence, correction: Correction) -> Counter[Item]:
    """Return what a sentence should say once it is corrected."""
    kept = facts(sentence) - Counter(correction.remove)
    if sentence.formalism not in GRAPHS:  # where a word may have many arcs
        replaced = {slot(item) for item in correction.add if slot(item) != item}
        kept = Counter(item for item in kept.elements() if slot(item) not in replaced)
    return kept + Counter(correction.add)


def differences(wanted: Counter[Item], result: Sentence, original: Sentence) -> int:
    """Count the items that a corrected sentence lacks, and those that it should not have."""
    # By the old tags, since a correction may have made a word punctuation.
    found = Counter(trimmed(original, item) for item in facts(result, trim=False).elements())
    by_form = not is_indexed(original)
    ours, theirs = comparable(wanted, original, by_form), comparable(found, result, by_form)
    return (ours - theirs).total() + (theirs - ours).total()


def comparable(items: Counter[Item], sentence: Sentence, by_form: bool) -> Counter[Hashable]:
    """Return the items that a file states.

    A graph's tags follow from its arcs; and without indices, its arcs go by their words. Some
    layouts of roles do not mark the predicate's own span.
    """
    if sentence.formalism not in GRAPHS:
        return Counter(item for item in items.elements() if not is_predicate(item))
    words = sentence.words
    return Counter(
        (arc.label, words[arc.head], words[arc.dependent], arc.slots) if by_form else arc
        for arc in items.elements()
        if isinstance(arc, Arc)
    )


def is_predicate(item: Item) -> bool:
    return isinstance(item, Span) and item.anchor is not None and item.label == "V"


def keeps_the_rest(result: Sentence, original: Sentence) -> bool:
    """Return whether all that no correction can change is as it was."""
    return (
        result.words == original.words
        and list(result.empty_nodes) == list(original.empty_nodes)
        and list(result.multiwords) == list(original.multiwords)
        and all(result.tags.get(name) == original.tags.get(name) for name in UNCORRECTED_LAYERS)
    )
