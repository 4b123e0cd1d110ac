"""Writes a sentence as CoNLL-U."""

from collections.abc import Iterator

from misparse.core.formats.conllu.columns import COLUMNS, FORM, ID, UPOS
from misparse.core.formats.format import WriteError
from misparse.core.formats.writing import check_contents, table_row
from misparse.core.model.items import NOWHERE, ROOT
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import DependencySentence

LAYERS = ("lemma", "upos", "xpos", "feats", "deps", "misc")


def conllu_text(sentence: Sentence) -> str:
    """Return a sentence's comments and rows, in the ten standard columns."""
    check_contents(sentence, (*LAYERS, "heads", "multiword tokens", "empty nodes"))
    return "\n".join([*comment_lines(sentence), *map(table_row, rows(sentence))])


def comment_lines(sentence: Sentence) -> list[str]:
    """Return a sentence's comments, with one for its id if that came from elsewhere."""
    lines = [line.rstrip("\t") for line in sentence.comments.split("\n") if line]
    # The columns that another file declared would mislead whoever reads this one.
    lines = [line for line in lines if not line.lstrip("# ").startswith("global.columns")]
    if sentence.name and not sentence.comment("sent_id"):
        lines.insert(0, table_row([f"# sent_id = {sentence.name}"]))
    return lines


def rows(sentence: Sentence) -> Iterator[list[str]]:
    """Yield the rows of the words, each after the empty nodes and the token that precede it."""
    words = word_rows(sentence)
    multiwords = {token.start: token for token in sentence.multiwords}
    for position in range(len(words) + 1):
        empty_nodes = [node for node in sentence.all_empty_nodes() if node.position == position]
        for number, node in enumerate(empty_nodes, 1):
            row = extra_row(sentence, f"{position}.{number}", node.form)
            row[UPOS] = node.tag
            yield row
        if token := multiwords.get(position):
            yield extra_row(sentence, f"{token.start + 1}-{token.end}", token.form)
        if position < len(words):
            yield words[position]


def word_rows(sentence: Sentence) -> list[list[str]]:
    length = len(sentence.words)
    columns = {layer.upper(): sentence.layer(layer) for layer in LAYERS}
    columns["ID"] = [str(number) for number in range(1, length + 1)]
    columns["FORM"] = sentence.words
    arcs = sentence.all_arcs()
    columns["HEAD"] = [head_field(arc.head, length) for arc in arcs] or ["_"] * length
    columns["DEPREL"] = [arc.label for arc in arcs] or ["_"] * length
    return [[columns[name][word] for name in COLUMNS] for word in range(length)]


def head_field(head: int, length: int) -> str:
    if head == NOWHERE:
        return "_"
    if not ROOT <= head < length:
        raise WriteError("a word's head is outside the sentence")
    return str(head + 1)


def extra_row(sentence: Sentence, id: str, form: str) -> list[str]:
    """Return the row of a multiword token or empty node, with the other fields that it had."""
    known = sentence.extra_rows if isinstance(sentence, DependencySentence) else ()
    row = next((list(row) for row in known if row[ID] == id), ["_"] * len(COLUMNS))
    row[ID], row[FORM] = id, form
    return row
