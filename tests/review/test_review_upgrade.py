"""What release 0.2.0 stored and exported opens whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from browsing import browsing
from helpers import DEPS, ROOT, penn, run
from reviewing import Reviewer, edit_cells, read_rows

OLD = ROOT / "tests/data/0.2.0"
FIELDS = "sentence", "reviewer", "verdict", "note", "correction"
SECONDS = (3, "second", "gold-wrong", "", '2 "harbour": NOUN → PROPN')
FIRSTS = [
    (4, "first", "guideline", '=see, "§4"', ""),
    (10, "first", "gold-wrong", "→ verb", '8 "deck": nmod of 5 "barrels" → obl of 3 "loaded"'),
]


def upgraded(name):
    """`first` has imported the one verdict of `second`, and has withdrawn one of their own."""
    with closing(sqlite3.connect(f"{name}.sqlite")) as database:
        database.executescript((OLD / f"{name}.sql").read_text("utf-8"))
    return Reviewer(name, f"{name}.sqlite", DEPS[0])


def query(store, statement):
    with closing(sqlite3.connect(store)) as database:
        return database.execute(statement).fetchall()


def test_a_store_is_read_as_it_is_and_migrated_by_its_first_write():
    first = upgraded("first")
    before, rows = Path(first.store).read_bytes(), query(first.store, "SELECT * FROM verdicts")
    assert first.listed(*FIELDS) == [SECONDS, *FIRSTS]
    identity = first.ledger().store.identity
    assert Path(first.store).read_bytes() == before
    first.flag(1, verdict="unsure")
    assert query(first.store, "PRAGMA user_version") == [(2,)]
    assert query(first.store, "SELECT * FROM verdicts")[:-1] == rows
    first.store = str(Path(first.store).rename("moved.sqlite"))
    assert first.ledger().store.identity == identity
    first.withdraw(10)
    assert first.listed("sentence") == [(1,), (3,), (4,)]


def test_a_verdict_finds_an_error_whose_class_has_changed():
    first = upgraded("first")
    with closing(sqlite3.connect(first.store)) as database, database:
        database.execute("DELETE FROM verdicts WHERE verdict = 'withdrawn'")
    assert (32, "label") in first.listed("sentence", "class")
    where = ["--where", "verdict:unsure", "--review", first.store, "--format", "json"]
    (error,) = json.loads(run("errors", *DEPS[:2], *where).stdout)
    assert (error["sentence"], error["class"]) == (32, "modifier-type")


def test_a_verdict_on_an_extra_bracket_finds_the_error_that_now_owns_it():
    gold = penn("[S [NP the/DT crew/NN] [VP lands/VBZ [NP cod/NN]]]")
    Path("gold").write_text(gold)
    Path("alone").write_text(gold.replace("(NN crew)", "(NML (NN crew))"))
    Path("merged").write_text(penn("[S [NP the/DT [NML crew/NN] lands/NNS] [NP cod/NN]]"))
    run("review", "mark", "gold", "alone", "unsure", "--where", "class:single-word-phrase")
    where = ["--where", "verdict:unsure", "--format", "json"]
    (error,) = json.loads(run("errors", "gold", "merged", *where).stdout)
    assert error["class"] == "mistagged-verb"
    assert error["missing"] > 0


def test_two_stores_with_the_same_rows_get_two_identities():
    one = upgraded("first")
    one.store = str(Path(one.store).rename("one.sqlite"))
    other = upgraded("first")
    one.flag(1, verdict="unsure")
    other.flag(1, verdict="guideline")
    one.take(other.export("other.csv"))
    assert one.listed("sentence", "verdict")[:2] == [(1, "guideline"), (1, "unsure")]


def test_exports_open_whole_and_only_once():
    new = Reviewer("third", "new.sqlite", DEPS[0])
    for count in (2, 0):
        assert new.take(OLD / "first.csv") == f"Read 2 verdicts, {count} new"
    new.take(OLD / "second.jsonl")
    assert new.listed(*FIELDS) == [SECONDS, *FIRSTS]


def test_an_export_with_no_identity_replaces_nothing_of_a_namesake():
    namesake = Reviewer("second", "new.sqlite", DEPS[0])
    namesake.flag(3, 1, "parser-wrong")
    namesake.take(OLD / "second.jsonl")
    assert namesake.listed("verdict") == [("gold-wrong",), ("parser-wrong",)]
    namesake.withdraw(3)
    assert namesake.listed(*FIELDS) == [SECONDS]


def test_ones_own_old_export_undoes_nothing_but_can_be_edited():
    first = upgraded("first")
    first.withdraw(4)
    assert ", 0 new" in first.take(OLD / "first.csv")
    assert read_rows(OLD / "first.csv")[1]["verdict"] == "gold-wrong"
    first.take(edit_cells(OLD / "first.csv", 1, "edited.csv", verdict="unsure"))
    assert first.listed("sentence", "verdict") == [(3, "gold-wrong"), (10, "unsure")]
    first.take(edit_cells("edited.csv", 1, verdict="gold-wrong"))
    assert first.listed(*FIELDS) == [SECONDS, FIRSTS[1]]


@pytest.mark.parametrize("had_it_from", ["a store", "an export"])
def test_a_colleague_is_the_same_reviewer_after_both_have_upgraded(had_it_from):
    second = upgraded("second")
    if had_it_from == "a store":
        first = upgraded("first")
    else:
        first = Reviewer("first", "new.sqlite", DEPS[0])
        first.take(OLD / "second.jsonl")
    second.withdraw(3)
    second.flag(5, verdict="unsure")
    first.take(second.export("second.csv"))
    theirs = [p for p in first.ledger().all() if p.verdict.reviewer == "second"]
    assert [(placed.sentence, placed.reviewer) for placed in theirs] == [(5, "second")]
    second.take(first.export("first.csv"))
    assert [row for row in second.listed("sentence", "reviewer") if "second" in row] == [
        (5, "second")
    ]


async def test_the_browser_resumes_where_it_was_left():
    (OLD / "browser").copy(".state")
    Path(DEPS[0]).copy("gold.conllu")
    Path(DEPS[2]).copy("parser-b.conllu")
    Path(upgraded("first").store).rename("review.sqlite")
    async with browsing() as user:
        await user.sees("▌gold.conllu vs parser-b.conllu")
        await user.press("enter")
        await user.sees("/ sentence:10,32", "Sentence 32 · modifier-type", "2 flagged")
        assert not user.app.current_theme.dark
        await user.press("B")
        await user.sees("tens  sentence:10,32")
