"""What every formalism gets: ownership, slices, verdicts, comparison, oracles and export."""

import json
from collections import Counter
from pathlib import Path

import pytest
from correcting import accept
from helpers import classes, compare, counts, ledger_for, run
from hypothesis import given, settings
from hypothesis import strategies as st

from misparse import MisparseError, evaluate, sample_data
from misparse.core.analysis.tables.slices import BINS, OF_SENTENCE, SLICES
from misparse.core.render.terminal.sentences import draw_evaluated_error, draw_sentence
from misparse.core.review.corrections import correction_for
from misparse.core.review.patch import corrected
from misparse.core.review.subjects import subject_of_error

DEMOS = [name for name in sample_data.DEMOS if not sample_data.options(name)]


def assert_owned(comparison):
    errors, main = list(comparison.iter_errors()), comparison.score.main
    assert sum(len(error.missing) for error in errors) == main.gold - main.correct
    assert sum(len(error.extra) for error in errors) == main.system - main.correct
    return errors


@pytest.mark.parametrize("demo", DEMOS)
def test_errors_and_slices_add_up_to_the_score(demo):
    result = evaluate(*sample_data.paths(demo)[:2])
    assert assert_owned(result)
    wrong = [item for item in result.items.rows(named=True) if item["status"] != "correct"]
    for field in result.slice_fields():
        rows = result.by(field)
        if field in ("label", "len", "predicate"):
            assert rows.select("correct", "gold", "system").sum().row(0) == counts(result)
        for value, correct, gold, system, *_, query in rows.rows():
            counted = [item for item in wrong if is_in_slice(result, item, field, value)]
            statuses = [item["status"] for item in counted]
            assert statuses.count("missing") == gold - correct
            assert statuses.count("extra") == system - correct
            selected = result.where(query)
            if field in OF_SENTENCE:  # which selects errors that own no item too, such as tags
                rows_of = selected.frame.select("sentence").rows(named=True)
                assert all(is_in_slice(result, row, field, value) for row in rows_of)
                selected = [error for error in selected if error.missing or error.extra]
            assert {error.id for error in selected} == {item["error"] for item in counted}


def is_in_slice(result, item, field, value):
    """Say whether an item belongs to a slice, without the query language."""
    if field in OF_SENTENCE:
        item = result.corpus.rows.row(item["sentence"] - 1, named=True)
    if field in BINS:
        least, is_range, most = value.partition("..")
        limit = float(most or "inf") if is_range else int(least)
        return item[field] is not None and int(least) <= item[field] <= limit
    if field == "unseen":
        return item[field] == (value == "yes")
    if field in SLICES:
        return item[field] == value
    return f"{field}={value}" in (item["feats"] or "").split("|")


@pytest.mark.parametrize("demo", DEMOS)
def test_a_confusions_query_selects_the_errors_that_it_counts(demo):
    result = evaluate(*sample_data.paths(demo)[:2])
    for gold, system, count, query in result.confusions("label").rows():
        owners = result.items.filter(label=gold, confused_with=system)["error"]
        assert len(owners) == count
        assert {error.id for error in result.where(query)} == set(owners)
    swaps = [
        (error.id, old.label, new.label)
        for error in result.errors
        for old, new in error.supertags or ([error.tags] if error.tags else [])
    ]
    for gold, system, count, query in result.confusions("tag").rows():
        owners = [id for id, *tags in swaps if tags == [gold, system]]
        assert len(owners) == count
        assert {error.id for error in result.where(query)} == set(owners)


@pytest.mark.parametrize("demo", DEMOS)
def test_verdicts_are_kept_and_found_again(demo):
    gold, system = sample_data.paths(demo)[:2]
    result = evaluate(gold, system)
    result.verdicts.mark(result, result.errors, "gold-wrong")
    assert len(evaluate(gold, system).where("verdict:gold-wrong")) == len(result.errors)
    alone = ledger_for(str(gold)).all()
    assert len(alone) == len(result.errors) and all(placed.sentence for placed in alone)
    assert {placed.status for placed in alone} == {"open"}
    assert run("review", "export", gold, "-o", "verdicts.csv").exit_code == 0
    assert run("review", "import", "verdicts.csv", "--review", "other").exit_code == 0
    imported = ledger_for(str(gold), store="other").all()
    assert Counter((p.sentence, p.verdict.subject, p.verdict.verdict) for p in imported) == Counter(
        (error.sentence, subject_of_error(result, error)._replace(extra=()), "gold-wrong")
        for error in result.errors
    )


@pytest.mark.parametrize("demo", [name for name in DEMOS if name != "propbank"])
def test_comparison_oracle_and_suspects(demo):
    gold, system = sample_data.paths(demo)[:2]
    errors = len(evaluate(gold, system).errors)
    if demo != "supertags":  # whose gold has more in it than the system's file
        fixed = run("compare", gold, system, gold, "--list", "fixed", "--format", "json")
        assert len(json.loads(fixed.stdout)) == errors
        assert run("compare", gold, system, gold, "--list", "fixed").stdout.count("── ") >= errors
    assert len(evaluate(gold, system, oracle=system).where("blame:conversion")) == errors
    suspects = json.loads(run("suspects", gold, system, "--format", "json").stdout)
    assert suspects or demo not in ("trees", "dependencies", "supertags", "labels")
    scores = [suspect["score"] for suspect in suspects]
    assert scores == sorted(scores, reverse=True)
    corpus = evaluate(gold, system).corpus
    for suspect in suspects:
        word = corpus.sentence(suspect["sentence"]).words[suspect["word"] - 1]
        assert suspect["text"].startswith(word) and suspect["reason"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "demo", [name for name in DEMOS[2:] if name not in ("propbank", "discontinuous")]
)
def test_accepting_every_error_gives_gold_the_systems_analysis(demo, order, newline):
    gold, system = sample_data.paths(demo)[::order]
    Path("gold").write_bytes(gold.read_bytes().replace(b"\n", newline.encode()))
    result = evaluate("gold", system)
    refused = []
    for error in result.errors:
        try:
            if demo == "supertags":
                sentence = result.corpus.sentence(error.sentence)
                corrected(result.corpus, sentence, correction_for(result, error))
            accept(result, error)
        except MisparseError as reason:
            refused.append(str(reason))
    cause = {"head-roles": "predicate", "supertags": "another derivation"}.get(demo)
    if (demo, order) == ("supertags", -1):  # gold is the supertagged text
        cause = None
    assert bool(refused) == bool(cause) and len(refused) < len(result.errors)
    assert all(cause in reason for reason in refused)
    assert not run("review", "apply", "gold", "-o", "mended").stderr.count("left out")
    assert len(evaluate("mended", system).errors) == len(refused)
    mended = Path("mended").read_bytes()
    assert mended.count(b"\r\n") == mended.count(b"\n") * (newline != "\n")
    assert {placed.status for placed in ledger_for("mended").all()} == {"resolved"}


def test_formats_that_cannot_be_compared_are_both_named():
    done = run("score", sample_data.paths("ccg")[0], sample_data.paths("relations")[0])
    assert done.exit_code == 2
    assert "grammatical relations cannot be compared with the CCG derivations" in done.stderr


def test_labelled_items():
    gold = "capital of Peru\tLima\nlargest city\tNew York\nbanana\tba NA na\n"
    system = gold.replace("New York", "Tokyo").replace("NA na", "na NA")
    comparison = compare(gold, system)
    assert (counts(comparison), classes(gold, system)) == ((1, 3, 3), ["label", "near-miss"])
    assert "⟦" in list(comparison.iter_errors())[1].explanation
    assert counts(compare(gold, gold.replace("largest city\tNew York\n", ""))) == (2, 3, 2)
    quoted = "".join('"{}"\t"{}"\n'.format(*line.split("\t")) for line in gold.splitlines())
    assert counts(compare(gold, "Results\t\n" + quoted)) == (3, 3, 3)
    assert counts(compare(gold, gold.replace("\t", ","))) == (3, 3, 3)
    assert counts(compare("0 1\n1 0\n", "0 1\n\n", input_format="labels")) == (1, 2, 1)


@pytest.mark.parametrize("demo", DEMOS)
@settings(max_examples=settings().max_examples // 3)
@given(data=st.data())
def test_damaged_files_give_a_result_or_a_located_message(demo, data):
    paths = sample_data.paths(demo)[:2]
    texts = [path.read_text("utf-8")[:2500] for path in paths]
    side = data.draw(st.integers(0, 1))
    for _ in range(data.draw(st.integers(1, 3))):
        text = texts[side]
        start, other = (data.draw(st.integers(0, len(text))) for _ in range(2))
        end = start + data.draw(st.sampled_from([0, 1, 1, 2, 7, 40]))
        bits = st.sampled_from([*"()*_-|/\\<>0 9\t\n#'", "", "\n\n", "99999999", "²", "\x1b"])
        new = data.draw(bits | st.just(text[other : other + end - start + 1]))
        texts[side] = text[:start] + new + text[end:]
    Path("roles.mrg").write_text(texts[1], "utf-8")
    try:
        comparison = compare(*texts, text="roles.mrg" if demo == "propbank" else None)
    except MisparseError as error:
        assert str(error).startswith(("gold:", "system:", "roles.mrg:"))
        return
    for error in assert_owned(comparison):
        assert draw_evaluated_error(comparison, error, 80)
    assert all(draw_sentence(comparison.formalism, pair.gold, 80) for pair in comparison)
