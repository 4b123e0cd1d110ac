"""What the commands say on standard error, they say once."""

from pathlib import Path

import pytest
from helpers import DEPS, run

from misparse.cli import options


@pytest.mark.parametrize("more", [[], ["--by", "len"]])
def test_files_with_no_errors_are_scored_with_one_line_of_progress(monkeypatch, more):
    stages = []
    monkeypatch.setattr(options, "progress", lambda stage, name: stages.append(stage))
    result = run("score", DEPS[0], DEPS[0], *more)
    assert "No errors" in result.stdout
    assert stages.count("scoring") == 1


@pytest.mark.parametrize("command", ["score", "compare", "report", "suspects"])
def test_a_note_on_the_files_is_not_repeated(command):
    tree = "(S (NP (NNS Gulls)) (VP (VBP fly)))\n"
    Path("gold").write_text(tree * 3)
    Path("system").write_text(tree + "(S (NP (NNS Gulls)) (VP (VBP fly))\n" + tree)
    notes = run(command, "gold", "a=system", "b=system").stderr.splitlines()
    assert any(note.startswith("system:2") for note in notes)
    assert len(notes) == len(set(notes))


def test_a_guarded_class_with_no_errors_is_said_to_be_untested():
    result = run("compare", *DEPS, "--not-worse", "supertag", "--not-worse", "np-head")
    assert result.exit_code == 0
    assert "supertag: no system has an error" in result.stderr and "np-head" not in result.stderr
