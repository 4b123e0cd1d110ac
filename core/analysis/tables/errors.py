"""The table of errors. Its columns are the fields that queries name."""

from collections.abc import Iterator
from zlib import crc32

import polars as pl

from misparse.core.align.pairs import Pair
from misparse.core.analysis.aligned import Explained
from misparse.core.analysis.tables.builder import Row, Schema, TableBuilder
from misparse.core.analysis.tables.sentences import PARSED_SENTENCES, parsed_sentence_row
from misparse.core.analysis.tables.words import WORD_FIELDS, WordColumns
from misparse.core.errors.classes import ErrorClass
from misparse.core.errors.error import Error, Site
from misparse.core.errors.matching import claims
from misparse.core.errors.syntax import Syntax
from misparse.core.model.items import ROOT
from misparse.core.schemes import Scheme
from misparse.core.scoring.convention import Convention

ERRORS: Schema = {
    "id": pl.String,
    "sentence": pl.Int32,
    "class": pl.Categorical,
    "cost": pl.Float64,
    "missing": pl.Int32,
    "extra": pl.Int32,
    "direction": pl.Categorical,
    "blame": pl.Categorical,
    "text": pl.String,
    "explanation": pl.String,
    "mistagged": pl.Boolean,
    "retokenized": pl.Boolean,
    "head.mistagged": pl.Boolean,
    "supertags": pl.Categorical,  # each wrong one as gold→system, with | between
    "predicate": pl.Categorical,
    "claims": pl.List(pl.UInt32),  # checksums by which errors match across systems
    **{
        f"{prefix}.{field}": pl.Categorical
        for prefix in ("gold", "gold.head", "system", "system.head")
        for field in WORD_FIELDS
    },
}
# The values of WordColumns' fields where there is no word.
ROOT_FIELDS = ("ROOT", "ROOT", "ROOT", None, None, None)
NO_FIELDS = (None,) * len(WordColumns._fields)


def error_tables(
    syntax: Syntax, convention: Convention, scheme: Scheme, explained: Explained
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the table of errors and the table of sentences, which one pass makes together."""
    errors, sentences = TableBuilder(ERRORS), TableBuilder(PARSED_SENTENCES)
    for pair, found in explained:
        sentences.append(parsed_sentence_row(pair, convention))
        if found:
            errors.extend(error_rows(pair, found, syntax, scheme))
    return errors.frame(), sentences.frame()


def error_rows(pair: Pair, errors: list[Error], syntax: Syntax, scheme: Scheme) -> Iterator[Row]:
    """Yield the columns of ERRORS for each error of one sentence."""
    tag_errors = [error for error in errors if error.class_ == ErrorClass.TAG]
    mistagged_words = {error.start for error in tag_errors}
    tag_ids = {error.id for error in tag_errors}
    gold, system = WordColumns.of(pair.gold, scheme), WordColumns.of(pair.system, scheme)
    for error in errors:
        system_head = pair.gold_word_at(error.system.head) if error.system.head >= 0 else None
        # An error is linked only to errors of tags and of tokens.
        has_wrong_tag = error.id in tag_ids or not tag_ids.isdisjoint(error.linked)
        has_wrong_token = not tag_ids.issuperset(error.linked)
        supertags = [f"{old.label}→{new.label}" for old, new in syntax.wrong_supertags(error)]
        yield (
            error.id,
            error.sentence,
            error.class_,
            error.cost,
            len(error.missing),
            len(error.extra),
            error.direction,
            error.blame,
            error.text,
            error.explanation,
            has_wrong_tag or bool(error.supertags),
            has_wrong_token or error.class_ == ErrorClass.TOKENIZATION,
            error.gold.head in mistagged_words or system_head in mistagged_words,
            "|".join(supertags) or None,
            predicate_of(pair, error, syntax),
            sorted(crc32(repr(claim).encode(errors="replace")) for claim in claims(pair, error)),
            *site_fields(error.gold, gold),
            *site_fields(error.system, system),
        )


def predicate_of(pair: Pair, error: Error, syntax: Syntax) -> str | None:
    """Return the lemma of the predicate that an error is about: gold's, or else the system's."""
    for side, site in ((pair.gold, error.gold), (pair.system, error.system)):
        if site.head >= 0 and (lemma := syntax.predicate(side, site.head)):
            return lemma
    return None


def site_fields(site: Site, columns: WordColumns) -> Row:
    """Return WORD_FIELDS for an error's word on one side, and then for its head."""
    word, head = word_fields(site.word, columns), word_fields(site.head, columns)
    return site.label, *word, site.head_label, *head


def word_fields(word: int, columns: WordColumns) -> Row:
    if word >= 0:
        return tuple([column[word] for column in columns])
    return ROOT_FIELDS if word == ROOT else NO_FIELDS
