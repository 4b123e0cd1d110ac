"""Annotation rules: wherever one query holds of a word, another must."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.query.grammar import QueryError, Test, parse
from misparse.core.analysis.settings import Settings
from misparse.core.formalisms.constituency.prm import COLLINS
from misparse.core.formalisms.traits import TRAITS
from misparse.core.model.correction import NO_CHANGE, Correction
from misparse.core.model.facts import trimmed
from misparse.core.model.items import Span, Tag
from misparse.core.model.labels import WRAPPERS
from misparse.core.model.sentence import Sentence
from misparse.core.review.corrections import is_writable, reattach, relabel, retag
from misparse.core.review.rules.words import parents, training_tags, word_table
from misparse.core.schemes import Scheme
from misparse.core.support.notes import InputError, MisparseError, Note
from misparse.core.support.text import did_you_mean
from misparse.core.support.toml import line_of_key, read_toml

PACKS = ("biomedical", "roles", "ud")
VIOLATIONS = {
    "rule": pl.String,
    "sentence": pl.Int32,
    "position": pl.Int32,
    "word": pl.String,
    "has": pl.String,  # the tag or label that the rule is about
    "should": pl.String,  # what the rule names in its place, if it does
    "wins": pl.Boolean,  # whether no earlier rule names a value for the same thing
}


@dataclass(frozen=True)
class Rule:
    name: str
    when: str
    then: str
    about: str
    line: int
    field: str | None  # `then` as a field and a value, if it names one tag or label
    value: str | None


class Rulebook:
    def __init__(self, name: str, scheme: Scheme, format: str, settings: Settings) -> None:
        if name not in PACKS and not Path(name).is_file():
            advice = did_you_mean(name, PACKS)
            raise MisparseError(
                f"the rules {name!r} are neither a file nor one of {', '.join(PACKS)}{advice}"
            )
        self.path = str(Path(__file__).with_name(f"{name}.toml")) if name in PACKS else name
        self.scheme, self.format = scheme, format
        self.rules = {rule.name: rule for rule in self._read()}
        self.seen = training_tags(settings.training(), scheme) if settings.train else None

    @classmethod
    def for_treebank(cls, scheme: Scheme, format: str, settings: Settings) -> Rulebook | None:
        """The rules asked for; otherwise, for UD or for semantic roles, their own."""
        is_ud = scheme.name == "ud" and scheme.tag_layer == "upos" and format == "conllu"
        name = settings.rules or ("ud" if is_ud else "roles" if scheme.name == "propbank" else None)
        return cls(name, scheme, format, settings) if name else None

    @classmethod
    def for_corpus(cls, corpus: Corpus, settings: Settings) -> Rulebook | None:
        """Return the rules that were asked for, or else the formalism's own, if it has any."""
        return cls.for_treebank(corpus.scheme(settings.scheme), corpus.treebank.format, settings)

    def _read(self) -> Iterable[Rule]:
        tables = read_toml(self.path)
        if not tables:
            raise InputError(Note(self.path, 1, "expected a table [name] for each rule"))
        for name, table in tables.items():
            line = line_of_key(self.path, name)
            texts = isinstance(table, dict) and all(isinstance(v, str) for v in table.values())
            if not texts or not {"when", "then"} <= set(table) <= {"when", "then", "about"}:
                cause = "a rule has the queries `when` and `then`, and may have an `about`"
                raise InputError(Note(self.path, line, f"{name}: {cause}"))
            about = table.get("about", f"Where {table['when']}, {table['then']} must hold.")
            try:
                yield Rule(
                    name, table["when"], table["then"], about, line, *self._named(table["then"])
                )
            except QueryError as error:
                raise InputError(Note(self.path, line, f"{name}: {error}")) from None

    def _named(self, then: str) -> tuple[str | None, str | None]:
        test = parse(then)
        if not isinstance(test, Test) or test.operator not in ":=" or test.form == "pattern":
            return None, None
        layer = self.scheme.tag_layer
        field = {"tag": layer, "xpos": "xpos", layer: layer, "label": "label"}.get(test.field)
        several = test.form == "bare" and re.search(r".,.|\*|^(head|prev|next)\.", test.value)
        can_edit = self.format in TRAITS and TRAITS[self.format].edits
        if (
            not (field and can_edit and is_writable(Tag(test.value, 0, "xpos"), self.format))
            or several
        ):
            return None, None
        return field, test.value

    def check(self, sentences: Iterable[Sentence]) -> tuple[pl.DataFrame, dict[str, int]]:
        """The violations, rule by rule; and the number of words that each rule applies to."""
        words = word_table(sentences, self.scheme, self.seen)
        table = Searchable(words, None, None)
        found, applies = [], {}
        claimed: dict[str | None, pl.Expr] = {}
        for rule in self.rules.values():
            try:
                when, then = (
                    table.condition(query, hints=False)[0] for query in (rule.when, rule.then)
                )
            except QueryError as error:
                raise InputError(Note(self.path, rule.line, f"{rule.name}: {error}")) from None
            applies[rule.name] = words.filter(when).height
            earlier = claimed.get(rule.field, pl.lit(False))
            claimed[rule.field] = earlier | when
            about = rule.field or ("tag" if re.search("tag|pos|feats", rule.then) else "label")
            if (
                re.search("child.label|repeated|overlap", rule.then)
                and self.scheme.name == "propbank"
            ):
                about = "child.label"
            violations = words.filter(when, ~then).with_columns(
                rule=pl.lit(rule.name),
                has=pl.coalesce(about, "tag"),
                should=pl.lit(rule.value, pl.String),
                wins=~earlier & pl.lit(rule.field is not None),
            )
            found.append(violations.select(*VIOLATIONS))
        return pl.concat(found), applies

    def correction(self, name: str, sentence: Sentence, word: int) -> Correction:
        """What makes a word obey a rule, if the rule names a value."""
        field, value = self.rules[name].field, self.rules[name].value
        if not field or not value:
            return NO_CHANGE
        if field != "label":
            return retag(sentence, word, value, field)
        if sentence.heads:
            return reattach(sentence, word, label=value)
        phrase = parents(sentence)[word]
        if not phrase or phrase.label in WRAPPERS:
            return NO_CHANGE
        if COLLINS.deleted.issuperset(sentence.layer("xpos")[phrase.start : phrase.end]):
            return NO_CHANGE  # a bracket over nothing but punctuation is never scored
        new = trimmed(sentence, Span(value, phrase.start, phrase.end))
        inside = [node for node in phrase.preorder() if node.children and node is not phrase]
        below = sum(trimmed(sentence, node.span())[1:3] == new[1:3] for node in inside)
        return relabel(sentence, new, below)
