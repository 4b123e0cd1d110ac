"""What one `field:value` test means, as a Polars expression."""

import operator
import re
from collections.abc import Callable

import polars as pl

from misparse.core.analysis.query.grammar import QueryError, Test

COMPARISONS: dict[str, Callable[[pl.Expr, pl.Expr | float], pl.Expr]] = {
    ":": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
TRUTH = {"yes": True, "true": True, "no": False, "false": False}
LISTS = (
    "train.tag",
    "child.label",
    "repeated",
    "supertags",
)  # several values with | between, of which one must match
MANY = 50_000  # rows
OPEN = ("id", "error")  # fields with a value to each row
PROSE = ("text", "explanation", "sentence.text", "note", "correction")


def alternatives(test: Test) -> list[str]:
    """The values of a list such as `NOUN,PROPN`."""
    values = test.value.split(",")
    return list(dict.fromkeys(values)) if test.form == "bare" and all(values) else [test.value]


def holds(test: Test, column: str, frame: pl.DataFrame) -> pl.Expr:
    """Never null, so that negation picks just the other rows."""
    if test.operator == "!=":
        return ~holds(Test(test.field, "=", test.value, test.form), column, frame)
    field, kind = pl.col(column), frame.schema[column]
    if test.form == "bare" and "." in test.value and test.value in frame.columns:
        if frame.schema[test.value] != kind:
            raise QueryError(f"{test.field} and {test.value} cannot be compared")
        return COMPARISONS[test.operator](field, pl.col(test.value)).fill_null(False)
    if kind.is_numeric():
        options = [number(test, field, value) for value in alternatives(test)]
    elif test.operator not in ":=":
        raise QueryError(f"{test.field} is not a number, so it cannot take {test.operator}")
    elif kind == pl.Boolean:
        if test.value.lower() not in TRUTH:
            raise QueryError(f"{test.field} is either yes or no")
        options = [field == TRUTH[test.value.lower()]]
    else:
        options = [text(test, field.cast(pl.String), value) for value in alternatives(test)]
        if frame.height > MANY and column not in PROSE and not test.field.endswith(OPEN):
            # A long table has few values, and looking one up is quicker than matching it.
            matching = frame.select(field.unique()).filter(pl.any_horizontal(options))
            options = [field.is_in(matching[column].implode())]
    return pl.any_horizontal(options).fill_null(False)


def number(test: Test, field: pl.Expr, value: str) -> pl.Expr:
    try:
        low, dots, high = value.partition("..")
        if dots and test.operator in ":=":
            return field.is_between(float(low or "-inf"), float(high or "inf"))
        return COMPARISONS[test.operator](field, float(value))
    except ValueError:
        raise QueryError(
            f"{test.field} takes a number or a range such as 3..6, not {value!r}"
        ) from None


def text(test: Test, field: pl.Expr, value: str) -> pl.Expr:
    if test.form == "pattern":
        try:
            pl.Series([""]).str.contains(value)
        except pl.exceptions.PolarsError as error:
            cause = re.findall(r"error: (.+)", str(error))[-1:] or ["it is too large"]
            raise QueryError(f"/{value}/ is not a regular expression: {cause[0]}") from None
        return field.str.contains(value)
    if test.field.endswith(LISTS):
        one = text(
            Test("label" if test.field.endswith("label") else "", test.operator, value, test.form),
            pl.element(),
            value,
        )
        return field.str.split("|").list.eval(one).list.any()
    if test.operator == "=":
        return field == value
    pieces = value.split("*") if test.form == "bare" else [value]
    pattern = ".*".join(map(pl.escape_regex, pieces))
    if test.field.endswith("feats"):  # one feature of several, and one value of several
        name, equals, wanted = pattern.partition("=")
        pattern = f"(.*\\|)?{name}=" + (f"([^|]*,)?{wanted}([,|].*)?" if equals else ".*")
    elif test.field.endswith("label"):
        pattern += "(:.*)?"
    return field.str.contains(f"(?i){pattern}" if test.field in PROSE else f"(?i)^{pattern}$")
