"""The user's own error classes: named queries in a TOML file."""

import re

import polars as pl

from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.query.grammar import QueryError
from misparse.core.support.notes import InputError, Note
from misparse.core.support.toml import line_of_key, read_toml


class UserClasses:
    """The table [classes] of a file, in which each name stands for a query."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.queries: dict[str, str] = {}
        table = read_toml(path).get("classes")
        if not isinstance(table, dict):
            raise InputError(Note(path, 1, 'expected a table [classes] of name = "query"'))
        for name, query in table.items():
            if not isinstance(query, str) or not re.fullmatch(r"\w[\w-]*", name):
                raise self._fault(name, "a class has a one-word name, and its query in quotes")
            self.queries[name] = query

    def column(self, errors: Searchable) -> pl.Expr:
        """Return each error's class: the first whose query it matches, or else its built-in one."""
        # The list is flat because Polars overflows its stack on thousands of nested alternatives.
        matches = []
        for name, query in self.queries.items():
            try:
                condition, _ = errors.condition(query)
            except QueryError as error:
                raise self._fault(name, str(error)) from None
            matches.append(pl.when(condition).then(pl.lit(name, pl.Categorical)))
        return pl.coalesce(*matches, "class").alias("class")

    def _fault(self, name: str, cause: str) -> InputError:
        return InputError(Note(self.path, line_of_key(self.path, name), f"{name}: {cause}"))
