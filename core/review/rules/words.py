"""The table of words that rules are queries over."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import polars as pl

from misparse.core.analysis.tables.rows import WORD_FIELDS, Table, predicate_at
from misparse.core.formalisms.roles.scoring import arguments, role
from misparse.core.model.labels import bare
from misparse.core.model.sentence import Sentence
from misparse.core.model.tree import Node, build
from misparse.core.schemes import Scheme

SCHEMA = {
    **dict.fromkeys(["sentence", "position", "head.position", "sisters"], pl.Int32),
    **dict.fromkeys([*WORD_FIELDS, "child.label", "predicate", "repeated"], pl.String),
    "overlap": pl.Boolean,
}


def parents(sentence: Sentence) -> list[Node | None]:
    """The phrase directly above each word."""
    leaves = [Node("", word, word + 1) for word in range(len(sentence.words))]
    build(leaves, sentence.brackets)
    return [leaf.parent if leaf.parent and leaf.parent.parent else None for leaf in leaves]


def rows(number: int, sentence: Sentence, scheme: Scheme) -> Iterator[tuple[Any, ...]]:
    """A word's `label` is its relation or, in a tree, that of the phrase above it."""
    length = len(sentence.words)
    labels: Sequence[str | None] = sentence.relations or [
        bare(p.label) if p else None for p in parents(sentence)
    ]
    heads = sentence.heads or [-2] * length
    children: list[list[str]] = [[] for _ in heads]
    overlaps = [False] * length
    if "sense" in sentence.tags:
        covered: set[tuple[int, int]] = set()
        for span in arguments(sentence):
            anchor = span.anchor or 0
            children[anchor].append(role(span.label))
            words = {(anchor, word) for piece in span.pieces() for word in range(*piece)}
            overlaps[anchor] |= not covered.isdisjoint(words)
            covered |= words
    else:
        for arc in sentence.all_arcs():
            if arc.head >= 0:
                children[arc.head].append(arc.label)
    sisters = Counter(zip(heads, labels))
    layers = map(sentence.layer, (scheme.tag_layer, "xpos", "lemma", "feats"))
    for word, (form, head, label, tag, *rest) in enumerate(
        zip(sentence.words, heads, labels, *layers)
    ):
        place = number, word + 1, head + 1 if head >= -1 else None, sisters[head, label] - 1
        below = children[word]
        repeated = (
            "|".join(dict.fromkeys(c for c in below if below.count(c) > 1)) if below[1:] else ""
        )
        predicate = predicate_at(sentence, word) if "sense" in sentence.tags else None
        yield (
            *(*place, label, form, tag, scheme.upos.get(tag, tag), *rest),
            *("|".join(below), predicate, repeated, overlaps[word]),
        )


def word_table(
    sentences: Iterable[Sentence], scheme: Scheme, seen: pl.DataFrame | None
) -> pl.DataFrame:
    table = Table(SCHEMA)
    for number, sentence in enumerate(sentences, 1):
        table.extend(rows(number, sentence, scheme))
    words = table.frame()
    if seen is not None:
        words = words.join(seen, on="word", how="left", maintain_order="left")
        words = words.with_columns(unseen=pl.col("train.tag").is_null())
    position, head = pl.col("position"), pl.col("head.position")
    row = pl.int_range(pl.len())
    others = {
        "prev": pl.when(position > 1).then(row - 1),
        "next": pl.when(position.shift(-1) > 1).then(row + 1),
        "head": pl.when(head > 0).then(row + head - position),
    }
    names = [*WORD_FIELDS, "child.label", "predicate", *(["unseen"] if seen is not None else [])]
    side = pl.when(head == 0).then(pl.lit("root")).when(position < head).then(pl.lit("left"))
    return words.with_columns(
        *(
            pl.col(name).gather(at).alias(f"{who}.{name}")
            for who, at in others.items()
            for name in names
        ),
        direction=side.when(position > head).then(pl.lit("right")),
    )


def training_tags(sentences: Iterable[Sentence], scheme: Scheme) -> pl.DataFrame:
    """Each word of the training data, with all the tags that it has there."""
    tags: dict[str, set[str]] = {}
    for sentence in sentences:
        for word, tag in zip(sentence.words, sentence.layer(scheme.tag_layer)):
            tags.setdefault(word, set()).add(tag)
    data = {"word": list(tags), "train.tag": ["|".join(sorted(found)) for found in tags.values()]}
    return pl.DataFrame(data, dict.fromkeys(data, pl.String))
