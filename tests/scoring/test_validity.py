"""How many outputs are well formed, which faults the others have, and what --repair does."""

import json
from pathlib import Path

import pytest
from browsing import browsing
from helpers import conllu, flat, run

from misparse import evaluate

GOLD = flat(
    "the kettle whistled at dawn",
    "we moved the old bench",
    "her soup tasted very fine",
    "nobody wanted that rye loaf",
    "a gull took my last chip",
    "this one has no output",
    "rain fell all day long",
)
TREES = GOLD.splitlines()
OUTPUT = "\n".join(
    [
        TREES[0],
        TREES[1][:-2],
        TREES[2].replace("tasted", "tastes"),
        TREES[3].replace(" (NN rye)", ""),
        TREES[4].replace("(NN gull)", "gull"),
        TREES[6],
        "",
    ]
)
FAULTS = {"unbalanced": 2, "words-changed": 3, "words-dropped": 4, "not-a-tree": 5}


@pytest.fixture
def names():
    Path("gold").write_text(GOLD)
    Path("system").write_text(OUTPUT)
    return "gold", "system"


def score(*arguments):
    document = json.loads(run("score", *arguments, "--format", "json").stdout)
    return document["signature"], document["systems"][0]


def test_each_fault_is_counted_and_an_unreadable_tree_is_a_failed_parse(names):
    signature, system = score(*names)
    strict = system["validity"].pop("strict")
    assert system["validity"] == {
        "outputs": 6,
        "well_formed": 2,
        "repaired": 0,
        "unbalanced": 1,
        "not_a_tree": 1,
        "words_changed": 1,
        "words_dropped": 1,
    }
    assert system["sentences"]["failed"] == 3 and "repair" not in signature
    assert (strict["correct"], strict["gold"], strict["system"]) == (4, 14, 4)
    assert "2 of 6 outputs well formed; 1 unbalanced, 1 not-a-tree" in run("score", *names).stdout


def test_repairs_are_counted_and_in_the_signature(names):
    signature, system = score(*names, "--repair")
    assert signature.endswith("|repair") and system["sentences"]["failed"] == 1
    assert (system["validity"]["repaired"], system["validity"]["well_formed"]) == (2, 2)
    rows = run("sentences", *names, "--repair", "--where", "repaired:yes", "--format", "jsonl")
    assert [json.loads(row)["sentence"] for row in rows.stdout.splitlines()] == [2, 5]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_query_finds_each_fault(names, fault):
    rows = run("sentences", *names, "--where", f"fault:{fault}", "--format", "jsonl").stdout
    assert [json.loads(row)["sentence"] for row in rows.splitlines()] == [FAULTS[fault]]
    assert {e.sentence for e in evaluate(*names).where(f"fault:{fault}")} <= {FAULTS[fault]}


def test_a_cycle_is_a_fault_but_another_sentence_split_is_none():
    gold = conllu("a/X/0/root b/X/1/dep c/X/1/dep", "d/X/0/root e/X/1/dep")
    system = conllu("a/X/0/root", "b/X/0/root c/X/1/dep", "d/X/2/dep e/X/1/dep")
    result = evaluate(gold, system)
    assert result.score.validity.faults == {"not-a-tree": 1}
    assert {error.sentence for error in result.where("fault:not-a-tree")} == {2}


async def test_the_overview_opens_the_sentences_with_a_fault(names):
    async with browsing(*names) as user:
        await user.press("2")
        await user.click("  unbalanced")
        await user.sees("fault:unbalanced", "we moved the old bench")
