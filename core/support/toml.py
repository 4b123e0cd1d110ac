"""Reads the TOML files in which users give schemes, classes, rules and maps."""

import re
import tomllib
from typing import Any

from misparse.core.support.notes import InputError, Note
from misparse.core.support.source import Source


def read_toml(path: str) -> dict[str, Any]:
    """Read any TOML file of the user's. Whatever is wrong with it is an `InputError`."""
    text = "".join(Source(path).chunks())
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(Note(path, error.lineno, error.msg)) from None
    except RecursionError:
        raise InputError(Note(path, 0, "is nested too deeply")) from None
    except ValueError:  # Python's own limit on the digits of an integer
        raise InputError(Note(path, 0, "has a number that is too long")) from None


def line_of_key(path: str, name: str) -> int:
    """Return the line on which a TOML file has a key or table, which its parser does not say."""
    start = re.compile(rf"[\s\[\"']*{re.escape(name)}[\s\"']*[\]=]")
    lines = "".join(Source(path).chunks()).split("\n")
    return next((number for number, text in enumerate(lines, 1) if start.match(text)), 1)
