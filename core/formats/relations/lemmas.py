"""Pairs RASP's words with those of a file that may name either the words or their lemmas."""

from dataclasses import replace

from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import GraphSentence


def in_common_forms(one: Sentence, other: Sentence) -> tuple[Sentence, Sentence]:
    """Return two sentences of relations, with lemmas for words where the other names lemmas."""
    return spelt_like(one, other), spelt_like(other, one)


def spelt_like(sentence: Sentence, other: Sentence) -> Sentence:
    """Return a sentence with its lemmas as its words, if the other has more of those."""
    # Roles have lemmas too, but only for their predicates.
    has_relations = isinstance(sentence, GraphSentence) and sentence.arcs
    if not (sentence.standoff and has_relations and "lemma" in sentence.tags and other.standoff):
        return sentence
    named, lemmas = set(other.standoff.words), sentence.tags["lemma"]
    if len(named.intersection(lemmas)) > len(named.intersection(sentence.words)):
        return replace(sentence, words=lemmas)
    return sentence


def lemma_for_word(sentence: Sentence, other: Sentence) -> tuple[str, str] | None:
    """Return a lemma and the other side's word for it, if a sentence has nothing but lemmas."""
    lemmas = sentence.tags.get("lemma")
    if not lemmas or not sentence.standoff or not other.standoff or "lemma" in other.tags:
        return None
    own, named = set(sentence.standoff.words), set(other.standoff.words)
    for lemma in lemmas:
        if lemma in own and lemma not in named:
            for word in (lemma + affix for affix in ("s", "d", "ed", "ing")):
                if word in named and word not in own:
                    return lemma, word
    return None
