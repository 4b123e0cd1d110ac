"""Grammatical relations, and Stanford dependencies as text."""

import re

import pytest
from helpers import SHARED, classes, compare, conllu, counts, needs_shared, read

from misparse import evaluate, sample_data
from misparse.core.formalisms.graph.hierarchy_scoring import ROWS
from misparse.core.model.items import Arc


def grs(*sentences):
    return "".join(
        f"{n}\n{text.replace(') (', ')~(')}\n\n" for n, text in enumerate(sentences, 1)
    ).replace("~", "\n")


@needs_shared
def test_the_hierarchy_is_scored_as_by_rasp():
    folder = SHARED / "data/relations"
    parts = (folder / "expected.hier.txt").read_text().split("## ")[1:]
    assert len(parts) == len(list(folder.glob("*.gold.gr"))) > 0
    for part in parts:
        name = part.split()[0]
        rows = re.findall(r"(\w+) +[\d.]+ +[\d.]+ +[\d.]+ +(\d+) +(\d+) +(\d+)", part)
        expected = {row: tuple(map(int, figures[::-1])) for row, *figures in rows}
        result = evaluate(folder / f"{name}.gold.gr", folder / f"{name}.sys.gr", official=True)
        assert {row: counts(result, row) for row in ROWS if any(counts(result, row))} == expected
        assert counts(result, "micro") == tuple(map(sum, zip(*expected.values())))


def test_micro_and_macro():
    comparison = compare(grs("(dobj gave book)"), grs("(obj2 gave book)"))
    assert (counts(comparison), counts(comparison, "micro")) == ((0, 1, 1), (5, 7, 6))
    assert comparison.score.statistics["all"]["macro_recall"] == pytest.approx(100 * 5 / 7)


@pytest.mark.parametrize(
    ("gold", "system", "default", "official"),
    [
        ("(dobj ate fish_1)", "(dobj ate fish_12)", 0, 1),
        ("(dobj left York)", "(dobj left New_York)", 1, 1),
        ("(dobj gave it) (obj2 gave it)", "(dobj gave it)", 1, 0),
        ("(obj2 gave it) (dobj gave it)", "(dobj gave it)", 1, 1),
        ("(ncsubj ate fish obj)", "(ncsubj ate fish _) (passive ate)", 1, 1),
        ("(xcomp to want go)", "(xcomp want go)", 1, 1),
    ],
)
def test_where_the_default_differs(gold, system, default, official):
    ours, theirs = (compare(grs(gold), grs(system), official=mode) for mode in (False, True))
    assert (counts(ours)[0], counts(theirs)[0]) == (default, official)
    assert bool(ours.score.caveat) == (default != official)


def test_indices_tell_two_words_apart():
    gold, system = (
        "(det cat_1 the_0)\n(det dog_4 the_3)\n",
        "(det cat_1 the_0)\n(det dog_4 the_0)\n",
    )
    assert counts(compare(gold, system, official=True)) == (1, 2, 2)
    assert counts(compare(grs("(det cat the) (det dog the)"), system)) == (2, 2, 2)


@pytest.mark.parametrize(
    "text",
    [
        "# a preface\n\n(dobj of_0 (_1)\n<c> of|IN|PP/NP (|LRB|NP\n",
        "%LB (\n%RB )\n\n1\n; a comment\n(dobj of \\()\n",
        "1\n{\n0.9 (|dobj| |of:1_IO| |(:2_(|)\n}\n",
        "(|of| |(|) 1 ; (-2.5)\ngr-list: 1\n(|dobj| |of+s:1_IO| |(:2_(|)\n",
        "sentence(\n  structure(\n    obj(of~0, x~1))\nrasp(\n  (dobj of \\()\n)\n)\n",
    ],
)
def test_layouts(text):
    (sentence,), _ = read(text)
    assert [
        (a.label, sentence.words[a.head], sentence.words[a.dependent]) for a in sentence.arcs
    ] == [("dobj", "of", "(")]


def test_failed_and_missing_sentences_count_against_recall():
    gold = grs("(det cat the)", "(det dog a)", "(det owl an)")
    for system in (
        "1\n(det cat the)\n3\n(det owl an)\n",
        "#\n\n(det cat_1 the_0)\n\n\n(det owl_1 an_0)\n",
    ):
        comparison = compare(gold, system)
        assert (counts(comparison), comparison.score.sentences.failed) == ((2, 3, 2), 1)


def test_classes_of_the_sample():
    errors = evaluate(*sample_data.paths("relations")).errors
    assert [error.class_ for error in errors] == [
        "relative-clause-genitive",
        "pp-attachment",
        "argument-adjunct",
        "coordination",
        "passive",
        "core-argument",
        "np-internal",
    ]
    assert (errors[0].direction, len(errors[0].missing)) == ("high", 2)


def test_stanford_words_with_hyphens_and_commas():
    (first, second), _ = read(
        "dep(oh-2, -LRB--1)\nconj(oh-2, oh-2')\n\n[dep(a,b-2, ,-1), root(ROOT-0, a,b-2)]\n"
    )
    assert (first.words, first.arcs[1]) == (["-LRB-", "oh"], Arc("conj", 1, 1, ("", "'")))
    assert (second.words, second.arcs) == (
        [",", "a,b"],
        [Arc("dep", 0, 1, ("", "")), Arc("root", 1, -1, ("", ""))],
    )


def test_stanford_against_conllu_with_and_without_roots():
    gold = conllu("I/PRON/2/nsubj ate/VERB/0/root ./PUNCT/2/punct")
    assert counts(compare(gold, "nsubj(ate-2, I-1)\nroot(ROOT-0, ate-2)\n")) == (2, 2, 2)
    assert counts(compare(gold, "nsubj(ate-2, I-1)\n")) == (1, 1, 1)
    assert classes("nsubj(ate-2, I-1)\n", "(S (X I) (X ate))\n\ndobj(ate-2, I-1)\n") == [
        "core-argument"
    ]
    assert counts(compare("nsubj(ate-2, I-1)\n", "(nsubj ate_1 I_0)\n")) == (1, 1, 1)
