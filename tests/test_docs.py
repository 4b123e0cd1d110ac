"""The manual's examples run, and say what the program does."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from helpers import DEPS, ROOT, TAGS, TREES, run

from misparse import evaluate, sample_data
from misparse.core.errors.classes import CLASSES


def page(name):
    return (ROOT / name).read_text("utf-8")


def block(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_python_examples():
    failed, attempted = doctest.testfile(str(ROOT / "docs/python.md"), False, encoding="utf-8")
    assert attempted and not failed


def test_the_example_queries_classes_and_scheme():
    Path("classes.toml").write_text(block("docs/queries.md", "toml"))
    Path("scheme.toml").write_text(block("docs/schemes.md", "toml"))
    result = evaluate(*DEPS[:2], classes="classes.toml", scheme="scheme.toml")
    assert (
        sum(bool(result.where(query)) for query in block("docs/queries.md", "query").splitlines())
        >= 3
    )
    assert len(result.where("class:pp-noun-to-verb")) == 2


def commands():
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        for lines in re.findall(r"```sh\n(.*?)```", path.read_text("utf-8"), re.DOTALL):
            yield from re.findall(r"^misparse (.*)", lines.replace("\\\n", ""), re.MULTILINE)


@pytest.mark.parametrize("command", list(commands()))
def test_the_commands_run_on_the_samples(command):
    shutil.copytree(sample_data.FOLDER, ".", dirs_exist_ok=True)
    Path("my.toml").write_text(block("docs/rules.md", "toml"))
    run("review", "export", DEPS[0], "-o", "colleague.csv")
    stand_ins = {
        "trees.mrg": "roles.mrg",
        "parsed.converted.mrg": "parser-b.converted.mrg",
        "gold.tags": TAGS[0],
        "conllu": DEPS[1],
        "mrg": TREES[1],
        "tags": TAGS[1],
    }
    arguments = shlex.split(command, comments=True)
    for option, word in zip(["", *arguments], arguments):
        name = word.rpartition("=")[2]
        sample = stand_ins.get(name) or stand_ins.get(name.partition(".")[2])
        if sample and option not in ("-o", "--agreed", "--corrected") and not Path(name).exists():
            shutil.copy(sample, name)
    done = run(*arguments)
    assert done.exit_code == 0, done.stderr


def test_the_drawing_in_the_readme():
    result = evaluate(*TREES[:2])
    assert result.draw(result.errors[0], 98) in page("README.md")


def test_every_class_is_documented():
    assert all(
        f"| `{name}` | {meaning} |" in page("docs/errors.md") for name, meaning in CLASSES.items()
    )


@pytest.mark.parametrize(
    "path", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        headings = re.findall(r"^#+ (.*)", page(path.parent / (target or path.name)), re.MULTILINE)
        assert not anchor or anchor in [
            h.lower().replace("`", "").replace(" ", "-") for h in headings
        ]
