"""Text for people: safe in terminals and spreadsheets, and the small change of messages."""

import json
import re
from collections.abc import Iterable

lazy from rapidfuzz import fuzz, process

# Control characters, and the marks that reverse or break a line.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """For a terminal: each control character is shown by its picture."""
    return UNPRINTABLE.sub(lambda c: chr(0x2400 + ord(c[0])) if c[0] < " " else "\ufffd", text)


def cell(value: object) -> object:
    """For a spreadsheet, which would run `=1+1` as a formula."""
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(("=", "+", "-", "@", "'")) + printable(value)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def did_you_mean(typed: str, choices: Iterable[str]) -> str:
    """A clause to end a message with, or nothing if no choice is close."""

    choices = list(choices)
    best = process.extractOne(
        typed, choices, scorer=fuzz.ratio, processor=str.lower, score_cutoff=65
    )
    near = best[0] if best else next((c for c in choices if c.endswith(f".{typed}")), None)
    near = near or next((c for c in choices if c.startswith(typed)), None)
    return f"; did you mean {near}?" if near else ""
