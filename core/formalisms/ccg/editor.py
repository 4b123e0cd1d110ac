"""Works out corrections to CCG derivations and supertags."""

from collections.abc import Sequence
from itertools import combinations

from misparse.core.align.pairs import Pair
from misparse.core.errors.error import Error
from misparse.core.formalisms.constituency.editor import BracketEditor
from misparse.core.formalisms.tags.editor import TagEditor
from misparse.core.model.correction import Correction, CorrectionError, combined
from misparse.core.model.items import Tag
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import TreeSentence
lazy from misparse.core.formats.ccg.patch import rewrite

MOST_NEIGHBOURS = 3  # the most other words whose supertags are accepted together with one


class DerivationEditor(BracketEditor):
    """Corrects derivations, whose phrases must follow from the supertags of their words."""

    can_retag_alone = False

    def accept(
        self, pair: Pair[TreeSentence], error: Error, errors: Sequence[Error], layer: str
    ) -> Correction:
        """Return the correction of an error's phrases and of the supertags that caused it."""
        correction = super().accept(pair, error, errors, layer)
        if not error.tags:
            for old, new in error.supertags:
                correction = correction.then(self.retag(pair.gold, old.word, new.label, "xpos"))
        return correction


class SupertagEditor(TagEditor):
    """Corrects supertags, which in gold may be the leaves of a derivation."""

    def accept_tag(self, pair: Pair, old: Tag, new: Tag) -> Correction:
        """Return a supertag's correction, with those of its neighbours that the derivation needs.

        For example, a verb's new argument and that argument's own supertag fit only together.
        """
        alone = super().accept_tag(pair, old, new)
        candidates = self._other_corrections(pair, old.word)[: 2 * MOST_NEIGHBOURS]
        for count in range(MOST_NEIGHBOURS + 1):
            for neighbours in combinations(candidates, count):
                together = combined([alone, *neighbours])
                if leaves_a_derivation(pair.gold, together):
                    return together
        return alone  # gold is no derivation, or no combination fits it

    def _other_corrections(self, pair: Pair, word: int) -> list[Correction]:
        """Return a correction for each other word whose supertag differs, the nearest first."""
        gold_tags, system_tags = pair.gold.layer("xpos"), pair.system.layer("xpos")
        differing = {
            other: system_tags[system_word]
            for other, system_word in enumerate(pair.to_system())
            if other != word and system_word >= 0 and system_tags[system_word] != gold_tags[other]
        }
        nearest_first = sorted(differing, key=lambda other: abs(other - word))
        return [self.retag(pair.gold, other, differing[other], "xpos") for other in nearest_first]


def leaves_a_derivation(gold: Sentence, correction: Correction) -> bool:
    """Return whether gold is a derivation whose words still combine after a correction."""
    try:
        rewrite(gold.source, correction, gold)
    except CorrectionError:
        return False
    return True
