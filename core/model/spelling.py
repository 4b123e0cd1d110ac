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
    """Return the text without its spaces, which is what the UD scorer compares."""
    return "".join("".join(tokens).split())


@memoize
def spelling(token: str) -> str:
    """Return a token with escapes undone, quotes straightened and accents composed.

    A token with nothing visible becomes a space, so that it still takes room when aligned.
    """
    plain = ESCAPE.sub(lambda escape: ESCAPES[escape[0].upper()], token)
    return INVISIBLE.sub("", unicodedata.normalize("NFKC", plain)) or " "


@memoize
def loose_spelling(token: str) -> str:
    """Return a token's spelling without regard to case."""
    return spelling(token).casefold()
