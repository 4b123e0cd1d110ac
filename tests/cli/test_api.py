from pathlib import Path

import pytest
from helpers import DEPS, TREES
from nltk import Tree

import misparse

GOLD = "(S (NP (PRP I)) (VP (VBD ate) (NP (NN cod)) (PP (IN with) (NP (NNS forks)))))"
SYSTEM = "(S (NP (PRP I)) (VP (VBD ate) (NP (NP (NN cod)) (PP (IN with) (NP (NNS forks))))))"


@pytest.mark.parametrize(
    "given",
    [str, Tree.fromstring, lambda text: [text], lambda text: (Tree.fromstring(t) for t in [text])],
    ids=["string", "tree", "strings", "trees"],
)
def test_inputs(given):
    result = misparse.evaluate(given(GOLD), given(SYSTEM))
    assert result.metrics["brackets"] == misparse.Metric(6, 6, 7)
    assert [error.class_ for error in result.errors] == ["pp-attachment"]
    assert result.trees(1) == (Tree.fromstring(GOLD), Tree.fromstring(SYSTEM))


def test_paths_and_text_agree():
    from_paths = misparse.evaluate(Path(DEPS[0]), DEPS[1])
    from_text = misparse.evaluate(*(Path(path).read_text("utf-8") for path in DEPS[:2]))
    assert list(from_paths.errors) == list(from_text.errors)
    assert from_text.errors[0].class_ == "relative-clause-genitive"


def test_none_is_a_failed_parse():
    assert (
        misparse.evaluate([GOLD, GOLD], [None, GOLD]).where("class:failed-parse")[0].sentence == 1
    )
    assert misparse.evaluate([GOLD], [None]).score.sentences.failed == 1


def test_errors_are_a_sequence():
    errors = misparse.evaluate(*TREES[:2]).errors
    assert errors[-1] == list(errors)[-1] and list(errors[2:4]) == list(errors)[2:4]
    assert errors.where("class:label").where("sentence>9").frame["sentence"].to_list() == [32]


def test_it_prints_well_and_safely_in_a_notebook():
    result = misparse.evaluate(GOLD.replace("cod", "<b>"), SYSTEM.replace("cod", "<b>"))
    assert "F1 92.31 · 1 of 1 sentence" in repr(result) and "pp-attachment" in repr(result.errors)
    assert "&lt;system&gt;" in result._repr_html_()
    assert "&lt;b&gt;" in result.errors._repr_html_() and "<b>" not in result.errors._repr_html_()


def test_every_public_name_resolves():
    names = [name for name in misparse.__all__ if not name.startswith("_")]
    assert [getattr(misparse, name).__name__ for name in names] == names
    assert {"evaluate", "Evaluation", "MisparseError"} <= set(names) <= set(dir(misparse))
    assert not hasattr(misparse, "Analysis")
    assert type(misparse.evaluate(GOLD, SYSTEM)) is misparse.Evaluation
