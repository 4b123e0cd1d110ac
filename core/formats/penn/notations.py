"""Other ways to write the words of a bracketed tree, and how each becomes `(TAG word)`."""

import re
from enum import StrEnum

TRACE = "-NONE-"
SPACE = " \t\n\r\f\v"  # other spaces, such as the thin one, occur inside words
NO_BREAK_SPACE = "\xa0"  # text that is pasted from a web page has these between its brackets
NO_TAG = "_"
# An opening bracket with its label, a closing bracket, or a word.
TOKEN = re.compile(rf"\([{SPACE}]*+[^{SPACE}()]*+|\)|[^{SPACE}()]++")
PHRASE_LABELS = frozenset({"S", "SBAR", "NP", "VP", "PP", "ADJP", "ADVP", "QP", "WHNP"})
# Untagged punctuation is given its tag, since scoring knows punctuation by that.
TAG_OF_PUNCTUATION = {
    **{mark: mark for mark in (",", "``", "''")},
    **dict.fromkeys((".", "?", "!"), "."),
    **dict.fromkeys((":", ";", "--", "-", "..."), ":"),
    "`": "``",
}

OWN_BRACKETS = re.compile(r"\((?P<label>[^\s()]++)\s*+\((?P<word>[^\s()]++)\)(?=\s*+\))")
LONE_TRACE = re.compile(r"\((0|\*[^\s()]*+)\)")
TAGGED_WORD = re.compile(r"\(([^\s()]++)\s++[^\s()]++\s*+\)")
TRACE_FORM = re.compile(r"\*(?:(?:T|U|\?|EXP|ICH|NOT|PPA|RNR|PRO|pro|OP)\*)?(?:-\d+)?")


class Notation(StrEnum):
    """How a file that has no `(TAG word)` pairs writes its words."""

    OWN_BRACKETS = "words in their own brackets"  # (NP (DT (the)) (NN (net)))
    UNTAGGED = "words without tags"  # (NP the net)
    SLASHED = "words with their tags after a slash"  # (NP the/DT net/NN)


def notation_of(trees: str) -> Notation | None:
    """Return the notation of a few trees' text, or None for the usual `(TAG word)`."""
    tags = TAGGED_WORD.findall(trees)
    if len(OWN_BRACKETS.findall(trees)) > max(2 * len(tags), 1):
        return Notation.OWN_BRACKETS
    tokens = TOKEN.findall(trees.replace(NO_BREAK_SPACE, " "))
    words = [token for token in tokens if token[0] not in "()"]
    if len(tags) >= 0.8 * len(words):
        return None
    # Words may also have spaces in them, but then the label above them is no phrase's.
    phrases = PHRASE_LABELS.union(re.findall(r"\(([^\s()]++)\s*+\(", trees))
    above_words = re.findall(r"\(([^\s()]++)\s++[^\s()]", trees)
    in_phrases = sum(label.lstrip(".").partition("-")[0] in phrases for label in above_words)
    if 2 * in_phrases <= len(above_words):
        return None
    slashed = sum("/" in word[1:-1] for word in words)
    return Notation.SLASHED if 2 * slashed > len(words) else Notation.UNTAGGED


def as_tagged(text: str, notation: Notation) -> str:
    """Return a tree's text rewritten with `(TAG word)` pairs."""
    if notation is Notation.OWN_BRACKETS:
        return LONE_TRACE.sub(rf"({TRACE} \1)", OWN_BRACKETS.sub(out_of_own_brackets, text))
    tokens = TOKEN.findall(text.replace(NO_BREAK_SPACE, " "))
    parts = []
    for before, token in zip(["", *tokens], tokens):
        if token[0] in "()":
            parts.append(token)
        elif is_trace(token, before.lstrip("(")):
            parts.append(f"({TRACE} {token})")
        elif notation is Notation.SLASHED and "/" in token[1:-1]:
            word, _, tag = token.rpartition("/")
            parts.append(f"({tag} {word})")
        else:
            word = re.sub(r"\*([LR][RCS]B)\*", r"-\1-", token)
            parts.append(f"({TAG_OF_PUNCTUATION.get(word, NO_TAG)} {word})")
    return " ".join(parts)


def out_of_own_brackets(leaf: re.Match[str]) -> str:
    """Return `(TAG (word)` as `(TAG word`.

    An untagged trace stands right under its phrase, where a word stands under its tag.
    """
    label, word = leaf["label"], leaf["word"]
    if word == "0":
        is_empty = is_trace(word, label)
    elif label.partition("-")[0] in PHRASE_LABELS or label.startswith("WH"):
        is_empty = word.startswith("*")
    else:
        is_empty = word != "*" and is_trace(word, label)
    if is_empty and label != TRACE:
        return f"({label} ({TRACE} {word})"
    return f"({label} {word}"


def is_trace(word: str, label: str) -> bool:
    """Return whether an untagged word, at the start of a phrase with some label, is a trace."""
    if word == "0":
        return label.startswith(("SBAR", "WH"))
    return bool(TRACE_FORM.fullmatch(word))
