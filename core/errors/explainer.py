"""Finds the errors in a pair of analyses, and gives each a class, an explanation and a cost."""

from zlib import crc32

from misparse.core.align.pairs import Pair
from misparse.core.errors.classes import ErrorClass
from misparse.core.errors.error import Error, tag_error
from misparse.core.errors.formalism import Formalism
from misparse.core.errors.matching import portable
from misparse.core.model.items import Arc, essentials
from misparse.core.model.quoting import mention
from misparse.core.schemes import Scheme
from misparse.core.scoring.convention import Convention, Metric

# The mistakes of the steps before parsing, which may be why the parser went wrong.
WORD_CLASSES = frozenset({ErrorClass.TAG, ErrorClass.TOKENIZATION})
UNLINKED_CLASSES = WORD_CLASSES | {ErrorClass.SENTENCE_BOUNDARY}


class Explainer:
    """Finds the errors in the sentences of one comparison.

    `total` is the main metric over the whole treebank, against which costs are reckoned.
    """

    def __init__(
        self, formalism: Formalism, convention: Convention, scheme: Scheme, total: Metric
    ) -> None:
        self.scheme = scheme
        self.total = total
        self.structure = formalism.explainer(convention, scheme)

    def find(self, pair: Pair) -> list[Error]:
        """Return a sentence's errors, without ids or costs. Each wrong item has one owner."""
        errors, wrong_tags = self.structure.explain(pair)
        return errors + [tag_error(pair, *words, self.scheme.tag_layer) for words in wrong_tags]

    def errors(self, pair: Pair) -> list[Error]:
        """Return a sentence's errors from left to right, each with its id and its cost."""
        errors = self.find(pair)
        if not errors:
            return errors
        errors.sort(key=lambda error: (error.start, error.end))
        ids: set[str] = set()
        sent_id = pair.gold.sent_id
        for error in errors:
            error.sentence = pair.number
            error.sent_id = sent_id
            error.text = mention(pair.gold.words, error.start, error.end)
            error.cost = self.total.gain(len(error.missing), len(error.extra))
            error.id = identify(pair, error, ids)
        link_to_word_errors(errors)
        return errors


def link_to_word_errors(errors: list[Error]) -> None:
    """Give each structural error the ids of the tag and token errors on its words."""
    ids_on_word: dict[int, list[str]] = {}
    for error in errors:
        if error.class_ in WORD_CLASSES:
            for word in range(error.start, error.end):
                ids_on_word.setdefault(word, []).append(error.id)
    if not ids_on_word:
        return
    for error in errors:
        if error.class_ not in UNLINKED_CLASSES:
            words = {item.dependent for item in error.missing if isinstance(item, Arc)}
            words.add(error.gold.word)
            error.linked = [id for word in sorted(words) for id in ids_on_word.get(word, ())]


def identify(pair: Pair, error: Error, taken: set[str]) -> str:
    """Return an id for an error, and add it to those that are taken.

    It is made from the gold items that the error owns, so that the same error of two systems has
    the same id.
    """
    if error.missing:
        key = repr([essentials(item) for item in portable(pair, error.missing)])
    else:
        key = repr((error.start, error.end, str(error.class_)))
    checksum = crc32(key.encode())
    while (id := f"{error.sentence}-{checksum % 16**5:05x}") in taken:
        checksum += 1
    taken.add(id)
    return id
