"""Finds what is certainly wrong in gold: unreadable sentences, broken trees and stray roots."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.tables.words import HEAD_POSITION
from misparse.core.model.items import ROOT


class IllFormed(NamedTuple):
    """A fault in gold, and the word at which to show it."""

    sentence: int
    word: int
    reason: str


def ill_formed(corpus: Corpus) -> Iterator[IllFormed]:
    """Yield the faults of whole sentences, and then those of single words."""
    syntax = corpus.formalism.syntax()
    for number in corpus.rows.filter("broken")["sentence"]:
        sentence = corpus.sentence(number)
        roots = [word for word, head in enumerate(syntax.words(sentence).heads) if head == ROOT]
        word = roots[1] if len(roots) > 1 else 0
        yield IllFormed(number, word, f"{sentence.problem or sentence.structure_fault()}.")
    if syntax.has_heads:
        yield from stray_roots(corpus.words)


def stray_roots(words: pl.DataFrame) -> Iterator[IllFormed]:
    """Yield each word that is the root or is labelled `root`, but not both.

    A treebank that does not label most of its roots so has another convention, and is left alone.
    """
    words = words.select(
        "sentence",
        word=pl.col("position") - 1,
        relation=pl.col("label").cast(pl.String).str.replace(":.*", ""),
        is_root=HEAD_POSITION.fill_null(0) == 0,
    ).with_columns(is_labelled_root=pl.col("relation").str.to_lowercase() == "root")
    roots = words.filter("is_root")
    if roots.filter("is_labelled_root").height <= roots.height / 2:
        return
    stray = words.filter(pl.col("is_root") != pl.col("is_labelled_root"))
    for number, word, relation in stray.select("sentence", "word", "relation").rows():
        reason = f"The relation is {relation}, but root is for the word with HEAD 0, and it alone."
        yield IllFormed(number, word, reason)
