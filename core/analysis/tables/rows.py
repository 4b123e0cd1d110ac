"""The tables of sentences and of errors. Their columns are the fields that queries name."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from zlib import crc32

import polars as pl

from misparse.core.align.pairs import Pair
from misparse.core.analysis.aligned import Explained
from misparse.core.errors.error import Error, Site
from misparse.core.errors.matching import claims
from misparse.core.model.items import ROOT, Tag
from misparse.core.model.sentence import Sentence
from misparse.core.schemes import Scheme
from misparse.core.scoring.convention import Convention
from misparse.core.scoring.validity import fault_of

Schema = Mapping[str, Any]
WORD_FIELDS = ("label", "word", "tag", "upos", "xpos", "lemma", "feats")
SENTENCES: Schema = {
    "sentence": pl.Int32,
    "sent_id": pl.String,
    "doc": pl.String,
    "genre": pl.String,
    "len": pl.Int32,
    "sentence.text": pl.String,
    "broken": pl.Boolean,
    "file": pl.String,
}
# Of the system's output for a sentence. The fault is `none` if it is well formed.
OUTPUTS: Schema = {"fault": pl.String, "repaired": pl.Boolean}
ERRORS: Schema = {
    "id": pl.String,
    "sentence": pl.Int32,
    "class": pl.String,
    "cost": pl.Float64,
    "missing": pl.Int32,
    "extra": pl.Int32,
    "direction": pl.String,
    "blame": pl.String,
    "text": pl.String,
    "explanation": pl.String,
    "mistagged": pl.Boolean,
    "retokenized": pl.Boolean,
    "head.mistagged": pl.Boolean,
    "supertags": pl.String,  # each wrong one as gold→system, with | between
    "predicate": pl.String,
    "claims": pl.List(pl.UInt32),  # checksums by which errors match across systems
    **{
        f"{side}.{owner}{field}": pl.String
        for side in ("gold", "system")
        for owner in ("", "head.")
        for field in WORD_FIELDS
    },
}


class Table:
    """Takes rows, and packs them as it goes: a million Python tuples would not fit."""

    def __init__(self, schema: Schema) -> None:
        self.schema = dict(schema)
        self.rows: list[tuple[Any, ...]] = []
        self.packed: list[pl.DataFrame] = []

    def extend(self, rows: Iterable[tuple[Any, ...]]) -> None:
        self.rows += rows
        if len(self.rows) > 10_000:
            self._pack()

    def _pack(self) -> None:
        columns = dict(zip(self.schema, zip(*self.rows)))
        self.packed.append(pl.DataFrame(columns or None, schema=self.schema))
        self.rows = []

    def frame(self) -> pl.DataFrame:
        self._pack()
        return pl.concat(self.packed, rechunk=False)


def sentence_row(number: int, sentence: Sentence) -> tuple[Any, ...]:
    """Its `doc` and `genre` are only what it says itself, until `with_documents`."""
    doc = genre = None
    if "newdoc" in sentence.source and (doc := sentence.comment("newdoc id") or None):
        prefix, dash, _ = doc.partition("-")  # as in the English Web Treebank's "email-…"
        genre = prefix if dash and prefix.isalpha() else ""
    if "genre" in sentence.source:
        genre = sentence.comment("genre") or sentence.comment("meta::genre") or genre
    words, broken = sentence.words, bool(sentence.problem or sentence.tree_fault())
    return number, sentence.sent_id, doc, genre, len(words), " ".join(words), broken, sentence.path


def with_documents(sentences: pl.DataFrame) -> pl.DataFrame:
    """A document runs from one `newdoc id` to the next, or else through a file."""
    file = pl.col("file")
    in_new_file = pl.when(file.ne_missing(file.shift()))
    return sentences.with_columns(
        doc=pl.coalesce("doc", in_new_file.then(file.str.extract(r"([^/\\]*)$"))).forward_fill(),
        genre=pl.coalesce("genre", in_new_file.then(pl.lit(""))).forward_fill().replace("", None),
    )


def error_tables(
    convention: Convention, scheme: Scheme, explained: Explained
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Those of errors and of sentences."""
    errors, sentences = Table(ERRORS), Table({**SENTENCES, **OUTPUTS})
    for pair, found in explained:
        sentences.extend([sentence_row(pair.number, pair.gold) + output_row(pair, convention)])
        errors.extend(error_rows(pair, found, scheme))
    return errors.frame(), sentences.frame()


def output_row(pair: Pair, convention: Convention) -> tuple[str | None, bool]:
    """Return the columns of OUTPUTS. A sentence that the system lacks has no value for a fault."""
    fault, system = fault_of(pair, convention), pair.system
    if fault:
        return str(fault), bool(system.fault and not system.problem)
    return None if system.problem else "none", False


def error_rows(pair: Pair, errors: list[Error], scheme: Scheme) -> Iterable[tuple[Any, ...]]:
    mistagged = {error.start: error.id for error in errors if error.class_ == "tag"}
    tag_ids = set(mistagged.values())
    gold, system = Words(pair.gold, scheme), Words(pair.system, scheme)
    for e in errors:
        system_head = pair.gold_word_at(e.system.head) if e.system.head >= 0 else None
        yield (
            e.id,
            e.sentence,
            e.class_,
            e.cost,
            len(e.missing),
            len(e.extra),
            e.direction,
            e.blame,
            e.text,
            e.explanation,
            e.class_ == "tag" or bool(e.supertags) or not tag_ids.isdisjoint(e.linked),
            e.class_ == "tokenization" or not tag_ids.issuperset(e.linked),
            e.gold.head in mistagged or system_head in mistagged,
            "|".join(f"{g.label}→{s.label}" for g, s in mistags(pair, e)) or None,
            predicate_of(pair, e),
            sorted(crc32(repr(claim).encode(errors="replace")) for claim in claims(pair, e)),
            *gold.fields(e.gold),
            *system.fields(e.system),
        )


def mistags(pair: Pair, error: Error) -> Sequence[tuple[Tag, Tag]]:
    return [error.tags] if error.tags and pair.gold.formalism == "supertags" else error.supertags


def predicate_of(pair: Pair, error: Error) -> str | None:
    for side, site in ((pair.gold, error.gold), (pair.system, error.system)):
        if "sense" in side.tags and site.head >= 0 and (lemma := predicate_at(side, site.head)):
            return lemma
    return None


def predicate_at(sentence: Sentence, word: int) -> str | None:
    """A predicate's lemma, as its sense has it."""
    sense = sentence.layer("sense")[word]
    return None if sense == "_" else sense.rpartition(".")[0] or sense


class Words:
    """Looks up WORD_FIELDS for the words of one side."""

    def __init__(self, sentence: Sentence, scheme: Scheme) -> None:
        self.upos = scheme.upos
        layers = scheme.tag_layer, "xpos", "lemma", "feats"
        self.columns = [sentence.words, *map(sentence.layer, layers)]

    def fields(self, site: Site) -> tuple[str | None, ...]:
        return site.label, *self._of(site.word), site.head_label, *self._of(site.head)

    def _of(self, word: int) -> tuple[str | None, ...]:
        if word < 0:
            return ("ROOT",) * 3 + (None,) * 3 if word == ROOT else (None,) * 6
        form, tag, xpos, lemma, feats = [column[word] for column in self.columns]
        return form, tag, self.upos.get(tag, tag), xpos, lemma, feats
