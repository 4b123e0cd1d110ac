"""Other ways to write the words of a bracketed tree, and how each becomes `(TAG word)`."""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum

TRACE = "-NONE-"
SPACE = " \t\n\r\f\v"  # other spaces, such as the thin one, occur inside words
NO_BREAK_SPACE = "\xa0"  # text that is pasted from a web page has these between its brackets
NO_TAG = "_"
TOKEN = re.compile(rf"\([{SPACE}]*+[^{SPACE}()]*+|\)|[^{SPACE}()]++")
PHRASE_LABELS = frozenset({"S", "SBAR", "NP", "VP", "PP", "ADJP", "ADVP", "QP", "WHNP"})
PUNCTUATION_TAGS = {
    **{mark: mark for mark in (",", "``", "''")},
    **dict.fromkeys((".", "?", "!"), "."),
    **dict.fromkeys((":", ";", "--", "-", "..."), ":"),
    "`": "``",
}

BACKSLASHED = re.compile(r"\\\(|(?<!\s)\\\)|\\\)(?=\S)")  # but `(SYM \) ` has a backslash
# A tag, and all that follows it up to a space: its word, and then some closing brackets.
LEAF = re.compile(r"\((?P<tag>[^\s()]++)[ \t]++(?P<rest>\S*\))(?=[^\s()]*+(?!\S))")
EMPTY_PHRASE = re.compile(r"\([A-Z][-A-Z0-9$]++$|\)\([^\s()]")  # or a neighbour with no space
EMOTICON = re.compile(r"[:;=]['-]?")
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
    """Tell the notation from the text of a few trees. None stands for `(TAG word)`."""
    tags = TAGGED_WORD.findall(trees)
    if len(OWN_BRACKETS.findall(trees)) > max(2 * len(tags), 1):
        return Notation.OWN_BRACKETS
    words = [
        token for token in TOKEN.findall(trees.replace(NO_BREAK_SPACE, " ")) if token[0] not in "()"
    ]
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
    """Rewrite a tree's text with `(TAG word)` pairs."""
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
            parts.append(f"({PUNCTUATION_TAGS.get(word, NO_TAG)} {word})")
    return " ".join(parts)


def out_of_own_brackets(leaf: re.Match[str]) -> str:
    """An untagged trace stands right under its phrase, where a word stands under its tag."""
    label, word = leaf["label"], leaf["word"]
    is_phrase = label.partition("-")[0] in PHRASE_LABELS or label.startswith("WH")
    looks_empty = word.startswith("*") if is_phrase else word != "*" and TRACE_FORM.fullmatch(word)
    if label != TRACE and (looks_empty or (word == "0" and is_trace(word, label))):
        return f"({label} ({TRACE} {word})"
    return f"({label} {word}"


def is_trace(word: str, label: str) -> bool:
    """Whether an untagged word, at the start of a phrase with some label, is a trace."""
    return label.startswith(("SBAR", "WH")) if word == "0" else bool(TRACE_FORM.fullmatch(word))


def escaped(word: str) -> str:
    return word.replace("\\(", "(").replace("\\)", ")").replace("(", "-LRB-").replace(")", "-RRB-")


def hidden(word: str) -> str:
    return "_" * len(word)


def readings(text: str, respell: Callable[[str], str]) -> Iterator[str]:
    """The text with the round brackets in its words respelt, in each way that they can be read.

    In `(NN f(x))` the word is `f(x)` or `f(x`. Only the balance of the whole tree tells which.
    """
    text = BACKSLASHED.sub(lambda bracket: respell(bracket[0]), text)
    for closers in (closers_that_pair, no_closers, closers_of_emoticons):
        yield respelt(text, closers, respell)


def respelt(text: str, closers: Callable[[str, str], int], respell: Callable[[str], str]) -> str:
    """`closers` says how many closing brackets belong to a word, from its tag and its start."""

    def leaf(found: re.Match[str]) -> str:
        rest = found["rest"]
        start = rest.rstrip(")")
        if EMPTY_PHRASE.search(start):
            return found[0]
        wanted = max(closers(found["tag"], start), 0) if start else 1
        end = min(len(start) + wanted, len(rest) - 1)
        return found[0].removesuffix(rest) + respell_brackets(rest[:end]) + rest[end:]

    def respell_brackets(word: str) -> str:
        return respell(word) if "(" in word or ")" in word else word

    return LEAF.sub(leaf, text)


def closers_that_pair(tag: str, start: str) -> int:
    is_call = start.endswith("(") and start[-2:-1].isalpha()  # as in main(), but not in :(
    return start.count("(") - start.count(")") if is_call or not start.endswith("(") else 0


def no_closers(tag: str, start: str) -> int:
    return 0


def closers_of_emoticons(tag: str, start: str) -> int:
    """One for `:)` and for a list marker such as `a)`, and otherwise those that pair."""
    if (tag != ":" and EMOTICON.fullmatch(start)) or (tag == "LS" and start.isalnum()):
        return 1
    return closers_that_pair(tag, start)


def likeliest(text: str, respell: Callable[[str], str]) -> str:
    """The first of the readings that comes nearest to a balance."""
    return min(readings(text, respell), key=lambda each: abs(unclosed(each)))


def unclosed(text: str) -> int:
    return text.count("(") - text.count(")")
