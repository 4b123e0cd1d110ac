"""Puts the evidence for a doubt into words."""

from math import log
from typing import Any

from misparse.core.errors.syntax import Decision
from misparse.core.model.quoting import quote
from misparse.core.review.suspects.contexts import CONTEXTS
from misparse.core.review.suspects.decisions import NEXT_WORD, NO_BRACKET, NO_HEAD, PREVIOUS_WORD
from misparse.core.review.suspects.evidence import RARE

type Doubt = dict[str, Any]  # one of the rows that `evidence.weigh` returns

VERY_RARE = RARE / 4  # a reason mentions a configuration that is seen no more often than this
NEIGHBOURS = {
    PREVIOUS_WORD: "attached to the word before it",
    NEXT_WORD: "attached to the word after it",
}


def reason(doubt: Doubt, words: list[str], systems: int, has_heads: bool) -> str:
    """Return what may be wrong in a sentence, and the evidence for that."""
    quoted = quote(words, doubt["start"], doubt["end"])
    value = described(doubt, doubt["value"], words)
    alternative = described(doubt, doubt["alternative"], words)
    sentences = [
        f"{quoted} is {value} here, but may be {alternative}.",
        from_parsers(int(doubt["agreeing"]), systems),
        from_context(doubt, value, alternative, has_heads),
        from_rarity(doubt, has_heads),
    ]
    return " ".join(sentence for sentence in sentences if sentence)


def described(doubt: Doubt, value: str, words: list[str]) -> str:
    """Return a value of a doubt's decision, as it follows "is"."""
    if doubt["decision"] == Decision.HEAD:
        if value == NO_HEAD:
            return "the root"
        return f"attached to {quote(words, doubt['start'] + int(value))}"
    if doubt["decision"] == Decision.BRACKET and value == NO_BRACKET:
        return "no phrase"
    return value


def from_parsers(agreeing: int, systems: int) -> str | None:
    """Return how many parsers have the alternative, if any do."""
    if agreeing == 0:
        return None
    if agreeing < systems:
        return f"{agreeing} of {systems} parsers {'says' if agreeing == 1 else 'say'} so."
    return {1: "The parser says so.", 2: "Both parsers say so."}.get(systems, "All parsers say so.")


def from_context(doubt: Doubt, value: str, alternative: str, has_heads: bool) -> str | None:
    """Return the counts in the context that speaks most for the alternative, if any does."""
    n = best_context(doubt)
    if n is None:
        return None
    role = f"{'as' if has_heads else 'in'} {doubt.get('label')}"
    context = CONTEXTS[doubt["decision"]][n].phrase.format(role=role, **doubt)
    if doubt["decision"] == Decision.HEAD:  # the heads elsewhere are other words
        value, alternative = "as here", NEIGHBOURS.get(doubt["alternative"], "attached so")
    in_favour = times(doubt[f"for_{n}"])
    against = times(doubt[f"against_{n}"] - 1)  # without this one
    return f"Elsewhere, {context} is {alternative} {in_favour}, and {value} {against}."


def from_rarity(doubt: Doubt, has_heads: bool) -> str | None:
    """Return how seldom gold's configuration occurs, if it is very rare."""
    count = doubt["rarity"]
    if count is None or count > VERY_RARE:
        return None
    if doubt["decision"] == Decision.BRACKET:
        configuration = f"{doubt['bracket']} over {doubt['children']}"
    elif doubt["label"] is None:  # the text has only tags
        return None
    elif has_heads:
        relation = f"a second {doubt['label']}" if doubt["repeated"] else doubt["label"]
        configuration = f"{doubt['tag']} as {relation} under {doubt['head_tag']}"
    else:
        above = f"under {doubt['head_tag']}" if doubt["head_tag"] else "at the top"
        configuration = f"{doubt['tag']} in {doubt['label'] or 'no phrase'} {above}"
    return f"{configuration} occurs only {'here' if count == 1 else times(count)}."


def best_context(doubt: Doubt) -> int | None:
    """Return the number of the context that speaks most for the alternative, if any does.

    One that includes the words themselves is preferred.
    """
    contexts = CONTEXTS[doubt["decision"]]
    odds = [
        log((doubt[f"for_{n}"] + 1) / max(doubt[f"against_{n}"], 1)) for n in range(len(contexts))
    ]
    in_favour = [n for n in range(len(contexts)) if odds[n] > 0]
    return max(in_favour, key=lambda n: (contexts[n].is_lexical, odds[n]), default=None)


def times(count: int) -> str:
    return {0: "never", 1: "once", 2: "twice"}.get(count, f"{count:,} times")
