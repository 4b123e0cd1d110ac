"""The phrases from which explanations are made."""

from collections.abc import Iterable, Sequence

from misparse.core.errors.classes import Direction, ErrorClass
from misparse.core.model.quoting import quote

# The classes whose phrase is said to "modify" its head.
MODIFYING = frozenset(
    {
        ErrorClass.RELATIVE_CLAUSE,
        ErrorClass.RELATIVE_CLAUSE_GENITIVE,
        ErrorClass.MODIFIER_ATTACHMENT,
    }
)

PARTS_OF_SPEECH = {
    "ADJ": "an adjective",
    "ADP": "an adposition",
    "ADV": "an adverb",
    "AUX": "an auxiliary",
    "CCONJ": "a conjunction",
    "DET": "a determiner",
    "INTJ": "an interjection",
    "NOUN": "a noun",
    "NUM": "a numeral",
    "PART": "a particle",
    "PRON": "a pronoun",
    "PROPN": "a proper noun",
    "PUNCT": "punctuation",
    "SCONJ": "a subordinator",
    "SYM": "a symbol",
    "VERB": "a verb",
}


def mistagged(name: str, gold_upos: str, system_upos: str) -> str:
    """Say that a word was given the wrong part of speech, without a last full stop."""
    gold = PARTS_OF_SPEECH.get(gold_upos, f"tagged {gold_upos}")
    system = PARTS_OF_SPEECH.get(system_upos, f"a word tagged {system_upos}")
    return f"{name} is {gold}. The parser took it for {system}"


def distinct_names(words: Sequence[str], mentioned: Iterable[int]) -> dict[int, str]:
    """Return the names of some words of a sentence, with the numbers of those spelt alike."""
    names = {word: quote(words, word) for word in mentioned if word >= 0}
    spellings = list(names.values())
    if len(set(spellings)) == len(spellings):
        return names
    for word, name in names.items():
        if spellings.count(name) > 1:
            names[word] = f"{name} (word {word + 1})"
    return names


def told_apart(name: str, word: int, other_name: str, other_word: int) -> tuple[str, str]:
    """Return the names of two words, with their numbers if they are spelt alike."""
    if name == other_name:
        return f"{name} (word {word + 1})", f"{other_name} (word {other_word + 1})"
    return name, other_name


def attached_to(head: str, direction: Direction | None) -> str:
    """Say where the parser attached a phrase, as in `attached it higher, to "saw"`."""
    if direction:
        return f"attached it {direction}er, to {head}"
    return f"attached it to {head}"


def attachment(
    class_: str, phrase: str, gold_head: str, system_head: str, direction: Direction | None
) -> str:
    """Return the explanation of a phrase on the wrong head, without its last full stop."""
    verb = "modifies" if class_ in MODIFYING else "attaches to"
    text = f"{phrase} {verb} {gold_head}. The parser {attached_to(system_head, direction)}"
    if class_ != ErrorClass.RELATIVE_CLAUSE_GENITIVE:
        return text
    if direction == Direction.HIGH:
        return f"{text}, the head of the genitive"
    return f"{text}, the genitive noun"
