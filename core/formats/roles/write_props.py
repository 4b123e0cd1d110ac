"""Writes roles as bracketed columns: CoNLL-2005 props, and both layouts of `gold_conll`."""

from collections import Counter
from enum import StrEnum
from pathlib import PurePath

from misparse.core.formats.fields import checked, has_all_words
from misparse.core.formats.format import WriteError
from misparse.core.formats.roles.columns import (
    arguments,
    bracket_cells,
    predicate_of,
    read_column,
    verb_words,
)
from misparse.core.formats.roles.propositions import Proposition, propositions_of
from misparse.core.formats.roles.props import NO_WORD
from misparse.core.formats.writing import check_contents
from misparse.core.model.items import Span
from misparse.core.model.sentence import Sentence


class PropsLayout(StrEnum):
    """Which columns stand beside the roles."""

    CONLL_2005 = "conll-2005"  # the words if they are known, and the predicates' lemmas
    PROPBANK = "propbank"  # the `gold_conll` of PropBank's release
    CONLL_2012 = "conll-2012"  # the `gold_conll` of OntoNotes


def write_props(sentence: Sentence, layout: PropsLayout | None = None) -> str:
    """Return a sentence's rows. By default, only one with tags is written as `gold_conll`."""
    if layout is None:
        layout = PropsLayout.PROPBANK if "xpos" in sentence.tags else PropsLayout.CONLL_2005
    tags = () if layout is PropsLayout.CONLL_2005 else ("xpos",)
    check_contents(sentence, ("lemma", "sense", "spans", *tags))
    propositions = propositions_of(sentence)
    length = len(sentence.words)
    roles = [role_column(proposition, length) for proposition in propositions]
    lemmas, senses = ["-"] * length, ["-"] * length
    for predicate, _ in propositions:
        lemmas[predicate] = checked(sentence.layer("lemma")[predicate] or "-", "lemma")
        senses[predicate] = checked(sentence.layer("sense")[predicate], "sense")
    if layout is PropsLayout.CONLL_2005:
        columns = [senses, *roles]  # as this layout is read, a predicate's lemma is its sense
        if has_all_words(sentence):
            columns.insert(0, word_column(sentence))
    else:
        for proposition, column in zip(propositions, roles):
            check_predicate(proposition, column, senses)
        if layout is PropsLayout.PROPBANK:
            columns = [*leading_columns(sentence), lemmas, senses, *roles]
        else:
            lemmas = [sense.rpartition(".")[0] or lemma for lemma, sense in zip(lemmas, senses)]
            numbers = [sense.rpartition(".")[2] if "." in sense else "-" for sense in senses]
            word_senses = speakers = coreference = ["-"] * length
            entities = ["*"] * length
            further = [word_senses, speakers, entities]
            columns = [*leading_columns(sentence), lemmas, numbers, *further, *roles, coreference]
    return "\n".join("  ".join(row) for row in zip(*columns))


def role_column(proposition: Proposition, length: int) -> list[str]:
    """Return a proposition's column, unless that would be read as other spans."""
    for span in proposition.spans:
        checked(span.label, "role", "()*")
    column = bracket_cells(proposition.spans, length)
    if Counter(arguments(read_column(column), proposition.predicate)) != Counter(proposition.spans):
        raise WriteError(f"one column cannot hold the roles of word {proposition.predicate + 1}")
    return column


def check_predicate(proposition: Proposition, column: list[str], senses: list[str]) -> None:
    """Refuse a column whose V does not show its predicate, since `gold_conll` has no other way."""
    pieces = read_column(column)
    if not verb_words(pieces) or predicate_of(pieces, senses) != proposition.predicate:
        raise WriteError(f"no V marks word {proposition.predicate + 1} as a predicate")


def word_column(sentence: Sentence) -> list[str]:
    if not has_all_words(sentence):
        return [NO_WORD] * len(sentence.words)
    return [checked(word, "word") for word in sentence.words]


def leading_columns(sentence: Sentence) -> list[list[str]]:
    """Return the columns that start `gold_conll`: document, number, word number, word, tag, tree.

    A sentence of roles has no phrases, so the tree is flat.
    """
    length = len(sentence.words)
    document = "_".join(PurePath(sentence.path).stem.lstrip("#").split()) or "document"
    number = sentence.name if sentence.name and sentence.name.isdecimal() else "0"
    return [
        [document] * length,
        [number] * length,
        [str(word) for word in range(length)],
        word_column(sentence),
        [checked(tag, "tag") for tag in sentence.layer("xpos")],
        bracket_cells([Span("TOP", 0, length)], length),
    ]
