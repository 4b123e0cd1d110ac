"""Supplies the words of sentences whose file names only some words, or none.

The words come from the other side of the comparison, or from the file of `--text`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, product

from misparse.core.formats.detection import detect
from misparse.core.formats.reader import lines_of
from misparse.core.formats.relations.lemmas import in_common_forms
from misparse.core.formats.treebank import HEAD, Treebank
from misparse.core.model.items import Arc
from misparse.core.model.sentence import Sentence, blank, is_blank
from misparse.core.model.shapes import GraphSentence
from misparse.core.model.spelling import loose_spelling
from misparse.core.support.notes import InputError, Note, Notes
from misparse.core.support.source import Source

MOST_PLACES = 30  # of one form in a sentence, among which an arc's ends are sought


def is_counted(sentence: Sentence) -> bool:
    """Return whether a sentence's file says how many words it has."""
    return not sentence.standoff or sentence.standoff.counted


def is_indexed(sentence: Sentence) -> bool:
    """Return whether a sentence's file says where each word that it names stands."""
    return not sentence.standoff or sentence.standoff.indexed


def can_share_length(one: Sentence, other: Sentence) -> bool:
    """Return whether two sentences may be equally long, for all that their files say."""
    if len(one.words) == len(other.words):
        return True
    short = min(one, other, key=lambda sentence: len(sentence.words))
    return not (is_indexed(one) and is_indexed(other) and is_counted(short))


def agreement(one: Sentence, other: Sentence) -> float:
    """Return the share of the words named by both sentences that are alike; 1 if none."""
    if one.words == other.words:
        return 1
    one, other = in_common_forms(one, other)
    ours, theirs = list(map(loose_spelling, one.words)), list(map(loose_spelling, other.words))
    if is_indexed(one) and is_indexed(other):
        alike = [a == b for a, b in zip(ours, theirs) if not (is_blank(a) or is_blank(b))]
    else:
        few, many = sorted([named_words(ours), named_words(theirs)], key=len)
        # One word of a name such as New_York may stand for the name.
        names = [word for word in [*one.words, *other.words] if "_" in word]
        parts = {loose_spelling(part) for name in names for part in name.split("_")}
        alike = [word in many or word in parts for word in few]
    return sum(alike) / len(alike) if alike else 1


def named_words(words: list[str]) -> set[str]:
    return {word for word in words if not is_blank(word)}


def with_words(sentence: Sentence, words: Sequence[str]) -> Sentence:
    """Return a sentence with its placeholders filled from `words`, and at least as long as they."""
    if not sentence.standoff or sentence.words == words:
        return sentence
    if isinstance(sentence, GraphSentence) and not sentence.standoff.indexed:
        return with_arcs_placed(sentence, words)
    added = range(len(sentence.words), len(words))
    own = [*sentence.words, *map(blank, added)]
    filled = [new if is_blank(old) else old for old, new in zip(own, words)] + own[len(words) :]
    tags = {name: column + ["_"] * len(added) for name, column in sentence.tags.items()}
    return replace(sentence, words=filled, tags=tags)


def with_arcs_placed(sentence: GraphSentence, words: Sequence[str]) -> GraphSentence:
    """Return a sentence of these words, with each arc on the nearest two that have its forms.

    Forms that are not among the words are added at the end.
    """
    forms, known = sentence.words, set(words)
    used = dict.fromkeys(forms[word] for arc in sentence.arcs for word in (arc.dependent, arc.head))
    words = [*words, *(form for form in used if form not in known)]
    places: dict[str, list[int]] = {}
    for word, form in enumerate(words):
        places.setdefault(form, []).append(word)

    def distance(ends: tuple[int, int]) -> int:
        """Return how far apart two words are. A word on itself is the last choice."""
        return abs(ends[0] - ends[1]) or len(words)

    arcs = []
    times_seen = Counter[Arc]()  # a relation that comes twice is about two pairs of words
    for arc in sentence.arcs:
        dependents, heads = places[forms[arc.dependent]], places[forms[arc.head]]
        choices = sorted(product(dependents[:MOST_PLACES], heads[:MOST_PLACES]), key=distance)
        dependent, head = choices[times_seen[arc] % len(choices)]
        times_seen[arc] += 1
        arcs.append(Arc(arc.label, dependent, head, arc.slots))
    return replace(sentence, words=words, arcs=arcs)


def share_words(gold: Sentence, system: Sentence) -> tuple[Sentence, Sentence]:
    """Return both sentences equally long, each with the words that only the other names."""
    gold, system = in_common_forms(gold, system)
    if is_indexed(system) and not is_indexed(gold):
        gold = with_words(gold, system.words)
    system = with_words(system, gold.words)
    if is_indexed(gold):
        return with_words(gold, system.words), system
    return replace(gold, words=system.words), system


def with_text(
    sentences: Iterable[Sentence], text: Iterable[Sentence], name: str, notes: Notes
) -> Iterator[Sentence]:
    """Yield each sentence with the words of its turn in the text of file `name`, if they fit."""
    lines = iter(text)
    for sentence in sentences:
        if (line := next(lines, None)) is None:
            cause = f"the text ends before {sentence.path}:{sentence.line}"
            raise InputError(Note(name, 0, cause))
        if sentence.problem or (
            can_share_length(sentence, line) and agreement(sentence, line) >= 0.5
        ):
            yield with_words(sentence, line.words)
        else:
            cause = f"these are not the words of the sentence at {sentence.path}:{sentence.line}"
            notes.add([Note(line.path, line.line, cause, "text")])
            yield sentence


def read_text(text: list[Source]) -> Iterator[Sentence]:
    """Yield the sentences of `--text`.

    It is a treebank, or has a sentence to a line (perhaps under its number), or a word to a line.
    """
    head = next(text[0].chunks(), "").lstrip()[:HEAD]
    if detect(head) not in (None, "labels") and any(mark in head for mark in "\t|*("):
        yield from Treebank(text, Notes())
        return
    has_word_a_line = "\n\n" in head.strip() and " " not in head
    is_numbered = head.split("\n")[0].strip().isdigit() and not has_word_a_line
    for source in text:
        words: list[str] = []
        for number, line in lines_of(chain(source.chunks(), ["\n"])):
            if not (is_numbered and line.strip().isdigit()):
                words += line.split()
            if words and not (has_word_a_line and line.strip()):
                yield Sentence(source.name, number, "", words, {})
                words = []
