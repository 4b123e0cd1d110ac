"""Tests on the fields about verdicts. A row may have several verdicts, or none."""

from dataclasses import replace

import polars as pl

from misparse.core.analysis.query.grammar import Form, QueryError, Test
from misparse.core.analysis.query.values import TRUTH, alternatives, holds
from misparse.core.model.verdicts import VERDICTS
from misparse.core.support.text import did_you_mean

VERDICT_FIELDS = ("verdict", "reviewer", "note", "corrected")
VERDICT_VALUES = {"verdict": [*VERDICTS, "any", "none"], "corrected": ["yes", "no"]}


def has_verdict(test: Test, verdicts: pl.DataFrame) -> pl.Expr:
    """Return whether each row has some verdict, by any reviewer, for which a test holds.

    The first column of `verdicts` says which row each is on.
    """
    if test.operator == "!=":
        return ~has_verdict(replace(test, operator="="), verdicts)
    key = verdicts.columns[0]

    def has_one_of(chosen: pl.DataFrame) -> pl.Expr:
        return pl.col(key).is_in(chosen[key].implode())

    if test.field == "corrected" and TRUTH.get(test.value.lower()) is False:
        return ~has_one_of(verdicts.filter("corrected"))  # which includes rows with no verdict
    found = has_one_of(verdicts.filter(holds(test, test.field, verdicts)))
    if test.field != "verdict" or test.form == Form.PATTERN:
        return found
    for value in alternatives(test):
        if value.lower() == "any":
            found |= has_one_of(verdicts)
        elif value.lower() == "none":
            found |= ~has_one_of(verdicts)
        elif value.lower() not in VERDICTS and "*" not in value:
            raise QueryError(f"there is no verdict {value}{did_you_mean(value, VERDICTS)}")
    return found
