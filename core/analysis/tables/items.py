"""The tables from which slices are counted: of every scored item, and of every scored tag."""

from collections.abc import Iterator

import polars as pl

from misparse.core.align.pairs import Pair
from misparse.core.analysis.aligned import Explained
from misparse.core.analysis.tables.builder import Schema, TableBuilder
from misparse.core.analysis.tables.words import WordColumns
from misparse.core.errors.error import Error
from misparse.core.errors.scored_items import Status
from misparse.core.errors.syntax import Syntax
from misparse.core.schemes import Scheme
from misparse.core.scoring.convention import Convention

# Always gold's word, even for an item of the system's.
GOLD_WORD: Schema = {
    "sentence": pl.Int32,
    **dict.fromkeys(["word", "tag", "feats"], pl.Categorical),
}
ITEMS: Schema = {
    **GOLD_WORD,
    # The fields of ScoredItem, in its order.
    "gold_word": pl.Int32,
    "status": pl.Enum([status.value for status in Status]),
    "error": pl.String,
    "label": pl.Categorical,
    "confused_with": pl.Categorical,
    "distance": pl.Int32,
    "direction": pl.Categorical,
    "depth": pl.Int32,
    "construction": pl.Categorical,
    "predicate": pl.Categorical,
}
TAGS: Schema = {**GOLD_WORD, "right": pl.Boolean}


def item_tables(
    syntax: Syntax, convention: Convention, scheme: Scheme, explained: Explained
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the table of items and the table of tags."""
    items, tags = TableBuilder(ITEMS), TableBuilder(TAGS)
    for pair, errors in explained:
        gold = WordColumns.of(pair.gold, scheme)
        words = [(pair.number, *fields) for fields in zip(gold.word, gold.tag, gold.feats)]
        scored = syntax.items(pair, errors, convention, scheme)
        items.extend(words[item.gold_word] + item for item in scored)
        if not convention.leaves_out(pair):
            results = zip(words, gold.tag, tag_results(pair, errors, scheme))
            tags.extend(
                (*word, right) for word, tag, right in results if tag not in convention.punctuation
            )
    return items.frame().drop("gold_word"), tags.frame()


def tag_results(pair: Pair, errors: list[Error], scheme: Scheme) -> Iterator[bool]:
    """Yield for each gold word whether the system has its tag."""
    wrong = set()
    for error in errors:
        if error.tags and not error.tags[0].layer:  # a named layer is not the main one
            wrong.add(error.start)
        wrong.update(gold_tag.word for gold_tag, _ in error.supertags)
    gold, system = pair.gold.layer(scheme.tag_layer), pair.system.layer(scheme.tag_layer)
    for word, system_word in enumerate(pair.to_system()):
        if system_word < 0 or word in wrong:
            yield False
        else:  # a tag that the system left out is no error, but nor is it right
            yield system[system_word] != "_" or gold[word] == "_"
