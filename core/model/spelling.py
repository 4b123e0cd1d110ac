"""The ways in which two files can write the same word."""

import re
import unicodedata
from collections.abc import Iterable

from misparse.core.support.cache import memoize

ESCAPES = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "\\/": "/",
    "\\*": "*",
    "&AMP;": "&",
    "&LT;": "<",
    "&GT;": ">",
    "…": "...",
    **dict.fromkeys(["``", "''", "“", "”", "„", "&QUOT;"], '"'),
    **dict.fromkeys(["`", "‘", "’", "&APOS;"], "'"),
}
ESCAPE = re.compile("|".join(map(re.escape, ESCAPES)), re.IGNORECASE | re.ASCII)
INVISIBLE = re.compile("[\\s\u200b\u00ad\u2060]")


def characters(tokens: Iterable[str]) -> str:
    """The text without its spaces, which is what the UD scorer compares."""
    return "".join("".join(tokens).split())


@memoize
def spelling(token: str) -> str:
    """A token with escapes undone, quotes straightened and accents composed."""
    plain = ESCAPE.sub(lambda escape: ESCAPES[escape[0].upper()], token)
    return INVISIBLE.sub("", unicodedata.normalize("NFKC", plain)) or " "


@memoize
def loose_spelling(token: str) -> str:
    return spelling(token).casefold()
