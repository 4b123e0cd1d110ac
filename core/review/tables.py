"""Verdicts for queries: as a table of their own, and as fields of errors and sentences."""

from collections.abc import Iterable

import polars as pl

from misparse.core.comparison import Comparison
from misparse.core.index.query import Searchable
from misparse.core.review import VERDICTS
from misparse.core.review.exchange import record
from misparse.core.review.ledger import STATUSES, Ledger, Placed
from misparse.core.review.outcome import conflicts
from misparse.core.review.verdict import Subject

MARKS = {"verdict": pl.String, "reviewer": pl.String, "note": pl.String, "corrected": pl.Boolean}
LISTED = ["verdict", "status", "reviewer", "time", "note", "scope", "class", "text", "correction"]


def marks(key: str, kind: type[pl.DataType], rows: Iterable[tuple[object, Placed]]) -> pl.DataFrame:
    """A row for each verdict on each error or sentence; the first column says which."""
    data = [
        (at, p.verdict.verdict, p.verdict.reviewer, p.verdict.note, bool(p.correction))
        for at, p in rows
    ]
    return pl.DataFrame(data, {key: kind, **MARKS}, orient="row")


def sentence_marks(ledger: Ledger) -> pl.DataFrame:
    ledger.refresh()
    return marks("sentence", pl.Int32, ((p.sentence, p) for p in ledger.all() if p.sentence))


def error_marks(ledger: Ledger, comparison: Comparison) -> pl.DataFrame:
    ledger.refresh()
    rows = []
    for number in sorted({placed.sentence for placed in ledger.all() if placed.sentence}):
        pair = comparison.pair(number)
        for error in comparison.errors_in(number):
            subject = Subject.of_error(pair, error, comparison.scheme.tag_layer)
            rows += [(error.id, placed) for placed in ledger.on(number, subject)]
    return marks("id", pl.String, rows)


def verdict_table(ledger: Ledger, verdicts: list[Placed]) -> Searchable:
    """`row` is a verdict's index in the list."""
    disputed = {id(placed) for pair in conflicts(verdicts) for placed in pair}
    data = [
        (n, p.sentence, *(shown[name] for name in LISTED), bool(p.correction), id(p) in disputed)
        for n, (p, shown) in enumerate(zip(verdicts, map(record, verdicts)))
    ]
    schema = {"row": pl.Int32, "sentence": pl.Int32, **dict.fromkeys(LISTED, pl.String)}
    rows = pl.DataFrame(
        data, {**schema, "corrected": pl.Boolean, "conflict": pl.Boolean}, orient="row"
    )
    closed = {"verdict": list(VERDICTS), "status": list(STATUSES)}
    if not (corpus := ledger.corpus):
        return Searchable(rows, None, None, closed=closed)
    rows = rows.join(corpus.rows, on="sentence", how="left", maintain_order="left")
    return Searchable(rows, corpus.rows, corpus.table.tree, closed=closed)
