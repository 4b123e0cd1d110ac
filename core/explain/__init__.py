"""From a pair of analyses to its errors, each with a class, an explanation and a cost."""

from typing import Protocol
from zlib import crc32

from misparse.core.align.pairs import Pair
from misparse.core.explain.error import Error, tag_error
from misparse.core.explain.matching import portable
from misparse.core.explain.wording import excerpt
from misparse.core.formalisms import FORMALISMS, load
from misparse.core.model import Arc, essentials
from misparse.core.schemes import Scheme
from misparse.core.score.convention import Convention, Metric


class Structure(Protocol):
    """What a formalism's explainer does."""

    def explain(self, pair: Pair) -> tuple[list[Error], list[tuple[int, int]]]:
        """The errors that own the wrong items, and the gold and system words with wrong tags."""


class Explainer:
    """`total` is the main metric over the whole treebank, against which costs are reckoned."""

    def __init__(
        self, formalism: str, convention: Convention, scheme: Scheme, total: Metric
    ) -> None:
        self.scheme = scheme
        self.total = total
        self.structure: Structure = load(FORMALISMS[formalism].explainer)(convention, scheme)

    def find(self, pair: Pair) -> list[Error]:
        """A sentence's errors, with only their classes and items. Each wrong item has one owner."""
        errors, wrong_tags = self.structure.explain(pair)
        return errors + [tag_error(pair, *words, self.scheme.tag_layer) for words in wrong_tags]

    def errors(self, pair: Pair) -> list[Error]:
        """From left to right, and each with its id and its cost."""
        errors = self.find(pair)
        errors.sort(key=lambda error: (error.start, error.end))
        ids: set[str] = set()
        early: dict[int, list[str]] = {}  # tag and token errors, by gold word
        sent_id = pair.gold.sent_id if errors else None
        for error in errors:
            error.sentence, error.sent_id = pair.number, sent_id
            error.text = excerpt(pair.gold.words, error.start, error.end)
            error.cost = self.total.gain(len(error.missing), len(error.extra))
            error.id = identify(pair, error, ids)
            if error.class_ in ("tag", "tokenization"):
                for word in range(error.start, error.end):
                    early.setdefault(word, []).append(error.id)
        for error in errors if early else ():
            if error.class_ not in ("tag", "tokenization", "sentence-boundary"):
                words = {
                    error.gold.word,
                    *(a.dependent for a in error.missing if isinstance(a, Arc)),
                }
                error.linked = [id for word in sorted(words) for id in early.get(word, ())]
        return errors


def identify(pair: Pair, error: Error, taken: set[str]) -> str:
    """An id made from the gold items owned, so that two systems' same error has the same one."""
    owned = list(map(essentials, portable(pair, error.missing))) or (
        error.start,
        error.end,
        error.class_,
    )
    checksum = crc32(repr(owned).encode())
    while (id := f"{error.sentence}-{checksum % 16**5:05x}") in taken:
        checksum += 1
    taken.add(id)
    return id
