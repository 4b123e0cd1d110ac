import json
from pathlib import Path

import numpy as np
import pytest
from browsing import browsing
from helpers import DEPS, TREES, conllu, read, run
from scipy import stats

from misparse.core.analysis.comparison.significance import holm, interval, resample
from misparse.core.analysis.comparison.systems import statistics

RIGHT = "eat/VERB/0/root cod/NOUN/1/obj with/ADP/4/case forks/NOUN/1/obl"
LOW_PP, MISLABELLED = RIGHT.replace("1/obl", "2/nmod"), RIGHT.replace("1/obj", "1/iobj")


def compared(*arguments):
    return json.loads(run("compare", *arguments, "--format", "json").stdout)


def counts_of(seed, size):
    random = np.random.default_rng(seed)
    gold = random.integers(5, 30, size)
    return [
        np.column_stack(
            [random.binomial(gold, rate), gold, gold, random.poisson(2 - rate, size)]
        ).astype(float)
        for rate in (0.80, 0.83)
    ]


def f1(rows):
    return 200 * rows[:, 0].sum() / rows[:, 1:3].sum()


def test_the_bootstrap_agrees_with_scipy():
    first, second = counts_of(1, 120)
    ours = resample(first, second, statistics, 10_000, seed=0)
    theirs = stats.bootstrap(
        [np.arange(120)],
        lambda at: f1(second[at]) - f1(first[at]),
        method="percentile",
        n_resamples=5000,
        rng=1,
    )
    assert ours.difference[0] == pytest.approx(f1(second) - f1(first))
    assert interval(ours.bootstrap[:, 0], 0.05) == pytest.approx(
        theirs.confidence_interval, abs=0.15
    )


@pytest.mark.parametrize("column", [0, 1], ids=["F1", "errors of a class"])
def test_randomisation_agrees_with_scipys_exact_test(column):
    first, second = counts_of(2, 12)
    both = np.vstack([first, second])

    def difference(a, b):
        a, b = both[a.astype(int)], both[b.astype(int)]
        return (b[:, 3] - a[:, 3]).sum() if column else f1(b) - f1(a)

    exact = stats.permutation_test(
        [np.arange(12), np.arange(12, 24)], difference, permutation_type="samples"
    )
    assert resample(first, second, statistics, 20_000, seed=0).p[column] == pytest.approx(
        exact.pvalue, abs=0.012
    )


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


@pytest.fixture
def files():
    """The second system mends 5 labels, keeps 3 PPs wrong and breaks 25 more."""
    Path("gold").write_text(conllu(*[RIGHT] * 60))
    Path("old").write_text(conllu(*[MISLABELLED] * 5, *[LOW_PP] * 3, *[RIGHT] * 52))
    Path("new").write_text(conllu(*[RIGHT] * 5, *[LOW_PP] * 28, *[RIGHT] * 27))
    return "gold", "base=old", "new"


def test_fixed_new_and_shared_by_class(files):
    document = compared(*files)
    rows = {
        d["of"]: (d["fixed"], d["new"], d["shared"], d["verdict"]) for d in document["differences"]
    }
    assert rows == {
        "overall": (5, 25, 3, "worse"),
        "core-argument": (5, 0, 0, "same"),
        "pp-attachment": (0, 25, 3, "worse"),
    }
    assert [(s["name"], s["error_reduction"]) for s in document["systems"]] == [
        ("base", 0),
        ("new", -250),
    ]
    assert document == compared(*files) != compared(*files, "--seed", "1")
    assert [error["sentence"] for error in compared(*files, "--list", "shared")] == [6, 7, 8]
    assert (
        "gold" in (drawn := run("compare", *files, "--list", "fixed").stdout.split("\n")[4])
        and "base" in drawn
    )


@pytest.mark.parametrize("paths", [TREES, DEPS], ids=["trees", "dependencies"])
def test_a_system_does_not_differ_from_itself(paths):
    differences = compared(paths[0], paths[1], paths[1])["differences"]
    assert {"overall", "pp-attachment"} <= {d["of"] for d in differences}
    for d in differences:
        assert [d[key] for key in ("fixed", "new", "difference", "low", "high", "p")] == [
            0,
            0,
            0,
            0,
            0,
            1,
        ]


@pytest.mark.parametrize(
    ("gate", "status", "message"),
    [
        (["--min", "88"], 0, ""),
        (["--min", "UAS=89"], 1, "new: UAS 88.333 is below 89"),
        (["--not-worse", "core-argument"], 0, ""),
        (["--not-worse", "root"], 0, "--not-worse root: no system has an error of this class"),
        (["--not-worse", "overall"], 1, "new: overall got worse, from 96.67 to 88.33"),
        (["--not-worse", "classes"], 1, "new: pp-attachment got worse, from 3 to 28"),
        (["--not-worse", "system.head.upos:NOUN"], 1, "new: system.head.upos:NOUN got worse"),
        (["--not-worse", "pp-atachment"], 2, "there is no class pp-atachment; did you mean"),
        (["--min", "las=90"], 2, "there is no metric las; did you mean LAS?"),
    ],
)
def test_the_gate(files, gate, status, message):
    done = run("compare", *files, *gate)
    assert (
        done.exit_code == status
        and done.stderr.startswith(message)
        and bool(done.stderr) == bool(message)
    )


@pytest.mark.parametrize("paths", [TREES, DEPS], ids=["trees", "dependencies"])
def test_with_no_gold_the_agreed_sentences_are_written_in_the_inputs_format(paths):
    document = compared("--no-gold", *paths[1:], "--agreed", "agreed")
    first, second = (
        {tuple(s.words): s for s in read(Path(path).read_bytes())[0]} for path in paths[1:]
    )

    def analysis(sentence):
        return sentence and (
            sentence.all_spans(),
            sentence.all_arcs(),
            sentence.layer("xpos"),
        )

    expected = [
        s.source for words, s in first.items() if analysis(s) == analysis(second.get(words))
    ]
    assert [sentence.source for sentence in read(Path("agreed").read_bytes())[0]] == expected
    assert document["systems"][0]["agreed"] == len(expected) > 10


async def test_the_screen_opens_gold_and_both_systems(files):
    async with browsing(*files) as user:
        await user.press("7")
        await user.sees("−5 +25▼", "Sentence 1 · core-argument · fixed by new", "iobj✗")
        assert any(
            line.split("││")[-1].split()[:3] == ["gold", "base", "new"]
            for line in user.screen().split("\n")
        )
        await user.press("c", "r", "r")
        await user.sees("/ change:new", "25 errors", "Sentence 9 · pp-attachment · new in new")
        await user.press("i")
        await user.sees("error reduction %", "-250.00")
