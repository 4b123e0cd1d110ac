"""The phrases from which explanations are made."""

from collections.abc import Sequence
from typing import Literal

from misparse.core.align.spelling import ESCAPES

Direction = Literal["high", "low"]
LONGEST = 7  # words quoted in full
BRACKETS = {escape: bracket for escape, bracket in ESCAPES.items() if escape.startswith("-")}
MODIFYING = ("relative-clause", "relative-clause-genitive", "modifier-attachment")


def excerpt(words: Sequence[str], start: int, end: int, longest: int = LONGEST) -> str:
    end = min(end, len(words))
    if end - start > longest:
        after = min((longest - 1) // 2, 2)
        shown = [*words[start : start + longest - after - 1], "…", *words[end - after : end]]
    else:
        shown = list(words[start:end])
    return " ".join(map(BRACKETS.get, shown, shown))


def quote(words: Sequence[str], start: int, end: int | None = None) -> str:
    return f'"{excerpt(words, start, start + 1 if end is None else end)}"'


def attachment(
    class_: str, phrase: str, gold_head: str, system_head: str, direction: Direction | None
) -> str:
    """The sentence for a phrase on the wrong head, without its full stop."""
    verb = "modifies" if class_ in MODIFYING else "attaches to"
    where = f" {direction}er," if direction else ""
    text = f"{phrase} {verb} {gold_head}. The parser attached it{where} to {system_head}"
    if class_ == "relative-clause-genitive":
        text += ", the head of the genitive" if direction == "high" else ", the genitive noun"
    return text


def listing(parts: Sequence[str]) -> str:
    parts = [*parts[:3], f"{len(parts) - 3} more"] if len(parts) > 4 else parts
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def marked_parts(words: Sequence[str], start: int, end: int, context: int) -> tuple[str, str, str]:
    """Some words in brackets, and up to `context` words before and after them."""
    first, last = max(start - context, 0), end + context
    before = "… " * (first > 0) + excerpt(words, first, start, context)
    after = excerpt(words, end, last, context) + " …" * (last < len(words))
    return before, f"⟦{excerpt(words, start, end, context + 1)}⟧", after


def in_context(words: Sequence[str], start: int, end: int, context: int = 1 << 30) -> str:
    return " ".join(filter(None, marked_parts(words, start, end, context)))
