"""How a file is named on the command line: by its path, or as NAME=PATH."""

import os
from pathlib import Path

lazy from platformdirs import user_data_path

from misparse.core.support.source import Source

Input = str | os.PathLike[str] | Source


def path_of(file: str | os.PathLike[str]) -> str:
    """The PATH of `NAME=PATH`, unless there is a file whose name has that `=` in it."""
    path = os.fspath(file)
    named = isinstance(file, str) and "=" in path and not os.path.lexists(path)
    return path.partition("=")[2] if named else path


def name_of(file: Input) -> str:
    if isinstance(file, Source):
        return file.name
    return os.fspath(file).removesuffix(f"={path_of(file)}")


def store_path(chosen: str | None) -> Path:
    if chosen := chosen or os.environ.get("MISPARSE_REVIEW"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (pathlib raises on an unknown user)
    return default_store_path()


def default_store_path() -> Path:

    return user_data_path("misparse", appauthor=False) / "review.sqlite"
