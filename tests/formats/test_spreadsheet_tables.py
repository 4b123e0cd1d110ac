"""Comments, quotes and empty rows in tables that have been through a spreadsheet or a script."""

import csv
import io

import pytest
from helpers import conllu, read, source

from misparse.core.formats.treebank import Treebank
from misparse.core.model.correction import Correction
from misparse.core.model.items import Tag
from misparse.core.support.notes import InputError, Notes
from misparse.core.support.source import CHUNK

GO = conllu("Gulls/NOUN/2/nsubj fly/VERB/0/root")
QUOTING = conllu('"/PUNCT/2/punct Go/VERB/0/root "/PUNCT/2/punct')


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(
        row + [""] * (10 - len(row)) for row in rows
    )
    return text.getvalue()


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize("text", ['"Fly", gulls; fly,', "Gulls fly"])
def test_comments_lose_a_spreadsheets_quotes_and_empty_cells(text, delimiter, quoting):
    clean = f"# newdoc id = coast\n# sent_id = 1\n# text = {text}\n{GO}" * 2
    rows = [line.split("\t") for line in clean.splitlines()]
    sentences, _ = read(saved(rows, delimiter=delimiter, quoting=quoting))
    found = [(each.comment("newdoc id"), each.sent_id, each.comment("text")) for each in sentences]
    assert found == [("coast", "1", text)] * 2


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("lemma", ["_", '"'])
def test_a_bare_quote_between_commas_is_a_word(delimiter, lemma):
    text = (GO * 2 + QUOTING.replace('"\t_', f'"\t{lemma}')).replace("\t", delimiter)
    treebank = Treebank([source(text, "file")], Notes())
    quoting = list(treebank)[2]
    assert (quoting.words, quoting.heads) == (['"', "Go", '"'], [1, -1, 1])
    patched = treebank.reader.patch(quoting, Correction(add=(Tag("SYM", 0, "upos"),)))
    assert patched == quoting.source.replace("PUNCT", "SYM", 1)


def test_a_bare_quote_and_a_quoted_comma_are_both_words_in_tagged_text():
    sentences, _ = read('",PUNCT\nGo,VERB\n",",PUNCT\nnow,ADV\n.,PUNCT\n')
    assert [each.words for each in sentences] == [['"', "Go", ",", "now", "."]]


def test_a_bare_quote_does_not_hide_that_all_other_cells_are_quoted():
    rows = [line.split("\t") for line in (GO + QUOTING).splitlines()]
    # A spreadsheet takes a form and lemma that are both quotes for one cell with a tab in it.
    text = saved(rows, delimiter="\t", quoting=csv.QUOTE_ALL).replace('""""\t"_"', '"\t"')
    assert [each.words for each in read(text)[0]] == [["Gulls", "fly"], ['"', "Go", '"']]


def test_a_list_of_labels_may_have_an_empty_row():
    sentences, _ = read("keel\tship\nmast\tyacht\n\nbow\tviolin\nreed\toboe\n")
    assert [each.words for each in sentences] == [["keel"], ["mast"], ["bow"], ["reed"]]


def test_sentences_with_small_tags_and_no_full_stops_are_tagged_text():
    sentences, _ = read("gulls\tn\nfly\tv\n\n" * 150)
    assert [each.words for each in sentences] == [["gulls", "fly"]] * 150


def test_a_direction_mark_is_dropped_however_late_in_the_file():
    count = 2 * CHUNK // len(GO)
    sentences, _ = read(GO * count + GO.replace("fly", "fly\u200f") + GO * count)
    assert {tuple(each.words) for each in sentences} == {("Gulls", "fly")}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_wrong_byte_is_named_by_its_line_however_late_in_the_file(line_end):
    count = 2 * CHUNK // len(GO)
    data = (GO * count).replace("\n", line_end).encode() + b"\xff"
    with pytest.raises(InputError, match=f"file:{3 * count + 1}: not UTF-8"):
        read(data)


def test_two_sentences_with_lower_case_tags_are_no_list_of_labels():
    sentences, _ = read("the\tdet\ndog\tnoun\nbarks\tverb\n\na\tdet\ncat\tnoun\n")
    assert [sentence.words for sentence in sentences] == [["the", "dog", "barks"], ["a", "cat"]]
