"""The output that the manual shows is what the commands print."""

import re
import shlex
import shutil

import pytest
from helpers import ROOT, run

from misparse import sample_data

EXAMPLES = [
    example
    for name in ("commands", "comparing", "reports")
    for example in re.findall(
        r"```console\n\$ misparse (.*?)\n(.*?)```",
        (ROOT / f"docs/{name}.md").read_text("utf-8"),
        re.DOTALL,
    )
]


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[command for command, _ in EXAMPLES])
def test_an_example_shows_real_output(command, shown):
    shutil.copytree(sample_data.FOLDER, ".", dirs_exist_ok=True)
    printed = "".join(
        line.rstrip() + "\n" for line in run(*shlex.split(command)).output.splitlines()
    )
    pattern = "(.*\n)*".join(map(re.escape, shown.split("…\n")))
    assert re.fullmatch(pattern, printed), printed
