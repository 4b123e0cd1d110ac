"""A score that comes from two schemes says so, and --map mends what renaming can."""

import json
from pathlib import Path

import pytest
from browsing import browsing
from helpers import DEPS, SHARED, TREES, conllu, needs_shared, penn, run

from misparse import evaluate, sample_data

UD = conllu("We/PRON/2/nsubj ate/VERB/0/root cod/NOUN/2/obj with/ADP/5/case forks/NOUN/2/obl") * 6
SPACY = conllu("We/PRON/2/nsubj ate/VERB/0/ROOT cod/NOUN/2/dobj with/ADP/2/prep forks/NOUN/4/pobj")
SPACY *= 6
OLD_UD = UD.replace("\tobj", "\tdobj").replace("\tobl", "\tnmod")


def files(**texts):
    for name, text in texts.items():
        Path(name).write_text(text)
    return list(texts)


def test_other_labels_and_heads_are_named_beside_the_score():
    labels, heads = evaluate(UD, SPACY).score.mismatches
    assert "60% of the system's are not in gold (dobj, prep, pobj)" in labels
    assert "Gold follows Universal Dependencies. The system follows Stanford" in labels
    assert "where gold has case" in heads and "system has function words as heads" in heads
    lines = run("score", *files(gold=UD, system=SPACY)).stdout.split("\n")
    assert lines[1].endswith("schemes differ") and lines[2].startswith("The labels differ")


@pytest.mark.parametrize("format", ["html", "markdown", "latex", "json"])
def test_reports_say_it(format):
    report = run("report", *files(gold=UD, system=SPACY), "--format", format).stdout
    assert "The system follows Stanford dependencies" in report


@pytest.mark.parametrize("command", ["score", "errors"])
def test_rows_of_data_come_with_a_note(command):
    done = run(command, *files(gold=UD, system=SPACY), "--format", "csv")
    assert "The labels differ" in done.stderr


async def test_the_browser_says_it():
    async with browsing(*files(gold=UD, system=SPACY), size=(80, 24)) as user:
        await user.sees("schemes differ")
        await user.press("2")
        await user.sees("The labels differ")


def test_other_tags_and_phrase_labels_are_named():
    gold = penn("[S [NP 我们/PRP] [VP 吃/VBD [NP 鱼/NN]]]") * 3
    system = penn("[IP [NP 我们/PN] [VP 吃/VV [NP 鱼/NN]]]") * 3
    labels, tags = evaluate(gold, system).score.mismatches
    for text in (labels, tags):
        assert "Gold follows Penn Treebank. The system follows Chinese Treebank" in text


@pytest.mark.parametrize("demo", sample_data.DEMOS)
def test_a_parser_s_own_mistakes_are_no_mismatch(demo):
    gold, *systems = sample_data.paths(demo)
    assert [evaluate(gold, system).score.mismatches for system in systems] == [[]] * len(systems)


@needs_shared
@pytest.mark.parametrize(
    "gold, system",
    [
        ("english/gold.conllu", "english/small-model.conllu"),
        ("chinese/gold.conllu", "chinese/from-raw-text.conllu"),
        ("biomedical/gold.mrg", "biomedical/news-trained.mrg"),
        ("tags/gold.tags", "tags/web-trained.tags"),
        ("ccg/nl.gold.auto", "ccg/nl.annotator1.auto"),
    ],
)
def test_nor_are_those_of_weak_real_parsers(gold, system):
    assert evaluate(SHARED / "data" / gold, SHARED / "data" / system).score.mismatches == []


def test_a_map_renames_either_side_and_is_in_the_signature():
    files(
        system_map='[system.labels]\ndobj = "obj"\nnmod = "obl"',
        gold_map='[gold.labels]\nobj = "dobj"\nobl = "nmod"',
        both='[labels]\nobj = "x"\ndobj = "x"\n[tags]\nPRON = "NOUN"',
    )
    scores = [evaluate(UD, OLD_UD, map=m).score for m in (None, "system_map", "gold_map", "both")]
    assert [score.main.correct for score in scores] == [18, 30, 30, 24]
    assert "Universal Dependencies 1" in scores[0].mismatches[0] and not scores[1].mismatches
    assert len({score.signature for score in scores}) == 4 and "|map:" in scores[1].signature


def test_a_map_keeps_subtypes_and_function_tags():
    files(map='[gold.labels]\nNML = "NP"\n[gold.tags]\nNNS = "NN"')
    result = evaluate(
        penn("[S [NML-SBJ a/DT b/NNS] c/VB]"), penn("[S [NP a/DT b/NN] c/VB]"), map="map"
    )
    assert result.score.main.f1 == 100 and not result.errors
    assert result.trees(1)[1][0].label() == "NP"


@pytest.mark.parametrize(
    "text, place",
    [
        ("", 1),
        ('[labels]\na = "b"\n[lables]\na = "b"', 3),
        ("[gold.tags]\n\nNN = 1", 3),
        ("gold = 1", 1),
    ],
)
def test_a_wrong_map_is_refused_by_line(text, place):
    files(map=text)
    done = run("score", *TREES[:2], "--map", "map")
    assert done.exit_code == 2 and f"map:{place}: " in done.stderr


def test_a_verdict_under_a_map_is_about_gold_as_it_is_written():
    gold, system, map = files(gold=UD, system=OLD_UD, map='[gold.labels]\nobl = "iobj"')
    where = "--where", "sentence=1 gold.label=iobj"
    assert run("review", "mark", gold, system, "gold-wrong", "--map", map, *where).exit_code == 0
    (row,) = json_rows(run("review", "export", gold, "--format", "jsonl").stdout)
    assert row["status"] == "open" and row["details"]["subject"]["has"] == [["arc", "obl", 4, 1]]


def json_rows(text):
    return [json.loads(line) for line in text.splitlines()]


def test_files_with_no_errors_say_which_layers_differ():
    gold = UD.replace("obj\t_", "obj\t2:obj").replace("obl\t_", "obl:with\t2:obl")
    names = files(gold=gold, system=UD.replace("obj\t_", "obj\t1:obj"))
    said = "differ in enhanced arcs (6 sentences), subtypes of relations (6 sentences)."
    assert said in " ".join(run("score", *names).stdout.split())
    assert (
        said in run("errors", *names).stderr
        and said in run("report", *names, "--format", "html").stdout
    )
    assert said in " ".join(repr(evaluate(*names)).split())
    assert "agrees with gold throughout" in run("errors", DEPS[0], DEPS[0]).stderr
    trees = files(
        gold=penn("[S [NP-SBJ a/NN] [VP b/VB [NP */-NONE-]]]"),
        system=penn("[S [NP a/NN] [VP b/VB]]"),
    )
    assert "function tags (1 sentence), traces (1 sentence)" in run("errors", *trees).stderr


async def test_so_does_the_browser():
    async with browsing(*files(gold=UD.replace("obj\t_", "obj\t2:obj"), system=UD)) as user:
        await user.sees("the files differ in enhanced")
        assert "throughout" not in user.screen()
