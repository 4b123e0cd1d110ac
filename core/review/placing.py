"""Carries a verdict over to its sentence as gold has it today, and says whether it still holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from misparse.core.align.pairs import word_at
from misparse.core.align.words import lay_out
from misparse.core.analysis.corpus import Corpus
from misparse.core.model.correction import NO_CHANGE, Correction
from misparse.core.model.items import words_of
from misparse.core.model.sentence import Sentence, is_blank
from misparse.core.model.verdicts import VerdictKind
from misparse.core.review.verdict import Key, Subject, Verdict
from misparse.core.support.enums import PlainEnum


class Status(PlainEnum):
    """How a verdict stands to today's gold file."""

    OPEN = "open"
    RESOLVED = "resolved"
    CHANGED = "changed"
    UNPLACED = "unplaced"


STATUSES: dict[str, str] = {
    Status.OPEN: "gold still says what it said",
    Status.RESOLVED: "gold was flagged, and has been mended",
    Status.CHANGED: "gold says something else now",
    Status.UNPLACED: "the sentence cannot be found",
}


@dataclass(frozen=True)
class LocatedVerdict:
    """A verdict, with its subject and correction in the word numbers of today's sentence."""

    verdict: Verdict
    reviewer: str  # the name, with its store's identity if it is someone else's name too
    sentence: int | None
    status: Status
    subject: Subject
    kept_correction: Correction  # whether it counts or is set aside

    @property
    def correction(self) -> Correction:
        """The correction that counts. Any verdict but gold-wrong sets its correction aside."""
        return self.kept_correction if self.verdict.verdict == VerdictKind.GOLD_WRONG else NO_CHANGE

    @property
    def set_aside(self) -> Correction:
        """The correction that is kept but does not count."""
        return NO_CHANGE if self.correction else self.kept_correction

    @cached_property
    def key(self) -> Key:
        """A value that is equal for verdicts on the same thing."""
        return (self.sentence, *self.subject.key()) if self.sentence else (self.verdict.id,)


def unplaced(verdict: Verdict, reviewer: str) -> LocatedVerdict:
    """Return a verdict whose sentence is not at hand."""
    return LocatedVerdict(
        verdict, reviewer, None, Status.UNPLACED, verdict.subject, verdict.correction
    )


def place(verdict: Verdict, reviewer: str, corpus: Corpus, number: int) -> LocatedVerdict:
    """Return a verdict as it stands on a sentence, whose words and analysis may have changed."""
    sentence = corpus.sentence(number)
    subject, correction = verdict.subject, verdict.correction
    words_are_kept = True
    if verdict.anchor.words and sentence.words and list(verdict.anchor.words) != sentence.words:
        old = [corpus.treebank.reader.respelt(word) for word in verdict.anchor.words]
        is_reordered = old != list(verdict.anchor.words) and old != sentence.words
        numbers, lost = new_word_numbers(old, sentence, by_form=is_reordered)
        items = (*subject.items, *correction.remove, *correction.add)
        words_are_kept = all(lost.isdisjoint(words_of(item)) for item in items)
        correction = correction.renumbered(numbers.__getitem__)
        if subject.end:
            subject = subject.renumbered(numbers.__getitem__)

    gold = corpus.formalism.editor().items(sentence)
    is_flag = verdict.verdict == VerdictKind.GOLD_WRONG
    if is_flag and correction and words_are_kept and correction.is_made_in(gold):
        status = Status.RESOLVED
    elif words_are_kept and subject.holds_in(gold):
        status = Status.OPEN
    elif is_flag and not correction:
        status = Status.RESOLVED
    else:
        status = Status.CHANGED
    return LocatedVerdict(verdict, reviewer, number, status, subject, correction)


def new_word_numbers(
    old: Sequence[str], sentence: Sentence, by_form: bool = False
) -> tuple[list[int], set[int]]:
    """Return each old word's number in a sentence, and the old words that it no longer has.

    Each of those gets the number of the nearest word.
    """
    if by_form or (sentence.standoff and not sentence.standoff.indexed):
        first_place: dict[str, int] = {}
        for word, form in enumerate(sentence.words):
            first_place.setdefault(form, word)
        lost = {word for word, form in enumerate(old) if form not in first_place}
        return [first_place.get(form, 0) for form in old], lost
    if sentence.standoff and any(map(is_blank, [*old, *sentence.words])):  # or by position alone
        length = len(sentence.words)
        return [min(word, length - 1) for word in range(len(old))], set(range(length, len(old)))
    old_extents, new_extents = lay_out(list(old), sentence.words)
    by_extent = {extent: word for word, extent in enumerate(new_extents)}
    numbers = [by_extent.get(extent, word_at(new_extents, extent[0])) for extent in old_extents]
    return numbers, {word for word, extent in enumerate(old_extents) if extent not in by_extent}
