"""What the verdicts come to: the corrections in force, conflicts, and agreement."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from typing import Any, NamedTuple

lazy from nltk.metrics.agreement import AnnotationTask

from misparse.core.analysis.aligned import AlignedCorpus
from misparse.core.model.correction import (
    NO_CHANGE,
    Correction,
    CorrectionError,
    TreeError,
    combined,
    slot,
)
from misparse.core.model.items import Item, Span
from misparse.core.model.sentence import Sentence
from misparse.core.review.ledger import Ledger, Placed
from misparse.core.review.patch import corrected
from misparse.core.review.verdict import Subject
from misparse.core.scoring.convention import Metric, add_up
from misparse.core.support.notes import Note, Notes

GOLD_IS_RIGHT = ("parser-wrong", "both-acceptable")


def removed(correction: Correction) -> Counter[Item]:
    return Counter(correction.remove) - Counter(correction.add)


def added(correction: Correction) -> Counter[Item]:
    return Counter(correction.add) - Counter(correction.remove)


def upheld(placed: Placed) -> set[Item]:
    """The items that a verdict wants left as they are: in gold, or out of it."""
    if placed.verdict.verdict in GOLD_IS_RIGHT and placed.status == "open":
        return {*placed.subject.has, *placed.subject.lacks}
    return set()


def changed(placed: Placed) -> set[Item]:
    """The items that a verdict's correction takes out of gold or puts in."""
    return {*removed(placed.correction), *added(placed.correction)}


def brackets(items: Counter[Item], like: Item | None = None) -> Counter[Item]:
    """The spans among some items: all, or those over the same words as another."""
    spans = (item for item in items.elements() if isinstance(item, Span))
    return Counter(span for span in spans if like is None or span[1:] == like[1:])


def disagree(one: Placed, other: Placed) -> bool:
    """Whether two reviewers say different things of the same subject, tag, arc or bracket."""
    if one.verdict.author() == other.verdict.author():
        return False
    ours, theirs = one.correction, other.correction
    if one.key == other.key:
        if one.verdict.verdict != other.verdict.verdict:
            return True
        if not ours or not theirs:
            return False
        return added(ours) != added(theirs) or brackets(removed(ours)) != brackets(removed(theirs))
    if ours.clashes(theirs) or upheld(one) & changed(other) or upheld(other) & changed(one):
        return True
    return any(
        brackets(added(ours), span) != brackets(added(theirs), span)
        for span in brackets(removed(ours) & removed(theirs))
    )


def topics(placed: Placed) -> Iterator[object]:
    """What a verdict speaks of. Two verdicts can disagree only if they share one of these."""
    yield placed.key
    if placed.sentence:
        for item in (*placed.correction.remove, *placed.correction.add, *upheld(placed)):
            yield placed.sentence, slot(item)


def conflicts(verdicts: Sequence[Placed]) -> list[tuple[Placed, Placed]]:
    """The pairs of verdicts that disagree, in the order of the verdicts."""
    speakers: dict[object, dict[tuple[str, str], set[int]]] = {}  # by topic, then by author
    for index, placed in enumerate(verdicts):
        for topic in topics(placed):
            speakers.setdefault(topic, {}).setdefault(placed.verdict.author(), set()).add(index)
    pairs = {
        (min(pair), max(pair))
        for authors in speakers.values()
        for ours, theirs in combinations(authors.values(), 2)
        for pair in product(ours, theirs)
    }
    candidates = ((verdicts[first], verdicts[second]) for first, second in sorted(pairs))
    return [pair for pair in candidates if disagree(*pair)]


class Outcome(NamedTuple):
    """What the verdicts on one sentence come to."""

    correction: Correction  # what is in force: all the sentence's corrections, or none
    reasons: list[str]  # why they are left out, if they are
    undisputed: list[Placed]  # the verdicts whose corrections are open and undisputed
    draft: Sentence  # gold with those made, for further editing; it may be no tree


def in_force(
    ledger: Ledger,
    number: int,
    reviewers: Collection[str] | None = None,
    selected: Collection[object] | None = None,
) -> Outcome:
    """Decide which corrections of a sentence are made, for every patch, copy, score and screen.

    A sentence's corrections may make sense only together, so if one is left out, all are.
    Naming `reviewers` picks a side: nobody else's verdicts count. `selected` has the history keys
    of the verdicts that a filter chose; it cannot hide one that disputes them.
    """
    assert ledger.corpus
    draft = gold = ledger.corpus.sentence(number)
    heard = [p for p in ledger.in_sentence(number) if reviewers is None or p.reviewer in reviewers]
    pending = [p for p in heard if p.correction and p.status != "resolved"]
    if not pending:
        return Outcome(NO_CHANGE, [], [], gold)
    disputed = {id(placed) for pair in conflicts(heard) for placed in pair}
    undisputed = [p for p in pending if p.status == "open" and id(p) not in disputed]
    reasons = []
    if any(id(placed) in disputed for placed in pending):
        reasons.append("reviewers disagree")
    if any(placed.status != "open" for placed in pending):
        reasons.append("gold has changed where one was made")
    if selected is not None:
        chosen = {p.correction for p in pending if p.verdict.history_key() in selected}
        if any(placed.correction not in chosen for placed in pending):
            reasons.append("the filter selects only some of them")
    correction = combined(placed.correction for placed in undisputed)
    try:
        draft = corrected(ledger.corpus, gold, correction)
        if correction and (fault := draft.tree_fault()):
            reasons.append(f"the result is {fault.message}")
    except TreeError as error:
        reasons.append(f"the result is not a tree: {error}")
    except CorrectionError as error:
        reasons.append(str(error))
    return Outcome(NO_CHANGE if reasons else correction, reasons, undisputed, draft)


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
    """The corrections in force, by sentence; and notes on the others."""

    made: dict[int, Correction] = field(default_factory=dict)
    sentences: dict[int, Sentence] = field(default_factory=dict)
    left_out: list[Note] = field(default_factory=list)

    @classmethod
    def of(
        cls, ledger: Ledger, verdicts: Iterable[Placed], reviewers: Collection[str] | None = None
    ) -> Corrections:
        """Apply `in_force` to each sentence that one of these verdicts corrects."""
        pending = [p for p in verdicts if p.correction and p.status != "resolved"]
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

    def score(self, comparison: AlignedCorpus) -> Metric:
        """The main metric as it would be against the corrected treebank."""
        convention, counts = comparison.convention, [comparison.counts]
        for number, sentence in self.sentences.items():
            pair = comparison.pair(number)
            counts.append(tuple(-count for count in convention.count(pair, Notes())))
            counts.append(convention.count(replace(pair, gold=sentence), Notes()))
        return convention.main(add_up(counts))


def agreement(verdicts: Sequence[Placed]) -> list[dict[str, Any]]:
    """Observed agreement, Cohen's kappa and Krippendorff's alpha, over the subjects they share.

    For each two reviewers and, if there are more, for all. A coefficient is None where everyone
    always gave the same verdict, as chance then explains everything.
    """
    given: dict[str, dict[str, str]] = {}
    for placed in verdicts:
        given.setdefault(placed.reviewer, {})[repr(placed.key)] = placed.verdict.verdict
    rows = []
    for team in [
        *combinations(sorted(given), 2),
        *([tuple(sorted(given))] if len(given) > 2 else []),
    ]:
        shared = {
            item for a, b in combinations(team, 2) for item in given[a].keys() & given[b].keys()
        }
        data = [
            (name, item, given[name][item]) for name in team for item in shared & given[name].keys()
        ]
        if not shared:
            continue

        task, varied, is_pair = (
            AnnotationTask(data),
            len({row[2] for row in data}) > 1,
            len(team) == 2,
        )
        rows.append(
            {
                "reviewers": ", ".join(team),
                "shared": len(shared),
                "observed": task.avg_Ao() if is_pair else None,
                "kappa": task.kappa() if varied and is_pair else None,
                "alpha": task.alpha() if varied else None,
            }
        )
    return rows
