"""Explains the errors in tagged text and in labelled items, where each wrong tag is one error."""

from itertools import groupby

lazy from rapidfuzz import fuzz
lazy from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from misparse.core.align.pairs import Pair
from misparse.core.errors.base import ItemExplainer
from misparse.core.errors.classes import ErrorClass
from misparse.core.errors.error import Error, tag_error
from misparse.core.model.items import Item, Tag
from misparse.core.model.quoting import quote

NEAR = 60  # out of 100: how like the right label a near miss is
# Comparing two labels letter by letter takes quadratic time, so it is done only up to this length.
LONGEST_COMPARED = 2000


class TagExplainer(ItemExplainer):
    """Explains wrong tags."""

    def errors(self, pair: Pair, missing: list[Item], extra: list[Item]) -> list[Error]:
        if not missing:
            return []
        to_system = pair.to_system()
        errors = []
        for tag in missing:
            assert isinstance(tag, Tag)
            error = tag_error(pair, tag.word, to_system[tag.word], "xpos")
            assert error.tags
            gold, system = error.tags
            error.missing, error.extra = (gold,), (system,)
            self.refine(pair, error, gold.label, system.label)
            errors.append(error)
        return errors

    def refine(self, pair: Pair, error: Error, gold: str, system: str) -> None:
        """Improve an error's class or explanation. For a part of speech there is no more to say."""


class LabelExplainer(TagExplainer):
    """Explains the wrong labels of items, such as the stress patterns of words."""

    def refine(self, pair: Pair, error: Error, gold: str, system: str) -> None:
        text = f'{quote(pair.gold.words, 0)} is "{gold}". The system has "{system}"'
        if changes := character_diff(gold, system):
            error.class_, error.explanation = ErrorClass.NEAR_MISS, f"{text}: {changes}"
        else:
            error.class_, error.explanation = ErrorClass.LABEL, f"{text}."


def character_diff(gold: str, system: str) -> str | None:
    """Mark where two labels differ, as in `ba⟦NA→na⟧na`, if they are nearly the same."""
    if max(len(gold), len(system)) > LONGEST_COMPARED:
        return diff_of_middles(gold, system)
    if fuzz.ratio(gold.lower(), system.lower()) < NEAR:
        return None
    parts = []
    for is_same, run in groupby(Levenshtein.opcodes(gold, system), lambda e: e.tag == "equal"):
        edits = list(run)
        old = gold[edits[0].src_start : edits[-1].src_end]
        new = system[edits[0].dest_start : edits[-1].dest_end]
        parts.append(old if is_same else f"⟦{old}→{new}⟧")
    return "".join(parts)


def diff_of_middles(gold: str, system: str) -> str | None:
    """Mark as one change all that lies between the common start and end of two long labels."""
    start = gold[: Prefix.similarity(gold, system)]
    old, new = gold.removeprefix(start), system.removeprefix(start)
    end = old[len(old) - Postfix.similarity(old, new) :]
    mean_length = (len(gold) + len(system)) / 2
    if 100 * (len(start) + len(end)) / mean_length < NEAR:
        return None
    return f"{start}⟦{old.removesuffix(end)}→{new.removesuffix(end)}⟧{end}"
