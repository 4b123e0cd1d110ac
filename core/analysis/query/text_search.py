"""Finds the sentences that have a phrase, forgiving a few slips."""

from functools import cached_property

import polars as pl
from rapidfuzz import fuzz, process

LEAST_SIMILARITY = 85  # out of 100: about one slip in seven characters
SHORTEST_FUZZY = 4  # characters; in a shorter phrase, any slip is too much


class TextSearch:
    """Searches the text of a table of sentences, ignoring case."""

    def __init__(self, sentences: pl.DataFrame) -> None:
        text = pl.col("sentence.text")
        self._texts = sentences.select(
            "sentence", text=text.str.to_lowercase(), length=text.str.len_chars()
        )

    @cached_property
    def _unspaced_texts(self) -> pl.DataFrame:
        return self._texts.with_columns(pl.col("text").str.replace_all(" ", "", literal=True))

    def find(self, phrase: str, among: pl.Series) -> pl.Series:
        """Return those of some sentences' numbers whose text has the phrase."""
        if phrase.isascii():
            texts, wanted = self._texts, phrase.lower()
        else:  # spaces are ignored, so that Chinese is found however it is segmented
            texts, wanted = self._unspaced_texts, phrase.lower().replace(" ", "")
        candidates = texts.filter(
            pl.col("sentence").is_in(among.unique().implode()),
            # A much shorter sentence would match for being a part of the phrase.
            pl.col("length") * 100 >= len(phrase) * LEAST_SIMILARITY,
        )
        if 0 < len(wanted) < SHORTEST_FUZZY:
            return candidates.filter(pl.col("text").str.contains(wanted, literal=True))["sentence"]
        found = process.extract(
            wanted,
            candidates["text"].to_list(),
            scorer=fuzz.partial_ratio,
            score_cutoff=LEAST_SIMILARITY,
            limit=None,
        )
        return candidates["sentence"].gather([index for _, _, index in found])
