"""Puts verdicts into tables for queries: one of their own, and fields of errors and sentences."""

from collections.abc import Iterable

import polars as pl

from misparse.core.analysis.query.compiler import Searchable
from misparse.core.model.verdicts import VERDICTS
from misparse.core.review.conflicts import disputed_ids
from misparse.core.review.exchange import shown_record
from misparse.core.review.ledger import Ledger
from misparse.core.review.placing import STATUSES, LocatedVerdict

# What a query about errors, sentences or suspects can ask about their verdicts.
VERDICT_FIELDS = {
    "verdict": pl.String,
    "reviewer": pl.String,
    "note": pl.String,
    "corrected": pl.Boolean,
}
# What a query about the verdicts themselves can ask, besides the fields of their sentences.
TEXTS = ["verdict", "status", "reviewer", "time", "note", "scope", "class", "text", "correction"]
VERDICT_COLUMNS = {
    "row": pl.Int32,
    "sentence": pl.Int32,
    **dict.fromkeys(TEXTS, pl.String),
    "corrected": pl.Boolean,
    "conflict": pl.Boolean,
}


def marks(
    key: str, key_type: type[pl.DataType], verdicts: Iterable[tuple[object, LocatedVerdict]]
) -> pl.DataFrame:
    """Return a row of VERDICT_FIELDS for each verdict. The column `key` says what it is on."""
    rows = [
        (on, placed.verdict.verdict, placed.reviewer, placed.verdict.note, bool(placed.correction))
        for on, placed in verdicts
    ]
    return pl.DataFrame(rows, {key: key_type, **VERDICT_FIELDS}, orient="row")


def sentence_marks(ledger: Ledger) -> pl.DataFrame:
    """Return a row of VERDICT_FIELDS for each verdict, with the number of its sentence."""
    ledger.refresh()
    verdicts = [(placed.sentence, placed) for placed in ledger.all() if placed.sentence]
    return marks("sentence", pl.Int32, verdicts)


def verdict_table(ledger: Ledger, verdicts: list[LocatedVerdict]) -> Searchable:
    """Return a table of verdicts, in which `row` is a verdict's index in the list."""
    disputed = disputed_ids(verdicts)
    data = []
    for index, placed in enumerate(verdicts):
        shown = shown_record(placed)
        texts = [shown[name] for name in TEXTS]
        is_corrected, is_disputed = bool(placed.correction), id(placed) in disputed
        data.append((index, placed.sentence, *texts, is_corrected, is_disputed))
    rows = pl.DataFrame(data, VERDICT_COLUMNS, orient="row")
    closed = {"verdict": list(VERDICTS), "status": list(STATUSES)}
    corpus = ledger.corpus
    if not corpus:
        return Searchable(rows, None, None, closed=closed)
    rows = rows.join(corpus.rows, on="sentence", how="left", maintain_order="left")
    return Searchable(rows, corpus.rows, corpus.table.tree, closed=closed)
