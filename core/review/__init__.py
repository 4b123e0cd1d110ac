"""Verdicts on a gold treebank: giving, keeping and exchanging them, and correcting the file."""

import os
from pathlib import Path

GOLD_WRONG = "gold-wrong"
WITHDRAWN = "withdrawn"
VERDICTS = {
    GOLD_WRONG: "gold is wrong",
    "parser-wrong": "the parser is wrong",
    "both-acceptable": "both are acceptable",
    "guideline": "guideline or conversion",
    "unsure": "unsure",
}


def store_path(chosen: str | None) -> Path:
    if chosen := chosen or os.environ.get("MISPARSE_REVIEW"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (pathlib raises on an unknown user)
    return default_store_path()


def default_store_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("misparse", appauthor=False) / "review.sqlite"
