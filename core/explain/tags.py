"""The errors in tagged text and in labelled items, where each wrong tag is one."""

from itertools import groupby

from misparse.core.align.pairs import Pair
from misparse.core.explain.error import Error, tag_error
from misparse.core.explain.items import ItemExplainer
from misparse.core.explain.wording import quote
from misparse.core.model import Item

NEAR = 60  # out of 100: how like the right label a near miss is


class TagExplainer(ItemExplainer):
    def errors(self, pair: Pair, missing: list[Item], extra: list[Item]) -> list[Error]:
        twins = pair.to_system() if missing else []
        errors = [tag_error(pair, tag[1], twins[tag[1]], "xpos") for tag in missing]
        for error in errors:
            assert error.tags
            error.missing, error.extra = error.tags[:1], error.tags[1:]
            self.describe(pair, error, *(tag.label for tag in error.tags))
        return errors

    def describe(self, pair: Pair, error: Error, gold: str, system: str) -> None:
        """For a kind of tag of which there is more to say."""


class LabelExplainer(TagExplainer):
    def describe(self, pair: Pair, error: Error, gold: str, system: str) -> None:
        near = character_diff(gold, system)
        error.class_ = "near-miss" if near else "label"
        error.explanation = f'{quote(pair.gold.words, 0)} is "{gold}". The system has "{system}"'
        error.explanation += f": {near}" if near else "."


def character_diff(gold: str, system: str) -> str | None:
    """As in `ba⟦NA→na⟧na`, if the two are nearly the same."""
    from rapidfuzz import fuzz
    from rapidfuzz.distance import Levenshtein

    if fuzz.ratio(gold.lower(), system.lower()) < NEAR:
        return None
    marked = ""
    for is_same, run in groupby(Levenshtein.opcodes(gold, system), lambda e: e.tag == "equal"):
        edits = list(run)
        old = gold[edits[0].src_start : edits[-1].src_end]
        new = system[edits[0].dest_start : edits[-1].dest_end]
        marked += old if is_same else f"⟦{old}→{new}⟧"
    return marked
