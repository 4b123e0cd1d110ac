"""A correction in a Penn tree loses no function tag or index, and counts doubled brackets."""

import re
from collections import Counter
from pathlib import Path

import pytest
from correcting import mended
from helpers import SHARED, ledger_for, needs_shared, run

from misparse import evaluate
from misparse.core.analysis.settings import Settings
from misparse.core.model.correction import CorrectionError, combined
from misparse.core.review.corrections import correction_for, describe
from misparse.core.review.patch import corrected
from misparse.core.review.suspects.suspects import Suspects

BIOMEDICAL = SHARED / "data/biomedical"


def edited(text, *edits):
    """Make each edit on the result of those before it, as the editor does."""
    corpus = ledger_for(text + "\n").corpus
    gold, made = corpus.sentence(1), []
    for each in edits:
        made.append(
            corpus.formalism.editor().edit(corrected(corpus, gold, combined(made)), *each, "xpos")
        )
    return corrected(corpus, gold, combined(made)).source


def suffixes(tree):
    labels = re.findall(r"\(([A-Z][^\s()]*)", tree.source)
    return Counter(part for label in labels for part in re.findall(r"[-=][^-=]+", label))


def test_of_a_doubled_bracket_the_one_without_function_tags_goes():
    gold = "(S (NP-SBJ-1 (NP (NNS Nets)) (PP-2 (-NONE- *ICH*))) (VP (VBD tore) (PP-2 (RB up))))\n"
    system = "(S (NP (NNS Nets)) (VP (VBD tore) (PP (RB up))))\n"
    assert mended(gold, system) == gold.replace("(NP (NNS Nets))", "(NNS Nets)")


def test_the_inner_phrase_of_an_adjunction_takes_the_tags_of_the_outer():
    gold = "(VP (VB sell) (NP-PRD-1 (NP (NN cod)) (PP (IN at) (NP (NN sea)))))\n"
    system = "(VP (VB sell) (NP (NN cod)) (PP (IN at) (NP (NN sea))))\n"
    assert mended(gold, system) == system.replace("(NP (NN cod", "(NP-PRD-1 (NN cod")


def test_removing_just_a_bracket_with_function_tags_says_so():
    gold, system = "(VP (VB sail) (NP-TMP (NN today)))\n", "(VP (VB sail) (NN today))\n"
    result = evaluate(gold, system)
    change = describe(correction_for(result, result.errors[0]), ["sail", "today"])
    assert change == 'remove NP over "today"; remove its function tags -TMP'
    assert mended(gold, system) == system


def test_a_larger_correction_may_not_take_function_tags_with_it():
    gold = "(PP (IN by) (S-NOM (VP (VBG rowing) (RB hard))))\n"
    result = evaluate(gold, "(PP (IN by) (VBG rowing) (RB hard))\n")
    [error] = result.errors
    with pytest.raises(CorrectionError, match="delete the function tags of S-NOM"):
        corrected(result.corpus, result.corpus.sentence(1), correction_for(result, error))


def test_the_editor_removes_function_tags_only_when_they_are_named():
    tree = "(VP (VB sail) (NP-TMP (NN today)))"
    with pytest.raises(CorrectionError, match="remove it as NP-TMP"):
        edited(tree, ("remove", 1, 2, "NP"))
    assert edited(tree, ("remove", 1, 2, "NP-TMP")) == "(VP (VB sail) (NN today))"


@pytest.mark.parametrize("trace", ["(NP (-NONE- *-1))", "(NP-1 (-NONE- *))"])
def test_an_antecedent_is_never_removed(trace):
    tree = f"(S (NP-SBJ-1 (NN Cod)) (VP (VBN caught) {trace}))"
    with pytest.raises(CorrectionError, match="refers to its index 1"):
        edited(tree, ("remove", 0, 1, "NP-SBJ-1"))


@pytest.mark.parametrize(("before", "after"), [(2, 0), (2, 1), (3, 1), (0, 2), (1, 2), (1, 3)])
def test_a_repeated_bracket_ends_as_often_as_it_is_wanted(before, after):
    gold, system = (
        f"(S (RB Then) {'(NP ' * n}(DT the) (NN tide){')' * n} (VBD fell))\n"
        for n in (before, after)
    )
    assert mended(gold, system) == system
    # The mended file has the correction, and does not get it a second time.
    assert {placed.status for placed in ledger_for("mended").all()} == {"resolved"}
    run("review", "apply", "mended", "-o", "again")
    assert Path("again").read_text() == system


def test_a_repeated_relation_ends_as_often_as_it_is_wanted():
    once = "nsubj(fell-2, tide-1)\n"
    assert mended(once + 2 * "advmod(fell-2, fast-3)\n", once) == once


def test_editing_a_doubled_bracket():
    bare, doubled = "(S (NN Cod) (VBP swim))", "(S (NP (NP (NN Cod))) (VBP swim))"
    assert edited(doubled, *[("remove", 0, 1, "NP")] * 2) == bare
    assert edited(bare, *[("add", 0, 1, "NP")] * 2) == doubled
    assert edited(doubled, ("label", 0, 1, "NX")) == doubled.replace("NP", "NX", 1)


def test_a_tag_lands_on_its_word_among_editorial_comments():
    tree = "( (IP (CODE <P_1>) (NP (N cod)) (VB swim)) (ID sea.1))"
    assert edited(tree, ("tag", 0, 1, "NS")) == tree.replace("(N cod", "(NS cod")


@needs_shared
def test_no_suspect_in_a_real_treebank_loses_a_tag_or_an_index():
    corpus = ledger_for(str(BIOMEDICAL / "gold.mrg")).corpus
    suspects = Suspects(corpus, [], Settings())
    made = set()
    for rank in suspects.frame.filter(decision="bracket")["rank"]:
        suspect = suspects[rank]
        gold = corpus.sentence(suspect.sentence)
        try:
            assert suffixes(corrected(corpus, gold, suspect.proposal)) == suffixes(gold)
        except CorrectionError as error:
            assert "cross" in str(error)
        else:
            made.add(suspect.sentence)
    assert made >= {1104, 1408, 2296, 2615}


@needs_shared
def test_no_error_in_a_real_treebank_loses_a_tag_without_saying_so():
    result = evaluate(BIOMEDICAL / "gold.mrg", BIOMEDICAL / "in-domain.mrg")
    made = 0
    for error in result.where("sentence<700 -class:tag"):
        gold = result.corpus.sentence(error.sentence)
        try:
            correction = correction_for(result, error)
            after = corrected(result.corpus, gold, correction)
        except CorrectionError:
            continue
        made += 1
        lost = suffixes(gold) - suffixes(after)
        assert not suffixes(after) - suffixes(gold)
        assert all(tag in describe(correction, gold.words) for tag in lost)
        assert not any(tag[1:].isdigit() and suffixes(after)[tag] for tag in lost)
    assert made > 1000
