"""No key loses a correction in silence, or judges what was not on screen."""

from pathlib import Path
from threading import Event

import pytest
from browsing import User, browsing
from helpers import DEPS, flag, ledger_for
from textual.events import Key

from misparse.core.analysis.query.compiler import Searchable
from misparse.core.review.store import Store
from misparse.tui.app import Browser
from misparse.tui.state.study import BrowserStudy
from misparse.tui.widgets import keyboard


def hold_up(monkeypatch, owner, name):
    """Make a method wait until the event that is returned is set."""
    go_on, method = Event(), getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: go_on.wait(30) and method(*arguments))
    return go_on


async def test_a_correction_is_set_aside_by_another_verdict_and_comes_back_with_a_flag():
    async with browsing(DEPS[0], query="sentence:3") as user:
        await user.sees("Sentence 3 ")
        await user.press("v", "l", "R", *"obj", "enter", "m")
        await user.sees('unsure · set aside: 2 "harbour": nsubj of 3 "froze" → obj')
        await user.press("f")
        await user.sees('gold is wrong · 2 "harbour": nsubj of 3 "froze" → obj')
        await user.press("m", "T", *"PROPN", "enter")
        await user.told('This replaces your correction 2 "harbour": nsubj')
        await user.press("u")
        await user.sees("set aside")


async def test_a_disputed_correction_is_out_of_the_score_and_the_patch_under_any_filter():
    flag(ledger_for(DEPS[0]), 32, 6, change=("label", "obl"))
    flag(ledger_for(DEPS[0], "second"), 32, 6, "unsure")
    async with browsing(DEPS[0], DEPS[2]) as user:
        await user.press("6")
        await user.sees("1 flagged", "left out: reviewers disagree")
        assert "corrected)" not in user.screen()
        for query, name in [("verdict:gold-wrong", "none.patch"), ("reviewer:first", "one.patch")]:
            await user.filter(query)
            await user.sees(f"/ {query}", " 1 verdict ")
            await user.stops_seeing("Tab complete")
            await user.export("e", name)
    assert Path("none.patch").read_text() == "" and "\tobl\t" in Path("one.patch").read_text()


async def test_a_correction_that_cannot_be_written_is_refused_at_the_key():
    Path("trees").write_text("(S (NP (NNS (owls))) (VP (VBP (hoot)) (RB (often))))\n")
    Path("parsed").write_text("(S (NP (NNS owls)) (VP (VBP hoot)) (RB often))\n")
    async with browsing("trees", "parsed") as user:
        await user.sees("Sentence 1 ")
        await user.press("a")
        await user.told("cannot")
    assert Store().read() == []


@pytest.mark.parametrize("early", [1, 4, 20], ids=["the slash", "a part", "all"])
async def test_a_filter_that_is_begun_while_the_files_load_is_a_filter(monkeypatch, early):
    loaded = hold_up(monkeypatch, BrowserStudy, "context")
    keys = [*"/class:coordination", "enter"]
    async with Browser(DEPS[0], DEPS[1:2]).run_test(size=(120, 40)) as pilot:
        user = User(pilot)
        user.burst(*keys[:early])
        await pilot.pause()
        loaded.set()
        await user.sees("Classes")
        user.burst(*keys[early:])
        await user.sees("/ class:coordination", "2 errors in 2 sentences")
    assert Store().read() == []


async def test_a_filter_that_is_begun_while_suspects_are_sought_is_a_filter(monkeypatch):
    found = hold_up(monkeypatch, BrowserStudy, "suspects")
    async with browsing(*DEPS) as user:
        await user.press("5", "a", "slash", *"deci")
        found.set()
        await user.sees("Suspects ─")
        await user.press(*"sion:tag", "enter")
        await user.sees("/ decision:tag")
    assert Store().read() == []


async def test_a_search_that_ends_does_not_take_the_keys_from_a_filter_being_typed(monkeypatch):
    found = hold_up(monkeypatch, Searchable, "condition")
    async with browsing(*DEPS[:2], query="len>3") as user:
        await user.press("slash", *" cla")
        found.set()
        await user.sees("Sentence 1 ")
        await user.press(*"ss:coordination", "enter")
        await user.sees("/ len>3 class:coordination", "2 errors in 2 sentences")
    assert Store().read() == []


@pytest.mark.parametrize("key", ["f", "a", "t", "F", "v"])
async def test_a_key_that_was_typed_before_the_list_appeared_judges_nothing(monkeypatch, key):
    monkeypatch.setattr(keyboard, "PAUSE", 0)
    typed_early = [Key(key, key), Key("x", "x")]
    async with browsing(*DEPS[:2]) as user:
        await user.sees("Sentence 1 ")
        for event in typed_early:
            user.app.post_message(event)
        await user.told("typed before this was on screen")
        await user.pilot.pause()
        assert Store().read() == []
        await user.press("m")
        await user.sees("first: unsure")


async def test_a_note_that_is_begun_while_the_files_load_does_not_end_in_verdicts(monkeypatch):
    monkeypatch.setattr(keyboard, "PAUSE", 60)
    loaded = hold_up(monkeypatch, BrowserStudy, "context")
    async with Browser(DEPS[0], DEPS[1:2]).run_test() as pilot:
        user = User(pilot)
        await user.press(*"tfi")
        loaded.set()
        await user.sees("Sentence 1 ")
        await user.press(*"xd")
        await user.told("typed before this was on screen")
    assert Store().read() == []
