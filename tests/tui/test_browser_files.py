"""The browser and the disk: starting with no files, reloading, and what is remembered."""

import json
import os
import shutil
import subprocess
import sys
import weakref
from pathlib import Path
from threading import Event

import pytest
from browsing import User, browsing, wait_for
from helpers import DEPS, ROOT, TREES, conllu, run

from misparse.core.analysis.settings import Settings
from misparse.tui import app
from misparse.tui.state import preview, records
from misparse.tui.state.session import Position, Session, recent_sessions
from misparse.tui.state.study import BrowserStudy


@pytest.fixture
def quick_ticks(monkeypatch):
    monkeypatch.setattr(app, "TICK", 0.05)


def test_with_no_terminal_no_arguments_give_the_help():
    assert "Usage:" in run().output and run().exit_code == 2
    assert "Missing argument" in run("browse").output


async def test_the_start_screen_has_demos_a_picker_and_then_the_recent_files():
    Path("data").mkdir()
    shutil.copy(TREES[0], "data/a.mrg"), shutil.copy(TREES[1], "data/b.mrg")
    Path("data/c.txt").write_text("???\n")
    async with browsing() as user:
        await user.click("dependencies")
        await user.sees("gold.conllu vs parser-a.conllu", "LAS")
        await user.press("ctrl+o", "enter")
        await user.click("data/")
        await user.click("a.mrg")
        await user.sees("Pick the system's output", "Open a.mrg alone")
        await user.press("j", "enter")
        await user.sees("▌Open a.mrg vs b.mrg")
        await user.press("enter")
        await user.sees("a.mrg vs b.mrg", "F1 ")
        await user.press("G", "q")
    async with browsing() as user:
        await user.press("o", "slash", *"data/c.txt", "enter", "g", "enter")
        await user.told("c.txt:1")
        await user.sees("▌a.mrg vs b.mrg")
        await user.press("enter")
        await user.until(
            lambda: "F1 " in user.screen() and "Sentence 4" in user.screen(), "the place"
        )


async def test_a_changed_system_is_reloaded_in_the_same_place(quick_ticks):
    shutil.copy(DEPS[1], "system")
    async with browsing(DEPS[0], "system", query="class:pp*") as user:
        await user.sees("/ class:pp*", "Sentence 2 ")
        await user.press("n")
        await user.sees("Sentence 10 ")
        before = user.screen().split("\n")[0]
        Path("system").write_bytes(b"\xff")
        await user.told("not UTF-8")
        Path("system").unlink()
        await user.told("cannot be read")
        assert before in user.screen()
        Path("system").write_bytes(Path(DEPS[1]).read_bytes()[:9000])
        await user.sees("failed", "/ class:pp*", "Sentence 10 ")
        shutil.copy(DEPS[2], "system")
        await user.sees("LAS 93.46", "/ class:pp*", "Sentence 10 ")


async def test_a_reload_lets_go_of_the_old_data():
    async with browsing(*DEPS[:2], query="len>3") as user:
        await user.sees("Sentence 1 ")
        read = weakref.WeakSet()
        for _ in range(3):
            tabs = user.app.tab_container
            read.add(tabs.context.evaluation)
            await user.press("R")
            await user.until(
                lambda old=tabs: user.app.tab_container not in (old, None), "the reload"
            )
        del tabs
        await user.until(lambda: len(read) <= 1, "the old analyses to be freed")


async def test_a_reload_waits_for_a_dialog(quick_ticks):
    shutil.copy(DEPS[1], "system")
    async with browsing(DEPS[0], "system") as user:
        await user.press("t", *"half")
        shutil.copy(DEPS[2], "system")
        await user.pilot.pause(0.5)
        await user.press(*" done", "enter")
        await user.sees("LAS 93.46")
        await user.press("6")
        await user.sees("“half done”")
        await user.press("u")
        await user.sees("No verdicts yet")


async def test_a_pipe_is_not_read_again(quick_ticks):
    os.mkfifo("pipe")
    with subprocess.Popen(["cp", DEPS[1], "pipe"]):
        async with browsing(DEPS[0], "pipe") as user:
            await user.press("R")
            await user.told("A pipe cannot be read again")
            await user.press("q")
    assert not recent_sessions()


async def test_tab_system_filter_class_order_row_and_theme_come_back():
    async with browsing(*DEPS) as user:
        await user.press("s")
        await user.sees("parser-b")
        await user.filter("len>5")
        await user.stops_seeing("Tab complete")
        await user.press("c", "S", "j", "ctrl+t")
        await user.sees("2 of ")
        left = user.screen()
        await user.press("3", "q")
    async with browsing(*DEPS) as user:
        await user.sees("Slice by")
        await user.press("1")
        await user.sees(left)
        assert not user.app.current_theme.dark
    async with browsing(*DEPS, query="class:mistagged-verb") as user:
        await user.sees("parser-a", "/ class:mistagged-verb")


async def test_saved_filters():
    async with browsing(*DEPS[:2], query="class:coordination") as user:
        await user.press("ctrl+s", *"and", "enter")
    async with browsing(*TREES[:2]) as user:
        await user.press("B", "enter")
        await user.sees("/ class:coordination")
        await user.press("B", "delete")
        await user.sees("None yet")


@pytest.mark.parametrize(
    "damage",
    [
        lambda record: b"\xff{",
        lambda record: [],
        lambda record: {**record, "version": 99},
        lambda record: {**record, "system": 7, "tab": 3, "places": {"Errors": 1}},
        lambda record: {**record, "places": {"Errors": {"query": "(", "sentence": "x"}}},
        lambda record: {**record, "places": {"Errors": {"sentence": 1 << 70, "visiting": -4}}},
    ],
)
async def test_damaged_memory_is_passed_over(damage):
    Session(DEPS[0], DEPS[1:2], Settings()).save()
    (path,) = records.folder().rglob("*.json")
    damaged = damage(json.loads(path.read_text()))
    path.write_bytes(damaged if isinstance(damaged, bytes) else json.dumps(damaged).encode())
    async with app.Browser(DEPS[0], DEPS[1:2]).run_test() as pilot:
        await User(pilot).sees("Sentence ", "pp-attachment")


async def test_memory_that_cannot_be_written_costs_only_the_memory(quick_ticks):
    records.folder().write_text("not a folder")
    async with browsing(*DEPS[:2], query="len>3") as user:
        await user.press("ctrl+t", "ctrl+s", "enter")
        await user.sees("cannot be written")
        await user.press("escape", "q")
    assert user.app.return_code == 0


def test_the_first_version_of_the_memory_is_still_read(monkeypatch):
    monkeypatch.setenv("MISPARSE_STATE", str(ROOT / "tests/data/memory-v1"))
    Path("gold").touch(), Path("system").touch()
    (session,) = recent_sessions()
    assert (session.systems, session.settings.official) == (["new=system"], True)
    assert session.positions[session.tab] == Position("len>5", "root", "longest first", 7, "7-a", 8)
    assert records.saved_filters("error") == {"long": "len>25"}
    assert records.preference("theme") == "light"


async def test_the_opening_of_large_files_can_be_browsed_while_they_load(monkeypatch):
    Path("gold").write_text("".join(conllu(f"w{n}/X/0/root") for n in range(500)))
    Path("system").write_text(Path("gold").read_text().replace("X", "Y"))
    read, context = Event(), BrowserStudy.context
    monkeypatch.setattr(preview, "LARGE", 1000)

    def slow_context(study, system):
        assert study.is_preview or read.wait(30)
        return context(study, system)

    monkeypatch.setattr(BrowserStudy, "context", slow_context)
    async with app.Browser("gold", ["system"]).run_test() as pilot:
        user = User(pilot)
        await user.sees("the first 200 sentences", "200 errors")
        await user.press("j", "j", "f")
        await user.told("until the files have been read")
        read.set()
        await user.sees("500 of 500 sentences", "Sentence 3 ")
        assert "⚑" not in user.screen()


@pytest.mark.parametrize("keys", ["", "/", "?", "t"])
def test_control_c_leaves_the_terminal_as_it_was(keys):
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    terminal, child = pty.openpty()
    modes, command = termios.tcgetattr(child), [sys.executable, "-m", "misparse", *DEPS[:2]]
    with subprocess.Popen(command, stdin=child, stdout=child, stderr=child) as process:
        try:
            wait_for(terminal, "modifies")
            os.write(terminal, keys.encode())
            wait_for(terminal, {"/": "complete", "?": "How to", "t": "confirms", "": ""}[keys])
            os.write(terminal, b"\x03")
            wait_for(terminal, "\x1b[?1049l")  # leaves the alternate screen
            assert process.wait(30) == 0 and termios.tcgetattr(child) == modes
        finally:
            process.kill()
            os.close(child)
            os.close(terminal)
