"""Compiles a query into a Polars expression over a table of errors or of sentences."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

import polars as pl
from rapidfuzz import fuzz, process

from misparse.core.index.grammar import Not, Query, QueryError, Test, literal, parse, parts
from misparse.core.index.values import PROSE, TRUTH, alternatives, holds
from misparse.core.model import Sentence, Side
from misparse.core.review import VERDICTS
from misparse.core.text import did_you_mean

TGREP: dict[str, Side] = {"tgrep": "gold", "gold.tgrep": "gold", "system.tgrep": "system"}
ITEM_FIELDS = ["label", "confused_with", "status", "word", "tag", "feats", "unseen"]
ITEM_FIELDS += ["distance", "direction", "depth", "construction", "predicate"]
MARK_FIELDS = ["verdict", "reviewer", "note", "corrected"]
FUZZINESS = 85  # out of 100: about one slip in seven characters
TYPING = re.compile(r"(?:([A-Za-z][\w.]*)(?:[:=]|!=)(?:[^\s,]*,)*)?([^\s()\"]*)$")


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
        ending = TYPING.search(typed)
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


class Compiler:
    def __init__(self, table: Searchable, wants_hints: bool) -> None:
        self.table, self.wants_hints = table, wants_hints
        self.hints: list[str] = []

    def compile(self, query: Query, rows: pl.DataFrame) -> pl.Expr:
        """The expression need be right only for `rows`, which spares the slow tests some work."""
        if isinstance(query, Not):
            return ~self.compile(query.term, rows)
        if isinstance(query, Test):
            return self._test(query, rows)
        if not query.needs_all:
            return pl.any_horizontal(self.compile(term, rows) for term in query.terms)
        on_items = [term for term in query.terms if isinstance(term, Test) and is_on_item(term)]
        condition = self._owns(on_items) if on_items else pl.lit(True)
        for term in sorted((t for t in query.terms if t not in on_items), key=is_slow):
            condition &= self.compile(term, rows.filter(condition) if is_slow(term) else rows)
        return condition

    def _test(self, test: Test, rows: pl.DataFrame) -> pl.Expr:
        if test.field == "search":
            return in_sentences(self._search(test.value, rows))
        if is_on_item(test):
            return self._owns([test])
        self._check_field(test.field)
        if self.table.marks and test.field in MARK_FIELDS:
            return self._marked(test, self.table.marks())
        if test.field in TGREP and (tree := self.table.tree):
            from misparse.core.index.tgrep import matcher  # NLTK is slow to import

            matches, side = matcher(test.value), TGREP[test.field]
            numbers = rows["sentence"].drop_nulls().unique()
            found = in_sentences(n for n in numbers if matches(tree(n, side)))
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
        among = pl.DataFrame({name: closed}) if closed else rows
        for value in alternatives(test):
            if value in rows.columns:
                continue
            one = Test(name, test.operator.lstrip("!"), value, test.form)
            if not among.select(holds(one, name, among).any()).item():
                advice = did_you_mean(value, closed or self.table.values(name))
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

    def _search(self, phrase: str, rows: pl.DataFrame) -> Iterable[int]:
        if self.table.sentences is None:
            raise QueryError("searching the text needs the gold file")
        candidates = self.table.sentences.filter(
            pl.col("sentence").is_in(rows["sentence"].unique().implode()),
            # Or else a sentence would match for being a part of the phrase.
            pl.col("sentence.text").str.len_chars() * 100 >= len(phrase) * FUZZINESS,
        )
        texts = candidates["sentence.text"].str.to_lowercase()
        if not phrase.isascii():  # so that Chinese is found however it is segmented
            texts, phrase = texts.str.replace_all(" ", ""), phrase.replace(" ", "")
        found = process.extract(
            phrase.lower(),
            texts.to_list(),
            scorer=fuzz.partial_ratio,
            score_cutoff=FUZZINESS,
            limit=None,
        )
        return candidates["sentence"].gather([index for _, _, index in found])


def in_sentences(numbers: Iterable[int]) -> pl.Expr:
    return pl.col("sentence").is_in(list(numbers)).fill_null(False)


def is_on_item(test: Test) -> bool:
    return test.field.startswith("item.")


def is_slow(query: Query) -> bool:
    if isinstance(query, Test):
        return query.field == "search" or query.field in TGREP
    return any(map(is_slow, parts(query)))
