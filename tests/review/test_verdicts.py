"""Verdicts are kept, follow their sentence, and travel between reviewers."""

import csv
import json
import sqlite3
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import DEPS, ROOT, TREES, conllu, flag, flat, ledger_for, run
from hypothesis import given
from hypothesis import strategies as st

from misparse import evaluate
from misparse.core.errors.editor import Editor
from misparse.core.review import exchange
from misparse.core.review.agreement import agreement
from misparse.core.review.importing import import_files
from misparse.core.review.outcome import Corrections
from misparse.core.review.store import Store, StoreError

TEXTS = ["gulls followed us home", "thanks", "nora mended the sail", "thanks", "the tide turned"]
TEXTS += ["ivo rowed across", "fog covered the bay"]


def treebank(order, ids=False, texts=TEXTS):
    def sentence(index):
        words = (f"{word}/X/{n}/dep" for n, word in enumerate(texts[index].split()))
        return f"# sent_id = s{index}\n" * ids + conllu(" ".join(words))

    return "".join(map(sentence, order))


def places(gold):
    return [(placed.sentence, placed.status) for placed in ledger_for(gold).all()]


@pytest.mark.parametrize("ids", [True, False], ids=["with ids", "without"])
@pytest.mark.parametrize(
    ("order", "unique", "twin"),
    [
        ([0, 1, 2, 3, 4, 5, 6], 3, 4),
        ([5, 6, 2, 3, 4, 0, 1], 3, 4),
        ([2, 3, 4, 5, 6, 0, 1], 1, 2),
        ([0, 2, 3, 4, 5, 6], 2, 3),
        ([0, 1, 2, 4, 5, 6], 3, None),  # the other twin is left, and must not inherit
        ([0, 1, 4, 5, 6], None, None),
    ],
)
def test_a_verdict_follows_its_sentence_and_not_its_twin(ids, order, unique, twin):
    ledger = ledger_for(treebank(range(7), ids))
    flag(ledger, 3, note="unique")
    flag(ledger, 4, note="twin")
    found = {
        placed.verdict.note: placed.sentence for placed in ledger_for(treebank(order, ids)).all()
    }
    assert found == {"unique": unique, "twin": twin}


def test_twins_that_nothing_tells_apart_after_a_shuffle_stay_unplaced():
    flag(ledger_for(treebank(range(7))), 4)
    assert places(treebank([6, 4, 2, 5, 1, 3, 0])) == [(None, "unplaced")]
    assert places(treebank([6, 4, 2, 5, 1, 3, 0], ids=True)) == [(None, "unplaced")]


def test_twins_in_a_row_keep_their_order():
    flag(ledger_for(gold := treebank([1] * 6)), 3)
    assert places(gold) == [(3, "open")]


def test_another_treebank_sees_none_of_them():
    flag(ledger_for(treebank([0, 1, 2, 4, 5, 6])), 2)
    assert places(treebank([0, 1, 2], texts=["dear sir", "thanks", "yours truly"])) == []
    assert places(flat(*TEXTS)) == []


def test_a_new_release_resolves_changes_or_keeps_a_flag():
    old = treebank(range(7))
    ledger = ledger_for(old)
    flag(ledger, 1, 1, change=("tag", "VERB"))
    flag(ledger, 3, 1, change=("tag", "VERB"))
    flag(ledger, 5, 1)
    flag(ledger, 6, 2, change=("label", "advmod"))
    flag(ledger, 7, 0, "parser-wrong")
    new = treebank(range(7), texts=[*TEXTS[:5], "i vo rowed across", TEXTS[6]])
    for word, tag in (("followed", "VERB"), ("mended", "ADJ"), ("tide", "NOUN"), ("fog", "NOUN")):
        new = new.replace(f"{word}\t_\tX", f"{word}\t_\t{tag}")
    assert [status for _, status in places(new)] == [
        "resolved",
        "changed",
        "resolved",
        "open",
        "changed",
    ]
    ledger = ledger_for(new)
    (moved,) = Corrections.of(ledger, ledger.all()).sentences.values()
    assert moved.relations == ["dep", "dep", "dep", "advmod"]
    assert {status for _, status in places(old)} == {"open"}


def test_a_sentence_with_a_mended_typo_is_found_between_its_neighbours():
    flag(ledger_for(treebank(range(7))), 3, 3)
    texts = [text.replace("nora", "norah") for text in TEXTS]
    assert places(treebank(range(7), texts=texts)) == [(3, "open")]


@pytest.mark.parametrize("paths", [TREES, DEPS], ids=["trees", "dependencies"])
def test_a_verdict_on_an_error_holds_for_another_parser_and_can_be_queried(paths):
    done = run(
        "review", "mark", *paths[:2], "guideline", "--where", "class:pp*", "--note", "see §4"
    )
    assert done.stdout.startswith("Marked ")
    other = evaluate(paths[0], paths[2])
    for query in ("verdict:guideline", "verdict:any", "note:§4 reviewer:first", "-verdict:none"):
        assert [error.sentence for error in other.where(query)] == [10, 14, 36]
    assert len(other.where("verdict!=guideline corrected:no")) == len(other.errors) - 3
    again = run("review", "mark", paths[0], paths[2], "unsure", "--where", "class:pp*")
    assert again.stdout.startswith("Marked 1 of 4 errors")


def test_undo_goes_back_step_by_step():
    ledger = ledger_for(gold := treebank(range(7)))
    flag(ledger, 1, change=("tag", "NOUN"), note="first thought")
    flag(ledger, 1, verdict="unsure")

    def stored():
        return [
            (p.verdict.verdict, p.verdict.note, bool(p.correction)) for p in ledger_for(gold).all()
        ]

    assert stored() == [("unsure", "first thought", False)]
    assert (ledger.undo(), stored()) == (1, [("gold-wrong", "first thought", True)])
    assert (ledger.undo(), stored(), ledger.undo()) == (1, [], 0)


def test_terminals_that_write_at_once_lose_nothing():
    Path("gold").write_text(treebank([0] * 40, texts=["a b c"]))
    script = f"""import sys; sys.path.insert(0, {str(ROOT / "tests")!r})
from helpers import flag, ledger_for
ledger = ledger_for("gold")
for number in range(1, 41): flag(ledger, number, int(sys.argv[1]))"""
    writers = [subprocess.Popen([sys.executable, "-c", script, str(word)]) for word in range(3)]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert len(places("gold")) == 120


def damage(path):
    data = bytearray(path.read_bytes())
    data[4096:4200] = b"\xff" * 104
    path.write_bytes(data)


def run_sql(statement):
    def change(path):
        database = sqlite3.connect(path)
        database.executescript(statement)
        database.close()

    return change


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("my notes\n" * 50), "not a database"),
        (damage, "damaged|malformed"),
        (run_sql("PRAGMA user_version = 99"), "later version"),
        (run_sql("PRAGMA application_id = 0"), "some other database"),
        (run_sql("UPDATE verdicts SET details = '{}'"), "details are damaged"),
    ],
)
def test_a_store_that_cannot_be_used_is_left_alone(spoil, message):
    flag(ledger_for(DEPS[0]), 1)
    spoil(path := Path("review.sqlite"))
    before = path.read_bytes()
    with pytest.raises(StoreError, match=message):
        ledger_for(DEPS[0])
    assert run("review", "mark", *DEPS[:2], "unsure", "--where", "len>0").exit_code == 2
    assert run("errors", *DEPS[:2], "--where", "len>0").exit_code == 0
    assert path.read_bytes() == before


def test_a_full_disk_saves_nothing_and_loses_nothing():
    resource = pytest.importorskip("resource")
    flag(ledger_for(DEPS[0]), 3)
    limit = Path("review.sqlite").stat().st_size
    done = subprocess.run(
        [
            sys.executable,
            "-B",
            "-m",
            "misparse",
            "review",
            "mark",
            *DEPS[:2],
            "unsure",
            "--where",
            "len>0",
        ],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 2 and "review.sqlite: nothing was saved: " in done.stderr
    assert places(DEPS[0]) == [(3, "open")]


def test_the_store_is_made_by_the_first_verdict_in_the_users_data_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("MISPARSE_REVIEW")
    monkeypatch.setattr(
        "misparse.core.support.paths.user_data_path", lambda name, **_: tmp_path / name
    )
    ledger = ledger_for(DEPS[0])
    assert not list(tmp_path.iterdir())
    flag(ledger, 1)
    assert (tmp_path / "misparse/review.sqlite").is_file()


def test_a_store_of_version_1_opens_whole():
    run_sql((ROOT / "tests/data/store-v1.sql").read_text("utf-8"))("review.sqlite")
    arcs, brackets = (ledger_for(paths[0]).all() for paths in (DEPS, TREES))
    assert [(p.sentence, p.verdict.note, bool(p.correction)) for p in arcs] == [
        (10, "→ verb", True),
        (22, "", False),
    ]
    assert [(p.sentence, p.status, len(p.correction.add)) for p in brackets] == [(32, "open", 1)]


@given(
    st.text() | st.sampled_from(["=1+1", "'=x", " -", "a\r\nb", "\\u0041", "\ufeff", "'tis", '"'])
)
def test_export_and_import_lose_nothing(note):
    with tempfile.TemporaryDirectory() as folder:
        ledger = ledger_for(flat("=cod , eel"), "@Zoë", f"{folder}/store")
        flag(ledger, 1, note=note, change=("tag", "-LRB-"))
        for format in ("jsonl", "csv"):
            with Path(folder, format).open("w", encoding="utf-8", newline="") as out:
                exchange.write(ledger, ledger.all(), format, out)
            (verdict,) = exchange.read(f"{folder}/{format}")
            assert verdict == ledger.all()[0].verdict and verdict.note == note
            assert import_files(ledger.store, "@Zoë", [(format, [verdict])]).new == 0
        assert len(ledger.store.read()) == 1


def test_a_spreadsheet_may_reorder_separate_and_edit():
    flag(ledger_for(DEPS[0]), 1, note="old")
    rows = list(csv.reader(run("review", "export", DEPS[0], "--format", "csv").stdout.splitlines()))
    with Path("saved.csv").open("w", encoding="utf-8-sig", newline="") as out:
        edited = [["new; better" if cell == "old" else cell for cell in row[::-1]] for row in rows]
        csv.writer(out, delimiter=";").writerows([["My verdicts"], *edited, [""] * 16])
    assert "Read 1 verdict, 1 new" in run("review", "import", "saved.csv").stdout
    assert [placed.verdict.note for placed in ledger_for(DEPS[0]).all()] == ["new; better"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"gold-wrong"', '"wrong"', "'wrong' is none of gold-wrong"),
        ('"NOUN"', '"NO\\tUN"', "details are damaged"),
        ('"start": 0', '"start": 99', "details are damaged"),
        ('"time": "2', '"time": "x', "is no time"),
        ("}\n", "\n", "Expecting"),
    ],
)
def test_a_bad_line_stops_the_whole_import(old, new, message):
    flag(ledger_for(DEPS[0], store="theirs"), 1, change=("tag", "NOUN"))
    line = run("review", "export", "--all", "--review", "theirs").stdout
    Path("in.jsonl").write_text(line + line.replace(old, new), "utf-8")
    done = run("review", "import", "in.jsonl")
    assert done.exit_code == 2 and done.stderr.startswith("in.jsonl:2: ") and message in done.stderr
    assert Store().read() == []


def test_importing_a_colleague_shows_conflicts_and_agreement():
    mine, theirs = ledger_for(DEPS[0]), ledger_for(DEPS[0], "second", "theirs")
    for number, (one, other) in enumerate(["gg", "gg", "pp", "gp"], 1):
        for ledger, letter in ((mine, one), (theirs, other)):
            verdict, change = (
                ("gold-wrong", ("tag", "X")) if letter == "g" else ("parser-wrong", None)
            )
            flag(ledger, number, verdict=verdict, change=change)
    run("review", "export", DEPS[0], "--review", "theirs", "-o", "theirs.csv")
    shown = run("review", "import", "theirs.csv").stdout
    assert "8 verdicts · 1 conflict" in shown and "second: the parser is wrong" in shown
    mine.refresh()
    (figures,) = agreement(mine.all())
    # Chance agreement is 3/4 × 1/2 + 1/4 × 1/2; alpha is 1 − (2/8) / (30/56).
    assert [figures[name] for name in ("shared", "observed", "kappa", "alpha")] == pytest.approx(
        [4, 0.75, 0.5, 8 / 15]
    )
    corrections = Corrections.of(mine, mine.all())
    assert list(corrections.made) == [1, 2] and "reviewers disagree" in str(corrections.left_out)
    listed = run("review", "list", DEPS[0], "--where", "conflict:yes", "--format", "json").stdout
    assert [row["sentence"] for row in json.loads(listed)] == [4, 4]


def test_the_markdown_list_has_open_flags_and_keeps_text_text():
    Path("gold").write_text(conllu("`a`/X/0/root", "b/X/0/root"))
    ledger = ledger_for("gold")
    flag(ledger, 1, note="<b>*ask* @all about #3\n# now", change=("tag", "SYM"))
    flag(ledger, 2, verdict="parser-wrong")
    assert run("review", "export", "gold", "--format", "markdown").stdout == (
        "- [ ] Sentence 1 (`gold`, line 1): `` ⟦`a`⟧ ``\n"
        '  - Change `` 1 "`a`": X → SYM ``\n'
        "  - first: \\<b\\>\\*ask\\* @&#8203;all about \\#&#8203;3 \\#&#8203; now\n"
    )


def test_an_export_holds_other_treebanks_only_on_request():
    flag(ledger_for(DEPS[0]), 1)
    flag(ledger_for(treebank(range(7))), 1)
    for extra, files in [([DEPS[0]], ["gold.conllu"]), (["--all"], ["gold.conllu", "gold"])]:
        lines = run("review", "export", *extra).stdout.splitlines()
        assert [json.loads(line)["file"] for line in lines] == files
    assert run("review", "export").exit_code == 2


def test_a_verdict_that_could_not_be_read_back_is_not_stored():
    ledger = ledger_for(DEPS[0])
    flag(ledger, 1)
    gold = ledger.corpus.sentence(1)
    past_the_end = Editor().reattach(gold, 0, head=len(gold.words))
    with pytest.raises(StoreError, match="nothing was saved"):
        ledger.store.write([replace(ledger.all()[0].verdict, correction=past_the_end)])
    assert [verdict.anchor.number for _, verdict in Store().read()] == [1]
