"""How RASP writes words, and which lines of its output are not relations.

A word is `sell+ed:2_VVD` in full: lemma, affix, position and tag. Options leave out any of the
last three. Lisp's printer puts it between bars, or a backslash before some of its characters.
"""

import re

from misparse.core.support.cache import memoize

# The sentence, how many parses it has, and their scores: `(|Owls| |hoot|) 1 ; (-2.5)`.
HEADER = re.compile(r"[ \t]*+\((?>(?P<words>.*)\) -?\d++ ;)(?: *+\([-\d. ]*+\))?[ \t]*+$")
# What stands above each analysis, such as `gr-list: 2`.
TITLE = re.compile(r"(?P<relations>gr-list|(?:ewg-)?weighted)?[a-z-]*+: \d++$")
# A tree's first line. X stands over the words of a sentence that has no parse.
TREE = re.compile(r"\(\|?(?:X\b|TOP\b|[A-Z]\w*+/)")
INDEXED = re.compile(r"(.+):(\d{1,9})(?:_\S+)?")  # counted from 1
TAGGED = re.compile(r"(.+)_(?:[A-Z][A-Z\d$]{1,6}|[^\w\s]{1,3})")
INFLECTED = re.compile(r"(.*[^+])\+(?:s|ed|en|ing)?")
AFFIX = re.compile(r"[a-z]\+(?:s|ed|en|ing)[:_| )]|\w\+:\d")  # which shows that a file has lemmas
NAME = re.compile(r"<w(?: [^<>]*+)?>([^<>]*+)</w>")


def symbols(text: str) -> list[str]:
    """Split text into words. A name in `<w>` tags is one word, with `_` for its spaces."""
    if "<w" in text:
        text = NAME.sub(lambda name: name[1].replace(" ", "_"), text)
    if "|" not in text and "\\" not in text:
        return text.split()
    return list(map(unescaped, text.split()))


@memoize
def unescaped(symbol: str) -> str:
    """Return a word without the bars around it and the backslashes before its punctuation."""
    is_barred = len(symbol) > 2 and symbol[0] == symbol[-1] == "|"
    if is_barred:
        return re.sub(r"\\([;()\\|])", r"\1", symbol[1:-1])
    # C&C keeps the Treebank's own backslashes, as in 1\/2, so those stay.
    is_from_lisp = "\\:" in symbol
    return re.sub(r"\\(.)" if is_from_lisp else r"\\([;()\\])", r"\1", symbol)


def lemma_of(word: str) -> str:
    """Return a word without its affix, which can be empty: `be+` is "am" or "are"."""
    found = INFLECTED.fullmatch(word)
    return found[1] if found else word
