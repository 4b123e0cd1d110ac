"""A patch holds exactly what its reviewers now mean."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import DEPS, conllu, flag, ledger_for, run
from reviewing import Reviewer, edit_cells

from misparse import evaluate
from misparse.core.model.correction import Correction, CorrectionError
from misparse.core.model.items import Tag
from misparse.core.review.conflicts import conflicts
from misparse.core.review.ledger import Change
from misparse.core.review.outcome import Corrections
from misparse.core.review.subjects import subject_of_error, subject_of_words

GOLD = conllu("gulls/X/2/nsubj cry/X/0/root", "tides/X/2/nsubj turn/X/0/root")
UNCHANGED, CORRECTED = ["X X", "X X"], ["NOUN X", "X X"]


@pytest.fixture
def ada():
    """She has corrected the first word's tag."""
    Path("gold").write_text(GOLD)
    ada = Reviewer("ada", "ada.sqlite")
    ada.flag(1, change=("tag", "NOUN"))
    return ada


def test_a_verdict_is_changed_in_a_spreadsheet_and_changed_back_again_and_again(ada):
    ada.export("own.csv")
    for verdict, tags in 2 * [("Parser-wrong", UNCHANGED), ("gold-wrong", CORRECTED)]:
        assert ada.take(edit_cells("own.csv", verdict=verdict)) == "Read 1 verdict, 1 new"
        assert ada.corrected_tags() == tags
        assert ada.take("own.csv") == "Read 1 verdict, 0 new"
        patch = ada.run("export", "gold", "--format", "patch").stdout
        assert ("NOUN" in patch) == (tags == CORRECTED)


def test_an_older_export_adds_nothing_and_undoes_nothing(ada):
    ada.take(edit_cells(ada.export("old.csv"), save_as="edited.csv", verdict="unsure"))
    kept = "Read 1 verdict, 0 new; the store keeps a later version of 1"
    assert ada.take(shutil.copy("old.csv", "mailed.csv")) == kept
    assert ada.listed("verdict") == [("unsure",)]
    ada.withdraw(1)
    for file in ("old.csv", "edited.csv", shutil.copy("edited.csv", "again.csv")):
        assert ada.take(file) == kept
    assert ada.listed("verdict") == []


def test_an_edited_note_does_not_bring_back_the_verdict_beside_it(ada):
    ada.export("old.csv")
    ada.flag(1, verdict="parser-wrong")
    ada.take(edit_cells("old.csv", note="see §4", time="2020-01-01 10:00"))
    assert ada.listed("verdict", "note") == [("parser-wrong", "see §4")]


def test_a_row_that_was_edited_before_it_first_arrived(ada):
    bo = Reviewer("bo", "bo.sqlite")
    bo.take(edit_cells(ada.export("sent.csv"), verdict="unsure"))
    bo.take(ada.export("unedited.csv"))
    assert bo.corrected_tags() == UNCHANGED
    bo.take(edit_cells("sent.csv", verdict="gold-wrong"))
    assert bo.corrected_tags() == CORRECTED
    ada.flag(1, change=("tag", "ADJ"))
    bo.take(ada.export("later.csv"))
    assert bo.corrected_tags() == ["ADJ X", "X X"]


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_a_withdrawal_reaches_colleagues_without_its_note(ada, suffix):
    bo = Reviewer("bo", "bo.sqlite")
    ada.flag(1, note="a rash remark")
    bo.take(ada.export(f"first.{suffix}"))
    assert bo.corrected_tags() == CORRECTED
    ada.withdraw(1)
    bo.take(ada.export(f"second.{suffix}"))
    assert "rash" not in Path(f"second.{suffix}").read_text("utf-8")
    bo.take(f"first.{suffix}")
    assert bo.corrected_tags() == UNCHANGED


@pytest.mark.parametrize(
    ("where", "tags"),
    [
        ("", UNCHANGED),
        ("verdict:gold-wrong", UNCHANGED),
        ("corrected:yes", UNCHANGED),
        ("-note:no", UNCHANGED),
        ("reviewer:ada or verdict:gold-wrong", UNCHANGED),
        ("reviewer:ada,bo verdict:gold-wrong", UNCHANGED),
        ("-(reviewer:bo verdict:parser-wrong)", UNCHANGED),
        ("reviewer:bo", UNCHANGED),
        ("reviewer:ada", CORRECTED),
        ("reviewer:ada verdict:gold-wrong", CORRECTED),
        ("-reviewer:bo", CORRECTED),
        ("-(reviewer:bo or status:changed)", CORRECTED),
    ],
)
def test_only_choosing_a_reviewer_picks_a_side(ada, where, tags):
    Reviewer("bo", ada.store).flag(1, verdict="parser-wrong", note="no")
    assert ada.corrected_tags(where) == tags
    patch = ada.run("export", "gold", "--format", "patch", "--where", where).stdout
    assert ("NOUN" in patch) == (tags == CORRECTED)


def test_no_filter_puts_a_disputed_correction_into_a_corrected_score():
    flag(ledger_for(DEPS[0]), 32, 6, change=("label", "obl"))
    commands = [
        ["review", "list", DEPS[0], DEPS[2], "--where", "verdict:gold-wrong"],
        ["report", DEPS[0], DEPS[2], "--where", "verdict:gold-wrong"],
    ]
    assert ["93.73" in run(*command).stdout for command in commands] == [True, True]
    # The colleague judges the error, not the word.
    mark = ["parser-wrong", "--where", "sentence:32", "--reviewer", "second"]
    run("review", "mark", DEPS[0], DEPS[2], *mark)
    assert ["93.73" in run(*command).stdout for command in commands] == [False, False]


def test_two_labels_for_one_bracket_conflict_whatever_was_judged():
    gold, system = "(S (NP (DT a) (NN b)) (VB c))\n", "(S (QP (DT a) (NN b)) (VB c))\n"
    result = evaluate(gold, system)
    (error,) = [subject_of_error(result, error) for error in result.errors]
    old = error.has[0]
    words = subject_of_words(result.corpus, 1, 0, 2)
    for name, subject, label in (("ada", error, "QP"), ("bo", words, "NX")):
        correction = Correction((old,), (old._replace(label=label),))
        ledger_for(gold, name).give([Change(1, subject, "gold-wrong", None, correction)])
    ledger = ledger_for(gold)
    assert len(conflicts(ledger.all())) == 1 and not Corrections.of(ledger, ledger.all()).made


@pytest.mark.parametrize("cause", ["reviewers disagree", "gold has changed", "only some"])
def test_the_corrections_of_a_sentence_go_together_or_not_at_all(ada, cause):
    ada.flag(1, 1, change=("tag", "VERB"), note="verb")
    ada.flag(2, change=("tag", "PROPN"))
    assert ada.corrected_tags() == ["NOUN VERB", "PROPN X"]
    where = "-note:verb" if cause == "only some" else ""
    if cause == "reviewers disagree":
        Reviewer("bo", ada.store).flag(1, 1, "unsure")
    if cause == "gold has changed":
        Path("gold").write_text(GOLD.replace("cry\t_\tX", "cry\t_\tAUX"))
    first, second = ada.corrected_tags(where)
    assert (first.split()[0], second) == ("X", "PROPN X")
    done = ada.run("export", "gold", "--format", "patch", "--where", where)
    assert "NOUN" not in done.stdout and "sentence 1 are left out" in done.stderr
    assert cause in done.stderr


def test_a_correction_that_the_format_cannot_hold_is_refused_at_once():
    ledger = ledger_for("1\tgulls\t_\tX\t_\t_\t0\troot\t_\t_\n\n")
    subject = subject_of_words(ledger.corpus, 1, 0, 1)
    correction = Correction((), (Tag("gull.01", 0, "sense"),))
    with pytest.raises(CorrectionError):
        ledger.give([Change(1, subject, "gold-wrong", None, correction)])
    assert ledger.store.read() == []


def test_namesakes_on_two_stores_are_two_reviewers():
    Path("gold").write_text(GOLD)
    one, other = Reviewer("root", "one.sqlite"), Reviewer("root", "other.sqlite")
    one.flag(1, verdict="parser-wrong")
    other.flag(1, change=("tag", "NOUN"))
    one.take(other.export("other.csv"))
    assert one.listed("verdict") == [("gold-wrong",), ("parser-wrong",)]
    namesake = f"root@{other.ledger().store.identity[:6]}"
    assert f"{namesake}: gold is wrong" in one.run("list", "gold").stdout
    assert one.corrected_tags() == one.corrected_tags("reviewer:root") == UNCHANGED
    assert one.corrected_tags(f"reviewer:{namesake}") == CORRECTED
    one.withdraw(1)
    assert one.listed("verdict") == [("gold-wrong",)]


def test_verdicts_keep_their_reviewer_through_a_third_store(ada):
    hub, namesake = Reviewer("ada", "hub.sqlite"), Reviewer("ada", "namesake.sqlite")
    hub.take(ada.export("ada.csv"))
    hub.export("hub.jsonl")
    ada.flag(1, verdict="unsure")
    assert ", 0 new" in ada.take("hub.jsonl")
    namesake.flag(1, verdict="guideline")
    namesake.take("hub.jsonl")
    namesake.take(ada.export("later.csv"))
    assert namesake.listed("verdict") == [("guideline",), ("unsure",)]


@pytest.mark.parametrize("damage", [{"store": "a b"}, {"times": []}, {"times": [3]}])
def test_a_damaged_identity_stops_the_import(ada, damage):
    row = json.loads(Path(ada.export("own.jsonl")).read_text("utf-8"))
    Path("bad.jsonl").write_text(json.dumps({**row, "details": row["details"] | damage}))
    done = run("review", "import", "bad.jsonl")
    assert done.exit_code == 2 and done.stderr == "bad.jsonl:1: the verdict's details are damaged\n"
