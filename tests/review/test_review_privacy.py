"""Verdicts quote treebanks, which may be licensed."""

import sqlite3
import stat
from pathlib import Path

import polars as pl
import pytest
from browsing import browsing
from helpers import ROOT, conllu, flag, ledger_for, run

from misparse.core.review.store import Store, StoreError

PUBLIC = [f"gulls/X/2/nsubj cry{n}/X/0/root" for n in range(4)]


@pytest.fixture
def two_treebanks():
    """The licensed one includes the public one, so its verdicts are `unplaced` there."""
    Path("public").write_text(conllu(*PUBLIC))
    Path("system").write_text(conllu(*PUBLIC).replace("nsubj", "obj"))
    Path("licensed").write_text(conllu(*PUBLIC, "confidential/X/0/root", "confidentially/X/0/root"))
    mine = ledger_for("licensed")
    flag(mine, 5, change=("tag", "ADJ"))
    flag(ledger_for("licensed", "second"), 5, verdict="unsure")
    flag(mine, 6)
    mine.withdraw(mine.in_sentence(6))
    flag(ledger_for("public"), 1, note="shareable")


def contents(name):
    if name.endswith("parquet"):
        return str(pl.read_parquet(name).to_dicts())
    return Path(name).read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "suffixes"),
    [
        ("review export public", "jsonl csv md"),
        ("review list public", "txt json jsonl csv md tex html parquet"),
        ("review list public system", "txt"),
        ("report public", "html md json jsonl csv parquet"),
        ("report public --where status:open,unplaced", "html json"),
        ("report public system", "html md json"),
    ],
)
def test_nothing_on_gold_quotes_another_treebank(two_treebanks, command, suffixes):
    for suffix in suffixes.split():
        assert run(*command.split(), "-o", f"out.{suffix}").exit_code == 0
        written = contents(f"out.{suffix}")
        assert "shareable" in written
        assert "confidential" not in written and "licensed" not in written


@pytest.mark.parametrize("command", ["export", "list"])
def test_unplaced_verdicts_are_counted_and_given_on_request(two_treebanks, command):
    assert "Left out 2 unplaced verdicts" in run("review", command, "public").stderr
    assert "confidential" in run("review", command, "public", "--all").stdout


async def test_the_browser_shows_unplaced_verdicts_but_does_not_export_them(two_treebanks):
    async with browsing("public") as user:
        await user.press("3")
        await user.sees("confidential")
        for name in ("a.jsonl", "b.csv", "c.html", "d.json"):
            await user.export("e", name)
            assert "shareable" in contents(name) and "confidential" not in contents(name)
        await user.told("Left out 2 unplaced verdicts")


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def test_a_new_store_its_journal_and_its_folder_are_for_the_owner_alone():
    flag(ledger_for(conllu(*PUBLIC), store="made/store"), 1)
    with Store("made/store")._transaction("", "IMMEDIATE") as (database, _):
        database.execute("DELETE FROM verdicts")
        assert list(map(mode, ["made", "made/store", "made/store-journal"])) == [
            0o700,
            0o600,
            0o600,
        ]


@pytest.mark.parametrize(("chosen", "folder_mode"), [(None, 0o700), ("own/review.sqlite", 0o755)])
def test_an_older_store_is_closed_to_others_when_it_is_opened(monkeypatch, chosen, folder_mode):
    monkeypatch.delenv("MISPARSE_REVIEW")
    monkeypatch.setattr("misparse.core.support.paths.user_data_path", lambda name, **_: Path(name))
    store = Store(chosen)
    store.path.parent.mkdir()
    database = sqlite3.connect(store.path)
    database.executescript((ROOT / "tests/data/0.2.0/second.sql").read_text("utf-8"))
    database.close()
    store.path.parent.chmod(0o755)
    store.path.chmod(0o644)
    assert len(store.read()) == 1
    assert (mode(store.path), mode(store.path.parent)) == (0o600, folder_mode)


def test_a_file_that_is_no_store_keeps_its_permissions():
    Path("notes").write_text("my notes\n" * 50)
    Path("notes").chmod(0o644)
    with pytest.raises(StoreError):
        Store("notes").read()
    assert mode("notes") == 0o644
