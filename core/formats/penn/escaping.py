"""Round brackets that belong to a word, as in `(NN f(x))`, where a file has not escaped them."""

import re
from collections.abc import Callable, Iterator

BACKSLASHED = re.compile(r"\\\(|(?<!\s)\\\)|\\\)(?=\S)")  # but `(SYM \) ` has a backslash
# A tag, and all that follows it up to a space: its word, and then some closing brackets.
LEAF = re.compile(r"\((?P<tag>[^\s()]++)[ \t]++(?P<rest>\S*\))(?=[^\s()]*+(?!\S))")
EMPTY_PHRASE = re.compile(r"\([A-Z][-A-Z0-9$]++$|\)\([^\s()]")  # or a neighbour with no space
EMOTICON = re.compile(r"[:;=]['-]?")

# Gives a word that has brackets a spelling without them: `escaped` or `masked`.
type Respell = Callable[[str], str]
# Says how many closing brackets belong to a word, from its tag and what stands before them.
type CountClosers = Callable[[str, str], int]


def escaped(word: str) -> str:
    """Return a word with -LRB- and -RRB- for its round brackets."""
    word = word.replace("\\(", "(").replace("\\)", ")")
    return word.replace("(", "-LRB-").replace(")", "-RRB-")


def masked(word: str) -> str:
    """Return an underscore for each character of a word, so that offsets stay true."""
    return "_" * len(word)


def unclosed(text: str) -> int:
    """Return how many more brackets open in a text than close."""
    return text.count("(") - text.count(")")


def readings(text: str, respell: Respell) -> Iterator[str]:
    """Yield a tree's text with the brackets in its words respelt, in each way they can be read.

    In `(NN f(x))` the word is `f(x)` or `f(x`. Only the balance of the whole tree tells which.
    """
    text = BACKSLASHED.sub(lambda bracket: respell(bracket[0]), text)
    for count_closers in (closers_that_pair, no_closers, closers_of_emoticons):
        yield respelt(text, count_closers, respell)


def likeliest_reading(text: str, respell: Respell) -> str:
    """Return the first of the readings whose brackets come nearest to a balance."""
    return min(readings(text, respell), key=lambda reading: abs(unclosed(reading)))


def respelt(text: str, count_closers: CountClosers, respell: Respell) -> str:
    """Return one reading of a tree's text."""

    def respell_leaf(leaf: re.Match[str]) -> str:
        rest = leaf["rest"]
        start = rest.rstrip(")")
        if EMPTY_PHRASE.search(start):
            return leaf[0]
        closers = max(count_closers(leaf["tag"], start), 0) if start else 1
        end = min(len(start) + closers, len(rest) - 1)  # the last bracket closes the leaf
        word = rest[:end]
        if "(" in word or ")" in word:
            word = respell(word)
        return leaf[0].removesuffix(rest) + word + rest[end:]

    return LEAF.sub(respell_leaf, text)


def closers_that_pair(tag: str, start: str) -> int:
    """Give a word as many closing brackets as it has opened."""
    is_call = start[-2:-1].isalpha()  # as in main(), but not in :(
    if start.endswith("(") and not is_call:
        return 0
    return unclosed(start)


def no_closers(tag: str, start: str) -> int:
    """Give a word no closing brackets."""
    return 0


def closers_of_emoticons(tag: str, start: str) -> int:
    """Give one closing bracket to `:)` and to a list marker such as `a)`; others must pair."""
    if (tag != ":" and EMOTICON.fullmatch(start)) or (tag == "LS" and start.isalnum()):
        return 1
    return closers_that_pair(tag, start)
