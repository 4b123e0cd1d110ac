"""Annotation rules: wherever one query holds of a word, another must."""

import re
from typing import NamedTuple

import polars as pl

from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.query.grammar import Form, QueryError, Test, parse
from misparse.core.analysis.query.values import EQUALITY
from misparse.core.analysis.settings import Settings
from misparse.core.analysis.tables.builder import with_plain_strings
from misparse.core.analysis.tables.words import training_tag_table, with_query_fields
from misparse.core.model.correction import NO_CHANGE, Correction
from misparse.core.model.sentence import Sentence
from misparse.core.review.rules.rule_file import PACKS as PACKS
from misparse.core.review.rules.rule_file import Rule, read_rules

# A bare value that is not one tag or label: it has alternatives or a `*`, or names another field.
NOT_ONE_VALUE = re.compile(r".,.|\*|^(head|prev|next)\.")


class Remedy(NamedTuple):
    """The one value that a rule demands, and so can give to a word that breaks it."""

    field: str  # `label`, or a layer of tags
    value: str


class Violations(NamedTuple):
    """The words that break some rules.

    Besides `rule`, `sentence`, `position` and `word`, a row has these columns:

    - `has`: the tag or label that the rule is about;
    - `should`: what the rule names in its place, if it names one value;
    - `wins`: whether it does, and no earlier rule names a value for the same field of the word.
    """

    rows: pl.DataFrame
    applies: dict[str, int]  # for each rule, the number of words of which its `when` holds


class Rulebook:
    """The rules of one pack or file, for one gold treebank and the systems' outputs for it."""

    def __init__(self, name: str, corpus: Corpus, settings: Settings) -> None:
        self.rules = read_rules(name)
        self.scheme = corpus.scheme
        self._syntax = corpus.formalism.syntax()
        self._editor = corpus.formalism.editor()
        self.remedies = {name: self._remedy(rule) for name, rule in self.rules.items()}
        training = settings.training()
        self._training_tags = training_tag_table(training, self.scheme) if training else None

    @classmethod
    def for_corpus(cls, corpus: Corpus, settings: Settings) -> Rulebook | None:
        """Return the rules that were asked for, or else the formalism's own, if it has any."""
        name = settings.rules or corpus.formalism.syntax().rule_pack(corpus.scheme)
        return cls(name, corpus, settings) if name else None

    def check(self, words: pl.DataFrame) -> Violations:
        """Return the violations in a table of words, rule by rule."""
        table = Searchable(with_query_fields(words, self._training_tags), None, None)
        found, applies = [], {}
        taken: dict[str, pl.Expr] = {}  # for each field, the words that earlier remedies are for
        for name, rule in self.rules.items():
            try:
                when, _ = table.condition(rule.when, hints=False)
                then, _ = table.condition(rule.then, hints=False)
            except QueryError as error:
                raise rule.fault(error) from None
            should, wins = None, pl.lit(False)
            if remedy := self.remedies[name]:
                earlier = taken.get(remedy.field, pl.lit(False))
                taken[remedy.field] = earlier | when
                should, wins = remedy.value, ~earlier
            concerned = (
                table.rows.lazy()
                .filter(when)
                .select(
                    pl.lit(name).alias("rule"),
                    "sentence",
                    "position",
                    "word",
                    has=pl.coalesce(self._field_at_issue(rule), "tag"),
                    should=pl.lit(should, pl.String),
                    wins=wins,
                    obeys=then,
                )
                .collect()
            )
            applies[name] = concerned.height
            found.append(with_plain_strings(concerned.filter(obeys=False).drop("obeys")))
        return Violations(pl.concat(found), applies)

    def correction(self, name: str, sentence: Sentence, word: int) -> Correction:
        """Return the correction that makes a word obey a rule, if the rule names one value."""
        remedy = self.remedies[name]
        if not remedy:
            return NO_CHANGE
        if remedy.field == "label":
            return self._editor.relabel(sentence, word, remedy.value)
        return self._editor.retag(sentence, word, remedy.value, remedy.field)

    def _remedy(self, rule: Rule) -> Remedy | None:
        """Return the one tag or label that a rule's `then` names, if it can be written."""
        try:
            test = parse(rule.then)
        except QueryError as error:
            raise rule.fault(error) from None
        if not isinstance(test, Test) or test.operator not in EQUALITY or test.form == Form.PATTERN:
            return None
        if test.form == Form.BARE and NOT_ONE_VALUE.search(test.value):
            return None
        field = self.scheme.tag_layer if test.field == "tag" else test.field
        if field not in (self.scheme.tag_layer, "xpos", "label"):
            return None
        if not self._editor.edits or not self._editor.is_label(test.value):
            return None
        return Remedy(field, test.value)

    def _field_at_issue(self, rule: Rule) -> str:
        """Return the field whose value is shown for a word that breaks a rule."""
        if self._syntax.has_predicates and re.search("child.label|repeated|overlap", rule.then):
            return "child.label"
        if remedy := self.remedies[rule.name]:
            return remedy.field
        return "tag" if re.search("tag|pos|feats", rule.then) else "label"
