"""Reviewing, by real keys."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from browsing import browsing, wait_for
from helpers import DEPS, TREES, flag, git_apply, ledger_for, run

from misparse import sample_data


async def test_flag_note_correct_kill_reopen_export_apply_rescore():
    pty = pytest.importorskip("pty")
    Path("gold.conllu").write_bytes(original := Path(DEPS[0]).read_bytes())
    terminal, child = pty.openpty()
    command = [
        sys.executable,
        "-m",
        "misparse",
        "gold.conllu",
        DEPS[2],
        "--where",
        "sentence:10,32",
    ]
    environment = {**os.environ, "COLUMNS": "160", "LINES": "40", "TERM": "xterm-256color"}
    with subprocess.Popen(
        command, stdin=child, stdout=child, stderr=child, env=environment
    ) as process:
        try:
            wait_for(terminal, "Sentence 10 ")
            for keys, shown in [
                ("f", "gold is wrong"),
                ("t", "Enter confirms"),
                ("verb\r", "“verb”"),
                ("a", "corrected"),
            ]:
                os.write(terminal, keys.encode())
                wait_for(terminal, shown)
        finally:
            process.kill()
            os.close(child)
            os.close(terminal)
    assert Path("gold.conllu").read_bytes() == original
    async with browsing("gold.conllu", DEPS[2], size=(160, 40)) as user:
        await user.sees("LAS 93.46 (93.73 corrected)", "1 flagged")
        await user.press("6")
        await user.sees("first: gold is wrong", "“verb”", "obl+")
        await user.press("e", "enter")
        await user.sees("j/k row")
    git_apply("corrections.patch")
    assert "LAS 93.73" in run("score", "gold.conllu", DEPS[2]).stdout
    assert "1 verdict · 1 resolved" in run("review", "list", "gold.conllu").stdout


async def test_each_verdict_has_a_key_and_undo_takes_it_back():
    async with browsing(*DEPS[:2]) as user:
        for key, said in zip(
            "fxodm", ["gold is", "parser is", "acceptable", "guideline", "unsure"]
        ):
            await user.press(key)
            await user.sees(said, f"1 {key} ")
        await user.press("u")
        await user.sees("first: guideline")
        assert [p.verdict.verdict for p in ledger_for(DEPS[0]).all()] == ["guideline"]
        await user.press("delete")
        assert "⚑" not in user.screen() and ledger_for(DEPS[0]).all() == []


async def test_one_verdict_for_all_that_a_filter_matches():
    async with browsing(*DEPS[:2], query="class:coordination") as user:
        await user.sees("2 errors")
        await user.press("F", "x")
        await user.filter("verdict:parser-wrong")
        await user.sees("/ verdict:parser-wrong", "2 errors in 2 sentences", "Sentence 4 ")
        await user.press("u")
        await user.filter("verdict:any")
        await user.sees("No error matches")


async def test_editing_heads_says_when_the_result_is_no_tree():
    async with browsing(DEPS[0], query="sentence:3") as user:
        await user.sees("1 sentence ")
        await user.press("v", "l", "circumflex_accent", "9", "enter")
        await user.sees("a head is a word's number up to 6")
        await user.press("backspace", "1", "enter")
        await user.sees("not a tree: word 2 is in a cycle")
        await user.press("circumflex_accent", "5", "enter", "R", *"obj", "enter")
        await user.sees('nsubj of 3 "froze" → obj of 5 "January"')
        assert "not a tree" not in user.screen()
        await user.press("A", "m", "escape")
        await user.sees("first: unsure", "1 flagged")


async def test_editing_brackets():
    async with browsing(TREES[0], query="sentence:23") as user:
        await user.sees("1 sentence ")
        await user.press("v", "l", "L", "plus", *"NML", "enter")
        await user.sees('add NML over "old lighthouse"', "NML+")
        await user.press("R", *"NX", "enter")
        await user.sees("NX+")
        await user.press("L", "plus", *"VP", "enter")
        await user.sees("would cross")
        await user.press("u", "escape", "3", "e", *"copy.mrg", "enter")
        await user.sees("j/k row")
    assert "(DT The) (NX (JJ old) (NN lighthouse))" in Path("copy.mrg").read_text("utf-8")


@pytest.mark.parametrize("paths", [TREES, DEPS], ids=["trees", "dependencies"])
async def test_accepting_a_suspect(paths):
    async with browsing(*paths) as user:
        await user.press("5")
        await user.sees("Sentence 32", "Both parsers say so", "Compare sentence 33", "proposed")
        await user.press("a")
        await user.sees("first: gold is wrong", "corrected)", "1 flagged")
    (accepted,) = ledger_for(paths[0]).all()
    assert accepted.sentence == 32
    assert [item.label for item in accepted.correction.add] == ["PP" if paths is TREES else "obl"]


async def test_a_verdict_from_another_terminal_appears():
    async with browsing(DEPS[0]) as user:
        flag(ledger_for(DEPS[0], "second"), 1, note="[/b] seen")
        await user.sees("second: gold is wrong", "[/b] seen", "1 flagged")


async def test_a_damaged_store_still_lets_one_browse_and_confirms_nothing():
    Path("review.sqlite").write_text("precious " * 100)
    async with browsing(*DEPS[:2]) as user:
        await user.press("f", "j", "k")
        await user.sees("Sentence 1 ")
        assert "⚑" not in user.screen()
        assert "not a database" in list(user.app._notifications)[-1].message
    assert Path("review.sqlite").read_text() == "precious " * 100


async def test_trees_against_roles_say_which_key_blames_which():
    async with browsing(*map(str, sample_data.paths("propbank"))) as user:
        await user.sees("f: PropBank is wrong · x: the tree is wrong")
        await user.press("x")
        await user.sees(": the tree is wrong", "⚑")
