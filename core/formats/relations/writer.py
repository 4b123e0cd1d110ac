"""Writes grammatical relations and Stanford dependencies."""

import re
from collections.abc import Callable

from misparse.core.formats.fields import arcs_of, checked, known_word
from misparse.core.formats.format import WriteError
from misparse.core.formats.printer import write_block
from misparse.core.formats.relations import rasp
from misparse.core.formats.relations.reader import SLOTS
from misparse.core.formats.writing import check_contents
from misparse.core.model.items import ROOT, Arc
from misparse.core.model.sentence import Sentence


def write_relations(sentence: Sentence) -> str:
    """Return a sentence's relations: as C&C has them, unless it has lemmas or no positions."""
    check_contents(sentence, ("xpos", "lemma", "arcs"))
    has_lemmas = "lemma" in sentence.tags
    if sentence.standoff and not sentence.standoff.indexed:
        if has_lemmas and sentence.tags["lemma"] != sentence.words:
            raise WriteError("without positions, it cannot have both words and lemmas")
        write_word = bare_word
    else:
        write_word = rasp_word if has_lemmas else candc_word
    rows = [relation_row(arc, sentence, write_word) for arc in arcs_of(sentence)]
    if sentence.name and sentence.name.isdecimal():
        rows.insert(0, sentence.name)
    return write_block(rows, sentence, sentence.layer("xpos"), ["_"] * len(sentence.words))


def relation_row(arc: Arc, sentence: Sentence, write_word: Callable[[Sentence, int], str]) -> str:
    """Return a relation's line, such as `(ncsubj tore_2 net_1 _)`."""
    if arc.head == ROOT:
        raise WriteError("grammatical relations have no root")
    values = {"h": write_word(sentence, arc.head), "d": write_word(sentence, arc.dependent)}
    if not any(arc.slots):  # a Stanford dependency, which C&C prints in the same layout
        return f"({checked(arc.label, 'label', '()')} {values['h']} {values['d']})"
    names = SLOTS.get(arc.label, "")
    if "d" not in names or len(arc.slots) != 2:
        raise WriteError(f"{arc.label[:20]!r} is no grammatical relation")
    for name, value in zip("ti", arc.slots):
        if name not in names and value != "_":
            raise WriteError(f"{arc.label} has no slot for {value[:20]!r}")
        values[name] = escaped(checked(value, "slot"))
    return f"({arc.label} {' '.join(values[name] for name in names)})"


def bare_word(sentence: Sentence, word: int) -> str:
    """Return a word as DepBank writes it, without its position."""
    form = known_word(sentence, word)
    return read_as(form, escaped(form))


def candc_word(sentence: Sentence, word: int) -> str:
    """Return a word as C&C writes it, such as `tore_2`."""
    field = f"{known_word(sentence, word)}_{word}"
    return read_as(field, field)


def rasp_word(sentence: Sentence, word: int) -> str:
    """Return a word's lemma as RASP writes one with an empty affix, such as `tear+:3`."""
    field = f"{sentence.tags['lemma'][word]}+:{word + 1}"
    return read_as(field, escaped(field))


def read_as(meant: str, field: str) -> str:
    """Return a field, unless its bars, backslashes or spaces would be read as something else."""
    if rasp.symbols(field) != [meant]:
        raise WriteError(f"the format cannot hold the word {meant[:40]!r}")
    return field


def escaped(word: str) -> str:
    """Return a word with a backslash before each character that means something in Lisp."""
    return re.sub(r"[;()\\]", r"\\\g<0>", word)


def write_stanford(sentence: Sentence) -> str:
    """Return a sentence's dependencies, one to a line. Java's empty list stands for none."""
    check_contents(sentence, ("arcs", "heads"))
    if sentence.standoff and not sentence.standoff.indexed:
        raise WriteError("its words have no positions")
    return "\n".join(stanford_row(arc, sentence) for arc in arcs_of(sentence)) or "[]"


def stanford_row(arc: Arc, sentence: Sentence) -> str:
    """Return a dependency's line, such as `nsubj(tore-3, net-2)`."""
    if any(slot.strip("'") for slot in arc.slots):
        raise WriteError(f"the format cannot hold the slots of {arc.label[:20]}")
    head_copy, copy = arc.slots or ("", "")

    def word_field(word: int) -> str:
        form = "ROOT" if word == ROOT else known_word(sentence, word)
        checked(form.replace("\xa0", "_"), "word")  # Stanford's tools keep no-break spaces in words
        return f"{form}-{word + 1}"

    label = checked(arc.label, "label", '(`"<#')
    return f"{label}({word_field(arc.head)}{head_copy}, {word_field(arc.dependent)}{copy})"
