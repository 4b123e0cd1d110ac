"""A corpus's table of words, and the tables that Python users get."""

import polars as pl
import pytest
from helpers import DEPS, TREES, compare, conllu, penn, source

from misparse import evaluate, sample_data
from misparse.core.analysis import corpus as corpus_module
from misparse.core.analysis.settings import Settings
from misparse.core.analysis.study import Study
from misparse.core.analysis.tables.words import with_query_fields
from misparse.core.review.rules.effects import Findings
from misparse.core.review.rules.rulebook import Rulebook
from misparse.core.review.suspects.suspects import Suspects

TIDE = "the/DET/3/det old/ADJ/3/det tide/NOUN/4/nsubj turned/VERB/0/root"


def words_of(text):
    return Study(source(text, "gold"), [], Settings()).corpus.words


def test_a_dependency_tree_gives_each_word_a_label_and_a_head():
    words = words_of(conllu("go/VERB/0/root", TIDE))
    assert words.select("sentence", "position", "word", "label", "head.position").rows() == [
        (1, 1, "go", "root", 0),
        (2, 1, "the", "det", 3),
        (2, 2, "old", "det", 3),
        (2, 3, "tide", "nsubj", 4),
        (2, 4, "turned", "root", 0),
    ]


def test_relatives_stay_inside_their_sentence():
    words = with_query_fields(words_of(conllu("go/VERB/0/root", TIDE)), None)
    columns = "prev.word", "next.word", "head.word", "child.label", "repeated", "sisters"
    assert words.select(columns).rows() == [
        (None, None, None, "", "", 0),
        (None, "old", "tide", "", "", 1),
        ("the", "tide", "tide", "", "", 1),
        ("old", "turned", "turned", "det|det", "det", 0),
        ("tide", None, None, "nsubj", "", 0),
    ]


def test_a_tree_gives_each_word_the_phrases_above_it():
    words = words_of(penn("[TOP [S [NP-SBJ the/DT tide/NN] [VP turned/VBD] ./.]]"))
    assert words.select("upos", "label", "outer_label", "ends_phrase").rows() == [
        ("DET", "NP", "S", False),
        ("NOUN", "NP", "S", True),
        ("VERB", "VP", "S", True),
        ("PUNCT", "S", "", True),
    ]


def test_in_a_graph_only_a_word_with_one_arc_has_a_head():
    graph = "nsubj(rose-2, tides-1)\nnsubj(fell-4, tides-1)\nconj_and(rose-2, fell-4)\n\n"
    words = words_of(graph).filter(pl.col("word").is_in(["tides", "rose", "fell"]))
    assert words.select("label", "head.position", "child.label").rows() == [
        (None, None, ""),
        (None, None, "nsubj|conj_and"),
        ("conj_and", 2, "nsubj"),
    ]


@pytest.mark.parametrize("demo", sample_data.DEMOS)
def test_every_formalism_has_a_row_for_each_word(demo):
    corpus = evaluate(*sample_data.paths(demo)[:2]).corpus
    expected = [word for sentence in corpus for word in sentence.words]
    assert expected and with_query_fields(corpus.words, None)["word"].to_list() == expected


def test_rules_and_suspects_share_one_table(monkeypatch):
    built = []
    word_table = corpus_module.word_table
    monkeypatch.setattr(
        corpus_module, "word_table", lambda *given: built.append(given) or word_table(*given)
    )
    settings = Settings()
    corpus = Study(DEPS[0], [], settings).corpus
    assert Findings(Rulebook.for_corpus(corpus, settings), corpus, None).rows.height
    assert Suspects(corpus, [], settings).frame.height
    assert len(built) == 1


def test_the_corpus_of_an_evaluation_needs_no_errors(monkeypatch):
    explained = evaluate(*TREES[:2])
    assert explained.errors
    monkeypatch.setattr("misparse.core.errors.explainer.Explainer.errors", None)
    assert evaluate(*TREES[:2]).corpus.rows.equals(explained.corpus.rows)


def test_python_users_get_strings_and_the_tables_behind_are_categorical():
    result = evaluate(*DEPS[:2])
    assert result.errors.rows.schema["class"] == result.item_rows.schema["label"] == pl.Categorical
    for frame, column in [
        (result.errors.frame, "gold.label"),
        (result.where("class:pp-attachment").frame, "gold.label"),
        (result.items, "label"),
        (result.by("label"), "value"),
        (result.confusions("label"), "gold"),
    ]:
        assert pl.Categorical not in frame.dtypes
        assert frame[column].str.starts_with("ob").any()


def test_a_categorical_field_can_be_compared_with_a_field_of_strings():
    result = compare(conllu("go/VERB/0/root"), conllu("go/NOUN/0/root"))
    assert len(result.where("gold.word=sentence.text")) == 1
