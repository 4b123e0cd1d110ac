"""The query language's syntax. A query is parsed into these records, and never run as code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken

from misparse.core.support.notes import MisparseError

LONGEST = 2000  # characters in a query
DEEPEST = 40  # levels of brackets and negations

GRAMMAR = r"""
?start: all (_OR all)* -> any
?all: term (_AND? term)* -> all
?term: _NOT term -> negation
     | "(" start ")"
     | TEST (PATTERN | STRING | VALUE) -> test
     | (STRING | WORD) -> search

TEST.3: /[A-Za-z][\w.\[\]]*\s*(<=|>=|!=|[:=<>])/
_OR.2: /or(?![^\s("])/i
_AND.2: /and(?![^\s("])/i
_NOT.2: /not(?![^\s("])|-/i
PATTERN.2: /\/(\\.|[^\/\\])+\/i?(?![^\s)])/
STRING.2: /"(\\.|[^"\\])*"/
VALUE: /[^\s()"]+/
WORD: /[^\s()"]+/
%ignore /\s+/
"""


class QueryError(MisparseError):
    """A query that cannot be understood."""


class Form(StrEnum):
    """How a value is written."""

    BARE = "bare"  # `,` separates alternatives, and `*` stands for anything
    QUOTED = "quoted"
    PATTERN = "pattern"  # a regular expression between slashes


@dataclass(frozen=True)
class Test:
    """A comparison such as `len>25`. Words with no field are a test of the field `search`."""

    field: str
    operator: str
    value: str
    form: Form = Form.BARE


@dataclass(frozen=True)
class Not:
    term: Query


@dataclass(frozen=True)
class Junction:
    """Terms joined by `and`, so that all must hold, or by `or`."""

    needs_all: bool
    terms: tuple[Query, ...]


Query = Test | Not | Junction


class Builder(Transformer[Token, Query]):
    """Makes the records. Lark calls the method that a rule of the grammar names after `->`."""

    def any(self, terms: list[Query]) -> Query:
        return Junction(False, tuple(terms)) if len(terms) > 1 else terms[0]

    def all(self, terms: list[Query]) -> Query:
        return Junction(True, tuple(terms)) if len(terms) > 1 else terms[0]

    def negation(self, terms: list[Query]) -> Query:
        return Not(terms[0])

    def search(self, tokens: list[Token]) -> Query:
        return Test("search", ":", unquoted(tokens[0]), Form.QUOTED)

    def test(self, tokens: list[Token]) -> Query:
        field_and_operator, value = tokens
        before_operator = field_and_operator.rstrip("<>=!:")
        field = before_operator.strip()
        operator = field_and_operator.removeprefix(before_operator)
        if value.type == "PATTERN":
            pattern, _, flags = value.removeprefix("/").rpartition("/")
            if flags:
                pattern = f"(?{flags}){pattern}"
            return Test(field, operator, pattern, Form.PATTERN)
        form = Form.QUOTED if value.type == "STRING" else Form.BARE
        return Test(field, operator, unquoted(value), form)


def unquoted(token: Token) -> str:
    """Return a value without its quotes and backslashes, if it is quoted."""
    return re.sub(r'\\(["\\])', r"\1", token[1:-1]) if token.type == "STRING" else str(token)


def literal(value: str) -> str:
    """Return a value as a query must write it to mean just that value."""
    if re.fullmatch(r"[\w:$-]+", value):
        return value
    return '"' + re.sub(r'["\\]', r"\\\g<0>", value) + '"'


@cache
def parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", transformer=Builder())


def parse(text: str) -> Query:
    """Parse a query, or raise QueryError. An empty query selects everything."""
    if not text.strip():
        return Junction(True, ())
    if len(text) > LONGEST:
        raise QueryError(f"a query may have at most {LONGEST:,} characters")
    try:
        query = parser().parse(text)
    except UnexpectedInput as error:
        raise QueryError(explain_fault(text, error)) from None
    assert isinstance(query, Query)
    level: list[Query] = [query]
    for _ in range(DEEPEST):
        level = [inner for term in level for inner in parts(term)]
    if level:
        raise QueryError(f"a query may be nested at most {DEEPEST} deep")
    return query


def explain_fault(text: str, error: UnexpectedInput) -> str:
    """Return why a query cannot be parsed, in the user's terms."""
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        if text.count("(") > text.count(")"):
            return "the query lacks a closing bracket at its end"
        return "the query lacks a value or a term at its end"
    place = error.pos_in_stream or 0
    if text.startswith('"', place):
        return f"the quote at character {place + 1} is not closed"
    return f"cannot read the query from {text[place : place + 20]!r} on"


def parts(query: Query) -> tuple[Query, ...]:
    """Return the terms directly inside a query."""
    if isinstance(query, Junction):
        return query.terms
    return (query.term,) if isinstance(query, Not) else ()


def tests_in(query: Query) -> Iterator[Test]:
    """Yield every test in a query, however deep."""
    if isinstance(query, Test):
        yield query
    for part in parts(query):
        yield from tests_in(part)
