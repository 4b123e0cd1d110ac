"""Discbracket files, and the counting of brackets with gaps."""

import pytest
from helpers import SHARED, compare, counts, needs_shared, penn, read, run

from misparse import sample_data
from misparse.core.model.items import Span

GOLD = "(ROOT (S (VP (NN 0=Netze) (VVPP 3=geflickt)) (VAFIN 1=hat) (NE 2=Nora)) ($. 4=.))\n"


def test_words_stand_in_the_order_of_their_indices():
    (tree,), notes = read(GOLD.replace("\n", "\tid 7 | a comment :(\n"))
    assert (tree.words, notes) == (["Netze", "hat", "Nora", "geflickt", "."], [])
    assert tree.tags["xpos"] == ["NN", "VAFIN", "NE", "VVPP", "$."]
    assert tree.spans == [Span("VP", 0, 4, ((1, 3),)), Span("S", 0, 4), Span("ROOT", 0, 5)]


def test_a_bracket_is_its_label_and_its_set_of_words():
    system = "(ROOT (S (VP (NN 0=Netze) (NE 2=Nora) (VVPP 3=geflickt)) (VAFIN 1=hat) ($. 4=.)))\n"
    comparison = compare(GOLD, system)
    assert (counts(comparison), counts(comparison, "discontinuous")) == ((1, 2, 2), (0, 1, 1))
    (error,) = comparison.iter_errors()
    assert error.explanation == (
        'The VP is "Netze […] geflickt". The parser\'s is "Netze […] Nora geflickt".'
    )


def test_punctuation_makes_no_gap():
    gold = "(ROOT (NP (NN 0=Salz) (NN 2=Teer)) ($, 1=,))\n"
    comparison = compare(gold, "(ROOT (NP (NN 0=Salz) (XY 1=,) (NN 2=Teer)))\n")
    assert (counts(comparison), counts(comparison, "discontinuous")) == ((1, 1, 1), (0, 0, 0))


def test_a_parser_without_gaps_can_be_scored():
    system = penn("[ROOT [S Netze/NN hat/VAFIN Nora/NE [VP geflickt/VVPP]] ./$.]")
    assert counts(compare(GOLD, system)) == counts(compare(system, GOLD)) == (1, 2, 2)


def test_other_tokens_do_not_cost_the_brackets():
    system = GOLD.replace("(NE 2=Nora)", "(NE 2=No) (NE 3=ra)").replace("3=g", "4=g")
    assert counts(compare(GOLD, system.replace("4=.", "5=."))) == (2, 2, 2)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("2=Nora", "1=Nora", "two words have the same index"), ("2=Nora", "Nora", "as in 0=word")],
)
def test_a_bad_index_is_named_by_line(old, new, cause):
    problem = read(GOLD + GOLD.replace(old, new))[0][1].problem
    assert problem.line == 2 and cause in problem.message


def test_a_penn_word_with_an_equals_sign_is_no_index():
    assert read("(S (NP (NN p) (CD 0=1)))\n")[0][0].words == ["p", "0=1"]


def test_a_phrase_dominates_its_own_words_only():
    tree, _ = compare(GOLD, GOLD).trees(1)
    assert tree.pformat(200) == (
        "(ROOT (S (VP (NN Netze) (VVPP geflickt)) (VAFIN hat) (NE Nora)) ($. .))"
    )


def test_the_demo_shows_each_kind_of_error():
    shown = run("errors", *sorted(sample_data.FOLDER.glob("german.*"))).stdout
    assert 'The parser lacks the VP "Wohin […] segeln".' in shown
    assert '"ganz still" is AP. The parser has AVP.' in shown
    assert '"segeln" is VVINF. The parser tagged it VVFIN.' in shown


@needs_shared
def test_the_counts_are_disco_dops():
    files = [SHARED / f"data/discontinuous/{side}.discbracket" for side in ("gold", "system")]
    comparison = compare(*(file.read_bytes() for file in files))
    assert counts(comparison) == (4418, 5821, 5863)
    assert counts(comparison, "discontinuous")[:2] == (278, 437)
