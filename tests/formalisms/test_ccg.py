"""CCG derivations, supertags and dependencies."""

import re

import pytest
from helpers import SHARED, classes, compare, counts, needs_shared, read

from misparse import evaluate, sample_data
from misparse.core.model.categories import comparable, rule

OWLS = (
    r"(<T S[dcl] 1 2> (<T NP 0 1> (<L N NNS NNS Owls N>) ) (<L S[dcl]\NP V V hoot S[dcl]\NP_7>) )"
)
PARG = (
    '<s id="a.1"> 2\n0 1 (S[dcl]\\NP)/NP 1 Owls eat\n2 1 (S[dcl]\\NP)/NP 2 mice eat <XB>\n<\\s>\n'
)


@pytest.mark.parametrize(
    "system",
    [
        "# a preface\n\nID=1 PARSER=GOLD NUMPARSE=0\n" + OWLS.replace(") )", "))"),
        "ID=1, log probability=-0.1\n" + OWLS.replace("NP 0 1", "NP[nb] 0 1"),
        r"(<T S[dcl] ba 1 2> (<T (NP) lex 0 1> (<L N Owls owl NNS O O N>) ) "
        r"(<L S[dcl]\NP hoot hoot V O O S[dcl]\NP>) )",
        OWLS.replace(" (<", "\n  (<"),
    ],
)
def test_each_parsers_way_of_writing(system):
    comparison = compare(f"ID=a.1 PARSER=GOLD NUMPARSE=1\n{OWLS}\n", system + "\n")
    assert counts(comparison) == counts(comparison, "supertags") == (2, 2, 2)
    assert not comparison.notes


def test_brackets_as_words():
    (sentence,), _ = read("(<T NP 0 2> (<L LRB ( ( ( LRB>) (<L NP ) ) ) NP>) )\n")
    assert sentence.words == ["(", ")"]


@pytest.mark.parametrize(
    "failure", ["", "ID=2\n(<L NP POS POS fail NP>)\n", "ID=2\n(<T S 0 2> (<L N\n"]
)
def test_a_failed_parse_counts_unless_official(failure):
    gold = f"{OWLS}\n{OWLS.replace('Owls', 'Foghorns').replace('hoot', 'bellow')}\n"
    assert counts(compare(gold, f"{OWLS}\n{failure}"), "supertags") == (2, 4, 2)
    assert counts(compare(gold, f"{OWLS}\n{failure}", official=True), "supertags") == (2, 2, 2)


@pytest.mark.parametrize(
    "system", [r"Owls||N hoot||S[b]\NP", r"Owls|owl|NNS|I|O|N hoot|h|V|I|O|S[b]\NP"]
)
def test_supertags_against_derivations(system):
    assert counts(compare(OWLS + "\n", system + "\n"), "supertags") == (1, 2, 2)
    assert classes(OWLS + "\n", system + "\n") == ["feature"]


def test_categories():
    assert comparable(r"(S[adj]\NP)[conj]") == comparable(r"((S[adj]\NP))\(S[adj]\NP)")
    assert rule("S/NP", [r"S[X]/(S[X]\NP)", r"(S[dcl]\NP)/NP"]).name == ">B"
    assert rule(r"(S\NP)/NP", [r"(S\NP)/NP", r"(S\NP)\(S\NP)"]).name == "<B×"
    assert rule(r"S/(S\NP)", ["NP"]).name == ">T"


def test_marked_up_dependencies_against_parg():
    verb = r"((S[dcl]{_}\NP{Y}<1>){_}/NP{Z}<2>){_}"
    system = f"# a preface\n<c>\n\neat_2 {verb} 1 Owls_1 0\neat_2 {verb} 2 Owls_1 0\n"
    system += "eat_2 conj 1 mice_3 0\n<c> Owls|N|N eat|V|(S[dcl]\\NP)/NP mice|N|N\n\n"
    comparison = compare(PARG, system)
    assert (counts(comparison), counts(comparison, "unlabelled")) == ((1, 2, 2), (1, 2, 1))


def test_an_empty_block_is_a_failed_sentence():
    block = "eat_2 (S[dcl]\\NP)/NP 1 Owls_1\n\n"
    gold, system = "#\n\n" + block * 3, f"#\n\n{block}\n{block}"
    assert [e.sentence for e in compare(gold, system).iter_errors()] == [2]
    assert counts(compare(gold, system)) == (2, 3, 2)
    assert counts(compare(gold, system, official=True)) == (2, 2, 2)
    respelt = gold.replace("Owls", "owls")
    assert [counts(compare(gold, respelt, official=mode))[0] for mode in (False, True)] == [3, 0]


@pytest.mark.parametrize("demo", ["ccg", "ccg-dependencies"])
def test_each_mistake_in_the_sample_is_one_error(demo):
    errors = [
        e for e in evaluate(*sample_data.paths(demo)).errors if e.class_ != "derivation-order"
    ]
    assert [(error.sentence, error.class_, len(error.supertags)) for error in errors] == [
        (1, "relative-clause-genitive", 0),
        (2, "pp-attachment", 1),
        (3, "argument-adjunct", 2),
        (4, "coordination", 0),
        (5, "feature", 2),
        (8, "np-internal", 1),
    ]


def test_a_derivation_is_drawn_with_its_rules_and_confusions_open_it():
    result = evaluate(*sample_data.paths("ccg"))
    (error,) = result.where("class:derivation-order")
    assert all(part in result.draw(error) for part in ("─>T", "─>B", "S[dcl]/NP✗"))
    assert all(len(result.where(query)) == 1 for query in result.confusions("tag")["query"])
    assert result.confusions("tag")["count"].sum() == 6


@needs_shared
def test_ccgweb():
    folder = SHARED / "data/ccg"
    expected = (folder / "expected.supertags.txt").read_text()
    rows = re.findall(r"(\w+) (\w+):.*IDs (\d+), same words \3, .* (\d+)/(\d+)", expected)
    assert len(rows) == 7
    for language, system, _, correct, total in rows:
        files = folder / f"{language}.gold.auto", folder / f"{language}.{system}.auto"
        result = evaluate(*files, official=True)
        assert counts(result, "supertags") == (int(correct), int(total), int(total))
        assert not result.where("class:other")
