"""Helpers for the tests of reports and figures."""

import re
from xml.etree import ElementTree

from helpers import run


def report(*arguments):
    """Return what `misparse report` prints."""
    result = run("report", *arguments)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def texts(svg):
    """Return each label in a figure, with its sign if it has one."""
    lines = "\n".join(node.text for node in ElementTree.fromstring(svg).iterfind(".//{*}text"))
    return re.sub("\n([✓✗])", r" \1", lines).split("\n")
