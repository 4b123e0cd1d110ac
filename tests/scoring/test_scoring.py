import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import SHARED, compare, conllu, counts, flat, needs_shared, penn

from misparse import InputError

BAKERS = penn("[TOP [S [NP [NP bakers/NNS '/POS] van/NN] [VP stalled/VBD] ./.]]")
AS_QUOTE = penn("[TOP [S [NP bakers/NNS] '/'' [NP van/NN] [VP stalled/VBD] ./.]]")


def prm(text):
    Path("my.prm").write_text(text)
    return "my.prm"


def test_evalb_drops_a_sentence_that_counts_by_default():
    gold, system = BAKERS + flat("a b"), AS_QUOTE + flat("a b")
    default, official = compare(gold, system), compare(gold, system, official=True)
    assert (counts(default), counts(official)) == ((4, 6, 6), (2, 2, 2))
    assert default.score.caveat == "EVALB (--official) differs: it leaves out 1 sentence."
    assert (official.score.sentences.left_out, official.score.sentences.scored) == (1, 1)
    assert default.score.signature != official.score.signature


def test_only_evalb_counts_a_wrapper_other_than_top():
    tree = penn("[ROOT [NP a/NN]]")
    assert counts(compare(tree, tree)) == (1, 1, 1)
    assert counts(compare(tree, tree, official=True)) == (2, 2, 2)
    assert compare(flat("a"), flat("a")).score.caveat is None


def test_evalb_stays_in_step_past_an_empty_line_but_not_past_a_missing_one():
    sentences = "gulls followed us", "nora mended sails", "the tide turned"
    blank = flat(sentences[0]) + "\n" + flat(sentences[2])
    assert counts(compare(flat(*sentences), blank, official=True)) == (4, 4, 4)
    assert counts(compare(flat(*sentences), flat(*sentences[::2]), official=True)) == (2, 2, 2)


def test_the_cutoff_counts_punctuation_but_not_traces():
    forty = flat("a " * 39).replace("(NP", "(-NONE- *) (. .) (NP")
    text = forty + forty.replace("(. .)", "(. .) (. .)")
    assert counts(compare(text, text), "brackets<=40") == (2, 2, 2)


def test_a_parameter_file():
    gold, system = penn("[IP [NP a/NN] [VP b/VV] 。/PU]"), penn("[IP [QP a/NN] [VP b/VV 。/PU]]")
    assert counts(compare(gold, system)) == (1, 3, 3)
    assert counts(compare(gold, system, prm=prm("# CTB\nDELETE_LABEL PU\n"))) == (2, 3, 3)
    assert counts(compare(gold, system, prm=prm("DELETE_LABEL PU\nEQ_LABEL QP NP"))) == (3, 3, 3)
    assert counts(compare(gold, system, prm=prm("LABELED 0\nCUTOFF_LEN 2")), "brackets") == (
        2,
        3,
        3,
    )


def test_quote_labels_bring_a_dropped_sentence_back():
    settings = "DELETE_LABEL TOP\nDELETE_LABEL .\nDELETE_LABEL ''\nQUOTE_LABEL ''\nQUOTE_LABEL POS"
    assert counts(compare(BAKERS, AS_QUOTE, official=True, prm=prm(settings))) == (2, 4, 4)


def test_capital_root_is_root_except_officially():
    gold = conllu("Go/VERB/0/root")
    assert counts(compare(gold, gold.replace("root", "ROOT"))) == (1, 1, 1)
    assert counts(compare(gold, gold.replace("root", "ROOT"), official=True)) == (0, 1, 1)


@pytest.mark.parametrize(
    ("system", "correct", "note"),
    [
        ("a/X/0/root b/X/0/root c/X/2/dep", 2, "system:1: not a tree: it has 2 roots"),
        ("a/X/2/dep b/X/3/dep c/X/2/dep", 2, "system:1: not a tree: word 2 is in a cycle"),
        ("a/X/_/_ b/X/0/root c/X/2/dep", 2, "system:1: the word has no HEAD"),
    ],
)
def test_what_is_no_tree_is_scored_except_officially(system, correct, note):
    gold = conllu("a/X/2/dep b/X/0/root c/X/2/dep")
    comparison = compare(gold, conllu(system))
    assert counts(comparison) == (correct, 3, 3)
    assert list(map(str, comparison.notes)) == [note]
    assert "refuses" in comparison.score.caveat
    with pytest.raises(InputError, match=note):
        compare(gold, conllu(system), official=True)


@needs_shared
@pytest.mark.parametrize("group", ["scores", "classes", "cases", "pairing", "conversion"])
def test_reference_figures(group):
    environment = {**os.environ, "MISPARSE": str(Path(sys.executable).with_name("misparse"))}
    command = [sys.executable, SHARED / "check.py", group]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout


@needs_shared
def test_evalbs_other_figures():
    texts = [(SHARED / "data/biomedical" / f"{n}.mrg").read_bytes() for n in ("gold", "in-domain")]
    score = compare(*texts, official=True).score.to_dict()
    printed = {
        subset: [round(x, 2) for x in s.values()] for subset, s in score["statistics"].items()
    }
    assert printed == {
        "all": [2644, 20.76, 1.61, 52.87, 77.27, 96.19],
        "<=40": [2312, 23.53, 1.12, 59.17, 83.95, 96.19],
    }
