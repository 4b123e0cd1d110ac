"""Writes semantic roles on head words: CoNLL-2009 and Universal Propositions."""

from misparse.core.formats.conllu.columns import DEPREL, FEATS, FORM, HEAD, ID, LEMMA, XPOS
from misparse.core.formats.conllu.writer import LAYERS, comment_lines, rows, word_rows
from misparse.core.formats.fields import checked, has_all_words
from misparse.core.formats.format import WriteError
from misparse.core.formats.roles.columns import head_cells
from misparse.core.formats.roles.head_roles import EMPTY
from misparse.core.formats.roles.propositions import Proposition, propositions_of
from misparse.core.formats.writing import check_contents, table_row
from misparse.core.model.sentence import Sentence

STRUCTURE = ("heads", "multiword tokens", "empty nodes")
UP2_HEADER = "# global.columns = ID UP:PRED UP:ARGHEADS\n"


def write_conll2009(sentence: Sentence) -> str:
    """Return a sentence's rows. The columns for predicted lemmas, tags and heads are left empty."""
    check_contents(sentence, ("lemma", "xpos", "feats", "heads", "sense", "spans"))
    if not has_all_words(sentence):
        raise WriteError("the file does not name its words; --text FILE gives them")
    columns = [head_cells(spans, len(sentence.words)) for _, spans in on_heads(sentence)]
    lines = []
    for row, sense, *roles in zip(word_rows(sentence), sentence.tags["sense"], *columns):
        fields = [row[ID], row[FORM]]
        for column in (LEMMA, XPOS, FEATS, HEAD, DEPREL):
            fields += [row[column], "_"]
        lines.append(table_row([*fields, "_" if sense == "_" else "Y", sense, *roles]))
    return "\n".join(lines)


def write_up(sentence: Sentence) -> str:
    """Return a sentence in the English layout of version 1.0, or without words in that of 2.0."""
    table = up1_rows(sentence) if has_all_words(sentence) else up2_rows(sentence)
    return "\n".join([*comment_lines(sentence), *map(table_row, table)])


def up1_rows(sentence: Sentence) -> list[list[str]]:
    """Return CoNLL-U's rows, each word's with its sense and a cell for each predicate."""
    check_contents(sentence, (*LAYERS, *STRUCTURE, "sense", "spans"))
    propositions = on_heads(sentence)
    columns = [sentence.tags["sense"]]
    for predicate, spans in propositions:
        cells = head_cells(spans, len(sentence.words))
        if cells[predicate] == "_":
            cells[predicate] = "V"
        columns.append(cells)
    table = []
    for row in rows(sentence):
        if row[ID].isdigit():
            table.append(row + [column[int(row[ID]) - 1] for column in columns])
        else:
            table.append(row + ["_"] * len(columns))
    return table


def up2_rows(sentence: Sentence) -> list[list[str]]:
    """Return rows with the columns of UP2_HEADER, where a predicate lists its arguments."""
    check_contents(sentence, ("sense", "spans"))
    arguments = {
        predicate: "|".join(f"{span.label}:{span.end}" for span in spans if span.label != "V")
        for predicate, spans in on_heads(sentence)
    }
    senses = enumerate(sentence.tags["sense"])
    return [[str(word + 1), sense, arguments.get(word) or "_"] for word, sense in senses]


def on_heads(sentence: Sentence) -> list[Proposition]:
    """Return a sentence's propositions, unless one lacks a sense or has a role on several words."""
    propositions = propositions_of(sentence)
    for predicate, spans in propositions:
        if sentence.tags["sense"][predicate] in EMPTY:
            raise WriteError(f"word {predicate + 1} is a predicate, but has no sense")
        for span in spans:
            checked(span.label, "role", "|")
            if span.end - span.start > 1:
                raise WriteError(f"its {span.label} has several words, and no head word")
    return propositions
