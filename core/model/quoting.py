"""Quotes the words of a sentence in a message."""

import sys
from collections.abc import Sequence

from misparse.core.model.spelling import ESCAPES

LONGEST = 7  # the most words that are quoted in full
LONGEST_WORD = 500  # characters
BRACKETS = {escape: bracket for escape, bracket in ESCAPES.items() if escape.startswith("-")}


def shown_words(words: Sequence[str], start: int, end: int, longest: int) -> list[str]:
    """Return some words for display. If there are more than `longest`, the middle is left out."""
    end = min(end, len(words))
    if end - start > longest:
        after = min((longest - 1) // 2, 2)
        before = longest - after - 1
        shown = [*words[start : start + before], "…", *words[end - after : end]]
    else:
        shown = list(words[start:end])
    return [BRACKETS.get(word, word) for word in shown]


def excerpt(words: Sequence[str], start: int, end: int, longest: int = LONGEST) -> str:
    """Return some words as text. If there are more than `longest`, the middle is left out."""
    return " ".join(shown_words(words, start, end, longest))


def mention(words: Sequence[str], start: int, end: int, longest: int = LONGEST) -> str:
    """Return an excerpt in which very long words are cut short too.

    Many errors may mention one word, and each would otherwise hold a copy of it.
    """
    if end - start == 1 and end <= len(words) and len(word := words[start]) <= LONGEST_WORD:
        return BRACKETS.get(word, word)  # by far the commonest case
    shown = shown_words(words, start, end, longest)
    return " ".join([w if len(w) <= LONGEST_WORD else f"{w[:LONGEST_WORD]}…" for w in shown])


def quote(words: Sequence[str], start: int, end: int | None = None) -> str:
    """Return one word, or the words from `start` to `end`, in quotation marks."""
    if end is None:
        end = start + 1
    return f'"{mention(words, start, end)}"'


def listing(parts: Sequence[str]) -> str:
    """Join some parts as in "a, b and c". Of five or more, only three are named."""
    if len(parts) > 4:
        parts = [*parts[:3], f"{len(parts) - 3} more"]
    if len(parts) > 1:
        return f"{', '.join(parts[:-1])} and {parts[-1]}"
    return "".join(parts)


def marked_parts(words: Sequence[str], start: int, end: int, context: int) -> tuple[str, str, str]:
    """Return up to `context` words before a phrase, the phrase in brackets, and the words after."""
    first, last = max(start - context, 0), end + context
    before = excerpt(words, first, start, context)
    if first > 0:
        before = f"… {before}"
    after = excerpt(words, end, last, context)
    if last < len(words):
        after = f"{after} …"
    return before, f"⟦{excerpt(words, start, end, context + 1)}⟧", after


def in_context(words: Sequence[str], start: int, end: int, context: int = sys.maxsize) -> str:
    """Return a phrase in brackets among its neighbours, by default the whole sentence."""
    return " ".join(part for part in marked_parts(words, start, end, context) if part)
