"""The table of sentences. Its columns are the fields that queries name."""

import polars as pl

from misparse.core.align.pairs import Pair
from misparse.core.analysis.tables.builder import Row, Schema
from misparse.core.model.sentence import Sentence
from misparse.core.scoring.convention import Convention
from misparse.core.scoring.validity import fault_of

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
# The same, with what is known of a system's output for each sentence.
PARSED_SENTENCES: Schema = {**SENTENCES, "fault": pl.String, "repaired": pl.Boolean}
NO_FAULT = "none"


def sentence_row(number: int, sentence: Sentence) -> Row:
    """Return the columns of SENTENCES. `with_documents` completes `doc` and `genre` later."""
    doc, genre = stated_document(sentence)
    words = sentence.words
    broken = bool(sentence.problem or sentence.structure_fault())
    return number, sentence.sent_id, doc, genre, len(words), " ".join(words), broken, sentence.path


def stated_document(sentence: Sentence) -> tuple[str | None, str | None]:
    """Return the document and the genre that a sentence's own comments name.

    The genre is "" for a new document that has none, so that the previous genre does not go on.
    """
    doc = genre = None
    # Looking for a word in the text is much quicker than reading the comments.
    if "newdoc" in sentence.source:
        doc = sentence.comment("newdoc id") or None
    if doc:
        prefix, hyphen, _ = doc.partition("-")  # as in the English Web Treebank's "email-…"
        genre = prefix if hyphen and prefix.isalpha() else ""
    if "genre" in sentence.source:
        genre = sentence.comment("genre") or sentence.comment("meta::genre") or genre
    return doc, genre


def parsed_sentence_row(pair: Pair, convention: Convention) -> Row:
    """Return the columns of PARSED_SENTENCES. A sentence with no output has no fault."""
    row, system = sentence_row(pair.number, pair.gold), pair.system
    if fault := fault_of(pair, convention):
        return *row, str(fault), bool(system.fault and not system.problem)
    return *row, None if system.problem else NO_FAULT, False


def with_documents(sentences: pl.DataFrame) -> pl.DataFrame:
    """Return a table in which every sentence has its document and genre.

    A document runs from one `newdoc id` to the next, or else through a file.
    """
    file = pl.col("file")
    in_new_file = pl.when(file.ne_missing(file.shift()))
    file_name = file.str.extract(r"([^/\\]*)$")
    return sentences.with_columns(
        doc=pl.coalesce("doc", in_new_file.then(file_name)).forward_fill(),
        genre=pl.coalesce("genre", in_new_file.then(pl.lit(""))).forward_fill().replace("", None),
    ).rechunk()
