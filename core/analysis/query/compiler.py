"""Compiles a query into a Polars expression over a table of errors or of sentences."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import polars as pl
from rapidfuzz import fuzz, process

from misparse.core.analysis.query.grammar import Not, Query, QueryError, Test, literal, parse, parts
from misparse.core.analysis.query.values import PROSE, TRUTH, alternatives, holds
from misparse.core.model.items import Side
from misparse.core.model.sentence import Sentence
from misparse.core.model.verdicts import VERDICTS
from misparse.core.support.text import did_you_mean
lazy from misparse.core.analysis.query.tgrep import matcher

TGREP: dict[str, Side] = {"tgrep": "gold", "gold.tgrep": "gold", "system.tgrep": "system"}
ITEM_FIELDS = ["label", "confused_with", "status", "word", "tag", "feats", "unseen"]
ITEM_FIELDS += ["distance", "direction", "depth", "construction", "predicate"]
MARK_FIELDS = ["verdict", "reviewer", "note", "corrected"]
FUZZINESS = 85  # out of 100: about one slip in seven characters
SHORTEST_FUZZY = 4  # characters; in a shorter phrase, any slip is too much
TYPING = re.compile(r"(?:([A-Za-z][\w.]*)(?:[:=]|!=)(?:[^\s,]*,)*)?(.*)")


@dataclass
class Searchable:
    """A table, with what else its queries can look into."""

    rows: pl.DataFrame
    sentences: pl.DataFrame | None
    tree: Callable[[int, Side], Sentence] | None
    items: Callable[[], pl.DataFrame] | None = None
    closed: dict[str, list[str]] = field(default_factory=dict)  # fields with a fixed set of values
    marks: Callable[[], pl.DataFrame] | None = None  # verdicts, by a column that `rows` has too

    def fields(self) -> list[str]:
        names = [name for name, kind in self.rows.schema.items() if not kind.is_nested()]
        names += MARK_FIELDS if self.marks else []
        if not self.items:
            return [*names, *["tgrep"] * bool(self.tree)]
        return [*names, *TGREP, *(f"item.{name}" for name in ITEM_FIELDS)]

    def values(self, name: str) -> list[str]:
        """A field's values, the commonest first."""
        if self.marks and name in ("verdict", "corrected"):
            return [*VERDICTS, "any", "none"] if name == "verdict" else ["yes", "no"]
        if name not in self.rows.columns or name in (*PROSE, "id"):
            return []
        column = self.rows[name].drop_nulls()
        if column.dtype != pl.String:
            return list(TRUTH)[::2] if column.dtype == pl.Boolean else []
        if name.endswith("feats"):
            column = column.str.split("|").explode()
        found = column.value_counts(name="n").sort("n", name, descending=[True, False])[name]
        return list(dict.fromkeys([*found, *self.closed.get(name, ())]))

    def complete(self, typed: str) -> list[str]:
        """The ways to finish the field or value at the end of a query, each as the whole query."""
        ending = TYPING.fullmatch(re.split(r'[\s()"]', typed)[-1])
        if not ending or typed.count('"') % 2:
            return []
        name, begun = ending[1], ending[2]
        if name:
            options = [v if name.endswith("feats") else literal(v) for v in self.values(name)]
        else:
            options, begun = [f"{name}:" for name in self.fields()], begun.lstrip("-")
        stem = typed[: len(typed) - len(begun)]
        return [stem + option for option in options if option.lower().startswith(begun.lower())]

    def condition(self, text: str, hints: bool = True) -> tuple[pl.Expr, list[str]]:
        """The expression, and hints about values that occur nowhere."""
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
    def __init__(self, table: Searchable, wants_hints: bool) -> None:
        self.table, self.wants_hints = table, wants_hints
        self.hints: list[str] = []
        # A query may have hundreds of terms, which all ask for these.
        self._values = cache(table.values)
        self._marks = cache(table.marks) if table.marks else None

    def compile(self, query: Query, rows: pl.DataFrame) -> pl.Expr:
        """The expression need be right only for `rows`, which spares the slow tests some work."""
        if isinstance(query, Not):
            return ~self.compile(query.term, rows)
        if isinstance(query, Test):
            return self._test(query, rows)
        terms = list(dict.fromkeys(query.terms))
        conditions = []
        if query.needs_all:
            on_items = [term for term in terms if isinstance(term, Test) and is_on_item(term)]
            terms = [term for term in terms if term not in on_items]
            conditions.append(self._owns(on_items) if on_items else pl.lit(True))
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
            return in_sentences(self._search(test.value, rows))
        if is_on_item(test):
            return self._owns([test])
        self._check_field(test.field)
        if self._marks and test.field in MARK_FIELDS:
            return self._marked(test, self._marks())
        if test.field in TGREP and (tree := self.table.tree):
            matches, side = matcher(test.value), TGREP[test.field]
            numbers = rows["sentence"].drop_nulls().unique()
            found = in_sentences([n for n in numbers if matches(tree(n, side))])
            return ~found if test.operator == "!=" else found
        condition = holds(test, test.field, self.table.rows)
        if (
            self.table.rows.schema[test.field] == pl.String
            and test.form != "pattern"
            and self.wants_hints
        ):
            self._check_values(test)
        return condition

    def _check_field(self, name: str) -> None:
        fields = self.table.fields()
        if name.endswith(("unseen", "train.tag")) and "unseen" not in fields:
            raise QueryError(f"{name} needs the training data: give it with --train")
        if name == "blame" and name not in fields:
            raise QueryError("blame needs the converted gold: give it with --oracle")
        if name not in fields:
            raise QueryError(f"there is no field {name}{did_you_mean(name, fields)}")

    def _check_values(self, test: Test) -> None:
        """A typo is refused where the values are fixed, and elsewhere earns a hint."""
        name, rows = test.field, self.table.rows
        closed = self.table.closed.get(name)
        among = pl.DataFrame({name: closed}) if closed else rows.select(pl.col(name).unique())
        for value in alternatives(test):
            if value in rows.columns:
                continue
            one = Test(name, test.operator.lstrip("!"), value, test.form)
            if not among.select(holds(one, name, among).any()).item():
                advice = did_you_mean(value, closed or self._values(name))
                if closed:
                    raise QueryError(f"there is no {name} {value}{advice}")
                self.hints.append(f"nothing has the {name} {value}{advice}")

    def _owns(self, tests: list[Test]) -> pl.Expr:
        """Errors that own one item for which all the tests hold."""
        for test in tests:
            self._check_field(test.field)
        assert self.table.items
        items = self.table.items().drop_nulls("error")
        conditions = [holds(test, test.field.removeprefix("item."), items) for test in tests]
        return pl.col("id").is_in(items.filter(conditions)["error"].implode())

    def _marked(self, test: Test, marks: pl.DataFrame) -> pl.Expr:
        """Rows that have some verdict, by any reviewer, for which the test holds."""
        key = marks.columns[0]

        def among(chosen: pl.DataFrame) -> pl.Expr:
            return pl.col(key).is_in(chosen[key].implode())

        wanted = replace(test, operator="=") if test.operator == "!=" else test
        if test.field == "corrected" and TRUTH.get(test.value.lower()) is False:
            found = ~among(marks.filter("corrected"))
        else:
            found = among(marks.filter(holds(wanted, test.field, marks)))
        for value in (
            alternatives(test) if test.field == "verdict" and test.form != "pattern" else ()
        ):
            if value.lower() in ("any", "none"):
                found |= among(marks) if value.lower() == "any" else ~among(marks)
            elif value.lower() not in VERDICTS and "*" not in value:
                raise QueryError(f"there is no verdict {value}{did_you_mean(value, VERDICTS)}")
        return found if wanted is test else ~found

    @cached_property
    def _texts(self) -> pl.DataFrame:
        if self.table.sentences is None:
            raise QueryError("searching the text needs the gold file")
        text = pl.col("sentence.text")
        return self.table.sentences.select(
            "sentence", text=text.str.to_lowercase(), length=text.str.len_chars()
        )

    @cached_property
    def _unspaced_texts(self) -> pl.DataFrame:
        return self._texts.with_columns(pl.col("text").str.replace_all(" ", "", literal=True))

    def _search(self, phrase: str, rows: pl.DataFrame) -> pl.Series:
        # So that Chinese is found however it is segmented.
        texts = self._texts if phrase.isascii() else self._unspaced_texts
        candidates = texts.filter(
            pl.col("sentence").is_in(rows["sentence"].unique().implode()),
            # Or else a sentence would match for being a part of the phrase.
            pl.col("length") * 100 >= len(phrase) * FUZZINESS,
        )
        phrase = phrase.lower() if phrase.isascii() else phrase.lower().replace(" ", "")
        if 0 < len(phrase) < SHORTEST_FUZZY:
            return candidates.filter(pl.col("text").str.contains(phrase, literal=True))["sentence"]
        found = process.extract(
            phrase,
            candidates["text"].to_list(),
            scorer=fuzz.partial_ratio,
            score_cutoff=FUZZINESS,
            limit=None,
        )
        return candidates["sentence"].gather([index for _, _, index in found])


def in_sentences(numbers: list[int] | pl.Series) -> pl.Expr:
    return pl.col("sentence").is_in(pl.Series(numbers, dtype=pl.Int32).implode()).fill_null(False)


def is_on_item(test: Test) -> bool:
    return test.field.startswith("item.")


def is_slow(query: Query) -> bool:
    return any(test.field == "search" or test.field in TGREP for test in tests_in(query))


def tests_in(query: Query) -> Iterator[Test]:
    if isinstance(query, Test):
        yield query
    for part in parts(query):
        yield from tests_in(part)
