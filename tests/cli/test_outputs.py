"""Outputs never replace inputs, and a run that fails or is stopped leaves nothing behind."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from browsing import browsing, wait_for
from helpers import DEPS, run

from misparse import MisparseError, sample_data
from misparse.core.support.output import output_file, output_folder

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="needs /dev/full, /proc and signals"
)
MISPARSE = [sys.executable, "-m", "misparse"]
SAMPLES = Path(sample_data.__file__).parent
PARSED = Path(DEPS[1]).read_bytes()
SCORE = ["score", *DEPS[:2], "--format", "json"]


def process(*arguments, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    return subprocess.run([*MISPARSE, *arguments], text=True, timeout=120, **streams)


def files_here():
    return sorted(str(path) for path in Path().rglob("*") if not path.is_dir())


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_the_file_behind_standard_input_is_an_input(name):
    Path("p.conllu").write_bytes(PARSED)
    with Path("p.conllu").open() as stdin:
        done = process("score", DEPS[0], name, "-o", "p.conllu", stdin=stdin)
    assert done.returncode == 2 and done.stderr.startswith("p.conllu: will not write over")
    assert (files_here(), Path("p.conllu").read_bytes()) == (["p.conllu"], PARSED)


def copy_pointers():
    for name in ("roles.prop", "roles.mrg"):
        shutil.copyfile(SAMPLES / name, name)
    return "roles.prop", str(SAMPLES / "roles.labeller.props")


@pytest.mark.parametrize("command", ["score", "errors", "sentences"])
def test_trees_found_beside_pointers_are_inputs(command):
    done = run(command, *copy_pointers(), "-o", "roles.mrg")
    assert done.exit_code == 2 and "roles.mrg: will not write over the input" in done.stderr
    assert Path("roles.mrg").read_bytes() == (SAMPLES / "roles.mrg").read_bytes()


async def test_the_browser_does_not_export_over_trees_that_it_found():
    async with browsing(*copy_pointers()) as user:
        user.burst("e", *"roles.mrg", "enter")
        await user.sees("exists")
        await user.press("enter")
        await user.until(lambda: "will not write over" in user.screen(), "a refusal")
    assert Path("roles.mrg").read_bytes() == (SAMPLES / "roles.mrg").read_bytes()


def test_a_file_that_an_input_folder_links_to_is_an_input():
    Path("real").write_bytes(PARSED)
    Path("folder").mkdir()
    Path("folder/link").symlink_to("../real")
    assert run("score", DEPS[0], "folder", "-o", "real").exit_code == 2
    assert Path("real").read_bytes() == PARSED


def test_a_read_only_file_is_kept():
    Path("kept").write_text("precious")
    Path("kept").chmod(0o444)
    done = run(*SCORE, "-o", "kept")
    assert (done.exit_code, done.stderr) == (2, "kept: will not write over a read-only file\n")
    assert Path("kept").read_text() == "precious"


def test_a_private_file_is_private_while_it_is_rewritten():
    Path("private").touch(0o600)
    with output_file("private", []):
        assert [path.stat().st_mode & 0o777 for path in Path().iterdir()] == [0o600, 0o600]


@pytest.mark.parametrize(
    "command",
    [["compare", "--no-gold", *DEPS[1:], "--agreed"], ["rules", *DEPS[:2], "--corrected"]],
    ids=["agreed", "corrected"],
)
def test_two_outputs_cannot_have_one_name(command):
    done = run(*command, "out", "-o", "./out")
    assert done.exit_code == 2 and done.stderr.endswith("out: two outputs cannot go to one file\n")
    assert files_here() == []
    with Path("out").open("w") as stdout:
        done = process(*command, "out", stdout=stdout)
    assert done.returncode == 2 and "two outputs" in done.stderr


def test_dev_stdout_is_standard_output():
    expected = run(*SCORE).stdout
    assert process(*SCORE, "-o", "/dev/stdout").stdout == expected
    for mode, before in (("w", ""), ("a", expected)):
        with Path("log").open(mode) as stdout:
            assert process(*SCORE, "-o", "/dev/stdout", stdout=stdout).returncode == 0
        assert Path("log").read_text() == before + expected
    assert process("report", *DEPS[:2], "-o", "/dev/stdout").stdout.startswith("# ")


def test_a_copy_can_be_appended_to_any_open_file():
    Path("log").write_text("before\n")
    with Path("log").open("a") as log:
        done = run("review", "apply", DEPS[0], "-o", f"/dev/fd/{log.fileno()}")
    assert done.exit_code == 0
    assert Path("log").read_bytes() == b"before\n" + Path(DEPS[0]).read_bytes()


def test_standard_output_is_not_appended_to_an_input():
    Path("p.conllu").write_bytes(PARSED)
    with Path("p.conllu").open("a") as stdout:
        assert process("score", DEPS[0], "p.conllu", stdout=stdout).returncode == 2
    assert Path("p.conllu").read_bytes() == PARSED


def test_a_folder_appears_whole_or_not_at_all():
    with pytest.raises(MisparseError), output_folder("copy", []) as folder:
        (folder / "first").write_text("1")
        raise MisparseError
    assert list(Path().iterdir()) == []
    with output_folder("copy", []) as folder:
        (folder / "first").write_text("1")
    assert files_here() == ["copy/first"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["demo"],
        [DEPS[0]],
        SCORE,
        ["score", *DEPS[:2], "--format", "parquet"],
        ["errors", *DEPS[:2]],
        ["sentences", DEPS[0]],
        ["compare", *DEPS, "--min", "100"],
        ["suspects", DEPS[0]],
        ["rules", DEPS[0]],
        ["report", *DEPS[:2], "-o", "/dev/stdout"],
        ["review", "list", DEPS[0]],
        ["review", "mark", *DEPS[:2], "unsure", "--where", "class:modifier-type"],
    ],
    ids=lambda arguments: Path(arguments[0]).name,
)
def test_a_full_disk_is_a_message(arguments):
    with Path("/dev/full").open("w") as full:
        done = process(*arguments, stdout=full)
    assert "Traceback" not in done.stderr
    assert (done.returncode, done.stderr.splitlines()[-1]) == (
        2,
        "standard output: cannot be written: No space left on device",
    )


@pytest.fixture
def start(monkeypatch):
    """Starts misparse with its temporary files in the scratch folder."""
    monkeypatch.setenv("TMPDIR", str(Path.cwd()))
    started = []

    def start(*arguments, **options):
        started.append(subprocess.Popen([*MISPARSE, *arguments], **options))
        return started[-1]

    yield start
    for child in started:
        child.kill()
        child.wait()


@pytest.mark.parametrize("number", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_spool_and_no_draft(start, number):
    child = start("score", DEPS[0], "-", "-o", "out", stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    wait_until(lambda: any(Path().glob("misparse-*")) and len(files_here()) == 2)
    child.send_signal(signal.Signals[number])
    assert child.wait(60) == 128 + signal.Signals[number]
    assert (files_here(), child.communicate()[1]) == ([], b"")


def test_nohup_is_obeyed(start):
    def ignore():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    child = start("score", DEPS[0], "-", "-o", "out.json", stdin=subprocess.PIPE, preexec_fn=ignore)
    wait_until(lambda: any(Path().glob("misparse-*")))
    child.send_signal(signal.SIGHUP)
    child.communicate(PARSED, timeout=60)
    assert json.loads(Path("out.json").read_text())["systems"][0]["sentences"]["gold"] == 44


@pytest.mark.skipif(os.process_cpu_count() < 2, reason="needs two cores")
@pytest.mark.parametrize("send", ["kill", "killpg"])
def test_a_signal_ends_the_worker_processes(start, send):
    Path("gold").write_bytes(Path(DEPS[0]).read_bytes() * 600)
    Path("system").write_bytes(PARSED * 600)
    arguments = "errors", "gold", "system", "-o", "out.jsonl", "-j", "2"
    child = start(*arguments, stderr=subprocess.PIPE, start_new_session=True)
    children = Path(f"/proc/{child.pid}/task/{child.pid}/children")

    def at_work():  # a worker that has started has a second thread
        threads = (Path(f"/proc/{pid}/task").iterdir() for pid in children.read_text().split())
        return sum(len(list(own)) > 1 for own in threads) == 2

    wait_until(at_work)
    getattr(os, send)(child.pid, signal.SIGTERM)
    # Standard error ends only when every worker has ended.
    assert b"Traceback" not in child.communicate(timeout=60)[1]
    assert (child.returncode, files_here()) == (143, ["gold", "system"])


@pytest.mark.parametrize("pipe_ends", [True, False], ids=["browsing", "still reading"])
def test_a_signal_ends_the_browser_and_restores_the_terminal(start, pipe_ends):
    os.mkfifo("pipe")
    terminal, its_end = os.openpty()
    os.set_blocking(terminal, False)
    child = start(DEPS[0], "pipe", stdin=its_end, stdout=its_end, stderr=its_end)
    shown = bytearray()

    def has_shown(text):
        try:
            shown.extend(os.read(terminal, 1 << 16))
        except BlockingIOError:
            return text in shown
        return False

    with Path("pipe").open("wb") as pipe:
        pipe.write(PARSED)
        pipe.flush()
        if pipe_ends:
            pipe.close()
            wait_until(lambda: has_shown(b"pp-attachment"))
        wait_until(lambda: any(Path().glob("misparse-*")))
        child.terminate()
        wait_until(lambda: has_shown(b"\x1b[?1049l"))  # it has left the alternate screen
        assert child.wait(60) == 143
    assert b"Traceback" not in shown and not any(Path().glob("misparse-*"))
    os.close(terminal)
    os.close(its_end)


def test_the_browser_ends_when_its_terminal_is_closed(start):
    os.mkfifo("pipe")
    terminal, its_end = os.openpty()
    child = start(DEPS[0], "pipe", stdin=its_end, stdout=its_end, stderr=its_end)
    Path("pipe").write_bytes(PARSED)
    wait_for(terminal, "pp-attachment")
    os.close(terminal)
    os.close(its_end)
    child.send_signal(signal.SIGHUP)
    child.wait(60)
    assert not any(Path().glob("misparse-*"))
