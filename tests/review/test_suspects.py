import json
from pathlib import Path

import pytest
from helpers import DEPS, TREES, conllu, flag, ledger_for, run

SOUND = "the/DET/2/det tide/NOUN/3/nsubj turned/VERB/0/root"
ODD = SOUND.replace("DET", "ADV")


def suspects(*arguments):
    return json.loads(run("suspects", *arguments, "--format", "json").stdout)


@pytest.mark.parametrize("paths", [TREES, DEPS], ids=["trees", "dependencies"])
def test_the_planted_errors_are_near_the_top(paths):
    found = {suspect["sentence"]: suspect for suspect in suspects(*paths, "--top", "8")[::-1]}
    assert {10, 22, 32} <= set(found)
    assert "Both parsers say so" in found[22]["reason"] and found[22]["word"] == 2
    assert [example["place"] for example in found[22]["examples"]] == ["sentence 23", "sentence 43"]


@pytest.mark.parametrize("paths", [TREES, DEPS], ids=["trees", "dependencies"])
def test_with_no_parser_at_all(paths):
    found = [(suspect["sentence"], suspect["text"]) for suspect in suspects(paths[0])]
    assert 32 in dict(found[:3]) and (22, "old") in found


def test_a_string_that_is_a_phrase_everywhere_but_once():
    tree = "(NP (DT the) (NML (NN sea) (NN wall)) (NN gate))\n"
    Path("gold").write_text(tree * 5 + "(NP (DT the) (NN sea) (NN wall) (NN gate))\n")
    best = suspects("gold")[0]
    assert (best["sentence"], best["change"]) == (6, 'add NML over "sea wall"')


def test_repeats_fold_behind_one_example():
    Path("gold").write_text(conllu(*[SOUND] * 30, ODD, SOUND, ODD))
    (only,) = suspects("gold")
    assert (only["sentence"], only["repeats"]) == (31, [{"sentence": 33, "word": 1}])
    assert "is DET 31 times, and ADV once" in only["reason"]


def test_training_data_gives_evidence_and_examples():
    Path("gold").write_text(conllu(ODD))
    Path("train").write_text(conllu(*[SOUND.replace("tide", "boat")] * 5))
    assert suspects("gold")[0]["examples"] == []
    (found,) = suspects("gold", "--train", "train")
    assert found["examples"][0] == {"place": "train:1", "text": "⟦the⟧ boat turned"}


def test_what_is_not_well_formed_comes_first():
    broken = [
        SOUND.replace("/0/root", "/2/acl"),
        SOUND.replace("/3/", "/9/"),
        SOUND.replace("det", "root"),
    ]
    Path("gold").write_text(conllu(*[SOUND] * 9, ODD, *broken))
    reasons = [suspect["reason"] for suspect in suspects("gold", "--top", "3")]
    assert all(
        part in reason
        for part, reason in zip(["cycle", "HEAD '9'", "HEAD 0"], reasons, strict=True)
    )


def test_those_already_judged_can_be_left_out():
    best = suspects(*DEPS)[0]
    flag(ledger_for(DEPS[0]), best["sentence"], best["word"] - 1, "parser-wrong")
    assert suspects(*DEPS, "--where", "verdict:any") == [best]
    assert best not in suspects(*DEPS, "--where", "-verdict:any")


@pytest.mark.parametrize(
    ("usual", "at_edge"),
    [
        ("we/PRON/3/nsubj can/AUX/3/aux row/VERB/0/root", "we/PRON/2/nsubj can/AUX/0/root"),
        ("row/VERB/0/root on/ADV/1/advmod ivo/PROPN/1/obj", "on/ADV/2/advmod ivo/PROPN/0/root"),
    ],
    ids=["last word", "first word"],
)
def test_no_word_is_attached_to_a_neighbour_that_it_lacks(usual, at_edge):
    Path("gold").write_text(conllu(*[usual] * 30, at_edge))
    words = [s["text"] for s in suspects("gold", "--where", "decision:head")]
    assert not {"can", "on"} & set(words)
