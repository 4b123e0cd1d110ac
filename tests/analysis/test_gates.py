"""A gate fails when it should, and a comparison is about the sentences that both systems have."""

import json
from pathlib import Path

import pytest
from browsing import browsing
from helpers import SHARED, conllu, needs_shared, penn, run

from misparse import sample_data

RIGHT = "eat/VERB/0/root cod/NOUN/1/obj with/ADP/4/case forks/NOUN/1/obl"
LOW_PP, MISLABELLED = RIGHT.replace("1/obl", "2/nmod"), RIGHT.replace("1/obj", "1/iobj")
HIGH = penn("[TOP [VP eat/VB [NP cod/NN] [PP with/IN [NP forks/NNS]]]]")
LOW = penn("[TOP [VP eat/VB [NP [NP cod/NN] [PP with/IN [NP forks/NNS]]]]]")
BLANK = "(())\n"


def compared(*arguments):
    return json.loads(run("compare", *arguments, "--format", "json").stdout)


def rows(document, *keys):
    return {d["of"]: tuple(d[key] for key in keys) for d in document["differences"]}


@pytest.fixture
def arcs():
    """The second system mends 5 labels, keeps 3 PPs wrong and breaks 25 more."""
    Path("gold").write_text("# newdoc id = reviews-1\n" + conllu(*[RIGHT] * 60))
    Path("old").write_text(conllu(*[MISLABELLED] * 5, *[LOW_PP] * 3, *[RIGHT] * 52))
    Path("new").write_text(conllu(*[RIGHT] * 5, *[LOW_PP] * 28, *[RIGHT] * 27))
    return "gold", "old", "new"


@pytest.fixture
def trees():
    """The second system is the first with 20 of its 25 wrong parses lost. The first lost 2."""
    Path("gold").write_text(HIGH * 60)
    Path("old").write_text(LOW * 25 + HIGH * 33 + BLANK * 2)
    Path("new").write_text(BLANK * 20 + LOW * 5 + HIGH * 35)
    return "gold", "old", "new"


def test_too_few_resamples_are_raised(arcs):
    done = run("compare", *arcs, "--not-worse", "classes", "--resamples", 100, "--alpha", 0.01)
    assert done.exit_code == 1 and "new: pp-attachment got worse" in done.stderr
    assert "resamples:2000|" in done.stdout


@needs_shared
def test_200_resamples_do_not_pass_a_much_worse_parser():
    files = (SHARED / f"data/english/{n}.conllu" for n in ("gold", "large-model", "small-model"))
    assert run("compare", *files, "--not-worse", "classes", "--resamples", 200).exit_code == 1


@pytest.mark.parametrize(
    ("gate", "message"),
    [
        (["--not-worse", "genre:review"], "nothing has the genre review; did you mean reviews?"),
        (["--not-worse", "genre:reviews,emial"], "nothing has the genre emial"),
        (["--not-worse", "len>900"], "--not-worse len>900 matches no error"),
        (["--not-worse", "gold.upos:NUON"], "did you mean NOUN?"),
        (["--not-worse", "pp_attachment"], "did you mean pp-attachment?"),
        (["--not-worse", "forks"], "there is no class forks"),
        (["--not-worse", ""], "--not-worse is empty"),
        (["--not-worse", "classes", "--where", "len>900"], "--where len>900 matches no error"),
        (["--not-worse", "pp-attachment", "--where", "class:core-argument"], "matches no error"),
        (["--not-worse", "overall", "--alpha", "1e-9"], "needs over 1,000,000 resamples"),
        (["--not-worse", "overall", "--alpha", "nan"], "nan"),
        (["--min", "0.95"], "for 0.95, give 95"),
    ],
)
def test_a_gate_that_could_not_fail_is_bad_usage(arcs, gate, message):
    done = run("compare", *arcs, *gate)
    assert done.exit_code == 2 and message in done.stderr


def test_a_query_may_match_the_errors_of_just_one_system(arcs):
    assert run("compare", *arcs, "--not-worse", "system.label:iobj").exit_code == 0
    assert run("compare", *arcs, "--not-worse", "sentence>8").exit_code == 1


def test_too_few_sentences_for_a_gate():
    Path("gold").write_text(conllu(*[RIGHT] * 5))
    Path("new").write_text(conllu(*[LOW_PP] * 5))
    done = run("compare", "gold", "gold", "new", "--not-worse", "overall")
    assert done.exit_code == 2 and done.stderr.startswith("no difference in 5 sentences")


def test_a_supertagger_does_not_pass_for_a_parser():
    names = "ccg.gold.auto", "ccg.parser.auto", "ccg.tagger.stagged"
    done = run("compare", *map(Path(sample_data.__file__).with_name, names), "--min", "50")
    assert done.exit_code == 2 and "a gate cannot compare them" in done.stderr


def test_lost_sentences_are_not_fixed(trees):
    document = compared(*trees, "--official")
    keys = "fixed", "new", "shared", "difference", "verdict", "sentences"
    assert rows(document, *keys, "baseline_lost", "system_lost") == {
        "overall": (0, 0, 5, 0, "same", 38, 2, 20),
        "pp-attachment": (0, 0, 5, 0, "same", 38, 2, 20),
    }
    systems = document["systems"]
    assert [(s["error_reduction"], s["classes"][0]["errors"]) for s in systems] == [(0, 5), (0, 5)]
    assert compared(*trees, "--official", "--list", "fixed") == []
    lost = "Compared on the 38 sentences that both have: old lost 2 and new lost 20."
    assert lost in run("compare", *trees, "--official").stdout


@pytest.mark.parametrize("format", ["markdown", "html", "latex"])
def test_a_report_says_how_many_sentences_each_lost(trees, format):
    done = run("report", *trees, "--official", "--format", format)
    assert "old lost 2 and new lost 20" in done.stdout


async def test_the_browser_says_how_many_sentences_each_lost(trees):
    async with browsing(*trees, official=True) as user:
        await user.press("7")
        await user.sees("old lost 2 and new lost 20", "−0 +0")


@pytest.mark.parametrize(
    "gate",
    [
        ["--official", "--not-worse", "overall"],
        ["--official", "--not-worse", "classes"],
        ["--not-worse", "pp-attachment"],
        ["--not-worse", "classes", "--where", "class:pp*"],
    ],
)
def test_losing_sentences_passes_no_gate(trees, gate):
    done = run("compare", *trees, *gate)
    assert done.exit_code == 1
    assert done.stderr.endswith("new: lost 20 sentences, where the baseline lost 2\n")
    assert run("compare", "gold", "old", "old", *gate).exit_code == 0


def test_losing_sentences_reaches_no_floor(trees):
    # 160 of gold's 240 brackets are found, and 5 more that are wrong.
    done = run("compare", "gold", "new", "--official", "--min", "90")
    assert done.exit_code == 1 and "new: brackets 79.012 is below 90" in done.stderr
    assert run("compare", "gold", "new", "--official", "--min", "79").exit_code == 0


def test_systems_with_no_sentence_in_common_are_refused(trees):
    Path("old").write_text(HIGH * 30 + BLANK * 30)
    Path("new").write_text(BLANK * 30 + HIGH * 30)
    done = run("compare", *trees, "--official")
    assert done.exit_code == 2 and "--official scores no sentence of both" in done.stderr


def test_under_a_filter_each_row_is_about_one_thing(arcs):
    keys = "fixed", "new", "shared", "before", "after"
    filtered = rows(compared(*arcs, "--where", "sentence<=10"), *keys)
    assert filtered == {
        "overall": rows(compared(*arcs), *keys)["overall"],
        "where sentence<=10": (5, 2, 3, 8, 5),
        "core-argument": (5, 0, 0, 5, 0),
        "pp-attachment": (0, 2, 3, 3, 5),
    }


def test_overall_guards_the_filtered_errors_too(arcs):
    Path("old").write_text(conllu(*[RIGHT] * 35, *[LOW_PP] * 25))
    assert run("compare", *arcs, "--not-worse", "overall").exit_code == 0
    done = run("compare", *arcs, "--not-worse", "overall", "--where", "sentence<35")
    assert done.exit_code == 1 and "where sentence<35 got worse, from 0 to 28" in done.stderr
