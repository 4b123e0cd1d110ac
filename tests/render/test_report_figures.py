"""What the figures show."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import DEPS, TREES, conllu, penn, run, source
from reporting import report, texts

from misparse import evaluate, sample_data
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.settings import Settings
from misparse.core.analysis.study import Study
from misparse.core.errors.views import items_of
from misparse.core.render.report.export import figure_text
from misparse.core.render.report.panels import figure


def drawn(format, gold, system):
    study = Study(source(gold, "gold"), [source(system, "system")], Settings())
    (error,) = study.evaluation().iter_errors()
    return figure_text(format, study, error)


@pytest.mark.parametrize("name", sample_data.DEMOS)
def test_each_wrong_item_is_marked_once(name):
    settings = Settings(**{**sample_data.options(name), "oracle": None})
    comparison = Evaluation(*sample_data.paths(name)[:2], settings)
    errors = list(comparison.iter_errors())
    assert any(items_of(error, "gold") for error in errors)
    for error in errors:
        kinds = [label.kind for label in figure([comparison], error).labels()]
        expected = [  # a phrase with gaps is marked on each of its pieces
            sum(1 + len(getattr(item, "gaps", ())) for item in items_of(error, side))
            for side in ("gold", "system")
        ]
        assert [kinds.count("missing"), kinds.count("extra")] == expected, error


def test_a_tree_is_folded_to_the_error():
    sentence = "[S [NP Nora/NNP] [VP mended/VBD {}] ./.]"
    phrases = "[NP the/DT sail/NN] [PP with/IN [NP thread/NN]]"
    gold, system = (penn(sentence.format(part)) for part in (phrases, f"[NP {phrases}]"))
    folded = ["VP", "VBD", "mended", "NP", "the sail", "PP", "with thread"]
    assert texts(drawn("svg", gold, system)) == [
        *("gold", *folded),
        *("system", *folded[:3], "NP ✗", *folded[3:]),
    ]
    source = drawn("tex", gold, system)
    assert source.count(r"\begin{forest}") == 2 and r"\usepackage{forest}" in source
    assert r"[{\textbf{NP}\,$\times$}, misparse extra" in source


def test_arcs_are_folded_and_join_the_right_words():
    words = "We/PRON/2/nsubj saw/VERB/0/root a/DET/7/det big/ADJ/7/amod old/ADJ/7/amod"
    words += " red/ADJ/7/amod ship/NOUN/2/obj with/ADP/9/case sails/NOUN/"
    source = drawn("tex", conllu(words + "7/nmod"), conllu(words + "2/obl"))
    assert (
        re.findall(r"textit\{(\\dots|\w+)", source)
        == [r"saw", r"\dots", r"ship", r"with", r"sails"] * 2
    )
    wrong = re.findall(r"style=\{misparse (\w+)\}\]\{(\d)\}\{(\d)\}", source)
    assert wrong == [("missing", "3", "5"), ("extra", "1", "5")]


def test_marks_do_not_rest_on_colour():
    svg = report(*DEPS[:2], "--sentence", 2)
    assert {"obl ✓", "nmod ✗"} <= set(texts(svg))
    paths = ElementTree.fromstring(svg).findall(".//{*}path[@stroke]")
    lines = {(p.get("class"), p.get("stroke-width"), "stroke-dasharray" in p.attrib) for p in paths}
    assert lines == {(None, "0.8", False), ("missing", "1.9", False), ("extra", "1.9", True)}


def test_a_sentence_by_number_or_id_with_any_number_of_systems():
    assert report(*DEPS, "--sentence", "harbour-02") == report(*DEPS, "--sentence", 2)
    for count, names in enumerate([[], ["gold", "system"], ["gold", "parser-a", "parser-b"]], 1):
        found = texts(report(*DEPS[:count], "--sentence", 2))
        assert found.count("Nora") == count and set(names) <= set(found)
    assert "no parse" in texts(report(*TREES[:2], "--sentence", 35))


def test_an_error_that_only_the_second_system_makes():
    first, second = ({error.id for error in evaluate(DEPS[0], s).errors} for s in DEPS[1:])
    found = texts(report(*DEPS, "--error", min(second - first)))
    assert found.index("parser-b") < found.index("parser-a")
    assert any(text.endswith("✗") for text in found)


def test_roles_are_boxes_under_their_words():
    comparison = Evaluation(*sample_data.paths("roles"), Settings())
    error = next(e for e in comparison.iter_errors() if e.class_ == "boundary")
    (panel,) = figure([comparison], error).panels
    words = [label.text for label in panel.body.lines[0]]
    wrong = {
        label.kind: " ".join(words[first : last + 1])
        for label, _, first, last in panel.body.boxes
        if label.text == "ARG0"
    }
    assert wrong == {"missing": "the widow of a sailor", "extra": "a sailor"}


@pytest.mark.parametrize("name", sample_data.DEMOS)
def test_gold_alone_has_a_figure(name):
    gold, system, *_ = sample_data.paths(name)
    more = ["--text", system] * (name == "propbank")  # whose pointers mean nothing without trees
    (first, *_) = json.loads(run("sentences", gold, *more, "--format", "json").stdout)
    words = {word for word in first["sentence.text"].split() if word.isalpha()}
    drawn_words = " ".join(texts(report(gold, *more, "--sentence", 1))).split()
    assert words and words <= set(drawn_words)


def test_a_very_deep_tree():
    Path("deep.mrg").write_text("(NP (DT a) " * 1200 + "(NN b)" + ")" * 1200)
    assert texts(report("deep.mrg", "--sentence", 1)).count("NP") == 1200
    source = report("deep.mrg", "--sentence", 1, "--format", "latex")
    assert source.count("[") == source.count("]")
