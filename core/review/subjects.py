"""Describes an error, or some words of gold, as the subject of a verdict."""

from collections.abc import Sequence

from misparse.core.align.pairs import Pair, on_gold
from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.errors.editor import Editor
from misparse.core.errors.error import Error
from misparse.core.model.items import Item, extent
from misparse.core.review.verdict import Scope, Subject, within


def subject_of_words(corpus: Corpus, number: int, start: int, end: int) -> Subject:
    """Return the words of sentence `number` from `start` up to `end` as a subject."""
    gold = corpus.sentence(number)
    length = len(gold.words)
    if start == 0 and end >= length and length != 1:
        scope = Scope.SENTENCE
    elif end - start == 1:
        scope = Scope.WORD
    else:
        scope = Scope.SPAN
    has = within(corpus.formalism.editor().items(gold), start, end)
    return Subject(scope, start, min(end, length), has)


def subject_of_error(evaluation: Evaluation, error: Error) -> Subject:
    """Return an error as a subject: by gold's items that it owns or, if none, by the system's."""
    editor = evaluation.formalism.editor()
    pair = evaluation.pair(error.sentence)
    has: list[Item] = []
    lacks: list[Item] = []
    extra: list[Item] = []
    if owned := gold_items(error, evaluation.scheme.tag_layer):
        has = as_written(editor, pair, [editor.normalised(pair.gold, item) for item in owned])
        extra = additions(editor, pair, error)
    else:
        lacks = additions(editor, pair, error)
    if lacks:  # gold may have such an item already, only less often than the system
        in_gold = editor.items(pair.written_gold or pair.gold)
        for item in dict.fromkeys(lacks):
            has += [item] * in_gold[item]
    return Subject(
        Scope.ERROR,
        error.start,
        error.end,
        tuple(has),
        tuple(lacks),
        error.class_,
        error.explanation,
        editor.side_names(pair),
        tuple(extra),
    )


def gold_items(error: Error, tag_layer: str) -> Sequence[Item]:
    """Return the items of gold that an error contradicts. Each tag among them names its layer."""
    if error.tags:
        wrong_tags = [error.tags]
    elif error.missing:
        return error.missing
    else:
        wrong_tags = list(error.supertags)
    return [gold._replace(layer=gold.layer or tag_layer) for gold, _ in wrong_tags]


def additions(editor: Editor, pair: Pair, error: Error) -> list[Item]:
    """Return an error's system items that replace none of gold's, in gold's word numbers."""
    extra = [on_gold(pair, item) for item in error.extra if editor.is_addition(pair.gold, item)]
    on_gold_words = [item for item in extra if extent(item)[1] > 0]
    return [editor.normalised(pair.gold, item) for item in on_gold_words]


def as_written(editor: Editor, pair: Pair, items: list[Item]) -> list[Item]:
    """Return some of gold's items with the labels of its file, where --map has renamed them."""
    if not pair.written_gold:
        return items
    written = editor.items(pair.written_gold)
    renamed = written - editor.items(pair.gold)
    by_place = {item._replace(label=""): item for item in renamed}
    return [
        item if item in written else by_place.get(item._replace(label=""), item) for item in items
    ]
