"""Selects verdicts by a query, for lists, exports, patches and reports."""

from typing import NamedTuple

from misparse.core.analysis.query.compiler import Compiler, Searchable
from misparse.core.analysis.query.grammar import Junction, Not, Query, Test, parse
from misparse.core.review.ledger import Ledger
from misparse.core.review.placing import LocatedVerdict
from misparse.core.review.tables import verdict_table
from misparse.core.support.text import counted


class Selection(NamedTuple):
    """The verdicts that a query selects."""

    verdicts: list[LocatedVerdict]
    reviewers: set[str] | None  # those whom the query chooses, or None if it allows anyone
    hints: list[str]  # about what was left out, and about values that occur nowhere


def select_verdicts(ledger: Ledger, where: str = "", unplaced: bool = False) -> Selection:
    """Return the verdicts on gold's sentences that match a query; `unplaced` adds the others."""
    ledger.refresh()
    everything = ledger.all()
    candidates = everything if unplaced else ledger.on_gold(everything)
    selection = matching(ledger, candidates, where)
    if left_out := len(everything) - len(candidates):
        advice = "`review list GOLD --all` shows what is unplaced"
        selection.hints.insert(0, f"Left out {counted(left_out, 'unplaced verdict')}; {advice}")
    return selection


def withdrawals(ledger: Ledger, where: str, unplaced: bool = False) -> list[LocatedVerdict]:
    """Return the withdrawn verdicts that go into an export, so that colleagues drop them too."""
    withdrawn = ledger.withdrawn()
    return matching(ledger, withdrawn if unplaced else ledger.on_gold(withdrawn), where).verdicts


def matching(ledger: Ledger, verdicts: list[LocatedVerdict], where: str) -> Selection:
    """Return those of some verdicts that match a query."""
    if not where.strip():
        return Selection(verdicts, None, [])
    table = verdict_table(ledger, verdicts)
    condition, hints = table.condition(where)
    selected = [verdicts[row] for row in table.rows.filter(condition)["row"]]
    return Selection(selected, chosen_reviewers(table, where), list(hints))


def chosen_reviewers(table: Searchable, where: str) -> set[str] | None:
    """Return the reviewers whose verdicts a query could select, or None if it allows anyone."""
    query = about_reviewers(parse(where))
    if query is None:
        return None
    condition = Compiler(table, wants_hints=False).compile(query, table.rows)
    return set(table.rows.filter(condition)["reviewer"])


def about_reviewers(query: Query, is_negated: bool = False) -> Query | None:
    """Return what a query, or its negation, demands of the reviewer alone, if anything."""
    if isinstance(query, Not):
        return about_reviewers(query.term, not is_negated)
    if isinstance(query, Test):
        if query.field != "reviewer":
            return None
        return Not(query) if is_negated else query
    needs_all = not query.needs_all if is_negated else query.needs_all
    terms = [about_reviewers(term, is_negated) for term in query.terms]
    demands = tuple(term for term in terms if term is not None)
    one_allows_anyone = len(demands) < len(terms)
    if not demands or (one_allows_anyone and not needs_all):
        return None
    return Junction(needs_all, demands)
