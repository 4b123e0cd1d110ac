"""Compiles a query into a Polars expression over a table, such as that of errors or of words."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import NamedTuple

import polars as pl

from misparse.core.analysis.query.grammar import (
    Form,
    Junction,
    Not,
    Query,
    QueryError,
    Test,
    literal,
    parse,
    tests_in,
)
from misparse.core.analysis.query.text_search import TextSearch
from misparse.core.analysis.query.values import PROSE, alternatives, holds
from misparse.core.analysis.query.verdict_fields import VERDICT_FIELDS, VERDICT_VALUES, has_verdict
from misparse.core.analysis.tables.builder import is_text
from misparse.core.model.items import Side
from misparse.core.model.tree import Node
from misparse.core.support.text import did_you_mean
lazy from misparse.core.analysis.query.tgrep import matcher

TGREP: dict[str, Side] = {"tgrep": "gold", "gold.tgrep": "gold", "system.tgrep": "system"}
ITEM_FIELDS = ["label", "confused_with", "status", "word", "tag", "feats", "unseen"]
ITEM_FIELDS += ["distance", "direction", "depth", "construction", "predicate"]
# A term that is being typed: perhaps a field, an operator and some whole values, and then the rest.
UNFINISHED_TERM = re.compile(r"(?:(?P<field>[A-Za-z][\w.]*)(?:[:=]|!=)(?:[^\s,]*,)*)?(?P<rest>.*)")


class SentenceTree(NamedTuple):
    """One side's analysis of a sentence as a tree, with the words under its leaves."""

    root: Node
    words: list[str]


@dataclass
class Searchable:
    """A table that can be queried, with what else its queries can look into."""

    rows: pl.DataFrame
    sentences: pl.DataFrame | None  # for searching the text
    tree: Callable[[int, Side], SentenceTree] | None  # gives a sentence's tree, for tgrep
    items: Callable[[], pl.DataFrame] | None = None  # gives the items that errors own
    closed: dict[str, list[str]] = field(default_factory=dict)  # fields with a fixed set of values
    marks: Callable[[], pl.DataFrame] | None = None  # gives the verdicts on the rows

    def fields(self) -> list[str]:
        """Return the fields that a query can name."""
        names = [name for name, dtype in self.rows.schema.items() if not dtype.is_nested()]
        if self.marks:
            names += VERDICT_FIELDS
        if self.items:  # the rows are errors, so there is a system too
            names += TGREP
            names += [f"item.{name}" for name in ITEM_FIELDS]
        elif self.tree:
            names.append("tgrep")
        return names

    def values(self, name: str) -> list[str]:
        """Return the values that are worth suggesting for a field, the commonest first."""
        if self.marks and name in VERDICT_VALUES:
            return VERDICT_VALUES[name]
        if name not in self.rows.columns or name in PROSE or name == "id":
            return []
        column = self.rows[name].drop_nulls()
        if column.dtype == pl.Boolean:
            return ["yes", "no"]
        if not is_text(column.dtype):
            return []
        if name.endswith("feats"):
            column = column.cast(pl.String).str.split("|").explode()
        found = column.value_counts(name="n").sort("n", name, descending=[True, False])[name]
        return list(dict.fromkeys([*found, *self.closed.get(name, ())]))

    def complete(self, typed: str) -> list[str]:
        """Return each way to finish the field or value at the end of a query, as a whole query."""
        last_term = UNFINISHED_TERM.fullmatch(re.split(r'[\s()"]', typed)[-1])
        is_inside_quotes = typed.count('"') % 2 == 1
        if not last_term or is_inside_quotes:
            return []
        name, begun = last_term["field"], last_term["rest"]
        if not name:
            options = [f"{name}:" for name in self.fields()]
            begun = begun.lstrip("-")
        elif name.endswith("feats"):
            options = self.values(name)
        else:
            options = [literal(value) for value in self.values(name)]
        stem = typed.removesuffix(begun)
        return [stem + option for option in options if option.lower().startswith(begun.lower())]

    def condition(self, text: str, hints: bool = True) -> tuple[pl.Expr, list[str]]:
        """Return a query as an expression, and hints about values that occur nowhere."""
        compiler = Compiler(self, hints)
        return compiler.compile(parse(text), self.rows), compiler.hints

    def where(self, text: str) -> tuple[pl.DataFrame, list[str]]:
        """Return the rows that a query selects, and hints about values that occur nowhere."""
        condition, hints = self.condition(text)
        return self.rows.filter(condition), hints

    def values_not_in_gold(self, text: str) -> list[str]:
        """Return a hint for each genre, document, id or file in a query that no sentence has."""
        assert self.sentences is not None
        compiler = Compiler(Searchable(self.sentences, None, None), wants_hints=True)
        for test in tests_in(parse(text)):
            if test.field in ("genre", "doc", "sent_id", "file"):
                compiler.compile(test, self.sentences)
        return compiler.hints


class Compiler:
    """Compiles one query for one table, and gathers its hints."""

    def __init__(self, table: Searchable, wants_hints: bool) -> None:
        self.table = table
        self.wants_hints = wants_hints
        self.hints: list[str] = []
        # A query may have hundreds of terms, which all ask for these.
        self._values = cache(table.values)
        self._verdicts = cache(table.marks) if table.marks else None

    def compile(self, query: Query, rows: pl.DataFrame) -> pl.Expr:
        """Return an expression for a query. It need be right only for `rows`, which saves work."""
        if isinstance(query, Not):
            return ~self.compile(query.term, rows)
        if isinstance(query, Test):
            return self._test(query, rows)
        return self._junction(query, rows)

    def _junction(self, query: Junction, rows: pl.DataFrame) -> pl.Expr:
        terms = list(dict.fromkeys(query.terms))
        conditions = []
        if query.needs_all:  # tests on items that are joined by `and` are about one item
            on_items = [term for term in terms if isinstance(term, Test) and is_on_item(term)]
            terms = [term for term in terms if term not in on_items]
            conditions.append(self._owns_item(on_items) if on_items else pl.lit(True))
        conditions += [self.compile(term, rows) for term in terms if not is_slow(term)]
        applied = 0
        for term in filter(is_slow, terms):
            # A slow test looks only at the rows that the terms before it have left undecided.
            for condition in conditions[applied:]:
                rows = rows.filter(condition if query.needs_all else ~condition)
            applied = len(conditions)
            conditions.append(self.compile(term, rows))
        return pl.all_horizontal(conditions) if query.needs_all else pl.any_horizontal(conditions)

    def _test(self, test: Test, rows: pl.DataFrame) -> pl.Expr:
        if test.field == "search":
            return in_sentences(self._text_search.find(test.value, rows["sentence"]))
        if is_on_item(test):
            return self._owns_item([test])
        self._check_field(test.field)
        if self._verdicts and test.field in VERDICT_FIELDS:
            return has_verdict(test, self._verdicts())
        if self.table.tree and test.field in TGREP:
            matches, side = matcher(test.value), TGREP[test.field]
            numbers = rows["sentence"].drop_nulls().unique()
            found = in_sentences([n for n in numbers if matches(self.table.tree(n, side))])
            return ~found if test.operator == "!=" else found
        condition = holds(test, test.field, self.table.rows)
        is_word = is_text(self.table.rows.schema[test.field]) and test.form != Form.PATTERN
        if self.wants_hints and is_word:
            self._check_values(test)
        return condition

    def _owns_item(self, tests: list[Test]) -> pl.Expr:
        """Return whether each error owns one item for which all the tests hold."""
        for test in tests:
            self._check_field(test.field)
        assert self.table.items
        items = self.table.items().drop_nulls("error")
        conditions = [holds(test, test.field.removeprefix("item."), items) for test in tests]
        return pl.col("id").is_in(items.filter(conditions)["error"].implode())

    @cached_property
    def _text_search(self) -> TextSearch:
        if self.table.sentences is None:
            raise QueryError("searching the text needs the gold file")
        return TextSearch(self.table.sentences)

    def _check_field(self, name: str) -> None:
        """Raise QueryError unless the table has a field."""
        fields = self.table.fields()
        if name.endswith(("unseen", "train.tag")) and "unseen" not in fields:
            raise QueryError(f"{name} needs the training data: give it with --train")
        if name == "blame" and name not in fields:
            raise QueryError("blame needs the converted gold: give it with --oracle")
        if name not in fields:
            raise QueryError(f"there is no field {name}{did_you_mean(name, fields)}")

    def _check_values(self, test: Test) -> None:
        """Refuse a value that a field cannot have, and give a hint for one that no row has."""
        name, rows = test.field, self.table.rows
        fixed = self.table.closed.get(name)
        known = pl.DataFrame({name: fixed}) if fixed else rows.select(pl.col(name).unique())
        for value in alternatives(test):
            if value in rows.columns:  # two fields are compared
                continue
            single = replace(test, operator=test.operator.removeprefix("!"), value=value)
            if known.select(holds(single, name, known).any()).item():
                continue
            advice = did_you_mean(value, fixed or self._values(name))
            if fixed:
                raise QueryError(f"there is no {name} {value}{advice}")
            self.hints.append(f"nothing has the {name} {value}{advice}")


def in_sentences(numbers: list[int] | pl.Series) -> pl.Expr:
    """Return whether each row is in one of some sentences."""
    return pl.col("sentence").is_in(pl.Series(numbers, dtype=pl.Int32).implode()).fill_null(False)


def is_on_item(test: Test) -> bool:
    return test.field.startswith("item.")


def is_slow(query: Query) -> bool:
    """Return whether a query has a test that must look at sentences one by one."""
    return any(test.field == "search" or test.field in TGREP for test in tests_in(query))
