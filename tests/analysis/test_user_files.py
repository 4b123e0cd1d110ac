"""Scheme files, and settings files that are nested or long beyond reason."""

import json
from pathlib import Path

import pytest
from helpers import DEPS, TREES, run

from misparse import evaluate
from misparse.tui.state import records as stored
from misparse.tui.state.session import recent_sessions

OWN = '[roles]\ngenitive = ["nmod:att"]\n'


def classes(files, **settings):
    return [error.class_ for error in evaluate(*files[:2], **settings).errors]


@pytest.mark.parametrize("files", [DEPS, TREES], ids=["dependencies", "trees"])
def test_a_scheme_file_extends_the_detected_scheme(files):
    Path("own.toml").write_text(OWN)
    assert classes(files, scheme="own.toml") == classes(files)
    assert "nmod:att" in evaluate(*files[:2], scheme="own.toml").scheme.roles.genitive
    Path("own.toml").write_text("extends = false\n" + OWN)
    assert evaluate(*files[:2], scheme="own.toml").scheme.roles.pp == set()


def test_a_scheme_file_keeps_the_rules_of_the_scheme_that_it_extends():
    Path("own.toml").write_text(OWN)
    done = run("rules", *DEPS[:2], "--scheme", "own.toml")
    assert (done.exit_code, done.stdout) == (0, run("rules", *DEPS[:2]).stdout)


@pytest.mark.parametrize("key", ["extends", "tags_from"])
def test_a_scheme_file_cannot_name_itself(key):
    Path("own.toml").write_text(f'\n{key} = "own.toml"')
    done = run("score", *DEPS[:2], "--scheme", "own.toml")
    assert done.exit_code == 2 and done.stderr.startswith(f"own.toml:2: `{key}` must be one of")


@pytest.mark.parametrize("option", ["--classes", "--scheme", "--rules"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = " + "[" * 5000 + "]" * 5000, "own.toml: is nested too deeply"),
        ("a = " + "{a=" * 5000 + "1" + "}" * 5000, "own.toml: is nested too deeply"),
        ("a = " + "1" * 5000, "own.toml: has a number that is too long"),
    ],
    ids=["arrays", "tables", "number"],
)
def test_toml_beyond_reason_is_a_message(option, text, message):
    Path("own.toml").write_text(text)
    done = run("suspects" if option == "--rules" else "score", *DEPS[:2], option, "own.toml")
    assert (done.exit_code, done.stderr.splitlines()[-1]) == (2, message)


def test_thousands_of_classes():
    lines = [f'c{n} = "sentence={n}"' for n in range(3000)]
    Path("own.toml").write_text("\n".join(["[classes]", *lines]))
    errors = evaluate(*DEPS[:2], classes="own.toml").errors
    assert [e.class_ for e in errors] == [f"c{e.sentence}" for e in evaluate(*DEPS[:2]).errors]


@pytest.mark.parametrize("damage", ["[" * 30_000 + "]" * 30_000, "Infinity"], ids=["deep", "inf"])
def test_damaged_browser_state_costs_only_its_record(damage):
    session = {"files": DEPS, "settings": {}, "system": "DAMAGE", "tab": "DAMAGE", "places": {}}
    records = {"sessions": session, "filters": {"of": "errors", "name": "a", "query": "DAMAGE"}}
    for kind, record in records.items():
        path = stored.path_for(kind, ["damaged"])
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps({"version": 1, **record}).replace('"DAMAGE"', damage))
    stored.save_filter("errors", "long", "len>20")
    assert (recent_sessions(), stored.saved_filters("errors")) == ([], {"long": "len>20"})
