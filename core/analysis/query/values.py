"""What one `field:value` test means, as a Polars expression."""

import operator
import re
from collections.abc import Callable
from dataclasses import replace

import polars as pl

from misparse.core.analysis.query.grammar import Form, QueryError, Test
from misparse.core.analysis.tables.builder import is_text

COMPARISONS: dict[str, Callable[[pl.Expr, pl.Expr | float], pl.Expr]] = {
    ":": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
EQUALITY = (":", "=")
TRUTH = {"yes": True, "true": True, "no": False, "false": False}
# Fields that hold several values with | between, of which one must match.
LISTS = ("train.tag", "child.label", "repeated", "supertags")
# Fields in which `:` finds a value anywhere.
PROSE = ("text", "explanation", "sentence.text", "note", "correction")
# Fields in which nearly every row has a value of its own.
IDENTIFIERS = ("id", "error")
LONG_TABLE = 50_000  # rows


def alternatives(test: Test) -> list[str]:
    """Return the values of a list such as `NOUN,PROPN`, or else the one value."""
    values = test.value.split(",")
    if test.form == Form.BARE and all(values):
        return list(dict.fromkeys(values))
    return [test.value]


def holds(test: Test, column: str, table: pl.DataFrame) -> pl.Expr:
    """Return whether a test holds of a column in each row of a table.

    The result is never null, so that its negation picks just the other rows.
    """
    if test.operator == "!=":
        return ~holds(replace(test, operator="="), column, table)
    field, dtype = pl.col(column), table.schema[column]
    if test.form == Form.BARE and "." in test.value and test.value in table.columns:
        other = table.schema[test.value]
        if other != dtype and not (is_text(other) and is_text(dtype)):
            raise QueryError(f"{test.field} and {test.value} cannot be compared")
        condition = COMPARISONS[test.operator](field, pl.col(test.value))
    elif dtype.is_numeric():
        condition = pl.any_horizontal(number_matches(test, field, v) for v in alternatives(test))
    elif test.operator not in EQUALITY:
        raise QueryError(f"{test.field} is not a number, so it cannot take {test.operator}")
    elif dtype == pl.Boolean:
        if test.value.lower() not in TRUTH:
            raise QueryError(f"{test.field} is either yes or no")
        condition = field == TRUTH[test.value.lower()]
    else:
        text = field.cast(pl.String)
        condition = pl.any_horizontal(text_matches(test, text, v) for v in alternatives(test))
        if table.height > LONG_TABLE and column not in PROSE and not column.endswith(IDENTIFIERS):
            # The column has few values, and looking one up is quicker than matching it.
            matching = table.select(field.unique().cast(pl.String)).filter(condition)
            condition = field.is_in(matching[column].implode())
    return condition.fill_null(False)


def number_matches(test: Test, field: pl.Expr, value: str) -> pl.Expr:
    """Compare a field with a number, or with a range such as `3..6` or `7..`."""
    low, dots, high = value.partition("..")
    try:
        if dots and test.operator in EQUALITY:
            return field.is_between(float(low or "-inf"), float(high or "inf"))
        return COMPARISONS[test.operator](field, float(value))
    except ValueError:
        cause = f"{test.field} takes a number or a range such as 3..6, not {value!r}"
        raise QueryError(cause) from None


def text_matches(test: Test, field: pl.Expr, value: str) -> pl.Expr:
    """Compare a field with one of a test's alternatives."""
    if test.form == Form.PATTERN:
        check_pattern(value)
        return field.str.contains(value)
    if test.field.endswith(LISTS):
        return field.str.split("|").list.eval(value_matches(test, pl.element(), value)).list.any()
    return value_matches(test, field, value)


def value_matches(test: Test, field: pl.Expr, value: str) -> pl.Expr:
    """Compare a single value: exactly for `=`, and more loosely for `:`."""
    if test.operator == "=":
        return field == value
    pieces = value.split("*") if test.form == Form.BARE else [value]
    pattern = ".*".join(map(pl.escape_regex, pieces))
    if test.field in PROSE:
        return field.str.contains(f"(?i){pattern}")
    if test.field.endswith("feats"):  # one feature of several, and one value of several
        name, equals, wanted = pattern.partition("=")
        feature_value = f"([^|]*,)?{wanted}([,|].*)?" if equals else ".*"
        pattern = f"(.*\\|)?{name}={feature_value}"
    elif test.field.endswith("label"):  # with any subtype
        pattern += "(:.*)?"
    return field.str.contains(f"(?i)^{pattern}$")


def check_pattern(pattern: str) -> None:
    """Raise QueryError unless Polars accepts a regular expression."""
    try:
        pl.Series([""]).str.contains(pattern)
    except pl.exceptions.PolarsError as error:
        causes = re.findall(r"error: (.+)", str(error))
        cause = causes[-1] if causes else "it is too large"
        raise QueryError(f"/{pattern}/ is not a regular expression: {cause}") from None
