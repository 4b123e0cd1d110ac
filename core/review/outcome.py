"""Decides which of the reviewers' corrections are made."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from misparse.core.analysis.evaluation import Evaluation
from misparse.core.model.correction import (
    NO_CHANGE,
    Correction,
    CorrectionError,
    TreeError,
    combined,
    slot,
)
from misparse.core.model.sentence import Sentence
from misparse.core.review.conflicts import disputed_ids
from misparse.core.review.ledger import Ledger
from misparse.core.review.patch import corrected
from misparse.core.review.placing import LocatedVerdict, Status
from misparse.core.review.verdict import HistoryKey, Subject
from misparse.core.scoring.convention import Metric, add_up
from misparse.core.support.notes import Note, Notes


class Outcome(NamedTuple):
    """What becomes of the corrections to one sentence."""

    correction: Correction  # what is made: all the sentence's corrections, or none
    reasons: list[str]  # why they are left out, if they are
    undisputed: list[LocatedVerdict]  # the verdicts whose corrections are open and undisputed
    draft: Sentence  # gold with those made, for further editing; it may not be well formed


def in_force(
    ledger: Ledger,
    number: int,
    reviewers: Collection[str] | None = None,
    selected: Collection[HistoryKey] | None = None,
) -> Outcome:
    """Decide which corrections of a sentence are made, for every patch, copy, score and screen.

    A sentence's corrections may make sense only together, so if one is left out, all are.
    If `reviewers` are named, nobody else's verdicts count. `selected` has the verdicts that a query
    chose; a verdict that it left out can still dispute them.
    """
    corpus = ledger.corpus
    assert corpus
    gold = corpus.sentence(number)
    verdicts = ledger.in_sentence(number)
    if reviewers is not None:
        verdicts = [placed for placed in verdicts if placed.reviewer in reviewers]
    pending = with_pending_corrections(verdicts)
    if not pending:
        return Outcome(NO_CHANGE, [], [], gold)

    reasons = []
    disputed = disputed_ids(verdicts)
    if any(id(placed) in disputed for placed in pending):
        reasons.append("reviewers disagree")
    if any(placed.status != Status.OPEN for placed in pending):
        reasons.append("gold has changed where one was made")
    if selected is not None:
        chosen = {each.correction for each in pending if each.verdict.history_key() in selected}
        if any(placed.correction not in chosen for placed in pending):
            reasons.append("the filter selects only some of them")

    undisputed = [
        placed for placed in pending if placed.status == Status.OPEN and id(placed) not in disputed
    ]
    correction = combined(placed.correction for placed in undisputed)
    draft = gold
    try:
        draft = corrected(corpus, gold, correction)
        if correction and (fault := corpus.formalism.editor().fault(draft)):
            reasons.append(f"the result is {fault.message}")
    except TreeError as error:
        reasons.append(f"the result is not a tree: {error}")
    except CorrectionError as error:
        reasons.append(str(error))
    return Outcome(NO_CHANGE if reasons else correction, reasons, undisputed, draft)


def with_pending_corrections(verdicts: Iterable[LocatedVerdict]) -> list[LocatedVerdict]:
    """Return the verdicts that have a correction which gold does not have yet."""
    return [placed for placed in verdicts if placed.correction and placed.status != Status.RESOLVED]


def amended_subject(ledger: Ledger, number: int, correction: Correction) -> Subject | None:
    """Return the subject of the reviewer's own correction that a new one changes, if there is one.

    To edit what one's own correction put there is to amend that correction.
    """
    touched = set(map(slot, correction.remove))
    for placed in in_force(ledger, number).undisputed:
        added_there = any(slot(item) in touched for item in placed.correction.add)
        if added_there and ledger.is_mine(placed.verdict):
            return placed.subject
    return None


@dataclass
class Corrections:
    """The corrections that are made in a treebank, and notes on those that are left out."""

    made: dict[int, Correction] = field(default_factory=dict)  # by sentence number
    sentences: dict[int, Sentence] = field(default_factory=dict)  # the corrected ones
    left_out: list[Note] = field(default_factory=list)

    @classmethod
    def of(
        cls,
        ledger: Ledger,
        verdicts: Iterable[LocatedVerdict],
        reviewers: Collection[str] | None = None,
    ) -> Self:
        """Apply `in_force` to each sentence that one of these verdicts corrects."""
        pending = with_pending_corrections(verdicts)
        selected = {placed.verdict.history_key() for placed in pending}
        corrections = cls()
        for number in sorted({placed.sentence for placed in pending if placed.sentence}):
            correction, reasons, _, draft = in_force(ledger, number, reviewers, selected)
            if correction:
                corrections.made[number] = correction
                corrections.sentences[number] = draft
            if reasons:
                cause = f"the corrections of sentence {number} are left out: {'; '.join(reasons)}"
                corrections.left_out.append(Note(draft.path, draft.line, cause))
        return corrections

    def score(self, evaluation: Evaluation) -> Metric:
        """Return a system's main metric as it would be against the corrected treebank."""
        convention = evaluation.convention
        counts = [evaluation.counts]
        for number, sentence in self.sentences.items():
            pair = evaluation.pair(number)
            before = convention.count(pair, Notes())
            after = convention.count(pair.with_sentences(sentence, pair.system), Notes())
            counts += [tuple(-count for count in before), after]
        return convention.main(add_up(counts))
