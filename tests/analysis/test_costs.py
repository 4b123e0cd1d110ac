"""Long queries and long tokens cost no more than the job needs."""

import time
from pathlib import Path

import polars as pl
import pytest
from helpers import DEPS, TREES, run

from misparse import QueryError, evaluate, sample_data
from misparse.core.analysis.query import tgrep
from misparse.core.analysis.query.text_search import TextSearch

ARCS = evaluate(*DEPS[:2])


def test_a_repeated_word_is_searched_for_once(monkeypatch):
    expected, searches, search = list(ARCS.where("q")), [], TextSearch.find
    monkeypatch.setattr(TextSearch, "find", lambda *a: searches.append(a[1]) or search(*a))
    assert list(ARCS.where("q " * 50)) == expected and searches == ["q"]
    assert list(ARCS.where("q " * 999)) == expected


def test_the_work_of_a_query_grows_with_its_length(monkeypatch):
    sizes, filter = [], pl.DataFrame.filter

    def measuring(frame, *conditions):
        sizes.extend(len(condition.meta.serialize()) for condition in conditions)
        return filter(frame, *conditions)

    def work(terms):
        sizes.clear()
        assert len(ARCS.where(" ".join(f"-zq{n}" for n in range(terms)))) == len(ARCS.errors)
        return sum(sizes)

    monkeypatch.setattr(pl.DataFrame, "filter", measuring)
    assert work(80) < 5 * work(20)


def test_searches_joined_by_or_and_not():
    def found(query):
        return {error.id for error in ARCS.where(query)}

    schooner, widow, labels = found("schooner"), found("widdow"), found("class:label,modifier-type")
    assert found("schooner or class:label,modifier-type or widdow") == schooner | labels | widow
    assert found("the -(schooner or widdow)") == found("the") - schooner - widow


@pytest.mark.parametrize(
    "pattern", ["* << (" * 12 + "none" + ")" * 12, "* .. (* ,, (" * 6 + "none" + "))" * 6]
)
def test_a_tgrep_search_that_takes_too_long_is_stopped(monkeypatch, pattern):
    monkeypatch.setattr(tgrep, "TIME_LIMIT", 0)
    monkeypatch.setattr(tgrep, "TIME_LIMIT_PER_WORD", 0.00001)
    with pytest.raises(QueryError, match="tgrep takes too long"):
        evaluate(*TREES[:2]).where(f'tgrep:"{pattern}"')


def test_a_regular_expression_that_nltk_gives_up_on(monkeypatch):
    monkeypatch.setattr("nltk.redos.DEFAULT_TIMEOUT", 0.05)
    tree = f"(S (NN {'a' * 60}!))"
    with pytest.raises(QueryError, match="tgrep takes too long"):
        evaluate(tree, tree.replace("NN", "VB")).where('tgrep:"/^(a|a)*$/"')


def test_a_tgrep_pattern_that_is_nested_too_deeply():
    with pytest.raises(QueryError, match="is not a tgrep pattern"):
        ARCS.where('tgrep:"' + "(a < " * 60 + "b" + ")" * 60 + '"')


@pytest.mark.parametrize(
    "files", [("gold.mrg", "parser-a.mrg"), ("ccg.gold.auto", "ccg.parser.auto")], ids=str
)
def test_a_very_long_token_is_drawn_shortened(files):
    sizes = []
    for length in (10_000, 100_000):
        for name in files:
            text = Path(sample_data.__file__).with_name(name).read_text("utf-8")
            Path(name).write_text(text.replace(" widow", " " + "w" * length), "utf-8")
        drawn = run("errors", *files).stdout
        assert "w" * 25 + "…" + "w" * 15 in drawn
        sizes.append((len(drawn), len(run("report", *files, "--sentence", 1).stdout)))
    assert sizes[0] == sizes[1]


@pytest.mark.parametrize("name", ["gold.conllu", "gold.mrg", "lab.gold.tags", "relations.gold.gr"])
@pytest.mark.parametrize("filler", ["ab", "  ", "(("], ids=["letters", "spaces", "brackets"])
def test_a_very_long_stray_line_is_no_hang(name, filler):
    """A pattern that goes back over the line from each character would take many minutes."""
    original = Path(sample_data.__file__).with_name(name)
    line = filler * 150_000 + "x\n"
    Path("system").write_text(line + original.read_text("utf-8") + line, "utf-8")
    start = time.process_time()
    done = run("score", original, "system", "--format", "json")
    assert time.process_time() - start < 20
    assert done.exit_code == 0 or (done.exit_code == 2 and done.stderr.startswith("system:"))
