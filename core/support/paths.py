"""Finds the files that the user names: inputs, which may be NAME=PATH, and the review store."""

import os
from pathlib import Path

lazy from platformdirs import user_data_path

from misparse.core.support.source import Source

Input = str | os.PathLike[str] | Source


def path_of(file: str | os.PathLike[str]) -> str:
    """Return the PATH of `NAME=PATH`, unless there is a file whose name has that `=` in it."""
    path = os.fspath(file)
    named = isinstance(file, str) and "=" in path and not os.path.lexists(path)
    return path.partition("=")[2] if named else path


def name_of(file: Input) -> str:
    """Return the NAME of `NAME=PATH`, or else the path."""
    if isinstance(file, Source):
        return file.name
    return os.fspath(file).removesuffix(f"={path_of(file)}")


def store_path(chosen: str | None) -> Path:
    """Return where the verdicts are kept: as chosen, as the environment says, or by default."""
    if chosen := chosen or os.environ.get("MISPARSE_REVIEW"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (pathlib raises on an unknown user)
    return default_store_path()


def default_store_path() -> Path:
    """Return the place of the store in the user's data folder."""
    return user_data_path("misparse", appauthor=False) / "review.sqlite"
