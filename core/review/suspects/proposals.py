"""Turns doubts into the correction that a suspect proposes."""

from collections.abc import Sequence
from contextlib import suppress

from misparse.core.align.pairs import on_gold
from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.errors.error import Error
from misparse.core.errors.syntax import Decision
from misparse.core.model.correction import (
    NO_CHANGE,
    Correction,
    CorrectionError,
    LostAnnotationError,
    is_function_tags,
)
from misparse.core.model.items import ROOT, Span, Tag, extent
from misparse.core.model.sentence import Sentence
from misparse.core.review.corrections import correction_for
from misparse.core.review.patch import corrected
from misparse.core.review.suspects.decisions import NO_BRACKET, NO_HEAD
from misparse.core.review.suspects.reasons import Doubt


def proposal(doubts: list[Doubt], corpus: Corpus, evaluations: Sequence[Evaluation]) -> Correction:
    """Return the correction for the best of the doubts about one place.

    If a parser backs that doubt, the others that a parser backs are corrected too.
    """
    best, *others = doubts
    chosen = [best]
    if best["system"] is not None:
        chosen += [doubt for doubt in others if doubt["system"] is not None]
    gold, editor = corpus.sentence(best["sentence"]), corpus.formalism.editor()
    correction = NO_CHANGE
    is_restructured = False  # a parser's analysis brings both the head and the label
    for doubt in chosen:
        if doubt["decision"] == Decision.TAG:
            layer = corpus.scheme.tag_layer
            change = editor.retag(gold, doubt["start"], doubt["alternative"], layer)
            correction = correction.then(change)
        elif not is_restructured:
            correction = correction.then(restructuring(doubt, corpus, evaluations))
            is_restructured = True
    return correction


def restructuring(doubt: Doubt, corpus: Corpus, evaluations: Sequence[Evaluation]) -> Correction:
    """Return the correction for a doubt about a bracket, a label or a head."""
    number, start, end = doubt["sentence"], doubt["start"], doubt["end"]
    if doubt["system"] is not None:  # the parser's whole analysis of the place keeps the tree sound
        evaluation = evaluations[doubt["system"]]
        if error := errors_by_words(evaluation, number).get((start, end)):
            with suppress(CorrectionError):
                return correction_for(evaluation, error)
    alternative = doubt["alternative"]
    if doubt["decision"] == Decision.BRACKET:
        return Correction(spans_of(doubt["value"], start, end), spans_of(alternative, start, end))
    gold, editor = corpus.sentence(number), corpus.formalism.editor()
    if doubt["decision"] == Decision.LABEL:
        return editor.reattach(gold, start, label=alternative)
    head = ROOT if alternative == NO_HEAD else start + int(alternative)
    return editor.reattach(gold, start, head=head)


def spans_of(bracket: str, start: int, end: int) -> tuple[Span, ...]:
    """Return a value of the column `bracket` as spans, the innermost first."""
    labels = [label for label in bracket.split("+") if label != NO_BRACKET]
    return tuple(Span(label, start, end) for label in reversed(labels))


def errors_by_words(evaluation: Evaluation, number: int) -> dict[tuple[int, int], Error]:
    """Return for each start and end in gold the first error that owns a bracket or arc there."""
    pair, editor = evaluation.pair(number), evaluation.formalism.editor()
    found: dict[tuple[int, int], Error] = {}
    for error in evaluation.errors_in(number):
        extra = [on_gold(pair, item) for item in error.extra]
        for item in [*error.missing, *extra]:
            if not isinstance(item, Tag):
                found.setdefault(extent(editor.normalised(pair.gold, item)), error)
    return found


def is_safe(correction: Correction, gold: Sentence, corpus: Corpus) -> bool:
    """Return whether a correction changes no more than the evidence speaks for.

    The counts behind it see neither function tags nor indices, nor the derivation over a supertag.
    """
    if not corpus.formalism.editor().can_retag_alone:
        return False
    if any(is_function_tags(item) for item in correction.remove):
        return False
    if any(isinstance(item, Span) for item in correction.remove):
        try:
            corrected(corpus, gold, correction)
        except CorrectionError as error:  # any other refusal is shown beside the proposal
            return not isinstance(error, LostAnnotationError)
    return True
