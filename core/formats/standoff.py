"""Gives their words to the sentences of a file that only points at them."""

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
from misparse.core.model.spelling import loose_spelling
from misparse.core.support.notes import InputError, Note, Notes
from misparse.core.support.source import Source


def is_counted(sentence: Sentence) -> bool:
    return not sentence.standoff or sentence.standoff.counted


def is_indexed(sentence: Sentence) -> bool:
    return not sentence.standoff or sentence.standoff.indexed


def can_share_length(one: Sentence, other: Sentence) -> bool:
    if len(one.words) == len(other.words):
        return True
    short = min(one, other, key=lambda sentence: len(sentence.words))
    return not (is_indexed(one) and is_indexed(other) and is_counted(short))


def agreement(one: Sentence, other: Sentence) -> float:
    """Of the words that both name, the share that they name alike; 1 if there are none."""
    if one.words == other.words:
        return 1
    one, other = in_common_forms(one, other)
    ours, theirs = ([loose_spelling(w) for w in side.words] for side in (one, other))
    if is_indexed(one) and is_indexed(other):
        alike = [a == b for a, b in zip(ours, theirs) if not (is_blank(a) or is_blank(b))]
    else:
        few, many = sorted(
            ({w for w in side if not is_blank(w)} for side in (ours, theirs)), key=len
        )
        # One word of a name such as New_York may stand for the name.
        names = [word for word in [*one.words, *other.words] if "_" in word]
        parts = {loose_spelling(part) for name in names for part in name.split("_")}
        alike = [word in many or word in parts for word in few]
    return sum(alike) / len(alike) if alike else 1


def with_words(sentence: Sentence, words: Sequence[str]) -> Sentence:
    """The sentence with its blanks filled from `words`, and at least as long."""
    if not sentence.standoff or sentence.words == words:
        return sentence
    if not sentence.standoff.indexed:
        return placed(sentence, words)
    longer = range(len(sentence.words), len(words))
    own = [*sentence.words, *map(blank, longer)]
    filled = [new if is_blank(old) else old for old, new in zip(own, words)] + own[len(words) :]
    tags = {name: column + ["_"] * len(longer) for name, column in sentence.tags.items()}
    return replace(sentence, words=filled, tags=tags)


def placed(sentence: Sentence, words: Sequence[str]) -> Sentence:
    """Puts each arc on the nearest two words of its forms. Forms that are not there go last."""
    forms, known = sentence.words, set(words)
    used = dict.fromkeys(forms[word] for arc in sentence.arcs for word in arc[1:3])
    words = [*words, *(form for form in used if form not in known)]
    places: dict[str, list[int]] = {}
    for word, form in enumerate(words):
        places.setdefault(form, []).append(word)
    arcs, times = [], Counter[Arc]()  # a relation that comes twice is about two pairs of words
    for arc in sentence.arcs:
        ends = list(product(places[forms[arc.dependent]][:30], places[forms[arc.head]][:30]))
        if ends[1:]:
            ends.sort(key=lambda two: abs(two[0] - two[1]) or len(words))
            times[arc] += 1
        arcs.append(Arc(arc.label, *ends[(times[arc] - 1) % len(ends)], arc.slots))
    return replace(sentence, words=words, arcs=arcs)


def share_words(gold: Sentence, system: Sentence) -> tuple[Sentence, Sentence]:
    """Both sentences, equally long, each with the words that only the other names."""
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
    """Give the nth sentence the nth words of the text in the file `name`, where they fit."""
    lines = iter(text)
    for sentence in sentences:
        if (line := next(lines, None)) is None:
            cause = f"the text ends before {sentence.path}:{sentence.line}"
            raise InputError(Note(name, 0, cause))
        if not sentence.problem and not (
            can_share_length(sentence, line) and agreement(sentence, line) >= 0.5
        ):
            cause = f"these are not the words of the sentence at {sentence.path}:{sentence.line}"
            notes.add([Note(line.path, line.line, cause, "text")])
            yield sentence
        else:
            yield with_words(sentence, line.words)


def read_text(text: list[Source]) -> Iterator[Sentence]:
    """A treebank; or a sentence to a line, perhaps under its number; or a word to a line."""
    head = next(text[0].chunks(), "").lstrip()[:HEAD]
    if detect(head) not in (None, "labels") and any(c in head for c in "\t|*("):
        yield from Treebank(text, Notes())
        return
    in_column = "\n\n" in head.strip() and " " not in head
    numbered = head.split("\n")[0].strip().isdigit() and not in_column
    for source in text:
        words: list[str] = []
        for number, line in lines_of(chain(source.chunks(), ["\n"])):
            if not (numbered and line.strip().isdigit()):
                words += line.split()
            if words and not (in_column and line.strip()):
                yield Sentence(source.name, number, "", words, {})
                words = []
