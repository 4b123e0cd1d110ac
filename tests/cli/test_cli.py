import csv
import io
import json
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import pytest
import strategies
from helpers import DEPS, TREES, conllu, run
from hypothesis import given, settings


def test_scores_as_json_for_several_systems():
    document = json.loads(run("score", *TREES, "--format", "json").stdout)
    first, second = document["systems"]
    assert document["signature"].startswith("misparse:")
    assert (first["name"], second["name"]) == tuple(TREES[1:])
    assert first["sentences"] == {
        "gold": 44,
        "system": 44,
        "failed": 1,
        "unpaired": 0,
        "left_out": 0,
    }
    brackets = first["metrics"]["brackets"]
    assert brackets["recall"] == pytest.approx(
        100 * brackets["correct"] / brackets["gold"], abs=1e-4
    )


def test_scores_for_people_with_notes_on_stderr():
    done = run("score", *TREES[:2], "--by", "len", "--confusions", "label")
    for part in (
        "43 of 44 sentences · 1 failed",
        "complete match",
        "pp-attachment",
        "1..10",
        "taken for",
    ):
        assert part in done.stdout
    assert done.stderr.startswith(f"{TREES[1]}:35: the tree is empty")


def test_with_no_terminal_the_browser_prints_the_scores():
    assert run(*DEPS).stdout == run("score", *DEPS).stdout == run("demo").stdout
    assert "89.40" in run(*DEPS).stdout
    assert run(TREES[0]).stdout.startswith("44 sentences · ")


def test_class_totals_are_the_same_with_and_without_the_index():
    plain, indexed = (
        json.loads(run("score", *DEPS[:2], "--format", "json", *extra).stdout)["systems"][0][
            "classes"
        ]
        for extra in (["--by", "class"], ["--where", "len>0"])
    )
    assert plain == indexed and plain[0]["class"] == "pp-attachment"


def test_errors_in_every_format():
    command = ["errors", *DEPS[:2], "--where", "class:*genitive", "--format"]
    as_json = json.loads(run(*command, "json").stdout)
    assert [json.loads(line) for line in run(*command, "jsonl").stdout.splitlines()] == as_json
    rows = list(csv.DictReader(io.StringIO(run(*command, "csv").stdout)))
    assert [row["id"] for row in rows] == [error["id"] for error in as_json]
    assert [as_json[0][key] for key in ("sentence", "sent_id", "word", "missing")] == [
        1,
        "harbour-01",
        9,
        1,
    ]
    assert run(*command, "table").stdout.count("acl:relcl✗") == 3


def test_standard_input():
    piped = run("errors", DEPS[0], "-", "--format", "jsonl", input=Path(DEPS[1]).read_bytes())
    assert piped.stdout == run("errors", *DEPS[:2], "--format", "jsonl").stdout
    assert json.loads(piped.stdout.splitlines()[0])["sent_id"] == "harbour-01"


def test_an_output_file_is_written_whole_and_never_over_an_input():
    Path("system").write_bytes(original := Path(DEPS[1]).read_bytes())
    assert run("errors", DEPS[0], "system", "-o", "out.csv").stdout == ""
    written = Path("out.csv").read_text("utf-8")
    assert written.startswith("id,sentence,")
    assert run("errors", DEPS[0], "system", "-o", "out.csv", "--where", "oops:1").exit_code == 2
    assert run("errors", DEPS[0], "system", "-o", "./system").exit_code == 2
    assert (Path("out.csv").read_text("utf-8"), Path("system").read_bytes()) == (written, original)
    assert sorted(path.name for path in Path().iterdir()) == ["out.csv", "system"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "nowhere", DEPS[1]], "nowhere: cannot be read: No such file"),
        (["scroe", *DEPS[:2]], "scroe: no such file or command; did you mean score?"),
        (["score", "-", "-"], "-: standard input cannot be both"),
        (["score", *TREES[:2], "--prm", "empty"], "empty:1: holds no settings"),
        (["score", "empty", DEPS[1]], "empty:1: found neither"),
        (["score", *DEPS[:2], "--prm", "empty"], "--prm is for Penn trees"),
        (
            ["score", *DEPS[:2], "--scheme", "penn"],
            "the scheme 'penn' is neither a file nor one of ud",
        ),
        (["score", *DEPS[:2], "--by", "lable"], "cannot slice by lable; did you mean label?"),
        (["errors", *DEPS[:2], "-o", "no/such/folder"], "no/such/folder: cannot be written"),
    ],
)
def test_bad_input_is_one_line_and_exit_status_2(arguments, message):
    Path("empty").touch()
    done = run(*arguments)
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith(message)


def test_text_stays_text():
    words = ["S[dcl]\\NP", "[bold]", "\x1b[2J", "=1+1"]
    gold = conllu(*(f"{word}/X/0/root" for word in words))
    Path("gold").write_text(gold)
    Path("system").write_text(gold.replace("\tX\t", "\t[red]\x07\t"))
    drawn = run("errors", "gold", "system").stdout
    assert all(word.replace("\x1b", "␛") in drawn for word in words)
    assert "[red]␇" in run("score", "gold", "system", "--confusions", "tag").stdout
    rows = csv.DictReader(io.StringIO(run("errors", "gold", "system", "--format", "csv").stdout))
    assert [row["text"] for row in rows] == ["S[dcl]\\NP", "[bold]", "␛[2J", "'=1+1"]


def imported_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules, file=sys.stderr)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    return set(done.stderr.split())


def test_plain_runs_leave_the_heavy_libraries_alone():
    call = "from misparse.cli import main; main({}, standalone_mode=False)"
    for command in ("score", "errors"):
        modules = imported_by(call.format([command, *DEPS[::2], "--format", "json"]))
        assert "misparse.core.formalisms.dependency.scoring" in modules
        assert not modules & {"polars", "nltk", "textual", "rich"}


def test_the_core_never_imports_textual():
    walk = "import pkgutil, misparse.core as c\n"
    walk += "for m in pkgutil.walk_packages(c.__path__, 'misparse.core.'): __import__(m.name)"
    modules = imported_by(walk)
    assert "misparse.core.render.terminal.arcs" in modules and not modules & {
        "textual",
        "click",
    }


def test_a_closed_pipe_is_no_traceback():
    Path("gold").write_text(Path(DEPS[0]).read_text("utf-8") * 40)
    Path("system").write_text(Path(DEPS[1]).read_text("utf-8") * 40)
    command = [sys.executable, "-m", "misparse", "errors", "gold", "system"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"sentence 1 " in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@settings(max_examples=25)
@given(strategies.treebank_pairs())
def test_every_command_takes_any_pair_of_files(pair):
    book = (
        "[a]\nwhen = 'next.tag:NN'\nthen = 'tag=DT'\n[b]\nwhen = 'prev.word:/a/'\nthen = 'label=NP'"
    )
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name, text in zip(["gold", "system", "rules"], [*pair, book]):
            Path(name).write_text(text)
        status = run("score", "gold", "system", "--by", "len", "--confusions", "label").exit_code
        assert status in (0, 2)
        for command in [
            "errors gold system --oracle system",
            "suspects gold system system --rules rules --train system",
            "rules gold system --rules rules --corrected corrected",
            "compare gold gold system --resamples 100",
            "compare gold system gold --resamples 100 --list fixed",
            "review mark gold system unsure --where len>0 --review store",
            "review list gold system --review store",
        ]:
            done = run(*command.split())
            assert done.exit_code == status, f"{command}: {done.stderr}"
