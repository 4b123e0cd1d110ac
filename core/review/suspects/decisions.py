"""Tables with a row for each word or phrase: what was decided, and in what circumstances.

Every row has a place, the words in lower case as `form`, and the words `before` and `after` them.
The decisions are in the columns `tag`, `label`, `head` and `bracket`.
"""

from collections.abc import Iterable, Iterator

import polars as pl

from misparse.core.analysis.tables.builder import Row, Schema
from misparse.core.analysis.tables.words import (
    HEAD_POSITION,
    POSITION,
    count_sisters,
    of_head,
    of_next,
    of_previous,
    over_dependents,
)
from misparse.core.errors.syntax import Chains
from misparse.core.model.labels import WRAPPERS
from misparse.core.model.tree import Node
from misparse.core.schemes import Roles, Scheme

PLACE = ["sentence", "start", "end"]
PHRASES: Schema = {
    **dict.fromkeys(PLACE, pl.Int32),
    **dict.fromkeys(["form", "before", "after", "bracket", "children", "parent"], pl.Categorical),
}
NO_BRACKET = "-"
# A head is given by how many words away it is, so that it means the same in any sentence.
PREVIOUS_WORD, NEXT_WORD, NO_HEAD = "-1", "1", "root"
LONGEST_PHRASE = 5  # words; longer strings hardly ever recur


def word_decisions(words: pl.DataFrame, scheme: Scheme, has_heads: bool) -> pl.DataFrame:
    """Return the table of decisions about words, from a table of words."""
    form, xpos = pl.col("form"), pl.col("xpos")
    words = words.with_columns(
        form=pl.col("word").cast(pl.String).str.to_lowercase().cast(pl.Categorical)
    )
    return words.select(
        "sentence",
        "form",
        "tag",
        "feats",
        start=POSITION - 1,
        end=POSITION,
        before=of_previous(form).fill_null(""),
        after=of_next(form).fill_null(""),
        xpos=pl.when(xpos != "_", xpos != pl.col("tag")).then(xpos),  # if it says anything more
        **(under_heads(words, scheme.roles) if has_heads else under_phrases()),
    )


def under_heads(words: pl.DataFrame, roles: Roles) -> dict[str, pl.Expr | pl.Series]:
    """Return the columns that say where each word stands in a dependency tree."""
    relation = pl.col("label").cast(pl.String).str.replace(":.*", "")
    has_head = HEAD_POSITION > 0
    offset = (HEAD_POSITION - POSITION).cast(pl.String)
    # A word's markers are the relations of its function words. They are "" if it has only other
    # dependents, which tells it from a leaf.
    marking = roles.case | roles.complementizer | roles.conjunction | {"cop"}
    label = pl.col("label")
    function_words = label.filter(label.is_in(marking)).unique().sort().str.join("|")
    is_punctuation = relation.is_in(roles.punctuation)
    attached = words.select(
        "sentence", "position", pl.when(~is_punctuation).then(HEAD_POSITION), relation
    )
    return {
        "label": relation.cast(pl.Categorical),
        "head": pl.when(has_head).then(offset).otherwise(pl.lit(NO_HEAD)).cast(pl.Categorical),
        "head_form": of_head(pl.col("form")).fill_null(""),
        "head_tag": of_head(pl.col("tag")).fill_null("ROOT"),
        "side": (POSITION < HEAD_POSITION).fill_null(False),
        "markers": over_dependents(attached, function_words).fill_null("(leaf)"),
        "repeated": relation.is_in(roles.unique) & (count_sisters() > 0),
    }


def under_phrases() -> dict[str, pl.Expr]:
    """Return the same columns for a tree of phrases, or for text with no structure.

    `label` is then the phrase above a word, and `head_tag` is the phrase above that.
    """
    label, outer_label = pl.col("label").fill_null(""), pl.col("outer_label")
    phrase = pl.when(label.is_in(WRAPPERS)).then(pl.lit("")).otherwise(label)
    return {
        "label": pl.when(outer_label.is_not_null()).then(phrase),
        "head_form": pl.lit(None, pl.Categorical),
        "head_tag": outer_label.fill_null(""),
        "markers": pl.col("ends_phrase"),
        "repeated": pl.lit(False),
    }


def head_decision(word: int, head: int) -> str:
    """Return a word's head as the column `head` has it."""
    return str(head - word) if head >= 0 else NO_HEAD


def bracket_decision(chain: list[Node]) -> str:
    """Return the phrases over some words as the column `bracket` has them, such as `S+VP`."""
    return "+".join(phrase.label for phrase in reversed(chain)) or NO_BRACKET


def phrase_strings(words: list[str], chains: Chains) -> Iterator[str]:
    """Yield the text of each short phrase of several words, in lower case."""
    for start, end in chains:
        if 1 < end - start <= LONGEST_PHRASE:
            yield " ".join(words[start:end]).lower()


def spans_of_strings(words: list[str], strings: set[str]) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each run of words that is one of some `phrase_strings`."""
    forms = [word.lower() for word in words]
    for start in range(len(words)):
        for end in range(start + 2, min(start + LONGEST_PHRASE, len(words)) + 1):
            if " ".join(forms[start:end]) in strings:
                yield start, end


def phrase_rows(
    number: int, words: list[str], chains: Chains, spans: Iterable[tuple[int, int]]
) -> Iterator[Row]:
    """Yield the columns of PHRASES for some spans of a sentence, which need not be phrases."""
    forms = [word.lower() for word in words]
    for start, end in spans:
        chain = chains.get((start, end), [])
        children = parent = None
        if chain:
            innermost, outermost = chain[0], chain[-1]
            children = " ".join(child.label for child in innermost.children)
            parent = outermost.parent.label if outermost.parent else ""
            parent = parent or "the top"
        before = forms[start - 1] if start > 0 else ""
        after = forms[end] if end < len(forms) else ""
        form = " ".join(forms[start:end])
        yield number, start, end, form, before, after, bracket_decision(chain), children, parent
