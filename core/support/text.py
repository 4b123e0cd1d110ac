"""Makes text safe for terminals and spreadsheets, and words the common parts of messages."""

import json
import re
from collections.abc import Iterable

lazy from rapidfuzz import fuzz, process

# Control characters, and the marks that reverse or break a line.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
CONTROL_PICTURES = 0x2400  # the first of them, ␀


def printable(text: str) -> str:
    """Return text that is safe for a terminal, with a visible sign for each control character."""
    return UNPRINTABLE.sub(sign_for, text)


def sign_for(control: re.Match[str]) -> str:
    """Return Unicode's picture of an ASCII control character, or else the replacement sign."""
    if control[0] < " ":
        return chr(CONTROL_PICTURES + ord(control[0]))
    return "\ufffd"


def cell(value: object) -> object:
    """Return a value that is safe for a spreadsheet, which would run `=1+1` as a formula."""
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return value
    if value.lstrip().startswith(("=", "+", "-", "@", "'")):
        return "'" + printable(value)
    return printable(value)


def counted(number: int, noun: str) -> str:
    """Return a number with its noun: "1 error" or "1,200 errors"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def did_you_mean(typed: str, choices: Iterable[str]) -> str:
    """Return a clause that suggests the nearest choice, or nothing if none is close."""
    choices = list(choices)
    best = process.extractOne(
        typed, choices, scorer=fuzz.ratio, processor=str.lower, score_cutoff=65
    )
    near = best[0] if best else next((c for c in choices if c.endswith(f".{typed}")), None)
    near = near or next((c for c in choices if c.startswith(typed)), None)
    return f"; did you mean {near}?" if near else ""
