"""Verdicts for queries: as a table of their own, and as fields of errors and sentences."""

from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

from misparse.core.analysis.aligned import AlignedCorpus
from misparse.core.analysis.query.compiler import Compiler, Searchable
from misparse.core.analysis.query.grammar import Junction, Not, Query, Test, parse
from misparse.core.model.verdicts import VERDICTS
from misparse.core.review.exchange import shown_record
from misparse.core.review.ledger import STATUSES, Ledger, Placed
from misparse.core.review.outcome import conflicts
from misparse.core.review.verdict import Subject

MARKS = {"verdict": pl.String, "reviewer": pl.String, "note": pl.String, "corrected": pl.Boolean}
LISTED = ["verdict", "status", "reviewer", "time", "note", "scope", "class", "text", "correction"]


def marks(key: str, kind: type[pl.DataType], rows: Iterable[tuple[object, Placed]]) -> pl.DataFrame:
    """A row for each verdict on each error or sentence; the first column says which."""
    data = [
        (at, p.verdict.verdict, p.reviewer, p.verdict.note, bool(p.correction)) for at, p in rows
    ]
    return pl.DataFrame(data, {key: kind, **MARKS}, orient="row")


def sentence_marks(ledger: Ledger) -> pl.DataFrame:
    ledger.refresh()
    return marks("sentence", pl.Int32, ((p.sentence, p) for p in ledger.all() if p.sentence))


def error_marks(ledger: Ledger, comparison: AlignedCorpus) -> pl.DataFrame:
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
        for n, (p, shown) in enumerate(zip(verdicts, map(shown_record, verdicts)))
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


class Selection(NamedTuple):
    """What a query makes of a list of verdicts."""

    verdicts: list[Placed]
    reviewers: set[str] | None  # those whom it chooses; None for everyone
    hints: list[str]


def select(ledger: Ledger, verdicts: list[Placed], where: str) -> Selection:
    if not where.strip():
        return Selection(verdicts, None, [])
    table = verdict_table(ledger, verdicts)
    condition, hints = table.condition(where)
    rows = table.rows.filter(condition)["row"]
    return Selection([verdicts[row] for row in rows], chosen_reviewers(table, where), hints)


def withdrawals(ledger: Ledger, where: str, unplaced: bool = False) -> list[Placed]:
    """The withdrawn verdicts that go into an export, so that colleagues drop them too."""
    withdrawn = ledger.withdrawn()
    return select(ledger, withdrawn if unplaced else ledger.on_gold(withdrawn), where).verdicts


def chosen_reviewers(table: Searchable, where: str) -> set[str] | None:
    """The reviewers whose verdicts a query could select, whatever those say. None if anyone's."""
    query = about_reviewers(parse(where))
    if query is None:
        return None
    condition = Compiler(table, wants_hints=False).compile(query, table.rows)
    return set(table.rows.filter(condition)["reviewer"])


def about_reviewers(query: Query, is_negated: bool = False) -> Query | None:
    """What a query, or its negation, demands of the reviewer alone. None if it demands nothing."""
    if isinstance(query, Not):
        return about_reviewers(query.term, not is_negated)
    if isinstance(query, Test):
        if query.field != "reviewer":
            return None
        return Not(query) if is_negated else query
    needs_all = query.needs_all != is_negated
    terms = [about_reviewers(term, is_negated) for term in query.terms]
    demands = tuple(term for term in terms if term is not None)
    if not demands or (not needs_all and len(demands) < len(terms)):
        return None
    return Junction(needs_all, demands)
