"""Verdicts that 0.2.0 stored stay on their sentences in layouts that are now read differently."""

import pytest
from helpers import ROOT
from reviewing import Reviewer

LAYOUTS = ROOT / "tests/data/0.2.0/layouts"


@pytest.mark.parametrize(
    ("name", "sentences"),
    [
        ("raw.gr", [1, 2]),
        ("full.gr", [1, 2]),
        ("positions.gr", [1, 2]),
        ("tags.gr", [1, 2]),
        ("affixes.gr", [1, 2]),
        ("ids.mrg", [1, 2]),
        ("empty-column.props", [1, 3]),
    ],
)
def test_a_verdict_is_placed_and_still_open(name, sentences):
    reviewer = Reviewer("first", "new.sqlite", LAYOUTS / name)
    reviewer.take(LAYOUTS / f"{name}.jsonl")
    assert reviewer.listed("sentence", "status") == [(number, "open") for number in sentences]
