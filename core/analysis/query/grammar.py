"""The query language's syntax. A query is parsed into these records, and never run as code."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from lark import Lark, Token, Transformer, UnexpectedInput

from misparse.core.support.notes import MisparseError

LONGEST = 2000  # characters
DEEPEST = 40  # brackets and negations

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


@dataclass(frozen=True)
class Test:
    field: str
    operator: str
    value: str
    form: Literal["bare", "quoted", "pattern"] = "bare"


@dataclass(frozen=True)
class Not:
    term: Query


@dataclass(frozen=True)
class Junction:
    needs_all: bool
    terms: tuple[Query, ...]


Query = Test | Not | Junction


class Builder(Transformer[Token, Query]):
    def any(self, terms: list[Query]) -> Query:
        return Junction(False, tuple(terms)) if terms[1:] else terms[0]

    def all(self, terms: list[Query]) -> Query:
        return Junction(True, tuple(terms)) if terms[1:] else terms[0]

    def negation(self, terms: list[Query]) -> Query:
        return Not(terms[0])

    def search(self, tokens: list[Token]) -> Query:
        return Test("search", ":", unquoted(tokens[0]), "quoted")

    def test(self, tokens: list[Token]) -> Query:
        name, value = tokens
        field = name.rstrip("<>=!:")
        field, operator = field.strip(), name[len(field) :]
        if value.type == "PATTERN":
            pattern, _, flags = value[1:].rpartition("/")
            return Test(field, operator, f"(?{flags}){pattern}" if flags else pattern, "pattern")
        return Test(
            field, operator, unquoted(value), "quoted" if value.type == "STRING" else "bare"
        )


def unquoted(token: Token) -> str:
    return re.sub(r'\\(["\\])', r"\1", token[1:-1]) if token.type == "STRING" else str(token)


def literal(value: str) -> str:
    """A value as a query must write it to mean just that."""
    if re.fullmatch(r"[\w:$-]+", value):
        return value
    return '"' + re.sub(r'["\\]', r"\\\g<0>", value) + '"'


@cache
def parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", transformer=Builder())


def parse(text: str) -> Query:
    """An empty query selects everything."""
    if not text.strip():
        return Junction(True, ())
    if len(text) > LONGEST:
        raise QueryError(f"a query may have at most {LONGEST:,} characters")
    try:
        query = parser().parse(text)
    except UnexpectedInput as error:
        place = error.pos_in_stream or 0
        if getattr(getattr(error, "token", None), "type", None) == "$END":
            lacks = (
                "a closing bracket" if text.count("(") > text.count(")") else "a value or a term"
            )
            raise QueryError(f"the query lacks {lacks} at its end") from None
        if text[place : place + 1] == '"':
            raise QueryError(f"the quote at character {place + 1} is not closed") from None
        raise QueryError(f"cannot read the query from {text[place : place + 20]!r} on") from None
    assert isinstance(query, Query)
    level: list[Query] = [query]
    for _ in range(DEEPEST):
        level = [inner for term in level for inner in parts(term)]
    if level:
        raise QueryError(f"a query may be nested at most {DEEPEST} deep")
    return query


def parts(query: Query) -> tuple[Query, ...]:
    return (
        () if isinstance(query, Test) else (query.term,) if isinstance(query, Not) else query.terms
    )
